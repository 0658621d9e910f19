#include "verify/generalize/Sampler.h"

#include "grammar/ir/Memory.h"

#include "llvm/ADT/SetVector.h"

#include <numeric>

using namespace llvm;

namespace lanefold {

bool haveOneLayout(const Rule &One, const Rule &Other) {
  size_t Count = Match::blank(One).Terms.size();
  return Count == Match::blank(Other).Terms.size() &&
         One.Masks == Other.Masks && all_of(seq(Count), [&](size_t Id) {
           const Term &Left = *One.Terms[Id], &Right = *Other.Terms[Id];
           return Left.Kind == Right.Kind && Left.Name == Right.Name &&
                  Left.Operands.size() == Right.Operands.size();
         });
}

Sampler::Sampler(ArrayRef<const Rule *> Instances, const Match &First)
    : Instances(Instances), Parameters(parameters(*Instances[0])), First(First),
      Typed{First} {
  for (const Rule *Instance : Instances)
    Trials.emplace_back(*Instance, Rng);
}

unsigned Sampler::instanceLike(const Rule &Other) const {
  auto Found = find_if(Instances, [&](const Rule *Instance) {
    return all_of(seq(First.Terms.size()), [&](size_t Id) {
      return Instance->Terms[Id]->Op == Other.Terms[Id]->Op;
    });
  });
  return Found == Instances.end() ? 0 : Found - Instances.begin();
}

/// Nearly any rule is right on one lane, or on lanes of a few bits.
bool Sampler::isTelling(const Match &Given, const Outcome &Found) const {
  constexpr unsigned FewestBits = 4;
  const Rule &Instance = *Instances[Given.Instance];
  for (auto [Part, Own, Usual] : zip(Instance.Terms, Given.Terms, First.Terms))
    if (!Instance.Elements[Part->Ty.Element].Known &&
        Own.Element.Bits < (FirstIsTypical
                                ? std::min(FewestBits, Usual.Element.Bits)
                                : FewestBits))
      return false;
  return Found.LiveLanes && Found.LiveLanes >= Liveliness * Found.Lanes &&
         (Given.longest() > 1 || (FirstIsTypical && First.longest() == 1));
}

uint64_t Sampler::work() const {
  constexpr uint64_t ForADraw = 150;
  uint64_t Sum = Draws * ForADraw;
  for (const Trial &Done : Trials)
    Sum += Done.Work;
  return Sum;
}

Outcome Sampler::run(Match &Given, unsigned Rounds) {
  ++Draws;
  Outcome Found = Trials[Given.Instance].run(Given, Rounds);
  if (ShunsUndef && Found.Kind != Outcome::Rejected && Given.hasUndefLane())
    Found.Kind = Outcome::Wrong;
  auto IsAlike = [&](const Match &Other) {
    return llvm::equal(Given.Terms, Other.Terms,
                       [](const MatchedTerm &Left, const MatchedTerm &Right) {
                         return Left.Length == Right.Length &&
                                Left.Element == Right.Element;
                       });
  };
  // Types at which the rule can be right are the better place to start from.
  constexpr size_t MostTypings = 100;
  if (Rounds == Trial::Thorough && Found.Kind == Outcome::Right &&
      Found.LiveLanes && Typed.size() < MostTypings && none_of(Typed, IsAlike))
    Typed.push_back(Given);
  return Found;
}

static Scalar withWidth(Scalar Like, unsigned Bits, unsigned Kinds) {
  if (Kinds & FloatKind && (Like.kind() == FloatKind || !(Kinds & IntegerKind)))
    for (Scalar Format : {Scalar{Scalar::Half, 16}, Scalar{Scalar::Float, 32},
                          Scalar{Scalar::Double, 64}})
      if (Format.Bits == Bits)
        return Format;
  return Kinds & IntegerKind && Bits && Bits <= 64 ? Scalar::integer(Bits)
                                                   : Like;
}

/// Guards tie types to one another, so most changes keep their ratios.
void Sampler::changeTypes(Typing &Types, const Rule &Typed) {
  SmallSetVector<unsigned, 8> Shapes, Elements;
  forEachTerm(*Typed.Pattern, [&](const Term &Part) {
    if (!Typed.Shapes[Part.Ty.Shape].Known)
      Shapes.insert(Part.Ty.Shape);
    if (!Typed.Elements[Part.Ty.Element].Known &&
        Part.Kind != Term::ConstantIndex)
      Elements.insert(Part.Ty.Element);
  });
  enum Reach : uint8_t { All, Equal, One };
  Reach Changed = Rng.among({All, All, Equal, One, One});
  if (!Shapes.empty() && (Elements.empty() || Rng.percent(60))) {
    unsigned Picked = Rng.among(Shapes), Old = Types.Lengths[Picked];
    unsigned New = Rng.among({1U, 2U, 2U, 2U, 3U, 3U, 4U, 4U, 1 + Rng.below(8),
                              2 * Old, (Old + 1) / 2});
    for (unsigned Shape : Shapes)
      if (Changed == All && Types.Lengths[Shape] > 1)
        Old = std::gcd(Old > 1 ? Old : 0, Types.Lengths[Shape]);
    for (unsigned Shape : Shapes) {
      unsigned &Length = Types.Lengths[Shape];
      if (Changed == All
              ? Length % Old == 0
              : Shape == Picked || (Changed == Equal && Length == Old))
        Length = Length / Old * New;
    }
  } else if (!Elements.empty()) {
    unsigned Picked = Rng.among(Elements), Old = Types.Elements[Picked]->Bits;
    unsigned New = Rng.among({8U, 8U, 8U, 16U, 16U, 32U, 32U, 64U, 4U, 2U, 1U,
                              2 * Old, (Old + 1) / 2, 1 + Rng.below(12)});
    for (unsigned Element : Elements) {
      Scalar &Ty = *Types.Elements[Element];
      if (Element == Picked || (Changed == Equal && Ty.Bits == Old) ||
          (Changed == All && Ty.Bits > 1))
        Ty = withWidth(Ty, Ty.Bits * New / Old, Typed.Elements[Element].Kinds);
    }
  }
}

void Sampler::balanceBitcasts(Typing &Types, const Rule &Typed) {
  for (const std::unique_ptr<Term> &Cast : Typed.Terms) {
    if (!Cast->Op || Cast->Op->Kind != Operation::Bitcast)
      continue;
    Type Changed = Cast->Ty, Kept = Cast->Operands[0]->Ty;
    if (Rng.percent(30))
      std::swap(Changed, Kept);
    std::optional<Scalar> &Lane = Types.Elements[Changed.Element];
    unsigned &Length = Types.Lengths[Changed.Shape];
    if (!Lane || !Length || !Types.Elements[Kept.Element] ||
        !Types.Lengths[Kept.Shape])
      continue;
    unsigned Size =
        Types.Lengths[Kept.Shape] * Types.Elements[Kept.Element]->Bits;
    if (!Typed.Shapes[Changed.Shape].Known && Size % Lane->Bits == 0)
      Length = Size / Lane->Bits;
    else if (!Typed.Elements[Changed.Element].Known)
      Lane = withWidth(*Lane, Size / Length,
                       Typed.Elements[Changed.Element].Kinds);
  }
}

Match Sampler::draw(const Match *Like) {
  constexpr unsigned Tries = 40;
  Match New = First;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    ++Draws;
    Match Next = Like ? *Like : Rng.percent(20) ? First : Rng.among(Typed);
    if (Rng.percent(50))
      Next.Instance = Rng.below(Instances.size());
    const Rule &Instance = *Instances[Next.Instance];
    Typing Types = Next.typing(Instance);
    for (unsigned Count = Rng.among({0, 1, 1, 1, 2, 2, 3}); Count > 0; --Count)
      changeTypes(Types, Instance);
    balanceBitcasts(Types, Instance);
    for (auto [Part, Found] : zip(Instance.Terms, Next.Terms)) {
      Found.Length = Types.Lengths[Part->Ty.Shape];
      Found.Element = Types.Elements[Part->Ty.Element].value_or(Found.Element);
    }
    // Short vectors are quicker to run, and more often right by chance.
    unsigned Longest = Try < Tries / 4 ? 8 : Try < 3 * Tries / 4 ? 16 : 64;
    if (Next.longest() <= Longest && Trials[Next.Instance].fits(Next)) {
      New = std::move(Next);
      break;
    }
  }
  for (Parameter Part : Parameters)
    fill(New, Part);
  New.LittleEndian = Rng.percent(80) == First.LittleEndian;
  drawFacts(New);
  return New;
}

