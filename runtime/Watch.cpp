#include "lanefold/Watch.h"

#include "runtime/Rewriter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

using namespace llvm;

namespace lanefold {
namespace {

class Watcher {
public:
  explicit Watcher(Matcher &M)
      : Work(M.Work), Root(*Work.Build.root()), Rules(Work.Rules) {}

  /// What a trial proposes is not in the function that the user sees.
  bool isInTrial() const {
    return Work.Build.Subject && Work.Build.Subject != &Root;
  }

  /// As LLVM IR, or for a node that is not in the IR, as a rule would write it.
  std::string describe(Node &N) {
    if (N.Block && N.IR)
      return printed(*N.IR);
    return operand(N);
  }

  std::string price(Node &N) const {
    auto [Least, Most] = Work.Profit.Model.of(N, Root);
    return "  ; costs " + itostr(Least) +
           (Least == Most ? "" : " to " + itostr(Most));
  }

  std::string weigh(ArrayRef<Node *> Matched, Node &Result) {
    std::string Text;
    for (Node *N : Matched) {
      size_t Inside = 0;
      for (Node *User : Matched)
        for (unsigned Position = 0; Position < arity(*User); ++Position)
          Inside += Work.Nodes.operand(User, Position) == N;
      Node &Old = N == Matched[0] && !N->IR ? Root : *N;
      Text += "old: " + (Old.IR ? printed(*Old.IR) : describe(*N));
      if (N != Matched[0] && N->Uses > Inside)
        Text += "  ; stays, since it has other users";
      else if (N != Matched[0] && N->Block != Root.Block)
        Text += "  ; saves nothing, since it is in another block";
      else
        Text += price(Old);
      Text += "\n";
    }
    SetVector<Node *> New;
    New.insert(&Result);
    for (size_t Next = 0; Next < New.size(); ++Next) {
      Node &N = *New[Next];
      if (N.IR || !N.Op)
        continue;
      Text += "new: " + operand(N) + price(N) + "\n";
      for (unsigned Position = 0; Position < arity(N); ++Position)
        New.insert(Work.Nodes.operand(&N, Position));
    }
    return Text;
  }

  bool remark(unsigned Stop, StringRef Why, StringRef Details) const {
    const auto &At = *cast<Instruction>(Root.IR);
    At.getContext().diagnose(
        OptimizationRemarkAnalysis(Rules.Name, "Stopped", &At)
        << ore::NV("Stop", Stop) << ore::NV("Instruction", printed(At))
        << ore::NV("Why", Why) << ore::NV("Details", Details));
    return false;
  }

  Workspace &Work;
  Node &Root;

private:
  unsigned arity(const Node &N) const { return Rules.Operations[N.Op].Arity; }

  std::string operand(Node &N) {
    std::string Text;
    raw_string_ostream Out(Text);
    if (N.IR) {
      N.IR->printAsOperand(Out, !N.Block && !isa<Argument>(N.IR));
      return Text;
    }
    const OperationInfo &Info = Rules.Operations[N.Op];
    ListSeparator Comma;
    // The tracer's view is no operation of the table's.
    Out << (N.Op ? Info.Name : "traced") << "(";
    for (Node *Below : N.Operands)
      if (Below)
        Out << Comma << operand(*Below);
    if (Info.HasMask || !N.Op) {
      Out << Comma << "[";
      interleaveComma(N.mask(), Out);
      Out << "]";
    }
    return Text + ")";
  }

  const RuleSet &Rules;
};

} // namespace

bool stopped(Matcher &M, unsigned Stop, ArrayRef<Node *> Shown,
             const LaneSet *Demanded) {
  Watcher Watch(M);
  if (Watch.isInTrial())
    return false;
  std::string Details;
  for (Node *N : Shown) {
    if (N != &Watch.Root)
      Details += "found: " + Watch.describe(*N) + "\n";
    if (N->Block && !N->Op)
      Watch.Work.Nodes.explainMismatches(
          *N, [&](const OperationInfo &Op, Refusal Why) {
            std::string Line =
                (Twine("not seen as '") + Op.Name + "': " + Why + "\n").str();
            if (!StringRef(Details).contains(Line))
              Details += Line;
          });
  }
  if (Demanded) {
    Details += "lanes read:";
    for (int64_t Lane = 0; Lane < Watch.Root.length(); ++Lane)
      Details += (*Demanded)[Lane] ? " " + itostr(Lane) : "";
    Details += "\n";
  }
  return Watch.remark(Stop, "", Details);
}

bool watchOffer(Matcher &M, unsigned Stop, ArrayRef<Node *> Matched,
                unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) {
  Watcher Watch(M);
  Refusal NotBuilt = std::exchange(Watch.Work.Build.Refused, nullptr);
  bool Accepted = M.offer(Rule, Result, MustDie);
  if (Watch.isInTrial())
    return Accepted;
  // The engine may accept this, which then ends the match and changes nothing.
  if (Result == &Watch.Root) {
    Watch.remark(Stop, "its result is the instruction that it matched", "");
    return Accepted;
  }
  if (Accepted)
    return true;
  if (!Result)
    return Watch.remark(
        Stop,
        "its result cannot be built: " +
            std::string(NotBuilt ? NotBuilt : "LLVM has no such constant"),
        "");
  Refusal Why = std::exchange(Watch.Work.Build.Refused, nullptr);
  return Watch.remark(
      Stop, Why ? Why : Watch.Work.Judged.reason(),
      isa<PHINode>(Watch.Root.IR) ? "" : Watch.weigh(Matched, *Result));
}

} // namespace lanefold
