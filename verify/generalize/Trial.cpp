// The part of Trial that deals with types, terms and inputs.

#include "verify/generalize/Trial.h"

#include "grammar/syntax/Limits.h"
#include "verify/exec/Primitives.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace lanefold {
namespace {

/// What the rows of Facts.def ask of a lane.
struct TestedLane {
  const MatchedTerm &Input;
  const APInt &Bits;

  static bool never() { return false; }
  bool passes(Primitive Test) const {
    return computePrimitive(Test, Bits, Input.Element, Input.Element).isOne();
  }
  bool equals(int Number) const { return Bits.trySExtValue() == Number; }
  bool isPowerOfTwo() const { return Bits.isPowerOf2(); }
  bool reachesBound() const { return Bits.uge(Input.Bound); }
};

bool keepsFacts(const TestedLane &Lane) {
#define FACT(Id, Name, Kinds, Query, HasBound, Breaks, ...)                    \
  if (Lane.Input.knows(Fact::Id) && (Breaks))                                  \
    return false;
#define MEASURE(...)
#include "lanefold/Facts.def"
  return true;
}

} // namespace

Trial::Trial(const Rule &Tried, Random &Rng)
    : Tried(Tried), Rng(Rng), States(Tried.Terms.size()) {
  forEachTerm(*Tried.Result, [&](const Term &Part) {
    if (!Part.InPattern)
      ResultTerms.push_back(&Part);
  });
}

bool Trial::meetsRequirements(const Term &Applied) {
  Frame In = definitionFrame(Applied, 0);
  return all_of(Applied.Op->Requirements,
                [&](const Expr *Test) { return number(*Test, In); });
}

bool Trial::fits(Match &Given) {
  Current = &Given;
  Lengths.clear();
  Elements.clear();
  for (const ShapeVariable &Shape : Tried.Shapes)
    Lengths.push_back(Shape.Known);
  for (const ElementVariable &Element : Tried.Elements)
    Elements.push_back(Element.Known);
  for (auto [Part, Found] : zip(Tried.Terms, Given.Terms)) {
    if (Part->Kind == Term::ConstantIndex)
      continue;
    unsigned Length = std::exchange(Lengths[Part->Ty.Shape], Found.Length);
    auto Element = std::exchange(Elements[Part->Ty.Element], Found.Element);
    if ((Length && Length != Found.Length) ||
        (Element && Element != Found.Element) ||
        !(Tried.Elements[Part->Ty.Element].Kinds & Found.Element.kind()))
      return false;
  }
  return all_of(Tried.Terms, [&](const std::unique_ptr<Term> &Part) {
    return !Part->InPattern || !Part->Op || meetsRequirements(*Part);
  });
}

int64_t Trial::maskBound(unsigned Mask) {
  int64_t Bound = INT64_MAX;
  for (const std::unique_ptr<Term> &User : Tried.Terms)
    if (User->InPattern && User->Mask && User->Mask->Number == Mask) {
      Frame In = definitionFrame(*User, 0);
      Bound = std::min(Bound, number(*User->Op->MaskBound, In));
    }
  return Bound;
}

bool Trial::passes(const Step &Done) {
  Frame Top = ruleFrame();
  if (Done.Value->isList()) {
    for (int64_t Position =
             std::min<int64_t>(count(*Done.Value, Top), limits::PairLanes);
         Position-- > 0;)
      entry(*Done.Value, Position, Top);
    Current->Lets.push_back(NoNumber);
    return true;
  }
  int64_t Number =
      evaluate(*Done.Value, Top).Bits.trySExtValue().value_or(NoNumber);
  if (auto Other = OverrideType ? OverrideType(Done, *Current) : std::nullopt)
    Number = Other->Kind ? 0 : Other->Number;
  if (Done.Kind == Step::Let)
    Current->Lets.push_back(Number);
  if (Done.Kind == Step::DefineShape) {
    unsigned Old = std::exchange(Lengths[Done.Variable], Number);
    return Number > 0 && Number <= limits::PairLanes && (!Old || Old == Number);
  }
  if (Done.Kind == Step::DefineWidth) {
    auto Old = std::exchange(Elements[Done.Variable], Scalar::integer(Number));
    return Number > 0 && Number <= limits::ElementBits &&
           (!Old || Old->Bits == Number);
  }
  return Done.Kind != Step::Guard || Number;
}

void Trial::satisfy(Match &Given) {
  if (!fits(Given))
    return;
  for (const Step &Done : Tried.Steps) {
    Frame Top = ruleFrame();
    if (Done.Kind == Step::Guard)
      enforce(*Done.Value, Top);
    else if (!passes(Done))
      return;
  }
}

