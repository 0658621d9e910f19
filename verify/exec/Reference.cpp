#include "verify/exec/Reference.h"

#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {
namespace {

using Overflowing = APInt (APInt::*)(const APInt &, bool &) const;

bool wraps(const Instruction &I, const APInt &A, const APInt &B,
           Overflowing Unsigned, Overflowing Signed) {
  bool AsUnsigned = false, AsSigned = false;
  (void)(A.*Unsigned)(B, AsUnsigned);
  (void)(A.*Signed)(B, AsSigned);
  return (AsUnsigned && I.hasNoUnsignedWrap()) ||
         (AsSigned && I.hasNoSignedWrap());
}

bool breaksIntegerFlag(const Instruction &I, const APInt &A, const APInt &B) {
  if (!I.hasPoisonGeneratingFlags())
    return false;
  unsigned Width = I.getType()->getScalarSizeInBits();
  switch (I.getOpcode()) {
  case Instruction::Add:
    return wraps(I, A, B, &APInt::uadd_ov, &APInt::sadd_ov);
  case Instruction::Sub:
    return wraps(I, A, B, &APInt::usub_ov, &APInt::ssub_ov);
  case Instruction::Mul:
    return wraps(I, A, B, &APInt::umul_ov, &APInt::smul_ov);
  case Instruction::Shl:
    return wraps(I, A, B, &APInt::ushl_ov, &APInt::sshl_ov);
  case Instruction::LShr:
  case Instruction::AShr:
    return B.ugt(A.countr_zero());
  case Instruction::UDiv:
    return !A.urem(B).isZero();
  case Instruction::SDiv:
    return !A.srem(B).isZero();
  case Instruction::Or:
    return A.intersects(B);
  case Instruction::Trunc:
    return (I.hasNoUnsignedWrap() && !A.isIntN(Width)) ||
           (I.hasNoSignedWrap() && !A.isSignedIntN(Width));
  case Instruction::ZExt:
  case Instruction::UIToFP:
    return A.isNegative();
  case Instruction::ICmp:
    return A.isNegative() != B.isNegative();
  default:
    return false;
  }
}

bool isNaN(const Constant *Lane) { return Lane->isNaN(); }

bool isFloatZero(const Constant *Lane) {
  return isa<ConstantFP>(Lane) && Lane->isZeroValue();
}

class OneInstruction {
public:
  OneInstruction(Instruction &I, ArrayRef<Lanes> Operands, Random *Draw)
      : I(I), Operands(Operands), Draw(Draw), Layout(I.getDataLayout()),
        Element(I.getType()->getScalarType()), Count(laneCount(I.getType())),
        Poison(PoisonValue::get(Element)), Open(UndefValue::get(Element)) {
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Callee = Call->getIntrinsicID();
  }

  Outcome run() {
    if (auto *Insert = dyn_cast<InsertValueInst>(&I))
      return withField(*Insert);
    if (I.getType()->isAggregateType())
      return {Outcome::Unknown, {}};
    Outcome Got{Outcome::Returns, {}, (flagsOf(I) & LooseFlags) != 0};
    for (unsigned Position = 0; Position < Count; ++Position) {
      if (I.isIntDivRem() && traps(Position))
        return {Outcome::Traps, {}};
      Got.Value.push_back(lane(Position));
      if (!Got.Value.back())
        return {Outcome::Unknown, {}};
    }
    return Got;
  }

private:
  Outcome withField(const InsertValueInst &Insert) const {
    Lanes Whole = Operands[0];
    unsigned First = 0;
    for (llvm::Type *Field :
         I.getType()->subtypes().take_front(Insert.getIndices()[0]))
      First += laneCount(Field);
    copy(Operands[1], Whole.begin() + First);
    return {Outcome::Returns, Whole};
  }

