// Decides in which order roots are tried, and when to stop.

#ifndef LANEFOLD_RUNTIME_DRIVER_H
#define LANEFOLD_RUNTIME_DRIVER_H

#include "runtime/TreeRewriter.h"
#include "runtime/cost/Threshold.h"
#include "runtime/ir/Committer.h"

namespace lanefold {

class Driver {
public:
  Driver(const RuleSet &Rules, const Options &Chosen)
      : Work(Rules, Chosen), Chosen(Chosen) {}
  ~Driver() {
    if (Chosen.PrintCounts)
      Work.Remarks.printCounts();
  }

  bool run(llvm::Function &F, TargetInfoSource Costs);
  llvm::Value *combine(llvm::Instruction &I, TargetInfoSource Costs,
                       llvm::function_ref<void(llvm::Instruction &)> Inserted);
  const Report &report() const { return Work.Remarks; }

private:
  /// Trials are dear, so they wait until a quick sweep has thinned the code.
  enum class Sweep { Quick, Thorough };

  void start(llvm::Function &F, TargetInfoSource Costs);
  /// These return whether the function changed.
  bool sweep(Sweep Kind);
  bool nextWindow(bool KeepNodes);
  bool sweepWindow(Sweep Kind);
  bool splitRecurrences(llvm::Function &F);
  bool canAfford(const Node &Root);
  bool mayCommit(Node &Root);
  Rewrite rewrite(Node *Root, Sweep Kind);
  void commit(const Rewrite &Found, Sweep Kind);
  bool commitTree(Node *Root);
  void revisit(llvm::ArrayRef<Node *> Affected, Sweep Kind);

  Workspace Work;
  const Options Chosen;
  Walk Pending;
  Threshold Stakes{Work.Nodes, Work.Profit.Model, Work.Changes};
  TreeRewriter Trees{Work};
  Committer Edits{Work, Pending};
  /// Window has every node that has an Order.
  std::vector<Node *> Window, Queue;
  size_t WindowsInLastSweep = 0, Fuel = 0;
  int64_t LaneBudget = 0;
};

} // namespace lanefold

#endif
