// Runs a function and keeps track of poison, which a CPU cannot show.
// What Reference.h does not know takes its meaning from its `op` definition.

#ifndef LANEFOLD_VERIFY_EXEC_INTERPRETER_H
#define LANEFOLD_VERIFY_EXEC_INTERPRETER_H

#include "grammar/lower/Program.h"
#include "verify/exec/Evaluate.h"
#include "verify/exec/Reference.h"

namespace lanefold {

class Interpreter {
public:
  explicit Interpreter(Program &Scope) : Scope(Scope) {}

  /// A bound on all that F may do: it traps, or a lane is poison, if that
  /// cannot be ruled out.
  Outcome bound(llvm::Function &F, llvm::ArrayRef<Lanes> Arguments);
  /// One thing that F may do.
  Outcome run(llvm::Function &F, llvm::ArrayRef<Lanes> Arguments, Random &Draw);
  /// A bound on I, as the prover reads its `op`.
  Outcome byDefinition(llvm::Instruction &I, llvm::ArrayRef<Lanes> Operands);

private:
  Program &Scope;
  Evaluator Definitions;
};

} // namespace lanefold

#endif
