#include "verify/Prove.h"

#include "grammar/syntax/Diagnostics.h"
#include "verify/Stuck.h"
#include "verify/encode/EveryWidth.h"
#include "verify/encode/FastMath.h"
#include "verify/encode/Obligations.h"
#include "verify/encode/Refinement.h"
#include "verify/encode/Search.h"
#include "verify/encode/Typings.h"
#include "verify/pair/Instance.h"
#include "verify/pair/PairProof.h"
#include "verify/smt/Circuit.h"
#include "verify/smt/Reuse.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Quantified queries can wander on input that is satisfiable, so examples are
/// sought among vectors of at most these lengths.
constexpr unsigned Bounds[] = {1, 2, 3, 4, 8, 16, 32, 33, 64, 65, 128, 257};

std::vector<unsigned> sizes(const Typing &Case) {
  std::vector<unsigned> All = Case.Lengths;
  for (std::optional<Scalar> Element : Case.Elements)
    All.push_back(Element.value_or(Scalar{}).Bits);
  return All;
}

bool isAsLarge(const Typing &Case, const Typing &Other) {
  return std::ranges::equal(sizes(Case), sizes(Other), std::greater_equal());
}

class RuleProof {
public:
  RuleProof(Solver &Z, const Rule &Claimed, ProofProgress &Reached)
      : Z(Z), Claimed(Claimed), Reached(Reached),
        Rounds(any_of(
            Claimed.Terms,
            [](const auto &Part) { return Part->Op && Part->Op->Rounds; })),
        TriesAnyEnvironment(Claimed.Kind == Rule::Written && Rounds) {}

  Verdict run() {
    if (Claimed.Kind != Rule::Written)
      return proveOfOperation();
    for (const std::unique_ptr<Rule> &Rewritten : withPatternRewritten(Claimed))
      if (std::optional<ProofContract> Assumed =
              RuleProof(Z, *Rewritten, Reached).proveLightly()) {
        ProofContract Whole = contractOfOriginal(Claimed, *Rewritten, *Assumed);
        Assumptions = Whole.Assumptions;
        return proved(Whole.Cases);
      }
    if (Typing Open = Typing::of(Claimed);
        hasFold(Claimed) && !hasFixedLengths(Open) && holdsAtEveryWidth(Open))
      return proved({Open});
    Verdict Listed = proveAtLengths(lengthCases(Claimed));
    return Listed.Kind == Verdict::NeverApplies
               ? proveAtLengths(unlistedLengths(Z, Claimed))
               : Listed;
  }

private:
  /// With no search for a counterexample, and none of the slow arithmetic.
  std::optional<ProofContract> proveLightly() {
    if (Typing Open = Typing::of(Claimed);
        Claimed.Pattern == Claimed.Result && isSafe({Open}, Effort::Modest))
      return ProofContract{{Open}, Assumptions};
    std::vector<Typing> Cases = applicable(lengthCases(Claimed));
    if (std::vector<Typing> Widths = widthCases(Claimed, Cases);
        !Widths.empty())
      Cases = applicable(std::move(Widths));
    if (Cases.empty() || !all_of(Cases, [&](const Typing &Case) {
          return isSafe({Case}, Effort::Modest) && refinesLightly(Case);
        }))
      return std::nullopt;
    return ProofContract{std::move(Cases), Assumptions};
  }

  /// The engine uses a claim about an operation at whatever type it meets, so
  /// single types can only refute it.
  Verdict proveOfOperation() {
    Typing Open = Typing::of(Claimed);
    // Both sides read each operand once, so undef adds nothing to such a claim.
    Encoding How{.Types = Open,
                 .Level = Elements::WithoutHeavy,
                 .Inputs = hasFold(Claimed) ? Undefs::None : Undefs::Partial};
    if (holds(How, Effort::Modest))
      return proved({Open});
    How.Level = Elements::Exact;
    if (Approximated && holds(How, Effort::Modest))
      return proved({Open});
    if (isOptional(Claimed))
      return Verdict::undecided("no quick proof was found");

    std::vector<Typing> Cases = applicable(lengthCases(Claimed));
    if (Cases.empty())
      Cases = unlistedLengths(Z, Claimed);
    if (std::vector<Typing> Widths = widthCases(Claimed, Cases);
        !Widths.empty())
      Cases = applicable(std::move(Widths));
    Verdict Found = proveEach(std::move(Cases));
    if (Found.Kind != Verdict::Proved ||
        Found.Assumed.Cases == std::vector{Open})
      return Found;
    return holds(How, Effort::Great)
               ? proved({Open})
               : Verdict::undecided("it could be proved only for some types");
  }

