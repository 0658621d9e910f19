#include "verify/encode/Search.h"

#include "verify/encode/Witness.h"

using namespace llvm;

namespace lanefold {

/// A mask or an index that is written out is a guard on an unknown one. The
/// search is much shorter if it has the number.
static Encoding laneByLane(Solver &Z, const Rule &Claimed, Encoding How) {
  How.LaneByLane = true;
  if (Claimed.Is == Rule::Pair)
    return How;
  Encoder Encoded(Z, Claimed, How);
  SmallVector<Smt> Numbers;
  Encoder::Frame Top = Encoded.ruleFrame();
  forEachTerm(*Claimed.Pattern, [&](const Term &Part) {
    if (Part.Is == Term::ConstantIndex)
      Numbers.push_back(Encoded.index(Part));
    for (int64_t Lane = 0;
         Part.Mask && Lane < Encoded.length(Part.Ty.Shape).number(); ++Lane)
      Numbers.push_back(Encoded.element(*Part.Mask, Z.integer(Lane), Top).Bits);
  });
  Smt Applies = Encoded.applies(), Same = Z.boolean(true);
  Applies = Applies && Encoded.axioms();
  std::optional<Model> One = Z.solve(Applies, Effort::Glance).Example;
  if (!One)
    return How;
  for (Smt Number : Numbers)
    Same = Same && equal(Number, One->evaluate(Number));
  if (Z.solve(Applies && !Same, Effort::Glance).Impossible)
    How.Pinned = One;
  return How;
}

Search::Search(Solver &Z, const Rule &Claimed, Encoding How)
    : Z(Z), Encoded(Z, Claimed, laneByLane(Z, Claimed, std::move(How))),
      Fails(Encoded.applies()) {
  if (Claimed.Is == Rule::Pair && Fails.isFalse())
    throw GaveUp{"an operation is used at types that it is not defined for"};
  Traps = Encoded.resultTraps();
  addUse(0);
  // A second use of the result shows whether it is as frozen as the pattern.
  ComparesChoices = choosesThroughUndef();
  if (freezes(Claimed) || ComparesChoices)
    addUse(1);
  for (size_t Lane = 0, Count = Lanes.size() / 2;
       ComparesChoices && Lane < Count; ++Lane)
    Fails =
        Fails && !choiceVaries(Lanes[Lane].Result, Lanes[Count + Lane].Result,
                               Z.boolean(false));
  for (const ResultLane &Lane : Lanes)
    for (const Opening &Met : Lane.Result.Openings)
      remember(Met, Lane.Use);
  for (const Opening &Met : Traps.Openings)
    remember(Met, 0);
  Fails = Fails && !matches([&](const Opening &Met, const ResultLane *At) {
            return firstGuess(Met, At);
          });
}

Answer Search::run(Smt Wish, Effort Budget, unsigned Rounds) {
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    Answer Found = Z.solve(Fails && Wish && Encoded.axioms(), Budget, true);
    if (!Found.Example ||
        (Encoded.elements().isApproximate() && Round + 1 == Rounds))
      return Found;
    if (!Open.isSet())
      Open = matchesWithVariables();
    Answer Escape = escape(*Found.Example, Budget);
    if (Escape.Impossible)
      return Found;
    if (!Escape.Example)
      return {};
    for (std::optional<unsigned> Base : {std::optional<unsigned>(), {Round}})
      Fails = Fails && !generalize(*Found.Example, *Escape.Example, Base);
  }
  return {};
}

Answer Search::decide() {
  if (Answer Found = run(Z.boolean(true), Effort::Full);
      Found.isKnown() || !Open.isSet())
    return Found;
  auto Bound = map_to_vector(Variables,
                             [](const Variable &Pick) { return Pick.Unknown; });
  return Z.solve(Fails && Encoded.axioms() && forAll(Bound, !Open),
                 Effort::Full, true);
}

bool Search::coversEveryUse() {
  return !freezes(Encoded.rule()) || all_of(Lanes, [](const ResultLane &Lane) {
    return all_of(Lane.Result.Openings, [](const Opening &Met) {
      return Met.Frozen || Met.Is == Opening::Choice;
    });
  });
}

std::vector<Value> Search::resultLanes() const {
  std::vector<Value> All;
  for (const ResultLane &Lane : Lanes)
    All.push_back(Lane.Result.Lane);
  return All;
}

SmallVector<Smt> Search::reads(const Term &Input, Smt Lane) const {
  SmallVector<Smt> All;
  for (unsigned Use : {0, 1})
    for (const Opening *Read : Reads.lookup({&Input, Lane.id(), Use}))
      All.push_back(Read->Taken);
  return All;
}

