#include "runtime/cost/Corrections.h"

using namespace llvm;

namespace lanefold {
namespace {

class WebAssembly final : public Corrections {
public:
  std::pair<int, int> registerBits(unsigned) const override {
    return {128, 128};
  }

  /// One instruction takes any mask.
  Price shuffle(RegisterShuffle &S) const override { return 1 + S.HasZeros; }

  Price inContext(const Placed &Here, Price Alone) const override {
    // One instruction splats a scalar, or a load.
    return Here.isSplat() &&
                   (Here.readsLoad() ||
                    isOpcode(*Here.N.Operands[0], Instruction::InsertElement))
               ? 0
               : Alone;
  }
};

} // namespace

std::unique_ptr<Corrections> correctionsForWebAssembly(Target &Machine) {
  return Machine.hasRegister(128) ? std::make_unique<WebAssembly>()
                                  : std::make_unique<Corrections>();
}

} // namespace lanefold
