#include "runtime/cost/X86Patterns.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefold {

bool saturates(const Value *V, const TruncInst &Cut) {
  using namespace PatternMatch;
  const auto *Clamp = dyn_cast<MinMaxIntrinsic>(V);
  const APInt *Bound = nullptr;
  if (!Clamp || !match(Clamp->getRHS(), m_APInt(Bound)))
    return false;
  unsigned Bits = Cut.getType()->getScalarSizeInBits();
  return (Bits == 8 || Bits == 16) && Cut.getType()->isVectorTy() &&
         (Bound->isZero() || Bound->isMask(Bits) || Bound->isMask(Bits - 1) ||
          (~*Bound).isMask(Bits - 1));
}

bool isBoundOfPack(const Value &V) {
  if (!isa<MinMaxIntrinsic>(V) || !V.hasOneUse())
    return false;
  const User *Next = V.user_back();
  if (isa<MinMaxIntrinsic>(Next) && Next->hasOneUse())
    Next = Next->user_back();
  const auto *Cut = dyn_cast<TruncInst>(Next);
  return Cut && saturates(&V, *Cut) && saturates(Cut->getOperand(0), *Cut);
}

bool isPartOfPmaddwd(const Value &V) {
  using namespace PatternMatch;
  auto Field = m_SExt(m_Shuffle(m_Value(), m_Value()));
  auto Product = m_Mul(Field, Field);
  if (isa<ShuffleVectorInst, SExtInst>(V)
          ? !V.hasOneUser()
          : !match(&V, Product) || !V.hasOneUse())
    return false;
  if (isa<BinaryOperator>(V))
    return V.getType()->getScalarSizeInBits() == 32 &&
           match(V.user_back(), m_Add(Product, Product));
  return !isa<ShuffleVectorInst>(V.user_back()) &&
         isPartOfPmaddwd(*V.user_back());
}

bool isNarrowProduct(const Value &V) {
  using namespace PatternMatch;
  if (!V.getType()->isVectorTy() || !match(&V, m_Mul(m_Value(), m_Value())))
    return false;
  const auto &Product = cast<Instruction>(V);
  unsigned Bits = V.getType()->getScalarSizeInBits();
  auto FitsHalf = [&](const Value *Factor) {
    // pmaddwd takes its halves as signed.
    return isa<SExtInst>(Factor) ||
           computeKnownBits(Factor, Product.getDataLayout())
                   .countMaxActiveBits() <= Bits / 2 - (Bits == 32);
  };
  return (Bits == 64 && Product.hasNoUnsignedWrap()) ||
         ((Bits == 32 || Bits == 64) &&
          all_of(Product.operand_values(), FitsHalf));
}

const ShuffleVectorInst *fieldInPlace(const Value &Extension) {
  const auto *Wide = dyn_cast<ZExtInst>(&Extension);
  const auto *Field =
      Wide ? dyn_cast<ShuffleVectorInst>(Wide->getOperand(0)) : nullptr;
  if (!Field || !Field->hasOneUse() ||
      Field->getOperand(0)->getType()->getPrimitiveSizeInBits() !=
          Wide->getType()->getPrimitiveSizeInBits())
    return nullptr;
  unsigned Parts = Wide->getType()->getScalarSizeInBits() /
                   Field->getType()->getScalarSizeInBits();
  return ShuffleVectorInst::isDeInterleaveMaskOfFactor(Field->getShuffleMask(),
                                                       Parts)
             ? Field
             : nullptr;
}

bool isShiftBySplat(const Value &V) {
  const auto *Shift = dyn_cast<BinaryOperator>(&V);
  return Shift && Shift->isShift() && V.getType()->isVectorTy() &&
         !isa<Constant>(Shift->getOperand(1)) &&
         getSplatValue(Shift->getOperand(1));
}

} // namespace lanefold
