#include "verify/exec/CrashRecovery.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <csignal>

using namespace llvm;

namespace lanefold {

std::string crashOf(function_ref<void()> Work) {
  std::string Reason = "a signal";
  ScopedFatalErrorHandler OnFatalError(
      [](void *Into, const char *Message, bool) {
        *static_cast<std::string *>(Into) = StringRef(Message).trim();
        CrashRecoveryContext::GetCurrent()->HandleExit(1);
      },
      &Reason);
  CrashRecoveryContext::Enable();
  // Instruction selection can overflow the stack, and then the handler needs
  // the spare one that InitLLVM has set up.
  struct sigaction OnFault;
  sigaction(SIGSEGV, nullptr, &OnFault);
  OnFault.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &OnFault, nullptr);
  const void *Stack = SavePrettyStackState();
  bool Returned = CrashRecoveryContext().RunSafely(Work);
  RestorePrettyStackState(Stack);
  CrashRecoveryContext::Disable();
  return Returned ? "" : Reason;
}

} // namespace lanefold
