// Where a primitive is left uninterpreted, the prover assumes the laws in
// Primitives.def. They must hold of what the primitive really computes.

#include "verify/smt/Bits.h"

#include <doctest/doctest.h>

using namespace llvm;
using namespace lanefold;

namespace {

/// Asks about one primitive at one type.
class Laws {
public:
  Laws(Solver &Z, const PrimitiveInfo &Function, Scalar Type,
       ArrayRef<APInt> Samples)
      : Z(Z), Function(Function), Type(Type), Samples(Samples) {}

  bool holds(PrimitiveInfo::Trait Law) const {
    return all_of(Samples, [&](const APInt &A) {
      if (Law != PrimitiveInfo::Commutative &&
          Law != PrimitiveInfo::Associative)
        return holdsOfConstant(Law, Z.bits(A));
      return all_of(Samples, [&](const APInt &B) {
        return holdsOfPair(Law, Z.bits(A), Z.bits(B));
      });
    });
  }

private:
  Smt call(Smt A, Smt B) const {
    return computeBits(Z, Function.Id, {A, B}, Type, Type);
  }

  bool holdsOfConstant(PrimitiveInfo::Trait Law, Smt A) const {
    Smt Zero = Z.bits(APInt::getZero(Type.Bits));
    Smt Constant =
        Law & (PrimitiveInfo::ZeroIsNeutral | PrimitiveInfo::ZeroGivesZero)
            ? Zero
        : Law == PrimitiveInfo::OnesAreNeutral
            ? Z.bits(APInt::getAllOnes(Type.Bits))
            : Z.bits(APInt(Type.Bits, 1));
    Smt Got = call(A, Constant);
    if (Function.Signature.back() == 'b')
      return Got.isFalse();
    return Got.is(
        Law & (PrimitiveInfo::OneGivesZero | PrimitiveInfo::ZeroGivesZero)
            ? Zero
            : A);
  }

  bool holdsOfPair(PrimitiveInfo::Trait Law, Smt A, Smt B) const {
    if (Law == PrimitiveInfo::Commutative)
      return call(A, B).is(call(B, A));
    return all_of(Samples, [&](const APInt &Third) {
      Smt C = Z.bits(Third);
      return call(call(A, B), C).is(call(A, call(B, C)));
    });
  }

  Solver &Z;
  const PrimitiveInfo &Function;
  Scalar Type;
  ArrayRef<APInt> Samples;
};

/// Every value of a narrow type, and the edges of a wide one. As floats, these
/// are both zeros, a denormal, NaNs of both signs and two ordinary numbers.
SmallVector<APInt> samples(unsigned Bits) {
  SmallVector<APInt> All;
  if (Bits <= 3) {
    for (unsigned Value = 0; Value < 1U << Bits; ++Value)
      All.emplace_back(Bits, Value);
    return All;
  }
  return {APInt::getZero(Bits),
          APInt(Bits, 1),
          APInt::getAllOnes(Bits),
          APInt::getSignedMinValue(Bits),
          APInt::getSignedMaxValue(Bits),
          APInt::getOneBitSet(Bits, Bits - 2),
          APInt::getSplat(Bits, APInt(4, 0xb))};
}

/// The first type at which Law fails for Function, or nothing.
std::string firstFailure(const PrimitiveInfo &Function,
                         PrimitiveInfo::Trait Law) {
  Solver Z(std::chrono::minutes(10), nullptr);
  SmallVector<StringRef> Types{"half", "bfloat", "float", "double"};
  if (Function.operands() == "ii")
    Types = {"i1", "i2", "i3", "i8", "i65"};
  for (StringRef Name : Types) {
    Scalar Type = *Scalar::named(Name);
    if (!Laws(Z, Function, Type, samples(Type.Bits)).holds(Law))
      return Name.str();
  }
  return "";
}

} // namespace

TEST_CASE("each primitive obeys the laws that it is given") {
  for (const PrimitiveInfo &Function : primitives())
    for (PrimitiveInfo::Trait Law :
         {PrimitiveInfo::Commutative, PrimitiveInfo::Associative,
          PrimitiveInfo::ZeroIsNeutral, PrimitiveInfo::OneIsNeutral,
          PrimitiveInfo::OnesAreNeutral, PrimitiveInfo::OneGivesZero,
          PrimitiveInfo::ZeroGivesZero}) {
      if (!Function.has(Law))
        continue;
      INFO(Function.Name.str(), ", law ", static_cast<unsigned>(Law));
      CHECK(firstFailure(Function, Law).empty());
    }
}

TEST_CASE("a law that a primitive lacks is found to fail") {
  CHECK(firstFailure(info(Primitive::Subtract), PrimitiveInfo::Commutative) ==
        "i2");
  CHECK(firstFailure(info(Primitive::Subtract), PrimitiveInfo::Associative) ==
        "i2");
  CHECK(firstFailure(info(Primitive::FloatDivide),
                     PrimitiveInfo::Commutative) == "half");
  // In one bit, 1 is -1.
  CHECK(firstFailure(info(Primitive::MultiplyOverflows),
                     PrimitiveInfo::OneIsNeutral) == "i1");
}

TEST_CASE("skipping a neutral float gives what the arithmetic does") {
  Solver Z(std::chrono::minutes(10), nullptr);
  Scalar Half = *Scalar::named("half");
  Smt Any = Z.fresh(Z.bitsSort(Half.Bits));
  constexpr uint16_t Zero = 0, MinusZero = 0x8000, One = 0x3c00;
  unsigned Skipped = 0;
  for (Primitive Function : {Primitive::FloatAdd, Primitive::FloatSubtract,
                             Primitive::FloatMultiply, Primitive::FloatDivide})
    for (uint16_t Bits : {Zero, MinusZero, One})
      for (bool First : {false, true}) {
        Smt Constant = Z.bits(APInt(Half.Bits, Bits));
        const Smt Operands[] = {First ? Constant : Any, First ? Any : Constant};
        Smt Short = skipNeutralFloat(Z, Function, Operands, Half);
        if (!Short.isSet())
          continue;
        ++Skipped;
        Smt Long = computeBits(Z, Function, Operands, Half, Half);
        CHECK(Z.solve(!equal(Short, Long), Effort::Full, true).Impossible);
      }
  CHECK(Skipped == 6);
}
