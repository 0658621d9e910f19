#include "verify/Prove.h"

#include "grammar/syntax/Diagnostics.h"
#include "verify/encode/Obligations.h"
#include "verify/encode/Refinement.h"
#include "verify/encode/Typings.h"
#include "verify/pair/Instance.h"
#include "verify/pair/PairProof.h"
#include "verify/smt/Reuse.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Quantified queries can wander on input that is satisfiable, so examples are
/// sought among vectors of at most these lengths.
constexpr unsigned Bounds[] = {1, 2, 3, 4, 8, 16, 32, 33, 64, 65, 128, 257};

Verdict undecided(std::string Reason) {
  Verdict Result;
  Result.Reason = std::move(Reason);
  return Result;
}

class RuleProof {
public:
  RuleProof(Solver &Z, const Rule &Claimed) : Z(Z), Claimed(Claimed) {}

  Verdict run() {
    if (std::optional<Verdict> Found = decideAsPairs())
      return *Found;
    std::vector<Typing> Open = applicable(lengthCases(Claimed));
    bool Derived = Claimed.Is != Rule::Written;
    if (canBeAbstract(Claimed) && all_of(Open, [&](const Typing &Case) {
          return holds({Case, Elements::WithoutHeavy},
                       Derived ? Effort::Full : Effort::Modest);
        }))
      return proved(std::move(Open));

    std::vector<Typing> Cases = widthCases(Claimed, Open);
    Cases = Cases.empty() ? std::move(Open) : applicable(std::move(Cases));
    for (const Typing &Case : Cases)
      if (std::optional<Verdict> Failed = decide(Case, Cases))
        return *Failed;
    // The engine uses a claim about an operation at whatever type it meets.
    if (Derived && Cases[0].Elements != Typing::of(Claimed).Elements)
      return undecided("it could be proved only for some types");
    return proved(std::move(Cases));
  }

private:
  /// That the pattern has only the flags that it asks for.
  Smt unflagged(const Encoder &Encoded) const {
    Smt None = Z.boolean(true);
    for (const std::unique_ptr<Term> &Part : Claimed.Terms)
      for (unsigned Flag = 1; Part->Op && Flag <= Part->Op->Flags; Flag <<= 1)
        if (Part->InPattern && Part->Op->Flags & Flag & ~Part->Flags)
          None = None && !Encoded.flag(*Part, Flag);
    return None;
  }

  /// Whether all types are known, and the result sees no flag of the pattern.
  /// Further flags then only give the pattern more freedom.
  bool isGround() const {
    bool Ground = Claimed.Is == Rule::Written && !Claimed.Demanding &&
                  all_of(Claimed.Terms, [&](const std::unique_ptr<Term> &Part) {
                    return Part->Is == Term::ConstantIndex ||
                           (Part->Is != Term::Constant &&
                            Claimed.Shapes[Part->Ty.Shape].Known &&
                            Claimed.Elements[Part->Ty.Element].Known);
                  });
    forEachTerm(*Claimed.Result, [&](const Term &Part) {
      Ground &= !Part.Inherited && !(Part.Op && Part.InPattern);
    });
    return Ground;
  }

  /// An imported rule stands for a pair or two, and those are decided exactly.
  std::optional<Verdict> decideAsPairs() {
    Typing Types = Typing::of(Claimed);
    if (!isGround() || !isSafe({Types}, Effort::Modest))
      return std::nullopt;
    constexpr size_t MostPairs = 4;
    Encoder Encoded(Z, Claimed, {Types});
    Smt Untried = Encoded.applies() && unflagged(Encoded);
    std::vector<Instance> All;
    for (;;) {
      Answer Found = Z.solve(Untried && Encoded.axioms(), Effort::Glance);
      if (Found.Impossible)
        break;
      if (!Found.Example || All.size() == MostPairs)
        return std::nullopt;
      All.push_back(instantiate(Encoded, *Found.Example));
      Untried = Untried && !All.back().Same;
    }
    partition(All, [](const Instance &I) { return I.Pair->LittleEndian; });
    for (const Instance &Each : All)
      if (Verdict Judged = provePair(Z, *Each.Pair, false);
          Judged.Is != Verdict::Proved)
        return Judged;
    NeedsIEEE = any_of(Types.Elements, [](std::optional<Scalar> Lane) {
      return Lane && Lane->kind() == FloatKind;
    });
    return proved({Types});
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
    for (const Obligation &Each : All)
      Some = Some || Each.Broken;
    return Some && Encoded.axioms();
  }

  bool isSafe(const Encoding &How, Effort Budget) {
    Encoder Encoded(Z, Claimed, How);
    return Z.solve(anyBroken(Encoded, obligations(Encoded)), Budget).Impossible;
  }

  bool refines(const Encoding &How, Effort Budget) {
    if (Claimed.Is == Rule::InRange)
      return true;
    Encoder Encoded(Z, Claimed, How);
    for (Refinement Query(Encoded); Query.widen();)
      if (Z.solve(Query.failure(), Budget).Impossible) {
        NeedsIEEE |= Encoded.elements().UsedIEEE;
        return true;
      }
    Approximated = Encoded.elements().Approximated;
    return false;
  }

