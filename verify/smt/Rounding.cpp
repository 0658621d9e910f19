#include "verify/smt/Rounding.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Enough for any exponent of a supported format or integer, with its sign.
constexpr unsigned ExponentBits = 16;

/// A bit-vector with C's operators, all unsigned.
struct Word {
  const Solver &Z;
  Smt Bits;

  unsigned width() const { return Bits.width(); }
  Word with(Smt Other) const { return {Z, Other}; }
  Word number(int64_t Value) const {
    return with(Z.bits(APInt(64, Value, true).sextOrTrunc(width())));
  }
  Word resized(unsigned Width) const {
    return with(resize(Bits, Width, Unsigned));
  }
  Smt apply(decltype(Z3_mk_bvadd) Make, Word Other) const {
    return Bits.with(Make(Bits.context(), Bits, Other.Bits));
  }
  Word operator+(Word Other) const { return with(apply(Z3_mk_bvadd, Other)); }
  Word operator-(Word Other) const { return with(apply(Z3_mk_bvsub, Other)); }
  Word operator&(Word Other) const { return with(apply(Z3_mk_bvand, Other)); }
  Word operator^(Word Other) const { return with(apply(Z3_mk_bvxor, Other)); }
  Word operator<<(Word Other) const { return with(apply(Z3_mk_bvshl, Other)); }
  Word operator>>(Word Other) const { return with(apply(Z3_mk_bvlshr, Other)); }
  Smt operator<(Word Other) const { return apply(Z3_mk_bvult, Other); }
  Smt isZero() const { return equal(Bits, number(0).Bits); }
  Smt bit(unsigned Position) const {
    return !with(extract(Bits, Position, 1)).isZero();
  }
  Smt isNegative() const { return bit(width() - 1); }
};

Word either(Smt Condition, Word Then, Word Else) {
  return Then.with(ite(Condition, Then.Bits, Else.Bits));
}

struct Format {
  explicit Format(Scalar Type)
      : Semantics(Type.semantics()), Bits(Type.Bits),
        Fraction(APFloat::semanticsPrecision(Semantics) - 1),
        Bias(APFloat::semanticsMaxExponent(Semantics)) {}

  Word power(const Solver &Z, int Exponent) const {
    return {Z, Z.bits(APInt(Bits, Bias + Exponent) << Fraction)};
  }
  Word infinity(const Solver &Z) const { return power(Z, Bias + 1); }

  const fltSemantics &Semantics;
  unsigned Bits, Fraction;
  int Bias;
};

/// Significand times two to the Exponent, which counts from its top bit.
struct Unpacked {
  Smt Significand, Exponent;
};

} // namespace

static Word magnitude(Word Float) {
  return Float.resized(Float.width() - 1).resized(Float.width());
}

static Smt withSign(Word Size, Smt Negative) {
  Word Bit = Size.resized(1);
  return concat(either(Negative, Bit.number(1), Bit.number(0)).Bits,
                Size.resized(Size.width() - 1).Bits);
}

static Unpacked unpack(Word Float, const Format &From) {
  Word Biased = Float
                    .with(extract(Float.Bits, From.Fraction,
                                  From.Bits - From.Fraction - 1))
                    .resized(ExponentBits);
  Smt IsDenormal = Biased.isZero();
  return {
      withSign(Float.resized(From.Fraction + 1), !IsDenormal),
      (either(IsDenormal, Biased.number(1), Biased) - Biased.number(From.Bias))
          .Bits};
}

static Unpacked normalize(const Solver &Z, Unpacked Given) {
  unsigned Width = Given.Significand.width();
  for (unsigned Step = bit_floor(Width - 1); Step; Step /= 2) {
    Word Top{Z, extract(Given.Significand, Width - Step, Step)},
        Exponent{Z, Given.Exponent};
    Given = {
        ite(Top.isZero(),
            concat(extract(Given.Significand, 0, Width - Step), Top.Bits),
            Given.Significand),
        either(Top.isZero(), Exponent - Exponent.number(Step), Exponent).Bits};
  }
  return Given;
}

