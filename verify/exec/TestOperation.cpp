#include "verify/exec/TestOperation.h"

#include "verify/exec/Reference.h"
#include "verify/exec/Sample.h"
#include "verify/exec/TestCase.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Both are bounds, so either may leave a lane open.
bool agree(const InstructionBound &Defined, const InstructionBound &Other) {
  return Defined.End == Other.End &&
         equal(Defined.Value, Other.Value,
               [&](const Constant *A, const Constant *B) {
                 if ((Defined.Cautious && isPoison(A)) ||
                     (Other.Cautious && isPoison(B)))
                   return true;
                 return isPoison(A) == isPoison(B) &&
                        (A == B || !isDefined(A) || !isDefined(B));
               });
}

InstructionBound byReference(Instruction &I, ArrayRef<Lanes> Operands) {
  InstructionBound Bound{Ending::Returns, {}, (flagsOf(I) & LooseFlags) != 0};
  Reference Meaning(I);
  for (unsigned Position = 0; Position < laneCount(I.getType()); ++Position) {
    auto [End, Choices, Freezes] =
        Meaning.lane(Position, [&](unsigned Operand, unsigned At) {
          return Operands[Operand][At];
        });
    if (End != Ending::Returns)
      return {End, {}};
    Bound.Value.push_back(Choices.size() == 1 || isPoison(Choices.back())
                              ? Choices.back()
                              : UndefValue::get(Choices[0]->getType()));
  }
  return Bound;
}

std::string textOf(const InstructionBound &Bound) {
  return Bound.End == Ending::Traps ? "traps" : lanesText(asSets(Bound.Value));
}

class InstanceTest {
public:
  InstanceTest(Function &Alone, Oracle &Judge) : Alone(Alone), Judge(Judge) {}

  /// Indented lines that show a disagreement, if there is one.
  std::string run(Random &Rng) {
    Instruction &I = Alone.getEntryBlock().front();
    std::vector<FunctionInput> Inputs;
    std::vector<InstructionBound> Bounds;
    constexpr unsigned Rounds = 12;
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      FunctionInput Input{randomArguments(Alone, Rng, false)};
      SmallVector<Lanes> Operands = operandsOf(I, Input);
      InstructionBound Defined = Judge.Prover.evaluate(I, Operands),
                       Expected = byReference(I, Operands);
      if (Defined.End != Ending::Unknown && Expected.End != Ending::Unknown) {
        Checked = true;
        if (!agree(Defined, Expected))
          return show(Input, Defined, "LLVM       " + textOf(Expected));
      }
      if (Defined.End == Ending::Returns) {
        Inputs.push_back(std::move(Input));
        Bounds.push_back(std::move(Defined));
      }
    }
    if (Bounds.empty() || !Judge.Cpu.canRun(Alone))
      return "";
    auto Results = expectedToOptional(Judge.Cpu.run(&Alone, Inputs));
    if (!Results)
      return "";
    Checked = true;
    for (auto [Input, Defined, Actual] : zip(Inputs, Bounds, Results->front()))
      if (!allows(asSets(Defined.Value), asSets(Actual)))
        return show(Input, Defined, "this CPU   " + lanesText(asSets(Actual)));
    return "";
  }

  bool Checked = false;

private:
  static SmallVector<Lanes> operandsOf(Instruction &I,
                                       const FunctionInput &Input) {
    SmallVector<Lanes> Operands;
    auto *Call = dyn_cast<CallInst>(&I);
    for (Value *Operand : Call ? Call->args() : I.operands())
      Operands.push_back(
          isa<Argument>(Operand)
              ? asLanes(Input.Arguments[cast<Argument>(Operand)->getArgNo()])
              : lanesOf(*cast<Constant>(Operand)));
    return Operands;
  }

  std::string show(const FunctionInput &Input, const InstructionBound &Defined,
                   const std::string &Other) const {
    return argumentsText(Alone, Input.Arguments) + "  definition " +
           textOf(Defined) + "\n  " + Other + "\n" + moduleText({&Alone});
  }

  Function &Alone;
  Oracle &Judge;
};

} // namespace

OperationResult testOperation(const Operation &Op, const TestPlan &Plan,
                              Oracle &Judge) {
  OperationResult Result;
  std::unique_ptr<Rule> Applied = derive(Op).InRange;
  Random Rng(Plan.Seed, Op.Name);
  LLVMContext Context;
  for (const Binding &Spelling : Op.Bindings) {
    // Loose flags and the like can leave an instance with nothing to compare.
    constexpr unsigned SpareTries = 8;
    unsigned Checked = 0;
    bool Unsupported = !Judge.Cpu.has(Spelling);
    for (unsigned Try = 0; !Unsupported && Checked < Plan.Instances &&
                           Try < Plan.Instances + SpareTries;
         ++Try) {
      std::unique_ptr<ConcretePair> Pair = sample(
          *Applied, Typing::of(*Applied), Rng,
          [&](const Binding &Candidate) { return &Candidate == &Spelling; });
      if (!Pair)
        continue;
      TestCase Case(*Applied, *Pair, Context, Rng);
      Function *Alone = Case.pattern();
      if (!Alone)
        continue;
      InstanceTest Test(*Alone, Judge);
      if (std::string Details = Test.run(Rng); !Details.empty()) {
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
