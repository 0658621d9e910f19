// Decides a pair exactly: for every input and all that the result may do, can
// the pattern do the same? Only this can call a rule's result wrong.

#ifndef LANEFOLD_VERIFY_PAIR_PAIRPROOF_H
#define LANEFOLD_VERIFY_PAIR_PAIRPROOF_H

#include "verify/Verdict.h"
#include "verify/smt/Smt.h"

namespace lanefold {

/// With OnlyRefute, the verdict is Undecided where it would be Proved.
Verdict provePair(Solver &Z, const Rule &Pair, bool OnlyRefute);

} // namespace lanefold

#endif
