#include "runtime/ir/Ranges.h"

#include "runtime/Releases.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned DeepestRange = 32;

static ConstantRange rangeOfConstant(const Constant &Whole, unsigned Bits) {
  const auto *Vector = dyn_cast<FixedVectorType>(Whole.getType());
  ConstantRange Range = ConstantRange::getEmpty(Bits);
  for (unsigned Position : seq(Vector ? Vector->getNumElements() : 1)) {
    const Constant *Part =
        Vector ? Whole.getAggregateElement(Position) : &Whole;
    if (const auto *Number = dyn_cast_or_null<ConstantInt>(Part))
      Range = Range.unionWith(Number->getValue());
    else if (!isa_and_nonnull<PoisonValue>(Part))
      return ConstantRange::getFull(Bits);
  }
  return Range;
}

ConstantRange Ranges::compute(const Instruction &I, unsigned Depth) {
  auto Operand = [&](unsigned Position) {
    return of(*I.getOperand(Position), Depth + 1);
  };
  unsigned Bits = I.getType()->getScalarSizeInBits();
  // ConstantRange's own shl gives up on a range with both signs.
  if (I.getOpcode() == Instruction::Shl)
    return Operand(0).multiply(ConstantRange(APInt(Bits, 1)).shl(Operand(1)));
  if (const auto *Binary = dyn_cast<BinaryOperator>(&I))
    return Operand(0).binaryOp(Binary->getOpcode(), Operand(1));
  if (isa<ZExtInst, SExtInst, TruncInst>(I))
    return Operand(0).castOp(cast<CastInst>(I).getOpcode(), Bits);
  // Zeros may have been shuffled into the high parts.
  if (isa<BitCastInst>(I)) {
    KnownBits Parts = release::computeKnownBits(&I, I.getDataLayout());
    if (!Parts.hasConflict())
      return ConstantRange::fromKnownBits(Parts, /*IsSigned=*/false);
  }
  if (isa<SelectInst>(I))
    return Operand(1).unionWith(Operand(2));
  if (isa<ShuffleVectorInst>(I))
    return Operand(0).unionWith(Operand(1));
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
      Call && ConstantRange::isIntrinsicSupported(Call->getIntrinsicID())) {
    SmallVector<ConstantRange, 2> Arguments;
    for (unsigned Position : seq(Call->arg_size()))
      Arguments.push_back(Operand(Position));
    return ConstantRange::intrinsic(Call->getIntrinsicID(), Arguments);
  }
  return ConstantRange::getFull(Bits);
}

ConstantRange Ranges::of(const Value &Integer, unsigned Depth) {
  unsigned Bits = Integer.getType()->getScalarSizeInBits();
  if (const auto *Whole = dyn_cast<Constant>(&Integer))
    return rangeOfConstant(*Whole, Bits);
  const auto *I = dyn_cast<Instruction>(&Integer);
  if (!I || Depth > DeepestRange)
    return ConstantRange::getFull(Bits);
  if (auto Found = Known.find(I); Found != Known.end())
    return Found->second;
  ConstantRange Range = compute(*I, Depth);
  Known.try_emplace(I, Range);
  return Range;
}

} // namespace lanefold
