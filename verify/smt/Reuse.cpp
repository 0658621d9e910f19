#include "verify/smt/Reuse.h"

namespace lanefold {

void withSolver(const ProofOptions &Options,
                llvm::function_ref<bool(Solver &)> Work) {
  thread_local std::unique_ptr<Solver> Kept;
  std::unique_ptr<Solver> Z = std::move(Kept);
  auto ServesAgain = [&] {
    try {
      return Z && Z->reuse(Options.TimeLimit, Options.Cancelled) && Work(*Z);
    } catch (const GaveUp &) {
      return false;
    }
  };
  if (!ServesAgain()) {
    Z.reset();
    Z = std::make_unique<Solver>(Options.TimeLimit, Options.Cancelled);
    Work(*Z);
  }
  Kept = std::move(Z);
}

} // namespace lanefold
