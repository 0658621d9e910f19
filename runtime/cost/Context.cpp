#include "runtime/cost/Context.h"

#include "runtime/cost/Interleaving.h"
#include "runtime/cost/LlvmCosts.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefold {

bool Placed::isSplat() const {
  return is(Instruction::ShuffleVector) && N.Shape > 0 &&
         getSplatIndex(N.mask()) >= 0;
}

bool Placed::feedsShuffles() const {
  return usersAre([](const Instruction &I) {
    return isa<ShuffleVectorInst>(
        isa<BitCastInst>(I) && I.hasOneUse() ? *I.user_back() : I);
  });
}

bool Placed::readsLoad() const {
  const Node *From = N.Operands[is(Instruction::InsertElement)];
  if (is(Instruction::InsertElement) && !isUndefined(*N.Operands[0]))
    return false;
  if (!From->IR && (isOpcode(*From, Instruction::InsertElement) ||
                    isOpcode(*From, Instruction::BitCast)))
    return Placed{*From, nullptr}.readsLoad();
  using namespace PatternMatch;
  Value *V = From->IR;
  if (Value *Scalar = nullptr;
      V && match(V, m_InsertElt(m_Undef(), m_Value(Scalar), m_Value())))
    V = Scalar;
  if (Value *Bits = nullptr; V && match(V, m_BitCast(m_Value(Bits))))
    V = Bits;
  return isa_and_nonnull<LoadInst>(V) || isOpcode(*From, Instruction::Load);
}

static bool insertsLaterLane(const Instruction &I) {
  return isa<InsertElementInst>(I) && !isa<UndefValue>(I.getOperand(0));
}

static bool absorbsNegation(const Instruction &I) {
  using namespace PatternMatch;
  return I.getOpcode() == Instruction::FMul ||
         match(&I, m_Intrinsic<Intrinsic::fmuladd>()) ||
         match(&I, m_Intrinsic<Intrinsic::fma>());
}

static bool onlyAddresses(const Instruction &I) {
  return isa<GetElementPtrInst>(
      isa<BinaryOperator, CastInst>(I) && I.hasOneUse() ? *I.user_back() : I);
}

/// Whether the target must put a vector together from aligned pieces.
static bool mayBeSplit(Target &Machine, const Node &Access) {
  Align Known(uint64_t{1} << Access.AlignmentLog);
  // RISC-V asks only that each lane is aligned.
  uint64_t Bits =
      Machine.triple().isRISCV() || Access.Shape <= 0
          ? Access.Bits
          : std::min<uint64_t>(PowerOf2Ceil(Access.Shape) * Access.Bits,
                               CommonRegisterBits);
  const Node &Pointer = *Access.Operands[isOpcode(Access, Instruction::Store)];
  unsigned IsFast = 0;
  return 8 * Known.value() < Bits && Machine.triple().getArch() &&
         !Machine.info().allowsMisalignedMemoryAccesses(
             Access.Ty->getContext(), Bits,
             Pointer.Ty->getPointerAddressSpace(), Known, &IsFast);
}

Price priceInContext(const Placed &Here, Price Alone, Target &Machine,
                     const Corrections &Backend) {
  const Node &N = Here.N;
  bool IsOldShuffle =
      N.IR && N.Shape > 0 && Here.is(Instruction::ShuffleVector);
  if (IsOldShuffle && isPartOfStore(*cast<ShuffleVectorInst>(N.IR)))
    return Backend.interleaving(N);
  if (IsOldShuffle && Alone.Least > 1 && Here.feedsShuffles())
    Alone.Least = 1;
  // A constant that is no splat must be loaded, though perhaps outside the
  // loop.
  if (Instruction::isBinaryOp(N.Spelling->Opcode) &&
      !Machine.triple().isX86() &&
      operandInfo(*N.Operands[1]).Kind ==
          TargetTransformInfo::OK_NonUniformConstantValue)
    Alone.Most += 1;
  // A narrowed comparison's mask may have to be widened again for its users.
  if (Here.is(Instruction::ICmp) && !N.IR && Here.Twin && N.Shape > 0 &&
      N.Operands[0]->Bits < cast<User>(Here.Twin)
                                ->getOperand(0)
                                ->getType()
                                ->getScalarSizeInBits())
    Alone.Most += Alone.Most;
  // A lane that goes from vector to vector needs no scalar register.
  if (Here.is(Instruction::ExtractElement) &&
      Here.usersAre([](const Instruction &I) {
        return isa<InsertElementInst, StoreInst>(I);
      }))
    Alone = mayBeFree(Alone);
  // Truth values that are read lane by lane are moved out once, for all.
  if (Here.is(Instruction::ExtractElement) && N.IR && N.Bits == 1 &&
      !cast<User>(N.IR)->getOperand(0)->hasOneUse())
    Alone.Least = std::min(Alone.Least, 1);
  // A narrow integer is extended as it is loaded or extracted.
  if (N.IR && !N.Shape &&
      (Here.is(Instruction::ZExt) || Here.is(Instruction::SExt)) &&
      (isOpcode(*N.Operands[0], Instruction::Load) ||
       isOpcode(*N.Operands[0], Instruction::ExtractElement)))
    Alone = mayBeFree(Alone);
  if (Here.is(Instruction::InsertElement))
    Alone.Least = std::min(Alone.Least, 1);
  // A product can take the sign along, once it is fused with a sum.
  if (N.IR && !N.Shape && Here.is(Instruction::FNeg) &&
      Here.usersAre(absorbsNegation))
    Alone = mayBeFree(Alone);
  // The backend shares address arithmetic, or folds it into the access.
  if (!N.Shape && Instruction::isBinaryOp(N.Spelling->Opcode) &&
      Here.usersAre(onlyAddresses))
    Alone = mayBeFree(Alone);
  if ((Here.is(Instruction::Load) || Here.is(Instruction::Store)) &&
      mayBeSplit(Machine, N))
    Alone.Most += static_cast<int>(std::min<int64_t>(
        HighestPrice, (N.length() * N.Bits / 4) >> N.AlignmentLog));
  // The backend puts a vector of an odd length together from pieces.
  if (Here.is(Instruction::Load) && N.Shape > 0 && !isPowerOf2_32(N.Shape))
    Alone.Most += popcount(static_cast<unsigned>(N.Shape));
  // One instruction loads a lane and inserts it. For a narrow lane that takes
  // as long as two, which counts in a loop.
  if (Here.is(Instruction::Load) && !N.Shape &&
      !(Here.InLoop && N.Bits <= 16) && Here.usersAre(insertsLaterLane))
    Alone = mayBeFree(Alone);
  // A scalar can be loaded straight into a vector register.
  if ((Here.is(Instruction::BitCast) ||
       (Here.is(Instruction::InsertElement) && N.Operands[2]->Index == 0)) &&
      Here.readsLoad())
    return 0;
  return Backend.inContext(Here, Alone);
}

} // namespace lanefold
