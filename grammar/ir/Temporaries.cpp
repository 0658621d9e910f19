#include "grammar/ir/Temporaries.h"

#include "llvm/ADT/SmallSet.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanefold {

bool isTemporary(const Operation &Op, unsigned Element) {
  return !Op.Elements[Element].Known && Element != Op.Result.Element &&
         none_of(Op.Operands, [&](const Term *Operand) {
           return Operand->Ty.Element == Element;
         });
}

static std::optional<int64_t>
valueOf(const Expr &Number, ArrayRef<std::optional<Scalar>> Elements) {
  if (Number.Kind == Expr::Literal)
    return Number.Number;
  if (std::optional<Scalar> Known = Elements[Number.Element];
      Number.Kind == Expr::Width)
    return Known ? std::optional<int64_t>(Known->Bits) : std::nullopt;
  if (Number.Operands.size() != 2)
    return std::nullopt;
  std::optional<int64_t> Left = valueOf(Number[0], Elements),
                         Right = valueOf(Number[1], Elements);
  if (!Left || !Right)
    return std::nullopt;
  switch (Number.Kind) {
  case Expr::Add:
    return checkedAdd(*Left, *Right);
  case Expr::Subtract:
    return checkedSub(*Left, *Right);
  case Expr::Multiply:
    return checkedMul(*Left, *Right);
  case Expr::Divide:
    if (*Right > 0)
      return divideFloorSigned(*Left, *Right);
    [[fallthrough]];
  default:
    return std::nullopt;
  }
}

void settleTemporaries(const Operation &Op,
                       MutableArrayRef<std::optional<Scalar>> Elements) {
  constexpr int64_t Widest = 1 << 16;
  // Any later definition of a width is only a requirement.
  SmallSet<unsigned, 2> Defined;
  for (const Step &Definition : Op.Definitions)
    if (Definition.Kind == Step::DefineWidth &&
        isTemporary(Op, Definition.Variable) &&
        Defined.insert(Definition.Variable).second)
      if (int64_t Bits = valueOf(*Definition.Value, Elements).value_or(0);
          Bits > 0 && Bits <= Widest)
        Elements[Definition.Variable] = Scalar::integer(Bits);
}

} // namespace lanefold
