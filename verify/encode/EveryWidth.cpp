#include "verify/encode/EveryWidth.h"

#include "grammar/ir/Memory.h"
#include "verify/encode/Obligations.h"
#include "verify/encode/Refinement.h"
#include "verify/encode/Typings.h"
#include "verify/smt/Arithmetic.h"
#include "verify/smt/Symbolic.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Those conjuncts of Formula that read no lane and no entry of a mask.
Smt partsOnNumbers(Smt Formula) {
  Smt Kept = truth(Formula, true);
  if (Formula.applies(Z3_OP_AND)) {
    for (Smt Part : Formula.arguments())
      Kept = Kept && partsOnNumbers(Part);
    return Kept;
  }
  SmallSetVector<Z3_ast, 16> Parts;
  Parts.insert(Formula);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    Smt Part = Formula.with(Parts[Next]);
    if (Part.isBinder() ||
        (Part.applies(Z3_OP_UNINTERPRETED) && !Part.arguments().empty()))
      return Kept;
    Parts.insert_range(Part.arguments());
  }
  return Formula;
}

class EveryWidth {
public:
  EveryWidth(Solver &Z, const Rule &Claimed, const Typing &Types)
      : Z(Z), Claimed(Claimed),
        How{withForcedWidths(Z, Claimed, Types), Elements::Symbolic},
        Sized(Z, Claimed, How), SizeConditions(partsOnNumbers(Sized.applies())),
        RatioLaws(Z.boolean(true)) {
    for (const std::unique_ptr<Term> &Part : Claimed.Terms)
      for (Smt Size : {length(*Part), width(*Part)})
        if (!Size.isNumeral())
          Sizes.push_back(Size);
  }

  std::optional<std::set<Assumption>> run() {
    const Term *Unrelated = nullptr;
    for (const std::unique_ptr<Term> &Part : Claimed.Terms)
      if (changesElements(*Part) && !findRatio(*Part))
        Unrelated = Part.get();
    if (Unrelated && composeRatio(*Unrelated))
      Unrelated = nullptr;
    if (!isSafe())
      return std::nullopt;
    return Unrelated && dividesEitherWay(*Unrelated)
               ? proveEitherWay(*Unrelated)
               : proveAtRatios();
  }

private:
  using Assumed = std::optional<std::set<Assumption>>;

  Ratio quotient(const Term &Wide, const Term &Narrow) {
    return {Wide.Ty.Element, Narrow.Ty.Element, width(Wide) / width(Narrow)};
  }
  Smt holds(const Ratio &Guess) {
    Elements &Lanes = Sized.elements();
    return equal(Lanes.width(Guess.Wide),
                 Guess.Parts * Lanes.width(Guess.Narrow));
  }

  bool dividesEitherWay(const Term &Cast) {
    const Term &Source = *Cast.Operands[0];
    return isImpossible(SizeConditions && !holds(quotient(Cast, Source)) &&
                        !holds(quotient(Source, Cast)));
  }

  Assumed proveEitherWay(const Term &Cast) {
    const Term &Source = *Cast.Operands[0];
    std::set<Assumption> Both;
    for (Ratio Way : {quotient(Cast, Source), quotient(Source, Cast)}) {
      SaveAndRestore Before(How);
      SaveAndRestore Assuming(RatioLaws,
                              RatioLaws && holds(Way) && ratioLaws(Way));
      How.Ratios.push_back(Way);
      Assumed One = proveAtRatios();
      if (!One)
        return std::nullopt;
      Both.merge(*One);
    }
    return Both;
  }

  Assumed proveAtRatios() {
    if (undefAddsNothing())
      How.Inputs = Undefs::None;
    Encoder Encoded(Z, Claimed, How);
    if (!refines(Encoded))
      return std::nullopt;
    return Encoded.assumptions();
  }

  Smt length(const Term &Part) { return Sized.length(Part.Ty.Shape); }
  Smt width(const Term &Part) {
    return Sized.elements().width(Part.Ty.Element);
  }

  bool isImpossible(Smt Formula, bool Thorough = false) {
    return lanefold::isImpossible(Z, Formula && RatioLaws, Sizes, Thorough);
  }

