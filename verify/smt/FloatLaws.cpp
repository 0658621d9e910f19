#include "verify/smt/FloatLaws.h"

#include "verify/smt/Bits.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

using enum Primitive;

class Cases {
public:
  Cases(const Solver &Z, const Theory &Cores, unsigned Element, Scalar Type)
      : Z(Z), Cores(Cores), Element(Element), Type(Type),
        Zero(bits(APFloat::getZero(Type.semantics()))),
        One(bits(APFloat::getOne(Type.semantics()))),
        Two(bits(APFloat(Type.semantics(), 2))),
        Infinity(bits(APFloat::getInf(Type.semantics()))),
        NaN(bits(APFloat::getQNaN(Type.semantics()))) {}

  Smt negated(Smt Lane) const { return exact(FloatNegate, Lane); }

  Smt sum(Smt A, Smt B) const {
    Pair Both = split(A, B);
    Smt Size =
        ite(equal(Both.Small, Zero) || equal(Both.Large, Infinity), Both.Large,
            nonZero(core(FloatAdd,
                         {Both.Large, withSign(Both.Small, Both.Opposed)})));
    Smt Negative = ite(equal(Both.Large, Both.A), sign(A), sign(B));
    return ite(Both.HasNaN || (Both.Opposed && equal(Both.Small, Infinity)),
               NaN,
               ite(Both.Opposed && equal(Both.A, Both.B), Zero,
                   withSign(Size, Negative)));
  }

  Smt product(Smt A, Smt B) const {
    Pair Both = split(A, B);
    Smt HasZero = equal(Both.Small, Zero),
        HasInfinity = equal(Both.Large, Infinity);
    Smt Size = core(FloatMultiply, {Both.Large, Both.Small});
    for (auto [Factor, Other] : Both.inEitherOrder())
      Size = ite(equal(Factor, One), Other,
                 ite(equal(Factor, Two), sum(Other, Other), Size));
    return ite(Both.HasNaN || (HasZero && HasInfinity), NaN,
               withSign(ite(HasZero, Zero, ite(HasInfinity, Infinity, Size)),
                        Both.Opposed));
  }

  Smt quotient(Smt A, Smt B) const {
    if (APFloat Inverse(Type.semantics());
        B.isNumeral() &&
        APFloat(Type.semantics(), B.bits()).getExactInverse(&Inverse))
      return product(A, bits(Inverse));
    Pair Both = split(A, B);
    Smt Size = ite(equal(Both.A, Zero) || equal(Both.B, Infinity), Zero,
                   ite(equal(Both.A, Infinity) || equal(Both.B, Zero), Infinity,
                       ite(equal(Both.B, One), Both.A,
                           ite(equal(Both.A, Both.B), One,
                               core(FloatDivide, {Both.A, Both.B})))));
    return ite(Both.HasNaN || equal(Both.Large, Zero) ||
                   equal(Both.Small, Infinity),
               NaN, withSign(Size, Both.Opposed));
  }

  Smt fused(Smt A, Smt B, Smt Addend) const {
    Pair Both = split(A, B);
    Smt Result =
        ite(equal(Addend, negated(Zero)), product(A, B),
            Cores.call(FloatFused,
                       {withSign(Both.Large, Both.Opposed), Both.Small, Addend},
                       Element, Element));
    for (auto [Factor, Other] : Both.inEitherOrder())
      Result = ite(equal(Factor, One),
                   sum(withSign(Other, Both.Opposed), Addend), Result);
    return ite(Both.HasNaN || exact(IsNaN, Addend), NaN, Result);
  }

  Smt root(Smt A) const {
    return ite(
        exact(IsZero, A) || equal(A, Infinity), A,
        ite(exact(IsNaN, A) || sign(A), NaN, nonZero(core(FloatRoot, A))));
  }

private:
  /// Two operands, of which the lanes here are magnitudes.
  struct Pair {
    Smt A, B, Large, Small, Opposed, HasNaN;

    SmallVector<std::pair<Smt, Smt>, 2> inEitherOrder() const {
      return {{A, B}, {B, A}};
    }
  };

  Smt bits(const APFloat &Value) const {
    return Z.bits(Value.bitcastToAPInt());
  }
  Smt exact(Primitive Function, ArrayRef<Smt> Operands) const {
    return computeBits(Z, Function, Operands, Type, Type);
  }
  Smt sign(Smt Lane) const { return exact(Sign, Lane); }
  Smt withSign(Smt Size, Smt Negative) const {
    return ite(Negative, negated(Size), Size);
  }
  Smt nonZero(Smt Size) const { return ite(equal(Size, Zero), One, Size); }

  Pair split(Smt A, Smt B) const {
    Smt First = exact(FloatAbsolute, A), Second = exact(FloatAbsolute, B);
    return {First,
            Second,
            exact(Maximum, {First, Second}),
            exact(Minimum, {First, Second}),
            !equal(sign(A), sign(B)),
            exact(IsNaN, A) || exact(IsNaN, B)};
  }

  /// Where this is used, it is neither negative nor a NaN.
  Smt core(Primitive Function, ArrayRef<Smt> Operands) const {
    return exact(Minimum,
                 {Cores.call(Function, Operands, Element, Element), Infinity});
  }

  const Solver &Z;
  const Theory &Cores;
  unsigned Element;
  Scalar Type;
  Smt Zero, One, Two, Infinity, NaN;
};

} // namespace

Smt splitIntoCases(const Solver &Z, const Theory &Cores, Primitive Function,
                   ArrayRef<Smt> Operands, unsigned Element, Scalar Type) {
  if (Type.kind() != FloatKind)
    return {};
  Cases Split(Z, Cores, Element, Type);
  switch (Function) {
  case FloatAdd:
    return Split.sum(Operands[0], Operands[1]);
  case FloatSubtract:
    return Split.sum(Operands[0], Split.negated(Operands[1]));
  case FloatMultiply:
    return Split.product(Operands[0], Operands[1]);
  case FloatDivide:
    return Split.quotient(Operands[0], Operands[1]);
  case FloatFused:
    return Split.fused(Operands[0], Operands[1], Operands[2]);
  case FloatRoot:
    return Split.root(Operands[0]);
  default:
    return {};
  }
}

} // namespace lanefold
