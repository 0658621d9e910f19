// What TargetTransformInfo says of a node, asked so that it can answer well.

#ifndef LANEFOLD_RUNTIME_COST_LLVMCOSTS_H
#define LANEFOLD_RUNTIME_COST_LLVMCOSTS_H

#include "runtime/ir/Graph.h"

#include "llvm/Analysis/TargetTransformInfo.h"

namespace lanefold {

/// Some targets take quadratic time to price longer vectors.
constexpr int LongestPriced = 256;
/// Prices are kept small enough to be added up.
constexpr int HighestPrice = 1 << 14;
constexpr unsigned CommonRegisterBits = 128;

llvm::TargetTransformInfo::OperandValueInfo operandInfo(const Node &N);
/// Of an operation that has no mask.
int llvmCost(const llvm::TargetTransformInfo &Target, const Graph &Nodes,
             const Node &N);
/// Of the shuffle N, were Mask its mask.
int llvmCostOfShuffle(const llvm::TargetTransformInfo &Target, const Node &N,
                      llvm::ArrayRef<int> Mask);

} // namespace lanefold

#endif
