#include "verify/smt/Floats.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

/// One floating-point format, and the way between its bits and Z3's floats.
class Format {
public:
  Format(const Solver &Z, Scalar Is)
      : Z(Z), Semantics(Is.semantics()), Width(Is.Bits),
        Precision(APFloat::semanticsPrecision(Semantics)) {}

  Z3_sort sort(Z3_context C) const {
    return Z3_mk_fpa_sort(C, Width - Precision, Precision);
  }
  Smt unpack(Smt Bits) const {
    return Bits.with(
        Z3_mk_fpa_to_fp_bv(Bits.context(), Bits, sort(Bits.context())));
  }
  /// Z3 has one NaN, whose bits it leaves open.
  Smt pack(Smt Float) const {
    Z3_context C = Float.context();
    return ite(Float.with(Z3_mk_fpa_is_nan(C, Float)),
               Z.bits(APFloat::getQNaN(Semantics).bitcastToAPInt()),
               Float.with(Z3_mk_fpa_to_ieee_bv(C, Float)));
  }
  Smt magnitude(Smt Bits) const { return extract(Bits, 0, Width - 1); }
  Smt magnitude(const APFloat &Value) const {
    return magnitude(Z.bits(Value.bitcastToAPInt()));
  }
  Smt isNaN(Smt Bits) const {
    return Bits.with(Z3_mk_bvugt(Bits.context(), magnitude(Bits),
                                 magnitude(APFloat::getInf(Semantics))));
  }
  Smt quieted(Smt Bits) const {
    return Bits.with(
        Z3_mk_bvor(Bits.context(), Bits,
                   Z.bits(APInt::getOneBitSet(Width, Precision - 2))));
  }
  /// Whether the whole number Float lies in an integer type of Bits bits.
  Smt fits(Smt Float, unsigned Bits, bool Signed) const {
    Z3_context C = Float.context();
    APFloat Limit =
        scalbn(APFloat::getOne(Semantics), static_cast<int>(Bits - Signed),
               APFloat::rmNearestTiesToEven);
    APFloat Lowest = Signed ? -Limit : APFloat::getZero(Semantics);
    if (Lowest.isInfinity())
      Lowest = APFloat::getLargest(Semantics, true);
    return Float.with(Z3_mk_fpa_lt(C, Float,
                                   unpack(Z.bits(Limit.bitcastToAPInt())))) &&
           Float.with(Z3_mk_fpa_geq(C, Float,
                                    unpack(Z.bits(Lowest.bitcastToAPInt()))));
  }

  const Solver &Z;
  const fltSemantics &Semantics;
  unsigned Width, Precision;
};

/// Z3's own fma rounds wrongly when the sum carries. A format of twice the
/// precision holds the product exactly, and a sum that is rounded to odd there
/// can be rounded again without harm.
Smt fusedMultiplyAdd(const Format &Narrow, ArrayRef<Smt> Operands) {
  Smt A = Operands[0];
  Z3_context C = A.context();
  Z3_ast Nearest = Z3_mk_fpa_rne(C);
  unsigned ExponentBits = Narrow.Width - Narrow.Precision;
  Z3_sort Wide = Z3_mk_fpa_sort(C, ExponentBits + 2, 2 * Narrow.Precision);
  auto Widened = [&](size_t Position) {
    return Z3_mk_fpa_to_fp_float(C, Nearest, Narrow.unpack(Operands[Position]),
                                 Wide);
  };
  Z3_ast Product = Z3_mk_fpa_mul(C, Nearest, Widened(0), Widened(1));
  auto Sum = [&](auto Mode) {
    return A.with(Z3_mk_fpa_add(C, Mode(C), Product, Widened(2)));
  };
  // An exact sum is the same both ways, but for the sign of a zero.
  Smt Up = Sum(Z3_mk_fpa_rtp), Down = Sum(Z3_mk_fpa_rtn);
  Smt DownIsOdd = equal(extract(A.with(Z3_mk_fpa_to_ieee_bv(C, Down)), 0, 1),
                        Narrow.Z.bits(APInt(1, 1)));
  return Narrow.pack(A.with(Z3_mk_fpa_to_fp_float(
      C, Nearest, ite(DownIsOdd, Down, Up), Narrow.sort(C))));
}

/// Z3 cannot round a bfloat to a whole number. It is the top half of a float,
/// and so is the whole number.
Smt roundBFloat(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
                Scalar To) {
  constexpr Scalar Single{Scalar::Float, 32};
  constexpr unsigned Half = Single.Bits / 2;
  SmallVector<Smt, 2> Widened(Operands);
  Widened[0] = concat(Operands[0], Z.bits(APInt::getZero(Half)));
  Smt Result = computeFloatBits(Z, Function, Widened, Single, To);
  return info(Function).Signature.back() == 'f' ? extract(Result, Half, Half)
                                                : Result;
}

} // namespace