/// A partly undef lane may have no other values than those that were read.
Smt Search::matchesWithVariables() {
  Smt Possible = Z.boolean(true);
  Smt Matches = matches([&](const Opening &Met, const ResultLane *At) {
    Smt Pick = Z.fresh(Met.Default.sort());
    Variables.push_back({Pick, Met.Element, candidates(Met, At), bases(Met)});
    if (Met.Is == Opening::InputUse &&
        Encoded.encoding().Inputs == Undefs::Partial) {
      SmallVector<Smt> &Values = Variables.back().Candidates =
          reads(*Met.Source, Met.Lane);
      Values.push_back(Met.Default);
      Possible = Possible && isOneOf(Pick, Values);
    }
    return Pick;
  });
  return Possible && Matches;
}

void Search::addUse(unsigned Use) {
  for (int64_t Lane = 0;
       Lane < Encoded.length(Encoded.rule().Pattern->Ty.Shape).number(); ++Lane)
    Lanes.push_back(
        {Z.integer(Lane), Use, Encoded.result(Z.integer(Lane), Use)});
}

/// Whether an undef in the result may imitate a pattern's choice.
bool Search::choosesThroughUndef() {
  auto IsChoice = [](const Opening &Met) { return Met.Is == Opening::Choice; };
  auto Default = [](const Opening &Met) { return Met.Default; };
  return any_of(Lanes, [&](const ResultLane &Each) {
    return !all_of(Each.Result.Openings, IsChoice) &&
           any_of(Encoded.pattern(Each.Position, 0, Default).Openings,
                  IsChoice);
  });
}

void Search::remember(const Opening &Met, unsigned Use) {
  if (Met.Is != Opening::InputUse)
    return;
  auto &Seen = Reads[{Met.Source, Met.Lane.id(), Use}];
  if (none_of(Seen, [&](const Opening *O) { return O->Taken.is(Met.Taken); }))
    Seen.push_back(&Met);
}

Smt Search::firstGuess(const Opening &Met, const ResultLane *At) {
  if (Met.Is != Opening::InputUse)
    return At ? guess(Met, At->Result,
                      [&](size_t) {
                        return Met.Is == Opening::Choice || Met.Keys.size() == 1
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

SmallVector<Smt> Search::candidates(const Opening &Met, const ResultLane *At) {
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

/// An integer that the pattern is free to pick often has to undo an input.
SmallVector<Smt> Search::bases(const Opening &Met) {
  SmallVector<Smt> All;
  const Rule &Claimed = Encoded.rule();
  for (const std::unique_ptr<Term> &Input : Claimed.Terms)
    if (Input->Is == Term::Input && Input->Ty == Met.Source->Ty &&
        Input.get() != Met.Source &&
        Claimed.Elements[Met.Element].Kinds & IntegerKind)
      All.push_back(Encoded.stored(*Input, Met.Lane).Bits);
  return All;
}

/// That the pattern, with openings from Guess, allows what the result does.
Smt Search::matches(Guesser Guess) {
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
Answer Search::escape(const Model &Input, Effort Budget) {
  if (Variables.empty())
    return {true, std::nullopt};
  for (Smt Unknown : Encoded.Unknowns)
    Input.evaluate(Unknown);
  Smt Matches = Input.substitute(Open), Familiar = Z.boolean(true);
  for (const Variable &Each : Variables) {
    Familiar =
        Familiar && isOneOf(Each.Unknown,
                            map_to_vector(Each.Candidates, [&](Smt Candidate) {
                              return Input.evaluate(Candidate);
                            }));
  }
  Answer Found = Z.solve(Matches && Familiar, Effort::Modest, true);
  return Found.Example ? Found : Z.solve(Matches, Budget, true);
}

/// The pattern with each pick replaced by a term that had its value, so that
/// it covers more inputs than the one.
Smt Search::generalize(const Model &Input, const Model &Picks,
                       std::optional<unsigned> Base) {
  SmallVector<Smt> From, To;
  for (const Variable &Each : Variables) {
    Smt Picked = Picks.evaluate(Each.Unknown);
    const Smt *Same = find_if(Each.Candidates, [&](Smt Candidate) {
      return Input.evaluate(Candidate).is(Picked);
    });
    From.push_back(Each.Unknown);
    To.push_back(Same == Each.Candidates.end() ? Picked : *Same);
    if (!Base || Each.Bases.empty() || Same != Each.Candidates.end())
      continue;
    auto Call = [&](Primitive Function, Smt A, Smt B) {
      return Encoded.elements().call(Function, {A, B}, Each.Element,
                                     Each.Element);
    };
    Smt Term = Each.Bases[*Base % Each.Bases.size()];
    To.back() = Call(Primitive::Add, Term,
                     Call(Primitive::Subtract, Picked, Input.evaluate(Term)));
  }
  return substitute(Open, From, To);
}

} // namespace lanefold
