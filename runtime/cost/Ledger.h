// The cost gate. Replacements are made on the nodes' use counts alone, which
// shows what comes to life and what dies, and can be taken back.

#ifndef LANEFOLD_RUNTIME_COST_LEDGER_H
#define LANEFOLD_RUNTIME_COST_LEDGER_H

#include "runtime/cost/Costs.h"

namespace lanefold {

class Ledger {
public:
  /// What has been added, less what has gone.
  struct Balance {
    int Instructions = 0, Moves = 0, Operands = 0;
    /// These only grow. The last counts the births that are not lane moves.
    int Births = 0, Deaths = 0, Computations = 0;
    int64_t Lateness = 0;
  };
  struct Mark {
    size_t Entries, Shortened;
    Balance Sum;
  };

  Ledger(Graph &Nodes, Costs &Prices) : Nodes(Nodes), Prices(Prices) {}

  /// Only what dies in Where is credited. Otherwise work would move from a
  /// preheader into a loop.
  void start(llvm::BasicBlock *Where);
  Mark mark() const { return {Entries.size(), Nodes.Shortened.size(), Sum}; }

  /// False if New depends on Old. Even so it must be taken back.
  bool replace(Node *Old, Node *New);
  void markSimplified(Node *Proposed);
  void noteRule(unsigned Rule);
  void takeBack(const Mark &To);

  /// Whether the function is better for all that was done since From.
  bool pays(const Mark &From, Node &Replaced);
  int deaths(const Mark &From) const { return Sum.Deaths - From.Sum.Deaths; }
  /// Whether Of has died, and given up its operands.
  bool isDead(const Node &Of) const { return !Of.Uses && isCounted(Of); }
  llvm::SmallVector<unsigned, 4> rules() const;

private:
  struct Entry {
    enum Form : uint8_t { Uses, Replaced, Simplified, Fired };
    Form Is;
    /// A change in Of's uses, or a rule.
    int Amount;
    Node *Of;
    /// 1 if the change brought Of to life, and -1 if it killed it.
    int Life;
  };

  bool costsLess(const Mark &From, bool OrTheSame);
  bool makesHarderShuffle(const Mark &From) const;
  bool widensOperation(const Mark &From);
  bool isCounted(const Node &Of) const {
    return Of.Is == Node::Applied && (!Of.Block || Of.Block == Block);
  }
  bool addUses(Node *To, int Amount, const Node *Forbidden);

  Graph &Nodes;
  Costs &Prices;
  llvm::BasicBlock *Block = nullptr;
  llvm::SmallVector<Entry, 64> Entries;
  Balance Sum;
};

} // namespace lanefold

#endif
