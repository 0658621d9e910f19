#include "verify/smt/Reuse.h"

namespace lanefold {

void withSolver(const ProofOptions &Options,
                llvm::function_ref<bool(Solver &)> Work) {
  thread_local std::unique_ptr<Solver> Kept;
  std::unique_ptr<Solver> Z = std::move(Kept);
  Deadline Until(Options.TimeLimit, Options.Cancelled);
  auto ServesAgain = [&] {
    try {
      return Z && Z->reuse(Until) && Work(*Z);
    } catch (const GaveUp &) {
      Z->checkClock();
      return false;
    }
  };
  if (!ServesAgain()) {
    Z.reset();
    Z = std::make_unique<Solver>(Until);
    Work(*Z);
  }
  Kept = std::move(Z);
}

} // namespace lanefold
