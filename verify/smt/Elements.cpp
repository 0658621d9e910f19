#include "verify/smt/Elements.h"

#include "verify/smt/Bits.h"
#include "verify/smt/FloatLaws.h"
#include "verify/smt/Symbolic.h"

#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace lanefold {

SmtSort Elements::Uninterpreted::sort(unsigned Element) const {
  std::optional<Scalar> Known = Types.Elements[Element];
  return Known ? Z.bitsSort(Known->Bits) : Z.opaqueSort("T" + Twine(Element));
}

Smt Elements::Uninterpreted::width(unsigned Element) const {
  std::optional<Scalar> Known = Types.Elements[Element];
  return Known ? Z.integer(Known->Bits) : symbolic::width(Z, sort(Element));
}

Smt Elements::Uninterpreted::literal(Smt Number, unsigned Element) const {
  std::optional<Scalar> Known = Types.Elements[Element];
  if (!Known)
    return symbolic::literal(Z, Number, sort(Element));
  if (std::optional<int64_t> Value = Number.number())
    return Z.bits(APInt(64, *Value, true).sextOrTrunc(Known->Bits));
  // Z3 is slow on int2bv, and most such numbers are shift amounts.
  Smt Bits = Number.with(Z3_mk_int2bv(Number.context(), Known->Bits, Number));
  for (unsigned Small = 0; Small < Known->Bits; ++Small)
    Bits = ite(equal(Number, Z.integer(Small)),
               literal(Z.integer(Small), Element), Bits);
  return Bits;
}

Smt Elements::Uninterpreted::call(Primitive Function, ArrayRef<Smt> Operands,
                                  unsigned From, unsigned To) const {
  char Yields = info(Function).Signature.back();
  SmtSort Sort = Yields == 'b'   ? Z.booleanSort()
                 : Yields == 'n' ? Z.integerSort()
                                 : sort(To);
  if (symbolic::isOnIntegers(Function))
    return symbolic::call(Z, Function, Operands, Sort);
  // half and bfloat share a sort, so the name must tell them apart.
  auto Format = [&](unsigned Element) {
    return unsigned{Types.Elements[Element].value_or(Scalar{}).Kind};
  };
  return Z.unknown(info(Function).Name + Twine(Format(From)) +
                       Twine(Format(To)),
                   Sort, Operands);
}

Smt Elements::fromNumber(Smt Number, unsigned Element) {
  if (Level == Symbolic && !Number.applies(Z3_OP_ITE))
    return Number.number() ? Open.literal(Number, Element)
                           : symbolic::literal(Z, Number, sort(Element));
  if (!Number.applies(Z3_OP_ITE))
    return Assumptions.literal(Number, Element);
  SmallVector<Smt, 3> Parts = Number.arguments();
  return ite(Parts[0], fromNumber(Parts[1], Element),
             fromNumber(Parts[2], Element));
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
  Smt Whole = Assumptions.regroup(
      Operands, Parts,
      [&](Smt A, Smt B) { return apply(Function, {A, B}, From, To); },
      !known(From) && Level != Symbolic);
  Chains.try_emplace(Whole.id(), Function, std::move(Parts));
  return Whole;
}

Smt Elements::apply(Primitive Function, ArrayRef<Smt> Operands, unsigned From,
                    unsigned To) {
  const PrimitiveInfo &Info = info(Function);
  std::optional<Scalar> In = known(From), Out = known(To);
  bool NumbersKnown = all_of(Operands, [](Smt Operand) {
    return Operand.width() || Operand.isNumeral();
  });
  // A choice between constants is better computed than built as a circuit, or
  // than left as an unknown product.
  auto IsOpen = [](Smt Operand) { return !Operand.isNumeral(); };
  auto IsLiteral = [](Smt Arm) {
    return Arm.isNumeral() ||
           symbolic::meaning(Arm).Kind == symbolic::Meaning::Literal;
  };
  const Smt *Choice = find_if(Operands, [&](Smt Operand) {
    return Operand.applies(Z3_OP_ITE) &&
           all_of(drop_begin(Operand.arguments()), IsLiteral);
  });
  if (Choice != Operands.end() &&
      (Level == Symbolic
           ? Function == Primitive::Multiply
           : In && Out && NumbersKnown && Info.has(PrimitiveInfo::Heavy) &&
                 count_if(Operands, IsOpen) == 1)) {
    SmallVector<Smt, 3> Parts = Choice->arguments();
    auto Given = [&](Smt Arm) {
      SmallVector<Smt, 3> Constants(Operands);
      Constants[Choice - Operands.begin()] = Arm;
      return apply(Function, Constants, From, To);
    };
    return ite(Parts[0], Given(Parts[1]), Given(Parts[2]));
  }
  if (Level == Symbolic && symbolic::isOnIntegers(Function))
    return Open.call(Function, Operands, From, To);
  if (!In || !Out || !NumbersKnown || Level == Symbolic)
    return Assumptions.call(Function, Operands, From, To);

  // Z3 makes a mask of such a remainder, as in a funnel shift.
  bool IsMask = Function == Primitive::Remainder && Operands[1].isNumeral() &&
                Operands[1].bits().isPowerOf2();
  bool MayFlush =
      Level == AnyEnvironment && Info.has(PrimitiveInfo::Arithmetic);
  bool IsSlow = Level != Exact && Info.has(PrimitiveInfo::Heavy) && !IsMask &&
                any_of(Operands, IsOpen);
  if (!MayFlush && !IsSlow)
    return computeBits(Z, Function, Operands, *In, *Out);
  if (Level == FloatCases && Info.has(PrimitiveInfo::Arithmetic)) {
    Smt Cases = splitIntoCases(Z, Open, Function, Operands, From, *In);
    Approximate |= Cases.isSet();
    return Cases.isSet() ? Cases
                         : computeBits(Z, Function, Operands, *In, *Out);
  }
  if (Smt Same = MayFlush
                     ? Smt()
                     : Assumptions.skipNeutralFloat(Function, Operands, *In);
      Same.isSet())
    return Same;
  Approximate = true;
  return Assumptions.call(Function, Operands, From, To);
}

} // namespace lanefold
