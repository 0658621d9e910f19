#include "verify/exec/TestOperation.h"

#include "verify/exec/Example.h"
#include "verify/exec/Sample.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Both are bounds, so either may leave a lane open.
bool agree(const Outcome &Defined, const Outcome &Reference) {
  return Defined.Is == Reference.Is &&
         equal(Defined.Value, Reference.Value,
               [&](const Constant *A, const Constant *B) {
                 if ((Defined.Cautious && isPoison(A)) ||
                     (Reference.Cautious && isPoison(B)))
                   return true;
                 return isPoison(A) == isPoison(B) &&
                        (A == B || !isDefined(A) || !isDefined(B));
               });
}

std::string textOf(const Outcome &Got) {
  return Got.Is == Outcome::Traps ? "traps" : lanesText(Got.Value);
}

class InstanceTest {
public:
  InstanceTest(Function &Alone, Executor &Run) : Alone(Alone), Run(Run) {}

  /// Indented lines that show a disagreement, if there is one.
  std::string run(Random &Draw) {
    Instruction &I = Alone.getEntryBlock().front();
    std::vector<std::vector<Lanes>> ArgumentSets;
    std::vector<Outcome> Bounds;
    constexpr unsigned Rounds = 12;
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      std::vector<Lanes> Arguments = randomArguments(Alone, Draw, false);
      SmallVector<Lanes> Operands = operandsOf(I, Arguments);
      Outcome Defined = Run.Model.byDefinition(I, Operands),
              Reference = byLanguageReference(I, Operands, nullptr);
      if (Defined.Is != Outcome::Unknown && Reference.Is != Outcome::Unknown) {
        Checked = true;
        if (!agree(Defined, Reference))
          return show(Arguments, Defined, "LLVM       " + textOf(Reference));
      }
      if (Defined.Is == Outcome::Returns) {
        ArgumentSets.push_back(std::move(Arguments));
        Bounds.push_back(std::move(Defined));
      }
    }
    if (Bounds.empty() || !Run.Cpu.canRun(Alone))
      return "";
    auto Ran = expectedToOptional(Run.Cpu.run(&Alone, ArgumentSets));
    if (!Ran)
      return "";
    Checked = true;
    for (auto [Arguments, Defined, Got] :
         zip(ArgumentSets, Bounds, Ran->front()))
      if (!allows(Defined.Value, Got))
        return show(Arguments, Defined, "this CPU   " + lanesText(Got));
    return "";
  }

  bool Checked = false;

private:
  static SmallVector<Lanes> operandsOf(Instruction &I,
                                       ArrayRef<Lanes> Arguments) {
    SmallVector<Lanes> Operands;
    auto *Call = dyn_cast<CallInst>(&I);
    for (Value *Each : Call ? Call->args() : I.operands())
      Operands.push_back(isa<Argument>(Each)
                             ? Arguments[cast<Argument>(Each)->getArgNo()]
                             : lanesOf(*cast<Constant>(Each)));
    return Operands;
  }

  std::string show(ArrayRef<Lanes> Arguments, const Outcome &Defined,
                   const std::string &Other) const {
    return argumentsText(Alone, Arguments) + "  definition " + textOf(Defined) +
           "\n  " + Other + "\n" + moduleText(*Alone.getParent());
  }

  Function &Alone;
  Executor &Run;
};

} // namespace

OperationResult testOperation(const Operation &Op, const TestPlan &Plan,
                              Executor &Run) {
  OperationResult Result;
  std::unique_ptr<Rule> Applied = derive(Op).InRange;
  Random Draw(Plan.Seed, Op.Name);
  LLVMContext Context;
  for (const Binding &Spelling : Op.Bindings) {
    // Loose flags and the like can leave an instance with nothing to compare.
    constexpr unsigned SpareTries = 8;
    unsigned Checked = 0;
    bool Hopeless = !Run.Cpu.has(Spelling);
    for (unsigned Try = 0; !Hopeless && Checked < Plan.Instances &&
                           Try < Plan.Instances + SpareTries;
         ++Try) {
      std::unique_ptr<Rule> Pair =
          sample(*Applied, Typing::of(*Applied), Draw,
                 [&](const Binding &Each) { return &Each == &Spelling; });
      if (!Pair)
        continue;
      Example Made(*Applied, *Pair, Context, Draw);
      Function *Alone = Made.pattern();
      if (!Alone)
        continue;
      InstanceTest Test(*Alone, Run);
      if (std::string Details = Test.run(Draw); !Details.empty()) {
        Result.Failure = {Diagnostic::Error, Op.Name,
                          ("the definition of '" + Op.Name + "' is not what '" +
                           Spelling.Name + "' does")
                              .str(),
                          Details};
        return Result;
      }
      Checked += Test.Checked;
    }
    Result.Skipped += !Checked;
  }
  return Result;
}

} // namespace lanefold