void Sampler::drawFacts(Match &Given) {
  // Some facts exclude others, so an input gets one of those about its bits.
  constexpr unsigned AboutBits = static_cast<unsigned>(Fact::NeverNaN);
  const Rule &Instance = *Instances[Given.Instance];
  for (auto [Part, Input] : zip(Instance.Terms, Given.Terms)) {
    if (Part->Kind != Term::Input)
      continue;
    if (Input.Element.kind() == PointerKind && accessesMemory(Instance)) {
      const MatchedTerm &Other = Given.Terms[Rng.below(Given.Terms.size())];
      int64_t Bytes = Other.Length * Other.Element.Bits / 8;
      Input.Dereferenceable =
          Rng.among<int64_t>({0, 0, Bytes, Bytes, Bytes / 2, 2 * Bytes});
    }
    Input.Facts = Rng.percent(30) ? Rng.below(1 << AboutBits) : 0;
    Input.Bound =
        1 + Rng.below(Rng.percent(70) ? Given.longest() : Input.Element.Bits);
    for (unsigned Count = Input.Element.kind() == FloatKind ? 3 : 1;
         Count > 0 && Rng.percent(50); --Count)
      if (unsigned Number =
              AboutBits +
              Rng.below(static_cast<unsigned>(Fact::KnownZeros) - AboutBits);
          Facts[Number].Kinds & Input.Element.kind())
        Input.Facts |= 1U << Number;
  }
}

