#include "verify/encode/Refinement.h"

#include "grammar/ir/Memory.h"
#include "verify/encode/Witness.h"

#include "llvm/Support/SaveAndRestore.h"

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
Smt disagree(const Attempt &One, const Attempt &Other,
             const DenseSet<unsigned> &Sites, Smt Never) {
  Smt Some = Never;
  for (const Nondet &A : One.Pattern.Nondets)
    for (const Nondet &B : Other.Pattern.Nondets) {
      if (A.Site != B.Site || A.Use != B.Use ||
          A.Keys.size() != B.Keys.size() || !Sites.contains(A.Site) ||
          A.Taken.is(B.Taken))
        continue;
      Smt Clash = A.IsOpen;
      for (auto [Key, OtherKey] : zip(A.Keys, B.Keys))
        Clash = Clash && equal(Key, OtherKey);
      if (!Clash.isFalse())
        Some = Some || (Clash && A.At->live() && B.At->live() &&
                        !equal(A.Taken, B.Taken));
    }
  return One.Matters && Other.Matters && Some;
}

bool isChoice(const Nondet &Unfixed) { return Unfixed.Kind == Nondet::Choice; }

/// Whether the pattern's choice may be imitated by an undef in the result.
bool choosesThroughUndef(const Attempt &Made) {
  return any_of(Made.Pattern.Nondets,
                [](const Nondet &Unfixed) {
                  return isChoice(Unfixed) && !Unfixed.Frozen;
                }) &&
         !all_of(Made.Result.Nondets, isChoice);
}

Smt onlyPatternVaries(const Attempt &One, const Attempt &Other, Smt Never) {
  return One.Matters && Other.Matters && !One.Pattern.Lane.Poison &&
         !Other.Pattern.Lane.Poison &&
         choiceVaries(One.Pattern, Other.Pattern, Never) &&
         !choiceVaries(One.Result, Other.Result, Never);
}

/// One way for the pattern to pick its openings.
class Way {
public:
  Way(Encoder &Encoded, Combinations &Ways, bool Further, unsigned FirstUse)
      : Encoded(Encoded), Z(Encoded.solver()), Ways(Ways), Further(Further),
        FirstUse(FirstUse), Traps(Encoded.resultTraps()) {}

  /// At Lane, which is set to a new unknown if it is unset.
  Smt fails(Smt &Lane) {
    Smt Never = Z.boolean(false);
    if (!Lane.isSet())
      Lane = anyLane();
    Attempt First = attempt(FirstUse, Lane);
    PicksLaneByLane = all_of(First.Pattern.Nondets, [](const Nondet &Unfixed) {
      return Unfixed.Private || Unfixed.AtAnyLane;
    });
    Smt Bad = Traps.Lane.Bits ||
              (First.Matters && differs(First.Pattern.Lane, First.Result.Lane));
    DenseSet<unsigned> Seen, Repeated, Shared, Frozen;
    for (const Nondet &Unfixed : First.Pattern.Nondets) {
      if (Unfixed.AtAnyLane || (Unfixed.Kind == Nondet::InputUse &&
                                !DependsOnRoot.contains(Unfixed.Site)))
        continue;
      if (!Unfixed.Private || !Seen.insert(Unfixed.Site).second)
        (Unfixed.Private || isScalar() ? Repeated : Shared)
            .insert(Unfixed.Site);
      if (Unfixed.Frozen)
        Frozen.insert(Unfixed.Site);
    }
    Bad = Bad || disagree(First, First, Repeated, Never);
    if (!Shared.empty())
      Bad = Bad || disagree(First, attempt(FirstUse, anyLane()), Shared, Never);
    if (!Frozen.empty())
      Bad = Bad ||
            disagree(First, attempt(FirstUse + 1, anyLane()), Frozen, Never);
    if (choosesThroughUndef(First))
      Bad = Bad ||
            onlyPatternVaries(First, attempt(FirstUse + 1, anyLane()), Never);

    // The pattern traps if any reads make it, so those that gave the result's
    // lane and those that made the result trap can both be ruled out.
    for (const Evaluation *Imitated : {&First.Result, &Traps})
      if (Imitated != &Traps || !Traps.Nondets.empty())
        Bad = Bad && !Encoded.patternTraps([&](const Nondet &Unfixed) {
          return Unfixed.Kind == Nondet::InputUse
                     ? pickRead(Unfixed, *Imitated, 0)
                     : Unfixed.Default;
        });
    return Bad;
  }

