// Where a primitive is left uninterpreted, the prover assumes the laws in
// verify/smt/Laws.cpp. They must hold of what the primitive really computes.

#include "verify/smt/Laws.h"

#include "verify/exec/Primitives.h"
#include "verify/smt/Bits.h"
#include "verify/smt/FloatLaws.h"
#include "verify/smt/FoldLaws.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

#include <doctest/doctest.h>

using namespace llvm;
using namespace lanefold;

namespace {

/// Element 0 is the type of the operands, and element 1 that of the result.
class Exactly : public Theory {
public:
  Exactly(const Solver &Z, Scalar From, Scalar To) : Z(Z), Types{From, To} {}

  Smt call(Primitive Function, ArrayRef<Smt> Operands, unsigned From,
           unsigned To) const override {
    return computeBits(Z, Swapped.value_or(Function), Operands, Types[From],
                       Types[To]);
  }
  Smt literal(Smt Number, unsigned Element) const override {
    return Z.bits(APInt(64, Number.number().value_or(0), true)
                      .sextOrTrunc(Types[Element].Bits));
  }
  Smt width(unsigned Element) const override {
    return Z.integer(Types[Element].Bits);
  }

  /// What to compute in place of the primitive that is asked for.
  std::optional<Primitive> Swapped;

private:
  const Solver &Z;
  std::array<Scalar, 2> Types;
};

Scalar type(StringRef Name) { return Scalar::named(Name).value_or(Scalar{}); }

/// Every value of a narrow type, and the edges of a wide one. As floats, these
/// are both zeros, a denormal, NaNs of both signs and two ordinary numbers.
SmallVector<APInt> samples(unsigned Bits) {
  if (Bits <= 3)
    return map_to_vector(seq(1U << Bits),
                         [&](unsigned Value) { return APInt(Bits, Value); });
  return {APInt::getZero(Bits),
          APInt(Bits, 1),
          APInt::getAllOnes(Bits),
          APInt::getSignedMinValue(Bits),
          APInt::getSignedMaxValue(Bits),
          APInt::getOneBitSet(Bits, Bits - 2),
          APInt::getSplat(Bits, APInt(4, 0xb))};
}

bool allHold(const Laws &Stated) {
  return all_of(Stated.Assumed,
                [](Smt Law) { return Law.simplified().isTrue(); });
}

ArrayRef<StringRef> typesFor(char Letter) {
  static constexpr StringRef All[] = {"i1",   "i2",     "i3",    "i8",    "i65",
                                      "half", "bfloat", "float", "double"};
  return Letter == 'i' || Letter == 'I' ? ArrayRef(All).take_front(5)
         : Letter == 't'                ? ArrayRef(All)
                                        : ArrayRef(All).take_back(4);
}

bool obeys(const Solver &Z, const PrimitiveInfo &Function, Exactly &Lanes,
           unsigned Bits) {
  for (const APInt &A : samples(Bits))
    for (const APInt &B : samples(Bits)) {
      SmallVector<Smt> Operands;
      for (char Letter : Function.operands())
        Operands.push_back(Letter == 'n' ? Z.integer(1)
                                         : Z.bits(Operands.empty() ? A : B));
      Laws Stated(Z, Lanes);
      Smt Assumed = Stated.call(Function.Id, Operands, 0, 1);
      if (!Assumed.simplified().is(Lanes.call(Function.Id, Operands, 0, 1)) ||
          !allHold(Stated))
        return false;
    }
  return true;
}

/// The first type at which Function's laws fail for Computed, or nothing.
std::string firstFailure(const PrimitiveInfo &Function,
                         std::optional<Primitive> Computed = {}) {
  Solver Z(std::chrono::minutes(10), nullptr);
  char Yields = Function.Signature.back();
  for (StringRef From : typesFor(Function.Signature[0]))
    for (StringRef To : isUpper(Yields) ? typesFor(Yields) : ArrayRef(From)) {
      Exactly Lanes(Z, type(From), type(To));
      Lanes.Swapped = Computed;
      if (!obeys(Z, Function, Lanes, type(From).Bits))
        return From.str();
    }
  return "";
}

/// Whether the laws on chains of three lanes hold for every value and mask.
bool regroups(Primitive Function, StringRef Type) {
  Solver Z(std::chrono::minutes(10), nullptr);
  Exactly Lanes(Z, type(Type), type(Type));
  Laws Stated(Z, Lanes);
  auto Combine = [&](Smt A, Smt B) {
    return Lanes.call(Function, {A, B}, 0, 0);
  };
  Laws::Reduction Moved, Plain;
  SmallVector<Smt> Mask;
  for (int Lane = 0; Lane < 3; ++Lane) {
    for (Laws::Reduction *Chain : {&Moved, &Plain}) {
      Smt Part =
          Chain->Parts.emplace_back(Z.fresh(Z.bitsSort(type(Type).Bits)));
      Chain->Whole = Lane ? Combine(Chain->Whole, Part) : Part;
    }
    Mask.push_back(Z.fresh(Z.integerSort()));
  }
  Stated.reorder(Moved, Plain, Mask);
  SmallVector<Smt> Parts(reverse(Plain.Parts));
  Smt Holds =
      equal(Stated.regroup(Plain.Parts, Parts, Combine, true), Plain.Whole);
  for (Smt Law : Stated.Assumed)
    Holds = Holds && Law;
  return Z.solve(!Holds, Effort::Full).Impossible;
}

/// Whether the laws on reductions hold of any lanes, at these three lengths.
bool reduces(Primitive Function, unsigned First, unsigned Second,
             unsigned Third) {
  static Solver Z(std::chrono::hours(1), nullptr);
  Exactly Lanes(Z, type("i2"), type("i2"));
  auto Combine = [&](Smt A, Smt B) {
    return Lanes.call(Function, {A, B}, 0, 0);
  };
  auto Fold = [&](const char *Name, unsigned Count) {
    Smt Lane = Z.fresh(Z.integerSort());
    OpenFold Made{Function, Z.integer(Count), Lane,
                  Z.unknown(Name, Z.bitsSort(2), Lane)};
    Made.Whole = Made.at(Z.integer(0));
    for (unsigned Next = 1; Next < Count; ++Next)
      Made.Whole = Combine(Made.Whole, Made.at(Z.integer(Next)));
    return Made;
  };
  OpenFold A = Fold("a", First), B = Fold("b", Second), C = Fold("c", Third);
  auto Mask = [&](Smt Lane) { return Z.unknown("m", Z.integerSort(), Lane); };
  FoldLaws State(Z, Combine);
  return all_of(
      ArrayRef{State.inSameOrder(A, B), State.reversed(A, B),
               State.permuted(A, B, Mask), State.halved(A, B),
               State.joined(A, B, C), State.unrolled(A), State.uniform(A)},
      [](Smt Law) { return Z.solve(!Law, Effort::Great).Impossible; });
}

/// With both signs: every special case, and numbers that round or overflow.
SmallVector<APInt> floatSamples(const fltSemantics &Format) {
  SmallVector<APInt> All;
  for (const APFloat &Value :
       {APFloat::getZero(Format), APFloat::getSmallest(Format),
        APFloat::getOne(Format), APFloat(Format, 2), APFloat(Format, "0.3"),
        APFloat::getLargest(Format), APFloat::getInf(Format),
        APFloat::getSNaN(Format)})
    append_values(All, Value.bitcastToAPInt(), neg(Value).bitcastToAPInt());
  return All;
}

} // namespace