/// Computes the mask or the lanes that the rule gives Part.
void Trial::prepareTerm(const Term &Part) {
  TermState &State = States[Part.Id];
  unsigned Length = Lengths[Part.Ty.Shape];
  if (State.Computed.size() < Length) {
    State.Computed.resize(Length);
    State.Inputs.resize(Length);
  }
  bool HasMask = Part.Mask && !Part.InPattern;
  if (!HasMask && !Part.Value)
    return;
  State.Mask.clear();
  State.Constant.clear();
  Frame Top = ruleFrame();
  const Expr &Source = HasMask ? *Part.Mask : *Part.Value;
  unsigned Bits = HasMask || Part.Kind == Term::ComputedIndex
                      ? 64
                      : Elements[Part.Ty.Element]->Bits;
  for (unsigned Position = 0; Position < Length; ++Position) {
    LaneValue Lane;
    if (auto Other = OverrideLane ? OverrideLane(Part, *Current, Position)
                                  : std::nullopt) {
      bool IsNumber = HasMask || Part.Kind == Term::ComputedIndex;
      Lane.Bits = APInt(64, Other->Kind && IsNumber ? -1 : Other->Number, true)
                      .sextOrTrunc(Bits);
      if (Other->Kind && !IsNumber)
        Lane.Kind =
            Other->Kind == Datum::Undef ? LaneValue::Undef : LaneValue::Poison;
    } else {
      Lane = Source.isList() ? entry(Source, Position, Top)
                             : evaluate(Source, Top);
    }
    if (HasMask)
      State.Mask.push_back(Lane.Bits.getSExtValue());
    else
      State.Constant.push_back(std::move(Lane));
  }
  if (Part.Kind == Term::ComputedIndex)
    Unsafe |= State.Constant[0].Bits.isNegative();
  if (!HasMask)
    return;
  Frame In = definitionFrame(Part, 0);
  int64_t Bound = number(*Part.Op->MaskBound, In);
  Unsafe |= any_of(State.Mask,
                   [&](int64_t Entry) { return Entry < -1 || Entry >= Bound; });
}

/// Runs the matcher. False if there is then nothing to compare.
bool Trial::prepare(Outcome &Found) {
  Unsafe = Unknown = false;
  Current->Lets.clear();
  Found.Lanes = Lengths[Tried.Pattern->Ty.Shape];
  auto Fail = [&] {
    Found.Kind = Outcome::Wrong;
    Found.WrongLanes = Found.Lanes;
    Found.Blamed.assign(Touched.begin(), Touched.end());
    return false;
  };
  for (auto [Position, Done] : enumerate(Tried.Steps)) {
    Touched.clear();
    bool Passes = passes(Done);
    if (Unsafe) {
      Found.UnsafeStep = Position;
      return Fail();
    }
    if (!Passes)
      return false;
  }
  if (any_of(ResultTerms, [&](const Term *Part) {
        return Part->Op && !meetsRequirements(*Part);
      }))
    return false;
  Touched.clear();
  for (unsigned Id = 0; Id < Current->Terms.size(); ++Id)
    prepareTerm(*Tried.Terms[Id]);
  for (const Term *Part : ResultTerms)
    prepareTerm(*Part);
  return !Unsafe || Fail();
}

void Trial::startRound(Style Next) {
  ++Round;
  Inputs = Next;
  Palette.clear();
  Accessed.clear();
  bool Flagged = Next == Style::Flagged || Next == Style::FlaggedPalette;
  unsigned Shared =
      Flagged ? Rng.below(1 << FlagCount) | Rng.below(1 << FlagCount) : 0;
  for (unsigned Id = 0; Id < Current->Terms.size(); ++Id)
    if (const Term &Part = *Tried.Terms[Id]; Part.Op)
      States[Id].Flags =
          Part.Flags | (Rng.percent(80) ? Shared & ~LooseFlags : 0);
  for (const Term *Part : ResultTerms) {
    unsigned Inherited = Part->Inherited;
    for (const Term *Source : Part->FlagsFrom)
      Inherited &= States[Source->Id].Flags;
    States[Part->Id].Flags = Part->Flags | Inherited;
  }
}

/// Few values, and some near a constant, so that comparisons go both ways.
APInt Trial::likelyLane(Scalar Ty, unsigned Position) {
  SmallVector<const APInt *> Constants;
  for (auto [Matched, State] : zip(Current->Terms, States))
    for (const std::vector<LaneValue> *Lanes :
         {&Matched.Lanes, &State.Constant})
      if (!Lanes->empty() && Matched.Element == Ty &&
          Lanes->front().Bits.getBitWidth() == Ty.Bits)
        Constants.push_back(&(*Lanes)[Position % Lanes->size()].Bits);
  if (!Constants.empty() && Rng.percent(60)) {
    APInt Near = *Rng.among(Constants);
    return Rng.percent(60)
               ? Near
               : (Rng.percent(70) ? Near : -Near) + Rng.below(3) - 1;
  }
  const APInt *Usual = find_if(Palette, [&](const APInt &Other) {
    return Other.getBitWidth() == Ty.Bits;
  });
  if (Usual == Palette.end())
    return Palette.emplace_back(Rng.lane(Ty));
  return Rng.percent(65) ? *Usual : Rng.lane(Ty);
}

