#include "verify/exec/Reference.h"

#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

#include <numeric>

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

/// Either sign, and an empty payload or an operand's, quieted or not.
ValueSet possibleNaNs(llvm::Type *Element, ArrayRef<Constant *> Operands) {
  ValueSet NaNs;
  auto Add = [&](const APFloat &NaN) {
    append_values(NaNs, ConstantFP::get(Element, NaN),
                  ConstantFP::get(Element, neg(NaN)));
  };
  Add(APFloat::getQNaN(Element->getFltSemantics()));
  for (Constant *Operand : make_filter_range(Operands, isNaN)) {
    if (Operand->getType() != Element)
      return {NaNs[0], UndefValue::get(Element)};
    Add(cast<ConstantFP>(Operand)->getValue());
    Add(cast<ConstantFP>(Operand)->getValue().makeQuiet());
  }
  return NaNs;
}

} // namespace

Reference::Reference(Instruction &I)
    : I(I), Element(I.getType()->getScalarType()),
      Poison(PoisonValue::get(Element)), AnyValue(UndefValue::get(Element)) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    Callee = Call->getIntrinsicID();
}

LaneOutcome Reference::lane(unsigned Position, LaneReader Read) {
  if (I.isIntDivRem()) {
    Constant *A = Read(0, Position), *B = Read(1, Position);
    bool Signed =
        is_contained({Instruction::SDiv, Instruction::SRem}, I.getOpcode());
    if (!isDefined(B) || B->isNullValue() ||
        (Signed && B->isAllOnesValue() &&
         (!isDefined(A) || A->isMinSignedValue())))
      return {Ending::Traps, {}};
  }
  ValueSet Choices = choices(Position, Read);
  return {Choices.empty() || !Choices[0] ? Ending::Unknown : Ending::Returns,
          std::move(Choices), isa<FreezeInst>(I)};
}

unsigned Reference::length(unsigned Operand) const {
  return laneCount(I.getOperand(Operand)->getType());
}

/// Empty, or null, if it is not known what I does.
ValueSet Reference::choices(unsigned Position, LaneReader Read) {
  switch (I.getOpcode()) {
  case Instruction::ShuffleVector: {
    int Entry = cast<ShuffleVectorInst>(I).getMaskValue(Position);
    return {Entry < 0 ? Poison : Read(Entry / length(0), Entry % length(0))};
  }
  case Instruction::InsertElement:
  case Instruction::ExtractElement: {
    Constant *Index = Read(I.getNumOperands() - 1, 0);
    if (!isDefined(Index) || laneBits(Index).uge(length(0)))
      return {Poison};
    uint64_t At = laneBits(Index).getZExtValue();
    if (isa<ExtractElementInst>(I))
      return {Read(0, At)};
    return {At == Position ? Read(1, 0) : Read(0, Position)};
  }
  case Instruction::Freeze:
    return {isPoison(Read(0, Position)) ? AnyValue : Read(0, Position)};
  case Instruction::BitCast:
    return {bitcast(Position, Read)};
  case Instruction::Select:
    return select(Position, Read);
  default:
    break;
  }
  if (Callee == Intrinsic::vector_reverse)
    return {Read(0, length(0) - 1 - Position)};
  if (Callee &&
      Intrinsic::getBaseName(Callee).starts_with("llvm.vector.reduce."))
    return {reduction(Read)};
  if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst>(I) &&
      !isTriviallyVectorizable(Callee))
    return {};
  Lanes Operands;
  for (unsigned Operand : seq(I.getNumOperands() - isa<CallInst>(I)))
    Operands.push_back(Read(Operand, Position % length(Operand)));
  return lanewise(Operands);
}

Constant *Reference::bitcast(unsigned Position, LaneReader Read) const {
  llvm::Type *From = I.getOperand(0)->getType()->getScalarType();
  if (From == Element)
    return Read(0, Position);
  unsigned Width = laneWidth(Element), FromWidth = laneWidth(From);
  bool LittleEndian = I.getDataLayout().isLittleEndian(), Defined = true;
  APInt Bits(Width, 0);
  // Parts of this size never straddle two lanes.
  unsigned Part = std::gcd(Width, FromWidth);
  auto Significance = [&](unsigned Offset, unsigned Size) {
    return LittleEndian ? Offset : Size - Part - Offset;
  };
  for (unsigned Offset = 0; Offset < Width; Offset += Part) {
    unsigned At = Position * Width + Offset;
    Constant *Source = Read(0, At / FromWidth);
    if (isPoison(Source))
      return Poison;
    Defined &= isDefined(Source);
    Bits.insertBits(laneBits(Source).extractBits(
                        Part, Significance(At % FromWidth, FromWidth)),
                    Significance(Offset, Width));
  }
  return Defined ? constantFromBits(Element, Bits) : AnyValue;
}

