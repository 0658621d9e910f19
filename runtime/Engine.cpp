// Rewriting one root: matching, trials and the gate.

#include "runtime/Engine.h"

#include "runtime/lanes/Demand.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

/// What one root may spend on trials.
constexpr unsigned DeepestTrial = 10, MostProposed = 160;

Engine::Engine(const RuleSet &Rules, const Options &Chosen)
    : Rules(Rules), Nodes(Rules), Legal(Nodes, Machine), Build(Nodes, Legal),
      Trace(Nodes, Build), Prices(Nodes, Machine), Books(Nodes, Prices),
      Reported(Rules), PrintsCounts(Chosen.PrintCounts), Once(Chosen.Once) {
  if (Error Mistake = Chosen.check(Rules))
    report_fatal_error(Twine(Rules.Name) + ": " + toString(std::move(Mistake)),
                       /*gen_crash_diag=*/false);
  for (const RuleInfo &Rule : Rules.Rules) {
    ChosenRules.push_back(
        !is_contained(Chosen.Disable, Rule.Name) &&
        (Chosen.Only.empty() || is_contained(Chosen.Only, Rule.Name)));
    PlainRules.push_back(ChosenRules.back() && !Rule.OnTrial);
  }
}

Engine::~Engine() {
  if (PrintsCounts)
    Reported.printCounts();
}

void Engine::allowTrials(bool Allowed) {
  Enabled = (Allowed ? ChosenRules : PlainRules).data();
}

Node *Engine::rewrite(Node *Next) {
  Root = Next;
  Books.start(Root->Block);
  Edges.reset();
  UsedDemand = false;
  allowTrials(MayTry);
  if (isa<PHINode>(Root->IR))
    return Rules.MatchEdge && Root->Kind ? rewritePhi(Root) : nullptr;
  if (Root->Is != Node::Applied)
    return nullptr;
  Build.start(Root);
  if (!simplify(Root))
    return nullptr;
  if (Report::allowsRewrite())
    return latest(Root);
  Books.takeBack({});
  return nullptr;
}

LaneSet Engine::demandedLanes() {
  LaneSet Demanded = Build.Subject == Root ? demandOf(Nodes, Root) : LaneSet();
  UsedDemand |= Demanded.Words != nullptr;
  return Demanded;
}

bool Engine::simplify(Node *Of) {
  SaveAndRestore Subject(Build.Subject, Of);
  SaveAndRestore Direct(InView, false);
  if (Node *Folded =
          Nodes.operand(Of, 0)->isConstant() ? Build.fold(Of) : nullptr)
    return Books.replace(Of, Folded);
  if (Rules.MatchTraced && Trace.isWorthTracing(Of)) {
    // The deepest view may cost more than one that leaves shared moves alone.
    for (bool ThroughShared : {true, false}) {
      lanefold::Trace Found = Trace.trace(Of, demandedLanes(), ThroughShared);
      SaveAndRestore Viewing(InView, true);
      if (Found.View && Rules.MatchTraced(*this, Found.View)) {
        if (Of->Forward)
          return true;
        break;
      }
      if (!Found.PassedShared)
        break;
    }
  }
  UsedDemand &= Of != Root;
  return Rules.Match && Rules.Match(*this, Of);
}

/// Operands first, so that a rule sees them as they would end up.
bool Engine::simplifyProposed(Node *Of) {
  bool Changed = false;
  while (!Of->IR && !Of->Simplified && Of->Uses &&
         Build.proposedCount() < MostProposed) {
    Books.markSimplified(Of);
    bool OnProposed = false, Progress = false;
    for (unsigned Position = 0; Position < Nodes.info(*Of).Arity; ++Position) {
      Node *Operand = Nodes.operand(Of, Position);
      OnProposed |= !Operand->IR;
      Progress |= simplifyProposed(Operand);
    }
    // If its operands are as the rule built them, the only rule that is likely
    // to match is the one that takes the trial back.
    allowTrials(TrialDepth < DeepestTrial);
    if ((OnProposed && !Progress && !Trace.canTrace(Of)) || !simplify(Of))
      return Changed || Progress;
    Of = latest(Of);
    Changed = true;
  }
  return Changed;
}

bool Engine::consider(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) {
  if (!Result)
    return false;
  if (Edges)
    return considerEdge(Rule, Result, MustDie);
  Node *Subject = Build.Subject;
  // A view that gives the subject back has nothing more to offer.
  if (Result == Subject)
    return InView;
  // A shuffle that only blanks lanes can go, but its operand should first get
  // the chance to drop the work for those lanes.
  if (InView && !MayTry && Result->IR && Result->Is == Node::Applied &&
      Result == Subject->Operands[0] && !Nodes.info(*Result).HasMask &&
      Nodes.info(*Subject).HasMask && is_contained(Subject->mask(), -1))
    return true;

  const RuleInfo &Info = Rules.Rules[Rule];
  Ledger::Mark Before = Books.mark();
  Books.noteRule(Rule);
  bool Accepted =
      Books.replace(Subject, Result) &&
      all_of(MustDie, [&](Node *Each) { return Books.isDead(*Each); });
  // While all that the rule matched lives on, a trial only copies work.
  if (Accepted && Info.OnTrial && !Once && Books.deaths(Before) > 1) {
    SaveAndRestore Deeper(TrialDepth, TrialDepth + 1);
    SaveAndRestore Allowed(Enabled);
    simplifyProposed(Result);
  }
  if (Accepted && (Info.Canonical || Once || Books.pays(Before, *Subject)))
    return true;
  Books.takeBack(Before);
  Build.Refused = Accepted ? "its result is no cheaper"
                           : "an instruction that it must remove would stay";
  if (Subject == Root && Accepted)
    Reported.refused(Rule, *cast<Instruction>(Root->IR));
  return false;
}

} // namespace lanefold
