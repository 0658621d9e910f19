#include "verify/generalize/Holes.h"

#include "grammar/ir/Memory.h"
#include "verify/generalize/SortBy.h"

#include <unordered_map>

using namespace llvm;

namespace lanefold {
namespace {

struct Filling {
  /// Null for the example's own value.
  const Formula *Value;
  unsigned Cost;
  double Votes = 0;

  double merit() const { return Votes - 0.05 * Cost * (2 + std::abs(Votes)); }
};

class HoleSearch {
public:
  HoleSearch(MutableArrayRef<Hole> Holes, const Rule &Open,
             const Match &Example, Vocabulary &Words, Sampler &Source)
      : Holes(Holes), Open(Open), Example(Example), Words(Words),
        Source(Source) {
    for (const Hole &Blank : Holes)
      Fillings.push_back(fillingsOf(Blank));
    Trial &Runner = Source.trial(0);
    Runner.OverrideLane = [this](const Term &Part, const Match &Given,
                                 unsigned Lane) -> std::optional<Datum> {
      for (const Hole &Blank : this->Holes)
        if (Blank.General == &Part && Blank.Kind < Hole::Length)
          return valueOf(Blank, Blank.Filling, Given, Lane);
      return std::nullopt;
    };
    Runner.OverrideType = [this](const Step &Done,
                                 const Match &Given) -> std::optional<Datum> {
      for (const Hole &Blank : this->Holes)
        if ((Blank.Kind == Hole::Length && Done.Kind == Step::DefineShape &&
             Done.Variable == Blank.General->Ty.Shape) ||
            (Blank.Kind == Hole::Width && Done.Kind == Step::DefineWidth &&
             Done.Variable == Blank.General->Ty.Element))
          return valueOf(Blank, Blank.Filling, Given, 0);
      return std::nullopt;
    };
  }

  ~HoleSearch() {
    Source.trial(0).OverrideLane = nullptr;
    Source.trial(0).OverrideType = nullptr;
  }

  void run(TimeBudget Until) {
    constexpr uint64_t Budget = 8'000'000;
    constexpr unsigned MostDraws = 600, EnoughWitnesses = 70;
    uint64_t End = Source.work() + Budget;
    unsigned Witnesses = 0;
    for (unsigned Draw = 0; Draw < MostDraws && Witnesses < EnoughWitnesses &&
                            Source.work() < End && !Until.hasPassed();
         ++Draw) {
      Match Next = Draw % (Example.longest() > 16 ? 10 : 3) == 0
                       ? Source.mutate(Example)
                       : Source.draw();
      choose(/*Explores=*/Source.Rng.percent(30));
      if (!findWitness(Next))
        continue;
      ++Witnesses;
      for (size_t Number : seq(Holes.size()))
        vote(Number, Next);
    }
    choose(/*Explores=*/false);
  }

private:
  Datum valueOf(const Hole &Blank, const Formula *Value, const Match &Given,
                size_t Lane) const {
    return Value ? Words.evaluate(*Value, Given, Lane)
                 : Blank.Wanted[Lane % Blank.Wanted.size()];
  }

  bool isOffset(const Term &Index) const {
    return Index.Kind == Term::ComputedIndex &&
           any_of(Open.Terms, [&](const std::unique_ptr<Term> &User) {
             return is_contained(User->Operands, &Index) &&
                    usesMemory(*User->Op);
           });
  }

  bool mayFill(const Hole &Blank, const Formula &Value) const {
    Type Ty = Blank.General->Ty;
    if (Value.Varies &&
        (Blank.Kind == Hole::Index || Blank.Kind >= Hole::Length ||
         Open.Shapes[Ty.Shape].Kind == ShapeVariable::Single))
      return false;
    if (Blank.Kind >= Hole::Length)
      return Value.isNumber() && !Value.Reads;
    if (isOffset(*Blank.General))
      return Value.isNumber();
    if (Blank.Kind != Hole::Lanes)
      return Value.Yields <= Unit::Lanes;
    if (Value.Like >= 0 && !Value.isNumber())
      return Value.Like == Words.like(Ty.Element);
    return Open.Elements[Ty.Element].Kinds == IntegerKind ||
           &Value == Words.literal(0);
  }

