// Decides whether a rewrite pays.

#ifndef LANEFOLD_RUNTIME_COST_GATE_H
#define LANEFOLD_RUNTIME_COST_GATE_H

#include "runtime/cost/Costs.h"
#include "runtime/cost/Transaction.h"

namespace lanefold {

class Gate {
public:
  Gate(Graph &Nodes, Target &Machine, const Transaction &Changes,
       bool AcceptsAll)
      : AcceptsAll(AcceptsAll), Nodes(Nodes), Changes(Changes),
        Prices(Nodes, Machine) {}

  using Checkpoint = Transaction::Checkpoint;
  /// Whether the function is better for all that was done since From.
  bool accepts(const RuleInfo &Rule, const Checkpoint &From, Node &Replaced);
  bool acceptsPhi(const RuleInfo &Rule, llvm::PHINode &Phi,
                  const Node &Result) const;

  const bool AcceptsAll;

private:
  bool costsLess(const Checkpoint &From, bool OrTheSame);
  bool makesHarderShuffle(const Checkpoint &From) const;
  bool widensOperation(const Checkpoint &From);

  Graph &Nodes;
  const Transaction &Changes;
  Costs Prices;
};

} // namespace lanefold

#endif
