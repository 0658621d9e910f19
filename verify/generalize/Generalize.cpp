#include "verify/generalize/Generalize.h"

#include "verify/generalize/GuardSearch.h"
#include "verify/generalize/LimitedProof.h"
#include "verify/generalize/Polish.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// A rule should be short, and about the lanes that somebody reads.
constexpr Preferences Taste{0.05, 0.03};
constexpr Pins Everything{true, true, true, true};

/// A match says something if it has about as few poison lanes as the example.
double livelinessOf(const Outcome &Example) {
  return Example.LiveLanes == Example.Lanes
             ? 1
             : 0.75 * Example.LiveLanes / Example.Lanes;
}

/// One try at a rule, with some things pinned.
class Attempt {
public:
  Attempt(const Outline &Shape, Pins Fixed, DraftScope Scope)
      : Outlined(Shape, Fixed, Scope), Fixed(Fixed), Scope(Scope),
        Open(Outlined.write(Wording()), Scope) {}

  std::optional<GeneralRule> run(TimeBudget Until) {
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
    if (Outcome Found = Drawn.run(Example); Found.Kind != Outcome::Rejected)
      Drawn.Liveliness = livelinessOf(Found);
    fillHoles(Outlined.Holes, *Blank, Example, Words, Drawn, Until.share(15));
    for (const Hole &Filled : Outlined.Holes)
      if (Filled.Kind == Hole::Index && Filled.Filling && Filled.Filling->Reads)
        Words.Cases.insert(Formulas::discount(
            Words.make("==", {Words.lane(), Filled.Filling}), 2));
    Probes.push_back(Example);
    Base.Fillings = Outlined.printHoles(
        Words, to_vector(make_pointer_range(std::as_const(Probes))));

    Draft Filled(Outlined.write(Base), Scope);
    const Rule *Unguarded = Outlined.instanceIn(Filled);
    if (!Unguarded)
      return std::nullopt;
    Sampler Source(Unguarded, Example);
    Outcome Found = Source.run(Example);
    if (Found.Kind == Outcome::Wrong || Found.Kind == Outcome::Rejected)
      return std::nullopt;
    Source.Liveliness = livelinessOf(Found);
    Source.FirstIsTypical = true;
    GuardSearch Search(Source, Words, Example,
                       gatherSamples(Source, Example, Until.share(15)), Taste);
    LimitedProof Proof(Outlined, *Blank, Example, Words, Scope);
    if (Search.run(
            [&] {
              return Proof.prove(withGuard(Search, Words), Until.share(90));
            },
            *Unguarded, Until.share(40)) != Verdict::Proved ||
        !covers(*Proof.Written, Proof.assumed()))
      return std::nullopt;

    Wording Guarded = Proof.Limited;
    std::vector<const Match *> Passing = Search.accepted();
    Polisher Last(Outlined, Guarded, std::move(Proof.Written),
                  {make_pointee_range(Passing).begin(),
                   make_pointee_range(Passing).end()},
                  Proof.milliseconds(), Scope, Until);
    Guarded.Fillings = Outlined.printHoles(Words, Passing);
    if (none_of(Guarded.Operands, [&](const auto &Inlined) {
          return mentions(join(*Guarded.Fillings, " "),
                          Outlined.nameOf(*Inlined.first));
        }))
      Last.adopt(Guarded);
    // A trial can be mistaken, so the prover says which lines are needed.
    for (size_t Line = Last.Current.Guards.size();
         Proof.Limits.Widths == TypeLimits::Any && Line-- > 0;) {
      Wording Shorter = Last.Current;
      Shorter.Guards.erase(Shorter.Guards.begin() + Line);
      Last.adopt(Shorter);
    }
    Last.inheritFlags();
    Last.dropFlags();
    Last.openOperands();
    Last.widenToClass();
    return GeneralRule{Last.Proved->formatted(),
                       notes(Last.Current, Proof.Limits)};
  }

private:
  bool covers(const Draft &Written, const ProofContract &Assumed) {
    const Rule *Instance = Outlined.instanceIn(Written);
    if (!Instance || !Outlined.keepsScalable(*Instance, Assumed))
      return false;
    Random Rng(0, "example");
    Match Example = Outlined.example(*Instance);
    return Trial(*Instance, Rng).run(Example, 1).Kind != Outcome::Rejected;
  }

