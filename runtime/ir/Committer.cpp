#include "runtime/ir/Committer.h"

#include "runtime/ir/Instructions.h"
#include "runtime/lanes/Demand.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {

static CallInst *createCall(Node &N, const Graph &Nodes) {
  Function &Into = Nodes.function();
  Intrinsic::ID Id = Nodes.intrinsic(*N.Spelling);
  if (Id)
    N.Callee = declareIntrinsic(*Into.getParent(), Id, Nodes.signature(N));
  CallInst *Call = CallInst::Create(N.Callee, knownArguments(N));
  Call->setCallingConv(N.Callee->getCallingConv());
  if (!Id)
    Call->setAttributes(
        N.Callee->getAttributes().removeFnAttributes(Into.getContext()));
  if (Into.hasFnAttribute(Attribute::StrictFP))
    Call->addFnAttr(Attribute::StrictFP);
  // A call that may be inlined must have a location.
  if (DISubprogram *Scope = Into.getSubprogram(); Scope && !Id)
    Call->setDebugLoc(DILocation::get(Into.getContext(), 0, 0, Scope));
  return Call;
}

/// Moves an instruction that a result reuses up, if it comes after the root.
void Committer::hoist(Node *Reused) {
  if (hasRunBefore(*Reused, *Root))
    return;
  for (unsigned Position = 0; Position < Nodes.info(*Reused).Arity; ++Position)
    hoist(Nodes.operand(Reused, Position));
  cast<Instruction>(Reused->IR)->moveBefore(*Root->Block, InsertionPoint);
  Reused->Order = Root->Order;
}

Instruction *Committer::createPhi(Node &N) {
  auto &Old = *cast<PHINode>(Root->IR);
  PHINode *Phi =
      PHINode::Create(N.Ty, Old.getNumIncomingValues(), "", Old.getIterator());
  for (auto [Edge, From] : enumerate(Old.blocks())) {
    Phi->addIncoming(N.Incoming[Edge]->IR, From);
    // The transaction does not look through a phi.
    ++latest(N.Incoming[Edge])->Uses;
    forgetDemand(Nodes, N.Incoming[Edge]);
  }
  return Phi;
}

/// The results of one call share it, if it comes shortly before.
Instruction *Committer::createOneResult(Node &N) {
  constexpr unsigned FarthestShared = 16;
  Instruction *Call = createCall(N, Nodes), *Earlier = &*InsertionPoint;
  for (unsigned Left = FarthestShared; Earlier; --Left) {
    Earlier = Left ? Earlier->getPrevNode() : nullptr;
    if (Earlier && Earlier->isIdenticalTo(Call) && !isAnnotated(*Earlier))
      break;
  }
  if (!Earlier) {
    Call->insertInto(InsertionPoint->getParent(), InsertionPoint);
    if (const DebugLoc &Location = cast<Instruction>(Root->IR)->getDebugLoc())
      Call->setDebugLoc(Location);
    return ExtractValueInst::Create(Call, N.Spelling->Field);
  }
  Call->deleteValue();
  // The transaction counted the uses of a call of its own.
  for (Node *Operand : ArrayRef(N.Operands, Nodes.info(N).Arity))
    Operand->Uses -= Operand->Block != nullptr;
  if (Node *Shared = Nodes.existing(Earlier))
    ++Shared->Uses;
  return ExtractValueInst::Create(Earlier, N.Spelling->Field);
}

Instruction *Committer::createOperation(Node &N) {
  for (Node *&Operand : MutableArrayRef(N.Operands, Nodes.info(N).Arity))
    Operand = materialize(Operand);
  Instruction *Made = N.Spelling->Opcode         ? Nodes.instruction(N)
                      : isOneOfSeveralResults(N) ? createOneResult(N)
                                                 : createCall(N, Nodes);
  setFlags(*Made, N.Flags);
  if (Nodes.info(N).Access.Kind)
    setAlignment(*Made, Align(uint64_t{1} << N.AlignmentLog));
  Made->insertInto(InsertionPoint->getParent(), InsertionPoint);
  // In a tree, it may have been proposed for an earlier root.
  N.Order = N.Order ? Root->Order : 0;
  return Made;
}