Smt computeFloatBits(const Solver &Z, Primitive Function,
                     ArrayRef<Smt> Operands, Scalar From, Scalar To) {
  Smt A = Operands[0];
  Z3_context C = A.context();
  Z3_ast Nearest = Z3_mk_fpa_rne(C);
  using enum Primitive;
  if (Function == FloatFromSigned || Function == FloatFromUnsigned) {
    Format Out(Z, To);
    return Out.pack(A.with(Z3_mk_fpa_to_fp_signed(
        C, Nearest, resize(A, From.Bits + 1, Function == FloatFromSigned),
        Out.sort(C))));
  }

  if (From.Is == Scalar::BFloat &&
      is_contained({FloatFloor, FloatCeiling, FloatTruncate, FloatRound,
                    FloatRoundEven, FloatFits, FloatFitsSigned, FloatToInteger},
                   Function))
    return roundBFloat(Z, Function, Operands, To);

  Format In(Z, From);
  auto Float = [&](size_t Position) { return In.unpack(Operands[Position]); };
  auto Rounded = [&](auto Make) {
    return In.pack(A.with(Make(C, Nearest, Float(0), Float(1))));
  };
  auto Whole = [&](auto Mode) {
    return A.with(Z3_mk_fpa_round_to_integral(C, Mode(C), Float(0)));
  };
  switch (Function) {
  case FloatAdd:
    return Rounded(Z3_mk_fpa_add);
  case FloatSubtract:
    return Rounded(Z3_mk_fpa_sub);
  case FloatMultiply:
    return Rounded(Z3_mk_fpa_mul);
  case FloatDivide:
    return Rounded(Z3_mk_fpa_div);
  case FloatFused:
    return fusedMultiplyAdd(In, Operands);
  case FloatRoot:
    return In.pack(A.with(Z3_mk_fpa_sqrt(C, Nearest, Float(0))));
  case FloatFloor:
    return In.pack(Whole(Z3_mk_fpa_rtn));
  case FloatCeiling:
    return In.pack(Whole(Z3_mk_fpa_rtp));
  case FloatTruncate:
    return In.pack(Whole(Z3_mk_fpa_rtz));
  case FloatRound:
    return In.pack(Whole(Z3_mk_fpa_rna));
  case FloatRoundEven:
    return In.pack(Whole(Z3_mk_fpa_rne));
  case FloatNegate:
    return A.with(Z3_mk_bvxor(C, A, Z.bits(APInt::getSignMask(From.Bits))));
  case FloatAbsolute:
    return concat(Z.bits(APInt(1, 0)), In.magnitude(A));
  case FloatLess:
    return A.with(Z3_mk_fpa_lt(C, Float(0), Float(1)));
  case FloatEqual:
    return A.with(Z3_mk_fpa_eq(C, Float(0), Float(1)));
  case FloatConvert: {
    Format Out(Z, To);
    return Out.pack(
        A.with(Z3_mk_fpa_to_fp_float(C, Nearest, Float(0), Out.sort(C))));
  }
  case FloatToInteger:
    // One more bit holds both the signed and the unsigned range.
    return extract(
        A.with(Z3_mk_fpa_to_sbv(C, Z3_mk_fpa_rtz(C), Float(0), To.Bits + 1)), 0,
        To.Bits);
  case FloatFits:
  case FloatFitsSigned:
    return In.fits(Whole(Z3_mk_fpa_rtz), Operands[1].number().value_or(1),
                   Function == FloatFitsSigned);
  case IsNaN:
    return In.isNaN(A);
  case IsInfinite:
    return equal(In.magnitude(A), In.magnitude(APFloat::getInf(In.Semantics)));
  case IsZero:
    return equal(In.magnitude(A), In.magnitude(APFloat::getZero(In.Semantics)));
  case IsPreferredNaN:
    return equal(In.magnitude(A), In.magnitude(APFloat::getQNaN(In.Semantics)));
  case PropagatesNaN: {
    Smt B = Operands[1];
    return In.isNaN(B) && (equal(In.magnitude(A), In.magnitude(B)) ||
                           equal(In.magnitude(A), In.magnitude(In.quieted(B))));
  }
  default:
    llvm_unreachable("not a primitive on floats");
  }
}

} // namespace lanefold
