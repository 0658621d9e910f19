#include "runtime/Primitives.h"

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
  // clang-format off
  switch (Function) {
  case Primitive::Add: return A + B;
  case Primitive::Subtract: return A - B;
  case Primitive::Multiply: return A * B;
  case Primitive::And: return A & B;
  case Primitive::Or: return A | B;
  case Primitive::Xor: return A ^ B;
  case Primitive::Not: return ~A;
  case Primitive::ShiftLeft: return A.shl(B);
  case Primitive::ShiftRight: return A.lshr(B);
  case Primitive::ShiftRightSigned: return A.ashr(B);
  // Division by zero is as in SMT-LIB.
  case Primitive::Divide: return B.isZero() ? ~B : A.udiv(B);
  case Primitive::DivideSigned: return !B.isZero() ? A.sdiv(B) : A.isNegative() ? B + 1 : ~B;
  case Primitive::Remainder: return B.isZero() ? A : A.urem(B);
  case Primitive::RemainderSigned: return B.isZero() ? A : A.srem(B);
  case Primitive::Minimum: return APIntOps::umin(A, B);
  case Primitive::Maximum: return APIntOps::umax(A, B);
  case Primitive::MinimumSigned: return APIntOps::smin(A, B);
  case Primitive::MaximumSigned: return APIntOps::smax(A, B);
  case Primitive::Less: return truth(A.ult(B));
  case Primitive::LessSigned: return truth(A.slt(B));
  case Primitive::Overlap: return truth(A.intersects(B));
  case Primitive::AddWraps: return Overflows(&APInt::uadd_ov);
  case Primitive::AddOverflows: return Overflows(&APInt::sadd_ov);
  case Primitive::SubtractWraps: return Overflows(&APInt::usub_ov);
  case Primitive::SubtractOverflows: return Overflows(&APInt::ssub_ov);
  case Primitive::MultiplyWraps: return Overflows(&APInt::umul_ov);
  case Primitive::MultiplyOverflows: return Overflows(&APInt::smul_ov);
  case Primitive::SignBit: return APInt::getSignMask(Width);
  case Primitive::CountOnes: return {Width, A.popcount()};
  case Primitive::ReverseBits: return A.reverseBits();
  case Primitive::ReverseBytes: return Width % 8 || Width == 8 ? A : A.byteSwap();
  case Primitive::Resize: return A.zextOrTrunc(ResultWidth);
  case Primitive::ResizeSigned: return A.sextOrTrunc(ResultWidth);
  case Primitive::Fits: return truth(A.isIntN(B.getZExtValue()));
  case Primitive::FitsSigned: return truth(A.isSignedIntN(B.getZExtValue()));
  case Primitive::Sign: return truth(A.isNegative());
  case Primitive::Field: return A.lshr(Operands[1]).zextOrTrunc(B.getZExtValue());
  case Primitive::Unsigned: return A;
  default: llvm_unreachable("not a primitive on integers");
  }
  // clang-format on
}

static APFloat converted(APFloat Float, const fltSemantics &Format) {
  bool Inexact = false;
  Float.convert(Format, Nearest, &Inexact);
  return Float;
}

/// A NaN keeps its sign and its payload's high bits. If none of those is set,
/// the NaN must become quiet. Anything else gives zero.
static APInt resizedNaN(const APFloat &Float, const fltSemantics &Format) {
  APInt Infinity = APFloat::getInf(Format, Float.isNegative()).bitcastToAPInt();
  if (!Float.isNaN())
    return APInt::getZero(Infinity.getBitWidth());
  unsigned From = APFloat::semanticsPrecision(Float.getSemantics()) - 1,
           To = APFloat::semanticsPrecision(Format) - 1;
  APInt Payload = Float.bitcastToAPInt()
                      .trunc(From)
                      .concat(APInt::getZero(To))
                      .extractBits(To, From);
  if (Payload.isZero())
    Payload.setSignBit();
  return Infinity | Payload.zext(Infinity.getBitWidth());
}

