#include "gen/Patterns.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

using namespace llvm;

namespace lanefold {

std::vector<Place> places(const Rule &Of) {
  std::vector<Place> All;
  int Swaps = 0;
  auto Visit = [&](auto &Self, const Term &Here, int Parent,
                   unsigned Operand) -> void {
    bool Repeats =
        any_of(All, [&](const Place &Each) { return Each.Is == &Here; });
    // All members of a class get a bit, so that they can share their code.
    bool MaySwap = !Repeats && Here.Operands.size() >= 2 &&
                   (Here.Op->Commutative || !Here.OpVariable.empty());
    auto Position = static_cast<int>(All.size());
    All.push_back({&Here, Parent, Operand, MaySwap ? Swaps++ : -1, Repeats});
    for (auto [Index, Below] : enumerate(Here.Operands))
      if (!Repeats)
        Self(Self, *Below, Position, Index);
  };
  const Term &Root = *Of.Pattern;
  Visit(Visit, Root.Op->Is == Operation::Phi ? *Root.Operands[0] : Root, -1, 0);
  return All;
}

std::vector<unsigned> pathTo(ArrayRef<Place> All, size_t Position,
                             unsigned Swaps) {
  const Place &Here = All[Position];
  if (Here.Parent < 0)
    return {};
  std::vector<unsigned> Path = pathTo(All, Here.Parent, Swaps);
  int Swap = All[Here.Parent].Swap;
  Path.push_back(Here.Operand ^
                 (Swap >= 0 && Here.Operand < 2 && (Swaps >> Swap & 1)));
  return Path;
}

namespace {

/// Writes a commuted rule with everything numbered in order of appearance, so
/// that two give the same text only if they are the same rule.
class Canonical {
public:
  Canonical(const Rule &Of, ArrayRef<Place> All, unsigned Swaps) {
    for (const Place &Each : All)
      if (Each.Swap >= 0 && (Swaps >> Each.Swap & 1))
        Swapped.push_back(Each.Is);
    Text = term(*Of.Pattern, Of);
    for (const Step &Each : Of.Steps)
      Text +=
          utostr(Each.Is) + expr(*Each.Value, Of) +
          (Each.Is == Step::DefineShape   ? number(&Of.Shapes[Each.Variable])
           : Each.Is == Step::DefineWidth ? number(&Of.Elements[Each.Variable])
                                          : "");
    Text += term(*Of.Result, Of);
  }

  std::string Text;

private:
  std::string number(const void *Thing) {
    return "#" +
           utostr(Numbers.try_emplace(Thing, Numbers.size()).first->second);
  }

  std::string expr(const Expr &Of, const Rule &In) {
    std::string Parts = "(" + utostr(Of.Is) + " " +
                        utostr(static_cast<unsigned>(Of.Function)) +
                        Of.Name.str();
    Parts += number(&In.Shapes[Of.Shape]);
    Parts += number(&In.Elements[Of.Element]);
    Parts += Of.Is == Expr::Mask ? number(&In.Masks[Of.Number])
                                 : " " + itostr(Of.Number);
    if (Of.Of)
      Parts += number(Of.Of);
    for (const Expr *Operand : Of.Operands)
      Parts += expr(*Operand, In);
    return Parts + ")";
  }

  std::string term(const Term &Of, const Rule &In) {
    if (Of.InPattern && Numbers.contains(&Of))
      return number(&Of);
    const ShapeVariable &Shape = In.Shapes[Of.Ty.Shape];
    const ElementVariable &Element = In.Elements[Of.Ty.Element];
    std::string Head = "(" + (Of.InPattern ? number(&Of) : "") + " " +
                       utostr(Of.Is) + " " + utostr(Of.Flags) + " " +
                       utostr(Of.Inherited) + " " + utostr(Shape.Is) + " " +
                       utostr(Shape.Known) + " " + utostr(Element.Kinds) +
                       Element.Known.value_or(Scalar{}).name();
    Head += number(&Shape);
    Head += number(&Element);
    if (Of.Op)
      Head += Of.Op->Name;
    for (const Expr *Computed : {Of.Value, Of.Mask})
      if (Computed)
        Head += expr(*Computed, In);
    auto Operands = Of.Operands;
    if (is_contained(Swapped, &Of))
      std::swap(Operands[0], Operands[1]);
    SmallVector<std::string> Parts, Sources;
    for (const Term *Operand : Operands)
      Parts.push_back(term(*Operand, In));
    if (!Of.InPattern && Of.Op && Of.Op->Commutative && Parts[1] < Parts[0])
      std::swap(Parts[0], Parts[1]);
    for (const Term *Source : Of.FlagsFrom)
      Sources.push_back(number(Source));
    sort(Sources);
    return Head + join(Sources, "") + join(Parts, ",") + ")";
  }

  SmallVector<const Term *> Swapped;
  DenseMap<const void *, unsigned> Numbers;
};

} // namespace

std::vector<unsigned> commutations(const Rule &Of) {
  std::vector<Place> All = places(Of);
  std::vector<unsigned> Orders{0};
  for (const Place &Each : All)
    if (Each.Swap >= 0 && Each.Is->Op->Commutative)
      for (size_t Earlier = 0, Count = Orders.size(); Earlier < Count;
           ++Earlier)
        Orders.push_back(Orders[Earlier] | 1U << Each.Swap);
  if (Orders.size() == 1)
    return Orders;
  std::set<std::string> Seen;
  std::vector<unsigned> Distinct;
  for (unsigned Swaps : Orders)
    if (Seen.insert(Canonical(Of, All, Swaps).Text).second)
      Distinct.push_back(Swaps);
  return Distinct;
}

} // namespace lanefold
