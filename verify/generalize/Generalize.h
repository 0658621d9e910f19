// From one example to a proved, general rule.

#ifndef LANEFOLD_VERIFY_GENERALIZE_GENERALIZE_H
#define LANEFOLD_VERIFY_GENERALIZE_GENERALIZE_H

#include "verify/generalize/Draft.h"

namespace lanefold {

struct GeneralRule {
  std::string Text;
  /// What it could not open, a sentence each.
  std::vector<std::string> Notes;
};

/// Nothing if no rule was proved in time. Pair must be one that `pairAsRule`
/// takes, and is changed. Scales are as in RuleExtras.
std::optional<GeneralRule> generalize(ConcretePair &Pair,
                                      llvm::ArrayRef<unsigned> Scales,
                                      DraftScope Scope, TimeBudget Until);

} // namespace lanefold

#endif
