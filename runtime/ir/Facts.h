// Answers the questions of Facts.def, at the instruction that is rewritten.

#ifndef LANEFOLD_RUNTIME_IR_FACTS_H
#define LANEFOLD_RUNTIME_IR_FACTS_H

#include "runtime/ir/Graph.h"
#include "runtime/ir/Ranges.h"

#include <memory>

namespace llvm {
class AssumptionCache;
class DomConditionCache;
struct SimplifyQuery;
} // namespace llvm

namespace lanefold {

class FactFinder {
public:
  explicit FactFinder(Graph &Nodes);
  ~FactFinder();

  /// Forgets the last function.
  void start();

  bool knows(Fact Which, const Node &Subject, const Node &Root, int64_t Bound);
  Lane measure(Fact Which, const Node &Subject, const Node &Root);

private:
  class Knowledge;

  /// With UseBranches, the conditions that lead to Root count too.
  llvm::SimplifyQuery queryAt(const Node &Root, bool UseBranches);
  Lane measureAnew(Fact Which, const Node &Subject, const Node &Root);
  void forgetIfChanged();

  Graph &Nodes;
  /// These two hold for this version of the graph.
  unsigned KnownIn = 0;
  Ranges Deep;
  /// By the fact, the subject and the root.
  llvm::DenseMap<std::tuple<unsigned, llvm::Value *, llvm::Value *>, Lane>
      Measured;
  // Each is made when it is first needed.
  std::unique_ptr<llvm::AssumptionCache> Assumptions;
  std::unique_ptr<llvm::DomConditionCache> Branches;
};

} // namespace lanefold

#endif