  /// Whether guessFurther has anything to offer.
  bool CanGoFurther = false;
  /// Whether no two lanes of the pattern share a pick.
  bool PicksLaneByLane = false;

private:
  Smt length() const {
    return Encoded.length(comparedType(Encoded.rule()).Shape);
  }
  bool isScalar() const { return length().number() == 1; }

  /// A Key is a site, minus the kind of an opening, or this.
  static constexpr int LooksForLane = INT_MIN;
  size_t choose(int Key, size_t Options) {
    auto [Entry, IsNew] = Chosen.try_emplace(Key);
    if (IsNew)
      Entry->second = Ways.choose(Options);
    return std::min(Entry->second, Options - 1);
  }

  Smt anyLane() const {
    return isScalar() ? Z.integer(0) : Z.fresh(Z.integerSort());
  }

  Attempt attempt(unsigned Use, Smt Lane) {
    Attempt Made{within(Lane, length()) && Encoded.demanded(Lane),
                 Encoded.result(Lane, Use),
                 {}};
    for (const Evaluation *Evaluated : {&Made.Result, &Traps})
      for (const Nondet &Unfixed : Evaluated->Nondets)
        if (Unfixed.Kind == Nondet::InputUse &&
            none_of(Uses, [&](const Nondet &Known) {
              return Known.Site == Unfixed.Site;
            }))
          Uses.push_back(Unfixed);
    Turns.clear();
    Made.Pattern = Encoded.pattern(Lane, Use, [&](const Nondet &Unfixed) {
      if (Unfixed.Kind == Nondet::InputUse)
        return pickRead(Unfixed, Made.Result, Turns[Unfixed.Site]++);
      CanGoFurther |=
          Unfixed.Kind == Nondet::Choice
              ? Unfixed.Source != Encoded.rule().Pattern && !Unfixed.Frozen
              : Unfixed.Source->Kind == Term::Lanes ||
                    count_if(Made.Result.Nondets, [&](const Nondet &Read) {
                      return Read.Source == Unfixed.Source;
                    }) > 1;
      auto Choose = [&](size_t Options) {
        return choose(-Unfixed.Kind, Options);
      };
      Smt Guess =
          Further ? guessFurther(Unfixed, Made.Result, Encoded, Choose) : Smt();
      return Guess.isSet() ? Guess : guess(Unfixed, Made.Result, Choose);
    });
    return Made;
  }

  /// Each use of an input in the pattern imitates one use in the result. The
  /// first way pairs them off in order.
  const Nondet *imitatedUse(const Nondet &Unfixed) {
    SmallVector<const Nondet *> Options;
    for (const Nondet &Use : Uses)
      if (Use.Source == Unfixed.Source && (Use.Frozen || !Unfixed.Frozen))
        Options.push_back(&Use);
    if (Options.empty())
      return nullptr;
    auto [Rank, IsNew] =
        Ranks.try_emplace(Unfixed.Site, UseCounts[Unfixed.Source]);
    UseCounts[Unfixed.Source] += IsNew;
    return Options[(Rank->second +
                    choose(static_cast<int>(Unfixed.Site), Options.size())) %
                   Options.size()];
  }

  bool isUsedMoreInResult(const Term &Input) const {
    auto More =
        count_if(Uses, [&](const Nondet &Use) { return Use.Source == &Input; });
    for (const std::unique_ptr<Term> &User : Encoded.rule().Terms)
      More -= User->InPattern ? count(User->Operands, &Input) : 0;
    return More > 0;
  }

