#include "verify/exec/TestOperation.h"

#include "grammar/ir/Memory.h"
#include "runtime/ir/Instructions.h"
#include "verify/exec/Definition.h"
#include "verify/exec/Emulator.h"
#include "verify/exec/Reference.h"
#include "verify/exec/Sample.h"
#include "verify/exec/Targets.h"
#include "verify/exec/TestCase.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ConstantFolding.h"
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

using Meaning = function_ref<LaneOutcome(unsigned Position, LaneReader)>;

InstructionBound boundOf(Meaning LaneOf, unsigned Count, bool Cautious,
                         ArrayRef<Lanes> Operands) {
  InstructionBound Bound{Ending::Returns, {}, Cautious};
  for (unsigned Position = 0; Position < Count; ++Position) {
    auto [End, Choices, Freezes] =
        LaneOf(Position, [&](unsigned Operand, unsigned At) {
          return Operands[Operand][At];
        });
    if (End != Ending::Returns)
      return {End, {}};
    Bound.Value.push_back(all_equal(Choices) || isPoison(Choices.back())
                              ? Choices.back()
                              : UndefValue::get(Choices[0]->getType()));
  }
  return Bound;
}

std::string textOf(const InstructionBound &Bound) {
  return Bound.End == Ending::Traps ? "traps" : lanesText(asSets(Bound.Value));
}

/// Tests one spelling: on this CPU, or else under an emulator, or else against
/// LLVM's constant folder.
class SpellingTest {
public:
  /// AsScalable runs one of LLVM's own intrinsics on RISC-V's scalable vectors.
  SpellingTest(const Operation &Op, const Binding &Spelling, Oracle &Judge,
               Random &Rng, bool AsScalable)
      : Op(Op), Spelling(Spelling), Judge(Judge), Rng(Rng),
        AsScalable(AsScalable),
        IsNative(!AsScalable && Judge.Cpu.has(Spelling) &&
                 !Spelling.OnlyScalable) {
    StringRef Prefix = AsScalable ? "riscv" : intrinsicPrefix(Spelling.Name);
    if (IsNative)
      return;
    if (!Spelling.Name.starts_with("llvm.")) {
      giveUp("a function of your own has no code to run");
    } else if (Prefix.empty()) {
      giveUp("this CPU lacks what they need");
    } else if (Expected<Emulator> Found = Emulator::find(Prefix)) {
      Foreign = *Found;
    } else {
      Obstacle = NotHere + toString(Found.takeError());
    }
  }

  /// Indented lines that show a disagreement, if there is one.
  std::string run(const Rule &Applied, unsigned Instances) {
    // Loose flags and the like can leave an instance with nothing to compare.
    constexpr unsigned SpareTries = 24;
    LLVMContext Context;
    for (unsigned Try = 0;
         !IsHopeless && Checked < Instances && Try < Instances + SpareTries;
         ++Try) {
      std::unique_ptr<ConcretePair> Pair = sample(
          Applied, AsScalable ? withWholeBlock(Applied) : Typing::of(Applied),
          Rng,
          [&](const Binding &Candidate) { return &Candidate == &Spelling; });
      if (!Pair)
        continue;
      TestCase Case(Applied, *Pair, Context, Rng, AsScalable);
      Alone = Case.pattern();
      if (!Alone || (AsScalable && !hasWholeBlocks()))
        continue;
      if (std::string Details = compare(); !Details.empty())
        return Details;
    }
    return "";
  }

  bool isEmulated() const { return Foreign.has_value(); }

  /// How many instances were compared with something.
  unsigned Checked = 0;
  /// What last kept an instance from that.
  std::string Obstacle = "no valid instance was found";

private:
  static constexpr unsigned BlockBits = 128;
  static constexpr const char *NotHere = "this CPU lacks them and ";

  /// One of the vectors is one block of 32-bit lanes.
  Typing withWholeBlock(const Rule &Applied) const {
    Typing Types = Typing::of(Applied);
    Type Chosen = Rng.among(
        map_to_vector(Applied.Terms, [](const std::unique_ptr<Term> &Part) {
          return Part->Ty;
        }));
    if (!Types.Lengths[Chosen.Shape] && !Types.Elements[Chosen.Element]) {
      Types.Lengths[Chosen.Shape] = BlockBits / 32;
      Types.Elements[Chosen.Element] =
          Applied.Elements[Chosen.Element].Kinds & IntegerKind
              ? Scalar::integer(32)
              : Scalar{Scalar::Float, 32};
    }
    return Types;
  }

  /// On other scalable types the backend may crash, or never finish.
  bool hasWholeBlocks() const {
    constexpr unsigned MostBlocks = 4;
    return all_of(Alone->getFunctionType()->subtypes(), [](llvm::Type *Ty) {
      unsigned Bits = laneCount(Ty) * laneWidth(Ty);
      return !Ty->isVectorTy() || laneWidth(Ty) == 1 ||
             (laneWidth(Ty) == 32 && Bits % BlockBits == 0 &&
              Bits <= MostBlocks * BlockBits);
    });
  }