static APInt onFloats(Primitive Function, ArrayRef<APInt> Operands,
                      PrimitiveType From, PrimitiveType To) {
  auto Result = [](const APFloat &Float) {
    return (Float.isNaN() ? APFloat::getQNaN(Float.getSemantics()) : Float)
        .bitcastToAPInt();
  };
  if (Function == Primitive::FloatFromSigned ||
      Function == Primitive::FloatFromUnsigned) {
    APFloat Float(*To.Float);
    Float.convertFromAPInt(Operands[0], Function == Primitive::FloatFromSigned,
                           Nearest);
    return Result(Float);
  }
  const fltSemantics &Format = *From.Float;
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
  case Primitive::FloatAdd: return Result(A + Operand(1));
  case Primitive::FloatSubtract: return Result(A - Operand(1));
  case Primitive::FloatMultiply: return Result(A * Operand(1));
  case Primitive::FloatDivide: return Result(A / Operand(1));
  case Primitive::FloatFused: A.fusedMultiplyAdd(Operand(1), Operand(2), Nearest); return Result(A);
  // A double has so many more digits than the other formats that rounding twice is exact.
  case Primitive::FloatRoot: return Result(converted(APFloat(std::sqrt(A.convertToDouble())), Format));
  case Primitive::FloatFloor: return Integral(RoundingMode::TowardNegative);
  case Primitive::FloatCeiling: return Integral(RoundingMode::TowardPositive);
  case Primitive::FloatTruncate: return Integral(RoundingMode::TowardZero);
  case Primitive::FloatRound: return Integral(RoundingMode::NearestTiesToAway);
  case Primitive::FloatRoundEven: return Integral(Nearest);
  case Primitive::FloatMinimum: return Result(minimum(A, Operand(1)));
  case Primitive::FloatMaximum: return Result(maximum(A, Operand(1)));
  case Primitive::FloatNegate: return neg(A).bitcastToAPInt();
  case Primitive::FloatAbsolute: return abs(A).bitcastToAPInt();
  case Primitive::FloatLess: return truth(A < Operand(1));
  case Primitive::FloatEqual: return truth(A == Operand(1));
  case Primitive::FloatConvert: return Result(converted(A, *To.Float));
  case Primitive::ResizeNaN: return resizedNaN(A, *To.Float);
  // Out of range, any value will do.
  case Primitive::FloatToInteger: return ToInteger(To.Bits + 1, true).value_or(APInt()).zextOrTrunc(To.Bits);
  case Primitive::FloatFits: return truth(ToInteger(Operands[1].getZExtValue(), false).has_value());
  case Primitive::FloatFitsSigned: return truth(ToInteger(Operands[1].getZExtValue(), true).has_value());
  case Primitive::IsNaN: return truth(A.isNaN());
  case Primitive::IsInfinite: return truth(A.isInfinity());
  case Primitive::IsZero: return truth(A.isZero());
  case Primitive::IsDenormal: return truth(A.isDenormal());
  case Primitive::IsSignalling: return truth(A.isSignaling());
  case Primitive::IsPreferredNaN: return truth(HasMagnitudeOf(APFloat::getQNaN(Format)));
  case Primitive::PropagatesNaN:
    return truth(Operand(1).isNaN() &&
                 (HasMagnitudeOf(Operand(1)) || HasMagnitudeOf(Operand(1).makeQuiet())));
  default: llvm_unreachable("not a primitive on floats");
  }
  // clang-format on
}

APInt computePrimitive(Primitive Function, ArrayRef<APInt> Operands,
                       PrimitiveType From, PrimitiveType To) {
  constexpr bool OnFloats[] = {
#define PRIMITIVE(...) false,
#define FLOAT_PRIMITIVE(...) true,
#include "lanefold/Primitives.def"
  };
  return OnFloats[static_cast<size_t>(Function)]
             ? onFloats(Function, Operands, From, To)
             : onIntegers(Function, Operands, To.Bits);
}

} // namespace lanefold
