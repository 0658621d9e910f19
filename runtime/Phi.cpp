// Rules through phi. The rule runs on each edge as if that edge were the only
// one, and the results are zipped: they must be alike but for what lies under
// the rule's own `phi`s, and that is what the new phis merge.

#include "runtime/Engine.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lanefold {

Node *Engine::rewritePhi(Node *Phi) {
  auto *Merged = cast<PHINode>(Phi->IR);
  constexpr unsigned MostEdges = 64;
  if (Merged->getNumIncomingValues() == 0 ||
      Merged->getNumIncomingValues() > MostEdges ||
      Phi->Block->getFirstInsertionPt() == Phi->Block->end())
    return nullptr;
  Build.start(Phi);
  Build.Subject = nullptr;
  Edges.emplace().Phi = Merged;
  if (!Rules.MatchEdge(*this, Nodes.node(Merged->getIncomingValue(0))) ||
      !Report::allowsRewrite())
    return nullptr;
  Books.noteRule(*Edges->Rule);
  return Edges->Zipped;
}

bool Engine::isAvailableAfterPhis(const Node &Leaf) {
  if (!Leaf.Block)
    return true;
  return Leaf.Block != Root->Block &&
         Nodes.dominators().dominates(cast<Instruction>(Leaf.IR), Root->Block);
}

Node *Engine::zipEdges(ArrayRef<Node *> PerEdge) {
  Node *First = PerEdge[0];
  if (First->IR)
    return all_equal(PerEdge) && isAvailableAfterPhis(*First) ? First : nullptr;
  // The proof is of a DAG: two copies of a freeze need not agree.
  Node *Known = Edges->ZippedInto.lookup(First);
  if (any_of(PerEdge, [&](Node *Part) {
        return Edges->ZippedInto.lookup(Part) != Known;
      }))
    return nullptr;
  Node *Zipped = Known ? Known : zipProposed(PerEdge);
  for (Node *Part : PerEdge)
    Edges->ZippedInto[Part] = Zipped;
  return Zipped;
}

Node *Engine::zipProposed(ArrayRef<Node *> PerEdge) {
  Node *First = PerEdge[0];
  const OperationInfo &Info = Nodes.info(*First);
  unsigned Flags = First->Flags;
  for (Node *Each : PerEdge) {
    if (Each->IR || Each->Op != First->Op || Each->Ty != First->Ty ||
        (Info.HasMask && Each->mask() != First->mask()))
      return nullptr;
    Flags &= Each->Flags;
  }

  SmallVector<Node *> Operands;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    SmallVector<Node *> Below;
    for (Node *Each : PerEdge)
      Below.push_back(Each->Operands[Position]);
    bool Merges = First->Op == Rules.Phi;
    if (Merges && !(all_equal(Below) && isAvailableAfterPhis(*Below[0]))) {
      Node *New = Build.blank(Rules.Phi, *First);
      Edges->Incoming[New] = Below;
      return New;
    }
    Operands.push_back(zipEdges(Below));
    if (Merges)
      return Operands[0];
  }
  return Build.apply(First->Op, *First, Operands,
                     Info.HasMask ? First->mask() : ArrayRef<int>(), Flags);
}

static size_t proposedSize(const Node *Result) {
  SetVector<const Node *> Proposed;
  Proposed.insert(Result);
  for (size_t Next = 0; Next < Proposed.size(); ++Next)
    for (const Node *Operand : Proposed[Next]->Operands)
      if (Operand && !Operand->IR)
        Proposed.insert(Operand);
  return Proposed.size();
}

bool Engine::considerEdge(unsigned Rule, Node *Result,
                          ArrayRef<Node *> MustDie) {
  PHINode &Phi = *Edges->Phi;
  size_t Edge = Edges->Results.size();
  Build.Refused = "an instruction that it must remove would stay";
  // A choice may be made anew only if it was made once for each trip along the
  // edge, and for the phi alone.
  for (const Node *Each : MustDie)
    if (Each->IR != Phi.getIncomingValue(Edge) || !Each->IR->hasOneUser() ||
        Each->Block != Phi.getIncomingBlock(Edge))
      return false;
  Build.Refused = "not every edge matches and gives the same result";
  if (Edge && Rule != Edges->Rule)
    return false;
  Edges->Rule = Rule;
  Edges->Results.push_back(Result);
  if (Edge)
    return true;

  bool Matched =
      all_of(drop_begin(Phi.incoming_values()), [&](Value *Incoming) {
        return Rules.MatchEdge(*this, Nodes.node(Incoming));
      });
  Build.Refused = "not every edge matches and gives the same result";
  Edges->ZippedInto.clear();
  Node *Zipped = Matched ? zipEdges(Edges->Results) : nullptr;
  Edges->Results.clear();
  if (!Zipped)
    return false;

  // Every path must lose an instruction for the one that it gains.
  SmallPtrSet<Value *, 8> Dying(from_range, Phi.incoming_values());
  bool Pays = Zipped->IR ||
              (all_of(Dying,
                      [](Value *Each) {
                        return isa<Instruction>(Each) && Each->hasOneUser();
                      }) &&
               proposedSize(Zipped) <= Dying.size());
  if (!Pays && !Once && !Rules.Rules[Rule].Canonical) {
    Build.Refused = "not every path would lose an instruction";
    Reported.refused(Rule, Phi);
    return false;
  }
  Edges->Zipped = Zipped;
  return true;
}

} // namespace lanefold