Node *Committer::materialize(Node *N) {
  N = latest(N);
  if (N->IR) {
    hoist(N);
    forgetDemand(Nodes, N);
    return N;
  }
  Instruction *Made = N->Op ? createOperation(*N) : createPhi(*N);
  if (const DebugLoc &Location = cast<Instruction>(Root->IR)->getDebugLoc())
    Made->setDebugLoc(Location);
  // A splat of a fixed vector is a shuffle from now on.
  bool Respelled =
      isa<ShuffleVectorInst>(Made) && !Nodes.info(*N).HasMask && N->Shape > 0;
  return record(N, Respelled ? Nodes.node(Made) : Nodes.adopt(*N, Made));
}

Node *Committer::record(Node *Proposed, Node *Made) {
  Proposed->Forward = Made;
  Made->Uses = Proposed->Uses;
  Made->Order = Proposed->Order;
  return Created.emplace_back(Made);
}

void Committer::moveTo(Node *Next) {
  Root = Next;
  auto &Replaced = *cast<Instruction>(Root->IR);
  InsertionPoint = isa<PHINode>(Replaced) ? Root->Block->getFirstInsertionPt()
                                          : Replaced.getIterator();
}

void Committer::start(const Rewrite &Found) {
  moveTo(Found.Root);
  ++Nodes.Version;
  Created.clear();
  Released.clear();
  auto &Replaced = *cast<Instruction>(Root->IR);
  Work.Remarks.fired(Work.Changes.rules(), Replaced);
  if (!Found.UsedDemand || !Nodes.function().getSubprogram())
    return;
  // A debugger reads every lane, of the root and of all that those flow into.
  SetVector<Value *> Stale;
  Stale.insert(&Replaced);
  for (size_t Next = 0; Next < Stale.size(); ++Next) {
    replaceDbgUsesWithUndef(cast<Instruction>(Stale[Next]));
    for (User *Reader : Stale[Next]->users())
      if (const Node *Known = Nodes.existing(Reader);
          Known && Known->HasDemand && Known->Demand)
        Stale.insert(Reader);
  }
}

Node *Committer::insert(const Rewrite &Found) {
  start(Found);
  Node *Result = materialize(Found.Result);
  if (!Created.empty() && Root->IR->hasName())
    Result->IR->takeName(Root->IR);
  return Result;
}

/// A shuffle that stays one keeps its instruction, and so its name and users.
void Committer::reshuffle(Node *Result) {
  auto &Shuffle = *cast<ShuffleVectorInst>(Root->IR);
  OperandList Before = usedBy(*Root);
  for (unsigned Position : {0, 1}) {
    Node *&Operand = Result->Operands[Position];
    Operand = materialize(Operand);
    Shuffle.setOperand(Position, Operand->IR);
  }
  if (Shuffle.getShuffleMask() != Result->mask())
    Shuffle.setShuffleMask(Result->mask());
  Graph::forget(Root);
  Root->Forward = record(Result, Nodes.adopt(*Result, &Shuffle));
  release(Before, /*Counted=*/true);
}

void Committer::replaceRoot(Node *Result) {
  // A user with a new constant control reads fewer lanes of its other operands.
  if (Result->isConstant())
    for (User *Reader : Root->IR->users())
      for (Value *Sibling : Reader->operands())
        if (Node *Read = Nodes.existing(Sibling))
          forgetDemand(Nodes, Read);
  if (!Nodes.info(*Root).stores())
    Root->IR->replaceAllUsesWith(Result->IR);
  Root->Forward = Result;
  Dead.emplace_back(Root, Work.Changes.isDead(*Root));
}

void Committer::commit(const Rewrite &Found) {
  assert(!Found.Root->Uses && "the transaction has not replaced the root");
  if (Nodes.info(*Found.Root).HasMask && !Found.Result->IR &&
      Found.Result->Op == Found.Root->Op &&
      !isAnnotated(*cast<Instruction>(Found.Root->IR))) {
    start(Found);
    reshuffle(Found.Result);
  } else {
    replaceRoot(insert(Found));
  }
  eraseDead();
}

void Committer::commit(ArrayRef<Node *> Roots) {
  start({Roots.back()});
  // Nothing is erased until all is made: a later result may need an instruction
  // that only an earlier root uses now.
  for (Node *Next : Roots) {
    moveTo(Next);
    Root->Forward = materialize(Root);
  }
  // The roots' users have seen proposed nodes, which do not last.
  for (auto [Slot, Before] : reverse(Nodes.Shortened))
    *Slot = Before;
  Nodes.Shortened.clear();
  for (Node *Next : Roots) {
    Root = Next;
    replaceRoot(Root->Forward);
  }
  eraseDead();
}