void Sampler::fillMask(Match &Given, unsigned Number) {
  const Rule &Instance = *Instances[Given.Instance];
  const Term &User = **find_if(Instance.Terms, [&](const auto &Part) {
    return Part->Mask && Part->Mask->Kind == Expr::Mask &&
           Part->Mask->Number == Number;
  });
  int64_t Length = Given.Terms[User.Id].Length,
          Source = Given.Terms[User.Operands[0]->Id].Length;
  Trials[Given.Instance].fits(Given);
  int64_t Bound = Trials[Given.Instance].maskBound(Number);
  bool ReadsOne = User.Operands.back()->isAll(Expr::Poison) ? Rng.percent(85)
                                                            : Rng.percent(25);
  int64_t Used = ReadsOne ? std::min(Source, Bound) : Bound,
          Start = Rng.below(Used);
  std::vector<int64_t> Order(Used), &Mask = Given.Masks[Number];
  std::iota(Order.begin(), Order.end(), 0);
  for (size_t Left = Used; Left > 1; --Left)
    std::swap(Order[Left - 1], Order[Rng.below(Left)]);
  ArrayRef<int64_t> Old = First.Masks[Number];
  unsigned Style = Rng.below(10), HoleChance = Rng.among({0, 0, 0, 25});
  Mask.resize(Length);
  for (auto [Lane, Entry] : enumerate(Mask)) {
    int64_t Position = Lane;
    const int64_t Styles[] = {Position,
                              Start,
                              Start + Position,
                              Position + Source * Rng.below(2),
                              Old[Lane % Old.size()],
                              Order[Lane % Used],
                              Order[Lane % Used]};
    Entry = Style < std::size(Styles) ? Styles[Style] : Rng.below(Used);
    Entry = Entry < 0 || Rng.percent(HoleChance) ? -1 : Entry % Used;
  }
}

