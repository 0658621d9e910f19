// Plays replacements out on the nodes' use counts alone. That shows what they
// create and erase, and can be rolled back. It has no opinion on them.

#ifndef LANEFOLD_RUNTIME_COST_TRANSACTION_H
#define LANEFOLD_RUNTIME_COST_TRANSACTION_H

#include "runtime/ir/Graph.h"

namespace lanefold {

class Transaction {
public:
  struct Totals {
    /// What has been added, less what has gone.
    int Instructions = 0, Moves = 0, Operands = 0;
    /// These only grow.
    int Created = 0, Erased = 0;
    /// The sum of Order over all operands.
    int64_t OperandOrder = 0;
  };
  struct Checkpoint {
    size_t Steps, Shortened;
    Totals Sums;
  };
  struct Step {
    enum : uint8_t { Uses, Replaced, Simplified, Fired } Kind;
    /// A change in N's uses, or a rule.
    int Amount;
    Node *N;
    /// 1 if the step created N, and -1 if it erased it.
    int Life;
  };

  explicit Transaction(Graph &Nodes) : Nodes(Nodes) {}

  /// Only what dies in Where is erased. Otherwise work would move from a
  /// preheader into a loop.
  void begin(llvm::BasicBlock *Where);
  Checkpoint checkpoint() const {
    return {Steps.size(), Nodes.Shortened.size(), Sums};
  }
  void rollBack(const Checkpoint &To);

  /// False if New depends on Old. Even so it must be rolled back.
  bool replace(Node *Old, Node *New);
  /// For the uses of a phi, which is not looked through.
  void addUses(Node *To, int Amount);
  void markSimplified(Node *Proposed) {
    Proposed->Simplified = true;
    Steps.push_back({Step::Simplified, 0, Proposed, 0});
  }
  void noteRule(unsigned Rule) {
    Steps.push_back({Step::Fired, static_cast<int>(Rule), nullptr, 0});
  }

  const Totals &totals() const { return Sums; }
  llvm::ArrayRef<Step> since(const Checkpoint &From) const {
    return llvm::ArrayRef<Step>(Steps).drop_front(From.Steps);
  }
  /// Whether N has died, and given up its operands.
  bool isDead(const Node &N) const { return !N.Uses && isCounted(N); }
  llvm::SmallVector<unsigned, 4> rules() const;

private:
  bool isCounted(const Node &N) const {
    return N.Form == Node::Applied && (!N.Block || N.Block == Block);
  }
  inline void count(Node *N, int Change);

  Graph &Nodes;
  llvm::BasicBlock *Block = nullptr;
  llvm::SmallVector<Step, 64> Steps;
  Totals Sums;
};

} // namespace lanefold

#endif
