// Finds what should replace one instruction. The IR does not change yet.

#ifndef LANEFOLD_RUNTIME_REWRITER_H
#define LANEFOLD_RUNTIME_REWRITER_H

#include "runtime/Report.h"
#include "runtime/cost/Gate.h"
#include "runtime/ir/Facts.h"
#include "runtime/lanes/LoadTracer.h"
#include "runtime/lanes/Tracer.h"

namespace lanefold {

/// The parts that the driver, the rewriters and the committer share.
struct Workspace {
  Workspace(const RuleSet &Rules, const Options &Chosen);

  const RuleSet &Rules;
  /// For each rule that was chosen: whether it has one root, whether it is also
  /// no `try`, and whether it is a `tree` rule.
  llvm::SmallVector<bool, 0> ChosenRules, PlainRules, TreeRules;
  Graph Nodes{Rules};
  FactFinder Facts{Nodes};
  Target Machine;
  Legality Legal{Nodes, Machine};
  Builder Build{Nodes, Legal};
  Tracer Lanes{Nodes, Build};
  LoadTracer Loads{Nodes, Build};
  Transaction Changes{Nodes};
  Gate Profit;
  Report Remarks{Rules};
  /// On the last result, unless Build.Refused says why it got no further.
  Decision Judged;
};

/// One that the transaction holds, and that is still to be committed.
struct Rewrite {
  Node *Root = nullptr;
  /// Null if no rule applies.
  Node *Result = nullptr;
  /// The result may differ from the root in lanes that nobody reads.
  bool UsedDemand = false;
};

/// With a TrialDepth of 0, no `try` rule runs.
Rewrite rewriteOperation(Workspace &Work, Node *Root, unsigned TrialDepth);
/// Rewrites Subject within the transaction of Whole, keeping every lane.
bool simplifyWithin(Workspace &Work, Rewrite &Whole, Node *Subject,
                    unsigned TrialDepth);
/// The same by the `traced` rules alone, on a view that reaches into memory.
bool mergeLoadsWithin(Workspace &Work, Rewrite &Whole, Node *Subject);
Rewrite rewritePhi(Workspace &Work, Node *Root);

} // namespace lanefold

#endif