void Sampler::fillConstant(Match &Given, unsigned Id) {
  MatchedTerm &Constant = Given.Terms[Id];
  Parameter Whole{Parameter::Constant, Id};
  Constant.Lanes.assign(Constant.Length,
                        {.Bits = APInt::getZero(Constant.Element.Bits)});
  ArrayRef<LaneValue> Old = First.Terms[Id].Lanes;
  bool IsSplat = Rng.percent(45), IsOld = Rng.percent(15);
  unsigned HoleChance = Rng.among({0, 0, 0, 0, 30});
  for (unsigned Lane : seq(Constant.Length))
    Given.set({Whole, Lane}, IsOld ? Datum::of(Old[Lane % Old.size()]).Number
                             : IsSplat && Lane
                                 ? Given.get({Whole, 0})
                                 : valueFor({Whole, Lane}, Given));
  for (auto [Lane, Value] : enumerate(Constant.Lanes))
    if (Rng.percent(HoleChance) || (IsOld && Old[Lane % Old.size()].Kind))
      Value = {Rng.percent(65) ? LaneValue::Poison : LaneValue::Undef,
               APInt::getZero(Constant.Element.Bits)};
}

void Sampler::fill(Match &Given, Parameter Part) {
  if (Part.Kind == Parameter::Mask)
    return fillMask(Given, Part.Owner);
  if (Part.Kind == Parameter::Constant)
    return fillConstant(Given, Part.Owner);
  if (Part.Kind == Parameter::Demand)
    Given.Demanded.resize(
        Given.Terms[Instances[Given.Instance]->Pattern->Id].Length);
  for (unsigned Position : seq(Given.size(Part)))
    Given.set({Part, Position}, valueFor({Part, Position}, Given));
}

int64_t Sampler::valueFor(Cell At, Match &Given) {
  if (At.In.Kind == Parameter::Demand)
    return Rng.below(2);
  if (At.In.Kind == Parameter::Mask) {
    Trials[Given.Instance].fits(Given);
    int64_t Bound = Trials[Given.Instance].maskBound(At.In.Owner);
    int64_t Entry = Rng.below(Rng.percent(50) ? Bound : (Bound + 1) / 2);
    return Rng.percent(4) ? -1 : Entry;
  }
  if (At.In.Kind == Parameter::Index) {
    const Rule &Instance = *Instances[Given.Instance];
    const Term &User = **find_if(Instance.Terms, [&](const auto &Part) {
      return is_contained(Part->Operands, Instance.Terms[At.In.Owner].get());
    });
    // Such an index is a stride.
    if (usesMemory(*User.Op))
      return Rng.among({1, 2, 3, 4, 8, 12});
    int64_t Length = Given.Terms[User.Operands[0]->Id].Length;
    return Rng.percent(85)
               ? Rng.below(Length)
               : Rng.among<int64_t>({Length, Length,
                                     Length + Rng.below(3 * Length), 2 * Length,
                                     1LL << Rng.below(IndexBits)});
  }
  Scalar Ty = Given.Terms[At.In.Owner].Element;
  // Guards often tie one constant to others.
  auto Related = [&] {
    Parameter Any = Rng.among(Parameters);
    const MatchedTerm &Other =
        Given.Terms[Any.Kind == Parameter::Constant ? Any.Owner : 0];
    return Any != At.In && Other.Element == Ty && !Other.Lanes.empty()
               ? Other.Lanes[At.Position % Other.Lanes.size()].Bits.sextOrTrunc(
                     Ty.Bits)
               : APInt(Ty.Bits, Rng.below(2));
  };
  if (Ty.kind() == FloatKind || Rng.percent(50))
    return Datum::of({.Bits = Rng.lane(Ty) -
                              (Ty.kind() != FloatKind && Rng.percent(15))})
        .Number;
  if (Rng.percent(30)) {
    APInt Sum = Related();
    Sum += Rng.percent(50) ? Related() : -Related();
    return Datum::of({.Bits = Sum}).Number;
  }
  int64_t Bits = Ty.Bits,
          Other = Given.Terms[Rng.below(Given.Terms.size())].Element.Bits;
  return Rng.among<int64_t>(
      {0, 0, 1, -1, -1, -2, Bits - 1, Bits - 1, Rng.below(Bits),
       Rng.below(Bits), Other, Other * At.Position,
       int64_t(maskTrailingOnes<uint64_t>(Rng.below(8)))});
}

