// What each primitive computes on lanes of a known type. A lane is a
// bit-vector, also for a float, since lane moves keep every bit of a NaN.

#ifndef LANEFOLD_VERIFY_SMT_BITS_H
#define LANEFOLD_VERIFY_SMT_BITS_H

#include "grammar/ir/IR.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// From is the type of the lanes among Operands, and To that of the result.
/// Numbers among Operands are numerals.
Smt computeBits(const Solver &Z, Primitive Function,
                llvm::ArrayRef<Smt> Operands, Scalar From, Scalar To);

} // namespace lanefold

#endif
