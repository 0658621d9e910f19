// Runs the generated matcher on instances of one rule.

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
};

struct RuleResult {
  unsigned Fired = 0, Executed = 0;
  /// The message, and the IR that shows it.
  std::optional<Diagnostic> Failure;
};

/// Fails if the plugin cannot be loaded or does not have the rule.
llvm::Expected<RuleResult> testRule(const ProvedRule &Tested,
                                    const TestPlan &Plan, Executor &Run);

} // namespace lanefold

#endif