TEST_CASE("reductions obey their laws at each length") {
  for (const PrimitiveInfo &Function : primitives())
    if (Function.has(PrimitiveInfo::Associative) &&
        Function.has(PrimitiveInfo::Commutative))
      for (auto [First, Second, Third] :
           {std::tuple(1, 1, 1), {2, 1, 1}, {3, 3, 2}, {3, 1, 2}, {4, 2, 2}}) {
        INFO(Function.Name.str(), " of ", First, " and ", Second);
        CHECK(reduces(Function.Id, First, Second, Third));
      }
  CHECK_FALSE(reduces(Primitive::Subtract, 2, 2, 1));
}

TEST_CASE("the ratio of two widths is that of the lengths") {
  Solver Z(std::chrono::minutes(10), nullptr);
  constexpr int Most = 6;
  bool Holds = true;
  for (int All = 0; All < Most * Most * Most * Most * Most; ++All) {
    int Left = All;
    auto Next = [&] {
      return Z.integer(1 + std::exchange(Left, Left / Most) % Most);
    };
    Holds &=
        Laws::inverseRatio(Next(), Next(), Next(), Next(), Next()).isTrue();
  }
  CHECK(Holds);
}

TEST_CASE("float arithmetic is its special cases around its core") {
  Solver Z(std::chrono::minutes(10), nullptr);
  using enum Primitive;
  for (Scalar Type : {type("half"), type("bfloat"), type("double")})
    for (Primitive Function : {FloatAdd, FloatSubtract, FloatMultiply,
                               FloatDivide, FloatFused, FloatRoot}) {
      SmallVector<APInt> All = floatSamples(Type.semantics());
      size_t Arity = info(Function).operands().size(), Wrong = 0;
      // A third operand is tried at a sample of the triples.
      size_t Tuples = size_t{1} << 4 * Arity, Stride = Arity == 3 ? 11 : 1;
      for (size_t Tuple = 0; Tuple < Tuples; Tuple += Stride) {
        auto Operands = map_to_vector(seq(Arity), [&](size_t Position) {
          return All[(Tuple >> 4 * Position) % All.size()];
        });
        auto Terms = map_to_vector(
            Operands, [&](const APInt &Lane) { return Z.bits(Lane); });
        Wrong +=
            !splitIntoCases(Z, Exactly(Z, Type, Type), Function, Terms, 0, Type)
                 .simplified()
                 .is(Z.bits(computePrimitive(Function, Operands, Type, Type)));
      }
      INFO(info(Function).Name.str(), " of ", Type.name());
      CHECK(Wrong == 0);
    }
}

