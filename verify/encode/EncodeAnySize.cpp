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
  auto ReadWith = [&](size_t Keys) {
    return CanImitate ? ResultReads.lookup({Unfixed.Source, Keys}) : 0;
  };
  size_t Keys = Unfixed.Keys.size();
  bool MayMove = RowParts.isSet() && Keys > 2 && !ReadWith(Keys);
  auto [AtAnyLane, MovesRow, Imitated] =
      Pickings
          .try_emplace(
              {Unfixed.Site, Current.Lane.isSet()},
              Picking{Unfixed.AtAnyLane, MayMove, ReadWith(Keys - MayMove)})
          .first->second;
  if (AtAnyLane != Unfixed.AtAnyLane)
    throw GaveUp{"a value is read both whole and lane by lane"};
  if (!AtAnyLane)
    return Current.Pick(Unfixed);
  if (!Imitated)
    return Unfixed.Default;
  Nondet Read = Unfixed;
  Read.Site = Imitated;
  // The result has the row at the lane that the pattern moves it to.
  if (MovesRow) {
    Read.Keys[1] = Read.Keys[0] * RowParts + Read.Keys[1] % RowParts;
    Read.Keys.erase(Read.Keys.begin());
  }
  return anything(Read);
}

const Ratio *Encoder::ratioOf(unsigned A, unsigned B) const {
  const Ratio *Found = find_if(How.Ratios, [&](const Ratio &Given) {
    return std::minmax(Given.Wide, Given.Narrow) == std::minmax(A, B);
  });
  return Found == How.Ratios.end() ? nullptr : Found;
}

/// Lane, of the element To, once the lanes that Wider gives are cut up.
Value Encoder::pieceOfWider(const Ratio &Cut, unsigned To, Smt Lane,
                            function_ref<Value(Smt)> Wider) {
  // In two steps it is the very term that two bitcasts give.
  if (std::optional<unsigned> Middle = Cut.Through; Middle && To == Cut.Narrow)
    return pieceOfWider(*ratioOf(*Middle, To), To, Lane, [&](Smt Holder) {
      return pieceOfWider(*ratioOf(Cut.Wide, *Middle), *Middle, Holder, Wider);
    });
  Value Whole = Wider(Lane / Cut.Parts);
  Smt One = Z.integer(1), Piece = Lane % Cut.Parts;
  Smt First =
      ite(littleEndian(), Piece, Cut.Parts - One - Piece) * Lanes.width(To);
  return {Cut.Parts.is(One)
              ? symbolic::call(Z, Primitive::Resize, Whole.Bits, Lanes.sort(To))
              : symbolic::slice(Z, Whole.Bits, First, Lanes.sort(To)),
          Whole.Poison && symbolic::piece(Z, Piece, Cut.Parts),
          False,
          {}};
}

/// Lane, of the element To, once the lanes of the element From are joined.
Value Encoder::rowOfLanes(unsigned From, unsigned To, Smt Lane, Frame &In,
                          Smt When) {
  const Ratio *LinesUp = ratioOf(From, To);
  Smt Zero = Z.integer(0), Width = Lanes.width(To);
  Smt Parts = LinesUp ? LinesUp->Parts : Zero;
  auto IsPiece = [&](Smt At) { return symbolic::piece(Z, At, Parts); };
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
    SaveAndRestore Inner(RowParts, LinesUp ? Parts : Smt());
    Value Any = atAnyLane(Position, Part);
    Bits = Any.Bits;
    // Counted from the vector's first bit, a piece is the same in every cast.
    Smt Inside = within(Step - First, LinesUp ? Parts : Width),
        Holder = LinesUp ? Step : Step / Lanes.width(From);
    Poison = !forAll(Step, !(Inside && IsPiece(Step) &&
                             substitute(Any.Poison, Position, Holder)));
  }
  bool IsUniform = LinesUp && substitute(Bits, Position, Zero).is(Bits);
  return {IsUniform ? symbolic::repeat(Z, Bits, Lanes.sort(To))
                    : symbolic::row(Z, Position, Bits, First, Parts,
                                    littleEndian(), Lanes.sort(To)),
          Poison && IsPiece(First),
          False,
          {}};
}

Value Encoder::bitcastAtAnyWidth(Frame &In, Smt Lane, Smt When) {
  unsigned From = In.Applied->Operands[0]->Ty.Element,
           To = In.Applied->Ty.Element;
  if (const Ratio *Known = ratioOf(From, To);
      Known && (Known->Parts.is(Z.integer(1)) || Known->Wide == From))
    return pieceOfWider(*Known, To, Lane, [&](Smt Holder) {
      return read(0, Holder, In, When, Access::Passes);
    });
  return rowOfLanes(From, To, Lane, In, When);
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