  /// That holds of every bitcast between these two elements.
  Smt ratioLaws(const Ratio &Given) {
    Smt All = Z.boolean(true);
    for (const std::unique_ptr<Term> &Cast : Claimed.Terms) {
      if (!changesElements(*Cast))
        continue;
      const Term *Wide = Cast.get(), *Narrow = Cast->Operands[0];
      if (Wide->Ty.Element != Given.Wide)
        std::swap(Wide, Narrow);
      if (Wide->Ty.Element == Given.Wide && Narrow->Ty.Element == Given.Narrow)
        All = All &&
              Laws::inverseRatio(length(*Wide), width(*Wide), length(*Narrow),
                                 width(*Narrow), Given.Parts);
    }
    return All;
  }

  /// Lane numbers are much simpler if the guards make one width a multiple of
  /// the other. The factor is best spelled as the rule spells it. False if
  /// one is sought in vain.
  bool findRatio(const Term &Cast) {
    const Term &Source = *Cast.Operands[0];
    if (!Asked.insert(std::minmax(Cast.Ty.Element, Source.Ty.Element)).second ||
        (width(Cast).isNumeral() && width(Source).isNumeral()))
      return true;
    SmallVector<Ratio> Candidates{
        {Cast.Ty.Element, Source.Ty.Element, Z.integer(1)}};
    SmallVector<Ratio> Unspelled;
    for (auto [Wide, Narrow] : {std::pair(&Cast, &Source), {&Source, &Cast}}) {
      auto Parts = [&](Smt Factor) {
        return Ratio{Wide->Ty.Element, Narrow->Ty.Element, Factor};
      };
      Ratio ByLength = Parts(length(*Narrow) / length(*Wide)),
            ByWidth = Parts(width(*Wide) / width(*Narrow));
      for (const std::unique_ptr<Expr> &Part : Claimed.Exprs) {
        if (Part->Kind != Expr::Multiply && Part->Kind != Expr::Divide)
          continue;
        const Expr &Left = (*Part)[0], &Right = (*Part)[1];
        auto IsWidth = [](const Expr &Size, const Term *Typed) {
          return Size.Kind == Expr::Width && Size.Element == Typed->Ty.Element;
        };
        if (Part->Kind == Expr::Multiply && Left.Kind == Expr::Literal &&
            Left.Number > 1 && Right.Kind == Expr::Width)
          Candidates.push_back(Parts(Z.integer(Left.Number)));
        else if (Part->Kind == Expr::Divide && IsWidth(Left, Wide))
          Candidates.push_back(ByWidth);
        else if (Part->Kind == Expr::Divide && Left.Kind == Expr::Length &&
                 Left.Shape == Narrow->Ty.Shape && Right.Kind == Expr::Length)
          Candidates.push_back(ByLength);
      }
      if (length(*Wide).number() == 1)
        Candidates.push_back(ByLength);
      Unspelled.push_back(ByWidth);
    }
    append_range(Candidates, Unspelled);
    DenseSet<std::pair<unsigned, unsigned>> Tried;
    for (const Ratio &Guess : Candidates) {
      if (!Tried.insert({Guess.Wide, Guess.Parts.id()}).second)
        continue;
      Smt Laws = ratioLaws(Guess);
      if (isImpossible(SizeConditions && Laws && !holds(Guess))) {
        How.Ratios.push_back(Guess);
        RatioLaws = RatioLaws && Laws;
        return true;
      }
    }
    return false;
  }

  /// Two ratios in a row make a third, which no query finds.
  bool composeRatio(const Term &Cast) {
    for (const Ratio &Upper : How.Ratios)
      for (const Ratio &Lower : How.Ratios)
        if (Upper.Narrow == Lower.Wide &&
            std::minmax(Upper.Wide, Lower.Narrow) ==
                std::minmax(Cast.Ty.Element, Cast.Operands[0]->Ty.Element)) {
          Ratio Both{Upper.Wide, Lower.Narrow, Upper.Parts * Lower.Parts,
                     Upper.Narrow};
          RatioLaws = RatioLaws && ratioLaws(Both);
          How.Ratios.push_back(Both);
          return true;
        }
    return false;
  }

