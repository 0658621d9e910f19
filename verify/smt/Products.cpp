#include "verify/smt/Products.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

void Products::assume(Smt Law) {
  constexpr size_t MostLaws = 20'000;
  if (Assumed.size() > MostLaws)
    throw GaveUp{"the formula is too large"};
  if (!Law.isTrue())
    Assumed.push_back(Law);
}

void Products::assumePositive(Smt Size) {
  if (Sizes.insert(Size.id()).second)
    assume(Z.integer(0) < Size);
}

bool Products::isNonNegative(Smt Number) const {
  if (Number.isNumeral())
    return Number.digits()[0] != '-';
  if (Sizes.contains(Number.id()) || NonNegative.contains(Number.id()))
    return true;
  return (Number.applies(Z3_OP_ADD) || Number.applies(Z3_OP_MUL)) &&
         all_of(Number.arguments(),
                [&](Smt Part) { return isNonNegative(Part); });
}

/// Multiples of a factor that is not negative lie at least that far apart.
void Products::addMultiple(Smt Factor, Multiple New) {
  Smt Zero = Z.integer(0), One = Z.integer(1);
  SmallVector<Multiple> &Known = Multiples[Factor.id()];
  if (Known.empty())
    Known = {{Zero, Zero}, {One, Factor}};
  Smt Negative = isNonNegative(Factor) ? Z.boolean(false) : Factor < Zero;
  for (Multiple Old : Known) {
    assume(!equal(Old.Count, New.Count) || equal(Old.Product, New.Product));
    for (auto [Low, High] : {std::pair(Old, New), {New, Old}}) {
      assume(Negative || High.Count <= Low.Count ||
             Low.Product + Factor <= High.Product);
      assume(Negative || Low.Count + One < High.Count ||
             High.Product <= Low.Product + Factor);
    }
  }
  Known.push_back(New);
}

Smt Products::times(Smt A, Smt B) {
  if (A.isNumeral() || B.isNumeral())
    return A.isNumeral() && B.isNumeral() ? (A * B).simplified() : A * B;
  if (B.id() < A.id())
    std::swap(A, B);
  Smt Product = Z.unknown("times", Z.integerSort(), {A, B});
  if (!isNew(Product))
    return Product;
  assume(equal(Product, Z.unknown("times", Z.integerSort(), {B, A})));
  Nonlinear.push_back(equal(Product, A * B));
  if (isNonNegative(A) && isNonNegative(B))
    NonNegative.insert(Product.id());
  for (auto [Count, Factor] : {std::pair(A, B), {B, A}}) {
    addMultiple(Factor, {Count, Product});
    // A mask counts the lanes of two vectors.
    if (SmallVector<Smt, 3> Parts = Count.arguments();
        Count.applies(Z3_OP_SUB) && Parts.size() == 2 &&
        Sizes.contains(Parts[1].id()))
      assume(equal(Product, times(Parts[0], Factor) - times(Parts[1], Factor)));
    if (Sizes.contains(Count.id()) && !Sizes.contains(Factor.id()))
      addMultiple(Factor, {Z.integer(2) * Count, Z.integer(2) * Product});
  }
  return Product;
}

Smt Products::normalForm(Smt Polynomial) const {
  auto Rebuild = [&](auto &Self, Smt Term) -> Smt {
    bool IsSum = Term.applies(Z3_OP_ADD);
    if (!IsSum && !Term.applies(Z3_OP_MUL))
      return Term;
    Smt Whole;
    SmallVector<Smt, 3> Parts = Term.arguments();
    for (Smt Part : reverse(Parts)) {
      Part = Self(Self, Part);
      Whole = !Whole.isSet() ? Part
              : IsSum        ? Part + Whole
              : Part.isNumeral() || Whole.isNumeral()
                  ? Part * Whole
                  : Z.unknown("times", Z.integerSort(), {Part, Whole});
    }
    return Whole;
  };
  return Rebuild(Rebuild, multipliedOut(Polynomial));
}

Smt Products::quotient(Smt Dividend, Smt Divisor) {
  Smt Zero = Z.integer(0);
  bool IsLinear = Divisor.isNumeral() && (Zero < Divisor).simplified().isTrue();
  Smt Quotient =
      !IsLinear ? Z.unknown("quotient", Z.integerSort(), {Dividend, Divisor})
      : Dividend.isNumeral() ? (Dividend / Divisor).simplified()
                             : Dividend / Divisor;
  // No proof rests on a division by zero, so let that give zero.
  if (isNonNegative(Dividend) && isNonNegative(Divisor))
    NonNegative.insert(Quotient.id());
  if (IsLinear || !isNew(Quotient))
    return Quotient;
  assume(!equal(Divisor, Zero) || equal(Quotient, Zero));
  assume(Divisor <= Zero ||
         within(Dividend - times(Quotient, Divisor), Divisor));
  return Quotient;
}

Smt Products::remainder(Smt Dividend, Smt Divisor) {
  Smt Left = Dividend - times(quotient(Dividend, Divisor), Divisor);
  return Dividend.isNumeral() && Divisor.isNumeral() ? Left.simplified() : Left;
}

Smt Products::power(Smt Exponent) {
  constexpr int64_t LargestComputed = 4096;
  Smt Zero = Z.integer(0), One = Z.integer(1), Two = Z.integer(2), Power;
  if (std::optional<int64_t> Known = Exponent.number();
      Known && *Known >= 0 && *Known <= LargestComputed)
    Power = Zero.with(Z3_mk_numeral(
        Zero.context(),
        toString(APInt::getOneBitSet(*Known + 1, *Known), 10, false).c_str(),
        Z.integerSort()));
  else
    Power = Z.unknown("power", Z.integerSort(), Exponent);
  if (any_of(Exponents, [&](Smt Old) { return Old.is(Exponent); }))
    return Power;
  if (!Power.isNumeral()) {
    NonNegative.insert(Power.id());
    assume(Exponent < Power);
    assume(ite(Exponent <= Zero, equal(Power, One), Two <= Power));
    assume(!equal(Exponent, One) || equal(Power, Two));
  }
  for (auto [Other, OtherPower] : zip(Exponents, Powers)) {
    if (Power.isNumeral() && OtherPower.isNumeral())
      continue;
    assume(!equal(Other, Exponent) || equal(OtherPower, Power));
    auto Compare = [&](Smt Low, Smt LowPower, Smt High, Smt HighPower) {
      assume(Low < Zero || High <= Low || Two * LowPower <= HighPower);
      assume(Low + One < High || HighPower <= Two * LowPower);
    };
    Compare(Other, OtherPower, Exponent, Power);
    Compare(Exponent, Power, Other, OtherPower);
  }
  Exponents.push_back(Exponent);
  Powers.push_back(Power);
  return Power;
}

} // namespace lanefold
