#include "verify/pair/PairProof.h"

#include "verify/encode/Witness.h"
#include "verify/pair/Counterexample.h"
#include "verify/pair/WritePair.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Searches for an input that no choice of the pattern's openings can match.
/// Each round rules out the inputs that one more choice handles.
class Search {
public:
  Search(Solver &Z, const Rule &Pair, Encoding How)
      : Z(Z), Encoded(Z, Pair, std::move(How)), Fails(Encoded.applies()) {
    if (Fails.isFalse())
      throw GaveUp{"an operation is used at types that it is not defined for"};
    Traps = Encoded.resultTraps();
    // A second use of the result shows whether it is as frozen as the pattern.
    bool Freezes = any_of(Pair.Terms, [](const std::unique_ptr<Term> &Part) {
      return Part->InPattern && Part->Op && Part->Op->Freezes;
    });
    addUse(0);
    ComparesChoices = choosesThroughUndef();
    if (Freezes || ComparesChoices)
      addUse(1);
    if (ComparesChoices)
      for (size_t Lane = 0, Count = Lanes.size() / 2; Lane < Count; ++Lane)
        Fails = Fails &&
                !choiceVaries(Lanes[Lane].Result, Lanes[Count + Lane].Result,
                              Z.boolean(false));
    for (const ResultLane &Each : Lanes)
      for (const Opening &Met : Each.Result.Openings)
        remember(Met, Each.Use);
    for (const Opening &Met : Traps.Openings)
      remember(Met, 0);
  }

  /// Runs the search, with Wish as a further condition on the input.
  Answer run(Smt Wish, Effort Budget, unsigned Rounds) {
    if (Guesses++ == 0)
      Fails = Fails && !matches([&](const Opening &Met, const ResultLane *At) {
                return firstGuess(Met, At);
              });
    for (unsigned Round = 0; Round < Rounds; ++Round) {
      Answer Found = Z.solve(Fails && Wish && Encoded.axioms(), Budget, true);
      if (!Found.Example || Encoded.elements().Approximated)
        return Found;
      if (!Open.isSet())
        Open = matches([&](const Opening &Met, const ResultLane *At) {
          Smt Variable = Z.fresh(Met.Default.sort());
          Variables.push_back({Variable, candidates(Met, At)});
          return Variable;
        });
      Answer Escape = escape(*Found.Example, Budget);
      if (Escape.Impossible)
        return Found;
      if (!Escape.Example)
        return {};
      Fails = Fails && !generalize(*Found.Example, *Escape.Example);
    }
    return {};
  }

  /// Leaves the alternation of quantifiers to Z3.
  Answer runQuantified() {
    if (!Open.isSet())
      return {};
    SmallVector<Smt> Bound;
    for (const Variable &Each : Variables)
      Bound.push_back(Each.Unknown);
    return Z.solve(Fails && Encoded.axioms() && forAll(Bound, !Open),
                   Effort::Full, true);
  }

  Failure failure() {
    Failure Shown{Traps.Lane.Bits, FirstPattern, {}};
    for (const ResultLane &Each : Lanes)
      Shown.Result.push_back(Each.Result.Lane);
    return Shown;
  }

  Solver &Z;
  Encoder Encoded;

private:
  struct ResultLane {
    Smt Position;
    unsigned Use;
    Evaluation Result;
  };
  struct Variable {
    Smt Unknown;
    SmallVector<Smt> Candidates;
  };
  using InputLane = std::tuple<const Term *, unsigned, unsigned>;
  using Guesser = function_ref<Smt(const Opening &, const ResultLane *)>;

  void addUse(unsigned Use) {
    const Rule &Pair = Encoded.rule();
    for (unsigned Lane = 0; Lane < Pair.Shapes[Pair.Pattern->Ty.Shape].Known;
         ++Lane)
      Lanes.push_back(
          {Z.integer(Lane), Use, Encoded.result(Z.integer(Lane), Use)});
  }

