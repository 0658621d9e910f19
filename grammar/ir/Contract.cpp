#include "grammar/ir/Contract.h"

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

/// Such as "1 to 64, 128".
static std::string ranges(const std::set<unsigned> &Numbers) {
  SmallVector<std::string> Parts;
  for (auto First = Numbers.begin(); First != Numbers.end();) {
    unsigned Last = *First;
    while (Numbers.contains(Last + 1))
      ++Last;
    if (Last < *First + 2)
      Last = *First;
    Parts.push_back(utostr(*First) +
                    (Last > *First ? " to " + utostr(Last) : ""));
    First = Numbers.upper_bound(Last);
  }
  return join(Parts, ", ");
}

static std::string nameOf(const Transform &In,
                          function_ref<bool(const Term &)> HasVariable) {
  const Term *Best = nullptr;
  for (const std::unique_ptr<Term> &Part : In.Terms)
    if (HasVariable(*Part) &&
        (!Best || (Best->Name.empty() && !Part->Name.empty())))
      Best = Part.get();
  if (!Best)
    return "a constant";
  if (!Best->Name.empty())
    return Best->Name.str();
  return Best->Op ? (Best->Op->Name + "(...)").str() : Best->Where.str();
}

std::string ProofContract::limits(const Transform &Proved) const {
  SmallVector<std::string> Parts;
  for (unsigned Id = 0; Id < Proved.Elements.size(); ++Id) {
    if (Proved.Elements[Id].Known || !Cases[0].Elements[Id])
      continue;
    std::set<unsigned> Widths;
    for (const Typing &Case : Cases)
      Widths.insert(Case.Elements[Id].value_or(Scalar{}).Bits);
    Parts.push_back(
        "lanes of " +
        nameOf(Proved, [&](const Term &T) { return T.Ty.Element == Id; }) +
        " with " + ranges(Widths) + " bits");
  }
  for (unsigned Id = 0; Id < Proved.Shapes.size(); ++Id) {
    if (Proved.Shapes[Id].Known || !Cases[0].Lengths[Id])
      continue;
    std::set<unsigned> Lengths;
    for (const Typing &Case : Cases)
      Lengths.insert(Case.Lengths[Id]);
    Parts.push_back(
        nameOf(Proved, [&](const Term &T) { return T.Ty.Shape == Id; }) +
        " with " + ranges(Lengths) + " lanes");
  }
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
