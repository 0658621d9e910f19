// The engine sweeps a long function in windows. Padding puts the edge of one
// inside a short function, and goes again before anything is compared.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_PADDING_H
#define LANEFOLD_TESTS_DIFFERENTIAL_PADDING_H

#include "llvm/IR/IRBuilder.h"

namespace lanefold {

class Padding {
public:
  /// Ends F with Count roots that no rule changes.
  Padding(llvm::Function &F, unsigned Count) {
    if (!Count)
      return;
    llvm::IRBuilder<> B(llvm::find_if(F, [](llvm::BasicBlock &Block) {
                          return llvm::succ_empty(&Block);
                        })->getTerminator());
    llvm::Value *Place = llvm::ConstantPointerNull::get(B.getPtrTy());
    Added.push_back(B.CreateLoad(llvm::FixedVectorType::get(B.getInt32Ty(), 4),
                                 Place, true));
    while (Count--)
      Added.push_back(B.CreateMul(Added.back(), Added.back()));
    Added.push_back(B.CreateStore(Added.back(), Place, true));
  }
  Padding(const Padding &) = delete;
  Padding &operator=(const Padding &) = delete;
  ~Padding() {
    for (llvm::Value *Root : llvm::reverse(Added))
      llvm::cast<llvm::Instruction>(Root)->eraseFromParent();
  }

private:
  std::vector<llvm::Value *> Added;
};

} // namespace lanefold

#endif
