#include "verify/exec/Primitives.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;

namespace lanefold {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static APInt truth(bool Condition) { return {1, Condition}; }

static APInt onIntegers(Primitive Function, ArrayRef<APInt> Operands,
                        unsigned ResultWidth) {
  const APInt &A = Operands[0], &B = Operands.back();
  unsigned Width = A.getBitWidth();
  auto Overflows = [&](APInt (APInt::*Checked)(const APInt &, bool &) const) {
    bool Overflow = false;
    (void)(A.*Checked)(B, Overflow);
    return truth(Overflow);
  };
  using enum Primitive;
  // clang-format off
  switch (Function) {
  case Add: return A + B;
  case Subtract: return A - B;
  case Multiply: return A * B;
  case And: return A & B;
  case Or: return A | B;
  case Xor: return A ^ B;
  case Not: return ~A;
  case ShiftLeft: return A.shl(B);
  case ShiftRight: return A.lshr(B);
  case ShiftRightSigned: return A.ashr(B);
  // Division by zero is as in SMT-LIB.
  case Divide: return B.isZero() ? ~B : A.udiv(B);
  case DivideSigned: return !B.isZero() ? A.sdiv(B) : A.isNegative() ? B + 1 : ~B;
  case Remainder: return B.isZero() ? A : A.urem(B);
  case RemainderSigned: return B.isZero() ? A : A.srem(B);
  case Minimum: return APIntOps::umin(A, B);
  case Maximum: return APIntOps::umax(A, B);
  case MinimumSigned: return APIntOps::smin(A, B);
  case MaximumSigned: return APIntOps::smax(A, B);
  case Less: return truth(A.ult(B));
  case LessSigned: return truth(A.slt(B));
  case Overlap: return truth(A.intersects(B));
  case AddWraps: return Overflows(&APInt::uadd_ov);
  case AddOverflows: return Overflows(&APInt::sadd_ov);
  case SubtractWraps: return Overflows(&APInt::usub_ov);
  case SubtractOverflows: return Overflows(&APInt::ssub_ov);
  case MultiplyWraps: return Overflows(&APInt::umul_ov);
  case MultiplyOverflows: return Overflows(&APInt::smul_ov);
  case SignBit: return APInt::getSignMask(Width);
  case CountOnes: return {Width, A.popcount()};
  case ReverseBits: return A.reverseBits();
  case ReverseBytes: return Width % 8 || Width == 8 ? A : A.byteSwap();
  case Resize: return A.zextOrTrunc(ResultWidth);
  case ResizeSigned: return A.sextOrTrunc(ResultWidth);
  case Fits: return truth(A.isIntN(B.getZExtValue()));
  case FitsSigned: return truth(A.isSignedIntN(B.getZExtValue()));
  case Sign: return truth(A.isNegative());
  case Field: return A.lshr(Operands[1]).zextOrTrunc(B.getZExtValue());
  case Unsigned: return A;
  default: llvm_unreachable("not a primitive on integers");
  }
  // clang-format on
}

static APFloat converted(APFloat Float, const fltSemantics &Format) {
  bool Inexact = false;
  Float.convert(Format, Nearest, &Inexact);
  return Float;
}

static APInt onFloats(Primitive Function, ArrayRef<APInt> Operands, Scalar From,
                      Scalar To) {
  using enum Primitive;
  auto Result = [](const APFloat &Float) {
    return (Float.isNaN() ? APFloat::getQNaN(Float.getSemantics()) : Float)
        .bitcastToAPInt();
  };
  if (Function == FloatFromSigned || Function == FloatFromUnsigned) {
    APFloat Float(To.semantics());
    Float.convertFromAPInt(Operands[0], Function == FloatFromSigned, Nearest);
    return Result(Float);
  }
  const fltSemantics &Format = From.semantics();
  auto Operand = [&](size_t Position) {
    return APFloat(Format, Operands[Position]);
  };
  APFloat A = Operand(0);
  auto Integral = [&](RoundingMode Mode) {
    A.roundToIntegral(Mode);
    return Result(A);
  };
  auto ToInteger = [&](unsigned Width, bool Signed) -> std::optional<APInt> {
    APSInt Integer(Width, !Signed);
    bool Exact = false;
    if (A.convertToInteger(Integer, RoundingMode::TowardZero, &Exact) ==
        APFloat::opInvalidOp)
      return std::nullopt;
    return Integer;
  };
  auto HasMagnitudeOf = [&](const APFloat &Other) {
    return abs(A).bitwiseIsEqual(abs(Other));
  };
  // clang-format off
  switch (Function) {
  case FloatAdd: return Result(A + Operand(1));
  case FloatSubtract: return Result(A - Operand(1));
  case FloatMultiply: return Result(A * Operand(1));
  case FloatDivide: return Result(A / Operand(1));
  case FloatFused: A.fusedMultiplyAdd(Operand(1), Operand(2), Nearest); return Result(A);
  // A double has so many more digits than the other formats that rounding twice is exact.
  case FloatRoot: return Result(converted(APFloat(std::sqrt(A.convertToDouble())), Format));
  case FloatFloor: return Integral(RoundingMode::TowardNegative);
  case FloatCeiling: return Integral(RoundingMode::TowardPositive);
  case FloatTruncate: return Integral(RoundingMode::TowardZero);
  case FloatRound: return Integral(RoundingMode::NearestTiesToAway);
  case FloatRoundEven: return Integral(Nearest);
  case FloatNegate: return neg(A).bitcastToAPInt();
  case FloatAbsolute: return abs(A).bitcastToAPInt();
  case FloatLess: return truth(A < Operand(1));
  case FloatEqual: return truth(A == Operand(1));
  case FloatConvert: return Result(converted(A, To.semantics()));
  // Out of range, any value will do.
  case FloatToInteger: return ToInteger(To.Bits + 1, true).value_or(APInt()).zextOrTrunc(To.Bits);
  case FloatFits: return truth(ToInteger(Operands[1].getZExtValue(), false).has_value());
  case FloatFitsSigned: return truth(ToInteger(Operands[1].getZExtValue(), true).has_value());
  case IsNaN: return truth(A.isNaN());
  case IsInfinite: return truth(A.isInfinity());
  case IsZero: return truth(A.isZero());
  case IsPreferredNaN: return truth(HasMagnitudeOf(APFloat::getQNaN(Format)));
  case PropagatesNaN:
    return truth(Operand(1).isNaN() &&
                 (HasMagnitudeOf(Operand(1)) || HasMagnitudeOf(Operand(1).makeQuiet())));
  default: llvm_unreachable("not a primitive on floats");
  }
  // clang-format on
}

APInt computePrimitive(Primitive Function, ArrayRef<APInt> Operands,
                       Scalar From, Scalar To) {
  return info(Function).Signature.contains_insensitive('f')
             ? onFloats(Function, Operands, From, To)
             : onIntegers(Function, Operands, To.Bits);
}

} // namespace lanefold
