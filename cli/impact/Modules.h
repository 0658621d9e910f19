// Finds and reads the user's IR, and takes single functions out of it.

#ifndef LANEFOLD_CLI_IMPACT_MODULES_H
#define LANEFOLD_CLI_IMPACT_MODULES_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace lanefold {

/// What is not empty takes the place of what the IR says.
struct TargetChoice {
  std::string Triple, CPU, Features;
};

/// Each file, and the `.ll` and `.bc` files below each folder.
llvm::Expected<std::vector<std::string>>
findModules(llvm::ArrayRef<std::string> Paths);

/// Verified, without debug information, and with a target that LLVM has.
llvm::Expected<std::unique_ptr<llvm::Module>>
readModule(llvm::StringRef Path, const TargetChoice &Chosen,
           llvm::LLVMContext &Context);

/// Such as "x86_64 x86-64-v3".
std::string targetName(const llvm::Function &F);

/// As text, a module that defines F alone and declares what F names.
std::string extractFunction(const llvm::Function &F);

/// What `extractFunction` wrote, read back.
class Extract {
public:
  explicit Extract(llvm::StringRef Text);
  llvm::Function &function() const;

private:
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> Parsed;
};

} // namespace lanefold

#endif