  bool isSafe() {
    Encoder Encoded(Z, Claimed, How);
    std::vector<Obligation> All = obligations(Encoded);
    Smt Some = Z.boolean(false), Axioms = Encoded.axioms();
    for (const Obligation &Duty : All)
      Some = Some || Duty.Broken;
    return isImpossible(Some && Axioms) ||
           all_of(All, [&](const Obligation &Duty) {
             return isImpossible(Duty.Broken && Axioms) ||
                    isImpossible(Duty.Broken && Axioms, true);
           });
  }

  /// If the result reads no lane of an input twice, it sees one vector that has
  /// no undef, and the pattern can see that vector at all its reads. Where each
  /// lane of the pattern has reads of its own, that is needed of each lane of
  /// the result alone.
  bool undefAddsNothing() {
    // A choice is made once, and cannot follow what each use reads.
    if (any_of(Claimed.Terms, [&](const std::unique_ptr<Term> &Part) {
          return Part->Op && (Part->Op->Freezes || Part->Op->Chooses);
        }))
      return false;
    Encoder Encoded(Z, Claimed, How);
    Smt Count = length(*Claimed.Pattern);
    Smt Lane = Z.fresh(Z.integerSort()), OtherLane = Z.fresh(Z.integerSort());
    Evaluation One = Encoded.result(Lane, 0),
               Other = Encoded.result(OtherLane, 0),
               Traps = Encoded.resultTraps(),
               Pattern = Encoded.pattern(Lane, 0, [](const Nondet &Unfixed) {
                 return Unfixed.Default;
               });
    Smt Twice = Z.boolean(false);
    for (const Nondet &A : concat<Nondet>(One.Nondets, Traps.Nondets))
      for (const Nondet &B : concat<Nondet>(Other.Nondets, Traps.Nondets)) {
        if (A.Kind != Nondet::InputUse || A.Source != B.Source ||
            (A.Site == B.Site && A.Keys.size() == 1 && B.Keys.size() == 1))
          continue;
        if (!Traps.Nondets.empty())
          return false;
        Smt Same =
            Z.boolean(A.Site == B.Site && A.Keys.size() == B.Keys.size());
        for (auto [Key, OtherKey] : zip(A.Keys, B.Keys))
          Same = Same && equal(Key, OtherKey);
        bool LaneByLane = all_of(Pattern.Nondets, [&](const Nondet &Read) {
          return Read.Private ||
                 (Read.Kind == Nondet::InputUse && Read.Source != A.Source);
        });
        Twice = Twice || (A.IsOpen && A.At->live() && B.At->live() && !Same &&
                          equal(A.Lane, B.Lane) &&
                          (!Z.boolean(LaneByLane) || equal(Lane, OtherLane)));
      }
    return isImpossible(Twice && within(Lane, Count) &&
                        within(OtherLane, Count) && Encoded.applies());
  }

  /// Whether the guards leave only widths that are soon proved one by one.
  bool hasFewWidths() {
    auto Common = map_to_vector(ArrayRef{8, 16, 32, 64},
                                [&](int Bits) { return Z.integer(Bits); });
    Smt Other = Z.boolean(false);
    for (const std::unique_ptr<Term> &Part : Claimed.Terms)
      if (Part->Kind != Term::ConstantIndex && !width(*Part).isNumeral())
        Other = Other || !isOneOf(width(*Part), Common);
    return !Other.isFalse() && isImpossible(SizeConditions && Other);
  }

  bool refines(Encoder &Encoded) {
    Refinement Query(Encoded);
    Query.widen();
    if (isImpossible(Query.failure()))
      return true;
    if (!Encoded.OpenFolds.empty())
      return holdsOfFolds(Encoded, Query.bareFailure());
    if (Query.addFurtherWay() && isImpossible(Query.failure()))
      return true;
    if (hasFewWidths())
      return false;
    if (isImpossible(Query.failure(), true))
      return true;
    for (Smt Before = Query.bareFailure(); Query.widen();)
      if (!Query.bareFailure().is(Before))
        return isImpossible(Query.failure());
    return false;
  }

  Smt combine(Primitive Function, Smt A, Smt B) {
    return symbolic::call(Z, Function, {A, B}, A.sort());
  }