  bool holds(const Encoding &How, Effort Budget) {
    return isSafe(How, Budget) && refines(How, Budget);
  }

  /// Nothing if the rule holds in this case.
  std::optional<Verdict> decide(const Typing &Case, ArrayRef<Typing> All) {
    if (!isSafe({Case}, Effort::Modest)) {
      for (unsigned Bound : Bounds)
        if (std::optional<Verdict> Failed =
                breakObligation({Case, Elements::Exact, Bound}))
          return Failed;
      if (std::optional<Verdict> Failed = breakObligation({Case}))
        return Failed;
      if (!isSafe({Case}, Effort::Full))
        return undecided("the solver cannot tell whether its subscripts and "
                         "masks are in range");
    }
    if (refines({Case, Elements::WithoutHeavy}, Effort::Modest))
      return std::nullopt;
    bool IsHeavy = Approximated;
    if (IsHeavy && refines({Case}, Effort::Glance))
      return std::nullopt;
    if (!std::exchange(Probed, true))
      if (std::optional<Verdict> Failed = probe(Case, All))
        return Failed;
    if (IsHeavy && refines({Case}, Effort::Modest))
      return std::nullopt;

    Encoding How{withPlainElements(Claimed, Case)};
    for (unsigned Bound : Bounds) {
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
    if (refines({Case}, Effort::Full))
      return std::nullopt;
    return undecided("no counterexample was found, but nor was a proof");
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
    for (unsigned Bound : {1, 2, 3})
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
    for (const Obligation &Each : All) {
      Answer Found = Z.solve(anyBroken(Encoded, Each), Effort::Modest);
      if (!Found.Example)
        continue;
      auto Text = [&](Smt Number) {
        return std::string(Z3_get_numeral_string(
            Number.context(), Found.Example->evaluate(Number)));
      };
      Verdict Failed;
      Failed.Is = Verdict::Wrong;
      Failed.Reason = Each.Problem;
      Failed.Where = Each.Where;
      if (std::string Match = describeMatch(Encoded, *Found.Example);
          !Match.empty())
        Failed.Counterexample = "  with " + Match + "\n";
      Failed.Counterexample += "  it is " + Text(Each.Number);
      if (Each.Low.isSet())
        Failed.Counterexample += ", and must be from " + Text(Each.Low) +
                                 " to " + Text(Each.High - Z.integer(1));
      Failed.Counterexample += "\n";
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
      Verdict Judged = provePair(Z, *Suggested.Pair, true);
      if (!Judged.Pair.empty())
        return Judged;
      Untried = Untried && !Suggested.Same;
    }
    return std::nullopt;
  }

  /// Whether some input gets past the guards; nothing if that is not known.
  std::optional<bool> everApplies(const Typing &Case) {
    auto Ask = [&](unsigned Bound) {
      Encoder Encoded(Z, Claimed, {Case, Elements::Exact, Bound});
      Smt Applies = Encoded.applies();
      return Z.solve(Applies && Encoded.axioms(), Effort::Modest);
    };
    if (Ask(2).Example)
      return true;
    if (Answer Found = Ask(0); Found.Example || Found.Impossible)
      return !Found.Impossible;
    for (unsigned Bound : Bounds)
      if (Ask(Bound).Example)
        return true;
    return std::nullopt;
  }

  Verdict proved(std::vector<Typing> Cases) {
    bool Guarded = !Claimed.Steps.empty() ||
                   any_of(Claimed.Terms, [](const std::unique_ptr<Term> &Part) {
                     return Part->Op && !Part->Op->Requirements.empty();
                   });
    bool Unsure = false;
    if (Claimed.Is == Rule::Written && Guarded &&
        none_of(Cases, [&](const Typing &Case) {
          std::optional<bool> Applies = everApplies(Case);
          Unsure |= !Applies;
          return Applies.value_or(false);
        })) {
      if (Unsure)
        return undecided("the solver cannot tell whether it ever applies");
      Verdict Never = undecided("no input satisfies its guards and types");
      Never.Is = Verdict::NeverApplies;
      return Never;
    }
    Verdict Result;
    Result.Is = Verdict::Proved;
    Result.Covers = {std::move(Cases), NeedsIEEE};
    return Result;
  }

  Solver &Z;
  const Rule &Claimed;
  bool NeedsIEEE = false, Approximated = false, Probed = false;
};

} // namespace

Verdict prove(const Rule &Claimed, const ProofOptions &Options) {
  auto Start = std::chrono::steady_clock::now();
  Verdict Result;
  try {
    withSolver(Options, [&](Solver &Z) {
      Result = Claimed.Is == Rule::Pair ? provePair(Z, Claimed, false)
                                        : RuleProof(Z, Claimed).run();
      // A counterexample should not depend on what was proved before.
      return Result.Is == Verdict::Proved;
    });
  } catch (const GaveUp &Stopped) {
    Result = undecided(Stopped.Reason);
  } catch (const InputError &TooLarge) {
    Result = undecided(TooLarge.Message);
  }
  Result.Milliseconds = std::chrono::duration<double, std::milli>(
                            std::chrono::steady_clock::now() - Start)
                            .count();
  return Result;
}

} // namespace lanefold
