// The order in which roots are tried.
//
// A sweep goes from the last instruction to the first. So a chain is rewritten
// at its end before any link is looked at, and each value's users are settled
// by the time its demand is needed. Costs and demand depend on neighbours that
// can be far off, so only a sweep that changes nothing ends the run.

#include "runtime/Engine.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefold {

void Engine::start(Function &F, CostSource Costs) {
  Nodes.start(F);
  Roots.clear();
  Prices.start(Costs);
  Reported.start(F);
  Dominators.reset();
}

void Engine::collectRoots() {
  for (Node *Stale : Roots) {
    Stale->Order = 0;
    Stale->HasCost = false;
  }
  Roots.clear();
  auto Collect = [&](BasicBlock &Block) {
    for (Instruction &I : Block)
      if (Nodes.mayMatch(I)) {
        Roots.push_back(Nodes.node(&I));
        Roots.back()->Order = Roots.size();
      }
  };
  Function &F = Nodes.function();
  if (succ_empty(&F.getEntryBlock())) {
    Collect(F.getEntryBlock());
    return;
  }
  // This leaves out unreachable blocks, where an instruction may use itself.
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Collect(*Block);
}

void Engine::enqueue(Node *Changed) {
  if (Requeues && Changed->Order && !std::exchange(Changed->Queued, true))
    Queue.push_back(Changed);
}

bool Engine::sweep(bool Thorough) {
  MayTry = Requeues = Thorough;
  Queue = Roots;
  for (Node *Each : Queue)
    Each->Queued = true;

  bool Changed = false;
  while (!Queue.empty() && Fuel) {
    Node *Next = Queue.back();
    Queue.pop_back();
    Next->Queued = false;
    if (!Next->IR)
      continue;
    if (!Next->Uses) {
      if (Next->Is == Node::Applied) {
        eraseDead(Next, false);
        Changed = true;
      }
      continue;
    }
    Node *Result = rewrite(Next);
    if (!Result)
      continue;
    Changed = true;
    --Fuel;
    Result = insert(Result, Next);
    if (Requeues)
      for (User *Each : Next->IR->users())
        if (Node *Affected = Nodes.existing(Each))
          enqueue(Affected);
    replace(Next, Result);
    for (Node *New : Created)
      enqueue(New);
  }
  if (Changed)
    collectRoots();
  return Changed;
}

bool Engine::run(Function &F, CostSource Costs) {
  if (F.hasOptNone() || none_of(instructions(F), [&](const Instruction &I) {
        return Nodes.mayMatch(I);
      }))
    return false;
  start(F, Costs);
  collectRoots();
  constexpr size_t FuelPerRoot = 32, SpareFuel = 64;
  Fuel = Once ? 1 : FuelPerRoot * Roots.size() + SpareFuel;
  // Trials are dear, so they wait until the plain rules have thinned the code.
  bool Changed = sweep(false);
  while (Fuel && sweep(true))
    Changed = true;
  if (!Fuel && !Once)
    Reported.outOfFuel(F);
  return Changed;
}

Value *Engine::combine(Instruction &I, CostSource Costs,
                       function_ref<void(Instruction &)> Inserted) {
  Function &F = *I.getFunction();
  if (I.use_empty() || !Nodes.mayMatch(I) || F.hasOptNone())
    return nullptr;
  start(F, Costs);
  MayTry = true;
  Node *Old = Nodes.node(&I);
  Node *Result = rewrite(Old);
  if (!Result)
    return nullptr;
  Result = insert(Result, Old);
  if (Inserted)
    for (Node *New : Created)
      Inserted(*cast<Instruction>(New->IR));
  return Result->IR;
}

} // namespace lanefold
