#include "runtime/lanes/LoadTracer.h"

#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefold {

constexpr int MostLoadedLanes = 64, MostMovesToLoad = MostLoadedLanes + 8;
/// A load joins a leaf if at most so many unused bytes lie between.
constexpr int64_t WidestGap = 32;

/// A vector that others use is in a register anyway.
bool LoadTracer::isMemory(const Node *N) const {
  return N && N->Op == Nodes.Rules.Load && N->IR &&
         N->Block == Build.root()->Block &&
         (!N->Shape || (N->Shape > 0 && N->IR->hasOneUser()));
}

std::optional<int64_t> LoadTracer::distance(Node *FromLoad, Node *ToLoad) {
  if (FromLoad == ToLoad)
    return 0;
  return Build.Accesses.distance(*Nodes.operand(FromLoad, 0),
                                 *Nodes.operand(ToLoad, 0));
}

LoadTracer::Origin LoadTracer::follow(int64_t Lane, const Node *Stop) {
  Origin Here{Root, Lane * laneBytes()};
  for (int Count = 0; Count < MostMovesToLoad; ++Count) {
    Node *Move = Here.Holder;
    if (Move == Stop || !Move->Op || !Nodes.movesLanesOrBits(Move))
      break;
    Nodes.loadOperands(Move);
    if (Move->Op == Nodes.Rules.Bitcast) {
      Here.Holder = Move->Operands[0];
      continue;
    }
    if (Move->Bits % Root->Bits)
      break;
    int64_t Bytes = Move->Bits / 8;
    LaneSource From = Nodes.info(*Move).Source(Move, Here.Byte / Bytes);
    if (From.Operand == LaneSource::Poison)
      return {};
    if (From.Operand == LaneSource::Zero)
      break;
    Here = {Move->Operands[From.Operand],
            From.Lane * Bytes + Here.Byte % Bytes};
  }
  return Here.Holder->Form == Node::Poison ? Origin{} : Here;
}

bool LoadTracer::reachesLoad(Node *From) {
  Root = From;
  if (!MayFindLoads || !Nodes.Rules.Load || Root->Shape > MostLoadedLanes ||
      Root->Kind == PointerKind ||
      !is_contained({8U, 16U, 32U, 64U}, Root->Bits))
    return false;
  if (isa_and_nonnull<InsertElementInst>(Root->IR)) {
    // The last insert of a chain sees all of it.
    const auto *Next = Root->IR->hasOneUse()
                           ? dyn_cast<InsertElementInst>(Root->IR->user_back())
                           : nullptr;
    int64_t Lane = Nodes.operand(Root, 2)->Index;
    return !(Next && isa<LoadInst>(Next->getOperand(1))) && Lane >= 0 &&
           Lane < Root->Shape && isMemory(follow(Lane, nullptr).Holder);
  }
  return isMemory(follow(0, nullptr).Holder) ||
         (Root->Shape > 1 && isMemory(follow(Root->Shape - 1, nullptr).Holder));
}

/// The vector into which the root's last inserts put loads from one object.
Node *LoadTracer::belowNearbyLoads() {
  Node *Below = Root;
  for (int Count = 0; Count < Root->Shape && Below->Op &&
                      isa_and_nonnull<InsertElementInst>(Below->IR);
       ++Count) {
    Node *Scalar = Nodes.operand(Below, 1);
    std::optional<int64_t> Apart =
        isMemory(Scalar) ? distance(Nodes.operand(Root, 1), Scalar)
                         : std::nullopt;
    if (!Apart || std::abs(*Apart) > Count * (WidestGap + laneBytes()))
      break;
    Below = Nodes.operand(Below, 0);
  }
  return Below;
}

