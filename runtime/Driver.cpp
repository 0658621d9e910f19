// A sweep goes from the last instruction to the first. So a chain is rewritten
// at its end before any link is looked at, and each value's users are settled
// by the time its demand is needed. Costs and demand depend on neighbours that
// can be far off, so only a sweep that changes nothing ends the run.
//
// A long function is swept in windows, and has nodes for only one at a time.

#include "runtime/Driver.h"

#include "runtime/ir/Prefetch.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned DeepestTrial = 10;
constexpr size_t FuelPerRoot = 32, SpareFuel = 64;
/// A root takes time in proportion to its lanes. Those past LongVector come out
/// of a budget, or a function of n instructions on n lanes would take n * n.
constexpr int64_t LongVector = 256, LanesPerRoot = 32, SpareLanes = 1 << 20;

void Driver::start(Function &F, TargetInfoSource Costs) {
  Window.clear();
  Work.Nodes.start(F);
  Work.Machine.start(F, Costs);
  Work.Legal.start();
  Work.Facts.start();
  Work.Remarks.start(F);
}

bool Driver::nextWindow(bool KeepNodes) {
  for (Node *Stale : Window)
    Stale->Order = 0;
  Window.clear();
  if (!KeepNodes)
    Work.Nodes.forgetNodes();
  bool Erased = false;
  while (!Pending.isDone() && Window.size() < WindowRoots) {
    Instruction &I = Pending.take();
    // No operand has a node yet that counts this use.
    if (!KeepNodes && I.use_empty() && !I.getType()->isVoidTy() &&
        !isa<PHINode>(I) && isInstructionTriviallyDead(&I)) {
      Edits.erase(I);
      Erased = true;
    } else if (Work.Nodes.mayMatch(I)) {
      Window.push_back(Work.Nodes.root(I));
    }
  }
  std::reverse(Window.begin(), Window.end());
  for (auto [Position, Root] : enumerate(Window))
    Root->Order = Position + 1;
  return Erased;
}

bool Driver::canAfford(const Node &Root) {
  if (Root.Shape <= LongVector)
    return true;
  // The last insert of a chain sees all of it.
  auto IsInsert = [](const Value *V) { return isa<InsertElementInst>(V); };
  if ((IsInsert(Root.IR) && any_of(Root.IR->users(), IsInsert)) ||
      LaneBudget < Root.Shape) {
    Work.Remarks.skipped(
        Root, Work.Nodes.info(Root),
        "it is one of too many instructions on very long vectors");
    return false;
  }
  LaneBudget -= Root.Shape;
  return true;
}

/// Of the rewrite that the transaction holds.
bool Driver::mayCommit(Node &Root) {
  if (Stakes.admits(Work.Judged, Root))
    return Report::allowsRewrite();
  if (!Stakes.isPassed())
    Work.Remarks.refused(Work.Changes.rules().front(),
                         *cast<Instruction>(Root.IR), Work.Judged);
  return false;
}

Rewrite Driver::rewrite(Node *Root, Sweep Kind) {
  if (!Root->Op && Root->Flags)
    Work.Nodes.identify(*Root);
  if (Work.Remarks.wantsAnalysis())
    Work.Nodes.explainMismatches(*Root,
                                 [&](const OperationInfo &Op, Refusal Why) {
                                   Work.Remarks.skipped(*Root, Op, Why);
                                 });
  if (Work.Remarks.wantsAnalysis() && Root->Op && Kind == Sweep::Quick)
    Work.Remarks.priced(*Root, Work.Profit.Model.of(*Root, *Root));
  Work.Changes.begin(Root->Block);
  Work.Build.start(Root);
  Work.Judged = {};
  Rewrite Found;
  if (Root->Form == Node::Applied)
    Found =
        rewriteOperation(Work, Root, Kind == Sweep::Quick ? 0 : DeepestTrial);
  else if (isa<PHINode>(Root->IR))
    Found = rewritePhi(Work, Root);
  // A value that serves for another lives longer, and may take a register.
  if (Work.Judged.Basis == Decision::Removal &&
      (Found.UsedDemand || Work.Build.HasReused))
    Work.Judged.Basis = Decision::Estimate;
  if (Found.Result && mayCommit(*Root))
    return Found;
  Work.Changes.rollBack({});
  Work.Nodes.conceal(*Root);
  return {};
}

void Driver::revisit(ArrayRef<Node *> Affected, Sweep Kind) {
  if (Kind == Sweep::Thorough)
    for (Node *N : Affected)
      if (N && N->Order && !std::exchange(N->Queued, true))
        Queue.push_back(N);
}

void Driver::commit(const Rewrite &Found, Sweep Kind) {
  --Fuel;
  if (Kind == Sweep::Thorough)
    for (User *Reader : Found.Root->IR->users())
      revisit(Work.Nodes.existing(Reader), Kind);
  Edits.commit(Found);
  revisit(Edits.released(), Kind);
  revisit(Edits.created(), Kind);
  append_range(Window, Edits.created());
}

