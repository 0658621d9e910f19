#include "verify/smt/Floats.h"

#include "verify/smt/Rounding.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

using enum RoundingMode;
constexpr auto RNE = Z3_mk_fpa_rne, RTP = Z3_mk_fpa_rtp, RTN = Z3_mk_fpa_rtn;
// NOLINTBEGIN(readability-identifier-naming): they are SMT-LIB's names.
constexpr auto fp_add = Z3_mk_fpa_add, fp_sub = Z3_mk_fpa_sub,
               fp_mul = Z3_mk_fpa_mul, fp_div = Z3_mk_fpa_div;
// NOLINTEND(readability-identifier-naming)

unsigned precision(Scalar Type) {
  return APFloat::semanticsPrecision(Type.semantics());
}

/// The operands of one call. They are bits, and so is a result that is a float.
struct FloatLanes {
  const Solver &Z;
  ArrayRef<Smt> Operands;
  Scalar From, To;
  Smt A = Operands[0];
  Z3_context C = A.context();

  const fltSemantics &semantics() const { return From.semantics(); }
  Z3_sort sort(Scalar Type) const {
    return Z3_mk_fpa_sort(C, Type.Bits - precision(Type), precision(Type));
  }
  Smt bits(const APFloat &Value) const {
    return Z.bits(Value.bitcastToAPInt());
  }
  Z3_ast unpack(Smt Bits) const {
    return Z3_mk_fpa_to_fp_bv(C, Bits, sort(From));
  }
  Z3_ast operand(size_t Position) const { return unpack(Operands[Position]); }
  /// Z3 has one NaN, whose bits it leaves open.
  Smt pack(Z3_ast Float, Scalar Type) const {
    return ite(A.with(Z3_mk_fpa_is_nan(C, Float)),
               bits(APFloat::getQNaN(Type.semantics())),
               A.with(Z3_mk_fpa_to_ieee_bv(C, Float)));
  }

  Smt magnitude(Smt Bits) const { return extract(Bits, 0, From.Bits - 1); }
  Smt hasMagnitude(const APFloat &Value) const {
    return equal(magnitude(A), magnitude(bits(Value)));
  }
  Smt isNaN(Smt Bits) const {
    return A.with(Z3_mk_bvugt(C, magnitude(Bits),
                              magnitude(bits(APFloat::getInf(semantics())))));
  }
  Smt negated() const {
    return A.with(Z3_mk_bvxor(C, A, Z.bits(APInt::getSignMask(From.Bits))));
  }
  Smt isDenormal() const {
    return !hasMagnitude(APFloat::getZero(semantics())) &&
           A.with(Z3_mk_bvult(
               C, magnitude(A),
               magnitude(bits(APFloat::getSmallestNormalized(semantics())))));
  }
  Smt isSignalling() const {
    return isNaN(A) &&
           equal(extract(A, precision(From) - 2, 1), Z.bits(APInt(1, 0)));
  }
  /// Negative zero is less than positive zero.
  Smt extreme(bool Least) const {
    Smt B = Operands[1];
    Smt Less = isBefore(A, B);
    return ite(isNaN(A) || isNaN(B), bits(APFloat::getQNaN(semantics())),
               Least ? ite(Less, A, B) : ite(Less, B, A));
  }
  Smt propagatesNaN() const {
    Smt B = Operands[1],
        QuietBit = Z.bits(APInt::getOneBitSet(From.Bits, precision(From) - 2));
    return isNaN(B) && isOneOf(magnitude(A),
                               {magnitude(B),
                                magnitude(A.with(Z3_mk_bvor(C, B, QuietBit)))});
  }

  /// The order of all but NaNs, with negative zero first.
  Smt isBefore(Smt First, Smt Second) const {
    Smt Zero = Z.bits(APInt::getZero(From.Bits));
    auto Below = [&](Smt X, Smt Y) { return A.with(Z3_mk_bvslt(C, X, Y)); };
    return ite(Below(First, Zero) && Below(Second, Zero), Below(Second, First),
               Below(First, Second));
  }
  Smt isEqual(Smt First, Smt Second) const {
    Smt Zero = Z.bits(APInt::getZero(From.Bits - 1));
    return (equal(First, Second) && !isNaN(First)) ||
           (equal(magnitude(First), Zero) && equal(magnitude(Second), Zero));
  }
  Smt isLess(Smt First, Smt Second) const {
    return !isNaN(First) && !isNaN(Second) && !isEqual(First, Second) &&
           isBefore(First, Second);
  }
  Smt unlessNaN(Smt Result, Scalar Type) const {
    return ite(isNaN(A), bits(APFloat::getQNaN(Type.semantics())), Result);
  }