  bool traps(unsigned Position) const {
    Constant *A = Operands[0][Position], *B = Operands[1][Position];
    bool Signed =
        is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
    return !isDefined(B) || B->isNullValue() ||
           (Signed && B->isAllOnesValue() &&
            (!isDefined(A) || A->isMinSignedValue()));
  }

  /// Null if it is not known what I does.
  Constant *lane(unsigned Position) {
    const Lanes &First = Operands[0];
    switch (I.getOpcode()) {
    case Instruction::ShuffleVector: {
      int Entry = cast<ShuffleVectorInst>(I).getMaskValue(Position);
      return Entry < 0 ? Poison
                       : Operands[Entry / First.size()][Entry % First.size()];
    }
    case Instruction::InsertElement:
    case Instruction::ExtractElement: {
      Constant *Index = Operands.back()[0];
      if (!isDefined(Index) || laneBits(Index).uge(First.size()))
        return Poison;
      uint64_t At = laneBits(Index).getZExtValue();
      if (isa<ExtractElementInst>(I))
        return First[At];
      return At == Position ? Operands[1][0] : First[Position];
    }
    case Instruction::Freeze:
      return isPoison(First[Position]) ? Open : First[Position];
    case Instruction::BitCast:
      return bitcast(Position);
    default:
      break;
    }
    if (Callee == Intrinsic::vector_reverse)
      return First[Count - 1 - Position];
    if (Callee &&
        Intrinsic::getBaseName(Callee).starts_with("llvm.vector.reduce."))
      return reduction();
    Lanes In;
    for (const Lanes &Each : Operands)
      In.push_back(Each[Each.size() == 1 ? 0 : Position % Each.size()]);
    return isa<SelectInst>(I) ? select(In) : lanewise(In);
  }

  Constant *bitcast(unsigned Position) const {
    const Lanes &From = Operands[0];
    if (From[0]->getType() == Element)
      return From[Position];
    unsigned Wide = Element->getScalarSizeInBits(),
             Given = From[0]->getType()->getScalarSizeInBits();
    auto Significance = [&](unsigned Bit, unsigned Width) {
      return Layout.isLittleEndian() ? Bit : Width - 1 - Bit;
    };
    APInt Bits(Wide, 0);
    bool Defined = true;
    for (unsigned Bit = 0; Bit < Wide; ++Bit) {
      unsigned At = Position * Wide + Bit;
      Constant *Source = From[At / Given];
      if (isPoison(Source))
        return Poison;
      Defined &= isDefined(Source);
      Bits.setBitVal(Significance(Bit, Wide),
                     laneBits(Source)[Significance(At % Given, Given)]);
    }
    return Defined ? constantFromBits(Element, Bits) : Open;
  }

  Constant *reduction() const {
    if (!Element->isIntegerTy())
      return nullptr;
    if (any_of(Operands[0], isPoison))
      return Poison;
    if (!all_of(Operands[0], isDefined))
      return Open;
    auto &Call = cast<CallInst>(I);
    return ConstantFoldCall(&Call, Call.getCalledFunction(),
                            ConstantVector::get(Operands[0]));
  }

  Constant *select(const Lanes &In) {
    if (isPoison(In[0]))
      return Poison;
    Constant *Chosen = In[0]->isNullValue() ? In[2] : In[1];
    if (!isDefined(In[0]))
      Chosen = any_of(In, isPoison) ? Poison : Open;
    if (!isa<FPMathOperator>(I) || isPoison(Chosen))
      return Chosen;
    return isDefined(Chosen) ? withFloatFlags(Chosen, {}) : fromOpen();
  }

  Constant *fromOpen() const {
    bool MayBePoison = isa<SelectInst>(I) ? I.hasPoisonGeneratingFlags()
                                          : canCreatePoison(cast<Operator>(&I));
    return MayBePoison ? Poison : Open;
  }

