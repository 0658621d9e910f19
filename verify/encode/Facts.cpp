// The part of Encoder that deals with what ValueTracking knows.
//
// A lane that would break a fact is replaced by a witness that keeps them all,
// so facts need no quantifier.

#include "verify/encode/Encoder.h"

#include <array>

using namespace llvm;

namespace lanefold {
namespace {

/// What the rows of Facts.def ask of a lane.
struct TestedLane {
  Encoder &Encoded;
  const Expr &Knows;
  Smt Bits;
  unsigned Element = Knows.Subject->Ty.Element;
  Solver &Z = Encoded.solver();

  Smt call(Primitive Function, ArrayRef<Smt> Operands) const {
    return Encoded.elements().call(Function, Operands, Element, Element);
  }
  Smt literal(int Number) const {
    return Encoded.elements().fromNumber(Z.integer(Number), Element);
  }
  Smt operand() const {
    Encoder::Frame Top = Encoded.ruleFrame();
    return Encoded.evaluate(Knows[0], Top).Bits;
  }
  Smt measured() const {
    return Encoded.rule().IsPair ? operand() : Encoded.fact(Knows);
  }

  Smt never() const { return Z.boolean(false); }
  Smt passes(Primitive Test) const { return call(Test, Bits); }
  Smt equals(int Number) const { return equal(Bits, literal(Number)); }
  Smt reachesBound() const { return operand() <= passes(Primitive::Unsigned); }
  Smt isPowerOfTwo() const {
    return !equals(0) &&
           !call(Primitive::Overlap,
                 {Bits, call(Primitive::Subtract, {Bits, literal(1)})});
  }
  Smt complement() const { return passes(Primitive::Not); }
  Smt overlaps(Smt Mask) const {
    return call(Primitive::Overlap, {Mask, measured()});
  }
  Smt isBelow(Primitive Less) const { return call(Less, {Bits, measured()}); }
  Smt isAbove(Primitive Less) const { return call(Less, {measured(), Bits}); }
  Smt lacksSignBits() const {
    Smt Width = Encoded.elements().width(Element), Count = measured();
    if (!Width.isNumeral() || Encoded.encoding().Level == Elements::Symbolic)
      return !call(Primitive::FitsSigned, {Bits, Width - Count + Z.integer(1)});
    Smt Lacks = never();
    for (unsigned Copies = 1, Top = Bits.width() - 1; Copies <= Top; ++Copies)
      Lacks = Lacks ||
              (Z.integer(Copies) < Count &&
               !equal(extract(Bits, Top - Copies, 1), extract(Bits, Top, 1)));
    return Lacks;
  }
};

} // namespace

Smt Encoder::fact(const Expr &Knows) {
  const FactInfo &Row = Facts[Knows.Number];
  Frame Top = ruleFrame();
  if (isPair())
    return True;
  std::string Name = (Row.Name + Twine(Knows.Subject->Id)).str();
  unsigned Element = Knows.Subject->Ty.Element;
  if (Row.Yields == Sort::Lane)
    return Z.unknown(Name, Lanes.sort(Element));
  if (Row.Yields == Sort::Integer) {
    Smt Count = Z.unknown(Name, Z.integerSort()), One = Z.integer(1);
    return ite(within(Count - One, Lanes.width(Element)), Count, One);
  }
  SmallVector<Smt, 1> Bound;
  for (const Expr *Part : Knows.Operands)
    Bound.push_back(evaluate(*Part, Top).Bits);
  Smt Known = Z.unknown(Name, Z.booleanSort(), Bound);
  return Bound.empty() ? Known : Known && Z.integer(0) < Bound[0];
}

Smt Encoder::breaksFacts(const Term &Leaf, Smt Bits) {
  constexpr std::array<Smt (*)(const TestedLane &), std::size(Facts)> Tests{
#define FACT(Id, Name, Kinds, Query, HasBound, Breaks, ...)                    \
  [](const TestedLane &Lane) { return Breaks; },
#include "lanefold/Facts.def"
  };
  Smt Broken = False;
  for (const Expr *Knows : Asked)
    if (Knows->Subject == &Leaf) {
      Smt Holds =
          Facts[Knows->Number].Yields == Sort::Boolean ? fact(*Knows) : True;
      Broken = Broken || (Holds && Tests[Knows->Number]({*this, *Knows, Bits}));
    }
  return Broken;
}

/// Unset where zero bits will do.
Smt Encoder::factWitness(const Term &Leaf) {
  if (none_of(Asked, [&](const Expr *Knows) {
        return Knows->Subject == &Leaf &&
               Knows->Number >= static_cast<int>(Fact::NonZero);
      }))
    return {};
  return unknown("witness" + Twine(Leaf.Id), Lanes.sort(Leaf.Ty.Element), {});
}

/// Facts may contradict each other, but only about a value that is all poison.
Smt Encoder::hasNoValue(const Term &Leaf, Smt MayBePoison) {
  Smt Witness = factWitness(Leaf);
  if (!Witness.isSet())
    return False;
  Smt Broken = breaksFacts(Leaf, Witness);
  Axioms.push_back(MayBePoison || !Broken);
  return Broken;
}

Smt Encoder::keepingFacts(const Term &Leaf, Smt Bits) {
  Smt Broken = breaksFacts(Leaf, Bits), Witness = factWitness(Leaf);
  if (Broken.isFalse())
    return Bits;
  return ite(Broken, Witness.isSet() ? Witness : Lanes.zero(Leaf.Ty.Element),
             Bits);
}

} // namespace lanefold
