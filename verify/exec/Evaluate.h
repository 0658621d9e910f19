// What the prover takes a pair without inputs to compute.

#ifndef LANEFOLD_VERIFY_EXEC_EVALUATE_H
#define LANEFOLD_VERIFY_EXEC_EVALUATE_H

#include "grammar/ir/IR.h"

namespace lanefold {

class Solver;

struct Evaluated {
  struct Lane {
    bool MayBePoison, MayBeDefined;
    /// Unset if it can have several values.
    std::optional<llvm::APInt> Bits;
  };

  bool MayTrap;
  std::vector<Lane> Lanes;
};

class Evaluator {
public:
  Evaluator();
  ~Evaluator();

  /// Of the pair's result; nothing if the prover cannot encode it.
  std::optional<Evaluated> evaluate(const Rule &Pair);

private:
  std::unique_ptr<Solver> Z;
  unsigned Uses = 0;
};

} // namespace lanefold

#endif
