// An Alive2-style @src and @tgt as a rule.

#ifndef LANEFOLD_VERIFY_PAIR_READPAIR_H
#define LANEFOLD_VERIFY_PAIR_READPAIR_H

#include "grammar/lower/Program.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefold {

struct PairOrReason {
  std::unique_ptr<ConcretePair> Pair;
  /// If the IR is valid but cannot be modelled, what stands in the way.
  std::string Unsupported;
};

PairOrReason readPair(const llvm::Function &Source,
                      const llvm::Function &Target, Program &Scope);

/// If neither field is set, the file is bad and Errors says why.
PairOrReason readPair(llvm::StringRef Path, Program &Scope,
                      Diagnostics &Errors);

} // namespace lanefold

#endif
