// The only code that changes the IR.

#include "runtime/Engine.h"
#include "runtime/ir/Instructions.h"
#include "runtime/lanes/Demand.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {

static Instruction *createCall(Node &Of, Intrinsic::ID Id, Function &Into) {
  SmallVector<Value *, 4> Arguments = argumentsOf(
      Of, [&](unsigned Position) { return Of.Operands[Position]->IR; });
  if (Id)
    Of.Callee =
        declareIntrinsic(*Into.getParent(), Id, signatureOf(Of.Ty, Arguments));
  CallInst *Call = CallInst::Create(Of.Callee, Arguments);
  Call->setCallingConv(Of.Callee->getCallingConv());
  if (!Id)
    Call->setAttributes(
        Of.Callee->getAttributes().removeFnAttributes(Into.getContext()));
  if (Into.hasFnAttribute(Attribute::StrictFP))
    Call->addFnAttr(Attribute::StrictFP);
  // A call that may be inlined must have a location.
  if (DISubprogram *Scope = Into.getSubprogram(); Scope && !Id)
    Call->setDebugLoc(DILocation::get(Into.getContext(), 0, 0, Scope));
  return Call;
}

void Engine::hoist(Node *Reused, BasicBlock::iterator Where) {
  if (Reused->Block != Root->Block || Reused->Order <= Root->Order)
    return;
  for (unsigned Position = 0; Position < Nodes.info(*Reused).Arity; ++Position)
    hoist(Nodes.operand(Reused, Position), Where);
  cast<Instruction>(Reused->IR)->moveBefore(Where);
  Reused->Order = Root->Order;
}

Node *Engine::materialize(Node *Of, Instruction &Replaced,
                          BasicBlock::iterator Where) {
  Of = latest(Of);
  if (Of->IR) {
    if (!Edges)
      hoist(Of, Where);
    forgetDemand(Nodes, Of);
    return Of;
  }
  const OperationInfo &Info = Nodes.info(*Of);
  Instruction *Made = nullptr;
  // The ledger has counted the new uses, but for those of a phi rule.
  if (Edges && Of->Op == Rules.Phi) {
    PHINode *Phi = PHINode::Create(Of->Ty, Edges->Phi->getNumIncomingValues());
    for (auto [Value, From] : zip(Edges->Incoming[Of], Edges->Phi->blocks())) {
      Phi->addIncoming(Value->IR, From);
      ++Value->Uses;
      forgetDemand(Nodes, Value);
    }
    Made = Phi;
    Where = Replaced.getIterator();
    Of->Is = Node::Opaque;
    Of->Op = 0;
  } else {
    Value *Operands[Node::MostOperands];
    for (unsigned Position = 0; Position < Info.Arity; ++Position) {
      Node *&Operand = Of->Operands[Position];
      Operand = materialize(Operand, Replaced, Where);
      Operand->Uses += Edges.has_value();
      Operands[Position] = Operand->IR;
    }
    const BindingInfo &Spelling = *Of->Spelling;
    Made = Spelling.Opcode
               ? createInstruction(Spelling.Opcode, Spelling.Predicate,
                                   ArrayRef(Operands, Info.Arity),
                                   Info.HasMask ? Of->mask() : ArrayRef<int>(),
                                   Of->Ty)
               : createCall(*Of, Nodes.intrinsic(Spelling),
                            *Replaced.getFunction());
    setFlags(*Made, Of->Flags);
  }
  Made->insertInto(Replaced.getParent(), Where);
  if (Replaced.getDebugLoc())
    Made->setDebugLoc(Replaced.getDebugLoc());
  // A splat of a fixed vector is a shuffle from now on.
  bool Respelled =
      isa<ShuffleVectorInst>(Made) && !Info.HasMask && Of->Shape > 0;
  return enlist(Of, Respelled ? Nodes.node(Made) : Nodes.adopt(*Of, Made));
}

Node *Engine::enlist(Node *Proposed, Node *Made) {
  Proposed->Forward = Made;
  Made->Uses = Proposed->Uses;
  // What replaces a phi does not stand where the phi stood.
  Made->Order = Edges ? 0 : Root->Order;
  Roots.push_back(Made);
  return Created.emplace_back(Made);
}