TEST_CASE("each primitive obeys the laws that it is given") {
  for (const PrimitiveInfo &Function : primitives()) {
    if (Function.has(PrimitiveInfo::HasNoBits))
      continue;
    INFO(Function.Name.str());
    CHECK(firstFailure(Function).empty());
    if (Function.has(PrimitiveInfo::Associative))
      CHECK((regroups(Function.Id, "i1") && regroups(Function.Id, "i3")));
  }
}

TEST_CASE("a law that a primitive lacks is found to fail") {
  CHECK(firstFailure(info(Primitive::Add), Primitive::Subtract) == "i2");
  CHECK(firstFailure(info(Primitive::FloatMultiply), Primitive::FloatDivide) ==
        "half");
  CHECK(firstFailure(info(Primitive::IsNaN), Primitive::IsZero) == "half");
  // In one bit, 1 is -1.
  CHECK(firstFailure(info(Primitive::MultiplyWraps),
                     Primitive::MultiplyOverflows) == "i1");
  CHECK_FALSE(regroups(Primitive::Subtract, "i3"));
}

TEST_CASE("the laws on 1 and -1 hold at every width") {
  struct Hidden : Exactly {
    using Exactly::Exactly;
    // Laws are stated only of a literal that is no numeral.
    Smt literal(Smt Number, unsigned Element) const override {
      Smt Bits = Exactly::literal(Number, Element);
      return Bits.with(Z3_mk_bvor(Bits.context(), Bits, Bits));
    }
  };
  Solver Z(std::chrono::minutes(10), nullptr);
  for (StringRef Name : typesFor('t')) {
    Hidden Lanes(Z, type(Name), type(Name));
    Laws Stated(Z, Lanes);
    for (int Number : {1, -1})
      Stated.literal(Z.integer(Number), 0);
    CHECK((!Stated.Assumed.empty() && allHold(Stated)));
  }
}

TEST_CASE("skipping a neutral float gives what the arithmetic does") {
  Solver Z(std::chrono::minutes(10), nullptr);
  Scalar Half = type("half");
  Exactly Lanes(Z, Half, Half);
  Smt Any = Z.fresh(Z.bitsSort(Half.Bits));
  constexpr uint16_t Zero = 0, MinusZero = 0x8000, One = 0x3c00;
  unsigned Skipped = 0;
  for (Primitive Function : {Primitive::FloatAdd, Primitive::FloatSubtract,
                             Primitive::FloatMultiply, Primitive::FloatDivide})
    for (uint16_t Bits : {Zero, MinusZero, One})
      for (bool First : {false, true}) {
        Smt Constant = Z.bits(APInt(Half.Bits, Bits));
        const Smt Operands[] = {First ? Constant : Any, First ? Any : Constant};
        Smt Short = Laws(Z, Lanes).skipNeutralFloat(Function, Operands, Half);
        if (!Short.isSet())
          continue;
        ++Skipped;
        Smt Long = computeBits(Z, Function, Operands, Half, Half);
        CHECK(Z.solve(!equal(Short, Long), Effort::Full, true).Impossible);
      }
  CHECK(Skipped == 6);
}
