#include "verify/encode/Refinement.h"

#include "verify/encode/Witness.h"

using namespace llvm;

namespace lanefold {
namespace {

/// One lane of the result, and the pattern's attempt to match it.
struct Attempt {
  Smt Matters;
  Evaluation Result, Pattern;
};

/// A guess may depend on the lane being looked at, so two lanes, or two uses,
/// could want one opening to be two things.
Smt disagree(const Attempt &One, const Attempt &Other, bool Frozen, Smt Never) {
  Smt Some = Never;
  for (const Opening &A : One.Pattern.Openings)
    for (const Opening &B : Other.Pattern.Openings) {
      if (A.Is == Opening::InputUse || A.Site != B.Site ||
          (Frozen && !A.Frozen && !B.Frozen))
        continue;
      Smt Clash =
          A.IsOpen && A.At->live() && B.At->live() && !equal(A.Taken, B.Taken);
      for (auto [Key, OtherKey] : zip(A.Keys, B.Keys))
        Clash = Clash && equal(Key, OtherKey);
      Some = Some || Clash;
    }
  return One.Matters && Other.Matters && Some;
}

bool isChoice(const Opening &Met) { return Met.Is == Opening::Choice; }

/// Whether the pattern's choice may be imitated by an undef in the result.
bool choosesThroughUndef(const Attempt &Made) {
  return any_of(
             Made.Pattern.Openings,
             [](const Opening &Met) { return isChoice(Met) && !Met.Frozen; }) &&
         !all_of(Made.Result.Openings, isChoice);
}

Smt onlyPatternVaries(const Attempt &One, const Attempt &Other, Smt Never) {
  return One.Matters && Other.Matters && !One.Pattern.Lane.Poison &&
         !Other.Pattern.Lane.Poison &&
         choiceVaries(One.Pattern, Other.Pattern, Never) &&
         !choiceVaries(One.Result, Other.Result, Never);
}

} // namespace

Smt Refinement::oneWayFails() {
  Solver &Z = Encoded.solver();
  const Rule &Claimed = Encoded.rule();
  SmallDenseMap<int, size_t> Chosen;
  auto Choose = [&](int Key, size_t Options) {
    auto [Entry, IsNew] = Chosen.try_emplace(Key);
    if (IsNew)
      Entry->second = Ways.choose(Options);
    return std::min(Entry->second, Options - 1);
  };

  // Each use of an input in the pattern sees what one use in the result sees.
  SmallVector<Opening> Uses;
  SmallDenseMap<unsigned, unsigned> Ranks;
  SmallDenseMap<const Term *, unsigned> UseCounts;
  auto Remember = [&](const Evaluation &Result) {
    for (const Opening &Met : Result.Openings)
      if (Met.Is == Opening::InputUse &&
          none_of(Uses, [&](const Opening &O) { return O.Site == Met.Site; }))
        Uses.push_back(Met);
  };
  auto PickUse = [&](const Opening &Met) {
    SmallVector<const Opening *> Options;
    for (const Opening &Use : Uses)
      if (Use.Source == Met.Source && (Use.Frozen || !Met.Frozen))
        Options.push_back(&Use);
    if (Options.empty())
      return Met.Default;
    // The first way pairs the uses off in order.
    auto [Rank, IsNew] = Ranks.try_emplace(Met.Site, UseCounts[Met.Source]);
    UseCounts[Met.Source] += IsNew;
    size_t Turn = Choose(static_cast<int>(Met.Site), Options.size());
    Opening Copy = *Options[(Rank->second + Turn) % Options.size()];
    Copy.Keys = Met.Keys;
    return Encoded.anything(Copy);
  };

  Evaluation Traps = Encoded.resultTraps();
  Smt Length = Encoded.length(Claimed.Pattern->Ty.Shape);
  bool IsFirst = true;
  auto Try = [&](unsigned Use) {
    Smt Lane = Length.number() == 1 ? Z.integer(0) : Z.fresh(Z.integerSort());
    Attempt Made{within(Lane, Length) && Encoded.demanded(Lane),
                 Encoded.result(Lane, Use),
                 {}};
    if (std::exchange(IsFirst, false)) {
      Remember(Made.Result);
      Remember(Traps);
    }
    Made.Pattern = Encoded.pattern(Lane, Use, [&](const Opening &Met) {
      if (Met.Is == Opening::InputUse)
        return PickUse(Met);
      CanGoFurther |= Met.Is == Opening::Choice
                          ? Met.Source != Claimed.Pattern && !Met.Frozen
                          : Met.Source->Is == Term::Lanes;
      if (Further)
        if (Smt Guess = guessFurther(
                Met, Made.Result, Encoded,
                [&](size_t Options) { return Choose(-Met.Is, Options); });
            Guess.isSet())
          return Guess;
      return guess(Met, Made.Result,
                   [&](size_t Options) { return Choose(-Met.Is, Options); });
    });
    return Made;
  };

  Attempt First = Try(0);
  Smt Bad = Traps.Lane.Bits ||
            (First.Matters && differs(First.Pattern.Lane, First.Result.Lane));
  bool Shared = false, Frozen = false;
  DenseSet<unsigned> Sites;
  for (const Opening &Met : First.Pattern.Openings)
    if (Met.Is != Opening::InputUse) {
      Shared |= !Met.Private || !Sites.insert(Met.Site).second;
      Frozen |= Met.Frozen;
    }
  if (Shared)
    Bad = Bad || disagree(First, Try(0), false, Z.boolean(false));
  if (Frozen)
    Bad = Bad || disagree(First, Try(1), true, Z.boolean(false));
  if (choosesThroughUndef(First))
    Bad = Bad || onlyPatternVaries(First, Try(1), Z.boolean(false));
  return Bad && !Encoded.patternTraps([&](const Opening &Met) {
    return Met.Is == Opening::InputUse ? PickUse(Met) : Met.Default;
  });
}

bool Refinement::widen() {
  constexpr unsigned MostWays = 64;
  if (Exhausted) {
    if (!CanGoFurther || Further)
      return false;
    Further = true;
    Exhausted = false;
    Ways = {};
    Tried = 1;
  }
  // The first way nearly always works, and then the query is smallest.
  unsigned Until = Tried ? MostWays : 1;
  while (!Exhausted && Tried < Until) {
    Fails = Fails && oneWayFails();
    Exhausted = ++Tried == MostWays || !Ways.advance();
  }
  return true;
}

} // namespace lanefold