  Smt rounded(decltype(fp_add) Make) const {
    return pack(Make(C, RNE(C), operand(0), operand(1)), From);
  }
  Smt root() const { return pack(Z3_mk_fpa_sqrt(C, RNE(C), operand(0)), From); }
  Smt convert() const { return unlessNaN(resizeFloat(Z, A, From, To), To); }
  Smt fromInteger(bool IsSigned) const {
    return integerToFloat(Z, A, IsSigned, To);
  }

  Smt resizedNaN() const {
    unsigned Fraction = precision(From) - 1, NewFraction = precision(To) - 1;
    Smt Empty = Z.bits(APInt::getZero(NewFraction));
    Smt Payload =
        extract(concat(extract(A, 0, Fraction), Empty), Fraction, NewFraction);
    Smt Quiet = bits(APFloat::getQNaN(To.semantics()));
    return ite(
        isNaN(A),
        concat(concat(extract(A, From.Bits - 1, 1),
                      extract(Quiet, NewFraction, To.Bits - NewFraction - 1)),
               ite(equal(Payload, Empty), extract(Quiet, 0, NewFraction),
                   Payload)),
        Z.bits(APInt::getZero(To.Bits)));
  }

  Smt whole(RoundingMode Mode) const {
    return unlessNaN(roundToWhole(Z, A, From, Mode), From);
  }
  /// Unknown unless it is in the signed or the unsigned range.
  Smt toInteger() const {
    return ite(fits(To.Bits + 1, Signed), floatToInteger(Z, A, From, To.Bits),
               Z.unknown("unfit " + From.name(), Z.bitsSort(To.Bits), A));
  }
  Smt fits(bool IsSigned) const {
    return fits(Operands[1].number().value_or(1), IsSigned);
  }
  /// Whether its whole part lies in an integer type of that many bits.
  Smt fits(int64_t Bits, bool IsSigned) const {
    auto Exponent = static_cast<int>(Bits - int{IsSigned});
    APFloat Limit = scalbn(APFloat::getOne(semantics()), Exponent,
                           APFloat::rmNearestTiesToEven);
    APFloat Lowest = IsSigned ? -Limit : APFloat::getZero(semantics());
    if (Lowest.isInfinity())
      Lowest = APFloat::getLargest(semantics(), true);
    Smt Whole = whole(TowardZero);
    return isLess(Whole, bits(Limit)) && !isLess(Whole, bits(Lowest));
  }

  /// Z3's own fma rounds wrongly when the sum carries. A format of twice the
  /// precision holds the product exactly, and a sum that is rounded to odd
  /// there can be rounded again without harm.
  Smt fusedMultiplyAdd() const {
    Z3_sort Wide =
        Z3_mk_fpa_sort(C, From.Bits - precision(From) + 2, 2 * precision(From));
    auto Widened = [&](size_t Position) {
      return Z3_mk_fpa_to_fp_float(C, RNE(C), operand(Position), Wide);
    };
    Z3_ast Product = fp_mul(C, RNE(C), Widened(0), Widened(1));
    // An exact sum is the same both ways, but for the sign of a zero.
    Smt Up = A.with(fp_add(C, RTP(C), Product, Widened(2))),
        Down = A.with(fp_add(C, RTN(C), Product, Widened(2)));
    Smt DownIsOdd = equal(extract(A.with(Z3_mk_fpa_to_ieee_bv(C, Down)), 0, 1),
                          Z.bits(APInt(1, 1)));
    return pack(
        Z3_mk_fpa_to_fp_float(C, RNE(C), ite(DownIsOdd, Down, Up), sort(From)),
        From);
  }
};

Smt onFloats(Primitive Function, const FloatLanes &L) {
  switch (Function) {
#define PRIMITIVE(...)
#define FLOAT_PRIMITIVE(Id, Name, Signature, Traits, Meaning)                  \
  case Primitive::Id:                                                          \
    return Meaning;
#include "lanefold/Primitives.def"
  default:
    llvm_unreachable("its row has no such meaning");
  }
}

} // namespace

Smt computeFloatBits(const Solver &Z, Primitive Function,
                     ArrayRef<Smt> Operands, Scalar From, Scalar To) {
  return onFloats(Function, {Z, Operands, From, To});
}

} // namespace lanefold
