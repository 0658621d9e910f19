// Checks on random arguments that one function may replace another.

#ifndef LANEFOLD_VERIFY_EXEC_COMPARE_H
#define LANEFOLD_VERIFY_EXEC_COMPARE_H

#include "verify/exec/Interpreter.h"
#include "verify/exec/Jit.h"

namespace lanefold {

struct Comparison {
  enum Kind : uint8_t {
    Agrees,
    InvalidIR,
    Differs,
    /// The CPU and the interpreter disagree on the first function already.
    Misread,
  };

  Kind Is = Agrees;
  /// One line, and indented lines that show it.
  std::string Problem, Details;
  /// Whether some arguments gave the first function a meaning to keep.
  bool Interpreted = false, Executed = false;
};

struct Executor {
  explicit Executor(Program &Scope) : Model(Scope), Cpu(Scope) {}

  /// Both functions are in one module.
  Comparison compare(llvm::Function &Before, llvm::Function &After,
                     Random &Draw, unsigned Rounds, bool OnCpu = true);

  Interpreter Model;
  Jit Cpu;
};

/// Whether every lane of Got is one that the lane of Bound allows.
bool allows(const Lanes &Bound, const Lanes &Got);

/// The module as text, less the declarations that nothing uses.
std::string moduleText(llvm::Module &Of);

} // namespace lanefold

#endif
