// Floats are slow in Z3's core solver, and quick in its SAT solver. That takes
// no integers, so this leaves out what a formula says of lengths and masks.

#ifndef LANEFOLD_VERIFY_SMT_CIRCUIT_H
#define LANEFOLD_VERIFY_SMT_CIRCUIT_H

#include "verify/smt/Solver.h"

namespace lanefold {

/// From the bits and floats in Formula alone, so an example need not be one.
Answer solveAsCircuit(Solver &Z, Smt Formula, Effort Budget);

} // namespace lanefold

#endif