  /// The interpreter runs the definition, with memory for it to access.
  std::string compareAccess() {
    constexpr unsigned Rounds = 24;
    if (!IsNative) {
      giveUp("the emulator has no memory to give them");
      return "";
    }
    Comparison Found = Judge.compare(*Alone, *Alone, Rng, Rounds);
    Checked += Found.Executed;
    return Found.Outcome == Comparison::Agrees
               ? ""
               : Found.Details + moduleText({Alone});
  }

  std::string compare() {
    if (Op.Access.Kind != MemoryAccess::None)
      return compareAccess();
    I = cast<Instruction>(Alone->back().getTerminator()->getOperand(0));
    std::vector<FunctionInput> Inputs;
    std::vector<InstructionBound> Bounds;
    bool Compared = false;
    constexpr unsigned Rounds = 12;
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      FunctionInput Input = randomInput();
      SmallVector<Lanes> Operands = operandsOf(Input);
      InstructionBound Defined = byDefinition(Operands),
                       Expected = byReference(Operands);
      if (Defined.End != Ending::Unknown && Expected.End != Ending::Unknown) {
        Compared = true;
        if (!agree(Defined, Expected))
          return show(Input, Defined, "LLVM       " + textOf(Expected));
      }
      if (Defined.End == Ending::Returns) {
        Inputs.push_back(std::move(Input));
        Bounds.push_back(std::move(Defined));
      }
    }
    std::vector<Lanes> Results;
    if (!Inputs.empty())
      Results = execute(Inputs);
    Checked += Compared || !Results.empty();
    if (Spelling.Opcode && isScalable())
      giveUp("they are instructions only on scalable vectors");
    for (auto [Input, Defined, Actual] : zip(Inputs, Bounds, Results))
      if (!allows(asSets(Defined.Value), asSets(Actual)))
        return show(Input, Defined,
                    (IsNative  ? "this CPU   "
                     : Foreign ? "emulator   "
                               : "LLVM       ") +
                        lanesText(asSets(Actual)));
    return "";
  }

  void giveUp(std::string Why) {
    Obstacle = std::move(Why);
    IsHopeless = true;
  }

  unsigned length(const llvm::Type *Ty) const {
    return laneCount(Ty) * (Ty->isScalableTy() ? EmulatedVScale : 1);
  }

  /// Some operands are given small numbers, as indices and counts must be.
  FunctionInput randomInput() {
    FunctionInput Input{randomArguments(*Alone, Rng, false)};
    unsigned Longest = length(Alone->getReturnType());
    for (const Argument &Parameter : Alone->args())
      Longest = std::max(Longest, length(Parameter.getType()));
    for (auto [Parameter, Given] : zip(Alone->args(), Input.Arguments)) {
      while (Given.size() < length(Parameter.getType()))
        Given.append(randomArguments(*Alone, Rng, false)[Parameter.getArgNo()]);
      llvm::Type *Element = Parameter.getType()->getScalarType();
      if (Element->isIntegerTy() && Rng.percent(Given.size() == 1 ? 60 : 25))
        for (ValueSet &Lane : Given)
          Lane = {ConstantInt::get(
              Element, Rng.below(Rng.among({Longest, 2 * Longest}) + 1), false,
              true)};
    }
    return Input;
  }

  SmallVector<Lanes> operandsOf(const FunctionInput &Input) const {
    SmallVector<Lanes> Operands;
    const Instruction &Producer = producerOf(*I);
    for (const Use &Operand :
         drop_end(Producer.operands(), isa<CallInst>(Producer)))
      if (const auto *Given = dyn_cast<Argument>(Operand))
        Operands.push_back(asLanes(Input.Arguments[Given->getArgNo()]));
      else if (isa<MetadataAsValue>(Operand))
        Operands.emplace_back();
      else
        Operands.push_back(lanesOf(*cast<Constant>(Operand)));
    return Operands;
  }

  /// As the prover reads it, if the instruction is one that it takes alone.
  InstructionBound byDefinition(ArrayRef<Lanes> Operands) const {
    if (Spelling.Field < 0 && !isScalable())
      return Judge.Prover.evaluate(*I, Operands);
    std::optional<DefinedCall> Defined =
        Spelling.Opcode ? std::nullopt
                        : DefinedCall::match(*I, &Op, EmulatedVScale);
    if (!Defined)
      return {Ending::Unknown, {}};
    return boundOf(
        [&](unsigned Position, LaneReader Read) {
          return Defined->lane(Position, Read);
        },
        length(I->getType()), true, Operands);
  }

  InstructionBound byReference(ArrayRef<Lanes> Operands) const {
    if (isScalable())
      return {Ending::Unknown, {}};
    Reference Builtin(*I);
    return boundOf(
        [&](unsigned Position, LaneReader Read) {
          return Builtin.lane(Position, Read);
        },
        length(I->getType()), flagsOf(*I) & LooseFlags, Operands);
  }

  bool isScalable() const {
    return any_of(Alone->getFunctionType()->subtypes(),
                  [](const llvm::Type *Ty) { return Ty->isScalableTy(); });
  }

  /// One result for each input, or none.
  std::vector<Lanes> execute(ArrayRef<FunctionInput> Inputs) {
    if (IsNative) {
      if (!Judge.Cpu.canRun(*Alone))
        return {};
      if (auto Results = expectedToOptional(Judge.Cpu.run(Alone, Inputs)))
        return Results->front();
      Obstacle = "LLVM cannot compile them for this CPU";
      return {};
    }
    if (!Foreign)
      return folded(Inputs);
    Expected<std::vector<Lanes>> Results =
        Foreign->run(*Alone, AsScalable ? "v" : Spelling.Feature, Inputs);
    if (Results)
      return *Results;
    IsHopeless = Results.errorIsA<LacksInstruction>();
    Obstacle = NotHere + toString(Results.takeError());
    return {};
  }

  std::vector<Lanes> folded(ArrayRef<FunctionInput> Inputs) {
    auto *Call = dyn_cast<CallInst>(I);
    std::vector<Lanes> Results;
    for (const FunctionInput &Input : Inputs) {
      SmallVector<Constant *> Arguments;
      Constant *Result = nullptr;
      if (Call && !isScalable() &&
          canConstantFoldCallTo(Call, Call->getCalledFunction())) {
        for (auto [Given, Passed] : zip(operandsOf(Input), Call->args()))
          if (!isa<MetadataAsValue>(Passed))
            Arguments.push_back(asConstant(Given, Passed->getType()));
        Result = ConstantFoldCall(Call, Call->getCalledFunction(), Arguments);
      }
      if (!Result) {
        IsHopeless = true;
        return {};
      }
      Results.push_back(lanesOf(*Result));
    }
    return Results;
  }

  std::string show(const FunctionInput &Input, const InstructionBound &Defined,
                   const std::string &Other) const {
    return argumentsText(*Alone, Input.Arguments) + "  definition " +
           textOf(Defined) + "\n  " + Other + "\n" + moduleText({Alone});
  }

  const Operation &Op;
  const Binding &Spelling;
  Oracle &Judge;
  Random &Rng;
  bool AsScalable, IsNative, IsHopeless = false;
  std::optional<Emulator> Foreign;
  Function *Alone = nullptr;
  Instruction *I = nullptr;
};

