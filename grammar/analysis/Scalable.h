// Which parts of a rule the matcher can run on scalable vectors.

#ifndef LANEFOLD_GRAMMAR_ANALYSIS_SCALABLE_H
#define LANEFOLD_GRAMMAR_ANALYSIS_SCALABLE_H

#include "grammar/ir/Contract.h"

#include "llvm/ADT/SmallBitVector.h"

namespace lanefold {

/// The shapes that cannot be scalable: those with a mask or demanded lanes, and
/// those that are proved length by length.
llvm::SmallBitVector fixedShapes(const Rule &Written,
                                 const ProofContract &Assumed);

/// Whether every step of Loop does the same, if the constants of its length are
/// splats.
bool isUniform(const Expr &Loop);

/// The shape along with which LLVM scales this operand of Applied, if any.
std::optional<unsigned> scaleOf(const Term &Applied, size_t Operand);

} // namespace lanefold

#endif
