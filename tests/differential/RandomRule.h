// Random rules, of which many are right or nearly so.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_RANDOMRULE_H
#define LANEFOLD_TESTS_DIFFERENTIAL_RANDOMRULE_H

#include "verify/exec/Random.h"

namespace lanefold {

struct RandomRule {
  /// The rule, after any operations that were made for it.
  std::string Text;
  /// Declarations that it needs. It shares a plugin only with rules that need
  /// the same.
  llvm::StringRef Prelude;
};

/// All that it declares starts with Name. It need not be valid.
RandomRule randomRule(llvm::StringRef Name, Random &Rng);

} // namespace lanefold

#endif
