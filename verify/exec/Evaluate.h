// What the prover takes one instruction to compute on constants.

#ifndef LANEFOLD_VERIFY_EXEC_EVALUATE_H
#define LANEFOLD_VERIFY_EXEC_EVALUATE_H

#include "grammar/lower/Program.h"
#include "verify/exec/Lanes.h"

namespace lanefold {

class Solver;

/// A lane is undef if it can have several values, and poison if it can be.
struct InstructionBound {
  Ending End;
  Lanes Value;
  /// Whether a lane is given as poison only because it might be.
  bool Cautious = false;
};

class Evaluator {
public:
  explicit Evaluator(Program &Scope);
  ~Evaluator();

  InstructionBound evaluate(llvm::Instruction &I,
                            llvm::ArrayRef<Lanes> Operands);

private:
  Program &Scope;
  std::unique_ptr<Solver> Z;
  unsigned Uses = 0;
};

} // namespace lanefold

#endif
