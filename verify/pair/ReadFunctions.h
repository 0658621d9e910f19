// Any @src and @tgt as a pair to prove, also where no rule could say them.

#ifndef LANEFOLD_VERIFY_PAIR_READFUNCTIONS_H
#define LANEFOLD_VERIFY_PAIR_READFUNCTIONS_H

#include "verify/pair/ReadPair.h"

namespace lanefold {

/// The pair has a Run unless `readPair` can read it.
PairOrReason readFunctions(const llvm::Function &Source,
                           const llvm::Function &Target, Program &Scope);

} // namespace lanefold

#endif
