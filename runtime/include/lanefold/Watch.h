// What the code of a watched rule calls where it gives up. Only the plugins of
// `lanefold explain` have such code. Each call makes a "Stopped" remark.

#ifndef LANEFOLD_WATCH_H
#define LANEFOLD_WATCH_H

#include "lanefold/Runtime.h"

namespace lanefold {

/// Shows the nodes, and the demanded lanes if they are given. Returns false.
bool stopped(Matcher &M, unsigned Stop, llvm::ArrayRef<Node *> Shown,
             const LaneSet *Demanded = nullptr);

/// Matcher::offer, which says why if the result is not accepted.
bool watchOffer(Matcher &M, unsigned Stop, llvm::ArrayRef<Node *> Matched,
                unsigned Rule, Node *Result,
                llvm::ArrayRef<Node *> MustDie = {});

} // namespace lanefold

#endif
