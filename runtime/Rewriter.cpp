// Rewrites one operation: by LLVM's constant folder, by the `traced` rules, or
// by the others. The result of a `try` rule is rewritten in its turn.

#include "runtime/Rewriter.h"

#include "runtime/lanes/Demand.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

Workspace::Workspace(const RuleSet &Rules, const Options &Chosen)
    : Rules(Rules), Profit(Nodes, Machine, Changes, Chosen) {
  if (Error Mistake = Chosen.check(Rules))
    report_fatal_error(Twine(Rules.Name) + ": " + toString(std::move(Mistake)),
                       /*gen_crash_diag=*/false);
  for (const RuleInfo &Rule : Rules.Rules) {
    bool IsChosen =
        !is_contained(Chosen.Disable, Rule.Name) &&
        (Chosen.Only.empty() || is_contained(Chosen.Only, Rule.Name));
    ChosenRules.push_back(IsChosen && !Rule.Spreads);
    TreeRules.push_back(IsChosen && Rule.Spreads);
    PlainRules.push_back(ChosenRules.back() && !Rule.OnTrial);
  }
}

namespace {

/// How many nodes the trials for one root may propose.
constexpr unsigned MostProposed = 160;

/// Rewrites one subject: the root, or a node that a trial has proposed.
class Rewriter : public Matcher {
public:
  Rewriter(Workspace &Work, Rewrite &Whole, Node *Subject, unsigned TrialsLeft)
      : Matcher(Work, (TrialsLeft ? Work.ChosenRules : Work.PlainRules).data()),
        Whole(Whole), Subject(Subject), TrialsLeft(TrialsLeft) {}

  bool simplify();
  bool mergeLoads();

protected:
  bool consider(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) override;
  LaneSet demanded() override;
  bool simplifyProposed(Node *N);

  Rewrite &Whole;
  Node *Subject;
  unsigned TrialsLeft;
};

/// Takes the results of `traced` rules, which see the subject through a view.
class ViewRewriter final : public Rewriter {
public:
  explicit ViewRewriter(const Rewriter &Direct) : Rewriter(Direct) {}

  /// Whether a rule replaced the subject.
  bool trace() {
    // The deepest view may cost more than one that leaves shared moves alone.
    for (bool ThroughShared : {true, false}) {
      Trace Found = Work.Lanes.trace(Subject, demanded(), ThroughShared);
      if ((Found.View && Work.Rules.MatchTraced(*this, Found.View)) ||
          !Found.PassedShared)
        break;
    }
    return Subject->Forward;
  }
  bool traceLoads() {
    if (Node *View = Work.Loads.trace(Subject, demanded()))
      Work.Rules.MatchTraced(*this, View);
    return Subject->Forward;
  }

private:
  /// To accept a result without a replacement ends the tracing.
  bool consider(unsigned Rule, Node *Result,
                ArrayRef<Node *> MustDie) override {
    // A shuffle that only blanks lanes can go, but its operand should first get
    // the chance to drop the work for those lanes.
    bool Waits =
        !TrialsLeft && Subject == Whole.Root && Result->IR &&
        Result->Form == Node::Applied && Result == Subject->Operands[0] &&
        !Work.Nodes.info(*Result).HasMask &&
        Work.Nodes.info(*Subject).HasMask && is_contained(Subject->mask(), -1);
    return Result == Subject || Waits ||
           Rewriter::consider(Rule, Result, MustDie);
  }
};

LaneSet Rewriter::demanded() {
  LaneSet Lanes =
      Subject == Whole.Root ? demandOf(Work.Nodes, Subject) : LaneSet();
  Whole.UsedDemand |= Lanes.Words != nullptr;
  return Lanes;
}

bool Rewriter::mergeLoads() {
  return Work.Rules.MatchTraced && Work.Lanes.canTrace(Subject) &&
         Work.Loads.reachesLoad(Subject) && ViewRewriter(*this).traceLoads();
}

bool Rewriter::simplify() {
  SaveAndRestore Outer(Work.Build.Subject, Subject);
  if (Node *Folded = operand(Subject, 0)->isConstant()
                         ? Work.Build.fold(Subject)
                         : nullptr)
    return Work.Changes.replace(Subject, Folded);
  if (Subject == Whole.Root && mergeLoads())
    return true;
  if (Work.Rules.MatchTraced && Work.Lanes.isWorthTracing(Subject) &&
      ViewRewriter(*this).trace())
    return true;
  Whole.UsedDemand &= Subject != Whole.Root;
  return Work.Rules.Match && Work.Rules.Match(*this, Subject);
}

/// Operands first, so that a rule sees them as they would end up.
bool Rewriter::simplifyProposed(Node *N) {
  bool Changed = false;
  while (N->Op && !N->IR && !N->Simplified && N->Uses &&
         Work.Build.proposedCount() < MostProposed) {
    Work.Changes.markSimplified(N);
    bool OnProposed = false, Progress = false;
    for (unsigned Position = 0; Position < Work.Nodes.info(*N).Arity;
         ++Position) {
      Node *Operand = operand(N, Position);
      OnProposed |= !Operand->IR;
      Progress |= simplifyProposed(Operand);
    }
    // If its operands are as the rule built them, the only rule that is likely
    // to match is the one that takes the trial back.
    if ((OnProposed && !Progress && !Work.Lanes.canTrace(N)) ||
        !Rewriter(Work, Whole, N, TrialsLeft - 1).simplify())
      return Changed || Progress;
    N = latest(N);
    Changed = true;
  }
  return Changed;
}

bool Rewriter::consider(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) {
  if (Result == Subject)
    return false;
  const RuleInfo &Info = Work.Rules.Rules[Rule];
  Transaction &Changes = Work.Changes;
  Transaction::Checkpoint Before = Changes.checkpoint();
  Changes.noteRule(Rule);
  bool Possible = Changes.replace(Subject, Result) &&
                  all_of(MustDie, [&](Node *N) { return Changes.isDead(*N); });
  // While all that the rule matched lives on, a trial only copies work.
  if (Possible && Info.OnTrial && !Work.Profit.AcceptsAll &&
      Changes.totals().Erased - Before.Sums.Erased > 1)
    simplifyProposed(Result);
  if (Possible &&
      (Work.Judged = Work.Profit.judge(Info, Before, *Subject, *Whole.Root))
          .Accepted)
    return true;
  Changes.rollBack(Before);
  Work.Build.Refused = Possible ? nullptr : WouldStay;
  if (Possible && Subject == Whole.Root)
    Work.Remarks.refused(Rule, *cast<Instruction>(Subject->IR), Work.Judged);
  return false;
}

} // namespace

bool simplifyWithin(Workspace &Work, Rewrite &Whole, Node *Subject,
                    unsigned TrialDepth) {
  assert(Subject != Whole.Root && "the root would lose its unread lanes");
  return Rewriter(Work, Whole, Subject, TrialDepth).simplify();
}

bool mergeLoadsWithin(Workspace &Work, Rewrite &Whole, Node *Subject) {
  SaveAndRestore Outer(Work.Build.Subject, Subject);
  return Rewriter(Work, Whole, Subject, 0).mergeLoads();
}

Rewrite rewriteOperation(Workspace &Work, Node *Root, unsigned TrialDepth) {
  Rewrite Whole{Root};
  if (Rewriter(Work, Whole, Root, TrialDepth).simplify())
    Whole.Result = latest(Root);
  return Whole;
}

} // namespace lanefold
