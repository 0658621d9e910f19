#include "verify/exec/Vary.h"

#include "verify/exec/Heap.h"
#include "verify/exec/Lanes.h"
#include "verify/exec/VaryMemory.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace lanefold {
namespace {

bool hasLanes(const Value *V) {
  return V->getType()->isIntOrIntVectorTy() || V->getType()->isFPOrFPVectorTy();
}

/// Each change returns whether it applied to the instruction that was drawn.
class Variation {
public:
  Variation(Function &F, Random &Rng)
      : F(F), Rng(Rng), Builder(F.getContext()) {}

  void run() {
    using Change = bool (Variation::*)(Instruction &);
    constexpr Change Changes[] = {
        &Variation::retypeIndex,  &Variation::changeMask,
        &Variation::swapOperands, &Variation::changeFlags,
        &Variation::shareOperand, &Variation::shareOperand,
        &Variation::mergeEqual,   &Variation::changeConstant,
        &Variation::feedArgument, &Variation::feedArgument,
        &Variation::store,        &Variation::call,
        &Variation::annotateCall, &Variation::flushDenormals};
    if (any_of(instructions(F), usesHeap) && Rng.percent(60))
      varyMemory(F, Rng);
    constexpr unsigned MostTries = 40;
    for (unsigned Left = 1 + Rng.below(3), Try = 0; Left && Try < MostTries;
         ++Try) {
      SmallVector<Instruction *> Computed(
          make_filter_range(make_pointer_range(instructions(F)), hasLanes));
      if (Computed.empty())
        return;
      Change Next = Rng.among(Changes);
      Left -= (this->*Next)(*Rng.among(Computed));
    }
  }

private:
  Use &operand(Instruction &I) {
    return I.getOperandUse(Rng.below(I.getNumOperands()));
  }

  Constant *constant(llvm::Type *Ty, function_ref<Constant *(unsigned)> Lane) {
    return asConstant(Lanes(map_range(seq(laneCount(Ty)), Lane)), Ty);
  }

  Constant *anyLane(llvm::Type *Ty) {
    llvm::Type *Element = Ty->getScalarType();
    return Rng.percent(70)   ? randomLane(Element, Rng)
           : Rng.percent(50) ? UndefValue::get(Element)
                             : PoisonValue::get(Element);
  }

  bool retypeIndex(Instruction &I) {
    if (!isa<InsertElementInst, ExtractElementInst>(I))
      return false;
    auto *Index = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    if (!Index)
      return false;
    constexpr unsigned Huge = 128;
    unsigned Narrowest = std::max(Index->getValue().getActiveBits(), 1U);
    APInt Bits = Index->getValue().zextOrTrunc(
        Rng.among({Narrowest, Narrowest, 8U, 32U, Huge}));
    // This one is in range if its high half is overlooked.
    if (Bits.getBitWidth() == Huge && Rng.percent(50))
      Bits.setBit(Huge / 2);
    for (Instruction &User : instructions(F))
      if (isa<InsertElementInst, ExtractElementInst>(User) &&
          User.getOperand(User.getNumOperands() - 1) == Index)
        User.setOperand(User.getNumOperands() - 1, Builder.getInt(Bits));
    return true;
  }

  bool changeMask(Instruction &I) {
    auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
    if (!Shuffle || I.getType()->isScalableTy())
      return false;
    SmallVector<int> Mask(Shuffle->getShuffleMask());
    int Entry = Rng.below(2 * laneCount(I.getOperand(0)->getType()) + 1);
    Mask[Rng.below(Mask.size())] = Entry - 1;
    Shuffle->setShuffleMask(Mask);
    return true;
  }

  bool swapOperands(Instruction &I) {
    Use &First = operand(I), &Second = operand(I);
    if (First == Second || First->getType() != Second->getType() ||
        isa<PHINode>(I))
      return false;
    First.swap(Second);
    return true;
  }

  bool changeFlags(Instruction &I) {
    unsigned Old = flagsOf(I);
    if (!isa<PHINode>(I))
      setFlags(I, Rng.below(1U << FlagCount) & ~LooseFlags);
    return flagsOf(I) != Old;
  }

  /// Puts I where a pattern would have had a value of its own.
  bool shareOperand(Instruction &I) {
    DominatorTree Dominators(F);
    SmallVector<Use *> Places;
    for (Instruction &User : instructions(F))
      for (Use &Operand : User.operands())
        if (Operand->getType() == I.getType() && Operand != &I &&
            !User.isTerminator() && Dominators.dominates(&I, Operand))
          Places.push_back(&Operand);
    if (Places.empty())
      return false;
    Rng.among(Places)->set(&I);
    return true;
  }

