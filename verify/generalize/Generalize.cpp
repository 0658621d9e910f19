#include "verify/generalize/Generalize.h"

#include "verify/generalize/GuardSearch.h"
#include "verify/generalize/Polish.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// A rule should be short, and about the lanes that somebody reads.
constexpr Preferences Taste{0.05, 0.03};
constexpr Pins Everything{true, true, true, true};

/// One try at a rule, with some things pinned.
class Attempt {
public:
  Attempt(const Outline &Shape, Pins Fixed, DraftScope Scope)
      : Outlined(Shape, Fixed, Scope), Fixed(Fixed), Scope(Scope),
        Open(Outlined.write(Wording()), Scope) {}

  /// Limits are conditions that make the proof easier.
  std::optional<GeneralRule> run(bool IsModest, TimeBudget ProofsUntil,
                                 TimeBudget Until) {
    const Rule *Blank = Outlined.instanceIn(Open);
    if (!Blank)
      return std::nullopt;
    Match Example = Outlined.example(*Blank);
    Sampler Drawn(Blank, Example);
    constexpr size_t ProbeCount = 200, ForValues = 24;
    std::vector<Match> Probes;
    while (Probes.size() < ProbeCount)
      Probes.push_back(Drawn.draw());
    Vocabulary Words(Blank, 0, Example, ArrayRef(Probes).take_front(ForValues));
    Outlined.locateHoles(*Blank);
    fillHoles(Outlined.Holes, *Blank, Example, Words, Drawn,
              ProofsUntil.share(30));
    Probes.push_back(Example);
    Base.Fillings = Outlined.printHoles(
        Words, to_vector(make_pointer_range(std::as_const(Probes))));
    if (IsModest)
      addLimits(*Blank, Words, Example);

    Draft Filled(Outlined.write(Base), Scope);
    const Rule *Unguarded = Outlined.instanceIn(Filled);
    if (!Unguarded)
      return std::nullopt;
    Sampler Source(Unguarded, Example);
    Outcome Found = Source.run(Example);
    if (Found.Kind == Outcome::Wrong || Found.Kind == Outcome::Rejected)
      return std::nullopt;
    Source.Liveliness = Found.LiveLanes == Found.Lanes
                            ? 1
                            : 0.75 * Found.LiveLanes / Found.Lanes;
    GuardSearch Search(Source, Words, Example,
                       gatherSamples(Source, Example, ProofsUntil.share(30)),
                       Taste);
    Wording Guarded;
    auto [Proved, Undecided] = Search.run(
        [&] {
          Guarded = withGuard(Search, Words);
          return std::make_unique<Draft>(Outlined.write(Guarded), Scope);
        },
        *Unguarded, ProofsUntil.share(60), ProofsUntil);
    IsUndecided = Undecided;
    if (!Proved || !covers(*Proved))
      return std::nullopt;

    std::vector<const Match *> Passing = Search.accepted();
    Polisher Last(Outlined, Guarded, std::move(Proved),
                  {make_pointee_range(Passing).begin(),
                   make_pointee_range(Passing).end()},
                  Scope, Until);
    Guarded.Fillings = Outlined.printHoles(Words, Passing);
    if (none_of(Guarded.Operands, [&](const auto &Inlined) {
          return mentions(join(*Guarded.Fillings, " "),
                          Outlined.nameOf(*Inlined.first));
        }))
      Last.adopt(Guarded);
    Last.inheritFlags();
    Last.dropFlags();
    Last.openOperands();
    Last.widenToClass();
    return GeneralRule{Last.Proved->formatted(), notes(Last.Current)};
  }

  bool IsUndecided = false;

private:
  bool covers(const Draft &Written) {
    const Rule *Instance = Outlined.instanceIn(Written);
    if (!Instance)
      return false;
    Random Rng(0, "example");
    Match Example = Outlined.example(*Instance);
    return Trial(*Instance, Rng).run(Example, 1).Kind != Outcome::Rejected;
  }

  /// Lanes of whole bytes, short reductions and constants without undef.
  void addLimits(const Rule &Blank, Vocabulary &Words, const Match &Example) {
    for (const Formula *Value : Words.Values) {
      if (Value->Cost > 1)
        break;
      int64_t Seen = Words.evaluate(*Value, Example, 0).Number;
      std::string Text = print(*Value);
      if (Value->Yields == Unit::Bits && !Fixed.Widths && Seen >= 8 &&
          Seen <= 64 && isPowerOf2_64(Seen))
        Base.Guards.push_back(join(map_to_vector(ArrayRef{8, 16, 32, 64},
                                                 [&](int Bits) {
                                                   return Text +
                                                          " == " + itostr(Bits);
                                                 }),
                                   " or "));
      if (hasFold(Blank) && !Fixed.Lengths &&
          is_contained(Words.Domains, Value))
        Base.Guards.push_back(Text +
                              " <= " + itostr(std::max<int64_t>(Seen, 8)));
    }
  }

