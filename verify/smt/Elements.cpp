#include "verify/smt/Elements.h"

#include "verify/smt/Bits.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {

Z3_sort Elements::sort(unsigned Element) const {
  std::optional<Scalar> Known = known(Element);
  return Known ? Z.bitsSort(Known->Bits) : Z.opaqueSort("T" + Twine(Element));
}

Smt Elements::width(unsigned Element) const {
  std::optional<Scalar> Known = known(Element);
  return Known ? Z.integer(Known->Bits)
               : Z.unknown("bits" + Twine(Element), Z.integerSort());
}

Smt Elements::fromNumber(Smt Number, unsigned Element) {
  Z3_context C = Number.context();
  if (Z3_func_decl Function = Number.function();
      Function && Z3_get_decl_kind(C, Function) == Z3_OP_ITE) {
    SmallVector<Smt, 3> Parts = Number.arguments();
    return ite(Parts[0], fromNumber(Parts[1], Element),
               fromNumber(Parts[2], Element));
  }
  std::optional<int64_t> Value = Number.number();
  if (std::optional<Scalar> Known = known(Element)) {
    if (Value)
      return Z.bits(APInt(64, *Value, true).sextOrTrunc(Known->Bits));
    // Z3 is slow on int2bv, and most such numbers are shift amounts.
    Smt Bits = Number.with(Z3_mk_int2bv(C, Known->Bits, Number));
    for (unsigned Small = 0; Small < Known->Bits; ++Small)
      Bits = ite(equal(Number, Z.integer(Small)),
                 fromNumber(Z.integer(Small), Element), Bits);
    return Bits;
  }

  auto Lane = [&](Smt Of) { return Z.unknown("lane", sort(Element), Of); };
  if (Value && (*Value == 1 || *Value == -1)) {
    Smt One = Lane(Z.integer(1)), Ones = Lane(Z.integer(-1));
    Laws.push_back(!equal(Lane(Number), Lane(Z.integer(0))));
    Laws.push_back(
        equal(equal(One, Ones), equal(width(Element), Z.integer(1))));
  }
  return Lane(Number);
}

Smt Elements::floatLiteral(StringRef Digits, unsigned Element) const {
  std::optional<Scalar> Known = known(Element);
  return Known ? Z.bits(APFloat(Known->semantics(), Digits).bitcastToAPInt())
               : Z.unknown("float " + Digits, sort(Element));
}

Smt Elements::call(Primitive Function, ArrayRef<Smt> Operands, unsigned From,
                   unsigned To) {
  if (!Regroups || !info(Function).has(PrimitiveInfo::Associative))
    return apply(Function, Operands, From, To);
  SmallVector<Smt, 0> Parts;
  for (Smt Operand : Operands) {
    auto Chain = Chains.find(Operand.id());
    constexpr size_t LongestChain = 256;
    if (Chain != Chains.end() && Chain->second.first == Function &&
        Chain->second.second.size() < LongestChain)
      append_range(Parts, Chain->second.second);
    else
      Parts.push_back(Operand);
  }
  auto ById = [](Smt A, Smt B) { return A.id() < B.id(); };
  llvm::sort(Parts, ById);
  auto Combine = [&](ArrayRef<Smt> InOrder) {
    Smt Whole = InOrder[0];
    for (Smt Part : drop_begin(InOrder))
      Whole = apply(Function, {Whole, Part}, From, To);
    return Whole;
  };
  Smt Whole = Combine(Parts);
  // Sorting cannot line up lanes that an unknown mask picks.
  constexpr size_t MostPermuted = 4;
  if (!known(From))
    Laws.push_back(equal(Whole, Combine(Operands)));
  if (!known(From) && Operands.size() > 2 && Parts.size() <= MostPermuted)
    while (std::next_permutation(Parts.begin(), Parts.end(), ById))
      Laws.push_back(equal(Whole, Combine(Parts)));
  Chains.try_emplace(Whole.id(), Function, std::move(Parts));
  return Whole;
}

