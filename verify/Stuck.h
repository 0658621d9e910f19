// What to tell the author of a rule whose proof did not finish.

#ifndef LANEFOLD_VERIFY_STUCK_H
#define LANEFOLD_VERIFY_STUCK_H

#include "verify/Verdict.h"

namespace lanefold {

/// How far a proof type by type has come.
struct ProofProgress {
  std::vector<Typing> Cases, Proved;
  /// The case that is being worked on.
  std::optional<Typing> Current;
};

/// Adds to an undecided verdict which types were proved, which one was not, and
/// what to try.
void adviseOn(const Transform &Claimed, const ProofProgress &Reached,
              Verdict &Undecided);

} // namespace lanefold

#endif
