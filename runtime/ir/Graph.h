// The function as nodes. They are made as rules come to look at them, and
// rewrites are tried out on them, so that the IR changes only on commit.

#ifndef LANEFOLD_RUNTIME_IR_GRAPH_H
#define LANEFOLD_RUNTIME_IR_GRAPH_H

#include "lanefold/Runtime.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Allocator.h"

namespace lanefold {

Typed describe(llvm::Type *Ty);

class Graph {
public:
  explicit Graph(const RuleSet &Rules);

  /// Forgets every node.
  void start(llvm::Function &Next);
  llvm::Function &function() const { return *Current; }
  const OperationInfo &info(const Node &Of) const {
    return Rules.Operations.data()[Of.Op];
  }

  Node *node(llvm::Value *Of) {
    Node *&Slot = Nodes[Of];
    return Slot && Slot->IR ? Slot : Slot = load(Of);
  }
  /// Unlike another node, it has all its uses counted, however many.
  Node *root(llvm::Instruction &I);
  Node *poison(llvm::Type *Ty);
  Node *index(int64_t Number);
  Node *existing(llvm::Value *Of) const {
    Node *Found = Nodes.lookup(Of);
    return Found && Found->IR ? Found : nullptr;
  }
  Node *operand(Node *Of, unsigned Position) {
    Node *Found = Of->Operands[Position];
    return Found && !Found->Forward ? Found : loadOperand(Of, Position);
  }
  Node *loadOperand(Node *Of, unsigned Position);
  /// Brings Of->Operands up to date, for the code that reads them directly.
  void loadOperands(Node *Of) {
    for (unsigned Position = 0; Position < info(*Of).Arity; ++Position)
      operand(Of, Position);
  }

  /// Operands that were moved on to a replacement, and what they were before.
  /// Whoever takes a replacement back must put these back too.
  llvm::SmallVector<std::pair<Node **, Node *>> Shortened;

  /// Whether the operation only copies lanes, given its constant operands.
  bool isLaneMove(Node *Of) {
    return info(*Of).Source && (Of->Traceable || hasConstantControls(Of));
  }
  bool movesLanesOrBits(Node *Of) {
    return Of->Op == Rules.Bitcast ? Of->Shape >= 0 : isLaneMove(Of);
  }
  /// Whether some rule might have I as its root, with a vector at most Reach
  /// operands below.
  bool mayMatch(const llvm::Instruction &I, unsigned Reach = UINT_MAX) const {
    return RootOpcodes[I.getOpcode()] &&
           (I.getType()->isVectorTy() || isNearVector(I, Reach)) &&
           (!llvm::isa<llvm::CallInst, llvm::CmpInst>(I) || candidates(I));
  }

  /// The lasting node for a proposed one that has become Made.
  Node *adopt(const Node &Proposed, llvm::Instruction *Made);
  /// To be called before Gone is erased.
  static void forget(Node *Gone);

  /// Whether the function is known to call Callee.
  bool calls(const llvm::Function *Callee) const {
    return Callees.contains(Callee);
  }
  llvm::Intrinsic::ID intrinsic(const BindingInfo &Spelling) const {
    return Intrinsics.lookup(&Spelling);
  }
  template <typename Entry> Entry *allocate(size_t Count) {
    return Arena.Allocate<Entry>(Count);
  }

  const RuleSet &Rules;

private:
  struct Candidate {
    uint16_t Op;
    const BindingInfo *Spelling;
  };
  using Candidates = llvm::SmallVector<Candidate, 1>;

  /// LLVM's own hash puts instructions that were made in a row into clusters.
  struct Scattered : llvm::DenseMapInfo<llvm::Value *> {
    static unsigned getHashValue(const llvm::Value *Key) {
      return reinterpret_cast<uintptr_t>(Key) * 0x9e3779b97f4a7c15 >> 32;
    }
  };

  bool isNearVector(const llvm::Instruction &I, unsigned Reach) const;
  bool hasConstantControls(Node *Of);
  Node *load(llvm::Value *From);
  void loadConstant(Node &Into, const llvm::Constant &From);
  const Candidates *candidates(const llvm::Instruction &I) const;
  bool recognize(Node &Into, llvm::Instruction &I, Candidate As);

  llvm::Function *Current = nullptr;
  /// The node of an erased instruction stays, with no IR.
  llvm::SmallDenseMap<llvm::Value *, Node *, 256, Scattered> Nodes;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 20> Arena;
  llvm::SmallPtrSet<const llvm::Function *, 8> Callees;
  /// The constants that rules ask for most.
  Node *LastPoison = nullptr;
  std::array<Node *, 16> LowIndices{};

  std::array<bool, llvm::Instruction::OtherOpsEnd> RootOpcodes{};
  std::vector<Candidates> ByOpcode, ByPredicate;
  llvm::DenseMap<llvm::Intrinsic::ID, Candidates> ByIntrinsic;
  llvm::StringMap<Candidates> ByCallee;
  llvm::DenseMap<const BindingInfo *, llvm::Intrinsic::ID> Intrinsics;
};

/// What Of has become.
inline Node *latest(Node *Of) {
  while (Of->Forward)
    Of = Of->Forward;
  return Of;
}

} // namespace lanefold

#endif
