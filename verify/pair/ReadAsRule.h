// The part of a pair that a rule can say: one value or one store, and what it
// is computed from. Branches and calls around it are left out if both functions
// have the same. This only proposes a rule, which has a proof of its own.

#ifndef LANEFOLD_VERIFY_PAIR_READASRULE_H
#define LANEFOLD_VERIFY_PAIR_READASRULE_H

#include "verify/pair/ReadPair.h"

namespace lanefold {

/// The pair is only for `pairAsRule`.
PairOrReason readAsRule(const llvm::Function &Source,
                        const llvm::Function &Target, Program &Scope);

} // namespace lanefold

#endif