bool Sampler::isValid(Cell At, int64_t Number, Match &Given) {
  if (At.In.Kind != Parameter::Mask)
    return At.In.Kind != Parameter::Index ||
           (Number >= 0 && Number < 1LL << IndexBits);
  Trials[Given.Instance].fits(Given);
  return Number >= -1 && Number < Trials[Given.Instance].maskBound(At.In.Owner);
}

Match Sampler::mutate(Match From) {
  ++Draws;
  if (Rng.percent(10))
    drawFacts(From);
  From.LittleEndian ^= Rng.percent(5);
  for (unsigned Count = Rng.among({1, 1, 1, 2, 3});
       Count && !Parameters.empty(); --Count) {
    Parameter Part = Rng.among(Parameters);
    Cell At{Part, Rng.below(From.size(Part))},
        Other{Part, Rng.below(From.size(Part))};
    int64_t Old = From.get(At);
    if (Rng.percent(25)) {
      fill(From, Part);
    } else if (Rng.percent(20)) {
      From.set(At, From.get(Other));
      From.set(Other, Old);
    } else if (Part.Kind == Parameter::Constant && Rng.percent(15)) {
      From.set(At, 0);
      From.Terms[Part.Owner].Lanes[At.Position].Kind =
          Rng.among({LaneValue::Poison, LaneValue::Undef});
    } else {
      From.set(At, Part.Kind == Parameter::Mask && Rng.percent(15)
                       ? -1
                       : valueFor(At, From));
    }
  }
  return From;
}

Outcome Sampler::repair(Match &Given) {
  constexpr unsigned Quick = 2, Options = 8, MostSteps = 16;
  auto Distance = [](const Outcome &Found) {
    // A lane that is poison is right, but teaches nothing.
    return Found.Kind == Outcome::Rejected
               ? UINT_MAX
               : 2 * Found.WrongLanes + 3 * (Found.Lanes - Found.LiveLanes);
  };
  Outcome Last = run(Given, Quick);
  for (unsigned Option = 0;
       Parameters.empty() && Option < Options && Last.Kind == Outcome::Wrong;
       ++Option) {
    drawFacts(Given);
    Last = run(Given, Quick);
  }
  for (unsigned Step = 0, Idle = 0;
       Step < MostSteps && Idle < 4 && Last.Kind == Outcome::Wrong &&
       !Parameters.empty();
       ++Step) {
    Parameter Any = Rng.among(Parameters);
    Cell At = Last.Blamed.empty() || Rng.percent(10)
                  ? Cell{Any, Rng.below(Given.size(Any))}
                  : Rng.among(Last.Blamed);
    ++Idle;
    for (unsigned Option = 0; Option < Options && Idle; ++Option) {
      Match Next = Given;
      int64_t Value = valueFor(At, Next);
      bool Spreads = Rng.percent(At.In.Kind == Parameter::Constant ? 40 : 8);
      for (unsigned Position : seq(Next.size(At.In)))
        if (Spreads || Position == At.Position)
          Next.set({At.In, Position}, Value);
      if (Outcome Found = run(Next, Quick); Distance(Found) < Distance(Last)) {
        Given = std::move(Next);
        Last = Found;
        Idle = 0;
      }
    }
  }
  return Last.Kind == Outcome::Rejected ? Last : run(Given);
}

} // namespace lanefold
