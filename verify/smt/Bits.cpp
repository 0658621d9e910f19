#include "verify/smt/Bits.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

Smt resize(Smt Bits, unsigned Width, bool Signed) {
  if (Width <= Bits.width())
    return extract(Bits, 0, Width);
  return Bits.with((Signed ? Z3_mk_sign_ext : Z3_mk_zero_ext)(
      Bits.context(), Width - Bits.width(), Bits));
}

Smt reverseParts(Smt Bits, unsigned Size) {
  if (Bits.width() % Size)
    return Bits;
  Smt Reversed = extract(Bits, 0, Size);
  for (unsigned First = Size; First < Bits.width(); First += Size)
    Reversed = concat(Reversed, extract(Bits, First, Size));
  return Reversed;
}

Smt onIntegers(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
               Scalar To) {
  Smt A = Operands[0], B = Operands.size() > 1 ? Operands[1] : Smt();
  Z3_context C = A.context();
  unsigned Width = A.width();
  auto Plain = [&](auto Make) { return A.with(Make(C, A, B)); };
  auto Loses = [&](auto Make, unsigned Wider, bool Signed) {
    Smt Whole =
        A.with(Make(C, resize(A, Wider, Signed), resize(B, Wider, Signed)));
    return !equal(Whole, resize(Plain(Make), Wider, Signed));
  };
  auto Bit = [&](unsigned Position) {
    return equal(extract(A, Position, 1), Z.bits(APInt(1, 1)));
  };
  auto Number = [&](size_t Position) {
    return static_cast<unsigned>(Operands[Position].number().value_or(0));
  };

  using enum Primitive;
  switch (Function) {
  case Add:
    return Plain(Z3_mk_bvadd);
  case Subtract:
    return Plain(Z3_mk_bvsub);
  case Multiply:
    return Plain(Z3_mk_bvmul);
  case And:
    return Plain(Z3_mk_bvand);
  case Or:
    return Plain(Z3_mk_bvor);
  case Xor:
    return Plain(Z3_mk_bvxor);
  case Not:
    return A.with(Z3_mk_bvnot(C, A));
  case ShiftLeft:
    return Plain(Z3_mk_bvshl);
  case ShiftRight:
    return Plain(Z3_mk_bvlshr);
  case ShiftRightSigned:
    return Plain(Z3_mk_bvashr);
  case Divide:
    return Plain(Z3_mk_bvudiv);
  case DivideSigned:
    return Plain(Z3_mk_bvsdiv);
  case Remainder:
    return Plain(Z3_mk_bvurem);
  case RemainderSigned:
    return Plain(Z3_mk_bvsrem);
  case Minimum:
    return ite(Plain(Z3_mk_bvult), A, B);
  case Maximum:
    return ite(Plain(Z3_mk_bvult), B, A);
  case MinimumSigned:
    return ite(Plain(Z3_mk_bvslt), A, B);
  case MaximumSigned:
    return ite(Plain(Z3_mk_bvslt), B, A);
  case Less:
    return Plain(Z3_mk_bvult);
  case LessSigned:
    return Plain(Z3_mk_bvslt);
  case Overlap:
    return !equal(Plain(Z3_mk_bvand), Z.bits(APInt::getZero(Width)));
  case AddWraps:
  case AddOverflows:
    return Loses(Z3_mk_bvadd, Width + 1, Function == AddOverflows);
  case SubtractWraps:
  case SubtractOverflows:
    return Loses(Z3_mk_bvsub, Width + 1, Function == SubtractOverflows);
  case MultiplyWraps:
  case MultiplyOverflows:
    return Loses(Z3_mk_bvmul, 2 * Width, Function == MultiplyOverflows);
  case SignBit:
    return Z.bits(APInt::getSignMask(Width));
  case CountOnes: {
    Smt Count = Z.bits(APInt::getZero(Width));
    for (unsigned Position = 0; Position < Width; ++Position)
      Count = A.with(
          Z3_mk_bvadd(C, Count, resize(extract(A, Position, 1), Width, false)));
    return Count;
  }
  case ReverseBits:
    return reverseParts(A, 1);
  case ReverseBytes:
    return reverseParts(A, 8);
  case Resize:
  case ResizeSigned:
    return resize(A, To.Bits, Function == ResizeSigned);
  case Fits:
  case FitsSigned: {
    bool Signed = Function == FitsSigned;
    return equal(A, resize(resize(A, Number(1), Signed), Width, Signed));
  }
  case Sign:
    return Bit(Width - 1);
  case Field: {
    Smt Sum = Z.integer(0);
    for (unsigned Step = 0; Step < Number(2) && Number(1) + Step < Width;
         ++Step)
      Sum =
          Sum + ite(Bit(Number(1) + Step), Z.integer(1 << Step), Z.integer(0));
    return Sum;
  }
  case Unsigned:
    return A.with(Z3_mk_bv2int(C, A, false));
  default:
    llvm_unreachable("not a primitive on integers");
  }
}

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

Smt onFloats(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
             Scalar From, Scalar To) {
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
    return In.pack(
        A.with(Z3_mk_fpa_fma(C, Nearest, Float(0), Float(1), Float(2))));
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

} // namespace

Smt computeBits(const Solver &Z, Primitive Function, ArrayRef<Smt> Operands,
                Scalar From, Scalar To) {
  Smt Result = info(Function).Signature.contains_insensitive('f')
                   ? onFloats(Z, Function, Operands, From, To)
                   : onIntegers(Z, Function, Operands, To);
  return all_of(Operands, [](Smt Each) { return Each.isNumeral(); })
             ? Result.simplified()
             : Result;
}

Smt skipNeutralFloat(const Solver &Z, Primitive Function,
                     ArrayRef<Smt> Operands, Scalar Type) {
  using enum Primitive;
  bool Adds = Function == FloatAdd || Function == FloatSubtract;
  if (!Adds && Function != FloatMultiply && Function != FloatDivide)
    return {};
  const fltSemantics &Semantics = Type.semantics();
  Smt Neutral = Z.bits((Adds ? APFloat::getZero(Semantics, Function == FloatAdd)
                             : APFloat::getOne(Semantics))
                           .bitcastToAPInt());
  bool Swapped =
      info(Function).has(PrimitiveInfo::Commutative) && Operands[0].is(Neutral);
  if (!Operands[!Swapped].is(Neutral))
    return {};
  return ite(Format(Z, Type).isNaN(Operands[Swapped]),
             Z.bits(APFloat::getQNaN(Semantics).bitcastToAPInt()),
             Operands[Swapped]);
}

} // namespace lanefold