Smt Elements::apply(Primitive Function, ArrayRef<Smt> Operands, unsigned From,
                    unsigned To) {
  const PrimitiveInfo &Info = info(Function);
  std::optional<Scalar> In = known(From), Out = known(To);
  bool NumbersKnown = all_of(
      Operands, [](Smt Each) { return Each.width() || Each.isNumeral(); });
  if (!In || !Out || !NumbersKnown)
    return uninterpreted(Info, Operands, From, To);
  // Z3 makes a mask of such a remainder, as in a funnel shift.
  bool IsMask = Function == Primitive::Remainder && Operands[1].isNumeral() &&
                Operands[1].bits().isPowerOf2();
  if (Level == WithoutHeavy && Info.has(PrimitiveInfo::Heavy) && !IsMask &&
      !all_of(Operands, [](Smt Each) { return Each.isNumeral(); })) {
    if (Smt Same = skipNeutralFloat(Z, Function, Operands, *In); Same.isSet()) {
      UsedIEEE = true;
      return Same;
    }
    Approximated = true;
    return uninterpreted(Info, Operands, From, To);
  }
  UsedIEEE |= Info.has(PrimitiveInfo::Arithmetic);
  return computeBits(Z, Function, Operands, *In, *Out);
}

/// Number if it is not negative and Lane is not zero; else 0.
Smt Elements::natural(Smt Number, Smt Lane, unsigned From) {
  Smt Zero = Z.integer(0);
  return ite(equal(Lane, zero(From)) || Number < Zero, Zero, Number);
}

Smt Elements::uninterpreted(const PrimitiveInfo &Function,
                            ArrayRef<Smt> Operands, unsigned From,
                            unsigned To) {
  char Yields = Function.Signature.back();
  Z3_sort Sort = Yields == 'b'   ? Z.booleanSort()
                 : Yields == 'n' ? Z.integerSort()
                                 : sort(To);
  // half and bfloat share a sort, so the name must tell them apart.
  auto Format = [&](unsigned Element) {
    return known(Element).value_or(Scalar{}).Is;
  };
  std::string Name = (Function.Name + Twine(unsigned{Format(From)}) +
                      Twine(unsigned{Format(To)}))
                         .str();
  auto Call = [&](ArrayRef<Smt> On) { return Z.unknown(Name, Sort, On); };
  Smt Result = Call(Operands), A = Operands[0];
  auto Literal = [&](int Value) { return fromNumber(Z.integer(Value), From); };

  switch (Function.Id) {
  case Primitive::Unsigned:
    return natural(Result, A, From);
  case Primitive::Field:
    return natural(
        ite(Result < Z.integer(1 << Operands[2].number().value_or(0)), Result,
            Z.integer(0)),
        A, From);
  case Primitive::Sign:
    // A float has no lane -1, so the law costs it nothing.
    return !equal(A, Literal(0)) && (Result || equal(A, Literal(-1)));
  case Primitive::IsNaN:
  case Primitive::IsInfinite:
    return !equal(A, Literal(0)) && Result;
  case Primitive::Resize:
    Laws.push_back(width(To) < width(From) ||
                   equal(apply(Primitive::Unsigned, Result, To, To),
                         apply(Primitive::Unsigned, A, From, From)));
    break;
  case Primitive::MultiplyOverflows:
    // With one bit, 1 is also -1.
    for (Smt Factor : Operands)
      Laws.push_back(!Result || !equal(Factor, Literal(1)) ||
                     equal(Factor, Literal(-1)));
    break;
  default:
    break;
  }

  bool Commutes = Function.has(PrimitiveInfo::Commutative);
  if (Commutes)
    Laws.push_back(equal(Result, Call({Operands[1], A})));
  auto Law = [&](PrimitiveInfo::Trait Trait, int Second, bool GivesZero) {
    for (int Side = 0; Function.has(Trait) && Side <= int{Commutes}; ++Side) {
      Smt Gives = Yields == 'b' ? Z.boolean(false)
                  : GivesZero   ? Literal(0)
                                : Operands[Side];
      Smt Holds =
          !equal(Operands[1 - Side], Literal(Second)) || equal(Result, Gives);
      Laws.push_back(Holds);
    }
  };
  Law(PrimitiveInfo::ZeroIsNeutral, 0, false);
  Law(PrimitiveInfo::OneIsNeutral, 1, false);
  Law(PrimitiveInfo::OnesAreNeutral, -1, false);
  Law(PrimitiveInfo::OneGivesZero, 1, true);
  Law(PrimitiveInfo::ZeroGivesZero, 0, true);
  return Result;
}

} // namespace lanefold
