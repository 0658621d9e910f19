#include "verify/smt/Laws.h"

#include "verify/smt/Bits.h"

#include "llvm/ADT/APFloat.h"

#include <numeric>

using namespace llvm;

namespace lanefold {

Smt Laws::literal(Smt Number, unsigned Element) {
  auto Literal = [&](int Value) {
    return Lanes.literal(Z.integer(Value), Element);
  };
  Smt Lane = Lanes.literal(Number, Element);
  if (!Lane.isNumeral() && (Number.number() == 1 || Number.number() == -1)) {
    Assumed.push_back(!equal(Lane, Literal(0)));
    Assumed.push_back(equal(equal(Literal(1), Literal(-1)),
                            equal(Lanes.width(Element), Z.integer(1))));
  }
  return Lane;
}

Smt Laws::call(Primitive Function, ArrayRef<Smt> Operands, unsigned From,
               unsigned To) {
  Smt Result = Lanes.call(Function, Operands, From, To), Zero = Z.integer(0);
  auto Kind = [&](Smt Lane, int Value) {
    return equal(Lane, literal(Z.integer(Value), From));
  };
  auto Natural = [&](Smt Number) {
    return ite(Kind(Operands[0], 0) || Number < Zero, Zero, Number);
  };
  switch (Function) {
  case Primitive::Unsigned:
    return Natural(Result);
  case Primitive::Field:
    return Natural(
        ite(Result < Z.integer(1 << Operands[2].number().value_or(0)), Result,
            Zero));
  case Primitive::Sign:
    return !Kind(Operands[0], 0) && (Result || Kind(Operands[0], -1));
  case Primitive::IsNaN:
  case Primitive::IsInfinite:
    return !Kind(Operands[0], 0) && Result;
  case Primitive::Resize:
    Assumed.push_back(
        Lanes.width(To) < Lanes.width(From) ||
        equal(call(Primitive::Unsigned, Result, To, To),
              call(Primitive::Unsigned, Operands[0], From, From)));
    break;
  case Primitive::MultiplyOverflows:
    // With one bit, 1 is also -1.
    for (Smt Factor : Operands)
      Assumed.push_back(!Result || !Kind(Factor, 1) || Kind(Factor, -1));
    break;
  default:
    break;
  }
  assumeTraits(info(Function), Operands, From, To);
  return Result;
}

void Laws::assumeTraits(const PrimitiveInfo &Function, ArrayRef<Smt> Operands,
                        unsigned From, unsigned To) {
  struct OnConstant {
    PrimitiveInfo::Trait Trait;
    int Constant;
    bool GivesZero;
  };
  constexpr OnConstant All[] = {{PrimitiveInfo::ZeroIsNeutral, 0, false},
                                {PrimitiveInfo::OneIsNeutral, 1, false},
                                {PrimitiveInfo::OnesAreNeutral, -1, false},
                                {PrimitiveInfo::OneGivesZero, 1, true},
                                {PrimitiveInfo::ZeroGivesZero, 0, true}};
  Smt Result = Lanes.call(Function.Id, Operands, From, To);
  bool Commutes = Function.has(PrimitiveInfo::Commutative);
  if (Commutes)
    Assumed.push_back(equal(
        Result, Lanes.call(Function.Id, {Operands[1], Operands[0]}, From, To)));
  for (auto [Trait, Constant, GivesZero] : All)
    for (int Side = 0; Function.has(Trait) && Side <= int{Commutes}; ++Side) {
      Smt Gives = Function.Signature.back() == 'b' ? Z.boolean(false)
                  : GivesZero                      ? literal(Z.integer(0), From)
                                                   : Operands[Side];
      Smt Applies =
          equal(Operands[1 - Side], literal(Z.integer(Constant), From));
      Assumed.push_back(!Applies || equal(Result, Gives));
    }
}

Smt Laws::regroup(ArrayRef<Smt> Operands, MutableArrayRef<Smt> Parts,
                  Combiner Combine, bool Permutes) {
  auto Chain = [&](ArrayRef<Smt> InOrder) {
    return std::accumulate(InOrder.begin() + 1, InOrder.end(), InOrder[0],
                           Combine);
  };
  auto ById = [](Smt A, Smt B) { return A.id() < B.id(); };
  sort(Parts, ById);
  Smt Whole = Chain(Parts);
  auto AssumeEqual = [&](Smt Other) { Assumed.push_back(equal(Whole, Other)); };
  if (Permutes)
    AssumeEqual(Chain(Operands));
  // Sorting cannot line up lanes that an unknown mask picks.
  constexpr size_t MostPermuted = 4;
  if (Permutes && Operands.size() > 2 && Parts.size() <= MostPermuted)
    while (std::next_permutation(Parts.begin(), Parts.end(), ById))
      AssumeEqual(Chain(Parts));
  return Whole;
}

void Laws::reorder(const Reduction &Moved, const Reduction &Plain,
                   ArrayRef<Smt> Mask) {
  Smt Onto = Z.boolean(true);
  for (auto [From, Wanted] : enumerate(Plain.Parts)) {
    Smt Taken = Z.boolean(false),
        Position = Z.integer(static_cast<int64_t>(From));
    for (auto [Entry, Part] : zip_equal(Mask, Moved.Parts))
      Taken = Taken || (equal(Entry, Position) && equal(Part, Wanted));
    Onto = Onto && Taken;
  }
  Assumed.push_back(!Onto || equal(Moved.Whole, Plain.Whole));
}

Smt Laws::inverseRatio(Smt WideLength, Smt WideBits, Smt NarrowLength,
                       Smt NarrowBits, Smt Parts) {
  return !equal(WideLength * WideBits, NarrowLength * NarrowBits) ||
         equal(equal(WideBits, Parts * NarrowBits),
               equal(NarrowLength, Parts * WideLength));
}

Smt Laws::skipNeutralFloat(Primitive Function, ArrayRef<Smt> Operands,
                           Scalar Type) const {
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
  return ite(computeBits(Z, IsNaN, Operands[Swapped], Type, Type),
             Z.bits(APFloat::getQNaN(Semantics).bitcastToAPInt()),
             Operands[Swapped]);
}

} // namespace lanefold
