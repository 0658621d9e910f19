// Makes the nodes that rules propose. None of them is in the IR.

#ifndef LANEFOLD_RUNTIME_IR_BUILDER_H
#define LANEFOLD_RUNTIME_IR_BUILDER_H

#include "runtime/ir/Graph.h"

namespace llvm {
class MCSubtargetInfo;
} // namespace llvm

namespace lanefold {

class Builder {
public:
  explicit Builder(Graph &Nodes);
  ~Builder();

  /// Drops the proposed nodes. New ones would go just before Next; if it is
  /// null, that place is not known and no instruction is reused.
  void start(Node *Next);
  size_t proposedCount() const { return Proposed.size(); }

  Node *constant(const Typed &Ty, llvm::ArrayRef<Lane> Lanes);
  Node *splat(const Typed &Ty, Lane Each);
  Node *apply(unsigned Op, const Typed &Ty, llvm::ArrayRef<Node *> Operands,
              llvm::ArrayRef<int> Mask = {}, unsigned Flags = 0);
  /// A node of no operation, with only its type and Op set.
  Node *blank(unsigned Op, const Typed &Ty);
  int *mask(size_t Length) { return Scratch.Allocate<int>(Length); }

  /// What LLVM's folder makes of Of if all its operands are constant, or null.
  Node *fold(Node *Of);
  /// Whether both apply one operation to the same operands.
  bool isSame(Node *A, Node *B);
  bool hasFeature(llvm::StringRef Names);

  /// What is being rewritten. `apply` returns it for an operation that is the
  /// same, and builds nothing on top of it.
  Node *Subject = nullptr;

private:
  bool spell(Node &New);
  bool canCall(Node &New, const BindingInfo &Spelling);
  Node *findSame(Node &New);

  Graph &Nodes;
  Node *Before = nullptr;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 16> Scratch;
  llvm::SmallVector<Node *, 32> Proposed;
  std::string SubtargetName;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
};

/// What a call is passed, with Operand giving the value of each operand.
llvm::SmallVector<llvm::Value *, 4>
argumentsOf(const Node &Call,
            llvm::function_ref<llvm::Value *(unsigned)> Operand);

} // namespace lanefold

#endif
