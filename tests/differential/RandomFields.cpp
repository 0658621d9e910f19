#include "tests/differential/RandomFields.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanefold {

/// One operation on the last value and an earlier one.
static Value *step(IRBuilderBase &B, ArrayRef<Value *> Earlier, Random &Rng) {
  using enum Instruction::BinaryOps;
  Value *First = Earlier.back(), *Second = Earlier[Rng.below(Earlier.size())];
  llvm::Type *Ty = First->getType();
  if (Ty->isFPOrFPVectorTy())
    return B.CreateBinOp(Rng.among({FAdd, FSub, FMul}), First, Second);
  if (Rng.percent(35))
    Second = ConstantInt::get(Ty,
                              Rng.among({0, 3, 127, 128, 255, 256, -1, -128,
                                         -129, 32767, 32768, -32768}),
                              /*IsSigned=*/true, /*ImplicitTrunc=*/true);
  switch (Rng.below(8)) {
  case 0:
  case 1:
    return B.CreateBinOp(
        Rng.among({Shl, LShr, AShr}), First,
        ConstantInt::get(Ty, Rng.below(Ty->getScalarSizeInBits() / 2 + 2)));
  case 2:
  case 3:
    return B.CreateBinaryIntrinsic(
        Rng.among<Intrinsic::ID>({Intrinsic::smin, Intrinsic::smax,
                                  Intrinsic::umin, Intrinsic::umax}),
        First, Second);
  case 4:
    if (Rng.percent(50))
      return B.CreateBinaryIntrinsic(Intrinsic::abs, First, B.getFalse());
    return B.CreateSelect(
        B.CreateICmp(Rng.among({CmpInst::ICMP_SLT, CmpInst::ICMP_UGT}), First,
                     Second),
        Earlier.front(), Second);
  default:
    return B.CreateBinOp(Rng.among({Add, Add, Sub, Sub, Mul, And, Or}), First,
                         Second);
  }
}

Value *randomFields(IRBuilderBase &B, llvm::Type *To, Random &Rng,
                    function_ref<Value *(llvm::Type *)> Source,
                    function_ref<void(Value *)> Share) {
  auto *Whole = dyn_cast<FixedVectorType>(To);
  unsigned Written = Rng.among({1, 2, 2, 4}), Read = Rng.among({1, 2, 2, 4}),
           Bits = To->getScalarSizeInBits();
  if (!Whole || Bits == 1 || Whole->getNumElements() % (4 * Written))
    return nullptr;
  unsigned Count = Whole->getNumElements() / Written;
  auto *Field = FixedVectorType::get(To->getScalarType(), Count);
  llvm::Type *Wide = To->isIntOrIntVectorTy() && Bits < 64
                         ? Field->getWithNewBitWidth(
                               std::min(Bits * Rng.among({1, 2, 2, 4}), 64U))
                         : Field;
  Value *Input =
      Source(FixedVectorType::get(To->getScalarType(), Count * Read));
  bool Signed = Rng.percent(40);
  SmallVector<Value *> Fields, Results;
  for (unsigned Position : seq(Read)) {
    Value *Taken =
        B.CreateShuffleVector(Input, createStrideMask(Position, Read, Count));
    Fields.push_back(Wide == Field ? Taken
                                   : B.CreateIntCast(Taken, Wide, Signed));
  }
  // Fields that draw the same numbers are treated alike.
  bool Alike = Rng.percent(50);
  const Random Start = Rng;
  while (Results.size() < Written) {
    if (Alike)
      Rng = Start;
    SmallVector<Value *> Made(Fields);
    for (unsigned Steps = 1 + Rng.below(6); Steps; --Steps) {
      Made.push_back(step(B, Made, Rng));
      if (Rng.percent(10))
        Share(Made.back());
    }
    Results.push_back(Wide == Field ? Made.back()
                                    : B.CreateTrunc(Made.back(), Field));
    std::rotate(Fields.begin(), Fields.begin() + 1, Fields.end());
  }
  return Written == 1
             ? Results[0]
             : B.CreateShuffleVector(concatenateVectors(B, Results),
                                     createInterleaveMask(Count, Written));
}

} // namespace lanefold
