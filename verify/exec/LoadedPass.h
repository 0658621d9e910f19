// The pass in a plugin, run as `opt` would run it.

#ifndef LANEFOLD_VERIFY_EXEC_LOADEDPASS_H
#define LANEFOLD_VERIFY_EXEC_LOADEDPASS_H

#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace lanefold {

struct PassRun {
  bool Changed = false;
  /// The names of the rules that fired, in order.
  std::vector<std::string> Fired;
  /// What the pass said on running out of fuel, if it did.
  std::string OutOfFuel;
  /// What ended it, if it crashed.
  std::string Crash;

  /// Each name once.
  std::string firedNames() const;
};

class LoadedPass {
public:
  /// Pipeline is what `-passes=` takes.
  static llvm::Expected<LoadedPass> load(const std::string &Plugin,
                                         llvm::StringRef Pipeline);

  /// The pass keeps costs from run to run, so keep to one LLVMContext.
  PassRun run(llvm::Function &F);

private:
  llvm::FunctionPassManager Passes;
};

/// Copies F into its module, as Name.
llvm::Function &copyOf(llvm::Function &F, llvm::StringRef Name);

} // namespace lanefold

#endif