  /// A bit for each lane in which Value is not as in the example, and one for
  /// each in which it is only more defined.
  std::pair<uint64_t, uint64_t> misses(const Hole &Blank,
                                       const Formula &Value) const {
    uint64_t Wrong = 0, Fuller = 0;
    for (auto [Lane, Wanted] : enumerate(Blank.Wanted)) {
      Datum Got = Words.evaluate(Value, Example, Lane);
      auto IsPoison = [&](Datum Entry) {
        return Entry.Kind == Datum::Poison || Entry.Kind == Datum::OutOfRange ||
               (Blank.Kind == Hole::Mask && Entry.Number == -1);
      };
      Got.Number = SignExtend64(Got.Number, Blank.Bits);
      // Nobody reads a quotient as a poison entry.
      if (Blank.Kind == Hole::Mask && Got.Number == -1 && Value.Head->Divides)
        Wrong |= 1ULL << Lane % 64;
      if (Got != Wanted && !(IsPoison(Got) && IsPoison(Wanted)))
        (IsPoison(Wanted) ? Fuller : Wrong) |= 1ULL << Lane % 64;
    }
    return {Wrong, Fuller};
  }

  std::vector<Filling> fillingsOf(const Hole &Blank) {
    constexpr size_t MostFillings = 500, MostArms = 3;
    constexpr unsigned ForFuller = 8;

    std::vector<Filling> Found{{nullptr, all_equal(Blank.Wanted) ? 4U : 8U}};
    std::vector<std::pair<const Formula *, uint64_t>> Arms;
    for (const Formula *Value : Words.Values) {
      if (!mayFill(Blank, *Value))
        continue;
      auto [Wrong, Fuller] = misses(Blank, *Value);
      // Lanes that are counted make masks, and bits that are counted constants.
      bool IsOdd = Value->Yields ==
                   (Blank.Kind == Hole::Length ? Unit::Bits
                    : Blank.Kind == Hole::Lanes || Blank.Kind == Hole::Width
                        ? Unit::Lanes
                        : Unit::Condition);
      if (!Wrong)
        Found.push_back(
            {Value,
             Value->Cost +
                 IsOdd * (Value->Varies || Blank.Kind != Hole::Lanes ? 1 : 3) +
                 (Fuller ? ForFuller : 0)});
      if (Wrong | Fuller && Value->Cost <= 3)
        Arms.emplace_back(Value, Wrong | Fuller);
    }
    for (const Formula *Test : Words.Cases) {
      uint64_t Holds = 0;
      for (size_t Lane : seq(Blank.Wanted.size()))
        Holds |= uint64_t{Words.evaluate(*Test, Example, Lane).holds()}
                 << Lane % 64;
      SmallVector<const Formula *> Then, Else;
      for (auto [Value, Wrong] : Arms) {
        if (!(Wrong & Holds) && Then.size() < MostArms)
          Then.push_back(Value);
        if (!(Wrong & ~Holds) && Else.size() < MostArms)
          Else.push_back(Value);
      }
      for (const Formula *First : Then)
        for (const Formula *Second : Else)
          if (const Formula *Choice = Words.make("?:", {Test, First, Second}))
            Found.push_back({Choice, Choice->Cost});
    }
    sortBy(Found, [](const Filling &Option) { return Option.Cost; });
    if (Found.size() > MostFillings)
      Found.erase(
          std::remove_if(Found.begin() + MostFillings, Found.end(),
                         [](const Filling &Long) { return Long.Value; }),
          Found.end());
    return Found;
  }

  void choose(bool Explores) {
    for (auto [Blank, All] : zip(Holes, Fillings)) {
      sortBy(All, [](const Filling &Option) { return -Option.merit(); });
      Blank.Filling =
          All[Explores ? Source.Rng.below(std::min<size_t>(All.size(), 8)) : 0]
              .Value;
    }
  }

