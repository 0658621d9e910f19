// Decides whether a function may hold an instruction that a rule proposes. A
// proof says what the instruction computes. It does not say that the IR is
// valid, that the backend can select it, or that the processor can run it here.

#ifndef LANEFOLD_RUNTIME_IR_LEGALITY_H
#define LANEFOLD_RUNTIME_IR_LEGALITY_H

#include "runtime/ir/Graph.h"
#include "runtime/ir/Target.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/EHPersonalities.h"

namespace lanefold {

inline constexpr Refusal OtherTypes =
    "LLVM has no such instruction at these types";

/// Why a call of Callee is more than the operation Info, or null. Call is null
/// for one that is still to be made.
Refusal checkEffects(const llvm::Function &Callee, const llvm::CallInst *Call,
                     const OperationInfo &Info);

class Legality {
public:
  Legality(Graph &Nodes, Target &Machine) : Nodes(Nodes), Machine(Machine) {}

  /// Forgets what it knew of the last function.
  void start();
  /// Why New, as it is spelled, cannot be part of what replaces Root; or null.
  /// It sets the Callee of a call to a function that is no intrinsic.
  Refusal check(Node &New, const Node &Root);

private:
  using NodeList = llvm::SmallVector<const Node *, Node::MostOperands + 1>;
  NodeList operandsAndResult(const Node &New) const;

  Refusal checkInstruction(const Node &New) const;
  Refusal checkIntrinsic(Node &New, const Node &Root);
  Refusal checkTargetIntrinsic(const Node &New);
  Refusal checkFunction(Node &New, const Node &Root);
  Refusal checkAttributes(const Node &New, llvm::AttributeList Attributes,
                          const Node &Root) const;
  Refusal checkFloatingPoint(const Node &New, const Node &Root);
  Refusal checkVectorTypes(const Node &New);

  bool passesVerifier(const Node &New);
  bool hasCalled(const llvm::Function *Callee, const Node &Root);
  bool implementsOperation();
  bool isInFunclet(llvm::BasicBlock *Block);

  Graph &Nodes;
  Target &Machine;
  llvm::DenseSet<std::pair<const BindingInfo *, llvm::FunctionType *>> Verified;
  llvm::DenseMap<std::pair<llvm::Intrinsic::ID, llvm::FunctionType *>,
                 llvm::AttributeList>
      IntrinsicAttributes;
  std::optional<bool> ImplementsOperation;
  llvm::DenseMap<llvm::BasicBlock *, llvm::ColorVector> Funclets;
};

} // namespace lanefold

#endif
