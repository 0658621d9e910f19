#include "grammar/analysis/Scalable.h"

using namespace llvm;

namespace lanefold {

SmallBitVector fixedShapes(const Rule &Written, const ProofContract &Assumed) {
  SmallBitVector Fixed(Written.Shapes.size());
  for (const std::unique_ptr<Term> &Part : Written.Terms)
    if (Part->Mask) {
      Fixed.set(Part->Ty.Shape);
      for (const Term *Operand : Part->Operands)
        Fixed.set(Operand->Ty.Shape);
    }
  if (Written.Demanding)
    Fixed.set(Written.Pattern->Ty.Shape);
  for (auto [Shape, Length] : enumerate(Assumed.Cases[0].Lengths))
    if (Length && !Written.Shapes[Shape].Known)
      Fixed.set(Shape);
  return Fixed;
}

/// Whether Part uses the loop's variable only to pick from a splat.
static bool ignoresPosition(const Expr &Part, const Expr &Loop) {
  auto IsPosition = [&](const Expr &Number) {
    return Number.Kind == Expr::Variable && Number.Number == Loop.Number;
  };
  if (Part.Kind == Expr::LaneOf && IsPosition(Part[0]))
    return Part.Subject->Ty.Shape == Loop[0].Shape;
  if (Part.Kind == Expr::At && IsPosition(Part[1])) {
    const Expr *List = &Part[0];
    while (List->Kind == Expr::Named)
      List = &(*List)[0];
    return List->Kind == Expr::Map && isUniform(*List) &&
           (*List)[0].Shape == Loop[0].Shape && ignoresPosition(*List, Loop);
  }
  return !IsPosition(Part) && all_of(Part.Operands, [&](const Expr *Operand) {
    return ignoresPosition(*Operand, Loop);
  });
}

bool isUniform(const Expr &Loop) {
  return Loop[0].Kind == Expr::Length && ignoresPosition(Loop[1], Loop);
}

std::optional<unsigned> scaleOf(const Term &Applied, size_t Operand) {
  if (Applied.Op->Offset != static_cast<int>(Operand))
    return std::nullopt;
  return Applied.Shapes[Applied.Op->OffsetShape];
}

} // namespace lanefold
