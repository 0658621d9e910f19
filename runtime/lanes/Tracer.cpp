// The leaves start as the root alone. The latest is replaced by its operands,
// again and again, and the best frontier with at most two leaves is kept. Going
// down from the root, with one step for an insert, keeps a chain linear.

#include "runtime/lanes/Tracer.h"

using namespace llvm;

namespace lanefold {

/// A frontier may grow this wide on the way to a narrower one.
constexpr int WidestFrontier = 5;
/// Limits on the steps that no rewrite may pay for. A chain of inserts from two
/// vectors has three leaves until its end, so it gets two more steps a lane.
constexpr int MostSharedSteps = 16, MostFruitlessSteps = 24;
/// A step that is not in place takes time for each lane. This many lanes may be
/// moved for each of the root's, and then the spare ones.
constexpr int64_t MovesPerLane = 64, SpareMoves = 1 << 16;

void Tracer::setLeaf(int Position, Node *Value) {
  Now.Leaves[Position].Value = Value;
  Now.Leaves[Position].DyingUses = 0;
  Now.Used.set(Position, true);
  Now.Constants.set(Position, Value->isConstant());
  Now.Casts.set(Position,
                !Value->isConstant() && Value->Element != Root->Element);
  Now.Open.set(Position, canTrace(Value));
}

void Tracer::dropLeaf(int Position) {
  for (LeafSet *Set : {&Now.Used, &Now.Casts, &Now.Open})
    Set->set(Position, false);
}

int Tracer::findLeaf(const Node *Value) const {
  for (int Position : Now.Used)
    if (Now.Leaves[Position].Value == Value)
      return Position;
  return -1;
}

int Tracer::leafFor(Node *Value) {
  if (int Known = findLeaf(Value); Known >= 0)
    return Known;
  int Free = countr_one(Now.Used.Bits);
  setLeaf(Free, Value);
  Leaf &New = Now.Leaves[Free];
  New.Count = 0;
  New.First = INT_MAX;
  New.InPlace = true;
  return Free;
}

/// A leaf of another type needs a bitcast, which takes back one that died.
int Tracer::Frontier::merit() const {
  constexpr int MeritPerDeath = 4;
  int Width = width(Used.Bits);
  return Width > 2 ? INT_MIN
                   : MeritPerDeath * (Dying - popcount(Casts.Bits)) - Width;
}

int Tracer::nextLeaf(bool ThroughShared) {
  // Outside the window no order is known. Few lanes then keep the frontier
  // narrow.
  auto Rank = [](const Leaf &Candidate) {
    return std::pair(Candidate.Value->Order, -Candidate.Count);
  };
  int Latest = -1;
  for (int Position : Now.Open) {
    const Leaf &Candidate = Now.Leaves[Position];
    bool Dies = Candidate.DyingUses >= Candidate.Value->Uses;
    // What is in another block runs at another time, and cannot be merged.
    bool IsNear = !Candidate.Value->Block || !Root->Block ||
                  Candidate.Value->Block == Root->Block;
    if ((ThroughShared || (Dies && IsNear)) &&
        (Latest < 0 || Rank(Candidate) > Rank(Now.Leaves[Latest])))
      Latest = Position;
  }
  return Latest;
}

/// For a move of lanes that are wider or narrower than the root's. False if the
/// root's lane at Position does not stay in one piece.
bool Tracer::sourceOf(Node *Move, int Position, LaneSource &Found) const {
  auto Source = Nodes.info(*Move).Source;
  auto Parts = overlap(Position, Root->Bits, Move->Bits);
  int64_t First = *Parts.begin();
  Found = Source(Move, First);
  bool Whole = true;
  for (int64_t Part : drop_begin(Parts)) {
    if (Found.Operand == LaneSource::Poison)
      break;
    LaneSource Next = Source(Move, Part);
    Whole &= Next.Operand == Found.Operand &&
             (Next.Operand < 0 || Next.Lane == Found.Lane + Part - First);
    if (Next.Operand == LaneSource::Poison)
      Found = Next;
  }
  int64_t Bit =
      (Found.Lane - First) * Move->Bits + int64_t{Position} * Root->Bits;
  Found.Lane = Bit / Root->Bits;
  return (Whole && Bit % Root->Bits == 0) ||
         Found.Operand == LaneSource::Poison;
}

/// Sends on the Count lanes from First on that a leaf holds. SourceOf is false
/// for a lane that does not stay whole.
template <typename Function>
bool Tracer::moveLanes(int Expanded, Node *Move, int First, int Count,
                       Function SourceOf) {
  // In locals, which the compiler can keep in registers.
  Origin *const All = Origins.data();
  Overwritten.resize_for_overwrite(Overwritten.size() + Count);
  Undo *const End = Overwritten.end(), *Log = End - Count;
  int Into[Node::MostOperands] = {-1, -1, -1, -1, -1};

  int Lane = First;
  for (; Log != End; ++Lane) {
    Origin &Here = All[Lane];
    if (Here.Leaf != Expanded)
      continue;
    LaneSource To;
    if (!SourceOf(Here.Position, To)) {
      Overwritten.truncate(Log - Overwritten.begin());
      return false;
    }
    *Log++ = {Lane, Here};
    if (To.Operand < 0) {
      Here = {To.Operand, 0};
      Now.Zeros += To.Operand == LaneSource::Zero;
      continue;
    }
    Node *Operand = Move->Operands[To.Operand];
    if (Operand->isConstant() &&
        Operand->Lanes[To.Lane * Root->Bits / Operand->Bits].State ==
            Lane::Poison) {
      Here = {Origin::Poison, 0};
      continue;
    }
    int &Next = Into[To.Operand];
    if (Next < 0) {
      Next = leafFor(Operand);
      Now.Leaves[Next].First = std::min(Now.Leaves[Next].First, Lane);
    }
    Here = {Next, static_cast<int>(To.Lane)};
    ++Now.Leaves[Next].Count;
    Now.Leaves[Next].InPlace &= To.Lane == Lane;
  }
  MovesLeft -= Lane - First;
  return true;
}

bool Tracer::moveLanes(int Expanded, Node *Move, int First, int Count) {
  // The commonest move is worth a loop of its own.
  if (Nodes.info(*Move).HasMask && Move->Bits == Root->Bits)
    return moveLanes(Expanded, Move, First, Count,
                     [Mask = Move->Mask, Length = Move->Operands[0]->Shape](
                         int Position, LaneSource &To) {
                       int Entry = Mask[Position];
                       To = Entry < Length
                                ? LaneSource{Entry < 0 ? LaneSource::Poison : 0,
                                             Entry}
                                : LaneSource{1, Entry - Length};
                       return true;
                     });
  auto Source = Nodes.info(*Move).Source;
  return moveLanes(
      Expanded, Move, First, Count, [&](int Position, LaneSource &To) {
        if (Source && Move->Bits != Root->Bits)
          return sourceOf(Move, Position, To);
        To = Source ? Source(Move, Position) : LaneSource{0, Position};
        return true;
      });
}

/// The step for a bitcast, in which every lane stays where it is, and for an
/// insert, in which all but one do.
bool Tracer::expandInPlace(int Expanded, Node *Move) {
  const OperationInfo &Info = Nodes.info(*Move);
  Node *Base = Move->Operands[0];
  int64_t Lane = INT_MAX;
  if (Move->Op != Nodes.Rules.Bitcast) {
    if (!Info.Patched || !Now.Leaves[Expanded].InPlace ||
        Move->Bits != Root->Bits)
      return false;
    Lane = Info.Patched(Move);
    if (Lane < 0 || Lane >= Move->Shape)
      return false;
  }
  if (Base->isConstant() || findLeaf(Base) >= 0)
    return false;
  setLeaf(Expanded, Base);
  Leaf &Same = Now.Leaves[Expanded];
  if (static_cast<size_t>(Lane) < Origins.size() &&
      Origins[Lane].Leaf == Expanded) {
    --Same.Count;
    moveLanes(Expanded, Move, static_cast<int>(Lane), 1);
  }
  if (!Same.Count)
    dropLeaf(Expanded);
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
  // A splat that another block has made need not be made again in this one.
  if (Move->Block && Move->Block != Build.root()->Block &&
      Move->Ty == Root->Ty && popcount(Now.Used.Bits) == 1 &&
      Nodes.info(*Move).HasMask && all_equal(Move->mask()))
    return false;

  if (!expandInPlace(Expanded, Move)) {
    if (MovesLeft < 0 || !moveLanes(Expanded, Move, Old.First, Old.Count))
      return false;
    dropLeaf(Expanded);
  }

  bool Dies = Move == Root ||
              (Old.DyingUses >= Move->Uses &&
               (!Move->Block || Move->Block == Root->Block || !Root->Block));
  Now.PassedShared |= !Dies;
  Now.Dying += Dies;
  for (unsigned Position = 0; Dies && Position < Nodes.info(*Move).Arity;
       ++Position)
    for (int Open : Now.Open)
      Now.Leaves[Open].DyingUses +=
          Now.Leaves[Open].Value == Move->Operands[Position];
  return true;
}

void Tracer::restore(const Frontier &Best) {
  for (auto [Lane, Was] : reverse(Overwritten))
    Origins[Lane] = Was;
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
  Now.Leaves[0] = {Root, Count, 0, 0, true};
  MovesLeft = MovesPerLane * Length + SpareMoves;
  Now.Used = {1};
  Now.Constants = Now.Casts = Now.Open = {};
  Now.Dying = Now.Zeros = 0;
  Now.PassedShared = false;
  if (!expand(0))
    return {};

  Frontier Best;
  int BestMerit = Now.merit(), FirstAfterBest = -1, Shared = 0, Fruitless = 0;
  while (true) {
    int Next = nextLeaf(ThroughShared && Shared < MostSharedSteps);
    if (FirstAfterBest < 0) {
      if (Next < 0)
        break;
      FirstAfterBest = Next;
      Fruitless = 0;
      Best = Now;
      Overwritten.clear();
    }
    int Dying = Now.Dying;
    if (Next < 0 || !expand(Next) ||
        Now.width(Now.Used.Bits & ~Now.Open.Bits) > 2 ||
        Now.width(Now.Used.Bits) > WidestFrontier ||
        popcount(Now.Used.Bits) + Node::MostOperands > Frontier::Capacity ||
        ++Fruitless > MostFruitlessSteps + 2 * Length) {
      // That leaf led nowhere, but another still may.
      restore(Best);
      Now.Open.set(std::exchange(FirstAfterBest, -1), false);
      continue;
    }
    Shared += Now.Dying == Dying;
    if (int Found = Now.merit(); Found >= BestMerit && Found != INT_MIN) {
      BestMerit = Found;
      FirstAfterBest = -1;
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
  Node *Sources[Frontier::Capacity] = {}, *Only = nullptr;
  int SourceCount = Now.Zeros ? 2 : 0;
  for (int Position : Now.Constants) {
    Only = Sources[Position] = inRootLanes(Now.Leaves[Position].Value);
    ++SourceCount;
    if (!Only || !Only->isConstant())
      return nullptr;
  }
  bool AsItIs = SourceCount == 1 && Only->Shape == Length;
  // The backend knows an interleaving only while each lane keeps its position.
  bool KeepsPositions =
      SourceCount == 1 && all_of(Origins, [&](Origin From) {
        return From.Leaf < 0 || !Sources[From.Leaf] || From.Position < Length;
      });

  SmallVector<Lane, 16> Lanes;
  bool InPlace = Length == Root->Shape;
  for (auto [Position, From] : enumerate(Origins)) {
    if (From.Leaf == Origin::Poison || (From.Leaf >= 0 && !Sources[From.Leaf]))
      continue;
    Lane Value =
        From.Leaf < 0 ? Lane{} : Sources[From.Leaf]->Lanes[From.Position];
    size_t Place = InPlace          ? Position
                   : KeepsPositions ? From.Position
                                    : find(Lanes, Value) - Lanes.begin();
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
    Node *Value = nullptr;
    int Leaf = INT_MAX;
  } First, Second;
  for (int Position : LeafSet{Now.Used.Bits & ~Now.Constants.Bits}) {
    Node *Value = inRootLanes(Now.Leaves[Position].Value);
    if (!Value)
      return nullptr;
    (First.Value ? Second : First) = {Value, Position};
  }
  auto Rank = [&](const Shown &Candidate) {
    const auto *Given = dyn_cast_or_null<llvm::Argument>(Candidate.Value->IR);
    return std::tuple(
        -Candidate.Value->Shape, Candidate.Value != Root->Operands[0],
        Candidate.Value == Root->Operands[1],
        Given ? Given->getArgNo() : UINT_MAX, Now.Leaves[Candidate.Leaf].First);
  };
  if (Second.Value && Rank(Second) < Rank(First))
    std::swap(First, Second);

  int *Mask = Build.mask(Origins.size());
  if (Now.Constants.Bits || Now.Zeros) {
    // Beside a vector it takes that one's length, and else the root's.
    int Beside = First.Value ? First.Value->Shape : 0;
    Second = {gatherConstants(Beside ? Beside : Root->Shape, Beside, Mask)};
    if (!Second.Value)
      return nullptr;
    if (!Beside)
      std::swap(First, Second);
  }
  if (!First.Value)
    First.Value = Nodes.poison(Root->Ty);
  if (!Second.Value)
    Second.Value = Nodes.poison(First.Value->Ty);

  int Split = static_cast<int>(First.Value->length());
  for (auto [Position, From] : enumerate(Origins))
    Mask[Position] = From.Leaf == First.Leaf       ? From.Position
                     : From.Leaf == Second.Leaf    ? Split + From.Position
                     : From.Leaf == Origin::Poison ? -1
                                                   : Mask[Position];
  Node *View = Build.blank(0, *Root);
  View->Operands[0] = First.Value;
  View->Operands[1] = Second.Value;
  View->Mask = Mask;
  return View;
}

} // namespace lanefold