  bool holdsOfFolds(Encoder &Encoded, Smt Fails) {
    std::vector<OpenFold> Folds = Encoded.OpenFolds;
    if (!all_of(Folds, [](const OpenFold &Fold) {
          return info(Fold.Function).has(PrimitiveInfo::Associative) &&
                 info(Fold.Function).has(PrimitiveInfo::Commutative);
        }))
      return false;
    Smt Single = Z.boolean(true), Reordered = Single, Regrouped = Single;
    for (const OpenFold &A : Folds) {
      auto Combine = [&](Smt X, Smt Y) { return combine(A.Function, X, Y); };
      FoldLaws State(Z, Combine);
      Single = Single && State.unrolled(A) && State.uniform(A);
      for (const OpenFold &B : Folds) {
        if (&A == &B || !A.isLike(B))
          continue;
        if (&A < &B)
          Reordered = Reordered && State.reversed(A, B);
        for (const std::unique_ptr<Term> &Move : Claimed.Terms)
          if (Move->Mask && length(*Move).is(A.Count))
            Reordered = Reordered && State.permuted(A, B, [&](Smt Lane) {
              Encoder::Frame Top = Encoded.ruleFrame();
              return Encoded.element(*Move->Mask, Lane, Top).Bits;
            });
        if (A.Count.is(B.Count))
          continue;
        Regrouped = Regrouped && State.halved(A, B);
        for (const OpenFold &C : Folds)
          if (&C != &B && C.isLike(A) && !A.Count.is(C.Count))
            Regrouped = Regrouped && State.joined(A, B, C);
      }
    }
    Smt Axioms = Encoded.axioms();
    return any_of(ArrayRef{Reordered, Regrouped, Single},
                  [&](Smt Laws) {
                    return !Laws.isTrue() &&
                           isImpossible(Fails && Axioms && Laws);
                  }) ||
           holdsByInduction(Folds, Fails, Axioms);
  }

  /// With all else as it is, the claim holds of the reductions of the first
  /// lane, and if it holds of those of some lanes then of one more.
  bool holdsByInduction(ArrayRef<OpenFold> Folds, Smt Fails, Smt Axioms) {
    Smt Count = Folds[0].Count, Done = Z.fresh(Z.integerSort());
    Smt SameLengths = Z.boolean(true);
    SmallVector<Smt> Wholes, First, Before, After;
    for (const OpenFold &Fold : Folds) {
      SameLengths = SameLengths && equal(Fold.Count, Count);
      Wholes.push_back(Fold.Whole);
      First.push_back(Fold.at(Z.integer(0)));
      Before.push_back(Z.fresh(Fold.Whole.sort()));
      After.push_back(combine(Fold.Function, Before.back(), Fold.at(Done)));
    }
    auto FailsFor = [&](ArrayRef<Smt> Values) {
      return substitute(Fails, Wholes, Values);
    };
    Smt Unlike = Fails && !(SameLengths && Z.integer(0) < Count);
    Smt Step = Z.integer(0) < Done && Done < Count && !FailsFor(Before) &&
               FailsFor(After);
    return all_of(ArrayRef{Unlike, FailsFor(First), Step},
                  [&](Smt Formula) { return isImpossible(Formula && Axioms); });
  }

  Solver &Z;
  const Rule &Claimed;
  Encoding How;
  /// Only for the sizes and the guards.
  Encoder Sized;
  SmallVector<Smt> Sizes;
  /// What the types and the guards say of lengths and widths alone.
  Smt SizeConditions;
  Smt RatioLaws;
  DenseSet<std::pair<unsigned, unsigned>> Asked;
};

} // namespace

std::optional<std::set<Assumption>>
proveAtEveryWidth(Solver &Z, const Rule &Claimed, const Typing &Types) {
  // The layout of memory follows from known widths.
  if (Claimed.Memory || usesMemory(Claimed) ||
      any_of(Claimed.Terms, [](const std::unique_ptr<Term> &Part) {
        return Part->Op && usesMemory(*Part->Op);
      }))
    return std::nullopt;
  try {
    return EveryWidth(Z, Claimed, Types).run();
  } catch (const GaveUp &) {
    Z.checkUsable();
    return std::nullopt;
  }
}

} // namespace lanefold
