// Float arithmetic as its special cases around a core that is left to a Theory.
// Signs, zeros, infinities, NaNs and the order of operands then need no circuit
// for an adder or a multiplier. tests/unit/Laws.cpp compares this with APFloat.

#ifndef LANEFOLD_VERIFY_SMT_FLOATLAWS_H
#define LANEFOLD_VERIFY_SMT_FLOATLAWS_H

#include "verify/smt/Laws.h"

namespace lanefold {

/// What Function gives on lanes of Type, which is Element in Cores. Unset
/// unless it adds, multiplies, divides or takes a root.
Smt splitIntoCases(const Solver &Z, const Theory &Cores, Primitive Function,
                   llvm::ArrayRef<Smt> Operands, unsigned Element, Scalar Type);

} // namespace lanefold

#endif
