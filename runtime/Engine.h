// Tries the rules on one instruction at a time, and commits what pays.

#ifndef LANEFOLD_RUNTIME_ENGINE_H
#define LANEFOLD_RUNTIME_ENGINE_H

#include "lanefold/Lanefold.h"
#include "runtime/Report.h"
#include "runtime/Walk.h"
#include "runtime/cost/Ledger.h"
#include "runtime/lanes/Tracer.h"

namespace lanefold {

class Engine : public Matcher {
public:
  Engine(const RuleSet &Rules, const Options &Chosen);
  ~Engine();

  // Worklist.cpp
  bool run(llvm::Function &F, TargetInfoSource Costs);
  llvm::Value *combine(llvm::Instruction &I, TargetInfoSource Costs,
                       llvm::function_ref<void(llvm::Instruction &)> Inserted);

  const Report &report() const { return Reported; }
  const Node *root() const { return Root; }
  bool isInTrial() const { return TrialDepth != 0; }
  Graph &graph() { return Nodes; }
  /// Why the last result could not be built, or was not accepted.
  Refusal &refusal() { return Build.Refused; }

private:
  friend class Matcher;

  // Worklist.cpp
  void start(llvm::Function &F, TargetInfoSource Costs);
  /// These return whether the function changed.
  bool nextWindow(bool KeepNodes);
  bool sweepWindow();
  bool sweep(bool Thorough);
  void enqueue(Node *Changed);
  bool canAfford(const Node &Next);

  // Engine.cpp
  /// What should replace Root, in nodes that may not be in the IR yet; or null.
  Node *rewrite(Node *Root);
  bool simplify(Node *Of);
  bool simplifyProposed(Node *Of);
  void allowTrials(bool Allowed);
  LaneSet demandedLanes();
  bool consider(unsigned Rule, Node *Result, llvm::ArrayRef<Node *> MustDie);

  // Phi.cpp
  Node *rewritePhi(Node *Phi);
  bool considerEdge(unsigned Rule, Node *Result,
                    llvm::ArrayRef<Node *> MustDie);
  Node *zipEdges(llvm::ArrayRef<Node *> PerEdge);
  Node *zipProposed(llvm::ArrayRef<Node *> PerEdge);
  bool isAvailableAfterPhis(const Node &Leaf);

  // Commit.cpp
  using OperandList = llvm::SmallVector<Node *, Node::MostOperands>;
  void commit(Node *Old, Node *Result);
  void dropStaleDebugValues();
  void reshuffle(Node *Old, Node *Result);
  /// Puts Result's proposed nodes into the IR, and lists them in Created.
  Node *insert(Node *Result, Node *Root);
  /// Moves an instruction that a result reuses up, if it comes after the root.
  void hoist(Node *Reused, llvm::BasicBlock::iterator Where);
  Node *materialize(Node *Of, llvm::Instruction &Root,
                    llvm::BasicBlock::iterator Where);
  Node *enlist(Node *Proposed, Node *Made);
  void replace(Node *Old, Node *Result);
  OperandList usedBy(llvm::Instruction &User);
  void release(llvm::ArrayRef<Node *> Operands, bool Counted);
  void erase(llvm::Instruction &Unused);
  void eraseDead();

  const RuleSet &Rules;
  Graph Nodes;
  Target Machine;
  Legality Legal;
  Builder Build;
  Tracer Trace;
  Costs Prices;
  Ledger Books;
  Report Reported;
  bool PrintsCounts, Once;
  /// For each rule whether it may run: all that were chosen, and those that
  /// are not on trial.
  llvm::SmallVector<bool, 0> ChosenRules, PlainRules;

  /// The instruction being rewritten, and how many trials deep the subject is.
  Node *Root = nullptr;
  unsigned TrialDepth = 0;
  bool MayTry = true, InView = false;
  /// Whether the result may differ from the root in lanes that nobody reads.
  bool UsedDemand = false;

  Walk Pending;
  bool FitsOneWindow = false;
  /// Roots has every node that has an Order.
  std::vector<Node *> Roots, Queue;
  llvm::SmallVector<Node *, 8> Created;
  /// To be erased, each with whether the ledger has given up its operands.
  llvm::SmallVector<std::pair<Node *, bool>, 16> Dead;
  bool Requeues = false;
  size_t Fuel = 0;
  int64_t LaneBudget = 0;

  /// While a phi is the root.
  struct PhiMatch {
    llvm::PHINode *Phi;
    /// The result for each edge matched so far.
    llvm::SmallVector<Node *> Results;
    std::optional<unsigned> Rule;
    Node *Zipped = nullptr;
    /// What each proposed node has become, so that it is built once.
    llvm::SmallDenseMap<Node *, Node *, 8> ZippedInto;
    /// The incoming values of each proposed phi.
    llvm::SmallDenseMap<Node *, llvm::SmallVector<Node *>, 2> Incoming;
  };
  std::optional<PhiMatch> Edges;
};

} // namespace lanefold

#endif
