// Runs functions on this CPU.

#ifndef LANEFOLD_VERIFY_EXEC_JIT_H
#define LANEFOLD_VERIFY_EXEC_JIT_H

#include "verify/exec/Interpreter.h"

#include "llvm/Support/Error.h"

namespace llvm {
class TargetMachine;
namespace orc {
class LLJIT;
} // namespace orc
} // namespace llvm

namespace lanefold {

class Jit {
public:
  /// Scope says which features a target's intrinsics need.
  explicit Jit(Program &Scope);
  ~Jit();

  bool has(const Binding &Spelling) const;

  bool canRun(const llvm::Function &F) const;

  /// The results by function, then by input. The functions are in
  /// one module, and `canRun` holds for each. Fails where LLVM does.
  llvm::Expected<std::vector<std::vector<Lanes>>>
  run(llvm::ArrayRef<const llvm::Function *> Functions,
      llvm::ArrayRef<FunctionInput> Inputs);

private:
  Program &Scope;
  llvm::StringMap<bool> Features;
  std::unique_ptr<llvm::TargetMachine> Host;
  std::unique_ptr<llvm::orc::LLJIT> Linker;
};

} // namespace lanefold

#endif