  /// An operand may be only partly undef, so all that the pattern is sure to be
  /// able to read is what the result could: one of its reads, of this lane.
  /// With one Turn throughout, equal openings get equal picks.
  Smt pickRead(const Nondet &Unfixed, const Evaluation &Result, unsigned Turn) {
    const Nondet *Use = imitatedUse(Unfixed);
    if (!Use)
      return Unfixed.Default;
    auto OfThisLane = [&](Nondet Read) {
      Read.Keys.back() = Unfixed.Lane;
      return Encoded.anything(Read);
    };
    SmallVector<const Nondet *> OfInput, OfUse;
    for (const Nondet &Read : Result.Nondets) {
      if (Read.Kind == Unfixed.Kind && Read.Source == Unfixed.Source &&
          (Read.Frozen || !Unfixed.Frozen))
        OfInput.push_back(&Read);
      if (Read.Site == Use->Site)
        OfUse.push_back(&Read);
    }
    auto IsCopied = [](const Nondet *Read) { return Read->Keys.size() > 1; };
    const Nondet *Next = OfUse.empty() ? Use : OfUse[Turn % OfUse.size()];
    Smt Picked = OfThisLane(*Next);
    // The reads mostly come in the same order. Another way looks for the one
    // that the result made of this lane, and comes first if the result has more
    // uses to choose from.
    bool Looks = OfInput.size() > 1 && any_of(OfInput, IsCopied) &&
                 choose(LooksForLane, 2) != isUsedMoreInResult(*Unfixed.Source);
    if (Looks || IsCopied(Next) || any_of(OfUse, IsCopied))
      DependsOnRoot.insert(Unfixed.Site);
    if (!Looks)
      return Picked;
    OfInput.push_back(Next);
    for (const Nondet *Read : OfInput)
      Picked = ite(Read->At->live() && equal(Read->Lane, Unfixed.Lane),
                   OfThisLane(*Read), Picked);
    return Picked;
  }

  Encoder &Encoded;
  Solver &Z;
  Combinations &Ways;
  bool Further;
  unsigned FirstUse;
  Evaluation Traps;
  SmallDenseMap<int64_t, size_t> Chosen;
  /// One read for each use of an input in the result.
  SmallVector<Nondet> Uses;
  /// By the pattern's site: its place among the uses of its input, and how many
  /// reads it has made for this lane.
  SmallDenseMap<unsigned, unsigned> Ranks, Turns;
  SmallDenseMap<const Term *, unsigned> UseCounts;
  /// The sites whose pick is not a function of the input's lane alone.
  DenseSet<unsigned> DependsOnRoot;
};

} // namespace

Smt Refinement::oneWayFails() {
  // A freeze must serve every use, so which way works cannot depend on the use.
  Way Next(Encoded, Ways, Further, freezes(Encoded.rule()) ? UsesMade += 2 : 0);
  // Lanes that share no pick can each go their own way, so all the ways must
  // fail at one lane.
  Smt Lane = CommonLane, Failed = Next.fails(Lane);
  CanGoFurther |= Next.CanGoFurther;
  if (Next.PicksLaneByLane)
    CommonLane = Lane;
  return Next.PicksLaneByLane || Lane.isNumeral() || !Lane.is(CommonLane)
             ? Failed
             : truth(Failed, true);
}

SmallVector<Smt> Refinement::likelyFailures() {
  auto FirstWays = [&](size_t Most) {
    SmallVector<Smt> Some;
    Ways = {};
    do
      Some.push_back(oneWayFails());
    while (Some.size() < Most && Ways.advance());
    return Some;
  };
  SmallVector<Smt> All = FirstWays(4);
  if (Further = CanGoFurther; Further) {
    SmallVector<Smt> Exact = FirstWays(2);
    All.insert(All.begin(), Exact.begin(), Exact.end());
  }
  for (Smt &Failed : All)
    Failed = Fails && Failed && Encoded.axioms();
  return All;
}

bool Refinement::addFurtherWay() {
  if (!CanGoFurther || Further)
    return false;
  SaveAndRestore Asking(Further, true);
  SaveAndRestore Anew(Ways, Combinations());
  Fails = Fails && oneWayFails();
  return true;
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
