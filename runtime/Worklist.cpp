// The order in which roots are tried.
//
// A sweep goes from the last instruction to the first. So a chain is rewritten
// at its end before any link is looked at, and each value's users are settled
// by the time its demand is needed. Costs and demand depend on neighbours that
// can be far off, so only a sweep that changes nothing ends the run.
//
// A long function is swept in windows, and has nodes for only one at a time.

#include "runtime/Engine.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {

constexpr size_t FuelPerRoot = 32, SpareFuel = 64;
/// A root takes time in proportion to its lanes. Those past LongVector come out
/// of a budget, or a function of n instructions on n lanes would take n * n.
constexpr int64_t LongVector = 256, LanesPerRoot = 32, SpareLanes = 1 << 20;

void Engine::start(Function &F, TargetInfoSource Costs) {
  Nodes.start(F);
  Roots.clear();
  Machine.start(F, Costs);
  Legal.start();
  Reported.start(F);
}

bool Engine::nextWindow(bool KeepNodes) {
  for (Node *Stale : Roots) {
    Stale->Order = 0;
    Stale->HasCost = false;
  }
  Roots.clear();
  if (!KeepNodes)
    Nodes.forgetNodes();
  bool Erased = false;
  while (!Pending.isDone() && Roots.size() < WindowRoots) {
    Instruction &I = Pending.take();
    // No operand has a node yet that counts this use.
    if (!KeepNodes && I.use_empty() && !I.getType()->isVoidTy() &&
        !isa<PHINode>(I) && isInstructionTriviallyDead(&I)) {
      erase(I);
      Erased = true;
    } else if (Nodes.mayMatch(I)) {
      Roots.push_back(Nodes.root(I));
    }
  }
  std::reverse(Roots.begin(), Roots.end());
  for (auto [Position, Each] : enumerate(Roots))
    Each->Order = Position + 1;
  return Erased;
}

void Engine::enqueue(Node *Changed) {
  if (Requeues && Changed->Order && !std::exchange(Changed->Queued, true))
    Queue.push_back(Changed);
}

bool Engine::canAfford(const Node &Next) {
  if (Next.Shape <= LongVector)
    return true;
  // The last insert of a chain sees all of it.
  auto IsInsert = [](const Value *V) { return isa<InsertElementInst>(V); };
  if ((IsInsert(Next.IR) && any_of(Next.IR->users(), IsInsert)) ||
      LaneBudget < Next.Shape)
    return false;
  LaneBudget -= Next.Shape;
  return true;
}

bool Engine::sweepWindow() {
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
      if (Next->Is == Node::Applied &&
          (!Next->Callee ||
           isInstructionTriviallyDead(cast<Instruction>(Next->IR)))) {
        Dead.emplace_back(Next, false);
        eraseDead();
        Changed = true;
      }
      continue;
    }
    if (!canAfford(*Next)) {
      Reported.skipped(
          *cast<Instruction>(Next->IR), Nodes.info(*Next),
          "it is one of too many instructions on very long vectors");
      continue;
    }
    if (Reported.wantsAnalysis())
      Nodes.explainMismatches(*cast<Instruction>(Next->IR),
                              [&](const OperationInfo &Op, Refusal Why) {
                                Reported.skipped(*cast<Instruction>(Next->IR),
                                                 Op, Why);
                              });
    Node *Result = rewrite(Next);
    if (!Result)
      continue;
    Changed = true;
    --Fuel;
    commit(Next, Result);
  }
  return Changed;
}

bool Engine::sweep(bool Thorough) {
  MayTry = Requeues = Thorough;
  Pending.rewind();
  bool Changed = false;
  for (bool IsFirst = true; Fuel && !Pending.isDone(); IsFirst = false) {
    Changed |= nextWindow(Thorough && IsFirst && FitsOneWindow);
    FitsOneWindow = IsFirst;
    if (!Thorough)
      LaneBudget += LanesPerRoot * Roots.size();
    if (!Thorough && !Once)
      Fuel += FuelPerRoot * Roots.size();
    Changed |= sweepWindow();
  }
  return Changed;
}

bool Engine::run(Function &F, TargetInfoSource Costs) {
  if (F.hasOptNone() || none_of(instructions(F), [&](const Instruction &I) {
        return Nodes.mayMatch(I, 1);
      }))
    return false;
  start(F, Costs);
  Pending.start(F);
  Fuel = Once ? 1 : SpareFuel;
  LaneBudget = SpareLanes;
  // Trials are dear, so they wait until the plain rules have thinned the code.
  bool Changed = sweep(false);
  while (Fuel && sweep(true))
    Changed = true;
  if (!Fuel && !Once)
    Reported.outOfFuel(F);
  return Changed;
}

Value *Engine::combine(Instruction &I, TargetInfoSource Costs,
                       function_ref<void(Instruction &)> Inserted) {
  Function &F = *I.getFunction();
  if (I.use_empty() || !Nodes.mayMatch(I) || F.hasOptNone())
    return nullptr;
  start(F, Costs);
  MayTry = true;
  Node *Old = Nodes.root(I);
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