/// False if the lane would need a third leaf, or has other lanes around it.
bool LoadTracer::place(Origin Found) {
  bool IsMemory =
      isMemory(Found.Holder) && Build.Accesses.isUnclobbered(*Found.Holder);
  for (auto [Position, Near] : enumerate(Leaves)) {
    std::optional<int64_t> Start;
    if (Near.Value == Found.Holder || (IsMemory && Near.IsMemory))
      Start = distance(Near.Value, Found.Holder);
    int64_t Byte = Start.value_or(0) + Found.Byte;
    if (!Start || Byte % laneBytes() ||
        (Near.Value != Found.Holder &&
         (Byte > Near.End + WidestGap ||
          Byte + laneBytes() < Near.Begin - WidestGap)))
      continue;
    if (Byte < Near.Begin)
      std::tie(Near.Begin, Near.Lowest) = std::pair(Byte, Found);
    Near.End = std::max(Near.End, Byte + laneBytes());
    Places.emplace_back(Position, Byte);
    return true;
  }
  if (Leaves.size() == 2 || Found.Holder == Root ||
      (!IsMemory && Found.Holder->Element != Root->Element))
    return false;
  Places.emplace_back(Leaves.size(), Found.Byte);
  Leaves.push_back(
      {Found.Holder, IsMemory, Found.Byte, Found.Byte + laneBytes(), Found});
  return true;
}

bool LoadTracer::gather(LaneSet Demanded, const Node *Stop) {
  Leaves.clear();
  Places.clear();
  for (int64_t Lane = 0; Lane < Root->length(); ++Lane) {
    Origin Found = Demanded[Lane] ? follow(Lane, Stop) : Origin{};
    if (!Found.Holder)
      Places.emplace_back(-1, 0);
    else if (!place(Found))
      return false;
  }
  return true;
}

/// Both ends have been loaded from one object, so all between them can be.
Node *LoadTracer::load(const Leaf &Bytes) {
  auto [First, Offset] = Bytes.Lowest;
  int64_t Length = (Bytes.End - Bytes.Begin) / laneBytes();
  Type *Ty = Length == 1 && Root->Shape != 1
                 ? Root->Element
                 : FixedVectorType::get(Root->Element, Length);
  if (!Offset && First->Ty == Ty)
    return First;
  Node *Pointer = Nodes.operand(First, 0);
  if (Offset && !Nodes.Rules.PointerAdd)
    return nullptr;
  if (Offset)
    Pointer = Build.apply(Nodes.Rules.PointerAdd, *Pointer,
                          {Pointer, Nodes.index(Offset)});
  return Build.apply(Nodes.Rules.Load, describe(Ty), Pointer);
}

Node *LoadTracer::view() {
  bool IsNew = false;
  for (Leaf &Shown : Leaves) {
    if (Shown.IsMemory && !(Shown.Value = load(Shown)))
      return nullptr;
    Shown.Begin = Shown.IsMemory ? Shown.Begin : 0;
    IsNew |= !Shown.Value->IR;
  }
  if (!IsNew)
    return nullptr;

  int First =
      Leaves.size() == 2 && Leaves[0].Value->Shape < Leaves[1].Value->Shape;
  Node *View = Build.blank(0, *Root);
  View->Operands[0] = Leaves[First].Value;
  View->Operands[1] = Leaves.size() == 2 ? Leaves[1 - First].Value
                                         : Nodes.poison(Leaves[0].Value->Ty);
  int *Mask = Build.mask(Places.size());
  for (auto [Lane, Where] : enumerate(Places)) {
    auto [Position, Byte] = Where;
    Mask[Lane] = static_cast<int>(
        Position < 0
            ? -1
            : (Byte - Leaves[Position].Begin) / laneBytes() +
                  (Position == First ? 0 : View->Operands[0]->length()));
  }
  View->Mask = Mask;
  return View;
}

Node *LoadTracer::trace(Node *From, LaneSet Demanded) {
  Root = From;
  if (gather(Demanded, nullptr))
    return view();
  Node *Rest = belowNearbyLoads();
  return Rest != Root && gather(Demanded, Rest) ? view() : nullptr;
}

} // namespace lanefold