  /// A clause that gives a constant or a type its one value goes in the
  /// pattern.
  Wording withGuard(GuardSearch &Search, Vocabulary &Words) {
    Wording With = Base;
    std::vector<std::string> Lines = Search.printGuard();
    for (auto [Held, Line] : zip(Search.guard(), Lines)) {
      const Formula &Test = *Held.Tests[0];
      if (Held.Tests.size() > 1 || Test.Head->Format != "$0 == $1" ||
          !Words.literalValue(*Test.Operands[1]))
        continue;
      std::string Left = print(*Test.Operands[0]),
                  Kept = std::exchange(Line, "");
      StringRef Name = Left;
      bool IsLength = Name.consume_front("len("),
           IsWidth = Name.consume_front("bits(");
      Name.consume_back(IsLength || IsWidth ? ")" : "[$i]");
      const Term *Part = Outlined.termNamed(Name);
      if (Part && (IsLength || IsWidth))
        (IsLength ? With.FixedLengths : With.FixedElements).push_back(Part);
      else if (Part && Part->Kind == Term::Lanes &&
               !mentions(join(Lines, " ") + " " + join(*With.Fillings, " "),
                         Name))
        With.Operands[Part] = print(*Test.Operands[1]);
      else
        Line = Kept;
    }
    // Short conditions share a line.
    constexpr size_t LineWidth = 80;
    bool Shares = false;
    for (const std::string &Line :
         make_filter_range(Lines, std::not_fn(&std::string::empty))) {
      bool IsPlain = !StringRef(Line).contains(" or ") &&
                     !StringRef(Line).contains(" for ");
      if (Shares && IsPlain &&
          With.Guards.back().size() + Line.size() < LineWidth)
        With.Guards.back() += " and " + Line;
      else
        With.Guards.push_back(Line);
      Shares = IsPlain;
    }
    return With;
  }

  std::vector<std::string> notes(const Wording &With) const {
    std::vector<std::string> Notes;
    for (auto [IsFixed, What] : {std::pair(Fixed.Constants, "the constants"),
                                 {Fixed.Masks, "the masks and indices"}})
      if (IsFixed && any_of(Outlined.Pattern,
                            [&, IsMasks = What[4] == 'm'](const Term *Part) {
                              return Part->Kind == Term::Lanes
                                         ? Outlined.isIndex(*Part) == IsMasks &&
                                               !Outlined.nameOf(*Part).empty()
                                         : IsMasks && Part->Mask;
                            }))
        Notes.push_back(What + std::string(" stay as in the example"));
    if (Fixed.Widths)
      Notes.emplace_back("the lane types stay as in the example");
    if (Fixed.Lengths)
      Notes.emplace_back("the lengths stay as in the example");
    for (const Term *Part : With.FixedElements)
      Notes.push_back(("the lane type of '" + Outlined.nameOf(*Part) +
                       "' stays as in the example")
                          .str());
    for (const Term *Part : With.FixedLengths)
      Notes.push_back(("the length of '" + Outlined.nameOf(*Part) +
                       "' stays as in the example")
                          .str());
    for (auto [Blank, Text] : zip(Outlined.Holes, *With.Fillings))
      if (!Blank.Filling && !Fixed.Masks && !Fixed.Constants)
        Notes.push_back("no formula does better than the example's " + Text);
    if (!Base.Guards.empty())
      Notes.emplace_back(
          "the first guards are there only to keep the proof quick");
    return Notes;
  }

  Sketch Outlined;
  Pins Fixed;
  DraftScope Scope;
  Draft Open;
  /// With the holes filled, and without a guard.
  Wording Base;
};

bool isRightAsItIs(const Outline &Shape, DraftScope Scope, TimeBudget Until) {
  Sketch Exact(Shape, Everything, Scope);
  Wording With;
  With.Fillings = Exact.exampleHoles();
  With.Guards.emplace_back(Shape.Pair->LittleEndian ? "little_endian"
                                                    : "not little_endian");
  Draft Written(Exact.write(With), Scope);
  const Rule *Instance = Exact.instanceIn(Written);
  if (!Instance || Until.hasPassed())
    return false;
  Random Rng(0, "outline");
  Match Example = Exact.example(*Instance);
  return Trial(*Instance, Rng).run(Example).Kind != Outcome::Wrong &&
         Written.prove(Until).Found.Kind == Verdict::Proved;
}

} // namespace

std::optional<GeneralRule> generalize(ConcretePair &Pair, DraftScope Scope,
                                      TimeBudget Until) {
  TimeBudget Trimming = Until.share(15);
  Outline Shape = trimmed(Outline(Pair), [&](const Outline &Tried) {
    return isRightAsItIs(Tried, Scope, Trimming);
  });
  if (std::optional<Outline> Traced = asTraced(Shape, Scope.Rules))
    if (auto Found =
            Attempt(*Traced, {}, Scope).run(false, Until.share(40), Until))
      return Found;

  Outline::Terms Parts = Shape.patternTerms();
  bool HasMasks = any_of(Parts, [](const Term *Part) {
    return Part->Op && (Part->Mask || Part->Op->Indices);
  });
  Pins Fixed;
  for (bool IsModest = false; !Until.hasPassed();) {
    Attempt Next(Shape, Fixed, Scope);
    if (auto Found = Next.run(IsModest, Until.share(50), Until))
      return Found;
    // Types make a proof hard, and masks and constants a guard.
    if (Next.IsUndecided && !IsModest)
      IsModest = true;
    else if (Next.IsUndecided && !Fixed.Widths)
      Fixed.Widths = true;
    else if (Next.IsUndecided && !Fixed.Lengths)
      Fixed.Lengths = true;
    else if (!Fixed.Constants)
      Fixed.Constants = true;
    else if (!Fixed.Masks && HasMasks)
      Fixed.Masks = true;
    else if (!Fixed.Widths)
      Fixed.Widths = true;
    else
      break;
  }
  return std::nullopt;
}

} // namespace lanefold
