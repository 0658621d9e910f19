#include "verify/exec/CrashRecovery.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"

#include <doctest/doctest.h>

using namespace lanefold;

static unsigned descend(bool Deeper) {
  return Deeper ? descend(Deeper) + 1 : 0;
}

TEST_CASE("a test outlives a fatal error and a full stack") {
  llvm::sys::PrintStackTraceOnErrorSignal("");
  CHECK(crashOf([] {}).empty());
  CHECK(crashOf([] { llvm::reportFatalUsageError("no way"); }) == "no way");
  for (int Again = 0; Again < 2; ++Again)
    CHECK(crashOf([] { descend(true); }) == "a signal");
}
