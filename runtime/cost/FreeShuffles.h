// Shuffles that cost nothing, because the backend makes them part of the
// instruction beside them, as with AArch64's ld3, st4 and umull2.

#ifndef LANEFOLD_RUNTIME_COST_FREESHUFFLES_H
#define LANEFOLD_RUNTIME_COST_FREESHUFFLES_H

#include "llvm/IR/Instructions.h"

namespace lanefold {

/// These take a shuffle of fixed vectors.
bool isPartOfLoad(const llvm::ShuffleVectorInst &Shuffle);
bool isPartOfStore(const llvm::ShuffleVectorInst &Shuffle);
/// Half a register, which every user widens.
bool isPartOfWidening(const llvm::ShuffleVectorInst &Shuffle);

} // namespace lanefold

#endif
