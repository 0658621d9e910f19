#include "runtime/lanes/Demand.h"

#include "runtime/ir/Instructions.h"

#include "llvm/ADT/bit.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Past these, every lane counts as demanded.
constexpr unsigned DeepestUser = 8, MostUses = 64;

size_t wordCount(const Node &Of) { return divideCeil(Of.length(), 64); }

bool hasUndefControl(const Graph &Nodes, const Node &User) {
  const OperationInfo &Info = Nodes.info(User);
  for (unsigned Position = 0; Position < Info.Arity; ++Position)
    if (const Node &Control = *User.Operands[Position];
        (Info.Controls & ~Info.Indices) >> Position & 1 &&
        any_of(ArrayRef(Control.Lanes, Control.length()),
               [](const Lane &Each) { return Each.Is == Lane::Undef; }))
      return true;
  return false;
}

LaneSet demand(Graph &Nodes, Node *Of, unsigned Depth);

/// Adds the lanes of Of that User reads to Lanes; false if it may read them
/// all.
bool addReads(Graph &Nodes, Node *Of, uint64_t *Lanes, Node *User,
              unsigned Depth) {
  const OperationInfo &Info = Nodes.info(*User);
  bool IsBitcast = User->Op && User->Op == Nodes.Rules.Bitcast;
  if (User->Shape < 0 ||
      (!IsBitcast && !Info.Coarse.Lanes && !Info.Exact.Lanes) ||
      isDecorated(*cast<Instruction>(User->IR)))
    return false;
  // On a call, these flags speak of every lane of every argument.
  if (User->Callee && !Info.Lanewise &&
      User->Flags & ~Info.Flags & (NoNaNs | NoInfinities))
    return false;
  LaneReader Reader{0, Of->length(), Lanes};
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    Node *Operand = Nodes.operand(User, Position);
    if (Operand->Shape < 0)
      return false;
    Reader.Operands |= (Operand == Of) << Position;
  }
  bool IsExact = Info.Exact.Lanes && Nodes.isLaneMove(User) &&
                 !hasUndefControl(Nodes, *User);
  const Reads &Known = IsExact ? Info.Exact : Info.Coarse;
  if (!IsBitcast && (!Known.Lanes || Known.Whole & Reader.Operands))
    return false;

  LaneSet Wanted = demand(Nodes, User, Depth + 1);
  if (IsBitcast && !Wanted.Words)
    return false;
  int64_t Patched =
      IsExact && Info.Patched && Reader.Operands == 1 ? Info.Patched(User) : -1;
  if (Info.Lanewise || (Patched >= 0 && Patched < Of->length())) {
    if (!Wanted.Words && Patched < 0)
      return false;
    for (size_t Word = 0; Word < wordCount(*Of); ++Word) {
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
    for (int64_t Overlapped = Lane * User->Bits / Of->Bits;
         Overlapped * Of->Bits < (Lane + 1) * User->Bits; ++Overlapped)
      Reader.read(0, Overlapped);
  }
  return true;
}

bool isFull(const Node &Of, const uint64_t *Lanes) {
  size_t Last = wordCount(Of) - 1;
  return std::all_of(Lanes, Lanes + Last,
                     [](uint64_t Word) { return !~Word; }) &&
         countr_one(Lanes[Last]) >=
             Of.length() - static_cast<int64_t>(64 * Last);
}

LaneSet demand(Graph &Nodes, Node *Of, unsigned Depth) {
  if (Of->HasDemand)
    return {Of->Demand};
  if (Of->Shape <= 0 || Depth > DeepestUser || Of->Uses > MostUses)
    return {};
  size_t Words = wordCount(*Of);
  uint64_t *Lanes =
      Words == 1 ? &Of->FewDemanded : Nodes.allocate<uint64_t>(Words);
  std::fill_n(Lanes, Words, 0);

  // In an unreachable block an instruction may be its own user. Until the set
  // is complete, whoever asks is told that every lane is read.
  Of->HasDemand = true;
  Of->Demand = nullptr;
  bool All = any_of(Of->IR->users(), [&](User *Each) {
    return Each->getType()->isVoidTy() ||
           !addReads(Nodes, Of, Lanes, Nodes.node(Each), Depth) ||
           isFull(*Of, Lanes);
  });
  Of->Demand = All ? nullptr : Lanes;
  return {Of->Demand};
}

} // namespace

LaneSet demandOf(Graph &Nodes, Node *Of) { return demand(Nodes, Of, 0); }

void forgetDemand(Graph &Nodes, Node *Of) {
  if (!Of->HasDemand)
    return;
  SmallVector<Node *> Stale{Of};
  Of->HasDemand = false;
  while (!Stale.empty()) {
    Node *Next = Stale.pop_back_val();
    for (unsigned Position = 0; Position < Nodes.info(*Next).Arity; ++Position)
      if (Node *Operand = Next->Operands[Position];
          Operand && std::exchange(latest(Operand)->HasDemand, false))
        Stale.push_back(latest(Operand));
  }
}

} // namespace lanefold
