// An Alive2-style @src and @tgt as a rule.

#ifndef LANEFOLD_VERIFY_PAIR_READPAIR_H
#define LANEFOLD_VERIFY_PAIR_READPAIR_H

#include "grammar/lower/Program.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefold {

/// What a rule has to say of a pair besides its terms.
struct RuleExtras {
  struct Guard {
    /// With a `$` for each of the subjects.
    std::string Text;
    llvm::SmallVector<const Term *> Subjects;
  };

  std::vector<Guard> Guards;
  /// The inputs that must be constants.
  llvm::DenseSet<const Term *> Constants;
  /// As PairBuilder::scales, or empty.
  std::vector<unsigned> Scales;
  bool StoresNothing = false;
};

struct PairOrReason {
  std::unique_ptr<ConcretePair> Pair;
  /// If the IR is valid but cannot be modelled, what stands in the way.
  std::string Unsupported;
  /// Set if it was read from a file.
  std::string Name;
  RuleExtras Extras;
};

PairOrReason readPair(const llvm::Function &Source,
                      const llvm::Function &Target, Program &Scope);

} // namespace lanefold

#endif
