// Much of the pass's time would go to cache misses that come one at a time.
// These start many at once. They change nothing.

#ifndef LANEFOLD_RUNTIME_IR_PREFETCH_H
#define LANEFOLD_RUNTIME_IR_PREFETCH_H

#include "lanefold/Runtime.h"

#include "llvm/IR/Function.h"

namespace lanefold {

/// Instructions mostly lie in the order in which they were made, while a walk
/// learns each address only from the one before.
inline void prefetchInstructions(const llvm::Function &F) {
  constexpr uintptr_t CacheLine = 64, MostBytes = 1 << 15;
  auto First = reinterpret_cast<uintptr_t>(&F.front().front()),
       Last = reinterpret_cast<uintptr_t>(&F.back().back());
  for (uintptr_t Ahead = 0; Last - First < MostBytes && First + Ahead < Last;
       Ahead += CacheLine)
    LLVM_PREFETCH(reinterpret_cast<const char *>(&F.front().front()) + Ahead, 0,
                  3);
}

/// To erase an instruction, LLVM looks its name up in one table for all values.
inline void prefetchNames(llvm::ArrayRef<Node *> Roots) {
  for (const Node *Root : Roots)
    if (Root->IR && Root->IR->hasName())
      LLVM_PREFETCH(Root->IR->getValueName(), 0, 3);
}

} // namespace lanefold

#endif
