// LangRef defines `reassoc`, `arcp` and `contract` by the rewrites that they
// allow, and not by values. So a rule is also right if it is right for what
// those rewrites make of its pattern.

#ifndef LANEFOLD_VERIFY_ENCODE_FASTMATH_H
#define LANEFOLD_VERIFY_ENCODE_FASTMATH_H

#include "grammar/ir/Contract.h"

namespace lanefold {

/// Original with other patterns, those most like its result first. Each has the
/// terms of Original under the same numbers, and then its own.
std::vector<std::unique_ptr<Rule>> withPatternRewritten(const Rule &Original);

/// The contract for Original, given that for one of those rules.
ProofContract contractOfOriginal(const Rule &Original, const Rule &Rewritten,
                                 ProofContract Assumed);

} // namespace lanefold

#endif