/// Such a spelling only matches more types of an intrinsic that others name.
bool isCatchAll(const Operation &Op, const Binding &Spelling) {
  return !Spelling.OnlyElement &&
         any_of(Op.Bindings, [&](const Binding &Other) {
           return Other.OnlyElement && Other.Name == Spelling.Name;
         });
}

} // namespace

OperationResult testOperation(const Operation &Op, const TestPlan &Plan,
                              Oracle &Judge) {
  OperationResult Result;
  std::unique_ptr<Rule> Applied = derive(Op).InRange;
  Random Rng(Plan.Seed, Op.Name);
  for (const Binding &Spelling : Op.Bindings) {
    // The interpreter has its own reading of loads, stores and addresses.
    if (isCatchAll(Op, Spelling) ||
        (Spelling.Kind == Binding::Instruction && usesMemory(Op)))
      continue;
    SpellingTest Test(Op, Spelling, Judge, Rng, false),
        Scalable(Op, Spelling, Judge, Rng, true);
    std::string Details = Test.run(*Applied, Plan.Instances);
    // Some of LLVM's intrinsics compile only, or mean more, on scalable
    // vectors.
    if (Details.empty() && (!Test.Checked || Op.Offset >= 0) &&
        Spelling.Name.starts_with("llvm.") &&
        intrinsicPrefix(Spelling.Name).empty())
      Details = Scalable.run(*Applied, Plan.Instances);
    if (!Details.empty()) {
      Result.Failure = {Diagnostic::Error, Op.Name,
                        ("the definition of '" + Op.Name + "' is not what '" +
                         Spelling.Name + "' does")
                            .str(),
                        Details};
      break;
    }
    if (!Test.Checked && !Scalable.Checked)
      Result.Skipped.push_back(Test.Obstacle);
    Result.Checked += Test.Checked || Scalable.Checked;
    Result.Emulated += Scalable.Checked || (Test.Checked && Test.isEmulated());
  }
  return Result;
}

} // namespace lanefold
