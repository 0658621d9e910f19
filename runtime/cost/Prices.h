// What one node costs in its context: TargetTransformInfo's answer with the
// target's corrections, or whatever the user's cost model makes of that.

#ifndef LANEFOLD_RUNTIME_COST_PRICES_H
#define LANEFOLD_RUNTIME_COST_PRICES_H

#include "runtime/cost/Corrections.h"

namespace lanefold {

class Prices {
public:
  Prices(Graph &Nodes, Target &Machine, CostModel Custom)
      : Nodes(Nodes), Machine(Machine), Custom(std::move(Custom)) {}

  /// Of an operation or a phi, which a rewrite of Root creates or erases.
  /// Reshapes says that it does erased work in a less handy shape, and
  /// Repeated is the erased node whose part it takes.
  Price of(Node &N, Node &Root, bool Reshapes = false,
           const Node *Repeated = nullptr);
  /// Whether the vector is known to take several registers.
  bool isSplit(const Typed &Ty) {
    int Widest = corrections().registerBits(Ty.Bits).second;
    return Widest && int64_t{Ty.Shape} * Ty.Bits > Widest;
  }
  /// Whether these are the prices of a backend whose habits are known.
  bool knowsBackend() {
    return !Custom && corrections().registerBits(32).second;
  }
  bool mergesItself(const Node &Move, const Node &Merged) {
    return !Custom && corrections().mergesItself(Move, Merged);
  }

private:
  const Corrections &corrections() {
    return Corrected && CorrectedHash == Machine.hash() ? *Corrected
                                                        : chooseCorrections();
  }
  const Corrections &chooseCorrections();
  Price byDefault(Node &N, Node &Root, const Node *Repeated);
  Price alone(const Node &N, bool InLoop);

  Graph &Nodes;
  Target &Machine;
  const CostModel Custom;
  std::unique_ptr<Corrections> Corrected;
  uint64_t CorrectedHash = 0;
  struct Answer {
    /// A hash. A collision can only misprice a rewrite.
    uint64_t Question = 0;
    Price Given;
  };
  /// Most masks come once, so a new answer takes the place of an old one.
  std::array<Answer, 4096> Known;
};

} // namespace lanefold

#endif
