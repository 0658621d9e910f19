#include "runtime/cost/Threshold.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefold {

/// In instructions.
constexpr int LongFunction = 64, Disturbance = 8;
/// With this many, no combiner has seen the function yet, and others follow.
constexpr int SureRewritesInRawCode = 2;

void Threshold::start(const Function *F) {
  Current = F;
  Gained = SureRewrites = 0;
  Profit.MeasuresGain = F && !Profit.AcceptsAll;
}

void Threshold::startSweep() {
  Profit.MeasuresGain = Profit.MeasuresGain && !isReached() &&
                        hasNItemsOrMore(instructions(*Current), LongFunction);
  Gained = 0;
  Holds = false;
}

bool Threshold::isReached() const {
  return Gained >= Disturbance || SureRewrites >= SureRewritesInRawCode;
}

/// Each estimate may be 1 too high. A short loop has the registers to itself,
/// so there a gain counts by its share of the loop.
static int worth(int Gain, const BasicBlock &Where) {
  if (is_contained(successors(&Where), &Where) &&
      !hasNItemsOrMore(Where, LongFunction))
    return Gain * LongFunction / static_cast<int>(Where.size());
  return std::max(0, Gain - 1);
}

bool Threshold::tally(Decision &Judged, const Node &Root) {
  if (!Judged.IsEstimate) {
    ++SureRewrites;
    return true;
  }
  Gained += worth(Judged.Old - Judged.New, *Root.Block);
  if (!Holds && (isReached() || !Profit.Model.knowsBackend())) {
    Profit.MeasuresGain = false;
    return true;
  }
  Judged.IsHeld = Holds = true;
  return false;
}

} // namespace lanefold