bool Driver::commitTree(Node *Root) {
  ArrayRef<Node *> Roots = Trees.rewrite(Root);
  if (Roots.empty() || !mayCommit(*Root)) {
    Work.Changes.rollBack({});
    return false;
  }
  --Fuel;
  Edits.commit(Roots);
  revisit(Edits.released(), Sweep::Thorough);
  revisit(Edits.created(), Sweep::Thorough);
  append_range(Window, Edits.created());
  return true;
}

bool Driver::sweepWindow(Sweep Kind) {
  Trees.forgetTried();
  Queue = Window;
  for (Node *Root : Queue)
    Root->Queued = true;
  unsigned FirstChanged = UINT_MAX;
  bool Changed = false;
  while (!Queue.empty() && Fuel && !Stakes.isPassed()) {
    Node *Root = Queue.back();
    Queue.pop_back();
    Root->Queued = false;
    if (!Root->IR || Root->SettledIn == Work.Nodes.Version)
      continue;
    if (!Root->Uses) {
      Changed |= Edits.eraseUnused(Root);
      revisit(Edits.released(), Kind);
    } else if (Rewrite Found =
                   canAfford(*Root) ? rewrite(Root, Kind) : Rewrite();
               Found.Result) {
      if (Kind == Sweep::Quick && FirstChanged == UINT_MAX)
        prefetchNames(Queue);
      FirstChanged = std::min(FirstChanged, Root->Order);
      commit(Found, Kind);
      Changed = true;
    } else if (Kind == Sweep::Thorough && commitTree(Root)) {
      FirstChanged = 0;
      Changed = true;
    } else if (Kind == Sweep::Thorough && Root->Order < FirstChanged &&
               !Trees.hasStaleTries() && !Stakes.isHolding()) {
      // From there on, new instructions share an Order until the next sweep.
      Root->SettledIn = Work.Nodes.Version;
    }
  }
  assert(Work.Nodes.agreesWithIR() &&
         "a node is out of step with its instruction");
  return Changed;
}

bool Driver::sweep(Sweep Kind) {
  Pending.rewind();
  Stakes.startSweep();
  bool Changed = false;
  size_t Windows = 0;
  for (; Fuel && !Pending.isDone() && !Stakes.isPassed(); ++Windows) {
    Changed |=
        nextWindow(Kind == Sweep::Thorough && !Windows &&
                   WindowsInLastSweep == 1 && !Work.Nodes.HasCoarseDemand);
    if (Kind == Sweep::Quick) {
      LaneBudget += LanesPerRoot * Window.size();
      Fuel += Chosen.Once ? 0 : FuelPerRoot * Window.size();
    }
    Changed |= sweepWindow(Kind);
    if (Changed)
      Stakes.noteChange();
  }
  WindowsInLastSweep = Windows;
  return Changed;
}

bool Driver::splitRecurrences(Function &F) {
  SmallVector<PHINode *> Candidates;
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis())
      if (mayBeRecurrence(Phi))
        Candidates.push_back(&Phi);
  bool Changed = false;
  for (PHINode *Phi : Candidates) {
    if (Stakes.isPassed())
      break;
    // The transaction of a recurrence leaves the nodes' counts spoiled.
    Window.clear();
    WindowsInLastSweep = 0;
    Work.Nodes.forgetNodes();
    if (Recurrence Found = rewriteRecurrence(Work, *Phi);
        Fuel && !Found.Parts.empty() && mayCommit(*Found.Old)) {
      --Fuel;
      Edits.commit(Found);
      Changed = true;
    }
  }
  return Changed;
}

bool Driver::run(Function &F, TargetInfoSource Costs) {
  if (F.isDeclaration() || F.hasOptNone())
    return false;
  prefetchInstructions(F);
  if (none_of(instructions(F), [&](const Instruction &I) {
        return Work.Nodes.mayMatch(I, /*Reach=*/1);
      }))
    return false;
  start(F, Costs);
  Pending.start(F);
  Stakes.start(Chosen.Once || Chosen.Eager ? nullptr : &F);
  SaveAndRestore Reads(Work.Loads.MayFindLoads,
                       any_of(instructions(F), [](const Instruction &I) {
                         return isa<LoadInst, CallInst>(I);
                       }));
  Fuel = Chosen.Once ? 1 : SpareFuel;
  LaneBudget = SpareLanes;
  bool Changed = false;
  do {
    Changed |= sweep(Sweep::Quick);
    while (Fuel && !Stakes.isPassed() &&
           (sweep(Sweep::Thorough) || splitRecurrences(F)))
      Changed = true;
  } while (Fuel && Stakes.isPassed());
  if (!Fuel && !Chosen.Once)
    Work.Remarks.outOfFuel(F);
  return Changed;
}

Value *Driver::combine(Instruction &I, TargetInfoSource Costs,
                       function_ref<void(Instruction &)> Inserted) {
  Function &F = *I.getFunction();
  if (I.use_empty() || !Work.Nodes.mayMatch(I) || F.hasOptNone())
    return nullptr;
  start(F, Costs);
  Stakes.start(nullptr);
  Rewrite Found = rewrite(Work.Nodes.root(I), Sweep::Thorough);
  if (!Found.Result)
    return nullptr;
  Value *Result = Edits.insert(Found)->IR;
  if (Inserted)
    for (Node *New : Edits.created())
      Inserted(*cast<Instruction>(New->IR));
  return Result;
}

} // namespace lanefold
