// The function as nodes. They are made as rules come to look at them, and
// rewrites are tried out on them, so that the IR changes only on commit.

#ifndef LANEFOLD_RUNTIME_IR_GRAPH_H
#define LANEFOLD_RUNTIME_IR_GRAPH_H

#include "lanefold/Runtime.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/Allocator.h"

namespace lanefold {

/// Why something cannot be done, in words for the user. Null if it can.
using Refusal = const char *;
constexpr Refusal WouldStay = "an instruction that it must remove would stay";

Typed describe(llvm::Type *Ty);
Lane laneOf(const llvm::APInt &Bits);

/// What a call is passed, with Operand giving the value of each operand.
llvm::SmallVector<llvm::Value *, 4>
argumentsOf(const Node &Call,
            llvm::function_ref<llvm::Value *(unsigned)> Operand);

/// With undef for each operand that is only proposed.
llvm::SmallVector<llvm::Value *, 4> knownArguments(const Node &Call);

/// Whether it is an extractvalue of a call, which holds its operands.
inline bool isOneOfSeveralResults(const Node &N) {
  return N.Spelling && N.Spelling->Field >= 0;
}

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
  /// Whether Block is a loop by itself.
  bool isLoop(const llvm::BasicBlock *Block) {
    if (std::exchange(LastBlock, Block) != Block)
      LastIsLoop = llvm::is_contained(llvm::successors(Block), Block);
    return LastIsLoop;
  }
  llvm::Function &function() const { return *Current; }
  const OperationInfo &info(const Node &N) const {
    return Rules.Operations.data()[N.Op];
  }

  Node *node(llvm::Value *N) {
    Node *&Slot = Nodes[N];
    return Slot && Slot->IR ? Slot : Slot = load(N);
  }
  /// Unlike another node, it has all its uses counted, however many.
  Node *root(llvm::Instruction &I);
  /// A flag such as `nsz` lets an instruction choose its result. If the
  /// definition leaves that out, a rule that looked through it could choose
  /// otherwise than its other users see. So it is opaque but while it is the
  /// root.
  bool hasUnprovedChoice(const Node &N) const {
    return N.Flags & ~info(N).Flags & (NoSignedZeros | LooseFlags);
  }
  void identify(Node &N);
  void conceal(Node &N);
  Node *poison(llvm::Type *Ty);
  Node *index(int64_t Number);
  Node *existing(llvm::Value *N) const {
    Node *Found = Nodes.lookup(N);
    return Found && Found->IR ? Found : nullptr;
  }
  Node *operand(Node *N, unsigned Position) {
    Node *Found = N->Operands[Position];
    return Found && !Found->Forward ? Found : loadOperand(N, Position);
  }
  Node *loadOperand(Node *N, unsigned Position);
  /// Brings N->Operands up to date, for the code that reads them directly.
  void loadOperands(Node *N) {
    for (unsigned Position = 0; Position < info(*N).Arity; ++Position)
      operand(N, Position);
  }

  /// Operands that were moved on to a replacement, and what they were before.
  /// Whoever takes a replacement back must put these back too.
  llvm::SmallVector<std::pair<Node **, Node *>> Shortened;

  /// Whether the operation only copies lanes, given its constant operands.
  bool isLaneMove(Node *N) {
    const OperationInfo &Info = info(*N);
    return Info.Source &&
           (Info.HasMask || N->Traceable || hasConstantControls(N));
  }
  bool movesLanesOrBits(Node *N) {
    return N->Op == Rules.Bitcast ? N->Shape >= 0 : isLaneMove(N);
  }
  /// Whether some rule might have I as its root, with a vector at most Reach
  /// operands below.
  bool mayMatch(const llvm::Instruction &I, unsigned Reach = UINT_MAX) const {
    return RootOpcodes[I.getOpcode()] &&
           (I.getType()->isVectorTy() || isNearVector(I, Reach)) &&
           (!llvm::isa<llvm::CallInst, llvm::CmpInst, llvm::ExtractValueInst>(
                I) ||
            candidates(I));
  }

  /// The type of N's instruction, which for a store is void.
  llvm::Type *resultType(const Node &N) const {
    return info(N).stores() ? llvm::Type::getVoidTy(N.Ty->getContext()) : N.Ty;
  }
  /// In no block yet. N is no call, and its operands are in the IR.
  llvm::Instruction *instruction(const Node &N) const;
  /// For assertions: whether all use counts and operands are those of the IR.
  bool agreesWithIR() const;
  /// The lasting node for a proposed one that has become Made.
  Node *adopt(const Node &Proposed, llvm::Instruction *Made);
  /// To be called before Gone is erased.
  static void forget(Node *Gone);

  /// Says why an instruction is not each of the operations that are spelled as
  /// it is.
  void explainMismatches(
      const Node &Known,
      llvm::function_ref<void(const OperationInfo &, Refusal)> Tell);
  /// The calls that have nodes.
  llvm::ArrayRef<Node *> calls() const { return Calls; }
  bool spellsOperation(llvm::StringRef Callee) const {
    return ByCallee.contains(Callee);
  }
  llvm::Intrinsic::ID intrinsic(const BindingInfo &Spelling) const {
    return Intrinsics.lookup(&Spelling);
  }
  /// Of the call that spells N, whose operands are loaded. Null if no intrinsic
  /// gives such a result.
  llvm::FunctionType *signature(const Node &N) const;

  template <typename Entry> Entry *allocate(size_t Count) {
    return Arena.Allocate<Entry>(Count);
  }

  const RuleSet &Rules;
  /// Goes up with every change to the IR.
  unsigned Version = 1;
  /// Whether some cached demand was cut short, and so depends on who asked
  /// first.
  bool HasCoarseDemand = false;
  /// Stands first among the operands of an operation that has none.
  Node NoOperand{};

private:
  struct Candidate {
    uint16_t Op;
    const BindingInfo *Spelling;
  };
  using Candidates = llvm::SmallVector<Candidate, 1>;

  /// LLVM's own hash puts instructions that were made in a row into clusters.
  struct Scattered : llvm::DenseMapInfo<llvm::Value *> {
    static unsigned getHashValue(const llvm::Value *Key) {
      constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
      return reinterpret_cast<uintptr_t>(Key) * GoldenRatio >> 32;
    }
  };

  bool isNearVector(const llvm::Instruction &I, unsigned Reach) const;
  bool hasConstantControls(Node *N);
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
  const llvm::BasicBlock *LastBlock = nullptr;
  bool LastIsLoop = false;
  /// The constants that rules ask for most.
  Node *LastPoison = nullptr;
  std::array<Node *, 16> LowIndices{};

  std::array<bool, llvm::Instruction::OtherOpsEnd> RootOpcodes{};
  std::vector<Candidates> ByOpcode, ByPredicate;
  llvm::DenseMap<llvm::Intrinsic::ID, Candidates> ByIntrinsic;
  llvm::StringMap<Candidates> ByCallee;
  llvm::DenseMap<const BindingInfo *, llvm::Intrinsic::ID> Intrinsics;
};

/// The lanes of ToBits that share bits with a lane of FromBits, after a
/// bitcast.
inline auto overlap(int64_t Lane, int64_t FromBits, int64_t ToBits) {
  return llvm::seq_inclusive(Lane * FromBits / ToBits,
                             ((Lane + 1) * FromBits - 1) / ToBits);
}

/// What N has become.
inline Node *latest(Node *N) {
  while (N->Forward)
    N = N->Forward;
  return N;
}

} // namespace lanefold

#endif
