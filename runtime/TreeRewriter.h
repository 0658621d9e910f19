// A `tree` rule changes how a value is held, such as in narrower or reordered
// lanes, and converts on the way in and out. That pays only if its neighbours
// do the same, so that the conversions between them cancel.

#ifndef LANEFOLD_RUNTIME_TREEREWRITER_H
#define LANEFOLD_RUNTIME_TREEREWRITER_H

#include "runtime/Rewriter.h"

#include "llvm/ADT/DenseSet.h"

namespace lanefold {

class TreeRewriter final : public Matcher {
public:
  explicit TreeRewriter(Workspace &Work)
      : Matcher(Work, Work.TreeRules.data()), AwayFromShuffles(Work.TreeRules),
        Idle(!llvm::is_contained(Work.TreeRules, true)) {}

  /// Starts a transaction. Returns the instructions that it replaces and that
  /// others still use, in the order of their block; none if nothing pays.
  llvm::ArrayRef<Node *> rewrite(Node *Root);
  /// A tree is tried from only one of its members, until this is called.
  void forgetTried() { Tried.clear(); }
  /// Whether it may pass over a root for what it tried before the IR changed.
  bool hasStaleTries() const {
    return !Tried.empty() && FirstTriedIn != Work.Nodes.Version;
  }

private:
  bool consider(unsigned Rule, Node *Result,
                llvm::ArrayRef<Node *> MustDie) override;
  bool replace(unsigned Rule, Node *Result, llvm::ArrayRef<Node *> MustDie);
  bool canJoin(const Node *N) const;
  bool isAlike(unsigned Rule, Node &Result) const;
  void findRegion();
  void match(Node *Member);
  void simplify(Node *Proposed);
  void spread();
  void findRoots();
  void mergeLoads();

  /// The rules, less those that were seen to end in a shuffle.
  llvm::SmallVector<bool, 0> AwayFromShuffles;
  const bool Idle;
  Rewrite Whole;
  /// The outermost part of the first result. Null until a rule has matched.
  Node *Conversion = nullptr;
  /// The file of the first rule.
  llvm::StringRef Family;
  /// The lanewise operations around the root, and their other users.
  llvm::SmallVector<Node *, 32> Region, Roots;
  /// Each member with the rule that matched it.
  llvm::DenseSet<std::pair<Node *, unsigned>> Tried;
  unsigned FirstTriedIn = 0;
};

} // namespace lanefold

#endif