  /// The best fillings of a hole, by the value that they have on Given.
  std::vector<SmallVector<Filling *>> groups(size_t Number,
                                             const Match &Given) {
    constexpr size_t MostGroups = 16, MostLanes = 12;
    const Hole &Blank = Holes[Number];
    size_t Lanes = Blank.Kind == Hole::Mask || Blank.Kind == Hole::Lanes
                       ? std::min<size_t>(2 * Given.longest(), MostLanes)
                       : 1;
    std::vector<SmallVector<Filling *>> Groups;
    std::unordered_map<size_t, size_t> Positions;
    for (Filling &Option : Fillings[Number]) {
      hash_code Hash = hash_value(Option.Value || all_equal(Blank.Wanted));
      for (size_t Lane : seq(Lanes)) {
        Datum Got = valueOf(Blank, Option.Value, Given, Lane);
        Hash = hash_combine(Hash, Got.Number, Got.Kind);
      }
      size_t Position =
          Positions.try_emplace(Hash, Positions.size()).first->second;
      if (Position == Groups.size() && Position < MostGroups)
        Groups.emplace_back();
      if (Position < MostGroups)
        Groups[Position].push_back(&Option);
    }
    return Groups;
  }

  /// How far the rule is from being right on Given, with the fillings in hand.
  unsigned distance(Match &Given, unsigned Rounds) {
    for (const Hole &Blank : Holes)
      if (Blank.Kind == Hole::Mask || Blank.Kind == Hole::Lanes)
        if (Trial &Runner = Source.trial(0);
            !Blank.Filling && !all_equal(Blank.Wanted) &&
            Runner.run(Given, 0).Kind != Outcome::Rejected &&
            Runner.lengthOf(*Blank.General) != Blank.Wanted.size())
          return UINT_MAX;
    Outcome Found = Source.run(Given, Rounds);
    return Found.Kind == Outcome::Rejected ||
                   (!Found.WrongLanes &&
                    (!Found.LiveLanes ||
                     (Rounds == Trial::Thorough &&
                      Found.LiveLanes < Source.Liveliness * Found.Lanes)))
               ? UINT_MAX
               : Found.WrongLanes;
  }

  /// Changes the fillings, and then Given, until the rule is right on it.
  bool findWitness(Match &Given) {
    constexpr unsigned Quick = 2;
    unsigned Least = distance(Given, Quick);
    for (size_t Number = 0; Number < Holes.size() && Least; ++Number) {
      const Formula *Best = Holes[Number].Filling;
      for (ArrayRef<Filling *> Group : groups(Number, Given)) {
        Holes[Number].Filling = Group[0]->Value;
        if (unsigned Now = Least ? distance(Given, Quick) : 0; Now < Least) {
          Least = Now;
          Best = Group[0]->Value;
        }
      }
      Holes[Number].Filling = Best;
    }
    if (Least && Least != UINT_MAX && Given.longest() <= 16) {
      if (Source.Rng.percent(50))
        choose(/*Explores=*/Source.Rng.percent(50));
      Source.repair(Given);
    }
    return !distance(Given, Trial::Thorough);
  }

  void vote(size_t Number, Match &Witness) {
    const Formula *Kept = Holes[Number].Filling;
    double Weight = Witness.longest() > 1 ? 1 : 0.2;
    for (ArrayRef<Filling *> Group : groups(Number, Witness)) {
      Holes[Number].Filling = Group[0]->Value;
      bool IsRight = !distance(Witness, Trial::Thorough - 1);
      for (Filling *Option : Group)
        Option->Votes += IsRight ? Weight : -Weight;
    }
    Holes[Number].Filling = Kept;
  }

  MutableArrayRef<Hole> Holes;
  const Rule &Open;
  const Match &Example;
  Vocabulary &Words;
  Sampler &Source;
  /// For each hole, the best first.
  std::vector<std::vector<Filling>> Fillings;
};

} // namespace

void fillHoles(MutableArrayRef<Hole> Holes, const Rule &Open,
               const Match &Example, Vocabulary &Words, Sampler &Source,
               TimeBudget Until) {
  if (!Holes.empty())
    HoleSearch(Holes, Open, Example, Words, Source).run(Until);
}

} // namespace lanefold