  Verdict proveAtLengths(std::vector<Typing> Lengths) {
    Lengths = applicable(std::move(Lengths));
    if (!canSearch(Typing::of(Claimed)) &&
        (!Rounds || looksAtOpenTypes(Claimed)) &&
        all_of(Lengths, [&](const Typing &Case) { return holdsOpen(Case); }))
      return proved(std::move(Lengths));

    std::vector<Typing> Widths = widthCases(Claimed, Lengths);
    if (Widths.empty())
      return proveEach(std::move(Lengths));
    Verdict Listed = proveEach(applicable(Widths));
    if (Listed.Kind == Verdict::NeverApplies)
      return proveEach(applicable(unlistedWidths(Z, Claimed, Lengths)));
    if (Listed.Kind != Verdict::Proved)
      return Listed;
    // These only add to the coverage, so the rule may be wrong for them.
    for (Typing &Case : tiedCases(Z, Claimed, Widths))
      if (isSafe({Case}, Effort::Glance) && refinesQuickly(Case))
        Listed.Assumed.Cases.push_back(std::move(Case));
    Listed.Assumed.Assumptions = Assumptions;
    return Listed;
  }

  /// Whether one proof covers all the types that Case leaves open.
  bool holdsOpen(const Typing &Case) {
    auto Abstractly = [&](Effort Budget) {
      GaveOut = false;
      return isSafe({Case, Elements::WithoutHeavy}, Budget) &&
             refinesLightly(Case, Budget);
    };
    bool Tries = canBeAbstract(Claimed) && !NeedsArithmetic;
    if (Tries && Abstractly(Effort::Glance))
      return true;
    bool MayStill = !Tries || GaveOut;
    NeedsArithmetic = holdsAtEveryWidth(Case);
    return NeedsArithmetic ||
           (MayStill && canBeAbstract(Claimed) && Abstractly(Effort::Modest));
  }

  /// Hard cases come last, so that a proof that gets stuck has most to show.
  Verdict proveEach(std::vector<Typing> Cases) {
    Reached = {Cases, {}, {}};
    std::vector<Typing> Hard;
    for (const Typing &Case : Cases) {
      Reached.Current = Case;
      MayPostpone = Cases.size() > 1;
      Postponed = any_of(
          Hard, [&](const Typing &Other) { return isAsLarge(Case, Other); });
      std::optional<Verdict> Failed =
          Postponed ? std::nullopt : decide(Case, Cases);
      if (Failed && (Failed->Kind != Verdict::Undecided || !MayPostpone))
        return *Failed;
      (Postponed || Failed ? Hard : Reached.Proved).push_back(Case);
    }
    MayPostpone = false;
    sort(Hard, [](const Typing &A, const Typing &B) {
      return std::pair(sum_of(sizes(A)), sizes(A)) <
             std::pair(sum_of(sizes(B)), sizes(B));
    });
    for (const Typing &Case : Hard) {
      Reached.Current = Case;
      if (std::optional<Verdict> Failed = decide(Case, Cases))
        return *Failed;
      Reached.Proved.push_back(Case);
    }
    Reached.Current.reset();
    return proved(std::move(Cases));
  }

  /// That the pattern has only the flags that it asks for.
  Smt unflagged(const Encoder &Encoded) const {
    Smt None = Z.boolean(true);
    for (const std::unique_ptr<Term> &Part : Claimed.Terms)
      for (unsigned Flag = 1; Part->Op && Flag <= Part->Op->Flags; Flag <<= 1)
        if (Part->InPattern && Part->Op->Flags & Flag & ~Part->Flags)
          None = None && !Encoded.flag(*Part, Flag);
    return None;
  }

