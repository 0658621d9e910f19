// Shuffles that cost nothing, because the backend makes them part of a load or
// a store, as with AArch64's ld3 and st4.

#ifndef LANEFOLD_RUNTIME_COST_INTERLEAVING_H
#define LANEFOLD_RUNTIME_COST_INTERLEAVING_H

#include "llvm/IR/Instructions.h"

namespace lanefold {

/// These take a shuffle of fixed vectors.
bool isPartOfLoad(const llvm::ShuffleVectorInst &Shuffle);
bool isPartOfStore(const llvm::ShuffleVectorInst &Shuffle);

} // namespace lanefold

#endif
