#include "verify/generalize/GuardSearch.h"

#include "verify/generalize/SortBy.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace llvm;

namespace lanefold {

static std::optional<Label> labelOf(const Sampler &Source, const Outcome &Found,
                                    const Match &Given) {
  if (Found.Kind != Outcome::Right)
    return Found.Kind == Outcome::Wrong ? std::optional(Label::Wrong)
                                        : std::nullopt;
  // A guard that lets undef lanes through on purpose is seldom provable.
  if (Given.hasUndefLane())
    return std::nullopt;
  bool IsTelling = Source.isTelling(Given, Found);
  return IsTelling ? Label::Right : Label::Slight;
}

std::vector<Sample> gatherSamples(Sampler &Source, const Match &Centre,
                                  TimeBudget Until) {
  constexpr size_t Most[] = {/*Right*/ 150, /*Slight*/ 50, /*Wrong*/ 200};
  constexpr uint64_t Budget = 6'000'000;
  constexpr unsigned MostDraws = 1500;
  std::vector<Sample> Found;
  std::vector<Match> Right;
  std::unordered_set<size_t> Seen;
  size_t Counts[3] = {};
  auto Keep = [&](const Match &Given, const Outcome &Result) {
    std::optional<Label> Kind = labelOf(Source, Result, Given);
    if (!Kind || !Seen.insert(Given.hash()).second ||
        Counts[size_t(*Kind)]++ >= Most[size_t(*Kind)])
      return;
    Found.push_back({Given, *Kind});
    if (Kind == Label::Right)
      Right.push_back(Given);
  };
  uint64_t End = Source.work() + Budget;
  for (unsigned Draw = 0;
       Draw < MostDraws && Source.work() < End && !Until.hasPassed() &&
       (Counts[0] < Most[0] || Draw < 400);
       ++Draw) {
    // Long vectors are slow to run.
    bool IsNear = Draw % (Centre.longest() > 16 ? 16 : 5) == 0;
    Match Next = IsNear ? Source.mutate(Centre)
                 : !Right.empty() && Source.Rng.percent(20)
                     ? Source.mutate(Source.Rng.among(Right))
                     : Source.draw();
    Source.satisfy(Next);
    Outcome Result = Source.run(Next);
    // Of wrong matches, those that are nearly right say the most.
    if (Result.Kind != Outcome::Wrong || IsNear || Result.WrongLanes == 1 ||
        Source.Rng.percent(40))
      Keep(Next, Result);
    if (Result.Kind == Outcome::Wrong && Next.longest() <= 16 &&
        Source.Rng.percent(50))
      if (Result = Source.repair(Next); Result.Kind == Outcome::Right)
        Keep(Next, Result);
  }
  return Found;
}

GuardSearch::GuardSearch(Sampler &Source, Vocabulary &Words,
                         ArrayRef<Match> Seeds, ArrayRef<Sample> Known,
                         Preferences Taste)
    : Source(Source), Words(Words), Pool(proposeClauses(Words, Seeds)),
      Taste(Taste) {
  for (const Clause &Option : Pool.Clauses)
    Options.push_back({{}, Option.cost()});
  for (const Match &Seed : Seeds)
    add({Seed, Label::Right});
  for (const Sample &Old : Known)
    add(Old);
}

bool GuardSearch::add(const Sample &New) {
  if (!Seen.insert(hash_combine(New.Given.hash(), New.Kind == Label::Wrong))
           .second)
    return false;
  size_t Position = Counts[size_t(New.Kind)]++;
  Samples.push_back(New);
  All.set(New.Kind, Position, true);
  for (auto [Held, Option] : zip(Pool.Clauses, Options))
    Option.Kept.set(New.Kind, Position, Held.holds(Words, New.Given));
  return true;
}

bool GuardSearch::passes(const Match &Given) const {
  return all_of(Guard,
                [&](const Clause &Held) { return Held.holds(Words, Given); });
}

std::vector<const Match *> GuardSearch::accepted() const {
  std::vector<const Match *> Passing;
  for (const Sample &Old : Samples)
    if (passes(Old.Given))
      Passing.push_back(&Old.Given);
  return Passing;
}

/// Gives one clause another test, if that is worth its length.
bool GuardSearch::weaken(size_t Position) {
  constexpr size_t MostTests = 3;
  const Clause &Old = Guard[Position];
  std::vector<const Sample *> Stopped;
  double Weight = 0;
  auto WeightOf = [&](const Sample &Right) {
    return Right.Kind == Label::Right ? 1 : Taste.SlightWeight;
  };
  for (const Sample &Known : Samples) {
    if (any_of(Guard, [&](const Clause &Other) {
          return &Other != &Old && !Other.holds(Words, Known.Given);
        }))
      continue;
    if (Old.holds(Words, Known.Given))
      Weight += WeightOf(Known);
    else
      Stopped.push_back(&Known);
  }
  std::optional<Clause> Best;
  double BestGain = 0;
  for (const Formula *Test : Pool.Alternatives) {
    if (Old.Tests.size() >= MostTests ||
        (Test->Varies &&
         (!Old.Domain || (Test->Domain && Test->Domain != Old.Domain))))
      continue;
    Clause New = Old;
    New.Tests.insert(New.Tests.begin(), Test);
    double More = 0;
    if (any_of(Stopped, [&](const Sample *Known) {
          bool Holds = New.holds(Words, Known->Given);
          More += Holds * WeightOf(*Known);
          return Holds && Known->Kind == Label::Wrong;
        }))
      continue;
    // Poison lanes are common, and what holds only on odd types is not.
    double Price = Taste.Brevity * (Test->Cost + 1) *
                   (Test->AsksPoison ? 0
                    : Test->Reads    ? 1
                                     : 3);
    if (double Gain = std::log1p(More / Weight) - Price; Gain > BestGain) {
      BestGain = Gain;
      Best = New;
    }
  }
  if (!Best)
    return false;
  Guard[Position] = *Best;
  return true;
}

bool GuardSearch::learn(bool MayWeaken) {
  std::optional Found = chooseCover(Options, All, Taste, Chosen);
  if (!Found)
    return false;
  Chosen = *Found;
  Guard.clear();
  for (unsigned Number : Chosen)
    Guard.push_back(Pool.Clauses[Number]);
  for (size_t Position = 0; MayWeaken && Position < Guard.size(); ++Position)
    while (weaken(Position))
      continue;
  sortBy(Guard, [](const Clause &Held) {
    return std::tuple(Held.Domain != nullptr, Held.Tests.back()->Reads,
                      Held.cost());
  });
  return true;
}

/// Tries matches that pass the guard, and those that fail just one clause.
/// Returns how many of them the guard gets wrong.
size_t GuardSearch::challenge(TimeBudget Until) {
  constexpr unsigned Draws = 500, MostOfAKind = 8;
  constexpr uint64_t Budget = 1'500'000;
  std::vector<const Match *> Passing = accepted();
  // For each clause, the wrong matches that only it rejects.
  std::vector<std::vector<const Match *>> Reasons(Guard.size());
  for (const Sample &Old : Samples) {
    auto Fails = [&](const Clause &Held) {
      return !Held.holds(Words, Old.Given);
    };
    if (Old.Kind == Label::Wrong && count_if(Guard, Fails) == 1)
      Reasons[find_if(Guard, Fails) - Guard.begin()].push_back(&Old.Given);
  }
  erase_if(Reasons, std::mem_fn(&std::vector<const Match *>::empty));
  // By the clause that fails, and by whether the rule is wrong.
  std::vector<std::array<unsigned, 2>> Taken(Guard.size() + 1);
  size_t Mistakes = 0;
  uint64_t End = Source.work() + Budget;
  for (unsigned Draw = 0;
       Draw < Draws && Source.work() < End && !Until.hasPassed(); ++Draw) {
    size_t Spared = Source.Rng.percent(50) ? Guard.size()
                                           : Source.Rng.below(Guard.size() + 1);
    // A clause that rests on a few wrong matches may reject them by chance.
    const Match *Near = Source.Rng.among(Passing);
    if (!Reasons.empty() && Source.Rng.percent(45)) {
      ArrayRef<const Match *> Few = Reasons[Source.Rng.below(Reasons.size())];
      Near = Source.Rng.among(Few);
    }
    Match Next = Source.Rng.percent(Near->longest() > 16 ? 3 : 40)
                     ? Source.mutate(*Near)
                     : Source.draw(Source.Rng.percent(40) ? Near : nullptr);
    for (unsigned Pass = 0; Pass < 2; ++Pass) {
      Source.satisfy(Next);
      for (auto [Position, Held] : enumerate(Guard))
        if (Position != Spared)
          Held.satisfy(Words, Next, Source);
    }
    auto Fails = [&](const Clause &Held) { return !Held.holds(Words, Next); };
    if (count_if(Guard, Fails) > 1)
      continue;
    Outcome Result = Source.run(Next);
    size_t Failed = find_if(Guard, Fails) - Guard.begin();
    bool Passes = Failed == Guard.size();
    std::optional<Label> Kind = labelOf(Source, Result, Next);
    if (!Kind || Taken[Failed][Kind == Label::Wrong] >= MostOfAKind ||
        !add({Next, *Kind}))
      continue;
    ++Taken[Failed][Kind == Label::Wrong];
    Mistakes += Passes && Kind == Label::Wrong;
  }
  return Mistakes;
}

bool GuardSearch::settle(TimeBudget Until) {
  for (auto [Weakens, MostRounds] : {std::pair(false, 20U), {true, 6U}})
    for (unsigned Round = 0, Sound = 0; Round < MostRounds; ++Round) {
      std::vector<Clause> Before = Guard;
      if (!learn(Weakens && !Until.hasPassed()))
        return false;
      if (Until.hasPassed())
        return true;
      // A guard that has been challenged in vain stands.
      if ((Guard == Before && (Sound || (Weakens && !Round))) || Sound > 2) {
        if (Weakens && (Guard == Before || !challenge(Until)))
          return true;
        if (!Weakens)
          break;
        continue;
      }
      Sound = challenge(Until) ? 0 : Sound + 1;
    }
  return learn(false);
}

std::vector<std::string> GuardSearch::printGuard() {
  auto Reaching =
      map_to_vector(Samples, [](const Sample &Old) { return &Old.Given; });
  std::vector<std::string> Lines;
  for (const Clause &Held : Guard) {
    Lines.push_back(Held.print(Words, Reaching));
    erase_if(Reaching,
             [&](const Match *Given) { return !Held.holds(Words, *Given); });
  }
  return Lines;
}

std::optional<Verdict::Form>
GuardSearch::run(function_ref<Draft::Judgement()> Prove, const Rule &Layout,
                 TimeBudget Until) {
  constexpr unsigned MostProofs = 12;
  for (unsigned Proofs = 0; Proofs < MostProofs && settle(Until); ++Proofs) {
    auto [Found, Failed] = Prove();
    if (!Found.Instance ||
        Match::blank(*Failed).Terms.size() != Match::blank(Layout).Terms.size())
      return Found.Kind;
    Match Wrong =
        Match::read(Layout, *Found.Instance, *Found.Instance->Pattern);
    Wrong.Instance = Source.instanceLike(*Failed);
    Source.run(Wrong);
    if (!add({Wrong, Label::Wrong}))
      break;
  }
  return std::nullopt;
}

} // namespace lanefold