  bool hasFixedLengths(const Typing &Case) {
    Encoder Encoded(Z, Claimed, {Case});
    return all_of(Claimed.Terms, [&](const std::unique_ptr<Term> &Part) {
      return Encoded.length(Part->Ty.Shape).isNumeral();
    });
  }

  /// The search goes by lanes and bits, and so needs every type.
  bool canSearch(const Typing &Case) {
    return Claimed.Kind != Rule::InRange &&
           all_of(Claimed.Terms,
                  [&](const std::unique_ptr<Term> &Part) {
                    return Part->Kind == Term::ConstantIndex ||
                           Case.Elements[Part->Ty.Element];
                  }) &&
           hasFixedLengths(Case);
  }

  /// Whether a query that rules out any failure has no example. Every proof
  /// ends here, so the contract gets all that it assumed.
  bool accepts(std::optional<bool> CanFail, const Encoder &Encoded) {
    GaveOut |= !CanFail.has_value();
    if (CanFail.value_or(true))
      return false;
    Assumptions.insert(Encoded.assumptions().begin(),
                       Encoded.assumptions().end());
    return true;
  }

  bool holdsAtEveryWidth(const Typing &Case) {
    if (Claimed.Kind != Rule::Written || is_contained(BeyondArithmetic, Case))
      return false;
    std::optional<std::set<Assumption>> Assumed =
        proveAtEveryWidth(Z, Claimed, Case);
    if (Assumed)
      Assumptions.merge(*Assumed);
    else
      BeyondArithmetic.push_back(Case);
    return Assumed.has_value();
  }

  bool refinesAsCircuit(const Encoding &How, Effort Budget) {
    Encoder Encoded(Z, Claimed, How);
    for (Smt Fails : Refinement(Encoded).likelyFailures()) {
      Answer Found = solveAsCircuit(Z, Fails, Budget);
      if (accepts(Found.hasModel(), Encoded) || !Found.isKnown())
        return Found.Impossible;
    }
    return false;
  }

  std::vector<Typing> applicable(std::vector<Typing> Cases) {
    if (Cases.size() > 1)
      erase_if(Cases, [&](const Typing &Case) {
        return Encoder(Z, Claimed, {Case}).applies().isFalse();
      });
    return Cases;
  }

  static Smt anyBroken(Encoder &Encoded, ArrayRef<Obligation> All) {
    Smt Some = Encoded.solver().boolean(false);
    for (const Obligation &Duty : All)
      Some = Some || Duty.Broken;
    return Some && Encoded.axioms();
  }

  bool isSafe(const Encoding &How, Effort Budget) {
    Encoder Encoded(Z, Claimed, How);
    return accepts(Z.hasModel(anyBroken(Encoded, obligations(Encoded)), Budget),
                   Encoded);
  }

  /// Z3 cancels one bitcast against another only at a known byte order.
  std::optional<bool> canFail(Encoder &Encoded, Smt Failure, Effort Budget) {
    if (count_if(make_pointee_range(Claimed.Terms), changesElements) < 2)
      return Z.hasModel(Failure, Budget);
    std::optional<bool> Can;
    for (bool IsLittle : {true, false}) {
      Can = Z.hasModel(
          substitute(Failure, Encoded.littleEndian(), Z.boolean(IsLittle)),
          Budget);
      if (Can.value_or(true))
        break;
    }
    return Can;
  }

  bool refines(const Encoding &How, Effort Budget) {
    if (Claimed.Kind == Rule::InRange)
      return true;
    Encoder Encoded(Z, Claimed, How);
    for (Refinement Query(Encoded); Query.widen();) {
      // Bit-blasting is slow to find that what was left out is needed.
      if (Budget == Effort::Glance && Encoded.elements().isApproximate())
        Budget = Effort::Peek;
      if (accepts(canFail(Encoded, Query.failure(), Budget), Encoded))
        return true;
    }
    Approximated |= Encoded.elements().isApproximate();
    return false;
  }

