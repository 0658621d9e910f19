// A backend makes one structured load or store, such as AArch64's ld3 and st4,
// of a plain one and the shuffles beside it. Those shuffles then cost nothing.

#ifndef LANEFOLD_RUNTIME_INTERLEAVING_H
#define LANEFOLD_RUNTIME_INTERLEAVING_H

#include "llvm/IR/Instructions.h"

namespace lanefold {

/// These take a shuffle of fixed vectors.
bool isPartOfLoad(const llvm::ShuffleVectorInst &Shuffle);
bool isPartOfStore(const llvm::ShuffleVectorInst &Shuffle);
/// AArch64's umull2 and its like read half a register for nothing, too.
bool isPartOfWidening(const llvm::ShuffleVectorInst &Shuffle);

} // namespace lanefold

#endif