  /// Whether an undef in the result may imitate a pattern's choice.
  bool choosesThroughUndef() {
    auto IsChoice = [](const Opening &Met) {
      return Met.Is == Opening::Choice;
    };
    auto Default = [](const Opening &Met) { return Met.Default; };
    return any_of(Lanes, [&](const ResultLane &Each) {
      return !all_of(Each.Result.Openings, IsChoice) &&
             any_of(Encoded.pattern(Each.Position, 0, Default).Openings,
                    IsChoice);
    });
  }

  void remember(const Opening &Met, unsigned Use) {
    if (Met.Is != Opening::InputUse)
      return;
    auto &Seen = Reads[{Met.Source, Met.Lane.id(), Use}];
    if (none_of(Seen, [&](const Opening *O) { return O->Site == Met.Site; }))
      Seen.push_back(&Met);
  }

  Smt firstGuess(const Opening &Met, const ResultLane *At) {
    if (Met.Is != Opening::InputUse)
      return At ? guess(Met, At->Result,
                        [&](size_t) {
                          return Met.Is == Opening::Choice ||
                                         Met.Keys.size() == 1
                                     ? 0
                                     : 1;
                        })
                : Met.Default;
    InputLane Key(Met.Source, Met.Lane.id(), At ? At->Use : 0);
    SmallVector<const Opening *> Options;
    auto Usable = [&](const Opening &Other) {
      return Other.Source == Met.Source && Other.Lane.is(Met.Lane) &&
             (Other.Frozen || !Met.Frozen);
    };
    for (const Opening &Other : At ? At->Result.Openings : Traps.Openings)
      if (Usable(Other))
        Options.push_back(&Other);
    for (const Opening *Other : Reads.lookup(Key))
      if (Options.empty() && Usable(*Other))
        Options.push_back(Other);
    return Options.empty() ? Met.Default
                           : Options[Turns[Key]++ % Options.size()]->Taken;
  }

  SmallVector<Smt> candidates(const Opening &Met, const ResultLane *At) {
    SmallVector<Smt> All;
    auto Add = [&](Smt Term) {
      if (Term.isSet() && Term.sort() == Met.Default.sort())
        All.push_back(Term);
    };
    for (const Opening *Other :
         Reads.lookup({Met.Source, Met.Lane.id(), At ? At->Use : 0}))
      Add(Other->Taken);
    if (At) {
      for (const Opening &Other : At->Result.Openings)
        if (Other.Is != Opening::InputUse)
          Add(Other.Is == Opening::Choice ? Other.At->Bits : Other.Taken);
      Add(At->Result.Lane.Bits);
    }
    Add(Met.Default);
    return All;
  }

  /// That the pattern, with openings from Guess, allows what the result does.
  Smt matches(Guesser Guess) {
    DenseMap<unsigned, Smt> Picked;
    const ResultLane *At = nullptr;
    auto Pick = [&](const Opening &Met) {
      unsigned Key = Encoded.anything(Met).id();
      if (!Picked.contains(Key))
        Picked[Key] = Guess(Met, At);
      return Picked[Key];
    };
    Smt Allowed = !Traps.Lane.Bits;
    bool IsFirst = FirstPattern.empty();
    std::vector<Evaluation> Pattern;
    for (const ResultLane &Each : Lanes) {
      At = &Each;
      Pattern.push_back(Encoded.pattern(Each.Position, Each.Use, Pick));
      Value Lane = Pattern.back().Lane;
      if (ComparesChoices && Each.Use)
        Allowed = Allowed &&
                  !choiceVaries(Pattern[Pattern.size() - 1 - Lanes.size() / 2],
                                Pattern.back(), Z.boolean(false));
      Allowed = Allowed && !(Encoded.demanded(Each.Position) &&
                             differs(Lane, Each.Result.Lane));
      if (IsFirst)
        FirstPattern.push_back(Lane);
    }
    // The pattern need only trap for some picks, whatever gave the value.
    At = nullptr;
    Picked.clear();
    return Encoded.patternTraps(Pick) || Allowed;
  }

