// Any change to a long function disturbs its registers and its layout, which
// adds or saves a few instructions that no price shows. So there the rewrites
// are held back until together they gain more than that.

#ifndef LANEFOLD_RUNTIME_COST_THRESHOLD_H
#define LANEFOLD_RUNTIME_COST_THRESHOLD_H

#include "runtime/cost/Gate.h"

namespace lanefold {

class Threshold {
public:
  explicit Threshold(Gate &Profit) : Profit(Profit) {}

  /// With no function, nothing is held back.
  void start(const llvm::Function *F);
  /// Each sweep adds the gains up anew.
  void startSweep();
  /// Whether a rewrite that the gate has accepted may be made now. If not, its
  /// gain is noted, and Judged says why.
  bool admits(Decision &Judged, const Node &Root) {
    return !Profit.MeasuresGain || tally(Judged, Root);
  }
  /// Whether this sweep has held a rewrite back.
  bool isHolding() const { return Holds; }
  /// Whether those rewrites are now worth making. The sweeps then start again,
  /// so that they come in their usual order.
  bool isPassed() const { return Holds && isReached(); }

private:
  bool isReached() const;
  bool tally(Decision &Judged, const Node &Root);

  Gate &Profit;
  const llvm::Function *Current = nullptr;
  int Gained = 0, SureRewrites = 0;
  bool Holds = false;
};

} // namespace lanefold

#endif
