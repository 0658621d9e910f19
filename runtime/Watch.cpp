#include "lanefold/Watch.h"

#include "runtime/Engine.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefold {
namespace {

class Watcher {
public:
  explicit Watcher(Matcher &M)
      : Running(static_cast<Engine &>(M)), Root(*Running.root()),
        Rules(Running.report().rules()) {}

  /// As LLVM IR, or for a node that is not in the IR, as a rule would write it.
  std::string describe(Node &Of) {
    if (Of.Block && Of.IR)
      return printed(*Of.IR);
    return operand(Of);
  }

  std::string price(const Node &Of) const {
    return Of.HasCost && Of.Cost != Costs::Unknown
               ? "  ; costs " + itostr(Of.Cost)
               : "";
  }

  std::string weigh(ArrayRef<Node *> Matched, Node &Result) {
    std::string Text;
    for (Node *Each : Matched) {
      size_t Inside = 0;
      for (Node *User : Matched)
        for (unsigned Position = 0; Position < arity(*User); ++Position)
          Inside += Running.operand(User, Position) == Each;
      const Node &Old = Each == Matched[0] && !Each->IR ? Root : *Each;
      Text += "old: " + (Old.IR ? printed(*Old.IR) : describe(*Each));
      if (Each != Matched[0] && Each->Uses > Inside)
        Text += "  ; stays, since it has other users";
      else if (Each != Matched[0] && Each->Block != Root.Block)
        Text += "  ; saves nothing, since it is in another block";
      else
        Text += price(Old);
      Text += "\n";
    }
    SetVector<Node *> New;
    New.insert(&Result);
    for (size_t Next = 0; Next < New.size(); ++Next) {
      Node &Each = *New[Next];
      if (Each.IR || !Each.Op)
        continue;
      Text += "new: " + operand(Each) + price(Each) + "\n";
      for (unsigned Position = 0; Position < arity(Each); ++Position)
        New.insert(Running.operand(&Each, Position));
    }
    return Text;
  }

  bool remark(unsigned Stop, StringRef Why, StringRef Details) const {
    using Argument = DiagnosticInfoOptimizationBase::Argument;
    const auto &At = *cast<Instruction>(Root.IR);
    At.getContext().diagnose(
        OptimizationRemarkAnalysis(Rules.Name, "Stopped", &At)
        << Argument("Stop", Stop) << Argument("Instruction", printed(At))
        << Argument("Why", Why) << Argument("Details", Details));
    return false;
  }

  Engine &Running;
  const Node &Root;

private:
  unsigned arity(const Node &Of) const { return Rules.Operations[Of.Op].Arity; }

  std::string operand(Node &Of) {
    std::string Text;
    raw_string_ostream Out(Text);
    if (Of.IR) {
      Of.IR->printAsOperand(Out, !Of.Block && !isa<llvm::Argument>(Of.IR));
      return Text;
    }
    const OperationInfo &Info = Rules.Operations[Of.Op];
    ListSeparator Comma;
    // The tracer's view is no operation of the table's.
    Out << (Of.Op ? Info.Name : "traced") << "(";
    for (Node *Below : Of.Operands)
      if (Below)
        Out << Comma << operand(*Below);
    if (Info.HasMask || !Of.Op) {
      Out << Comma << "[";
      interleaveComma(Of.mask(), Out);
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
  // What a trial proposes is not in the function that the user sees.
  if (Watch.Running.isInTrial())
    return false;
  std::string Details;
  for (Node *Each : Shown) {
    if (Each != &Watch.Root)
      Details += "found: " + Watch.describe(*Each) + "\n";
    if (Each->Block && !Each->Op)
      Watch.Running.graph().explainMismatches(
          *cast<Instruction>(Each->IR),
          [&](const OperationInfo &Op, Refusal Why) {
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
  Refusal NotBuilt = std::exchange(Watch.Running.refusal(), nullptr);
  bool Accepted = M.offer(Rule, Result, MustDie);
  if (Watch.Running.isInTrial())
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
  return Watch.remark(
      Stop, std::exchange(Watch.Running.refusal(), nullptr),
      isa<PHINode>(Watch.Root.IR) ? "" : Watch.weigh(Matched, *Result));
}

} // namespace lanefold
