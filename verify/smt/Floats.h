// The primitives on floats, in Z3's theory of them where that is right.

#ifndef LANEFOLD_VERIFY_SMT_FLOATS_H
#define LANEFOLD_VERIFY_SMT_FLOATS_H

#include "grammar/ir/IR.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// As computeBits.
Smt computeFloatBits(const Solver &Z, Primitive Function,
                     llvm::ArrayRef<Smt> Operands, Scalar From, Scalar To);

} // namespace lanefold

#endif
