#include "grammar/ir/Contract.h"

#include "grammar/ir/Coverage.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

Typing Typing::of(const Body &Typed) {
  Typing Result;
  for (const ElementVariable &Element : Typed.Elements)
    Result.Elements.push_back(Element.Known);
  for (const ShapeVariable &Shape : Typed.Shapes)
    Result.Lengths.push_back(Shape.Known);
  return Result;
}

std::string ProofContract::limits(const Transform &Proved) const {
  SmallVector<std::string> Parts = describeTypes(Proved, Cases);
  for (const Step &Done : Proved.Steps) {
    const Expr *Test = Done.Value;
    while (Done.Kind == Step::Guard && Test->Kind == Expr::And)
      Test = (*Test)[1].Kind == Expr::LittleEndian ? &(*Test)[1] : &(*Test)[0];
    if (Test->Kind == Expr::LittleEndian)
      Parts.emplace_back("little-endian targets");
    else if (Test->Kind == Expr::Not && (*Test)[0].Kind == Expr::LittleEndian)
      Parts.emplace_back("big-endian targets");
  }
  if (Assumptions.contains({Assumption::IEEE}))
    Parts.emplace_back("functions that keep denormals");
  return join(Parts, "; ");
}

} // namespace lanefold