Constant *Reference::reduction(LaneReader Read) const {
  if (!Element->isIntegerTy())
    return nullptr;
  Lanes Operand;
  for (unsigned Lane : seq(length(0)))
    Operand.push_back(Read(0, Lane));
  if (any_of(Operand, isPoison))
    return Poison;
  if (!all_of(Operand, isDefined))
    return AnyValue;
  auto &Call = cast<CallInst>(I);
  return ConstantFoldCall(&Call, Call.getCalledFunction(),
                          ConstantVector::get(Operand));
}

ValueSet Reference::select(unsigned Position, LaneReader Read) const {
  Constant *Test = Read(0, Position % length(0));
  if (isPoison(Test))
    return {Poison};
  Constant *Chosen = Read(Test->isNullValue() ? 2 : 1, Position);
  if (!isDefined(Test) && !isPoison(Chosen))
    Chosen = isPoison(Read(2, Position)) ? Poison : AnyValue;
  if (!isa<FPMathOperator>(I) || isPoison(Chosen))
    return {Chosen};
  return isDefined(Chosen) ? withFloatFlags(Chosen, {}) : ValueSet{anyResult()};
}

/// A bound on the lane, whatever values its operands have.
Constant *Reference::anyResult() const {
  bool MayBePoison = isa<SelectInst>(I) ? I.hasPoisonGeneratingFlags()
                                        : canCreatePoison(cast<Operator>(&I));
  return MayBePoison ? Poison : AnyValue;
}

ValueSet Reference::lanewise(Lanes Operands) {
  if (any_of(Operands, isPoison))
    return {Poison};
  if (!all_of(Operands, isDefined))
    return {anyResult()};
  bool OnlySign = isa<UnaryOperator>(I) || Callee == Intrinsic::fabs ||
                  Callee == Intrinsic::copysign;
  for (Constant *&Operand : Operands)
    if (!OnlySign)
      Operand = flushed(Operand, *I.getFunction());
  Constant *Exact = fold(Operands);
  if (!Exact || !isDefined(Exact))
    return {Exact};
  if (!isa<FPMathOperator>(I))
    return {
        breaksIntegerFlag(I, laneBits(Operands[0]), laneBits(Operands.back()))
            ? Poison
            : Exact};
  ValueSet Choices = withFloatFlags(Exact, Operands);
  if (OnlySign || isa<CmpInst>(I) || isPoison(Choices[0]))
    return Choices;
  if (isNaN(Exact))
    Choices = possibleNaNs(Element, Operands);
  if (Constant *Zero = flushed(Exact, *I.getFunction()); Zero != Exact)
    Choices.push_back(Zero);
  bool UpToTarget =
      Callee == Intrinsic::fmuladd ||
      (is_contained({Intrinsic::minnum, Intrinsic::maxnum}, Callee) &&
       (any_of(Operands, isNaN) || all_of(Operands, isFloatZero)));
  if (flagsOf(I) & LooseFlags)
    Choices.push_back(anyResult());
  else if (UpToTarget)
    Choices.push_back(AnyValue);
  return Choices;
}

Constant *Reference::fold(const Lanes &Operands) {
  const DataLayout &Layout = I.getDataLayout();
  Constant *A = Operands[0], *B = Operands.back();
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return ConstantFoldCompareInstOperands(Compare->getPredicate(), A, B,
                                           Layout);
  if (I.isCast())
    return ConstantFoldCastOperand(I.getOpcode(), A, Element, Layout);
  if (I.isUnaryOp())
    return ConstantFoldUnaryOpOperand(I.getOpcode(), A, Layout);
  if (I.isBinaryOp())
    return ConstantFoldBinaryOpOperands(I.getOpcode(), A, B, Layout);
  auto &Call = cast<CallInst>(I);
  if (!Scratch) {
    SmallVector<llvm::Type *> Overloads;
    if (!Intrinsic::getIntrinsicSignature(Call.getCalledFunction(), Overloads))
      return nullptr;
    for (llvm::Type *&Overload : Overloads)
      Overload = Overload->getScalarType();
    Intrinsic::getOrInsertDeclaration(&Scratch.emplace("", I.getContext()),
                                      Callee, Overloads);
  }
  return ConstantFoldCall(&Call, &*Scratch->begin(), Operands);
}

ValueSet Reference::withFloatFlags(Constant *Exact, Lanes Seen) const {
  Seen.push_back(Exact);
  if (any_of(Seen, [&](const Constant *Lane) {
        const auto *Float = dyn_cast<ConstantFP>(Lane);
        return Float && ((I.hasNoNaNs() && Float->isNaN()) ||
                         (I.hasNoInfs() && Float->isInfinity()));
      }))
    return {Poison};
  if (!I.hasNoSignedZeros() || isa<CmpInst>(I) || none_of(Seen, isFloatZero))
    return {Exact};
  return {Exact, isFloatZero(Exact)
                     ? ConstantFP::getZero(
                           Element, !cast<ConstantFP>(Exact)->isNegative())
                     : AnyValue};
}

} // namespace lanefold
