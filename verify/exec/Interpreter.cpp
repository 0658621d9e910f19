#include "verify/exec/Interpreter.h"

#include "grammar/ir/Combinations.h"
#include "runtime/ir/Instructions.h"
#include "verify/exec/Definition.h"
#include "verify/exec/Reference.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefold {
namespace {

/// For one lane: the values in its set, and the readings of its operands.
constexpr size_t MostValues = 32, MostReadings = 256;
/// For one function and input: the runs, and the lanes computed in all of them.
constexpr size_t MostRuns = 256, MostSampledRuns = 8, LaneBudget = 4096;
constexpr unsigned MostBlocks = 1000;
/// Of an undef lane, an upper bound tries every value up to the first width,
/// and a lower bound up to the second. Past that, a lower bound tries a few.
constexpr unsigned WidestEnumerated = 8, WidestSampledWhole = 4,
                   SampledValues = 3;

/// Goes through every combination of choices, as far as a budget allows.
class Enumeration {
public:
  explicit Enumeration(size_t Budget) : Budget(Budget), Left(Budget) {}

  std::optional<size_t> choose(size_t Options) {
    if (Options > Left)
      return std::nullopt;
    Left /= Options;
    return Digits.choose(Options);
  }

  bool advance() {
    Left = Budget;
    return Digits.advance();
  }

private:
  size_t Budget, Left;
  Combinations Digits;
};

using Meaning = function_ref<LaneOutcome(unsigned Position, LaneReader)>;

/// One run. With Rng it bounds the function from below, and else from above.
class Run {
public:
  Run(Interpreter &Owner, const FunctionInput &Input, Enumeration &Choices,
      Random *Rng)
      : Owner(Owner), Input(Input), Choices(Choices), Rng(Rng) {}

  void function(Function &F, Footprint &Touched) {
    if (Input.Memory)
      Memory.emplace(*Input.Memory, Touched, Rng);
    for (auto [Parameter, Given] : zip(F.args(), Input.Arguments))
      Values[&Parameter] = Given;
    BasicBlock *Block = &F.getEntryBlock();
    for (unsigned Count = 0; Block; ++Count)
      Block = Count < MostBlocks ? block(*Block) : stop(Ending::Unknown);
  }

  Ending End = Ending::Returns;
  ValueSets Observed;

private:
  std::nullptr_t stop(Ending How) {
    if (!std::exchange(Stopped, true))
      End = How;
    return nullptr;
  }

  /// The next block, with its phis set.
  BasicBlock *block(BasicBlock &Block) {
    Instruction *Last = Block.getTerminator();
    for (auto I = Block.getFirstNonPHIIt(); &*I != Last && !Stopped; ++I)
      instruction(*I);
    if (Stopped)
      return nullptr;
    if (isa<ReturnInst>(Last)) {
      for (Value *Result : Last->operands())
        Observed.append(constrain(
            valueOf(Result), Block.getParent()->getAttributes().getRetAttrs()));
      if (Memory)
        Observed.append(Memory->observe(Block.getContext()));
      return nullptr;
    }
    auto *Branch = dyn_cast<BranchInst>(Last);
    if (!Branch)
      return stop(Ending::Unknown);
    BasicBlock *Next = Branch->getSuccessor(0);
    if (Branch->isConditional()) {
      ValueSet Test = valueOf(Branch->getCondition())[0];
      if (!isFixed(Test))
        return stop(Ending::Traps);
      Next = Branch->getSuccessor(Test[0]->isNullValue());
    }
    SmallVector<ValueSets> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.push_back(valueOf(Phi.getIncomingValueForBlock(&Block)));
    for (auto [Phi, Taken] : zip(Next->phis(), Incoming))
      Values[&Phi] = std::move(Taken);
    return Next;
  }

  static bool isFixed(const ValueSet &Lane) {
    return Lane.size() == 1 && isDefined(Lane[0]);
  }

