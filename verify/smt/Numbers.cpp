#include "verify/smt/Numbers.h"

using namespace llvm;

namespace lanefold {

Smt Numbers::ranged(Smt Lane, Smt Width) {
  if (Ranged.insert({Lane.id(), Width.id()}).second)
    assume(within(Lane, modulus(Width)));
  return Lane;
}

Smt Numbers::asSigned(Smt Lane, Smt Width) {
  return ite(isNegative(Lane, Width), Lane - modulus(Width), Lane);
}

Smt Numbers::negated(Smt Lane, Smt Width) {
  return ite(equal(Lane, Zero), Zero, modulus(Width) - Lane);
}

Smt Numbers::magnitude(Smt Lane, Smt Width) {
  return ite(isNegative(Lane, Width), modulus(Width) - Lane, Lane);
}

Smt Numbers::fitsSigned(Smt Number, Smt Width) {
  return Zero - half(Width) <= Number && Number < half(Width);
}

/// Number modulo 2^Width, of which only the nearest cases are known.
Smt Numbers::residue(Smt Number, Smt Width) {
  Smt Modulus = modulus(Width);
  if (Number.isNumeral() && Modulus.isNumeral())
    return Integers.remainder(Number, Modulus);
  Smt Residue = Z.unknown("residue", Z.integerSort(), {Number, Width});
  if (Integers.isNew(ranged(Residue, Width)))
    for (Smt Near : {Number, Number - Modulus, Number + Modulus})
      assume(!within(Near, Modulus) || equal(Residue, Near));
  return Residue;
}

Smt Numbers::wrapped(Smt Number, Smt Width) {
  Smt Residue = residue(Number, Width);
  if (Thorough || Width.number() == 1)
    assume(equal(Residue, Integers.remainder(Number, modulus(Width))));
  return Residue;
}

/// A small negative number stays the same number.
Smt Numbers::truncated(Smt Lane, Smt From, Smt To) {
  Smt Low = wrapped(Lane, To), IfSmall = Lane - modulus(From) + modulus(To);
  assume(From <= To || IfSmall < Zero || equal(Low, IfSmall));
  return Low;
}

Smt Numbers::literal(Smt Number, Smt Width) {
  std::optional<int64_t> Known = Number.number();
  if (!Known)
    return wrapped(Number, Width);
  if (*Known > 0 && isMask_64(*Known) && *Known < INT64_MAX &&
      !is_contained(LowMasks, *Known))
    LowMasks.push_back(*Known);
  if (Known == 0 || Known == 1)
    return Number;
  Smt Lane = Known == -1 && !Width.isNumeral() ? allOnes(Width)
                                               : residue(Number, Width);
  if (Lane.isNumeral())
    return Lane;
  Polynomials[{Lane.id(), Width.id()}] = Number;
  // Each width that it does not fit is a case of its own.
  int64_t Needed = APInt(64, *Known, true).getSignificantBits() - 1;
  for (int64_t Narrow = 1; Narrow <= Needed; ++Narrow)
    assume(!equal(Width, Z.integer(Narrow)) ||
           equal(Lane, Integers.remainder(Number, modulus(Z.integer(Narrow)))));
  return Lane;
}

Smt Numbers::polynomial(Smt Lane, Smt Width) const {
  return Polynomials.lookup_or({Lane.id(), Width.id()}, Lane);
}

/// Sums and products wrap as if only once, at the end. So two that multiply out
/// to one polynomial are equal.
Smt Numbers::congruent(Smt Lane, Smt Polynomial, Smt Width) {
  if (Lane.isNumeral() ||
      !Polynomials.try_emplace({Lane.id(), Width.id()}, Polynomial).second)
    return Lane;
  assume(equal(Lane, residue(Integers.normalForm(Polynomial), Width)));
  return Lane;
}

Smt Numbers::multiply(Smt A, Smt B, Smt Width) {
  return congruent(wrapped(Integers.times(A, B), Width),
                   polynomial(A, Width) * polynomial(B, Width), Width);
}

/// Whether a signed product of this Magnitude and sign fits. If it does, it is
/// what the lane Product holds.
Smt Numbers::signedProductFits(Smt Product, Smt Magnitude, Smt Negative,
                               Smt Width) {
  Smt Exact = ite(Negative, Zero - Magnitude, Magnitude);
  Smt Fits = fitsSigned(Exact, Width);
  assume(!Fits || equal(asSigned(Product, Width), Exact));
  return Fits;
}

/// Division by zero is as in SMT-LIB.
Smt Numbers::divide(bool WantsRemainder, Smt A, Smt B, Smt Width) {
  if (WantsRemainder)
    return ranged(ite(equal(B, Zero), A, Integers.remainder(A, B)), Width);
  Smt Quotient = Integers.quotient(A, B);
  Divisions.push_back({A, B, Width, Quotient});
  assume(equal(B, Zero) || (Zero <= Quotient && Quotient <= A));
  return ite(equal(B, Zero), allOnes(Width), Quotient);
}

Smt Numbers::conjunction(Smt A, Smt B, Smt Width) {
  if (Width.number() == 1)
    return ite(equal(A, One), B, Zero);
  if (B.id() < A.id())
    std::swap(A, B);
  Smt Both = Z.unknown("and", Z.integerSort(), {A, B, Width});
  if (!Integers.isNew(Both))
    return Both;
  Conjunctions.push_back({A, B, Width, Both});
  Smt Half = half(Width);
  auto Low = [&](Smt Lane) {
    return ite(isNegative(Lane, Width), Lane - Half, Lane);
  };
  assume(equal(Both, Z.unknown("and", Z.integerSort(), {B, A, Width})));
  assume(equal(isNegative(Both, Width),
               isNegative(A, Width) && isNegative(B, Width)));
  assume(Zero <= Both && Low(Both) <= Low(A) && Low(Both) <= Low(B));
  assume(Low(A) + Low(B) - Low(Both) < Half);
  assume(!equal(A, B) || equal(Both, A));
  assume(!equal(A + B, allOnes(Width)) || equal(Both, Zero));
  return Both;
}

Smt Numbers::ones(Smt Lane, Smt Width) {
  if (Width.number() == 1)
    return Lane;
  Smt Count = Z.unknown("ones", Z.integerSort(), {Lane, Width});
  if (!Integers.isNew(Count))
    return Count;
  Smt Zeros = trailingZeros(Lane, Width);
  Counts.push_back({Lane, Zeros, Width, Count});
  assume(Zero <= Count && Count <= Lane && Count + Zeros <= Width);
  assume(equal(equal(Count, Zero), equal(Lane, Zero)));
  assume(equal(equal(Count, Width), equal(Lane, allOnes(Width))));
  assume(equal(equal(Count, One), equal(Lane, Integers.power(Zeros))));
  return Count;
}

Smt Numbers::trailingZeros(Smt Lane, Smt Width) {
  Smt Count = Z.unknown("trailing zeros", Z.integerSort(), {Lane, Width});
  if (!Integers.isNew(Count))
    return Count;
  Smt Lowest = Integers.power(Count);
  assume(ite(equal(Lane, Zero), equal(Count, Width),
             within(Count, Width) && Lowest <= Lane));
  if (Thorough)
    assume(equal(Integers.remainder(Lane, Lowest), Zero));
  constexpr int64_t WidestTabled = 64;
  if (std::optional<int64_t> Known = Width.number(); Known <= WidestTabled)
    for (int64_t Exponent = 0; Exponent < Known; ++Exponent)
      Integers.power(Z.integer(Exponent));
  ones(Lane, Width);
  return Count;
}

/// A whole number of copies has the sign and the order of one.
Smt Numbers::repeated(Smt Lane, Smt From, Smt To) {
  Smt Whole = Z.unknown("repeated", Z.integerSort(), {Lane, From, To});
  if (!Integers.isNew(ranged(Whole, To)))
    return Whole;
  Smt IsCut = !equal(Integers.remainder(To, From), Zero);
  assume(IsCut || equal(isNegative(Whole, To), isNegative(Lane, From)));
  for (const auto &[Other, OtherFrom, OtherTo, OtherWhole] : Repetitions)
    if (OtherFrom.is(From) && OtherTo.is(To))
      assume(IsCut || (equal(Lane < Other, Whole < OtherWhole) &&
                       equal(Other < Lane, OtherWhole < Whole)));
  Repetitions.push_back({Lane, From, To, Whole});
  return Whole;
}

void Numbers::clearLowestBit(Smt Lane, Smt Width) {
  Smt Below = call(Primitive::Subtract, {Lane, One}, Width, Width);
  assume(equal(conjunction(Lane, Below, Width),
               ite(equal(Lane, Zero), Zero,
                   Lane - Integers.power(trailingZeros(Lane, Width)))));
}

void Numbers::maskField(Smt A, Smt B, Smt First, Smt Count, Smt Width) {
  auto FieldOf = [&](Smt Lane) {
    return call(Primitive::Field, {Lane, First, Count}, Width, Width);
  };
  for (auto [Lane, Mask] : {std::pair(A, B), {B, A}})
    assume(!equal(FieldOf(Mask), allOnes(Count)) ||
           equal(FieldOf(conjunction(A, B, Width)), FieldOf(Lane)));
}

Smt Numbers::bit(Smt Lane, Smt Position, Smt Width) {
  if (Width.number() == 1)
    return equal(Lane, One);
  Smt Bit = Z.unknown("bit", Z.booleanSort(), {Lane, Position, Width});
  if (!Integers.isNew(Bit))
    return Bit;
  Bits.push_back({Lane, Position, Width, Bit});
  Smt Outside = !within(Position, Width), IsLowest = equal(Position, Zero);
  assume(Outside || One < Lane || equal(Bit, IsLowest && equal(Lane, One)));
  assume(Outside || Lane < allOnes(Width) || Bit);
  assume(!equal(Position, Width - One) || equal(Bit, isNegative(Lane, Width)));
  if (Thorough)
    assume(!IsLowest ||
           equal(Bit, equal(Integers.remainder(Lane, Z.integer(2)), One)));
  return Bit;
}

Smt Numbers::differingBit(Smt A, Smt B) const {
  return Z.unknown("differing bit", Z.integerSort(), {A, B});
}

Smt Numbers::breakInPeriod(Smt Lane, Smt Step) const {
  return Z.unknown("break in period", Z.integerSort(), {Lane, Step});
}

void Numbers::undoShift(Primitive Outer, bool IsSigned, Smt Lane, Smt Amount,
                        Smt Width) {
  using enum Primitive;
  auto Shift = [&](Primitive Function, Smt Shifted) {
    return call(Function, {Shifted, Amount}, Width, Width);
  };
  Primitive Right = IsSigned ? ShiftRightSigned : ShiftRight;
  Smt Factor = Integers.power(Amount), TooFar = Width <= Amount;
  if (Outer == ShiftLeft)
    return assume(TooFar || equal(Shift(ShiftLeft, Shift(Right, Lane)),
                                  Lane - Integers.remainder(Lane, Factor)));
  Smt Survives =
      IsSigned
          ? signedProductFits(multiply(Lane, Factor, Width),
                              Integers.times(magnitude(Lane, Width), Factor),
                              isNegative(Lane, Width), Width)
          : Integers.times(Lane, Factor) < modulus(Width);
  assume(TooFar ||
         equal(equal(Shift(Right, Shift(ShiftLeft, Lane)), Lane), Survives));
}

Smt Numbers::call(Primitive Function, ArrayRef<Smt> Operands, Smt From,
                  Smt To) {
  Smt A = Operands.front(), B = Operands.back();
  auto Signed = [&](Smt Lane) { return asSigned(Lane, From); };
  auto Ring = [&](Smt Lane) { return polynomial(Lane, From); };
  auto SignsDiffer = [&] {
    return !equal(isNegative(A, From), isNegative(B, From));
  };
  using enum Primitive;
  switch (Function) {
  case Add:
    return congruent(ite(A + B < modulus(From), A + B, A + B - modulus(From)),
                     Ring(A) + Ring(B), From);
  case Subtract:
    return congruent(ite(A < B, A - B + modulus(From), A - B),
                     Ring(A) - Ring(B), From);
  case Not:
    return congruent(allOnes(From) - A, Z.integer(-1) - Ring(A), From);
  case Multiply:
    return multiply(A, B, From);
  case And:
    return conjunction(A, B, From);
  case Or:
    return A + B - conjunction(A, B, From);
  case Xor:
    return A + B - Z.integer(2) * conjunction(A, B, From);
  case ShiftLeft: {
    Smt Product = multiply(A, Integers.power(B), From);
    assume(B < From || equal(Product, Zero));
    return Product;
  }
  case ShiftRight:
    return Integers.quotient(A, Integers.power(B));
  case ShiftRightSigned: {
    auto Flipped = [&](Smt Lane) {
      return ite(isNegative(A, From), allOnes(From) - Lane, Lane);
    };
    return Flipped(Integers.quotient(Flipped(A), Integers.power(B)));
  }
  case Divide:
  case Remainder:
    return divide(Function == Remainder, A, B, From);
  case DivideSigned:
  case RemainderSigned: {
    Smt Plain = divide(Function == RemainderSigned, magnitude(A, From),
                       magnitude(B, From), From);
    return ite(Function == DivideSigned ? SignsDiffer() : isNegative(A, From),
               negated(Plain, From), Plain);
  }
  case Minimum:
    return ite(A < B, A, B);
  case Maximum:
    return ite(A < B, B, A);
  case MinimumSigned:
    return ite(Signed(A) < Signed(B), A, B);
  case MaximumSigned:
    return ite(Signed(A) < Signed(B), B, A);
  case Less:
  case SubtractWraps:
    return A < B;
  case LessSigned:
    return Signed(A) < Signed(B);
  case Overlap:
    return !equal(conjunction(A, B, From), Zero);
  case AddWraps:
    return modulus(From) <= A + B;
  case AddOverflows:
    return !fitsSigned(Signed(A) + Signed(B), From);
  case SubtractOverflows:
    return !fitsSigned(Signed(A) - Signed(B), From);
  case MultiplyWraps:
    return modulus(From) <= Integers.times(A, B);
  case MultiplyOverflows:
    return !signedProductFits(
        multiply(A, B, From),
        Integers.times(magnitude(A, From), magnitude(B, From)), SignsDiffer(),
        From);
  case SignBit:
    return half(From);
  case Sign:
    return isNegative(A, From);
  case CountOnes:
    return ones(A, From);
  case ReverseBits: {
    Smt Reversed = Z.unknown("reversed", Z.integerSort(), {A, From});
    if (Integers.isNew(ranged(Reversed, From)))
      Reversals.push_back({A, {}, From, Reversed});
    assume(equal(equal(Reversed, Zero), equal(A, Zero)));
    return Reversed;
  }
  case Resize:
    return (From <= To).isTrue() ? A
                                 : ite(From <= To, A, truncated(A, From, To));
  case ResizeSigned:
    return ite(From <= To,
               ite(isNegative(A, From), A + modulus(To) - modulus(From), A),
               call(Resize, A, From, To));
  case Fits:
    return A < modulus(B);
  case FitsSigned:
    return fitsSigned(Signed(A), B);
  case Field:
    return Integers.remainder(Integers.quotient(A, modulus(Operands[1])),
                              modulus(Operands[2]));
  case Unsigned:
    return A;
  default:
    return {};
  }
}

/// A mask of low bits takes a remainder, and two that complement each other
/// share a lane out between them.
void Numbers::relateMasks() {
  SmallVector<Smt> Limits = map_to_vector(
      LowMasks, [&](int64_t Mask) { return Z.integer(Mask + 1); });
  for (Smt Exponent : Thorough ? Integers.Exponents : SmallVector<Smt>())
    if (!Exponent.isNumeral())
      Limits.push_back(Integers.power(Exponent));
  for (const Application &And : Conjunctions)
    for (auto [Lane, Mask] : {std::pair(And.A, And.B), {And.B, And.A}}) {
      for (Smt Limit : Limits) {
        if (Limit.is(modulus(And.Width)) || Limit.is(half(And.Width)))
          continue;
        Smt Low = Integers.remainder(Lane, Limit);
        assume(!equal(Mask + One, Limit) || equal(And.Result, Low));
        assume(!equal(Mask + Limit, modulus(And.Width)) ||
               equal(And.Result, Lane - Low));
      }
      for (const Application &Other : Conjunctions)
        if (&Other < &And && Other.Width.is(And.Width) &&
            (Other.A.is(Lane) || Other.B.is(Lane)))
          assume(!equal(Mask + (Other.A.is(Lane) ? Other.B : Other.A),
                        allOnes(And.Width)) ||
                 equal(And.Result + Other.Result, Lane));
    }
}

/// What is known of a lane that is a power of two, or next to one.
void Numbers::relateCounts() {
  for (const Application &Reversal : Reversals)
    for (const Application &Count : SmallVector<Application>(Counts))
      if (Count.A.is(Reversal.Result) && Count.Width.is(Reversal.Width)) {
        Smt Highest = Count.Width - One - Count.B;
        assume(equal(Reversal.A, Zero) ||
               (Integers.power(Highest) <= Reversal.A &&
                Reversal.A < Z.integer(2) * Integers.power(Highest)));
      }
  for (Smt Exponent : SmallVector<Smt>(Integers.Exponents)) {
    Smt Power = Integers.power(Exponent), Negative = Exponent < Zero;
    for (const auto &[Lane, Zeros, Width, Ones] : Counts) {
      assume(Negative || !equal(Lane, Power) || equal(Zeros, Exponent));
      assume(Negative || !equal(Lane + One, Power) || equal(Ones, Exponent));
    }
    for (const auto &[Lane, Position, Width, Bit] :
         Thorough ? ArrayRef(Bits) : ArrayRef<Application>()) {
      Smt Outside = Negative || !within(Position, Width);
      assume(Outside || Power <= Lane || Position < Exponent || !Bit);
      assume(Outside || !equal(Lane + One, Power) ||
             equal(Bit, Position < Exponent));
      assume(Outside || !equal(Lane, Power) ||
             equal(Bit, equal(Position, Exponent)));
    }
  }
}

/// Two divisions are one by the product.
void Numbers::relateDivisions() {
  for (const auto &[Dividend, Divisor, Width, Quotient] : Divisions) {
    for (const Application &Inner : Divisions) {
      if (&Inner.A == &Dividend)
        break;
      if (Inner.A.is(Dividend))
        continue;
      assume(!equal(Dividend, Inner.Result) || Inner.B <= Zero ||
             Divisor <= Zero ||
             equal(Quotient, Integers.quotient(
                                 Inner.A, Integers.times(Inner.B, Divisor))));
    }
  }
}

void Numbers::relateTerms() {
  relateMasks();
  relateCounts();
  relateDivisions();
}

} // namespace lanefold
