#include "runtime/cost/Corrections.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Beside the shuffle itself there may be a vsetvli, a mask or indices to load,
/// and a copy, since a gather's result must not overlap its operands.
class RiscV final : public Corrections {
public:
  /// Registers are grouped, so a long vector is still one operand.
  std::pair<int, int> registerBits(unsigned) const override {
    return {16, 1024};
  }

  Price shuffle(RegisterShuffle &S) const override {
    S.widen(64);
    constexpr Price Splat(1, 4), Slides(1, 6), Merge(2, 8), Gather(2, 14),
        TwoGathers(2, 24);
    if (S.isSplat())
      return Splat;
    if (S.isRotation())
      return Slides;
    if (S.isBlend())
      return Merge;
    return S.isUnary() ? Gather : TwoGathers;
  }

  Price inContext(const Placed &Here, Price Alone) const override {
    // Most operations can take a scalar in place of its splat.
    return Here.isSplat() &&
                   isOpcode(*Here.N.Operands[0], Instruction::InsertElement)
               ? mayBeFree(Alone)
               : Alone;
  }
};

} // namespace

std::unique_ptr<Corrections> correctionsForRiscV(Target &Machine) {
  return Machine.hasRegister(128) ? std::make_unique<RiscV>()
                                  : std::make_unique<Corrections>();
}

} // namespace lanefold