  static bool isUndef(const ValueSet &Lane) {
    return !isDefined(Lane[0]) && !isPoison(Lane[0]);
  }

  ValueSets valueOf(Value *V) {
    auto *Whole = dyn_cast<Constant>(V);
    ValueSets Sets = Whole ? asSets(lanesOf(*Whole)) : Values.lookup(V);
    for (ValueSet &Lane : Sets)
      if (Rng && isUndef(Lane))
        Lane = sampleOf(Lane[0]->getType());
    return Sets;
  }

  ValueSet sampleOf(llvm::Type *Element) {
    ValueSet Sample;
    bool IsNarrow = laneWidth(Element) <= WidestSampledWhole;
    for (unsigned Bits :
         seq(IsNarrow ? 1 << laneWidth(Element) : SampledValues))
      insert(Sample, IsNarrow ? ConstantInt::get(Element, Bits)
                              : randomLane(Element, *Rng));
    return Sample;
  }

  /// Poison covers every other value, and undef every defined one.
  void insert(ValueSet &Set, Constant *Lane) const {
    if (Set.empty() || isPoison(Lane))
      Set = {Lane};
    else if (!isDefined(Set[0]) || is_contained(Set, Lane))
      return;
    else if (isDefined(Lane) && Set.size() < MostValues)
      Set.push_back(Lane);
    else if (!Rng)
      Set = {UndefValue::get(Lane->getType())};
  }

  /// One value of Lane after another; null if there are too many.
  Constant *enumerate(const ValueSet &Lane, Enumeration &Rounds) const {
    if (!isUndef(Lane)) {
      std::optional<size_t> Next = Rounds.choose(Lane.size());
      return Next ? Lane[*Next] : Rng ? Rng->among(Lane) : nullptr;
    }
    llvm::Type *Element = Lane[0]->getType();
    std::optional<size_t> Bits =
        laneWidth(Element) <= WidestEnumerated
            ? Rounds.choose(size_t{1} << laneWidth(Element))
            : std::nullopt;
    return Bits ? ConstantInt::get(Element, *Bits) : nullptr;
  }

  ValueSets constrain(ValueSets Sets, AttributeSet Attributes) {
    if (!Attributes.hasAttributes())
      return Sets;
    for (ValueSet &Lane : Sets) {
      if (!all_of(Lane, [&](Constant *C) { return satisfies(C, Attributes); }))
        Lane = {PoisonValue::get(Lane[0]->getType())};
      if (Attributes.hasAttribute(Attribute::NoUndef) && !isFixed(Lane))
        stop(Ending::Traps);
    }
    return Sets;
  }

  /// Whether one read of a lane of this operand serves several lanes of I. Sets
  /// cannot say that those agree, so a lower bound keeps to one value.
  static bool isReadOnce(const Instruction &I, unsigned Operand) {
    llvm::Type *Ty = I.getOperand(Operand)->getType();
    if (isa<BitCastInst>(I))
      return laneWidth(I.getType()) % laneWidth(Ty);
    return I.getType()->isVectorTy() && !Ty->isVectorTy() &&
           !(isa<InsertElementInst>(I) && Operand == 1);
  }

  void access(Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    SmallVector<ValueSets, 3> Operands(
        map_range(Call ? Call->args() : I.operands(),
                  [&](Value *V) { return valueOf(V); }));
    std::optional<DefinedCall> Defined;
    if (Call)
      Defined = DefinedCall::match(*Call, Owner.operationsFor(*Call));
    if (I.isVolatile() || I.isAtomic())
      Observed.append(Operands.back());
    ValueSets Result;
    Ending How = Memory ? Memory->execute(I, Operands,
                                          Defined ? &*Defined : nullptr, Result)
                        : Ending::Unknown;
    if (How != Ending::Returns)
      stop(How);
    else
      Values[&I] = constrain(std::move(Result),
                             Call ? Call->getAttributes().getRetAttrs()
                                  : AttributeSet());
  }

