#include "grammar/lower/Types.h"

using namespace llvm;

namespace lanefold {

unsigned Types::newShape(ShapeVariable Constraints) {
  if (Constraints.Kind == ShapeVariable::Single)
    Constraints.Known = 1;
  ShapeParents.push_back(Shapes.size());
  Shapes.push_back(Constraints);
  return ShapeParents.back();
}

unsigned Types::newElement(ElementVariable Constraints) {
  if (Constraints.Known)
    Constraints.Kinds = Constraints.Known->kind();
  ElementParents.push_back(Elements.size());
  Elements.push_back(Constraints);
  return ElementParents.back();
}

unsigned Types::root(const std::vector<unsigned> &Parents, unsigned Id) {
  while (Parents[Id] != Id)
    Id = Parents[Id];
  return Id;
}

bool Types::unifyShapes(unsigned A, unsigned B) {
  auto [First, Second] =
      std::minmax({root(ShapeParents, A), root(ShapeParents, B)});
  ShapeVariable &Kept = Shapes[First];
  const ShapeVariable &Other = Shapes[Second];
  if ((Kept.Kind && Other.Kind && Kept.Kind != Other.Kind) ||
      (Kept.Known && Other.Known && Kept.Known != Other.Known))
    return false;
  Kept.Kind = std::max(Kept.Kind, Other.Kind);
  Kept.Known = std::max(Kept.Known, Other.Known);
  if (Kept.Name.empty())
    Kept.Name = Other.Name;
  ShapeParents[Second] = First;
  return true;
}

bool Types::unifyElements(unsigned A, unsigned B) {
  auto [First, Second] =
      std::minmax({root(ElementParents, A), root(ElementParents, B)});
  ElementVariable &Kept = Elements[First];
  const ElementVariable &Other = Elements[Second];
  if (!(Kept.Kinds & Other.Kinds) ||
      (Kept.Known && Other.Known && Kept.Known != Other.Known))
    return false;
  Kept.Kinds &= Other.Kinds;
  if (!Kept.Known)
    Kept.Known = Other.Known;
  if (Kept.Name.empty())
    Kept.Name = Other.Name;
  ElementParents[Second] = First;
  return true;
}

std::string Types::typeName(const ShapeVariable &Shape,
                            const ElementVariable &Element) {
  std::string Lane = Element.Name.empty() ? "_" : Element.Name.str();
  if (Element.Known)
    Lane = Element.Known->name();
  else if (Element.Kinds == IntegerKind)
    Lane = "integer " + Lane;
  else if (Element.Kinds == FloatKind)
    Lane = "floating " + Lane;
  if (Shape.Kind == ShapeVariable::Single)
    return Lane == "_" ? "a scalar" : Lane;
  std::string Length = Shape.Name.empty() ? "_" : Shape.Name.str();
  if (Shape.Known)
    Length = std::to_string(Shape.Known);
  return "<" + Length + " x " + Lane +
         (Shape.Kind == ShapeVariable::Either ? ">?" : ">");
}

Types::Numbering Types::renumber(Body &Into) const {
  auto Compact = [](const auto &Parents, const auto &From, auto &To) {
    std::vector<unsigned> Numbers;
    for (unsigned Id = 0; Id < Parents.size(); ++Id) {
      bool IsRoot = Parents[Id] == Id;
      Numbers.push_back(IsRoot ? To.size() : Numbers[Parents[Id]]);
      if (IsRoot)
        To.push_back(From[Id]);
    }
    return Numbers;
  };
  Numbering New{Compact(ShapeParents, Shapes, Into.Shapes),
                Compact(ElementParents, Elements, Into.Elements)};
  for (const std::unique_ptr<Expr> &Node : Into.Exprs) {
    Node->Shape = New.Shapes[Node->Shape];
    Node->Element = New.Elements[Node->Element];
  }
  for (const std::unique_ptr<Term> &Node : Into.Terms) {
    Node->Ty = New.of(Node->Ty);
    for (unsigned &Shape : Node->Shapes)
      Shape = New.Shapes[Shape];
    for (unsigned &Element : Node->Elements)
      Element = New.Elements[Element];
  }
  return New;
}

void Types::Numbering::update(MutableArrayRef<Step> Steps) const {
  for (Step &Next : Steps)
    if (Next.Kind == Step::DefineShape)
      Next.Variable = Shapes[Next.Variable];
    else if (Next.Kind == Step::DefineWidth)
      Next.Variable = Elements[Next.Variable];
}

void Types::finish(Operation &Into) const {
  Numbering New = renumber(Into);
  Into.Result = New.of(Into.Result);
  Into.OffsetShape = New.Shapes[Into.OffsetShape];
  New.update(Into.Definitions);
}

void Types::finish(Rule &Into) const { renumber(Into).update(Into.Steps); }

} // namespace lanefold
