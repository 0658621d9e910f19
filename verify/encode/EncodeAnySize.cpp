// The part of Encoder that reads an unknown number of lanes for one: a bitcast
// between unknown widths, and a reduction of unknown length.

#include "verify/encode/Encoder.h"

#include "verify/smt/Symbolic.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

/// Evaluates Part once, for whichever lane Position is.
Value Encoder::atAnyLane(Smt Position, function_ref<Value(Smt)> Part) {
  SaveAndRestore Unpicked(ReadsAnyLane, true);
  Quantified.push_back(Position);
  Value Got = Part(Position);
  Quantified.pop_back();
  return Got;
}

/// Picks under a quantifier cannot be compared with others. So they follow from
/// the opening alone, and then equal openings get equal picks.
Smt Encoder::pick(const Nondet &Unfixed) {
  bool CanImitate = !Unfixed.Frozen && Unfixed.Kind != Nondet::Choice;
  auto [AtAnyLane, Imitated] =
      Pickings
          .try_emplace({Unfixed.Site, Current.Lane.isSet()}, Unfixed.AtAnyLane,
                       CanImitate ? ResultReads.lookup(
                                        {Unfixed.Source, Unfixed.Keys.size()})
                                  : 0)
          .first->second;
  if (AtAnyLane != Unfixed.AtAnyLane)
    throw GaveUp{"a value is read both whole and lane by lane"};
  if (!AtAnyLane)
    return Current.Pick(Unfixed);
  if (!Imitated)
    return Unfixed.Default;
  Nondet Read = Unfixed;
  Read.Site = Imitated;
  return anything(Read);
}

Value Encoder::bitcastAtAnyWidth(Frame &In, Smt Lane, Smt When) {
  unsigned From = In.Applied->Operands[0]->Ty.Element,
           To = In.Applied->Ty.Element;
  const Ratio *Known = find_if(How.Ratios, [&](const Ratio &Given) {
    return std::minmax(Given.Wide, Given.Narrow) == std::minmax(From, To);
  });
  bool LinesUp = Known != How.Ratios.end();
  Smt Zero = Z.integer(0), One = Z.integer(1), Width = Lanes.width(To);
  Smt Parts = LinesUp ? Known->Parts : Zero;
  SmtSort Sort = Lanes.sort(To);
  auto IsPiece = [&](Smt At) { return symbolic::piece(Z, At, Parts); };

  if (LinesUp && (Parts.is(One) || Known->Wide == From)) {
    Value Whole = read(0, Lane / Parts, In, When, Access::Passes);
    Smt Piece = Lane % Parts;
    Smt First = ite(littleEndian(), Piece, Parts - One - Piece) * Width;
    return {Parts.is(One)
                ? symbolic::call(Z, Primitive::Resize, Whole.Bits, Sort)
                : symbolic::slice(Z, Whole.Bits, First, Sort),
            Whole.Poison && IsPiece(Piece),
            False,
            {}};
  }

  // The source lane is counted from this one's first, if they line up.
  Smt Position = Z.fresh(Z.integerSort()), Step = Z.fresh(Z.integerSort());
  auto Part = [&](Smt At) {
    return LinesUp ? read(0, Lane * Parts + At, In, When && within(At, Parts),
                          Access::Passes)
                   : read(0, At, In, When, Access::Passes);
  };
  Smt First = LinesUp ? Zero : Lane * Width, Bits, Poison = False;
  constexpr int64_t MostUnrolled = 4;
  if (LinesUp && Parts.number().value_or(INT64_MAX) <= MostUnrolled) {
    for (int64_t Piece = 0; Piece < Parts.number(); ++Piece) {
      Value Next = Part(Z.integer(Piece));
      Bits = Piece ? ite(equal(Position, Z.integer(Piece)), Next.Bits, Bits)
                   : Next.Bits;
      Poison = Poison || Next.Poison;
    }
  } else {
    Value Source = atAnyLane(Position, Part);
    Bits = Source.Bits;
    // Counted from the vector's first bit, a piece is the same in every cast.
    Smt Inside = within(Step - First, LinesUp ? Parts : Width),
        Holder = LinesUp ? Step : Step / Lanes.width(From);
    Poison = !forAll(Step, !(Inside && IsPiece(Step) &&
                             substitute(Source.Poison, Position, Holder)));
  }
  return {symbolic::row(Z, Position, Bits, First, Parts, littleEndian(), Sort),
          Poison && IsPiece(First),
          False,
          {}};
}

/// The reduction is an unknown, of which this says only that equal lanes give
/// equal ones.
Value Encoder::foldAnyLength(const Expr &Node, Smt Count,
                             function_ref<Value(Smt)> Part) {
  if ((How.Inputs != Undefs::None && How.Level != Elements::Symbolic) ||
      !Quantified.empty())
    throw GaveUp{"the length of a reduction must follow from the pattern's"};
  Smt Lane = Z.fresh(Z.integerSort());
  SmallVector<Smt> &Instances = Lanes.laws().Assumed;
  size_t Before = Instances.size();
  Value Body = atAnyLane(Lane, Part);
  for (Smt &Law : drop_begin(Instances, Before))
    Law = forAll(Lane, Law);
  OpenFold New{Node.Function, Count, Lane, Body.Bits,
               Z.fresh(Body.Bits.sort())};
  for (const OpenFold &Old : OpenFolds)
    if (Old.isLike(New))
      Axioms.push_back(FoldLaws(Z, {}).inSameOrder(Old, New));
  OpenFolds.push_back(New);
  return {New.Whole,
          !forAll(Lane, !within(Lane, Count) || !Body.Poison),
          False,
          {}};
}

} // namespace lanefold
