// A pair as the text of a rule.

#ifndef LANEFOLD_VERIFY_PAIR_PAIRASRULE_H
#define LANEFOLD_VERIFY_PAIR_PAIRASRULE_H

#include "verify/pair/ReadPair.h"

#include "llvm/Support/Error.h"

namespace lanefold {

/// A rule that is right exactly if the pair is. Fails if no rule can say what
/// the pair does.
llvm::Expected<std::string> pairAsRule(const ConcretePair &Pair,
                                       const RuleExtras &Extras = {});

/// A constant of Pair, without its type.
std::string literalText(const ConcretePair &Pair, const Term &Constant);
/// Wanted as a name of the language, with Prefix if it needs one.
std::string identifier(llvm::StringRef Wanted, llvm::StringRef Prefix);

} // namespace lanefold

#endif