  /// Without the arithmetic that is slow, and if it can, whether or not
  /// denormals are flushed.
  bool refinesLightly(const Typing &Case, Effort Budget = Effort::Modest) {
    if (TriesAnyEnvironment &&
        refines({Case, Elements::AnyEnvironment}, Budget))
      return true;
    bool Refines = refines({Case, Elements::WithoutHeavy}, Budget);
    TriesAnyEnvironment &= !Refines;
    return Refines;
  }

  /// The same claim as `refines`, with picks that are searched for.
  bool refinesBySearch(const Encoding &How, Effort Budget) {
    Search Picks(Z, Claimed, How);
    if (!Picks.coversEveryUse())
      return false;
    Answer Found = Budget == Effort::Full ? Picks.decide()
                                          : Picks.run(Z.boolean(true), Budget);
    return accepts(Found.hasModel(), Picks.encoder());
  }

  bool holds(const Encoding &How, Effort Budget) {
    return isSafe(How, Budget) && refines(How, Budget);
  }

  /// What holds for any float holds for this one, and its bits only slow Z3
  /// down.
  bool refinesAtAnyFormat(const Typing &Case) {
    Typing Open = withOpenFloats(Claimed, Case);
    return Rounds && !hasFold(Claimed) && Open != Case &&
           refinesLightly(Open, Effort::Glance);
  }
  bool refinesAtSmallCost(const Typing &Case) {
    // Where the rule itself fixes its types, a search is soon quicker than more
    // guesses.
    return (canSearch(Typing::of(Claimed)) &&
            (refinesLightly(Case, Effort::Glance) ||
             refinesBySearch({Case, Elements::WithoutHeavy},
                             Effort::Modest))) ||
           refinesLightly(Case);
  }
  bool refinesByFloatCases(const Typing &Case) {
    return Rounds && (Approximated || GaveOut) &&
           refinesAsCircuit({Case, Elements::FloatCases}, Effort::Great);
  }
  bool refinesByArithmetic(const Typing &Case) {
    return !Rounds && (Approximated || GaveOut) && holdsAtEveryWidth(Case);
  }
  bool refinesAtAGlance(const Typing &Case) {
    return !Rounds && Approximated && refines({Case}, Effort::Glance);
  }

  /// The way that proved the last case most likely proves the next.
  bool refinesQuickly(const Typing &Case) {
    auto *Found =
        find_if(Methods, [&](auto Try) { return (this->*Try)(Case); });
    if (Found == Methods.end())
      return false;
    std::rotate(Methods.begin(), Found, Found + 1);
    return true;
  }

  /// Nothing if the rule holds in this case, or if the case is Postponed.
  std::optional<Verdict> decide(const Typing &Case, ArrayRef<Typing> All) {
    if (!isSafe({Case}, Effort::Modest)) {
      for (unsigned Bound : Bounds)
        if (std::optional<Verdict> Failed =
                breakObligation({Case, Elements::Exact, Bound}))
          return Failed;
      if (std::optional<Verdict> Failed = breakObligation({Case}))
        return Failed;
      if (!isSafe({Case}, Effort::Full))
        return Verdict::undecided(
            "the solver cannot tell whether its subscripts and "
            "masks are in range");
    }
    if (refinesQuickly(Case))
      return std::nullopt;
    if (!std::exchange(Probed, true))
      if (std::optional<Verdict> Failed = probe(Case, All))
        return Failed;
    GaveOut = false;
    if (Approximated &&
        (refinesAsCircuit({Case}, Rounds ? Effort::Great : Effort::Modest) ||
         (Rounds && refines({Case, Elements::FloatCases}, Effort::Modest)) ||
         refines({Case}, Effort::Modest)))
      return std::nullopt;
    if (Postponed = GaveOut && MayPostpone; Postponed)
      return std::nullopt;

    Encoding How{withPlainElements(Claimed, Case)};
    bool IsFixed = hasFixedLengths(Case), Searches = canSearch(Case);
    if (Searches && refinesBySearch({Case}, Effort::Modest))
      return std::nullopt;
    for (unsigned Bound : IsFixed ? ArrayRef<unsigned>() : Bounds) {
      How.Bound = Bound;
      if (std::optional<Verdict> Failed = refute(How))
        return Failed;
      if (Bound == 16)
        for (auto &[Length, Long] : lengthsPastLiterals(Claimed, How.Types))
          if (std::optional<Verdict> Failed =
                  refute({Long, Elements::Exact, Length}))
            return Failed;
      // A rule that is right for short vectors is most likely just hard.
      if (Bound == 65 && refines({Case}, Effort::Great))
        return std::nullopt;
    }
    How.Bound = 0;
    if (std::optional<Verdict> Failed = refute(How))
      return Failed;
    if ((Searches && refinesBySearch({Case}, Effort::Full)) ||
        refines({Case}, Effort::Full))
      return std::nullopt;
    return Verdict::undecided(
        "no counterexample was found, but nor was a proof");
  }

