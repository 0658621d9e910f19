// The shapes of IR that x86's backend makes one instruction of.

#ifndef LANEFOLD_RUNTIME_COST_X86PATTERNS_H
#define LANEFOLD_RUNTIME_COST_X86PATTERNS_H

#include "llvm/IR/Instructions.h"

namespace lanefold {

/// Whether V is a bound of the lanes that Cut gives.
bool saturates(const llvm::Value *V, const llvm::TruncInst &Cut);
/// Whether V is one of the two bounds that a pack applies itself.
bool isBoundOfPack(const llvm::Value &V);
/// Whether V leads from 16-bit lanes to nothing but sums of two products.
bool isPartOfPmaddwd(const llvm::Value &V);
/// Whether one pmaddwd or pmuludq may serve for it, in place of slower code.
bool isNarrowProduct(const llvm::Value &V);
/// The shuffle under a zero extension, if it leaves each lane within the wide
/// lane that it becomes. The two are then a shift or a mask.
const llvm::ShuffleVectorInst *fieldInPlace(const llvm::Value &Extension);
/// One instruction shifts all lanes by one count, from whichever block.
bool isShiftBySplat(const llvm::Value &V);

} // namespace lanefold

#endif