/// A debugger reads every lane, of the root and of all that its lanes flow
/// into.
void Engine::dropStaleDebugValues() {
  if (!UsedDemand || !Nodes.function().getSubprogram())
    return;
  SetVector<Value *> Stale;
  Stale.insert(Root->IR);
  for (size_t Next = 0; Next < Stale.size(); ++Next) {
    replaceDbgUsesWithUndef(cast<Instruction>(Stale[Next]));
    for (User *Reader : Stale[Next]->users())
      if (const Node *Known = Nodes.existing(Reader);
          Known && Known->HasDemand && Known->Demand)
        Stale.insert(Reader);
  }
}

Node *Engine::insert(Node *Result, Node *Old) {
  dropStaleDebugValues();
  auto &Replaced = *cast<Instruction>(Old->IR);
  Reported.fired(Books.rules(), Replaced);
  Created.clear();
  Result = materialize(Result, Replaced,
                       Edges ? Old->Block->getFirstInsertionPt()
                             : Replaced.getIterator());
  if (!Created.empty() && Replaced.hasName())
    Result->IR->takeName(&Replaced);
  return Result;
}

/// A shuffle that stays one keeps its instruction, and so its name and users.
void Engine::reshuffle(Node *Old, Node *Result) {
  auto &Shuffle = *cast<ShuffleVectorInst>(Old->IR);
  dropStaleDebugValues();
  Reported.fired(Books.rules(), Shuffle);
  Created.clear();
  OperandList Before = usedBy(Shuffle);
  for (unsigned Position : {0, 1}) {
    Node *&Operand = Result->Operands[Position];
    Operand = materialize(Operand, Shuffle, Shuffle.getIterator());
    Shuffle.setOperand(Position, Operand->IR);
  }
  if (Shuffle.getShuffleMask() != Result->mask())
    Shuffle.setShuffleMask(Result->mask());
  Graph::forget(Old);
  Old->Forward = enlist(Result, Nodes.adopt(*Result, &Shuffle));
  release(Before, true);
}

void Engine::commit(Node *Old, Node *Result) {
  auto &Replaced = *cast<Instruction>(Old->IR);
  if (Requeues)
    for (User *Each : Replaced.users())
      if (Node *Affected = Nodes.existing(Each))
        enqueue(Affected);
  if (Nodes.info(*Old).HasMask && !Result->IR && Result->Op == Old->Op &&
      !isDecorated(Replaced))
    reshuffle(Old, Result);
  else
    replace(Old, insert(Result, Old));
  eraseDead();
  for (Node *New : Created)
    enqueue(New);
}

void Engine::replace(Node *Old, Node *Result) {
  // A user with a new constant control reads fewer lanes of its other operands.
  if (Result->isConstant())
    for (User *Each : Old->IR->users())
      for (Value *Sibling : Each->operands())
        if (Node *Read = Nodes.existing(Sibling))
          forgetDemand(Nodes, Read);
  Old->IR->replaceAllUsesWith(Result->IR);
  if (Edges)
    Result->Uses += std::exchange(Old->Uses, 0);
  Old->Forward = Result;
  Dead.emplace_back(Old, !Edges);
}

void Engine::erase(Instruction &Unused) {
  if (Unused.isUsedByMetadata())
    salvageDebugInfo(Unused);
  Pending.forget(Unused);
  Unused.eraseFromParent();
}

Engine::OperandList Engine::usedBy(Instruction &User) {
  OperandList Operands;
  for (Value *Each : User.operand_values())
    if (isa<Instruction>(Each))
      Operands.push_back(Nodes.node(Each));
  return Operands;
}

/// Each of Operands has just lost a use in the IR.
void Engine::release(ArrayRef<Node *> Operands, bool Counted) {
  for (auto [Position, Operand] : enumerate(Operands)) {
    Operand->Uses -= !Counted;
    forgetDemand(Nodes, Operand);
    auto *Used = cast<Instruction>(Operand->IR);
    if (!Used->use_empty())
      enqueue(Operand);
    else if (!is_contained(Operands.take_front(Position), Operand) &&
             (Operand->Is == Node::Applied || isInstructionTriviallyDead(Used)))
      Dead.emplace_back(Operand, Counted && Books.isDead(*Operand));
  }
}

void Engine::eraseDead() {
  while (!Dead.empty()) {
    auto [Gone, Counted] = Dead.pop_back_val();
    auto &I = *cast<Instruction>(Gone->IR);
    OperandList Operands = usedBy(I);
    Graph::forget(Gone);
    erase(I);
    release(Operands, Counted);
  }
}

} // namespace lanefold