  /// Looks where a counterexample is cheap to find, before any hard query: in
  /// short vectors, and then with lanes or indices of one bit.
  std::optional<Verdict> probe(const Typing &Hard, ArrayRef<Typing> All) {
    auto IsNarrower = [&](const Typing &Case) {
      return Case.Lengths == Hard.Lengths &&
             count(Case.Elements, Scalar::integer(1)) >
                 count(Hard.Elements, Scalar::integer(1));
    };
    SmallVector<Typing, 3> Tries{Hard};
    if (const Typing *Narrow = find_if(All, IsNarrower); Narrow != All.end())
      Tries.push_back(*Narrow);
    if (Typing Narrow = withNarrowIndices(Claimed, Hard); Narrow != Hard)
      Tries.push_back(Narrow);
    for (unsigned Bound :
         ArrayRef(Bounds).take_front(hasFixedLengths(Hard) ? 1 : 3))
      for (const Typing &Case : Tries)
        if (std::optional<Verdict> Failed =
                isSafe({Case}, Effort::Glance)
                    ? refute({withPlainElements(Claimed, Case),
                              Elements::WithoutHeavy, Bound})
                    : std::nullopt)
          return Failed;
    return std::nullopt;
  }

  std::optional<Verdict> breakObligation(const Encoding &How) {
    Encoder Encoded(Z, Claimed, How);
    std::vector<Obligation> All = obligations(Encoded);
    for (const Obligation &Duty : All) {
      Answer Found = Z.solve(anyBroken(Encoded, Duty), Effort::Modest);
      if (!Found.Example)
        continue;
      auto Text = [&](Smt Number) {
        return Found.Example->evaluate(Number).digits();
      };
      Verdict Failed;
      Failed.Kind = Verdict::Wrong;
      Failed.Reason = Duty.Problem;
      Failed.Where = Duty.Where;
      if (std::string Match = describeMatch(Encoded, *Found.Example);
          !Match.empty())
        Failed.Counterexample = "  with " + Match + "\n";
      Failed.Counterexample += "  it is " + Text(Duty.Number);
      if (Duty.Low.isSet())
        Failed.Counterexample += ", and must be from " + Text(Duty.Low) +
                                 " to " + Text(Duty.High - Z.integer(1));
      Failed.Counterexample += "\n";
      try {
        Failed.Instance = instantiate(Encoded, *Found.Example).Pair;
      } catch (const GaveUp &) {
        Failed.Instance = nullptr; // Its vectors are too long to write out.
      }
      return Failed;
    }
    return std::nullopt;
  }

  /// The query only suggests an instance; the pair prover judges it.
  std::optional<Verdict> refute(const Encoding &How) {
    Encoder Encoded(Z, Claimed, How);
    Refinement Query(Encoded);
    while (Query.widen())
      continue;
    Smt Unflagged = unflagged(Encoded), Untried = Z.boolean(true);
    Smt Plain = Encoded.littleEndian();

    constexpr unsigned Suggestions = 4;
    for (unsigned Count = 0; Count < Suggestions; ++Count) {
      Smt Fails = Query.failure() && Untried;
      Answer Found = Z.solve(Fails, Effort::Modest);
      if (!Found.Example)
        break;
      for (Smt Wish : {Unflagged && Plain, Unflagged, Plain}) {
        if (Found.Example->holds(Wish))
          break;
        if (Answer Plainer = Z.solve(Fails && Wish, Effort::Glance);
            Plainer.Example) {
          Found = Plainer;
          break;
        }
      }
      Instance Suggested = instantiate(Encoded, *Found.Example);
      if (std::optional<Verdict> Failed = refuteInstance(Z, *Suggested.Pair)) {
        Failed->Instance = std::move(Suggested.Pair);
        return Failed;
      }
      Untried = Untried && !Suggested.Same;
    }
    return std::nullopt;
  }

