// The cost gate. Replacements are made on the nodes' use counts alone, which
// shows what comes to life and what dies, and can be taken back.

#ifndef LANEFOLD_RUNTIME_LEDGER_H
#define LANEFOLD_RUNTIME_LEDGER_H

#include "runtime/Costs.h"

namespace lanefold {

class Ledger {
public:
  struct Mark {
    size_t Entries, Shortened;
  };

  Ledger(Graph &Nodes, Costs &Prices) : Nodes(Nodes), Prices(Prices) {}

  /// Only what dies in Where is credited. Otherwise work would move from a
  /// preheader into a loop.
  void start(llvm::BasicBlock *Where);
  Mark mark() const { return {Entries.size(), Nodes.Shortened.size()}; }

  /// False if New depends on Old. Even so it must be taken back.
  bool replace(Node *Old, Node *New);
  void markSimplified(Node *Proposed);
  void noteRule(unsigned Rule);
  void takeBack(Mark To);

  /// Whether the function is better for all that was done since From.
  bool pays(Mark From, bool IsScalar);
  unsigned deaths(Mark From) const;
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

  /// What has been added, less what has gone.
  struct Balance {
    int Instructions = 0, Moves = 0, Operands = 0;
    int64_t Lateness = 0;
  };

  Balance balance(Mark From) const;
  bool costsLess(Mark From, bool OrTheSame);
  bool onlyCreatesMoves(Mark From) const;
  bool isCounted(const Node &Of) const {
    return Of.Is == Node::Applied && (!Of.Block || Of.Block == Block);
  }
  bool addUses(Node *To, int Amount, const Node *Forbidden);

  Graph &Nodes;
  Costs &Prices;
  llvm::BasicBlock *Block = nullptr;
  llvm::SmallVector<Entry, 64> Entries;
};

} // namespace lanefold

#endif
