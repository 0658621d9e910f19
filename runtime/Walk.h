// Visits the reachable instructions from last to first, while the function
// changes. In an unreachable block an instruction may use itself.

#ifndef LANEFOLD_RUNTIME_WALK_H
#define LANEFOLD_RUNTIME_WALK_H

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"

namespace lanefold {

/// The engine takes this many roots from the walk at a time.
constexpr unsigned WindowRoots = 1024;

class Walk {
public:
  void start(llvm::Function &F) {
    Blocks.clear();
    if (llvm::succ_empty(&F.getEntryBlock()))
      Blocks.push_back(&F.getEntryBlock());
    else
      llvm::copy(llvm::post_order(&F), std::back_inserter(Blocks));
  }
  void rewind() { enter(0); }
  bool isDone() const { return !Next; }

  llvm::Instruction &take() {
    llvm::Instruction &Taken = *Next;
    Next = Taken.getPrevNode();
    if (!Next)
      enter(Block + 1);
    return Taken;
  }
  /// To be called before Gone is erased.
  void forget(const llvm::Instruction &Gone) {
    if (&Gone == Next)
      take();
  }

private:
  void enter(size_t Position) {
    Block = Position;
    Next = Block < Blocks.size() ? &Blocks[Block]->back() : nullptr;
  }

  llvm::SmallVector<llvm::BasicBlock *> Blocks;
  size_t Block = 0;
  llvm::Instruction *Next = nullptr;
};

} // namespace lanefold

#endif