  /// Whether some input gets past the guards; nothing if that is not known.
  std::optional<bool> everApplies(const Typing &Case) {
    auto Ask = [&](unsigned Bound) {
      Encoder Encoded(Z, Claimed, {Case, Elements::Exact, Bound});
      Smt Applies = Encoded.applies();
      return Z.hasModel(Applies && Encoded.axioms(), Effort::Modest);
    };
    if (Ask(2).value_or(false))
      return true;
    if (std::optional<bool> Known = Ask(0); Known.has_value())
      return Known;
    for (unsigned Bound : Bounds)
      if (Ask(Bound).value_or(false))
        return true;
    return std::nullopt;
  }

  Verdict proved(std::vector<Typing> Cases) {
    bool Guarded = !Claimed.Steps.empty() ||
                   any_of(Claimed.Terms, [](const std::unique_ptr<Term> &Part) {
                     return Part->Op && !Part->Op->Requirements.empty();
                   });
    bool Unsure = false;
    if (Claimed.Kind == Rule::Written && (Guarded || Cases.empty()) &&
        none_of(Cases, [&](const Typing &Case) {
          std::optional<bool> Applies = everApplies(Case);
          Unsure |= !Applies;
          return Applies.value_or(false);
        })) {
      if (Unsure)
        return Verdict::undecided(
            "the solver cannot tell whether it ever applies");
      Verdict Never =
          Verdict::undecided("no input satisfies its guards and types");
      Never.Kind = Verdict::NeverApplies;
      return Never;
    }
    return Verdict::proved({std::move(Cases), Assumptions});
  }

  Solver &Z;
  const Rule &Claimed;
  ProofProgress &Reached;
  std::set<Assumption> Assumptions;
  std::vector<Typing> BeyondArithmetic;
  SmallVector<bool (RuleProof::*)(const Typing &)> Methods{
      &RuleProof::refinesAtAnyFormat, &RuleProof::refinesAtSmallCost,
      &RuleProof::refinesByFloatCases, &RuleProof::refinesByArithmetic,
      &RuleProof::refinesAtAGlance};
  const bool Rounds;
  bool TriesAnyEnvironment, NeedsArithmetic = false, Probed = false;
  /// Whether some query left slow arithmetic out, and whether one went past its
  /// budget.
  bool Approximated = false, GaveOut = false;
  bool MayPostpone = false, Postponed = false;
};

} // namespace

Verdict prove(const Transform &Claimed, const ProofOptions &Options) {
  auto Start = std::chrono::steady_clock::now();
  Verdict Result;
  ProofProgress Reached;
  try {
    withSolver(Options, [&](Solver &Z) {
      Reached = {};
      Result = Claimed.IsPair
                   ? provePair(Z, cast<ConcretePair>(Claimed))
                   : RuleProof(Z, cast<Rule>(Claimed), Reached).run();
      // A counterexample should not depend on what was proved before.
      return Result.Kind == Verdict::Proved;
    });
  } catch (const GaveUp &Stopped) {
    Result = Verdict::undecided(Stopped.Reason);
  } catch (const InputError &TooLarge) {
    Result = Verdict::undecided(TooLarge.Message);
  }
  if (Result.Kind == Verdict::Undecided)
    adviseOn(Claimed, Reached, Result);
  Result.Milliseconds = std::chrono::duration<double, std::milli>(
                            std::chrono::steady_clock::now() - Start)
                            .count();
  return Result;
}

} // namespace lanefold
