#include "runtime/cost/Corrections.h"

using namespace llvm;

namespace lanefold {
namespace {

/// With NEON. Each half of a 128-bit register is a register of its own.
class Arm final : public Corrections {
public:
  std::pair<int, int> registerBits(unsigned) const override {
    return {64, 128};
  }

  Price shuffle(RegisterShuffle &S) const override {
    // Halves and 32-bit lanes are moved one by one.
    RegisterShuffle Halves = S;
    Halves.widen(64);
    if (S.LaneBits == 64 || (Halves.LaneBits == 64 && S.isRotation()))
      return {0, 3};
    if (S.isSplat() || S.reversesWithin(64))
      return 1;
    if (!S.HasZeros && S.Mask[0] >= 0 && S.isRotation())
      return 1;
    // These overwrite both operands, and give both halves of the result.
    if (!S.HasZeros && S.Mask[0] >= 0 && S.Mask[0] < S.lanes() &&
        (S.isZip() || S.isUnzip() || S.isTranspose()))
      return {1, 3};
    if (S.LaneBits == 32)
      return {1, S.lanes() + 2 + S.HasZeros};
    // Narrower ones may go through core registers.
    return {1, 2 * S.lanes() + 4};
  }

  Price inContext(const Placed &Here, Price Alone) const override {
    // A load or a multiplication can repeat one lane.
    return Here.isSplat() ? mayBeFree(Alone) : Alone;
  }
};

} // namespace

std::unique_ptr<Corrections> correctionsForArm(Target &Machine) {
  return Machine.hasFeatures("neon") && Machine.hasRegister(128)
             ? std::make_unique<Arm>()
             : std::make_unique<Corrections>();
}

} // namespace lanefold