  /// A clause that gives a constant or a type its one value goes in the
  /// pattern.
  Wording withGuard(GuardSearch &Search, Vocabulary &Words) {
    Wording With = Base;
    std::vector<std::string> Lines = Search.printGuard();
    for (auto [Held, Line] : zip(Search.guard(), Lines)) {
      const Formula &Test = *Held.Tests[0];
      bool IsNegated = Test.Head == &Words.named("not");
      const Formula &Plain = IsNegated ? *Test.Operands[0] : Test;
      bool IsTruth = Plain.Head == &Words.named(".holds");
      if (Held.Tests.size() > 1 ||
          !(IsTruth || (Test.Head->Format == "$0 == $1" &&
                        Words.literalValue(*Test.Operands[1]))))
        continue;
      std::string Left = print(*Plain.Operands[0]),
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
        With.Operands[Part] = !IsTruth    ? print(*Test.Operands[1])
                              : IsNegated ? "false"
                                          : "true";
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

  std::vector<std::string> notes(const Wording &With, TypeLimits Limits) const {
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
    if (Fixed.Widths || !With.FixedElements.empty())
      Notes.emplace_back(
          "the lane types that the pattern names stay as in the example");

    if (!With.FixedLengths.empty())
      Notes.emplace_back(
          "the lengths that the pattern names stay as in the example");
    for (auto [Blank, Text] : zip(Outlined.Holes, *With.Fillings))
      if (!Blank.Filling && !Fixed.Masks && !Fixed.Constants)
        Notes.push_back("no formula does better than the example's " + Text);
    if (Limits.Widths != TypeLimits::Any)
      Notes.emplace_back("the proof for all types took too long, so the rule "
                         "is for some; try a longer --timeout");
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
  for (const auto &[Pointer, Known] : Shape.Pair->Layout.Pointers)
    if (Exact.Pattern.contains(Pointer))
      With.Guards.push_back(("dereferenceable(" + Exact.nameOf(*Pointer) +
                             ", " + Twine(Known.Dereferenceable) + ")")
                                .str());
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

std::optional<GeneralRule> generalize(ConcretePair &Pair,
                                      ArrayRef<unsigned> Scales,
                                      DraftScope Scope, TimeBudget Until) {
  TimeBudget Trimming = Until.share(15);
  Outline Shape = trimmed(Outline(Pair, Scales), [&](const Outline &Tried) {
    return isRightAsItIs(Tried, Scope, Trimming);
  });
  if (std::optional<Outline> Traced = asTraced(Shape, Scope.Rules))
    if (auto Found = Attempt(*Traced, {}, Scope).run(Until.share(60)))
      return Found;

  Outline::Terms Parts = Shape.patternTerms();
  bool HasConstants = any_of(Parts, [&](const Term *Part) {
    return Part->Kind == Term::Lanes && !constantLanes(Pair, *Part).back().Kind;
  });
  bool HasMasks = any_of(Parts, [](const Term *Part) {
    return Part->Op && (Part->Mask || Part->Op->Indices);
  });
  // Without a guard that can be proved, more has to stay as it is.
  for (Pins Fixed : {Pins{}, Pins{.Constants = true}, Pins{.Masks = true},
                     Pins{true, true}, Pins{true, true, true}}) {
    if (Until.hasPassed() ||
        (!HasConstants && Fixed.Constants && !Fixed.Masks) ||
        (!HasMasks && Fixed.Masks && !Fixed.Widths))
      continue;
    if (auto Found = Attempt(Shape, Fixed, Scope).run(Until.share(90)))
      return Found;
  }
  return std::nullopt;
}

} // namespace lanefold
