// Rules that move a lane move into a loop's phi, such as
//
//   extract(phi(x), const k) => phi(extract(x, k))
//
// The rule runs for each user of the phi, on each edge. The other rules then
// push what is on the back edge through the step, until it meets the old phi
// again and becomes a new one. That is right by induction on the trips, and
// pays if the old phi dies.

#ifndef LANEFOLD_RUNTIME_RECURRENCEREWRITER_H
#define LANEFOLD_RUNTIME_RECURRENCEREWRITER_H

#include "runtime/Rewriter.h"

namespace lanefold {

/// One that the transaction holds, and that is still to be committed.
struct Recurrence {
  struct Part {
    /// The phi's users that the part replaces. They are all the same.
    llvm::SmallVector<Node *, 2> Users;
    /// Proposed, as is what it merges: one value for each edge of the old phi.
    Node *Phi;
    std::array<Node *, 2> Incoming;
  };

  Node *Old = nullptr;
  unsigned BackEdge = 0;
  llvm::SmallVector<Part, 4> Parts;
};

/// Whether Phi is worth making nodes for.
bool mayBeRecurrence(const llvm::PHINode &Phi);
/// Starts a transaction. There are no parts if nothing pays.
Recurrence rewriteRecurrence(Workspace &Work, llvm::PHINode &Phi);

} // namespace lanefold

#endif
