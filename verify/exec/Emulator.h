// Runs a function that this CPU cannot: under qemu-user, or under Node.js for
// WebAssembly.

#ifndef LANEFOLD_VERIFY_EXEC_EMULATOR_H
#define LANEFOLD_VERIFY_EXEC_EMULATOR_H

#include "verify/exec/Interpreter.h"

#include "llvm/Support/Error.h"

namespace lanefold {

/// With 1, a scalable vector could be mistaken for a fixed one.
constexpr unsigned EmulatedVScale = 2;

struct Platform;

class Emulator {
public:
  /// For the intrinsics `llvm.Prefix.*`. Says what is missing if it fails.
  static llvm::Expected<Emulator> find(llvm::StringRef Prefix);

  /// F's result for each input. Features are as after `needs`.
  llvm::Expected<std::vector<Lanes>>
  run(const llvm::Function &F, llvm::StringRef Features,
      llvm::ArrayRef<FunctionInput> Inputs) const;

private:
  const Platform *Emulated = nullptr;
  std::string Linker, Runner;
};

/// The emulator stopped at an instruction that it does not have.
struct LacksInstruction : llvm::ErrorInfo<LacksInstruction, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static inline char ID;
};

} // namespace lanefold

#endif
