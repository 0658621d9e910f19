// Any change to a long function disturbs its registers and its layout, which
// adds or saves a few instructions that no price shows. So there the rewrites
// are held back until together they gain more than that.

#ifndef LANEFOLD_RUNTIME_COST_THRESHOLD_H
#define LANEFOLD_RUNTIME_COST_THRESHOLD_H

#include "runtime/cost/Gate.h"

namespace lanefold {

class Threshold {
public:
  Threshold(Graph &Nodes, Prices &Model, const Transaction &Changes)
      : Nodes(Nodes), Model(Model), Changes(Changes) {}

  /// With no function, nothing is held back.
  void start(const llvm::Function *F);
  /// Each sweep adds the gains up anew.
  void startSweep();
  /// Whether the transaction, which the gate has accepted, may be committed
  /// now. If not, its gain is noted, and Judged says why.
  bool admits(Decision &Judged, Node &Root) {
    return !Guards || tally(Judged, Root);
  }
  /// Says that the function has changed, and so gains nothing by waiting.
  void noteChange() { HasChanged = true; }
  /// Whether this sweep has held a rewrite back.
  bool isHolding() const { return Holds; }
  /// Whether those rewrites are now worth making. The sweeps then start again,
  /// so that they come in their usual order.
  bool isPassed() const { return Holds && isReached(); }

private:
  bool isReached() const;
  double likelyGain(Node &Root) const;
  bool tally(Decision &Judged, Node &Root);

  Graph &Nodes;
  Prices &Model;
  const Transaction &Changes;
  /// False once every rewrite is admitted.
  bool Guards = false;
  double Gained = 0;
  /// What they must gain.
  unsigned Disturbance = 0;
  bool HasChanged = false, Holds = false;
};

} // namespace lanefold

#endif
