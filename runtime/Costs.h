// What one operation costs on the target, from TargetTransformInfo.

#ifndef LANEFOLD_RUNTIME_COSTS_H
#define LANEFOLD_RUNTIME_COSTS_H

#include "runtime/Graph.h"

namespace llvm {
class TargetTransformInfo;
} // namespace llvm

namespace lanefold {

using CostSource = llvm::function_ref<const llvm::TargetTransformInfo &()>;

class Costs {
public:
  /// For an operation that the target cannot price.
  static constexpr int Unknown = -1;

  explicit Costs(Graph &Nodes) : Nodes(Nodes) {}

  void start(CostSource From) {
    Source = From;
    Target.reset();
  }
  int of(Node *Applied) {
    if (!Applied->HasCost) {
      Applied->Cost = lookUp(Applied);
      Applied->HasCost = true;
    }
    return Applied->Cost;
  }

private:
  int lookUp(Node *Applied);

  Graph &Nodes;
  CostSource Source;
  /// A hash of the function's triple, CPU and features.
  std::optional<uint64_t> Target;
  /// By a hash of the question. A collision can only misprice a rewrite.
  llvm::DenseMap<uint64_t, int> Known;
};

} // namespace lanefold

#endif
