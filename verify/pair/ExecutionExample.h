// Shows a refuted pair that has a Run: its inputs, its memory, the path that
// each function takes, and what differs.

#ifndef LANEFOLD_VERIFY_PAIR_EXECUTIONEXAMPLE_H
#define LANEFOLD_VERIFY_PAIR_EXECUTIONEXAMPLE_H

#include "verify/Verdict.h"
#include "verify/encode/Search.h"

namespace lanefold {

/// Conditions on the inputs that make an example easy to read, best first.
llvm::SmallVector<Smt> plainExecutionInputs(Encoder &Pair);

Verdict showExecutionFailure(Search &Done, const Model &Example);

} // namespace lanefold

#endif