  bool mergeEqual(Instruction &I) {
    for (Instruction &Later :
         make_range(std::next(I.getIterator()), I.getParent()->end()))
      if (Later.isIdenticalTo(&I)) {
        Later.replaceAllUsesWith(&I);
        Later.eraseFromParent();
        return true;
      }
    return false;
  }

  bool changeConstant(Instruction &I) {
    Use &Operand = operand(I);
    auto *Old = dyn_cast<Constant>(Operand);
    if (!Old || !hasLanes(Old))
      return false;
    Lanes Value = lanesOf(*Old);
    Constant *Lane = anyLane(Old->getType());
    Value[Rng.below(Value.size())] = Lane;
    Operand = asConstant(Value, Old->getType());
    return true;
  }

  /// Replaces an argument with a constant, with another argument, or with
  /// something of which ValueTracking knows more or less.
  bool feedArgument(Instruction &I) {
    auto *Old = dyn_cast<Argument>(operand(I));
    if (!Old || !hasLanes(Old))
      return false;
    llvm::Type *Ty = Old->getType();
    SmallVector<Use *> Uses(make_pointer_range(Old->uses()));
    Builder.SetInsertPoint(F.getEntryBlock().begin());
    Value *New = F.getArg(Rng.below(F.arg_size()));
    if (Rng.percent(30))
      New = constant(Ty, [&](unsigned) { return anyLane(Ty); });
    else if (Rng.percent(25))
      New = Builder.CreateFreeze(Old);
    else if (New == Old || New->getType() != Ty)
      New = partlyUndef(Old);
    for (Use *Operand : Uses)
      Operand->set(New);
    return true;
  }

  Value *partlyUndef(Value *Plain) {
    llvm::Type *Ty = Plain->getType();
    Value *Test = UndefValue::get(Ty->getWithNewType(Builder.getInt1Ty()));
    if (Rng.percent(50))
      Plain = Builder.CreateFreeze(Plain);
    return Builder.CreateSelect(Test, Plain, constant(Ty, [&](unsigned) {
                                  return randomLane(Ty->getScalarType(), Rng);
                                }));
  }

  /// Sets the builder to a place below I in its block, and gives I or one of
  /// its operands.
  Value *valueToObserve(Instruction &I) {
    BasicBlock::iterator First = *I.getInsertionPointAfterDef();
    Builder.SetInsertPoint(std::next(
        First, Rng.below(std::distance(First, I.getParent()->end()))));
    Value *Operand = operand(I);
    return Rng.percent(50) && hasLanes(Operand) && !isa<PHINode>(I) ? Operand
                                                                    : &I;
  }

  bool store(Instruction &I) {
    Value *Stored = valueToObserve(I);
    Builder.CreateStore(
        Stored, F.getParent()->getOrInsertGlobal("sink", Builder.getInt8Ty()),
        /*isVolatile=*/true);
    return true;
  }

  /// What `noundef` promises holds only once the call is reached.
  bool call(Instruction &I) {
    Value *Passed = valueToObserve(I);
    std::string Name = "use.";
    raw_string_ostream(Name) << *Passed->getType();
    Module &Unit = *F.getParent();
    if (Rng.percent(50))
      Builder.CreateCall(
          Unit.getOrInsertFunction("may_exit", Builder.getVoidTy()));
    CallInst *Call = Builder.CreateCall(
        Unit.getOrInsertFunction(Name, Builder.getVoidTy(), Passed->getType()),
        Passed);
    if (Rng.percent(50))
      Call->addParamAttr(0, Attribute::NoUndef);
    return true;
  }

  bool annotateCall(Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      return false;
    AttrBuilder Promise(F.getContext());
    unsigned Width = laneWidth(I.getType());
    if (Rng.percent(50))
      Promise.addAttribute(Attribute::NoUndef);
    else if (I.getType()->isIntOrIntVectorTy())
      Promise.addRangeAttr({APInt::getZero(Width), APInt::getSignMask(Width)});
    else
      Promise.addNoFPClassAttr(fcNan);
    unsigned Position = operand(I).getOperandNo();
    if (I.getOperand(Position)->getType() == I.getType())
      Call->addParamAttrs(Position, Promise);
    else
      Call->addRetAttrs(Promise);
    return true;
  }

  bool flushDenormals(Instruction &I) {
    if (!isa<FPMathOperator>(I))
      return false;
    F.addFnAttr("denormal-fp-math", DenormalMode::getPreserveSign().str());
    return true;
  }

  Function &F;
  Random &Rng;
  IRBuilder<NoFolder> Builder;
};

} // namespace

void vary(Function &F, Random &Rng) { Variation(F, Rng).run(); }

} // namespace lanefold
