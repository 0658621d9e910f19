// The only code that changes the IR.

#ifndef LANEFOLD_RUNTIME_IR_COMMITTER_H
#define LANEFOLD_RUNTIME_IR_COMMITTER_H

#include "runtime/RecurrenceRewriter.h"
#include "runtime/Rewriter.h"
#include "runtime/Walk.h"

namespace lanefold {

class Committer {
public:
  Committer(Workspace &Work, Walk &Pending)
      : Work(Work), Nodes(Work.Nodes), Pending(Pending) {}

  /// Puts the proposed nodes into the IR, and leaves the root its users.
  Node *insert(const Rewrite &Found);
  /// Also replaces the root, and erases what is then dead.
  void commit(const Rewrite &Found);
  /// The same for all of Roots, which one transaction replaced. They are in the
  /// order of their block.
  void commit(llvm::ArrayRef<Node *> Roots);
  /// After this no node may be used again.
  void commit(const Recurrence &Found);
  /// Returns whether N could go.
  bool eraseUnused(Node *N);
  void erase(llvm::Instruction &Unused);

  /// What the last call made, and what lost a use through it but lives on.
  llvm::ArrayRef<Node *> created() const { return Created; }
  llvm::ArrayRef<Node *> released() const { return Released; }

private:
  using OperandList = llvm::SmallVector<Node *, Node::MostOperands>;
  void start(const Rewrite &Found);
  void moveTo(Node *Next);
  void hoist(Node *Reused);
  Node *materialize(Node *N);
  llvm::Instruction *createPhi(Node &N);
  llvm::Instruction *createOneResult(Node &N);
  llvm::Instruction *createOperation(Node &N);
  Node *record(Node *Proposed, Node *Made);
  void reshuffle(Node *Result);
  void replaceRoot(Node *Result);
  OperandList usedBy(const Node &User);
  void release(llvm::ArrayRef<Node *> Operands, bool Counted);
  void eraseDead();

  Workspace &Work;
  Graph &Nodes;
  Walk &Pending;
  Node *Root = nullptr;
  llvm::BasicBlock::iterator InsertionPoint;
  llvm::SmallVector<Node *, 8> Created, Released;
  /// Each with whether the transaction has given up its operands' uses.
  llvm::SmallVector<std::pair<Node *, bool>, 16> Dead;
  /// Each has lost a use that the transaction did not count.
  llvm::SmallVector<Node *> Uncounted;
};

} // namespace lanefold

#endif
