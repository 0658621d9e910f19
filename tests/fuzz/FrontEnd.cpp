// A libFuzzer target: any bytes as a rule file.

#include "grammar/lower/Program.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace lanefold;

// libFuzzer calls it by this name.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Bytes, size_t Size) {
  StringRef Text(reinterpret_cast<const char *>(Bytes), Size);
  // An import would read whatever file the mutated path happens to name.
  if (Text.contains("import"))
    return -1;
  Diagnostics Errors;
  Sources Files({}, Errors);
  Files.addText("fuzzed.rules", Text);
  Program Loaded(std::move(Files), Errors);
  for (const Diagnostic &Said : Errors.all())
    if (Said.Message.empty() ||
        (Said.Where.data() && !Errors.locate(Said.Where).Line))
      report_fatal_error("a diagnostic has no message, or points into no file");
  raw_null_ostream Discarded;
  Errors.flush(Discarded);
  return 0;
}
