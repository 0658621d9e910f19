// Runs LLVM's backend on code that it may crash on.

#ifndef LANEFOLD_VERIFY_EXEC_COMPILE_H
#define LANEFOLD_VERIFY_EXEC_COMPILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace lanefold {

/// The error says what ended the backend.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
compileObject(llvm::Module &Unit, llvm::TargetMachine &Machine);

} // namespace lanefold

#endif