void Committer::commit(const Recurrence &Found) {
  auto &Old = *cast<PHINode>(Found.Old->IR);
  SetVector<Instruction *> Gone;
  Gone.insert(&Old);
  for (const Transaction::Step &Done : Work.Changes.since({}))
    if (Done.Life < 0 && Done.N->IR && Work.Changes.isDead(*Done.N))
      Gone.insert(cast<Instruction>(Done.N->IR));
  start({Found.Old});
  for (const Recurrence::Part &Part : Found.Parts) {
    PHINode *New = PHINode::Create(Part.Phi->Ty, 2, "", Old.getIterator());
    New->setDebugLoc(Old.getDebugLoc());
    New->takeName(Part.Users[0]->IR);
    Part.Phi->Forward = Nodes.node(New);
  }
  // What is made before the loop can serve in it, but not the other way round.
  for (unsigned Edge : {1 - Found.BackEdge, Found.BackEdge}) {
    BasicBlock *From = Old.getIncomingBlock(Edge);
    InsertionPoint = From->getTerminator()->getIterator();
    for (const Recurrence::Part &Part : Found.Parts)
      cast<PHINode>(Part.Phi->Forward->IR)
          ->addIncoming(materialize(Part.Incoming[Edge])->IR, From);
  }
  for (const Recurrence::Part &Part : Found.Parts)
    for (const Node *User : Part.Users) {
      User->IR->replaceAllUsesWith(Part.Phi->Forward->IR);
      Gone.insert(cast<Instruction>(User->IR));
    }
  // They use each other in a cycle.
  for (Instruction *I : Gone)
    I->replaceAllUsesWith(PoisonValue::get(I->getType()));
  for (Instruction *I : Gone)
    erase(*I);
}

bool Committer::eraseUnused(Node *N) {
  Released.clear();
  if (N->Form != Node::Applied ||
      (N->Callee && !isInstructionTriviallyDead(cast<Instruction>(N->IR))))
    return false;
  Dead.emplace_back(N, false);
  eraseDead();
  return true;
}

void Committer::erase(Instruction &Unused) {
  assert(Unused.use_empty() && "erasing an instruction that is used");
  if (Unused.isUsedByMetadata())
    salvageDebugInfo(Unused);
  ++Nodes.Version;
  Pending.forget(Unused);
  Unused.eraseFromParent();
}

Committer::OperandList Committer::usedBy(const Node &User) {
  OperandList Operands;
  for (Use &Operand : cast<Instruction>(User.IR)->operands())
    if (isa<Instruction>(Operand)) {
      // Most are at hand, which saves a lookup.
      Node *Known = User.Op && !User.Callee
                        ? User.Operands[Operand.getOperandNo()]
                        : nullptr;
      Operands.push_back(Known && Known->IR == Operand ? Known
                                                       : Nodes.node(Operand));
    }
  return Operands;
}

/// Each of Operands has just lost a use in the IR.
void Committer::release(ArrayRef<Node *> Operands, bool Counted) {
  for (auto [Position, Operand] : enumerate(Operands)) {
    if (!Counted)
      Uncounted.push_back(Operand);
    forgetDemand(Nodes, Operand);
    auto *Used = cast<Instruction>(Operand->IR);
    if (!Used->use_empty())
      Released.push_back(Operand);
    else if (!is_contained(Operands.take_front(Position), Operand) &&
             (Operand->Form == Node::Applied ||
              isInstructionTriviallyDead(Used)))
      Dead.emplace_back(Operand, Counted && Work.Changes.isDead(*Operand));
  }
}

void Committer::eraseDead() {
  while (!Dead.empty()) {
    auto [Gone, Counted] = Dead.pop_back_val();
    auto &I = *cast<Instruction>(Gone->IR);
    OperandList Operands = usedBy(*Gone);
    Counted &= !isOneOfSeveralResults(*Gone);
    Graph::forget(Gone);
    erase(I);
    release(Operands, Counted);
  }
  // Until now, a count of zero has meant that the transaction saw the node die.
  while (!Uncounted.empty())
    --Uncounted.pop_back_val()->Uses;
}

} // namespace lanefold
