// A new Z3 context takes longer to set up than most proofs take, so each thread
// keeps its last one. What a context has seen can sway a search, though. A used
// one therefore gets only a few easy queries, which any would answer alike,
// and only it recalls the answers of other proofs.

#ifndef LANEFOLD_VERIFY_SMT_REUSE_H
#define LANEFOLD_VERIFY_SMT_REUSE_H

#include "verify/Prove.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// Runs Work on a used solver. If there is none, or Work finds it too hard
/// there or returns false, runs it on a new one. May throw GaveUp.
void withSolver(const ProofOptions &Options,
                llvm::function_ref<bool(Solver &)> Work);

} // namespace lanefold

#endif
