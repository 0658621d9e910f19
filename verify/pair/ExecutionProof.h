// Decides a pair that has a Run: for every vscale, and with its loops unrolled
// further and further.

#ifndef LANEFOLD_VERIFY_PAIR_EXECUTIONPROOF_H
#define LANEFOLD_VERIFY_PAIR_EXECUTIONPROOF_H

#include "verify/Verdict.h"
#include "verify/smt/Solver.h"

namespace lanefold {

Verdict proveExecution(Solver &Z, const ConcretePair &Pair);

} // namespace lanefold

#endif
