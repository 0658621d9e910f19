#include "verify/exec/Compile.h"

#include "verify/exec/CrashRecovery.h"

#include "llvm/ExecutionEngine/Orc/CompileUtils.h"

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

using namespace llvm;

namespace lanefold {

Expected<std::unique_ptr<MemoryBuffer>> compileObject(Module &Unit,
                                                      TargetMachine &Machine) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // A backend that gives up is left without unwinding, and its memory is lost.
  __lsan::ScopedDisabler MayLeak;
#endif
  std::unique_ptr<MemoryBuffer> Object;
  std::string Crash =
      crashOf([&] { Object = cantFail(orc::SimpleCompiler(Machine)(Unit)); });
  if (!Crash.empty())
    return createStringError(Crash);
  return Object;
}

} // namespace lanefold
