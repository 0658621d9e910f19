// Restates a formula on Symbolic.h's terms as one on integers alone, without
// quantifiers, and with its widths still unknown. If the formula has a model at
// some widths then so has the new one. The reverse need not hold.
//
// Each lane is seen in two ways: as a number (Numbers.h), and bit by bit. Lanes
// that differ do so at some bit, and that bit is followed down through bitwise
// operations, shifts and bitcasts.

#ifndef LANEFOLD_VERIFY_SMT_ARITHMETIC_H
#define LANEFOLD_VERIFY_SMT_ARITHMETIC_H

#include "verify/smt/Solver.h"

namespace lanefold {

struct Restated {
  Smt Formula;
  /// What is true of the functions in it.
  llvm::SmallVector<Smt> Laws;
  /// Whether Z3 is told that products are such.
  bool IsNonlinear;
};

/// What stands for the function that Term applies, if nothing is known of it.
std::string restatedName(Smt Term);

/// Sizes are positive unknowns. Thorough is as in Numbers.
Restated restate(const Solver &Z, Smt Formula, llvm::ArrayRef<Smt> Sizes,
                 bool Thorough);

/// Whether Formula is shown to have no model at any widths.
bool isImpossible(Solver &Z, Smt Formula, llvm::ArrayRef<Smt> Sizes,
                  bool Thorough);

} // namespace lanefold

#endif