/// The magnitude nearest to Exact.
static Word pack(const Solver &Z, Unpacked Exact, const Format &To) {
  Unpacked Normal = normalize(Z, Exact);
  // Below the bits that are kept is room for all that a denormal shifts out.
  unsigned Kept = To.Fraction + 1, Dropped = Exact.Significand.width() + 1;
  Word Wide{Z, concat(Normal.Significand, Z.bits(APInt::getZero(Kept + 1)))},
      Exponent{Z, Normal.Exponent};
  // One less than the biased exponent, since the hidden bit is added to it.
  Word Field = Exponent + Exponent.number(To.Bias - 1), Zero = Field.number(0);
  Word Shift = either(Field.isNegative(), Zero - Field, Zero);
  Word Shifted = Wide >> Shift.resized(Wide.width());
  Word Lane = Wide.with(extract(Shifted.Bits, Dropped, Kept)).resized(To.Bits);
  Smt GoesUp = Shifted.bit(Dropped - 1) &&
               (Shifted.bit(Dropped) || !Shifted.resized(Dropped - 1).isZero());
  Word Rounded = (either(Field.isNegative(), Zero, Field).resized(To.Bits)
                  << Lane.number(To.Fraction)) +
                 Lane + either(GoesUp, Lane.number(1), Lane.number(0));
  return either(Wide.with(Exact.Significand).isZero() ||
                    Shift.number(Kept) < Shift,
                Lane.number(0),
                either((Exponent.number(To.Bias) - Exponent).isNegative(),
                       To.infinity(Z), Rounded));
}

/// A carry out of the fraction raises the exponent, so plain sums will do.
Smt roundToWhole(const Solver &Z, Smt Float, Scalar Type, RoundingMode Mode) {
  Format From(Type);
  Word Size = magnitude({Z, Float}), One = From.power(Z, 0);
  Smt Negative = Size.with(Float).isNegative(), IsSmall = Size < One;
  Word BehindPoint = Size.number((int64_t{1} << From.Fraction) - 1) >>
                     ((Size - One) >> Size.number(From.Fraction));
  Word Rest = either(IsSmall, Size, Size & BehindPoint), Down = Size ^ Rest,
       Step = either(IsSmall, One, BehindPoint + Size.number(1)),
       Tie = either(IsSmall, From.power(Z, -1), Step >> Size.number(1));
  Smt GoesUp = [&] {
    switch (Mode) {
    case RoundingMode::TowardPositive:
      return !Negative;
    case RoundingMode::TowardNegative:
      return Negative;
    case RoundingMode::NearestTiesToAway:
      return !(Rest < Tie);
    case RoundingMode::NearestTiesToEven:
      return Tie < Rest ||
             (equal(Rest.Bits, Tie.Bits) && !(Down & Step).isZero());
    default:
      return Z.boolean(false);
    }
  }();
  return withSign(either(GoesUp && !Rest.isZero(), Down + Step, Down),
                  Negative);
}

Smt resizeFloat(const Solver &Z, Smt Float, Scalar From, Scalar To) {
  Word Given{Z, Float};
  Format Old(From), New(To);
  return withSign(either(magnitude(Given) < Old.infinity(Z),
                         pack(Z, unpack(Given, Old), New), New.infinity(Z)),
                  Given.isNegative());
}

Smt integerToFloat(const Solver &Z, Smt Integer, bool IsSigned, Scalar To) {
  Word Given{Z, Integer};
  Smt Negative = Z.boolean(IsSigned) && Given.isNegative();
  return withSign(pack(Z,
                       {either(Negative, Given.number(0) - Given, Given).Bits,
                        Z.bits(APInt(ExponentBits, Given.width() - 1))},
                       Format(To)),
                  Negative);
}

Smt floatToInteger(const Solver &Z, Smt Float, Scalar From, unsigned Bits) {
  Word Given{Z, Float};
  Format Old(From);
  Unpacked Parts = unpack(Given, Old);
  unsigned Width = Bits + Old.Fraction + 1;
  Word Exponent{Z, Parts.Exponent},
      Shifted = Given.with(Parts.Significand).resized(Width)
                << Exponent.resized(Width);
  Word Whole = Given.with(extract(Shifted.Bits, Old.Fraction, Bits)),
       Zero = Whole.number(0);
  return either(Exponent.isNegative(), Zero,
                either(Given.isNegative(), Zero - Whole, Whole))
      .Bits;
}

} // namespace lanefold