  void instruction(Instruction &I) {
    if (usesHeap(I))
      return access(I);
    if (auto *Store = dyn_cast<StoreInst>(&I))
      return Observed.append(valueOf(Store->getValueOperand()));
    if (auto *Call = dyn_cast<CallInst>(&I))
      return call(*Call);
    SmallVector<ValueSets, 3> Operands(
        map_range(drop_end(producerOf(I).operands(), fieldOf(I) >= 0),
                  [&](Value *V) { return valueOf(V); }));
    auto *Insert = dyn_cast<InsertValueInst>(&I);
    if (!Insert) {
      Values[&I] = compute(I, Operands);
      return;
    }
    unsigned First = 0;
    for (llvm::Type *Field :
         I.getType()->subtypes().take_front(Insert->getIndices()[0]))
      First += laneCount(Field);
    copy(Operands[1], Operands[0].begin() + First);
    Values[&I] = std::move(Operands[0]);
  }

  void call(CallInst &Call) {
    const Function *Callee = Call.getCalledFunction();
    AttributeList Here = Call.getAttributes(),
                  Declared = Callee ? Callee->getAttributes() : AttributeList();
    SmallVector<ValueSets, 3> Operands;
    for (unsigned Position : seq(Call.arg_size()))
      Operands.push_back(
          constrain(constrain(valueOf(Call.getArgOperand(Position)),
                              Here.getParamAttrs(Position)),
                    Declared.getParamAttrs(Position)));
    // Each result is computed where it is extracted.
    if (Call.getType()->isStructTy())
      return;
    if (!Call.getType()->isVoidTy()) {
      Values[&Call] =
          constrain(constrain(compute(Call, Operands), Here.getRetAttrs()),
                    Declared.getRetAttrs());
    } else if (!isa<AssumeInst>(Call)) {
      for (const ValueSets &Passed : Operands)
        Observed.append(Passed);
      if (Memory) {
        Observed.append(Memory->observe(Call.getContext()));
        Memory->scramble();
      }
      if (!Input.CallsReturn && !Call.willReturn())
        stop(Ending::Returns);
    } else if (Operands[0][0][0]->isNullValue()) {
      stop(Ending::Traps);
    }
  }

  ValueSets compute(Instruction &I, MutableArrayRef<ValueSets> Operands) {
    for (auto [Position, Operand] : llvm::enumerate(Operands))
      if (Rng && isReadOnce(producerOf(I), Position))
        for (ValueSet &Lane : Operand)
          Lane = {Rng->among(Lane)};
    Reference Builtin(I);
    std::optional<DefinedCall> Defined;
    auto LaneOf = [&](unsigned Position, LaneReader Read) {
      LaneOutcome Outcome = Builtin.lane(Position, Read);
      const auto *Call = dyn_cast<CallInst>(&producerOf(I));
      if (Outcome.End != Ending::Unknown || !Call)
        return Outcome;
      if (!Defined)
        Defined = DefinedCall::match(I, Owner.operationsFor(*Call));
      return Defined ? Defined->lane(Position, Read) : Outcome;
    };
    ValueSets Result;
    while (!Stopped && Result.size() < laneCount(I.getType()))
      Result.push_back(lane(LaneOf, Result.size(), Operands));
    return Result;
  }