LaneValue Trial::input(const Term &Part, unsigned Position) {
  const MatchedTerm &Input = Current->Terms[Part.Id];
  APInt Bits = APInt::getZero(Input.Element.Bits);
  constexpr unsigned HoleChance = 30;
  if (Inputs == Style::Poison && !Input.knows(Fact::NeverPoison) &&
      !Input.Dereferenceable && Rng.percent(HoleChance))
    return {LaneValue::Poison, Bits};
  if (Input.Element.kind() == PointerKind)
    return {.Bits = addressOf(Part, Position)};
  if (Inputs == Style::Undef && !Input.knows(Fact::NeverUndef) &&
      Rng.percent(HoleChance))
    return {LaneValue::Undef, Bits};

  bool IsIndex = any_of(Tried.Terms, [&](const std::unique_ptr<Term> &User) {
    return User->Op && User->Op->Indices &&
           User->Operands[countr_zero(User->Op->Indices)] == &Part;
  });
  if (IsIndex) {
    Bits = APInt(64, Rng.below(Current->longest() + 1))
               .zextOrTrunc(Input.Element.Bits);
  } else {
    Bits = Inputs == Style::Palette || Inputs == Style::FlaggedPalette
               ? likelyLane(Input.Element, Position)
               : Rng.lane(Input.Element);
  }
  return {.Bits = keepingFacts(Input, Bits)};
}

APInt Trial::keepingFacts(const MatchedTerm &Input, const APInt &Bits) {
  if (!Input.Facts)
    return Bits;
  unsigned Width = Bits.getBitWidth();
  for (const APInt &Option :
       {Bits, ~Bits, APInt(Width, Bits.urem(std::max<int64_t>(Input.Bound, 1))),
        APInt::getOneBitSet(Width, Rng.below(Width)),
        APInt(Width, Rng.below(2)) * APInt::getAllOnes(Width), APInt(Width, 1)})
    if (keepsFacts({Input, Option}))
      return Option;
  return APInt::getZero(Width);
}

/// What an undef is read as, or a `choice` is. The result takes anything, and
/// the pattern tries to do as the result did.
APInt Trial::open(Scalar Ty) {
  ++Opened;
  if (!Attempt) {
    APInt Bits = Rng.lane(Ty);
    if (Ty.kind() == FloatKind && Rng.percent(70))
      Bits = APFloat::getQNaN(Ty.semantics(), Rng.percent(50)).bitcastToAPInt();
    return Taken.emplace_back(Bits);
  }
  size_t Position = *Attempt == InOrder
                        ? std::min<size_t>(Picked++, Taken.size() - 1)
                    : *Attempt == Last ? Taken.size() - 1
                                       : Rng.below(Taken.size());
  return *Attempt == Zeros  ? APInt::getZero(Ty.Bits)
         : *Attempt == Ones ? APInt::getAllOnes(Ty.Bits)
                            : Taken[Position].sextOrTrunc(Ty.Bits);
}

LaneValue Trial::bitcast(const Term &Applied, int64_t Position) {
  const Term &Source = *Applied.Operands[0];
  int64_t From = Elements[Source.Ty.Element]->Bits,
          To = Elements[Applied.Ty.Element]->Bits;
  auto InOrder = [&](int64_t Lane, const Term &Whole) {
    return Current->LittleEndian ? Lane : Lengths[Whole.Ty.Shape] - 1 - Lane;
  };
  LaneValue Whole{.Bits = APInt::getZero(To)};
  int64_t First = InOrder(Position, Applied) * To;
  for (int64_t Done = 0; Done < To;) {
    int64_t Offset = (First + Done) % From,
            Count = std::min(From - Offset, To - Done);
    LaneValue Piece = lane(Source, InOrder((First + Done) / From, Source));
    Whole.Kind = std::max(Whole.Kind, Piece.Kind);
    Whole.Bits.insertBits(Piece.Bits.extractBits(Count, Offset), Done);
    Done += Count;
  }
  return Whole;
}