  Constant *lanewise(const Lanes &In) {
    if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst>(I) &&
        !isTriviallyVectorizable(Callee))
      return nullptr;
    if (any_of(In, isPoison))
      return Poison;
    if (!all_of(In, isDefined))
      return fromOpen();
    Constant *Exact = fold(In);
    if (!Exact || !isDefined(Exact))
      return Exact;
    if (!isa<FPMathOperator>(I))
      return breaksIntegerFlag(I, laneBits(In[0]), laneBits(In.back())) ? Poison
                                                                        : Exact;
    Constant *Flagged = withFloatFlags(Exact, In);
    bool KeepsBits = isa<UnaryOperator, CmpInst>(I) ||
                     Callee == Intrinsic::fabs || Callee == Intrinsic::copysign;
    return KeepsBits || !isDefined(Flagged) ? Flagged : rounded(Flagged, In);
  }

  Constant *fold(const Lanes &In) {
    if (auto *Compare = dyn_cast<CmpInst>(&I))
      return ConstantFoldCompareInstOperands(Compare->getPredicate(), In[0],
                                             In[1], Layout);
    if (I.isCast())
      return ConstantFoldCastOperand(I.getOpcode(), In[0], Element, Layout);
    if (I.isUnaryOp())
      return ConstantFoldUnaryOpOperand(I.getOpcode(), In[0], Layout);
    if (I.isBinaryOp())
      return ConstantFoldBinaryOpOperands(I.getOpcode(), In[0], In[1], Layout);
    SmallVector<llvm::Type *> Overloads;
    auto &Call = cast<CallInst>(I);
    if (!Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Overloads))
      return nullptr;
    for (llvm::Type *&Each : Overloads)
      Each = Each->getScalarType();
    if (!Scratch)
      Scratch.emplace("", I.getContext());
    return ConstantFoldCall(
        &Call, Intrinsic::getOrInsertDeclaration(&*Scratch, Callee, Overloads),
        In);
  }

  Constant *withFloatFlags(Constant *Exact, Lanes Seen) const {
    Seen.push_back(Exact);
    if (any_of(Seen, [&](const Constant *Lane) {
          const auto *Float = dyn_cast<ConstantFP>(Lane);
          return Float && ((I.hasNoNaNs() && Float->isNaN()) ||
                           (I.hasNoInfs() && Float->isInfinity()));
        }))
      return Poison;
    if (!I.hasNoSignedZeros() || isa<CmpInst>(I) || none_of(Seen, isFloatZero))
      return Exact;
    if (!Draw)
      return Open;
    return isFloatZero(Exact) ? ConstantFP::getZero(Element, Draw->percent(50))
                              : Exact;
  }

  Constant *rounded(Constant *Exact, const Lanes &In) const {
    if (Draw)
      return isNaN(Exact) ? ConstantFP::getQNaN(Element, Draw->percent(50))
                          : Exact;
    bool UpToTarget =
        Callee == Intrinsic::fmuladd ||
        (is_contained({Intrinsic::minnum, Intrinsic::maxnum}, Callee) &&
         (any_of(In, isNaN) || all_of(In, isFloatZero)));
    if (flagsOf(I) & LooseFlags)
      return fromOpen();
    return isNaN(Exact) || UpToTarget ? Open : Exact;
  }

  Instruction &I;
  ArrayRef<Lanes> Operands;
  Random *Draw;
  const DataLayout &Layout;
  llvm::Type *Element;
  unsigned Count;
  Constant *Poison, *Open;
  Intrinsic::ID Callee = Intrinsic::not_intrinsic;
  /// Declares the scalar form of an intrinsic.
  std::optional<Module> Scratch;
};

} // namespace

Outcome byLanguageReference(Instruction &I, ArrayRef<Lanes> Operands,
                            Random *Draw) {
  if (I.getType()->isVoidTy() || Operands.empty())
    return {Outcome::Unknown, {}};
  return OneInstruction(I, Operands, Draw).run();
}

} // namespace lanefold
