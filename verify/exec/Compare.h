// Checks on random arguments that one function may replace another.

#ifndef LANEFOLD_VERIFY_EXEC_COMPARE_H
#define LANEFOLD_VERIFY_EXEC_COMPARE_H

#include "verify/exec/Evaluate.h"
#include "verify/exec/Interpreter.h"
#include "verify/exec/Jit.h"

namespace lanefold {

struct Comparison {
  enum Form : uint8_t {
    Agrees,
    InvalidIR,
    Differs,
    /// The interpreter sees no difference, but LLVM compiles only the first.
    BackendFails,
    /// The CPU and the interpreter disagree on the first function already.
    CpuDisagrees,
  };

  Form Outcome = Agrees;
  /// One line, and indented lines that show it.
  std::string Problem, Details;
  /// Whether some arguments gave the first function a meaning to keep.
  bool Interpreted = false, Executed = false;
};

struct Oracle {
  explicit Oracle(Program &Scope) : Model(Scope), Prover(Scope), Cpu(Scope) {}

  /// Both functions are in one module.
  Comparison compare(llvm::Function &Before, llvm::Function &After, Random &Rng,
                     unsigned Rounds, bool OnCpu = true);

  Interpreter Model;
  Evaluator Prover;
  Jit Cpu;
};

/// Whether each lane of Bound allows every value of the lane of Got.
bool allows(const ValueSets &Bound, const ValueSets &Actual);

/// A module with these functions, and the declarations that they may need.
std::string moduleText(llvm::ArrayRef<const llvm::Function *> Shown);

} // namespace lanefold

#endif
