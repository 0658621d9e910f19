// Decides a pair exactly: for every input and all that the result may do, can
// the pattern do the same? Only this can call a rule's result wrong.

#ifndef LANEFOLD_VERIFY_PAIR_PAIRPROOF_H
#define LANEFOLD_VERIFY_PAIR_PAIRPROOF_H

#include "verify/Verdict.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// Its inputs are arguments, whose lanes are wholly undef or not at all.
Verdict provePair(Solver &Z, const ConcretePair &Pair);

/// At these Types, which give every length.
Verdict provePairAt(Solver &Z, const ConcretePair &Pair, const Typing &Types);

/// Looks for a failure of an instance of a rule, whose inputs may also be
/// partly undef. It proves nothing.
std::optional<Verdict> refuteInstance(Solver &Z, const ConcretePair &Instance);

} // namespace lanefold

#endif