LaneValue Trial::lane(const Term &Part, int64_t Position) {
  TermState &State = States[Part.Id];
  if (Part.Kind != Term::Apply) {
    const LaneValue *Stored = nullptr;
    if (Part.Kind == Term::Input) {
      Slot &Drawn = State.Inputs[Position];
      if (Drawn.Round != Round)
        Drawn = {Round, input(Part, Position)};
      Stored = &Drawn.Lane;
    } else if (Part.Value) {
      Stored = &State.Constant[Position];
    } else {
      Touched.push_back({{Part.Kind == Term::Constant ? Parameter::Constant
                                                      : Parameter::Index,
                          Part.Id},
                         static_cast<unsigned>(Position)});
      Stored = &Current->Terms[Part.Id].Lanes[Position];
    }
    if (Stored->Kind != LaneValue::Undef)
      return *Stored;
    APInt Bits = open(*Elements[Part.Ty.Element]);
    return {.Bits = Part.Kind == Term::Input
                        ? keepingFacts(Current->Terms[Part.Id], Bits)
                        : Bits};
  }
  Slot &Known = State.Computed[Position];
  if (Known.Round == Round)
    return Known.Lane;
  unsigned Before = Opened;
  Frame In = definitionFrame(Part, Position);
  LaneValue Got{.Bits = APInt::getZero(Elements[Part.Ty.Element]->Bits)};
  if (Part.Op->Kind == Operation::Bitcast)
    Got = bitcast(Part, Position);
  else if (Part.Op->Lane)
    Got = evaluate(*Part.Op->Lane, In);
  else
    Unknown = true;
  // An instruction chooses once, but an undef is read anew by each use.
  if (Opened == Before || In.Choice || Part.Op->Freezes) {
    Known = {Round, Got};
    Trail.push_back(&Known);
  }
  return Got;
}

bool Trial::traps(std::optional<Picking> Picks) {
  Taken.assign(1, APInt());
  Attempt = Picks;
  bool InPattern = Picks.has_value();
  return any_of(Tried.Terms, [&](const std::unique_ptr<Term> &Part) {
    if (!Part->Op || !Part->Op->Traps || Part->InPattern != InPattern ||
        (!InPattern && !is_contained(ResultTerms, Part.get())))
      return false;
    for (unsigned Lane = 0; Lane < Lengths[Part->Ty.Shape]; ++Lane) {
      Touched.clear();
      Frame In = definitionFrame(*Part, Lane);
      if (LaneValue Test = evaluate(*Part->Op->Traps, In);
          Test.Kind || Test.Bits.isOne())
        return true;
    }
    return false;
  });
}

Outcome::Form Trial::compare(int64_t Position, bool &Live) {
  Touched.clear();
  Taken.clear();
  Attempt.reset();
  LaneValue Result = observed(*Tried.Result, Position);
  Taken.push_back(Result.Bits);
  constexpr unsigned Attempts = 8;
  for (Attempt = 0; *Attempt < Attempts; ++*Attempt) {
    Trail.clear();
    Picked = 0;
    unsigned Before = Opened;
    LaneValue Pattern = observed(*Tried.Pattern, Position);
    Live |= !Pattern.Kind;
    if (Pattern.Kind || Pattern == Result)
      return Outcome::Right;
    if (Opened == Before)
      return Outcome::Wrong;
    for (Slot *Tentative : Trail)
      Tentative->Round = 0;
  }
  return Result.Kind ? Outcome::Wrong : Outcome::Unsure;
}

Outcome Trial::run(Match &Given, unsigned Rounds) {
  Outcome Found;
  if (!fits(Given) || !prepare(Found))
    return Found;
  Found.Kind = Outcome::Right;
  SmallBitVector Wrong(Found.Lanes), Live(Found.Lanes);
  auto Blame = [&] {
    if (Found.Blamed.empty() || Rng.percent(30))
      Found.Blamed.assign(Touched.begin(), Touched.end());
  };
  constexpr unsigned Styles = static_cast<unsigned>(Style::Undef) + 1;
  // A few rounds show how wrong it is, and the rest only whether.
  for (unsigned Done = 0; Done < Rounds && (Done < 2 || Wrong.none()); ++Done) {
    startRound(static_cast<Style>(Done % Styles));
    // An undef may be a divisor of zero, or a lane that is loaded.
    if (traps(Zeros) || (Tried.Memory && traps(Ones)))
      continue;
    if (traps(std::nullopt)) {
      Blame();
      Wrong.set();
    }
    for (unsigned Position = 0; Position < Found.Lanes; ++Position) {
      if (Tried.Demanding && !Given.Demanded[Position])
        continue;
      bool Lives = false;
      Outcome::Form Lane = compare(Position, Lives);
      Found.Kind = std::max(Found.Kind, Lane);
      if (Lives)
        Live.set(Position);
      if (Lane == Outcome::Wrong) {
        Wrong.set(Position);
        Blame();
      }
    }
  }
  Found.LiveLanes = Live.count();
  Found.WrongLanes = Wrong.count();
  if (Found.WrongLanes)
    Found.Kind = Outcome::Wrong;
  // What cannot be run is left to the prover.
  if (Unknown)
    return {Outcome::Right, Found.Lanes, 0, Found.Lanes};
  return Found;
}

} // namespace lanefold
