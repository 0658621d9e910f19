// Works out what a function may do under undef, poison and freeze, which a CPU
// cannot show. What Reference.h does not know takes its meaning from its `op`.
//
// Each read of a lane may see any value of the lane's set. An instruction that
// chooses, such as freeze, does so once for all its users, so each way of
// choosing is a run of its own.

#ifndef LANEFOLD_VERIFY_EXEC_INTERPRETER_H
#define LANEFOLD_VERIFY_EXEC_INTERPRETER_H

#include "grammar/lower/Program.h"
#include "verify/exec/Heap.h"
#include "verify/exec/Lanes.h"

namespace lanefold {

struct FunctionInput {
  std::vector<ValueSets> Arguments;
  /// If not, the program ends in the first unknown call without `willreturn`.
  bool CallsReturn = true;
  std::optional<MemoryInput> Memory = std::nullopt;
};

struct Behaviour {
  /// Returns only if every run does.
  Ending End = Ending::Returns;
  /// For each run, what it stored or passed to unknown calls, then its result
  /// and the bytes that are writable.
  std::vector<ValueSets> Runs;
  Footprint Touched = {};
};

class Interpreter {
public:
  explicit Interpreter(Program &Scope) : Scope(Scope) {}

  /// At least all that F may do. Where there are too many values to list, a
  /// lane is undef, or is poison or traps if that cannot be ruled out.
  Behaviour upperBound(llvm::Function &F, const FunctionInput &Input);
  /// Only what F really may do. Where there is too much, Rng takes a sample.
  Behaviour lowerBound(llvm::Function &F, const FunctionInput &Input,
                       Random &Rng);

  llvm::ArrayRef<const Operation *> operationsFor(const llvm::CallInst &Call);

private:
  Program &Scope;
  llvm::StringMap<std::vector<const Operation *>> ByCallee;
};

} // namespace lanefold

#endif
