// A sampled pair as IR that the matcher can meet in a real program.

#ifndef LANEFOLD_VERIFY_EXEC_TESTCASE_H
#define LANEFOLD_VERIFY_EXEC_TESTCASE_H

#include "verify/exec/Random.h"

#include "llvm/IR/Module.h"

namespace lanefold {

/// A module for a target that has the pair's operations.
class TestCase {
public:
  /// The vectors are scalable if they must be, or with WantsScalable.
  TestCase(const Rule &General, const ConcretePair &Pair,
           llvm::LLVMContext &Context, Random &Rng, bool WantsScalable = false);

  /// Adds the pair's pattern as @src; null if LLVM has no such instructions.
  llvm::Function *pattern();
  /// Adds the pair's result, which need not be valid, as @tgt.
  llvm::Function &result();

  llvm::Module Unit;

private:
  bool declareCallees();
  void chooseTarget(const Rule &General, Random &Rng);
  llvm::Function &write(const Term &Root, llvm::StringRef Name);
  void showFacts(llvm::Function &In) const;
  llvm::Function &onTwoEdges(llvm::Function &Edge) const;

  const ConcretePair &Pair;
  std::string Features;
  bool Scalable = false, LaneByLane, AddsIdentityMove;
  unsigned Immediate;
};

} // namespace lanefold

#endif
