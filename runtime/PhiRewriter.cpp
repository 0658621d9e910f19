// Rules through phi. The rule runs on each edge as if that edge were the only
// one, and the results are zipped: they must be alike but for what lies under
// the rule's own `phi`s, and that is what the new phis merge.

#include "runtime/Rewriter.h"

using namespace llvm;

namespace lanefold {
namespace {

constexpr unsigned MostEdges = 64;

class PhiRewriter final : public Matcher {
public:
  PhiRewriter(Workspace &Work, Node *Root)
      : Matcher(Work, Work.ChosenRules.data()), Root(Root),
        Phi(*cast<PHINode>(Root->IR)) {}

  bool matchEdge(Value *Incoming) {
    return Work.Rules.MatchEdge(*this, Work.Nodes.node(Incoming));
  }

private:
  bool consider(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) override;
  Node *zip(ArrayRef<Node *> PerEdge);
  Node *zipProposed(ArrayRef<Node *> PerEdge);
  bool isSharedLeaf(ArrayRef<Node *> PerEdge) const {
    const Node &Leaf = *PerEdge[0];
    return all_equal(PerEdge) &&
           (!Leaf.Block || (Leaf.Block != Root->Block &&
                            Work.Nodes.dominators().dominates(
                                cast<Instruction>(Leaf.IR), Root->Block)));
  }
  bool refuse(Refusal Why) {
    Work.Build.Refused = Why;
    return false;
  }

  Node *Root;
  PHINode &Phi;
  /// The rule that matched the first edge, and its result on each edge so far.
  unsigned FirstRule = 0;
  SmallVector<Node *> Results;
  /// What each proposed node has become, so that it is built once.
  SmallDenseMap<Node *, Node *, 8> Zipped;
};

Node *PhiRewriter::zip(ArrayRef<Node *> PerEdge) {
  if (PerEdge[0]->IR)
    return isSharedLeaf(PerEdge) ? PerEdge[0] : nullptr;
  // The proof is of a DAG: two copies of a freeze need not agree.
  Node *Known = Zipped.lookup(PerEdge[0]);
  if (any_of(PerEdge, [&](Node *N) { return Zipped.lookup(N) != Known; }))
    return nullptr;
  Node *Merged = Known ? Known : zipProposed(PerEdge);
  for (Node *N : PerEdge)
    Zipped[N] = Merged;
  return Merged;
}

Node *PhiRewriter::zipProposed(ArrayRef<Node *> PerEdge) {
  Node *First = PerEdge[0];
  const OperationInfo &Info = Work.Nodes.info(*First);
  unsigned Flags = First->Flags;
  for (Node *N : PerEdge) {
    if (N->IR || N->Op != First->Op || N->Ty != First->Ty ||
        (Info.HasMask && N->mask() != First->mask()))
      return nullptr;
    Flags &= N->Flags;
  }
  SmallVector<Node *> Operands;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    SmallVector<Node *> Below;
    for (Node *N : PerEdge)
      Below.push_back(N->Operands[Position]);
    if (First->Op == Work.Rules.Phi)
      return isSharedLeaf(Below) ? Below[0] : Work.Build.phi(Below);
    Operands.push_back(zip(Below));
  }
  return apply(First->Op, *First, Operands,
               Info.HasMask ? First->mask() : ArrayRef<int>(), Flags);
}

/// The call for the first edge matches the others, and so is called for those.
bool PhiRewriter::consider(unsigned Rule, Node *Result,
                           ArrayRef<Node *> MustDie) {
  constexpr Refusal EdgesDiffer =
      "not every edge matches and gives the same result";
  size_t Edge = Results.size();
  // A choice may be made anew only if it was made once for each trip along the
  // edge, and for the phi alone.
  for (const Node *N : MustDie)
    if (N->IR != Phi.getIncomingValue(Edge) || !N->IR->hasOneUser() ||
        N->Block != Phi.getIncomingBlock(Edge))
      return refuse(WouldStay);
  if (Edge && Rule != FirstRule)
    return refuse(EdgesDiffer);
  FirstRule = Rule;
  Results.push_back(Result);
  if (Edge)
    return true;

  bool Matched = all_of(drop_begin(Phi.incoming_values()),
                        [&](Value *Incoming) { return matchEdge(Incoming); });
  Zipped.clear();
  Node *Merged = Matched ? zip(Results) : nullptr;
  Results.clear();
  if (!Merged)
    return refuse(EdgesDiffer);
  Work.Judged = Work.Profit.judgePhi(Work.Rules.Rules[Rule], *Root, *Merged);
  if (!Work.Judged.Accepted) {
    Work.Remarks.refused(Rule, Phi, Work.Judged);
    return refuse(nullptr);
  }
  Work.Changes.noteRule(Rule);
  return Work.Changes.replace(Root, Merged);
}

} // namespace

Rewrite rewritePhi(Workspace &Work, Node *Root) {
  auto &Phi = *cast<PHINode>(Root->IR);
  if (!Work.Rules.MatchEdge || !Root->Kind || Phi.getNumIncomingValues() == 0 ||
      Phi.getNumIncomingValues() > MostEdges ||
      Root->Block->getFirstInsertionPt() == Root->Block->end() ||
      !PhiRewriter(Work, Root).matchEdge(Phi.getIncomingValue(0)))
    return {};
  return {Root, latest(Root)};
}

} // namespace lanefold
