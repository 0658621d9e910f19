// Runs the generated matcher on instances of one rule, and on variants of them.

#ifndef LANEFOLD_VERIFY_EXEC_TESTRULE_H
#define LANEFOLD_VERIFY_EXEC_TESTRULE_H

#include "gen/Generate.h"
#include "verify/exec/Compare.h"

namespace lanefold {

struct TestPlan {
  uint64_t Seed;
  /// For each rule, and for each spelling of an operation.
  unsigned Instances;
  std::string Plugin, PassName;
  /// If not empty, where to write each instance and what the rule made of it.
  std::string PairFolder;
  unsigned VariantsOfEach = 6;
  /// The rules were made to be of use. So each must fire, together they must
  /// reach a fixed point, and the CPU should run them.
  bool Useful = true;
};

struct RuleResult {
  /// The instances on which it fired, and of those the ones that were compared.
  unsigned Fired = 0, Interpreted = 0, Executed = 0;
  /// Of instances and variants together.
  unsigned Functions = 0, FunctionsCompared = 0;
  /// The message, and the IR that shows it.
  std::optional<Diagnostic> Failure;
};

/// Fails if the plugin cannot be loaded or does not have the rule.
llvm::Expected<RuleResult> testRule(const ProvedRule &Tested,
                                    const TestPlan &Plan, Oracle &Judge);

} // namespace lanefold

#endif
