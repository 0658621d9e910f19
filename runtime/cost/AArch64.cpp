#include "runtime/cost/Corrections.h"

#include "runtime/Releases.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefold {
namespace {

constexpr unsigned HalfBits = 64, FullBits = 128;

/// Whether it is the truncation of a shrn.
bool isNarrowedShift(const Value &V) {
  using namespace PatternMatch;
  Value *Wide = nullptr;
  return V.getType()->isVectorTy() &&
         match(&V, m_Trunc(m_OneUse(m_Shr(m_Value(Wide), m_ImmConstant())))) &&
         Wide->getType()->getScalarSizeInBits() ==
             2 * V.getType()->getScalarSizeInBits();
}

class AArch64 final : public Corrections {
public:
  explicit AArch64(Target &Machine) : Machine(Machine) {}

  std::pair<int, int> registerBits(unsigned) const override {
    return {HalfBits, FullBits};
  }

  Price shuffle(RegisterShuffle &S) const override {
    // A table takes 4 with its indices. The rest is for the simpler masks that
    // the backend can no longer find, once they are merged into it.
    constexpr Price Table(2, 7), WithZeros(1, 4);
    bool Known = isOneInstruction(S);
    S.widen(64);
    if (S.HasZeros)
      return S.lanes() <= 4 ? WithZeros : Price(1, Table.Most);
    if (Known || (S.lanes() > 2 && isOneInstruction(S)))
      return 1;
    // `ins` overwrites its operand, which may need a copy.
    if (S.movedLanes() == 1 || S.lanes() == 2)
      return {1, 2};
    // With two registers there may be a copy on the way in and on the way out.
    if (S.lanes() == 4)
      return Price(perfectShuffle(S)) + Price(0, 2 * S.ReadsTwo);
    return S.reversesWithin(128) ? Price(2, 3) : Table;
  }

  Price inContext(const Placed &Here, Price Alone) const override {
    // The likes of umull2 and fmla read half a register or one lane in place.
    auto Widens = [](const Instruction &I) {
      return isa<ZExtInst, SExtInst, FPExtInst, IntrinsicInst>(I);
    };
    auto Multiplies = [](const Instruction &I) {
      return I.getOpcode() == Instruction::Mul ||
             I.getOpcode() == Instruction::FMul || isa<IntrinsicInst>(I);
    };
    const Node &N = Here.N;
    int First = 0;
    // LLVM takes a select whose comparison it does not see for a scalar one.
    if (Here.is(Instruction::Select) && N.Shape > 0 && N.Operands[0]->Shape)
      return static_cast<int>(divideCeil(N.Shape * N.Bits, FullBits));
    // One condition for all lanes must first be made a mask.
    if (Here.is(Instruction::Select) && N.Shape > 0)
      return Alone + Price(0, 3);
    // Only an empty vector has its first lane for free, and a constant one must
    // be made.
    if (Here.is(Instruction::InsertElement) && N.Shape > 0 &&
        !isUndefined(*N.Operands[0]))
      return {1, std::max(Alone.Most, 1) + N.Operands[0]->isConstant()};
    // A vector that is shorter than any register is held in wider lanes.
    if (int Shorter = std::min(N.Shape, N.Operands[0]->Shape);
        Here.is(Instruction::ShuffleVector) && N.Bits > 1 &&
        N.Shape != N.Operands[0]->Shape && Shorter > 0 &&
        Shorter * N.Bits < HalfBits)
      return Alone + Price(0, Shorter);
    if (N.IR && isNarrowedShift(*N.IR))
      return mayBeFree(Alone);
    if (Here.isSplat() && Here.readsLoad())
      return 0;
    if (Here.isSplat() ||
        (Here.is(Instruction::ExtractElement) && N.Kind == FloatKind))
      return Here.usersAre(Multiplies) ? mayBeFree(Alone) : Alone;
    if (Here.is(Instruction::ShuffleVector) && N.Shape > 0 &&
        ShuffleVectorInst::isExtractSubvectorMask(
            N.mask(), N.Operands[0]->Shape, First) &&
        Here.usersAre(Widens))
      return mayBeFree(Alone);
    return Alone;
  }

  /// A short branch becomes a select, which for a vector needs a mask.
  Price phi(const Typed &Ty) const override { return Ty.Shape ? 2 : 1; }

private:
  /// The backend tells the patterns apart by their first lane.
  static bool isOneInstruction(const RegisterShuffle &S) {
    return S.isSplat() || S.reversesWithin(64) ||
           (S.Mask[0] >= 0 &&
            (S.isRotation() || S.isZip() || S.isUnzip() || S.isTranspose()));
  }

  /// LLVM has a table of the shortest sequence for each mask of four lanes.
  int perfectShuffle(const RegisterShuffle &S) const {
    SmallVector<int, 4> Mask(S.Mask.begin(), S.Mask.end());
    for (int Lane = 0; Lane < S.lanes(); ++Lane)
      if (Mask[Lane] == RegisterShuffle::Zero)
        Mask[Lane] = Lane + S.lanes();
    auto *Ty = Machine.vectorType(S.lanes(), S.LaneBits);
    return release::valueOf(release::getShuffleCost(
        Machine.info(), TargetTransformInfo::SK_PermuteTwoSrc, Ty, Ty, Mask,
        TargetTransformInfo::TCK_RecipThroughput));
  }

  Target &Machine;
};

} // namespace

std::unique_ptr<Corrections> correctionsForAArch64(Target &Machine) {
  return Machine.hasRegister(128) ? std::make_unique<AArch64>(Machine)
                                  : std::make_unique<Corrections>();
}

} // namespace lanefold
