// Makes the nodes that rules propose. None of them is in the IR.

#ifndef LANEFOLD_RUNTIME_IR_BUILDER_H
#define LANEFOLD_RUNTIME_IR_BUILDER_H

#include "runtime/ir/Legality.h"
#include "runtime/ir/Memory.h"

namespace lanefold {

class Builder {
public:
  Builder(Graph &Nodes, Legality &Legal)
      : Accesses(Nodes), Nodes(Nodes), Legal(Legal) {}

  /// Drops the proposed nodes. New ones would replace Next. For a phi, no
  /// instruction is reused.
  void start(Node *Next);
  /// Keeps them, for another root in the same transaction. No instruction is
  /// reused from then on, since it could stand after one of the roots.
  void moveTo(Node *Next) {
    Root = Next;
    HasOneRoot = false;
    Accesses.start(nullptr);
  }
  Node *root() const { return Root; }
  size_t proposedCount() const { return Proposed.size(); }

  Node *constant(const Typed &Ty, llvm::ArrayRef<Lane> Lanes);
  Node *splat(const Typed &Ty, Lane Held);
  Node *apply(unsigned Op, const Typed &Ty, llvm::ArrayRef<Node *> Operands,
              llvm::ArrayRef<int> Mask = {}, unsigned Flags = 0);
  /// A node of no operation, with only its type and Op set.
  Node *blank(unsigned Op, const Typed &Ty);
  Node *phi(llvm::ArrayRef<Node *> Incoming);
  int *mask(size_t Length) { return Scratch.Allocate<int>(Length); }

  /// What LLVM's folder makes of N if all its operands are constant, or null.
  Node *fold(Node *N);
  /// Whether both apply one operation to the same operands.
  bool isSame(Node *A, Node *B);

  /// What is being rewritten. `apply` returns it for an operation that is the
  /// same, and builds nothing on top of it.
  Node *Subject = nullptr;
  /// Whether `apply` has given an instruction that was there, since `start`.
  bool HasReused = false;
  /// Why `apply` last returned null.
  Refusal Refused = nullptr;
  /// For an operation that is the same as a first, `apply` gives its second.
  llvm::SmallVector<std::pair<Node *, Node *>, 0> Replaced;
  Memory Accesses;

private:
  Refusal spell(Node &New);
  Node *findSame(Node &New);

  Graph &Nodes;
  Legality &Legal;
  Node *Root = nullptr;
  bool HasOneRoot = true;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 16> Scratch;
  llvm::SmallVector<Node *, 32> Proposed;
};

} // namespace lanefold

#endif
