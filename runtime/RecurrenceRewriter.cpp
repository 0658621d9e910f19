#include "runtime/RecurrenceRewriter.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned MostUsersOfRecurrence = 16, TrialsInStep = 4;

namespace {

class RecurrenceRewriter final : public Matcher {
public:
  RecurrenceRewriter(Workspace &Work, PHINode &Phi)
      : Matcher(Work, Work.ChosenRules.data()), Phi(Phi) {
    Found.Old = Work.Nodes.node(&Phi);
  }

  bool run() { return findBackEdge() && findParts() && rewriteStep(); }

  Recurrence Found;

private:
  bool consider(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) override;
  bool isInLoop(const BasicBlock *Block) const {
    return Work.Nodes.dominators().dominates(Phi.getParent(), Block);
  }
  bool findBackEdge();
  bool takesLanes(Node *User);
  bool findParts();
  Node *onEdge(Node *User, unsigned Edge);
  void simplify(Node *Proposed);
  bool oldPhiDies() const;
  bool rewriteStep();

  PHINode &Phi;
  Rewrite Whole;
  /// What the last match puts under the new phi, and its rule.
  Node *Merged = nullptr;
  unsigned LastRule = 0;
};

bool RecurrenceRewriter::findBackEdge() {
  Found.BackEdge = isInLoop(Phi.getIncomingBlock(1));
  return isInLoop(Phi.getIncomingBlock(0)) != Found.BackEdge &&
         all_of(Phi.blocks(), [&](const BasicBlock *From) {
           return isa<BranchInst, SwitchInst>(From->getTerminator()) &&
                  Work.Nodes.dominators().isReachableFromEntry(From);
         });
}

/// Such a user cannot trap, and needs nothing that an edge lacks.
bool RecurrenceRewriter::takesLanes(Node *User) {
  return User->Op && Work.Nodes.isLaneMove(User) &&
         User->length() < Found.Old->length() &&
         all_of(
             seq<unsigned>(Work.Nodes.info(*User).Arity),
             [&](unsigned Position) {
               const Node *Operand = operand(User, Position);
               return Operand == Found.Old || Operand->isConstant();
             });
}

bool RecurrenceRewriter::findParts() {
  Work.Build.start(Found.Old);
  for (User *Reader : Phi.users()) {
    Node *User = Work.Nodes.node(Reader);
    if (!User->Uses || !takesLanes(User))
      continue;
    auto *Same = find_if(Found.Parts, [&](const Recurrence::Part &Earlier) {
      return Work.Build.isSame(User, Earlier.Users[0]) &&
             User->Flags == Earlier.Users[0]->Flags;
    });
    if (Same == Found.Parts.end()) {
      Node *New = Work.Build.blank(0, *User);
      New->Form = Node::Opaque;
      Found.Parts.push_back({{User}, New, {}});
    } else if (!is_contained(Same->Users, User)) {
      Same->Users.push_back(User);
    }
  }
  // So that the order of the phi's uses does not matter.
  auto Taken = [&](const Recurrence::Part &Part) {
    Node *User = Part.Users[0];
    SmallVector<std::pair<int64_t, int>, 8> Lanes;
    for (int64_t Lane : seq(User->length())) {
      LaneSource From = Work.Nodes.info(*User).Source(User, Lane);
      Lanes.emplace_back(From.Lane, From.Operand);
    }
    return Lanes;
  };
  sort(Found.Parts,
       [&](const auto &A, const auto &B) { return Taken(A) < Taken(B); });
  return !Found.Parts.empty();
}

bool RecurrenceRewriter::consider(unsigned Rule, Node *Result,
                                  ArrayRef<Node *> MustDie) {
  if (Result->Op != Work.Rules.Phi || !MustDie.empty())
    return false;
  LastRule = Rule;
  Merged = Result->Operands[0];
  return true;
}

/// Only here is the phi an operation, whose operand is its value on the edge.
Node *RecurrenceRewriter::onEdge(Node *User, unsigned Edge) {
  SaveAndRestore Operation(Found.Old->Op, Work.Rules.Phi);
  SaveAndRestore Operand(Found.Old->Operands[0],
                         latest(Work.Nodes.node(Phi.getIncomingValue(Edge))));
  return Work.Rules.Match(*this, User) ? Merged : nullptr;
}

/// Operands first, so that a rule sees them as they would end up.
void RecurrenceRewriter::simplify(Node *Proposed) {
  for (Node *N = latest(Proposed); N->Op && !N->IR && !N->Simplified && N->Uses;
       N = latest(N)) {
    Work.Changes.markSimplified(N);
    for (unsigned Position : seq<unsigned>(Work.Nodes.info(*N).Arity))
      simplify(operand(N, Position));
    if (N->Uses)
      simplifyWithin(Work, Whole, N, TrialsInStep);
  }
}

/// A user in another block than the step's has not given up its operands.
bool RecurrenceRewriter::oldPhiDies() const {
  unsigned Left = Found.Old->Uses;
  for (const Recurrence::Part &Part : Found.Parts)
    for (const Node *User : Part.Users)
      if (!Work.Changes.isDead(*User))
        Left -= count(cast<Instruction>(User->IR)->operand_values(), &Phi);
  return !Left;
}

bool RecurrenceRewriter::rewriteStep() {
  // A step in the loop runs once for each trip along the back edge, so what it
  // chooses may be chosen anew there.
  Node *Step = Work.Nodes.node(Phi.getIncomingValue(Found.BackEdge));
  Transaction &Changes = Work.Changes;
  Changes.begin(Step->Block && isInLoop(Step->Block)
                    ? Step->Block
                    : Phi.getIncomingBlock(Found.BackEdge));
  Whole = {Found.Old};
  for (Recurrence::Part &Part : Found.Parts)
    Work.Build.Replaced.emplace_back(Part.Users[0], Part.Phi);
  for (Recurrence::Part &Part : Found.Parts) {
    for (unsigned Edge : {0, 1})
      if (!(Part.Incoming[Edge] = onEdge(Part.Users[0], Edge)))
        return false;
    Changes.noteRule(LastRule);
    Changes.addUses(Part.Incoming[Found.BackEdge], 1);
  }
  Changes.addUses(Step, -1);
  for (Recurrence::Part &Part : Found.Parts)
    for (Node *User : Part.Users)
      if (!Changes.replace(User, Part.Phi))
        return false;

  bool IsStuck = false;
  for (Recurrence::Part &Part : Found.Parts) {
    Node *Next = Part.Incoming[Found.BackEdge];
    simplify(Next);
    IsStuck |= Next->Op && !Next->Forward;
  }
  if (!oldPhiDies() || (IsStuck && !Work.Profit.AcceptsAll))
    return false;
  SmallVector<Node *> Entering;
  for (Recurrence::Part &Part : Found.Parts)
    Entering.push_back(Part.Incoming[1 - Found.BackEdge]);
  Work.Judged = Work.Profit.judgeRecurrence(Work.Rules.Rules[LastRule],
                                            *Found.Old, Entering);
  if (!Work.Judged.Accepted)
    Work.Remarks.refused(LastRule, Phi, Work.Judged);
  return Work.Judged.Accepted;
}

} // namespace

bool mayBeRecurrence(const PHINode &Phi) {
  return isa<FixedVectorType>(Phi.getType()) &&
         Phi.getNumIncomingValues() == 2 &&
         !Phi.hasNUsesOrMore(MostUsersOfRecurrence + 1) &&
         any_of(Phi.users(), [&](const User *Reader) {
           return isa<ExtractElementInst, ShuffleVectorInst>(Reader) &&
                  Reader->getType() != Phi.getType();
         });
}

Recurrence rewriteRecurrence(Workspace &Work, PHINode &Phi) {
  if (!Work.Rules.Phi || !Work.Rules.Match)
    return {};
  RecurrenceRewriter Attempt(Work, Phi);
  return Attempt.run() ? std::move(Attempt.Found) : Recurrence();
}

} // namespace lanefold
