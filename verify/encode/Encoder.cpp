// The part of Encoder that deals with terms: inputs, operations and traps.

#include "verify/encode/Encoder.h"

#include "grammar/ir/Memory.h"
#include "grammar/syntax/Limits.h"
#include "verify/encode/ExecutionEncoder.h"
#include "verify/encode/MemoryEncoder.h"

#include <numeric>

using namespace llvm;

namespace lanefold {

enum : uint8_t { FrozenPath, ResultPath, PatternPath, FirstInnerPath };

Value ite(Smt Condition, const Value &Then, const Value &Else) {
  return {ite(Condition, Then.Bits, Else.Bits),
          ite(Condition, Then.Poison, Else.Poison),
          ite(Condition, Then.Undef, Else.Undef),
          {}};
}

bool freezes(const Transform &In) {
  return any_of(In.Terms, [](const std::unique_ptr<Term> &Part) {
    return Part->InPattern && Part->Op && Part->Op->Freezes;
  });
}

Encoder::Encoder(Solver &Z, const Transform &Encoded, Encoding Wanted)
    : Z(Z), Encoded(Encoded), How(std::move(Wanted)),
      Lanes(Z, How.Types, How.Level, hasFold(Encoded)), True(Z.boolean(true)),
      False(Z.boolean(false)) {
  for (auto [Shape, Known] : enumerate(How.Types.Lengths))
    Lengths.push_back(Known ? Z.integer(Known)
                            : Z.unknown("n" + Twine(Shape), Z.integerSort()));
  for (const std::unique_ptr<Expr> &Part : Encoded.Exprs)
    if (Part->Kind == Expr::Knows)
      Asked.push_back(Part.get());
  // A length that only the result has becomes its definition, so that it is a
  // numeral whenever that is.
  DenseSet<unsigned> Bound;
  forEachTerm(*Encoded.Pattern,
              [&](const Term &Part) { Bound.insert(Part.Ty.Shape); });
  for (const Step &Done : Encoded.Steps) {
    Frame Top = ruleFrame();
    if (Done.Kind == Step::DefineShape && !How.Types.Lengths[Done.Variable] &&
        Bound.insert(Done.Variable).second)
      if (Smt Count = evaluate(*Done.Value, Top).Bits; Count.number() > 0)
        Lengths[Done.Variable] = Count;
  }
  forEachTerm(*Encoded.Result, [&](const Term &Part) {
    ResultTerms.insert(&Part);
    if (Part.InPattern && Part.Op)
      Assumptions.insert({Assumption::AsDefined, Part.Id});
  });
  const auto *Pair = dyn_cast<ConcretePair>(&Encoded);
  How.LaneByLane |=
      Pair && (!Pair->Run || length(Pair->Pattern->Ty.Shape).isNumeral());
  if (Pair && Pair->Run)
    Executed = std::make_shared<ExecutionEncoder>(*this, *Pair->Run);
}

void Encoder::spendStep() {
  constexpr unsigned StepsBetweenClocks = 1024;
  if (++Steps % StepsBetweenClocks == 0)
    Z.checkClock();
}

/// Whoever sees an operation above Picked learns of the pick too.
void Encoder::assumeUnshared(const Term &Picked) {
  if (isPair() || &Picked == Encoded.Pattern ||
      !Assumptions.insert({Assumption::Unshared, Picked.Id}).second)
    return;
  for (const std::unique_ptr<Term> &User : Encoded.Terms)
    if (User->InPattern && is_contained(User->Operands, &Picked))
      assumeUnshared(*User);
}

Smt Encoder::unknown(const Twine &Name, SmtSort Sort, ArrayRef<Smt> Keys) {
  if (!How.LaneByLane)
    return Z.unknown(Name, Sort, Keys);
  // Without functions of integers, a pair is a formula about bits alone.
  std::string Whole = Name.str();
  for (Smt Key : Keys)
    Whole += "." + std::to_string(Key.number().value_or(0));
  Smt Made = Z.unknown(Whole, Sort);
  if (Listed.insert(Made.id()).second)
    Unknowns.push_back(Made);
  return Made;
}

Smt Encoder::demanded(Smt Lane) const {
  if (const auto *Pair = dyn_cast<ConcretePair>(&Encoded);
      Pair && !Pair->Demanded.empty())
    return Z.boolean(Pair->Demanded[Lane.number().value_or(0)]);
  return Encoded.Demanding ? Z.unknown("demanded", Z.booleanSort(), Lane)
                           : True;
}

Smt Encoder::littleEndian() const {
  return isPair() ? Z.boolean(cast<ConcretePair>(Encoded).LittleEndian)
                  : Z.unknown("little_endian", Z.booleanSort());
}

Smt Encoder::flag(const Term &Applied, unsigned Flag) const {
  if (Applied.Flags & Flag)
    return True;
  if (Applied.InPattern && !isPair())
    return Z.unknown("flag" + Twine(Applied.Id) + "." + Twine(Flag),
                     Z.booleanSort());
  Smt Inherited = Z.boolean(Applied.Inherited & Flag);
  for (const Term *Source : Applied.FlagsFrom)
    Inherited = Inherited && flag(*Source, Flag);
  return Inherited;
}

Smt Encoder::index(const Term &Constant) const {
  Smt Index = Z.unknown("index" + Twine(Constant.Id), Z.integerSort());
  return How.Pinned ? How.Pinned->evaluate(Index) : Index;
}

Smt Encoder::maskBound(const Term &Applied) {
  Frame In = definitionFrame(Applied, Z.integer(0));
  return evaluate(*Applied.Op->MaskBound, In).Bits;
}

/// Keeping entries in range this way needs no quantifier.
Smt Encoder::maskEntry(int64_t Mask, Smt Position) {
  if (SpelledMasks.contains(Mask))
    return spelledEntry(Mask, Position);
  Smt Raw = Z.unknown("mask" + Twine(Mask), Z.integerSort(), Position);
  Smt Valid = True;
  for (const std::unique_ptr<Term> &User : Encoded.Terms)
    if (User->InPattern && User->Mask && User->Mask->Number == Mask)
      Valid = Valid && within(Raw, maskBound(*User));
  Smt Entry = ite(Valid, Raw, Z.integer(-1));
  return How.Pinned && Position.isNumeral() ? How.Pinned->evaluate(Entry)
                                            : Entry;
}

Value Encoder::stored(const Term &Leaf, Smt Lane) {
  // A guard can read any lane of a constant.
  auto Unknown = [&](const char *Name, SmtSort Sort) {
    return Leaf.Kind == Term::Input
               ? unknown(Name + Twine(Leaf.Id), Sort, Lane)
               : Z.unknown(Name + Twine(Leaf.Id), Sort, Lane);
  };
  auto Unless = [&](Fact Denied, const char *Name) {
    Smt Possible = True;
    for (const Expr *Knows : Asked)
      if (Knows->Subject == &Leaf && Knows->Number == static_cast<int>(Denied))
        Possible = Possible && !fact(*Knows);
    Smt Forced =
        Denied == Fact::NeverPoison ? hasNoValue(Leaf, Possible) : False;
    return Possible.isFalse()
               ? False
               : Possible && (Forced || Unknown(Name, Z.booleanSort()));
  };
  Smt Poison = Unless(Fact::NeverPoison, "poison");
  Smt Undef = Leaf.Kind == Term::Input && How.Inputs == Undefs::None
                  ? False
                  : Unless(Fact::NeverUndef, "undef");
  Smt Bits =
      keepingFacts(Leaf, Unknown("bits of", Lanes.sort(Leaf.Ty.Element)));
  if (Leaf.Kind == Term::Input)
    return MemoryEncoder(*this).pinned(Leaf, Lane, {Bits, Poison, Undef, {}});
  return {ite(Poison || Undef, Lanes.zero(Leaf.Ty.Element), Bits),
          Poison,
          Undef && !Poison,
          {}};
}

Encoder::Frame Encoder::ruleFrame() const {
  Frame Top;
  Top.Loops.resize(Encoded.LoopVariables);
  return Top;
}

Encoder::Frame Encoder::definitionFrame(const Term &Applied, Smt Lane) {
  Frame In;
  In.Applied = In.Owner = &Applied;
  In.From.Path = ResultPath;
  In.From.At = &Visits.emplace_back(LaneRead{nullptr, True, {}, {}});
  In.Loops.resize(Applied.Op->LoopVariables);
  In.Loops[0] = In.Lane = Lane;
  return In;
}

Smt Encoder::requirements(const Term &Applied) {
  Smt All = True;
  if (Applied.Kind != Term::Apply)
    return All;
  for (const Expr *Required : Applied.Op->Requirements) {
    Frame In = definitionFrame(Applied, Z.integer(0));
    All = All && evaluate(*Required, In).Bits;
  }
  return All;
}

Smt Encoder::sized() {
  Smt All = True, Zero = Z.integer(0);
  for (auto [Shape, Length] : enumerate(Lengths)) {
    All = All && Zero < Length;
    if (How.Bound && !Length.isNumeral())
      All = All && Length <= Z.integer(MemoryEncoder(*this).longest(Shape));
  }
  // In a pair only an unused type is open, and an integer would slow Z3 down.
  for (unsigned Element = 0; !isPair() && Element < Encoded.Elements.size();
       ++Element)
    All = All && Zero < Lanes.width(Element);
  return All;
}

Smt Encoder::matched() {
  Smt All = sized() && MemoryEncoder(*this).matched();
  for (const std::unique_ptr<Term> &Part : Encoded.Terms) {
    if (Part->InPattern && Part->Op) {
      Assumptions.insert({Assumption::Recognized, Part->Id});
      All = All && requirements(*Part);
    }
    if (Part->Kind != Term::ConstantIndex)
      continue;
    Assumptions.insert({Assumption::ConstantIndex, Part->Id});
    unsigned Bits =
        Lanes.known(Part->Ty.Element).value_or(Scalar::integer(IndexBits)).Bits;
    All = All && within(index(*Part),
                        Z.integer(int64_t{1} << std::min(Bits, IndexBits)));
  }
  return All;
}

Smt Encoder::holds(const Step &Done) {
  if (Done.Kind == Step::Let)
    return True;
  Frame Top = ruleFrame();
  Smt Computed = evaluate(*Done.Value, Top).Bits;
  if (Done.Kind == Step::Guard)
    return Computed;
  return equal(Computed, Done.Kind == Step::DefineShape
                             ? length(Done.Variable)
                             : Lanes.width(Done.Variable));
}

Smt Encoder::applies() {
  Smt All = matched();
  for (const Step &Done : Encoded.Steps)
    if (!All.isFalse())
      All = All && holds(Done);
  forEachTerm(*Encoded.Result,
              [&](const Term &Part) { All = All && requirements(Part); });
  return All;
}

Smt Encoder::axioms() {
  Smt All = True;
  DenseSet<unsigned> Seen;
  for (Smt Operand : concat<Smt>(Axioms, Lanes.laws().Assumed))
    if (Seen.insert(Operand.id()).second)
      All = All && Operand;
  return All;
}

unsigned Encoder::path(unsigned Parent, unsigned Step) {
  return Paths.try_emplace({Parent, Step}, FirstInnerPath + Paths.size())
      .first->second;
}

Smt Encoder::anything(const Nondet &Unfixed) {
  return unknown("open" + Twine(Unfixed.Site) + "." + Twine(Unfixed.Use),
                 Lanes.sort(Unfixed.Element), Unfixed.Keys);
}

Value Encoder::constantLane(const Term &Part, Smt Lane) {
  Frame Top = ruleFrame();
  if (Part.Kind == Term::Constant)
    return stored(Part, Lane);
  if (Part.Kind != Term::Lanes)
    return leaf(Part, Lane, {});
  return Part.Value->isList() ? element(*Part.Value, Lane, Top)
                              : evaluate(*Part.Value, Top);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): places are values.
Smt Encoder::open(Nondet Unfixed, Place From) {
  ++Opened;
  Unfixed.Frozen = From.Frozen;
  Unfixed.Use = From.Frozen ? 0 : Current.Use;
  Unfixed.Private = !From.Frozen && any_of(Unfixed.Keys, [&](Smt Key) {
    return Key.is(Current.Lane);
  });
  Unfixed.At = From.At;
  Unfixed.AtAnyLane = ReadsAnyLane;
  if (!From.Picks && !From.Frozen && Unfixed.Kind != Nondet::Choice)
    ResultReads.try_emplace({Unfixed.Source, Unfixed.Keys.size()},
                            Unfixed.Site);
  Unfixed.Taken =
      From.Picks && Current.Pick ? pick(Unfixed) : anything(Unfixed);
  if (From.Picks == static_cast<bool>(Current.Pick))
    Current.Nondets.push_back(Unfixed);
  return Unfixed.Taken;
}

/// How often Root, read as a tree, uses Input.
static unsigned countUses(const Term &Root, const Term &Input) {
  DenseMap<const Term *, unsigned> Uses;
  forEachTerm(Root, [&](const Term &Part) {
    unsigned Sum = &Part == &Input;
    for (const Term *Operand : Part.Operands)
      Sum = SaturatingAdd(Sum, Uses[Operand]);
    Uses[&Part] = Sum;
  });
  return Uses[&Root];
}

Value Encoder::undefLane(const Term &Source, Smt Key, Smt Lane, Value Stored,
                         Place From) {
  if (Stored.Undef.isFalse() || From.Reads == Reading::Settled)
    return Stored;
  if (From.Reads == Reading::Flipped) {
    Smt Flipped = Lanes.call(Primitive::Not, Stored.Bits, Source.Ty.Element,
                             Source.Ty.Element);
    Stored.Bits = ite(Stored.Undef, keepingFacts(Source, Flipped), Stored.Bits);
    return Stored;
  }
  bool IsInput = Source.Kind == Term::Input;
  Nondet Unfixed{IsInput ? Nondet::InputUse : Nondet::ConstantLane,
                 &Source,
                 Source.Ty.Element,
                 From.Path,
                 From.Copies,
                 Lane,
                 Stored.Undef,
                 Stored.Bits};
  // The pieces of a wholly undef lane vary independently. So do those of an
  // operand, as its lanes do, unless the result takes them from separate uses.
  if (From.Picks && !From.Pieces.empty() &&
      (!IsInput || How.Inputs == Undefs::Whole ||
       countUses(*Encoded.Result, Source) <= 1))
    append_range(Unfixed.Keys, From.Pieces);
  Unfixed.Keys.push_back(Key);
  Stored.Bits =
      ite(Stored.Undef, keepingFacts(Source, open(Unfixed, From)), Stored.Bits);
  return Stored;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): places are values.
Value Encoder::leaf(const Term &Part, Smt Lane, Place From) {
  if (Part.Kind == Term::Input || Part.Kind == Term::Constant)
    return undefLane(Part, Lane, Lane, stored(Part, Lane), From);
  Frame Top = ruleFrame();
  Top.Owner = &Part;
  Top.From = From;
  Top.Lane = Lane;
  if (Part.Kind == Term::Lanes)
    return Part.Value->isList() ? element(*Part.Value, Lane, Top, True, true)
                                : evaluate(*Part.Value, Top, True, true);
  Smt Number = Part.Kind == Term::ConstantIndex
                   ? index(Part)
                   : evaluate(*Part.Value, Top).Bits;
  return {Lanes.fromNumber(Number, Part.Ty.Element), False, False, Number};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): places are values.
Value Encoder::lane(const Term &Part, Smt Lane, Place From) {
  constexpr unsigned MostWork = 400'000;
  if (++Work > MostWork)
    throw GaveUp{"the formula is too large"};
  std::tuple Key(Part.Id, Lane.id(), From.Reads);
  if (auto Known = Closed.find(Key); Known != Closed.end())
    return Known->second;
  unsigned OpenedBefore = Opened;
  Value Found = Part.Kind == Term::Apply ? applied(Part, Lane, From)
                                         : leaf(Part, Lane, From);
  if (Opened == OpenedBefore && Quantified.empty())
    Closed[Key] = Found;
  From.At->Bits = Found.Bits;
  return Found;
}

Value Encoder::applied(const Term &Part, Smt Lane, Place From) {
  if (Part.Op->Freezes) {
    From.Path = path(FrozenPath, 2 * Part.Id);
    From.Frozen = true;
    From.Reads = Reading::Open;
    From.Copies.clear();
    From.Pieces.clear();
    From.Picks &= !ResultTerms.contains(&Part);
  }
  if (From.Picks && (Part.Op->Freezes || Part.Op->Chooses) &&
      !ResultTerms.contains(&Part))
    assumeUnshared(Part);
  if (Part.Op->Rounds && !mayFlush())
    Assumptions.insert({Assumption::IEEE});
  Frame In = definitionFrame(Part, Lane);
  In.From = From;
  if (Part.Op->Kind == Operation::Executed)
    return Executed->lane(In);
  if (Part.Op->Kind == Operation::Bitcast)
    return bitcast(In, Lane, True);
  Value Computed = evaluate(*Part.Op->Lane, In, True, true);
  if (Part.Op->Freezes)
    Computed.Undef = False;
  return Computed;
}

Value Encoder::read(unsigned Operand, Smt Lane, Frame &In, Smt When,
                    Access Kind) {
  // Memory comes after the operands.
  const Term &Part = Operand < In.Applied->Operands.size()
                         ? *In.Applied->Operands[Operand]
                         : *Encoded.Memory;
  std::optional<int64_t> Count = length(Part.Ty.Shape).number();
  if (Count == 1)
    Lane = Z.integer(0);
  if (Count && How.LaneByLane && !Lane.isNumeral()) {
    Value Chosen = read(Operand, Z.integer(0), In,
                        When && equal(Lane, Z.integer(0)), Kind);
    for (int64_t Position = 1; Position < *Count; ++Position) {
      Smt Hit = equal(Lane, Z.integer(Position));
      Chosen =
          ite(Hit, read(Operand, Z.integer(Position), In, When && Hit, Kind),
              Chosen);
    }
    return Chosen;
  }
  if (Count && Lane.isNumeral() && within(Lane, Z.integer(*Count)).isFalse())
    return {Lanes.zero(Part.Ty.Element), True, False, {}};

  for (Frame::Read &Earlier : In.Reads)
    if (Earlier.Operand == Operand && Earlier.Lane.is(Lane)) {
      Earlier.At->When = Earlier.At->When || When;
      return Earlier.Got;
    }
  Place Below = In.From;
  Below.Path = path(Below.Path, Operand);
  if (Kind == Access::Copies)
    Below.Copies.push_back(In.Lane);
  if (Kind == Access::Computes)
    Below.Pieces.clear();
  Below.At = &Visits.emplace_back(LaneRead{In.From.At, When, {}, {}});
  Value Got = lane(Part, Lane, Below);
  if (Kind == Access::Computes && In.Applied->Op->Rounds && mayFlush() &&
      Encoded.Elements[Part.Ty.Element].Kinds & FloatKind)
    Got.Bits = Z.unknown("flushed", Got.Bits.sort(), Got.Bits);
  In.Reads.push_back({Operand, Lane, Got, Below.At});
  if (Quantified.empty())
    In.From.At->Operands.push_back(Got.Bits);
  return Got;
}

/// Both sides are cut into pieces of the largest width that divides theirs.
Value Encoder::bitcast(Frame &In, Smt Lane, Smt When) {
  unsigned From = In.Applied->Operands[0]->Ty.Element,
           To = In.Applied->Ty.Element;
  if (From == To)
    return read(0, Lane, In, When, Access::Passes);
  std::optional<Scalar> Source = Lanes.known(From), Target = Lanes.known(To);
  if (How.Level == Elements::Symbolic && (!Source || !Target))
    return bitcastAtAnyWidth(In, Lane, When);
  if (!Source || !Target)
    throw GaveUp{"a bitcast needs known widths"};
  unsigned Size = std::gcd(Source->Bits, Target->Bits);
  unsigned PerSource = Source->Bits / Size, PerTarget = Target->Bits / Size;

  if (PerSource > 1)
    In.From.Pieces.push_back(Lane);
  Smt Little, Big, Poison = False;
  for (unsigned Step = 0; Step < PerTarget; ++Step) {
    Smt Piece = Lane * Z.integer(PerTarget) + Z.integer(Step);
    Value Whole =
        read(0, Piece / Z.integer(PerSource), In, When, Access::Passes);
    Poison = Poison || Whole.Poison;
    Smt Part = Piece % Z.integer(PerSource), Low, High;
    for (unsigned Position = 0; Position < PerSource; ++Position) {
      Smt Hit = equal(Part, Z.integer(Position));
      Smt FromLow = extract(Whole.Bits, Position * Size, Size);
      Smt FromHigh =
          extract(Whole.Bits, (PerSource - 1 - Position) * Size, Size);
      Low = Position ? ite(Hit, FromLow, Low) : FromLow;
      High = Position ? ite(Hit, FromHigh, High) : FromHigh;
    }
    Little = Step ? concat(Low, Little) : Low;
    Big = Step ? concat(Big, High) : High;
  }
  return {ite(littleEndian(), Little, Big), Poison, False, {}};
}

Evaluation Encoder::root(const Term &Root, Smt Lane, unsigned Use,
                         Picker Pick) {
  Current = {Lane, Use, Pick, {}};
  Place Top;
  Top.Path = Pick ? PatternPath : ResultPath;
  Top.Picks = static_cast<bool>(Pick);
  Top.At = &Visits.emplace_back(LaneRead{nullptr, True, {}, {}});
  Value Got = &compared(Encoded) == Encoded.Memory
                  ? MemoryEncoder(*this).byteAfter(Root, Lane, Top)
                  : lane(Root, Lane, Top);
  Current.Pick = {};
  return {Got, std::move(Current.Nondets)};
}

Evaluation Encoder::result(Smt Lane, unsigned Use) {
  return root(*Encoded.Result, Lane, Use, {});
}

Evaluation Encoder::pattern(Smt Lane, unsigned Use, Picker Pick) {
  return root(*Encoded.Pattern, Lane, Use, Pick);
}

/// The path of Wanted's first place below From, or 0.
unsigned Encoder::pathTo(const Term &Wanted, const Term &From, unsigned Path) {
  if (&From == &Wanted)
    return Path;
  if (From.Op && From.Op->Freezes)
    return 0;
  for (auto [Position, Operand] : enumerate(From.Operands)) {
    bool Below = false;
    forEachTerm(*Operand, [&](const Term &Part) { Below |= &Part == &Wanted; });
    if (Below)
      return pathTo(Wanted, *Operand, path(Path, Position));
  }
  return 0;
}

Smt Encoder::traps(bool OfPattern) {
  if (Executed)
    return Executed->traps(OfPattern ? SourceSide : TargetSide);
  Smt Some = False;
  for (const std::unique_ptr<Term> &Part : Encoded.Terms) {
    if (!Part->Op || !Part->Op->Traps || Part->InPattern != OfPattern ||
        (!OfPattern && !isPair() && !ResultTerms.contains(Part.get())))
      continue;
    if (Part->Op->Rounds && !mayFlush())
      Assumptions.insert({Assumption::IEEE});
    if (OfPattern && Part->Op->Chooses && !ResultTerms.contains(Part.get()))
      assumeUnshared(*Part);
    unsigned Top = OfPattern ? PatternPath : ResultPath;
    unsigned Path =
        pathTo(*Part, OfPattern ? *Encoded.Pattern : *Encoded.Result, Top);
    auto TrapsAt = [&](Smt Lane) {
      Frame In = definitionFrame(*Part, Lane);
      In.From.Path = Path ? Path : path(Top, limits::Operands + Part->Id);
      In.From.Picks = OfPattern;
      Value Test = evaluate(*Part->Op->Traps, In);
      return Test.Poison || Test.Bits;
    };
    Smt Count = length(Part->Ty.Shape);
    if (OfPattern || Count.isNumeral())
      Some = Some || !forEveryLane(Count, [&](Smt L) { return !TrapsAt(L); });
    if (Count.isNumeral() || (OfPattern && How.Bound))
      continue;
    // Where the result traps, the pattern may trap in the mirrored lane, which
    // is an instance of the quantifier that Z3 does not think of.
    Smt Lane = Z.unknown("trapping lane", Z.integerSort());
    if (OfPattern)
      for (Smt Suspect : MemoryEncoder(*this).suspectLanes(*Part))
        Some = Some || (within(Suspect, Count) && TrapsAt(Suspect));
    if (OfPattern)
      Lane = Count - Z.integer(1) - Lane;
    Some = Some || (within(Lane, Count) && TrapsAt(Lane));
  }
  return Some;
}

Evaluation Encoder::resultTraps() {
  Current = {};
  Smt Some = traps(false);
  return {defined(Some), std::move(Current.Nondets)};
}

Smt Encoder::patternTraps(Picker Pick) {
  Current = {{}, 0, Pick, {}};
  Smt Some = traps(true);
  Current.Pick = {};
  return Some;
}

} // namespace lanefold
