// What one operation costs on the target, from TargetTransformInfo.

#ifndef LANEFOLD_RUNTIME_COST_COSTS_H
#define LANEFOLD_RUNTIME_COST_COSTS_H

#include "runtime/cost/FreeShuffles.h"
#include "runtime/ir/Graph.h"
#include "runtime/ir/Target.h"

namespace lanefold {

class Costs {
public:
  /// For an operation that the target cannot price.
  static constexpr int Unknown = -1;

  Costs(Graph &Nodes, Target &Machine) : Nodes(Nodes), Machine(Machine) {}

  /// Whether it is a shuffle that becomes part of a store.
  bool isFree(const Node &Applied) const {
    return Applied.IR && Nodes.info(Applied).HasMask &&
           isPartOfStore(*llvm::cast<llvm::ShuffleVectorInst>(Applied.IR));
  }
  /// Whether it fills a 128-bit block from several, with small pieces or with
  /// constants. x86 has no instruction for that.
  bool mixesBlocks(const Node &Shuffle) const;
  int of(Node *Applied) {
    if (!Applied->HasCost) {
      Applied->Cost = lookUp(Applied);
      Applied->HasCost = true;
    }
    return Applied->Cost;
  }

private:
  bool isX86() const;
  int lookUp(Node *Applied);

  Graph &Nodes;
  Target &Machine;
  /// By a hash of the question. A collision can only misprice a rewrite.
  llvm::DenseMap<uint64_t, int> Known;
};

} // namespace lanefold

#endif
