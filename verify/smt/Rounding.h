// Conversions of floats, and rounding to whole numbers, on their bits. Z3's own
// circuits for these are many times larger, and fail on a bfloat.

#ifndef LANEFOLD_VERIFY_SMT_ROUNDING_H
#define LANEFOLD_VERIFY_SMT_ROUNDING_H

#include "grammar/ir/IR.h"
#include "verify/smt/Solver.h"

#include "llvm/ADT/FloatingPointMode.h"

namespace lanefold {

/// None of these takes a NaN, and all but the first round to nearest.
Smt roundToWhole(const Solver &Z, Smt Float, Scalar Type,
                 llvm::RoundingMode Mode);
Smt resizeFloat(const Solver &Z, Smt Float, Scalar From, Scalar To);
Smt integerToFloat(const Solver &Z, Smt Integer, bool IsSigned, Scalar To);

/// The low Bits of the whole part, if its magnitude is at most 2^Bits.
Smt floatToInteger(const Solver &Z, Smt Float, Scalar From, unsigned Bits);

} // namespace lanefold

#endif
