#include "verify/encode/Search.h"

#include "grammar/ir/Memory.h"
#include "verify/encode/Witness.h"

using namespace llvm;

namespace lanefold {

/// A mask or an index that is written out is a guard on an unknown one. The
/// search is much shorter if it has the number.
static Encoding laneByLane(Solver &Z, const Transform &Claimed, Encoding How) {
  How.LaneByLane = true;
  if (Claimed.IsPair)
    return How;
  Encoder Encoded(Z, Claimed, How);
  SmallVector<Smt> Numbers;
  Encoder::Frame Top = Encoded.ruleFrame();
  forEachTerm(*Claimed.Pattern, [&](const Term &Part) {
    if (Part.Kind == Term::ConstantIndex)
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

Search::Search(Solver &Z, const Transform &Claimed, Encoding How)
    : Z(Z), Encoded(Z, Claimed, laneByLane(Z, Claimed, std::move(How))),
      Fails(Encoded.applies()) {
  if (Claimed.IsPair && Fails.isFalse())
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
    for (const Nondet &Unfixed : Lane.Result.Nondets)
      remember(Unfixed, Lane.Use);
  for (const Nondet &Unfixed : Traps.Nondets)
    remember(Unfixed, 0);
  FirstMatches = matches([&](const Nondet &Unfixed, const ResultLane *At) {
    return firstGuess(Unfixed, At);
  });
  Fails = Fails && !FirstMatches;
  Axioms = Encoded.axioms();
}

Answer Search::run(Smt Wish, Effort Budget, unsigned Rounds) {
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    Answer Found = Z.solve(Fails && Wish && Axioms, Budget, true);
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

bool Search::guessFurther() {
  constexpr unsigned Ways = 4;
  DenseSet<unsigned> Tried{FirstMatches.id()};
  for (unsigned Way = 0; Way < Ways; ++Way) {
    Turns.clear();
    Smt Matches = matches([&](const Nondet &Unfixed, const ResultLane *At) {
      return furtherGuess(Unfixed, At, Way);
    });
    if (Tried.insert(Matches.id()).second)
      Fails = Fails && !Matches;
  }
  if (!Open.isSet())
    Axioms = Encoded.axioms();
  return Tried.size() > 1;
}

Answer Search::decide() {
  if (Answer Found = run(Z.boolean(true), Effort::Full);
      Found.isKnown() || !Open.isSet())
    return Found;
  auto Bound = map_to_vector(Variables,
                             [](const Variable &Pick) { return Pick.Unknown; });
  return Z.solve(Fails && Axioms && forAll(Bound, !Open), Effort::Full, true);
}

bool Search::coversEveryUse() {
  return !freezes(Encoded.rule()) || all_of(Lanes, [](const ResultLane &Lane) {
    return all_of(Lane.Result.Nondets, [](const Nondet &Unfixed) {
      return Unfixed.Frozen || Unfixed.Kind == Nondet::Choice;
    });
  });
}

std::vector<Value> Search::resultLanes() const {
  std::vector<Value> All;
  All.reserve(Lanes.size());
  for (const ResultLane &Lane : Lanes)
    All.push_back(Lane.Result.Lane);
  return All;
}

SmallVector<Smt> Search::reads(const Term &Input, Smt Lane) const {
  SmallVector<Smt> All;
  for (unsigned Use : {0, 1})
    for (const Nondet *Read : Reads.lookup({&Input, Lane.id(), Use}))
      All.push_back(Read->Taken);
  return All;
}

/// A partly undef lane may have no other values than those that were read.
Smt Search::matchesWithVariables() {
  Smt Possible = Z.boolean(true);
  Smt Matches = matches([&](const Nondet &Unfixed, const ResultLane *At) {
    Smt Pick = Z.fresh(Unfixed.Default.sort());
    Variables.push_back(
        {Pick, Unfixed.Element, candidates(Unfixed, At), bases(Unfixed)});
    if (Unfixed.Kind == Nondet::InputUse &&
        Encoded.encoding().Inputs == Undefs::Partial) {
      SmallVector<Smt> &Values = Variables.back().Candidates =
          reads(*Unfixed.Source, Unfixed.Lane);
      Values.push_back(Unfixed.Default);
      Possible = Possible && isOneOf(Pick, Values);
    }
    return Pick;
  });
  return Possible && Matches;
}

void Search::addUse(unsigned Use) {
  for (int64_t Lane = 0;
       Lane < Encoded.length(comparedType(Encoded.rule()).Shape).number();
       ++Lane)
    Lanes.push_back(
        {Z.integer(Lane), Use, Encoded.result(Z.integer(Lane), Use)});
}

/// Whether an undef in the result may imitate a pattern's choice.
bool Search::choosesThroughUndef() {
  auto IsChoice = [](const Nondet &Unfixed) {
    return Unfixed.Kind == Nondet::Choice;
  };
  auto Default = [](const Nondet &Unfixed) { return Unfixed.Default; };
  return any_of(Lanes, [&](const ResultLane &Output) {
    return !all_of(Output.Result.Nondets, IsChoice) &&
           any_of(Encoded.pattern(Output.Position, 0, Default).Nondets,
                  IsChoice);
  });
}

void Search::remember(const Nondet &Unfixed, unsigned Use) {
  if (Unfixed.Kind != Nondet::InputUse)
    return;
  auto &Seen = Reads[{Unfixed.Source, Unfixed.Lane.id(), Use}];
  if (none_of(Seen,
              [&](const Nondet *O) { return O->Taken.is(Unfixed.Taken); }))
    Seen.push_back(&Unfixed);
}

Smt Search::firstGuess(const Nondet &Unfixed, const ResultLane *At) {
  if (Unfixed.Kind != Nondet::InputUse)
    return At ? guess(Unfixed, At->Result,
                      [&](size_t) {
                        return Unfixed.Kind == Nondet::Choice ||
                                       Unfixed.Keys.size() == 1
                                   ? 0
                                   : 1;
                      })
              : Unfixed.Default;
  InputLane Key(Unfixed.Source, Unfixed.Lane.id(), At ? At->Use : 0);
  SmallVector<const Nondet *> Options;
  auto Usable = [&](const Nondet &Other) {
    return Other.Source == Unfixed.Source && Other.Lane.is(Unfixed.Lane) &&
           (Other.Frozen || !Unfixed.Frozen);
  };
  for (const Nondet &Other : At ? At->Result.Nondets : Traps.Nondets)
    if (Usable(Other))
      Options.push_back(&Other);
  for (const Nondet *Other : Reads.lookup(Key))
    if (Options.empty() && Usable(*Other))
      Options.push_back(Other);
  return Options.empty() ? Unfixed.Default
                         : Options[Turns[Key]++ % Options.size()]->Taken;
}

Smt Search::furtherGuess(const Nondet &Unfixed, const ResultLane *At,
                         unsigned Way) {
  // One read of the result's is mostly enough to make the pattern trap too.
  if (!At && Unfixed.Kind == Nondet::InputUse) {
    SmallVector<Smt> Options;
    for (const Nondet &Other : Traps.Nondets)
      if (Other.Source == Unfixed.Source && Other.Lane.is(Unfixed.Lane) &&
          (Other.Frozen || !Unfixed.Frozen) &&
          none_of(Options, [&](Smt Old) { return Old.is(Other.Taken); }))
        Options.push_back(Other.Taken);
    return Options.empty() ? Unfixed.Default : Options[Way % Options.size()];
  }
  if (!At || Unfixed.Kind == Nondet::InputUse)
    return firstGuess(Unfixed, At);
  auto Guess = [&](size_t Which) {
    return guess(Unfixed, At->Result, [&](size_t) { return Which; });
  };
  // What the result itself picked, or else the lane that it gives.
  bool IsInner = Unfixed.Kind == Nondet::Choice && Unfixed.At->Parent &&
                 !Unfixed.Frozen &&
                 Encoded.rule().Elements[Unfixed.Element].Kinds == FloatKind;
  if (Way < 2 || !IsInner)
    return Guess(Way ? 1 : 2);
  return Way == 2 ? Encoded.elements().call(Primitive::FloatNegate, Guess(1),
                                            Unfixed.Element, Unfixed.Element)
                  : Encoded.plainChoice(Unfixed.Element);
}

SmallVector<Smt> Search::candidates(const Nondet &Unfixed,
                                    const ResultLane *At) {
  SmallVector<Smt> All;
  auto Add = [&](Smt Term) {
    if (Term.isSet() && Term.sort() == Unfixed.Default.sort())
      All.push_back(Term);
  };
  for (const Nondet *Other :
       Reads.lookup({Unfixed.Source, Unfixed.Lane.id(), At ? At->Use : 0}))
    Add(Other->Taken);
  if (At) {
    for (const Nondet &Other : At->Result.Nondets)
      if (Other.Kind != Nondet::InputUse)
        Add(Other.Kind == Nondet::Choice ? Other.At->Bits : Other.Taken);
    Add(At->Result.Lane.Bits);
  }
  Add(Unfixed.Default);
  return All;
}

/// An integer that the pattern is free to pick often has to undo an input.
SmallVector<Smt> Search::bases(const Nondet &Unfixed) {
  SmallVector<Smt> All;
  const Transform &Claimed = Encoded.rule();
  for (const std::unique_ptr<Term> &Input : Claimed.Terms)
    if (Input->Kind == Term::Input && Input->Ty == Unfixed.Source->Ty &&
        Input.get() != Unfixed.Source &&
        Claimed.Elements[Unfixed.Element].Kinds & IntegerKind)
      All.push_back(Encoded.stored(*Input, Unfixed.Lane).Bits);
  return All;
}

/// That the pattern, with openings from Guess, allows what the result does.
Smt Search::matches(Guesser Guess) {
  DenseMap<unsigned, Smt> Picked;
  const ResultLane *At = nullptr;
  auto Pick = [&](const Nondet &Unfixed) {
    unsigned Key = Encoded.anything(Unfixed).id();
    if (!Picked.contains(Key))
      Picked[Key] = Guess(Unfixed, At);
    return Picked[Key];
  };
  Smt Allowed = !Traps.Lane.Bits;
  bool IsFirst = FirstPattern.empty();
  std::vector<Evaluation> Pattern;
  for (const ResultLane &Output : Lanes) {
    At = &Output;
    Pattern.push_back(Encoded.pattern(Output.Position, Output.Use, Pick));
    Value Lane = Pattern.back().Lane;
    // Where the result chooses too, it is disputed whether one instruction may
    // choose anew for each value of an undef argument. No example rests on
    // that.
    bool IsDisputed =
        ComparesChoices && Encoded.encoding().Refuting &&
        Encoded.encoding().Inputs == Undefs::Whole &&
        any_of(Output.Result.Nondets, [](const Nondet &Unfixed) {
          return Unfixed.Kind == Nondet::Choice && !Unfixed.Frozen;
        });
    Encoded.Tolerated |= IsDisputed;
    if (ComparesChoices && Output.Use && !IsDisputed)
      Allowed = Allowed &&
                !choiceVaries(Pattern[Pattern.size() - 1 - Lanes.size() / 2],
                              Pattern.back(), Z.boolean(false));
    Allowed = Allowed && !(Encoded.demanded(Output.Position) &&
                           differs(Lane, Output.Result.Lane));
    if (IsFirst)
      FirstPattern.push_back(Lane);
  }
  // The pattern need only trap for some picks, whatever gave the value.
  At = nullptr;
  Picked.clear();
  Turns.clear();
  return Encoded.patternTraps(Pick) || Allowed;
}

/// Looks for picks with which the pattern matches on this one input.
Answer Search::escape(const Model &Input, Effort Budget) {
  if (Variables.empty())
    return {true, std::nullopt};
  for (Smt Unknown : Encoded.Unknowns)
    Input.evaluate(Unknown);
  Smt Matches = Input.substitute(Open), Familiar = Z.boolean(true);
  for (const Variable &Symbol : Variables) {
    Familiar = Familiar &&
               isOneOf(Symbol.Unknown,
                       map_to_vector(Symbol.Candidates, [&](Smt Candidate) {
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
  for (const Variable &Symbol : Variables) {
    Smt Picked = Picks.evaluate(Symbol.Unknown);
    const Smt *Same = find_if(Symbol.Candidates, [&](Smt Candidate) {
      return Input.evaluate(Candidate).is(Picked);
    });
    From.push_back(Symbol.Unknown);
    To.push_back(Same == Symbol.Candidates.end() ? Picked : *Same);
    if (!Base || Symbol.Bases.empty() || Same != Symbol.Candidates.end())
      continue;
    auto Call = [&](Primitive Function, Smt A, Smt B) {
      return Encoded.elements().call(Function, {A, B}, Symbol.Element,
                                     Symbol.Element);
    };
    Smt Term = Symbol.Bases[*Base % Symbol.Bases.size()];
    To.back() = Call(Primitive::Add, Term,
                     Call(Primitive::Subtract, Picked, Input.evaluate(Term)));
  }
  return substitute(Open, From, To);
}

} // namespace lanefold