  /// Looks for picks with which the pattern matches on this one input.
  Answer escape(const Model &Input, Effort Budget) {
    if (Variables.empty())
      return {true, std::nullopt};
    for (Smt Unknown : Encoded.Unknowns)
      Input.evaluate(Unknown);
    Smt Matches = Input.substitute(Open), Familiar = Z.boolean(true);
    for (const Variable &Each : Variables) {
      Smt Some = Z.boolean(false);
      for (Smt Candidate : Each.Candidates)
        Some = Some || equal(Each.Unknown, Input.evaluate(Candidate));
      Familiar = Familiar && Some;
    }
    Answer Found = Z.solve(Matches && Familiar, Effort::Modest, true);
    return Found.Example ? Found : Z.solve(Matches, Budget, true);
  }

  /// The pattern with each pick replaced by a term that had its value, so that
  /// it covers more inputs than the one.
  Smt generalize(const Model &Input, const Model &Picks) {
    SmallVector<Z3_ast> From, To;
    for (const Variable &Each : Variables) {
      Smt Picked = Picks.evaluate(Each.Unknown);
      const Smt *Same = find_if(Each.Candidates, [&](Smt Candidate) {
        return Input.evaluate(Candidate).is(Picked);
      });
      From.push_back(Each.Unknown);
      To.push_back(Same == Each.Candidates.end() ? Picked : *Same);
    }
    return Open.with(Z3_substitute(Open.context(), Open, From.size(),
                                   From.data(), To.data()));
  }

  Smt Fails, Open;
  Evaluation Traps;
  std::vector<ResultLane> Lanes;
  std::vector<Value> FirstPattern;
  std::vector<Variable> Variables;
  DenseMap<InputLane, SmallVector<const Opening *, 2>> Reads;
  DenseMap<InputLane, unsigned> Turns;
  unsigned Guesses = 0;
  bool ComparesChoices = false;
};

constexpr unsigned SomeRounds = 24;

Verdict refuted(Search &Done, Model Example) {
  for (Smt Wish : plainInputs(Done.Encoded))
    if (Answer Plainer = Done.run(Wish, Effort::Glance, 2); Plainer.Example) {
      Example = *Plainer.Example;
      break;
    }
  Verdict Result = showFailure(Done.Encoded, Done.failure(), Example);
  Result.Pair = pairText(Done.Encoded.rule());
  if (Done.Encoded.Opaque.empty())
    return Result;
  Result.Is = Verdict::Undecided;
  Result.Reason = ("it depends on what '" + Done.Encoded.Opaque[0] +
                   "' computes, which its definition does not say")
                      .str();
  return Result;
}

} // namespace

Verdict provePair(Solver &Z, const Rule &Pair, bool OnlyRefute) {
  Smt Always = Z.boolean(true);
  Verdict Proved, Unknown;
  Proved.Is = Verdict::Proved;
  Proved.Covers.Cases = {Typing::of(Pair)};
  Unknown.Reason = "the solver could neither prove nor refute it";
  Encoding How{Typing::of(Pair), Elements::WithoutHeavy};
  if (!OnlyRefute &&
      Search(Z, Pair, How).run(Always, Effort::Modest, 1).Impossible)
    return Proved;

  // An example without undef is easier to read, and to find.
  How.Level = Elements::Exact;
  How.Refuting = true;
  How.UndefInputs = false;
  Search Defined(Z, Pair, How);
  for (Smt Corner : cornerInputs(Defined.Encoded))
    if (Answer Found = Defined.run(Corner, Effort::Glance, 2); Found.Example)
      return refuted(Defined, *Found.Example);
  if (Answer Found = Defined.run(Always, Effort::Modest, SomeRounds);
      Found.Example)
    return refuted(Defined, *Found.Example);

  How.UndefInputs = true;
  auto Decide = [&](Search &Whole) {
    Answer Found = Whole.run(Always, Effort::Full, SomeRounds);
    return Found.Example || Found.Impossible ? Found : Whole.runQuantified();
  };
  Search Refuting(Z, Pair, How);
  Answer Found = Decide(Refuting);
  if (Found.Example)
    return refuted(Refuting, *Found.Example);
  if (OnlyRefute || !Found.Impossible)
    return Unknown;
  if (!Refuting.Encoded.Tolerated)
    return Proved;
  How.Refuting = false;
  Search Proving(Z, Pair, How);
  Unknown.Reason = "it rests on what fast-math flags tolerate, which is not "
                   "modelled";
  return Decide(Proving).Impossible ? Proved : Unknown;
}

} // namespace lanefold
