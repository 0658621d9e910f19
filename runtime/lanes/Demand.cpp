#include "runtime/lanes/Demand.h"

#include "runtime/ir/Instructions.h"

#include "llvm/ADT/bit.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Past these, every lane counts as demanded. What is cut off depends on who
/// asks first, so the cut is far. Each window would walk anew what is outside
/// it, where a step therefore counts for more.
constexpr unsigned DeepestUser = 256, StepOutsideWindow = 32, MostUses = 64;

size_t wordCount(const Node &N) { return divideCeil(N.length(), 64); }

bool hasUndefControl(const Graph &Nodes, const Node &User) {
  const OperationInfo &Info = Nodes.info(User);
  for (unsigned Position = 0; Position < Info.Arity; ++Position)
    if (const Node &Control = *User.Operands[Position];
        (Info.Controls & ~Info.Indices) >> Position & 1 &&
        any_of(ArrayRef(Control.Lanes, Control.length()),
               [](const Lane &Held) { return Held.State == Lane::Undef; }))
      return true;
  return false;
}

LaneSet demand(Graph &Nodes, Node *N, unsigned Depth);

/// Adds the lanes of N that User reads to Lanes; false if it may read them
/// all.
bool addReads(Graph &Nodes, Node *N, uint64_t *Lanes, Node *User,
              unsigned Depth) {
  const OperationInfo &Info = Nodes.info(*User);
  bool IsBitcast = User->Op && User->Op == Nodes.Rules.Bitcast;
  if (User->Shape < 0 ||
      (!IsBitcast && !Info.Coarse.Lanes && !Info.Exact.Lanes) ||
      isAnnotated(*cast<Instruction>(User->IR)))
    return false;
  // On a call, these flags speak of every lane of every argument.
  if (User->Callee && !Info.Lanewise &&
      User->Flags & ~Info.Flags & (NoNaNs | NoInfinities))
    return false;
  LaneReader Reader{0, N->length(), Lanes};
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    Node *Operand = Nodes.operand(User, Position);
    if (Operand->Shape < 0)
      return false;
    Reader.Operands |= (Operand == N) << Position;
  }
  bool IsExact = Info.Exact.Lanes && Nodes.isLaneMove(User) &&
                 !hasUndefControl(Nodes, *User);
  const Reads &Known = IsExact ? Info.Exact : Info.Coarse;
  if (!IsBitcast && (!Known.Lanes || Known.Whole & Reader.Operands))
    return false;

  LaneSet Wanted =
      demand(Nodes, User, Depth + (User->Order ? 1 : StepOutsideWindow));
  if (IsBitcast && !Wanted.Words)
    return false;
  int64_t Patched =
      IsExact && Info.Patched && Reader.Operands == 1 ? Info.Patched(User) : -1;
  if (Info.Lanewise || (Patched >= 0 && Patched < N->length())) {
    if (!Wanted.Words && Patched < 0)
      return false;
    for (size_t Word = 0; Word < wordCount(*N); ++Word) {
      uint64_t Passed = Wanted.Words ? Wanted.Words[Word] : ~uint64_t{0};
      if (Patched >= 0 && static_cast<size_t>(Patched / 64) == Word)
        Passed &= ~(uint64_t{1} << Patched % 64);
      Lanes[Word] |= Passed;
    }
    if (Patched >= 0 && Wanted[Patched])
      Known.Lanes(User, Patched, Reader);
    return true;
  }
  for (int64_t Lane = 0; Lane < User->length(); ++Lane) {
    if (!Wanted[Lane])
      continue;
    if (!IsBitcast) {
      Known.Lanes(User, Lane, Reader);
      continue;
    }
    for (int64_t Overlapped : overlap(Lane, User->Bits, N->Bits))
      Reader.read(0, Overlapped);
  }
  return true;
}

bool isFull(const Node &N, const uint64_t *Lanes) {
  size_t Last = wordCount(N) - 1;
  return std::all_of(Lanes, Lanes + Last,
                     [](uint64_t Word) { return !~Word; }) &&
         countr_one(Lanes[Last]) >=
             N.length() - static_cast<int64_t>(64 * Last);
}

LaneSet demand(Graph &Nodes, Node *N, unsigned Depth) {
  if (N->HasDemand)
    return {N->Demand};
  if (N->Shape <= 0 || N->Uses > MostUses)
    return {};
  if (Depth > DeepestUser) {
    Nodes.HasCoarseDemand = true;
    return {};
  }
  size_t Words = wordCount(*N);
  uint64_t *Lanes =
      Words == 1 ? &N->FewDemanded : Nodes.allocate<uint64_t>(Words);
  std::fill_n(Lanes, Words, 0);

  // In an unreachable block an instruction may be its own user. Until the set
  // is complete, whoever asks is told that every lane is read.
  N->HasDemand = true;
  N->Demand = nullptr;
  bool All = any_of(N->IR->users(), [&](User *Reader) {
    return Reader->getType()->isVoidTy() ||
           !addReads(Nodes, N, Lanes, Nodes.node(Reader), Depth) ||
           isFull(*N, Lanes);
  });
  N->Demand = All ? nullptr : Lanes;
  return {N->Demand};
}

} // namespace

LaneSet demandOf(Graph &Nodes, Node *N) { return demand(Nodes, N, 0); }

void forgetDemand(Graph &Nodes, Node *N) {
  if (!N->HasDemand)
    return;
  SmallVector<Node *> Stale{N};
  N->HasDemand = false;
  while (!Stale.empty()) {
    Node *Next = Stale.pop_back_val();
    for (unsigned Position = 0; Position < Nodes.info(*Next).Arity; ++Position)
      if (Node *Operand = Next->Operands[Position];
          Operand && std::exchange(latest(Operand)->HasDemand, false))
        Stale.push_back(latest(Operand));
  }
}

} // namespace lanefold
