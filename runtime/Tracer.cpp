// The leaves start as the root alone. The latest is replaced by its operands,
// again and again, and the best frontier with at most two leaves is kept. Going
// down from the root, with one step for an insert, keeps a chain linear.

#include "runtime/Tracer.h"

using namespace llvm;

namespace lanefold {

/// A frontier may grow this wide on the way to a narrower one.
constexpr int WidestFrontier = 5;
/// Limits on the steps that no rewrite may pay for. A chain of inserts from two
/// vectors has three leaves until its end, so it gets two more steps a lane.
constexpr int MostSharedSteps = 6, MostFruitlessSteps = 24;

int Tracer::leafFor(Node *Value) {
  int Free = -1;
  for (auto [Position, Each] : enumerate(Now.leaves())) {
    if (Each.Value == Value)
      return static_cast<int>(Position);
    if (!Each.Value && Free < 0)
      Free = static_cast<int>(Position);
  }
  if (Free < 0)
    Free = static_cast<int>(Now.Count++);
  Now.Leaves[Free] = {Value, 0, INT_MAX, 0, true, !canTrace(Value)};
  return Free;
}

Tracer::Census Tracer::census() const {
  Census Sum;
  bool Constants = Now.Zeros;
  for (const Leaf &Each : Now.leaves()) {
    if (!Each.Value)
      continue;
    if (Each.Value->isConstant()) {
      Constants = true;
      continue;
    }
    ++Sum.Leaves;
    Sum.Final += Each.Final;
    Sum.Casts += Each.Value->Element != Root->Element;
  }
  // All constants together make one leaf.
  Sum.Leaves += Constants;
  Sum.Final += Constants;
  return Sum;
}

int Tracer::nextLeaf(bool ThroughShared) {
  int Latest = -1;
  for (auto [Position, Each] : enumerate(Now.leaves())) {
    if (!Each.Value || Each.Final)
      continue;
    bool Dies = Each.DyingUses >= Each.Value->Uses;
    // What is in another block runs at another time, and cannot be merged.
    bool IsNear =
        !Each.Value->Block || !Root->Block || Each.Value->Block == Root->Block;
    if (((Dies && IsNear) || ThroughShared) &&
        (Latest < 0 || Each.Value->Order > Now.Leaves[Latest].Value->Order))
      Latest = static_cast<int>(Position);
  }
  return Latest;
}

/// For a move of lanes that are wider or narrower than the root's. False if the
/// root's lane at Position does not stay in one piece.
bool Tracer::sourceOf(Node *Move, int Position, LaneSource &Found) const {
  auto Source = Nodes.info(*Move).Source;
  if (Move->Bits > Root->Bits) {
    int Parts = static_cast<int>(Move->Bits / Root->Bits);
    Found = Source(Move, Position / Parts);
    Found.Lane = Found.Lane * Parts + Position % Parts;
  } else {
    int64_t Parts = Root->Bits / Move->Bits;
    Found = Source(Move, Position * Parts);
    bool Whole = Found.Lane % Parts == 0;
    for (int64_t Part = 1; Part < Parts && Found.Operand != LaneSource::Poison;
         ++Part) {
      LaneSource Next = Source(Move, Position * Parts + Part);
      Whole &= Next.Operand == Found.Operand &&
               (Next.Operand < 0 || Next.Lane == Found.Lane + Part);
      if (Next.Operand == LaneSource::Poison)
        Found = Next;
    }
    Found.Lane /= Parts;
    return Whole || Found.Operand == LaneSource::Poison;
  }
  return true;
}

[[gnu::always_inline]] inline void
Tracer::move(int RootLane, const LaneSource &To, Node *Move,
             int (&Into)[Node::MostOperands]) {
  Origin &Here = Origins[RootLane];
  Overwritten.emplace_back(RootLane, Here);
  int Position = static_cast<int>(To.Lane);
  Node *Operand = To.Operand < 0 ? nullptr : Move->Operands[To.Operand];
  if (Operand && Operand->isConstant() &&
      (Operand->Is == Node::Poison ||
       Operand->Lanes[int64_t{Position} * Root->Bits / Operand->Bits].Is ==
           Lane::Poison)) {
    Here = {Origin::Poison, 0};
    return;
  }
  if (!Operand) {
    Here = {To.Operand, 0};
    Now.Zeros += To.Operand == LaneSource::Zero;
    return;
  }
  if (Into[To.Operand] < 0)
    Into[To.Operand] = leafFor(Operand);
  Here = {Into[To.Operand], Position};
  Leaf &Holder = Now.Leaves[Here.Leaf];
  ++Holder.Count;
  Holder.First = std::min(Holder.First, RootLane);
  Holder.InPlace &= Position == RootLane;
}

/// The step for an insert, in which all lanes but one stay where they are.
bool Tracer::expandPatch(int Expanded, Node *Move,
                         int (&Into)[Node::MostOperands]) {
  const OperationInfo &Info = Nodes.info(*Move);
  Node *Base = Move->Operands[0];
  if (!Info.Patched || !Now.Leaves[Expanded].InPlace ||
      Move->Bits != Root->Bits || Base->isConstant() ||
      any_of(Now.leaves(),
             [&](const Leaf &Each) { return Each.Value == Base; }))
    return false;
  int64_t Lane = Info.Patched(Move);
  if (Lane < 0 || Lane >= Move->Shape)
    return false;
  Leaf &Same = Now.Leaves[Expanded];
  Same.Value = Base;
  Same.DyingUses = 0;
  Same.Final = !canTrace(Base);
  if (Lane < std::ssize(Origins) && Origins[Lane].Leaf == Expanded) {
    --Same.Count;
    move(static_cast<int>(Lane), Info.Source(Move, Lane), Move, Into);
  }
  if (!Now.Leaves[Expanded].Count)
    Now.Leaves[Expanded].Value = nullptr;
  return true;
}

/// Replaces a leaf by its operands. If it returns false, Now is spoiled.
bool Tracer::expand(int Expanded) {
  Leaf Old = Now.Leaves[Expanded];
  Node *Move = Old.Value;
  Nodes.loadOperands(Move);
  bool IsBitcast = Move->Op == Nodes.Rules.Bitcast;
  unsigned Bits = Move->Operands[0]->Bits;
  if (IsBitcast && Bits % Root->Bits && Root->Bits % Bits)
    return false;

  int Into[Node::MostOperands] = {-1, -1, -1, -1};
  if (IsBitcast || !expandPatch(Expanded, Move, Into)) {
    auto SameWidth =
        Move->Bits == Root->Bits ? Nodes.info(*Move).Source : nullptr;
    for (int Lane = Old.First, Left = Old.Count; Left; ++Lane) {
      if (Origins[Lane].Leaf != Expanded)
        continue;
      --Left;
      LaneSource Source{0, Origins[Lane].Position};
      if (SameWidth)
        Source = SameWidth(Move, Source.Lane);
      else if (!IsBitcast && !sourceOf(Move, Origins[Lane].Position, Source))
        return false;
      move(Lane, Source, Move, Into);
    }
    Now.Leaves[Expanded].Value = nullptr;
  }

  bool Dies = Move == Root ||
              (Old.DyingUses >= Move->Uses &&
               (!Move->Block || Move->Block == Root->Block || !Root->Block));
  Now.PassedShared |= !Dies;
  Now.Dying += Dies;
  for (unsigned Position = 0; Dies && Position < Nodes.info(*Move).Arity;
       ++Position)
    for (Leaf &Each : Now.leaves())
      Each.DyingUses += Each.Value == Move->Operands[Position];
  return true;
}

void Tracer::restore(const Frontier &Best) {
  for (auto [Lane, Before] : reverse(Overwritten))
    Origins[Lane] = Before;
  Overwritten.clear();
  Now = Best;
}

Trace Tracer::trace(Node *From, LaneSet Demanded, bool ThroughShared) {
  Root = From;
  Overwritten.clear();
  int Length = static_cast<int>(Root->length()), Count = 0;
  Origins.resize_for_overwrite(Length);
  for (int Lane = 0; Lane < Length; ++Lane) {
    Count += static_cast<int>(Demanded[Lane]);
    Origins[Lane] = {Demanded[Lane] ? 0 : Origin::Poison, Lane};
  }
  Now.Leaves[0] = {Root, Count, 0, 0, true, false};
  Now.Count = 1;
  Now.Dying = Now.Zeros = 0;
  Now.PassedShared = false;
  if (!expand(0))
    return {};

  // A leaf of another type needs a bitcast, which takes back one that died.
  Census Counted = census();
  auto Merit = [&] {
    return Counted.Leaves > 2
               ? INT_MIN
               : 4 * (Now.Dying - Counted.Casts) - Counted.Leaves;
  };
  Frontier Best = Now;
  Overwritten.clear();
  int BestMerit = Merit(), FirstAfterBest = -1, Shared = 0, Fruitless = 0;
  while (true) {
    int Next = nextLeaf(ThroughShared && Shared < MostSharedSteps);
    if (Next < 0 && FirstAfterBest < 0)
      break;
    if (FirstAfterBest < 0)
      FirstAfterBest = Next;
    int Dying = Now.Dying;
    bool Expanded = Next >= 0 && expand(Next);
    if (Expanded)
      Counted = census();
    if (!Expanded || Counted.Final > 2 || Counted.Leaves > WidestFrontier ||
        Now.Count + Node::MostOperands > Now.Leaves.size() ||
        ++Fruitless > MostFruitlessSteps + 2 * Length) {
      // That leaf led nowhere, but another still may.
      Best.Leaves[FirstAfterBest].Final = true;
      restore(Best);
      FirstAfterBest = -1;
      Fruitless = 0;
      continue;
    }
    Shared += Now.Dying == Dying;
    if (int Found = Merit(); Found >= BestMerit && Found != INT_MIN) {
      Best = Now;
      BestMerit = Found;
      Overwritten.clear();
      FirstAfterBest = -1;
      Fruitless = 0;
    }
  }
  return {BestMerit == INT_MIN ? nullptr : view(), Now.PassedShared};
}

Node *Tracer::inRootLanes(Node *Value) {
  if (Value->Element == Root->Element)
    return Value;
  int64_t Length = Value->length() * Value->Bits / Root->Bits;
  Type *Ty = Length == 1 && !(Value->Shape && Root->Shape)
                 ? Root->Element
                 : FixedVectorType::get(Root->Element, Length);
  return Build.apply(Nodes.Rules.Bitcast, describe(Ty), Value);
}

/// One constant that holds every constant lane, with Length lanes if they fit.
Node *Tracer::gatherConstants(int Length, int Offset, int *Mask) {
  SmallVector<Node *, 6> Sources(Now.Count);
  Node *Only = nullptr;
  int SourceCount = Now.Zeros ? 2 : 0;
  for (auto [Source, Each] : zip(Sources, Now.leaves())) {
    if (!Each.Value || !Each.Value->isConstant())
      continue;
    Only = Source = inRootLanes(Each.Value);
    ++SourceCount;
    if (!Source || !Source->isConstant())
      return nullptr;
  }
  bool AsItIs = SourceCount == 1 && Only->Shape == Length;

  SmallVector<Lane, 16> Lanes;
  bool InPlace = Length == Root->Shape;
  for (auto [Position, From] : enumerate(Origins)) {
    if (From.Leaf == Origin::Poison || (From.Leaf >= 0 && !Sources[From.Leaf]))
      continue;
    Lane Value =
        From.Leaf < 0 ? Lane{} : Sources[From.Leaf]->Lanes[From.Position];
    size_t Place = InPlace ? Position : find(Lanes, Value) - Lanes.begin();
    Mask[Position] =
        Offset + (AsItIs ? From.Position : static_cast<int>(Place));
    if (AsItIs)
      continue;
    Lanes.resize(std::max(Lanes.size(), Place + 1), PoisonLane);
    Lanes[Place] = Value;
  }
  if (AsItIs)
    return Only;
  Lanes.resize(std::max<size_t>(Lanes.size(), Length), PoisonLane);
  return Build.constant(
      describe(Length || Lanes.size() > 1
                   ? FixedVectorType::get(Root->Element, Lanes.size())
                   : Root->Element),
      Lanes);
}

Node *Tracer::view() {
  struct Shown {
    Node *Value;
    int Leaf;
  };
  SmallVector<Shown, 2> Leaves;
  bool HasConstants = Now.Zeros;
  for (auto [Position, Each] : enumerate(Now.leaves())) {
    if (Each.Value && Each.Value->isConstant())
      HasConstants = true;
    else if (Each.Value && !Leaves
                                .emplace_back(Shown{inRootLanes(Each.Value),
                                                    static_cast<int>(Position)})
                                .Value)
      return nullptr;
  }
  if (Leaves.size() == 2) {
    auto Rank = [&](const Shown &Each) {
      const auto *Given = dyn_cast_or_null<llvm::Argument>(Each.Value->IR);
      return std::tuple(-Each.Value->Shape, Each.Value != Root->Operands[0],
                        Each.Value == Root->Operands[1],
                        Given ? Given->getArgNo() : UINT_MAX,
                        Now.Leaves[Each.Leaf].First);
    };
    if (Rank(Leaves[1]) < Rank(Leaves[0]))
      std::swap(Leaves[0], Leaves[1]);
  }

  Node *View = Build.blank(0, *Root);
  int *Mask = Build.mask(Origins.size());
  std::fill_n(Mask, Origins.size(), -1);
  if (HasConstants) {
    // Beside a vector it takes that one's length, and else the root's.
    bool Follows = !Leaves.empty() && Leaves[0].Value->Shape;
    Node *Constants =
        gatherConstants(Follows ? Leaves[0].Value->Shape : Root->Shape,
                        Follows ? Leaves[0].Value->Shape : 0, Mask);
    if (!Constants)
      return nullptr;
    Leaves.insert(Follows ? Leaves.end() : Leaves.begin(),
                  {Constants, INT_MAX});
  }
  while (Leaves.size() < 2)
    Leaves.push_back(
        {Build.splat(Leaves.empty() ? *Root : *Leaves[0].Value, PoisonLane),
         INT_MAX});

  int Split = static_cast<int>(Leaves[0].Value->length());
  for (auto [Position, From] : enumerate(Origins))
    if (From.Leaf == Leaves[0].Leaf)
      Mask[Position] = From.Position;
    else if (From.Leaf == Leaves[1].Leaf)
      Mask[Position] = Split + From.Position;
  View->Operands[0] = Leaves[0].Value;
  View->Operands[1] = Leaves[1].Value;
  View->Mask = Mask;
  return View;
}

} // namespace lanefold