  ValueSet lane(Meaning LaneOf, unsigned Position,
                ArrayRef<ValueSets> Operands) {
    Enumeration Readings(MostReadings);
    SmallDenseMap<const ValueSet *, Constant *> Seen;
    auto Read = [&](unsigned Operand, unsigned At) {
      const ValueSet &Lane = Operands[Operand][At];
      if (Lane.size() == 1 && !isUndef(Lane))
        return Lane[0];
      Constant *&Value = Seen[&Lane];
      if (!Value)
        Value = enumerate(Lane, Readings);
      return Value = Value ? Value : UndefValue::get(Lane[0]->getType());
    };
    SmallVector<ValueSet, 1> ByReading;
    bool Freezes = false;
    do {
      Seen.clear();
      LaneOutcome Outcome = LaneOf(Position, Read);
      if (Outcome.End != Ending::Returns) {
        stop(Outcome.End);
        return {};
      }
      Freezes = Outcome.Freezes;
      ByReading.push_back(Rng ? realChoices(Outcome.Choices)
                              : std::move(Outcome.Choices));
    } while (Readings.advance());

    // What an instruction chooses can depend on how undef is read, which one
    // value for the lane cannot express.
    bool ChoosesOnce = Freezes || ByReading.size() == 1;
    ValueSet Lane;
    for (const ValueSet &Options : ByReading)
      for (Constant *Option :
           ArrayRef(Options).take_front(Rng && !ChoosesOnce ? 1 : SIZE_MAX))
        insert(Lane, Option);
    if (ChoosesOnce && (Lane.size() > 1 || (Freezes && isUndef(Lane))))
      if (Constant *Chosen = enumerate(Lane, Choices))
        return {Chosen};
    return Lane;
  }

  ValueSet realChoices(const ValueSet &Options) {
    if (isUndef(Options))
      return sampleOf(Options[0]->getType());
    ValueSet Real{Options[0]};
    copy_if(drop_begin(Options), std::back_inserter(Real), isDefined);
    return Real;
  }

  Interpreter &Owner;
  const FunctionInput &Input;
  Enumeration &Choices;
  Random *Rng;
  bool Stopped = false;
  std::optional<Heap> Memory;
  DenseMap<Value *, ValueSets> Values;
};

} // namespace

static bool isSupported(const Instruction &I) {
  if (I.getType()->isVoidTy() && isa<IntrinsicInst>(I))
    return isa<AssumeInst>(I) || usesHeap(I);
  bool IsTakenApart = all_of(I.users(), [](const User *Reader) {
    return fieldOf(*cast<Instruction>(Reader)) >= 0;
  });
  return (!I.getType()->isAggregateType() || isa<InsertValueInst>(I) ||
          IsTakenApart) &&
         none_of(I.operand_values(), [](const Value *Operand) {
           const auto *Whole = dyn_cast<Constant>(Operand);
           if (Whole && Whole->getType()->isScalableTy() && isDefined(Whole))
             return !Whole->getSplatValue();
           return Whole && (isa<ConstantExpr>(Whole) ||
                            Whole->containsConstantExpression());
         });
}

static Behaviour explore(Interpreter &Owner, Function &F,
                         const FunctionInput &Input, Random *Rng) {
  size_t Lanes = 1;
  for (Instruction &I : instructions(F)) {
    if (!isSupported(I))
      return {Ending::Unknown, {}};
    Lanes += laneCount(I.getType());
  }
  Enumeration Choices(std::clamp(LaneBudget / Lanes, size_t{1},
                                 Rng ? MostSampledRuns : MostRuns));
  Behaviour Bound;
  if (Input.Memory)
    Bound.Touched = Input.Memory->Allowed;
  do {
    Run Next(Owner, Input, Choices, Rng);
    Next.function(F, Bound.Touched);
    Bound.End = Next.End;
    Bound.Runs.push_back(std::move(Next.Observed));
  } while (Bound.End == Ending::Returns && Choices.advance());
  return Bound;
}

Behaviour Interpreter::upperBound(Function &F, const FunctionInput &Input) {
  return explore(*this, F, Input, nullptr);
}

Behaviour Interpreter::lowerBound(Function &F, const FunctionInput &Input,
                                  Random &Rng) {
  return explore(*this, F, Input, &Rng);
}

ArrayRef<const Operation *> Interpreter::operationsFor(const CallInst &Call) {
  auto [Entry, IsNew] = ByCallee.try_emplace(calleeName(Call));
  if (IsNew)
    Entry->second = Scope.operationsFor(Entry->first(), /*WithMemory=*/true);
  return Entry->second;
}

} // namespace lanefold
