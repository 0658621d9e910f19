#include "verify/smt/Floats.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

using Mode = Z3_ast (*)(Z3_context);
constexpr Mode RNE = Z3_mk_fpa_rne, RNA = Z3_mk_fpa_rna, RTP = Z3_mk_fpa_rtp,
               RTN = Z3_mk_fpa_rtn, RTZ = Z3_mk_fpa_rtz;
// NOLINTBEGIN(readability-identifier-naming): they are SMT-LIB's names.
constexpr auto fp_add = Z3_mk_fpa_add, fp_sub = Z3_mk_fpa_sub,
               fp_mul = Z3_mk_fpa_mul, fp_div = Z3_mk_fpa_div;
constexpr auto fp_lt = Z3_mk_fpa_lt, fp_eq = Z3_mk_fpa_eq;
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
    Smt Less =
        compare(fp_lt) || (compare(fp_eq) && A.with(Z3_mk_bvslt(C, A, B)));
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

  Smt compare(decltype(fp_lt) Make) const {
    return A.with(Make(C, operand(0), operand(1)));
  }
  Smt rounded(decltype(fp_add) Make) const {
    return pack(Make(C, RNE(C), operand(0), operand(1)), From);
  }
  Smt root() const { return pack(Z3_mk_fpa_sqrt(C, RNE(C), operand(0)), From); }
  Smt convert() const {
    return pack(Z3_mk_fpa_to_fp_float(C, RNE(C), operand(0), sort(To)), To);
  }
  Smt fromInteger(bool IsSigned) const {
    return pack(Z3_mk_fpa_to_fp_signed(
                    C, RNE(C), resize(A, From.Bits + 1, IsSigned), sort(To)),
                To);
  }

  Z3_ast integral(Mode Rounding) const {
    return Z3_mk_fpa_round_to_integral(C, Rounding(C), operand(0));
  }
  Smt whole(Mode Rounding) const { return pack(integral(Rounding), From); }
  /// One more bit holds both the signed and the unsigned range.
  Smt toInteger() const {
    return extract(A.with(Z3_mk_fpa_to_sbv(C, RTZ(C), operand(0), To.Bits + 1)),
                   0, To.Bits);
  }
  /// Whether its whole part lies in an integer type of that many bits.
  Smt fits(bool IsSigned) const {
    auto Exponent =
        static_cast<int>(Operands[1].number().value_or(1) - int{IsSigned});
    APFloat Limit = scalbn(APFloat::getOne(semantics()), Exponent,
                           APFloat::rmNearestTiesToEven);
    APFloat Lowest = IsSigned ? -Limit : APFloat::getZero(semantics());
    if (Lowest.isInfinity())
      Lowest = APFloat::getLargest(semantics(), true);
    return A.with(fp_lt(C, integral(RTZ), unpack(bits(Limit)))) &&
           A.with(Z3_mk_fpa_geq(C, integral(RTZ), unpack(bits(Lowest))));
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
  using enum Primitive;
  if (From.Kind != Scalar::BFloat ||
      !is_contained({FloatFloor, FloatCeiling, FloatTruncate, FloatRound,
                     FloatRoundEven, FloatFits, FloatFitsSigned,
                     FloatToInteger},
                    Function))
    return onFloats(Function, {Z, Operands, From, To});
  // Z3 cannot round a bfloat to a whole number. It is the top half of a float,
  // and so is the whole number.
  SmallVector<Smt, 2> Widened(Operands);
  Widened[0] = concat(Operands[0], Z.bits(APInt::getZero(From.Bits)));
  Smt Result =
      onFloats(Function, {Z, Widened, {Scalar::Float, 2 * From.Bits}, To});
  return info(Function).Signature.back() == 'f'
             ? extract(Result, From.Bits, From.Bits)
             : Result;
}

} // namespace lanefold
