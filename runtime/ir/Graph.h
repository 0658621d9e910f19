// The function as nodes. They are made as rules come to look at them, and
// rewrites are tried out on them, so that the IR changes only on commit.

#ifndef LANEFOLD_RUNTIME_IR_GRAPH_H
#define LANEFOLD_RUNTIME_IR_GRAPH_H

#include "lanefold/Runtime.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Allocator.h"

namespace lanefold {

/// Why something cannot be done, in words for the user. Null if it can.
using Refusal = const char *;

Typed describe(llvm::Type *Ty);

/// What a call is passed, with Operand giving the value of each operand.
llvm::SmallVector<llvm::Value *, 4>
argumentsOf(const Node &Call,
            llvm::function_ref<llvm::Value *(unsigned)> Operand);

/// Whether Value is in the IR, and no later instruction that a rewrite of Root
/// would move up. What ValueTracking knows of one may rest on where it stands.
inline bool hasRunBefore(const Node &Value, const Node &Root) {
  return Value.IR && (Value.Block != Root.Block || Value.Order <= Root.Order ||
                      llvm::isa<llvm::PHINode>(Root.IR));
}

class Graph {
public:
  explicit Graph(const RuleSet &Rules);

  void start(llvm::Function &Next);
  void forgetNodes();
  /// No rewrite changes it.
  const llvm::DominatorTree &dominators();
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

  /// Says why I is not each of the operations that are spelled as it is.
  void explainMismatches(
      llvm::Instruction &I,
      llvm::function_ref<void(const OperationInfo &, Refusal)> Tell);
  /// The calls that have nodes.
  llvm::ArrayRef<Node *> calls() const { return Calls; }
  bool spellsOperation(llvm::StringRef Callee) const {
    return ByCallee.contains(Callee);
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
  Refusal recognize(Node &Into, llvm::Instruction &I, Candidate As);

  llvm::Function *Current = nullptr;
  /// The node of an erased instruction stays, with no IR.
  llvm::SmallDenseMap<llvm::Value *, Node *, 256, Scattered> Nodes;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1 << 20> Arena;
  llvm::SmallVector<Node *> Calls;
  std::optional<llvm::DominatorTree> Dominators;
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
