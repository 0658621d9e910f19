#include "grammar/analysis/Correspondence.h"

using namespace llvm;

namespace lanefold {

static const Expr &unnamed(const Expr &Part) {
  const Expr *Meant = &Part;
  while (Meant->Kind == Expr::Named)
    Meant = Meant->Operands[0];
  return *Meant;
}

static void forEachSide(const Expr &Test,
                        function_ref<void(const Expr &)> Visit) {
  if (unnamed(Test).Kind != Expr::And) {
    Visit(unnamed(Test));
    return;
  }
  for (const Expr *Side : unnamed(Test).Operands)
    forEachSide(*Side, Visit);
}

void forEachGuard(const Rule &Subject, function_ref<void(const Expr &)> Visit) {
  for (const Step &Done : Subject.Steps)
    if (Done.Kind == Step::Guard)
      forEachSide(*Done.Value, Visit);
}

bool Correspondence::shape(unsigned Mine, unsigned Other) {
  const ShapeVariable &Wanted = General.Shapes[Mine],
                      &Given = Special.Shapes[Other];
  if (Wanted.Kind != ShapeVariable::Either && Wanted.Kind != Given.Kind)
    return false;
  if (Wanted.Known)
    return Wanted.Known == Given.Known;
  unsigned Earlier = Shapes.try_emplace(Mine, Other).first->second;
  return Earlier == Other ||
         (Given.Known && Special.Shapes[Earlier].Known == Given.Known &&
          Special.Shapes[Earlier].Kind == Given.Kind);
}

bool Correspondence::element(unsigned Mine, unsigned Other) {
  const ElementVariable &Wanted = General.Elements[Mine],
                        &Given = Special.Elements[Other];
  if (Wanted.Known)
    return Wanted.Known == Given.Known;
  unsigned Earlier = Elements.try_emplace(Mine, Other).first->second;
  return !(Given.Kinds & ~Wanted.Kinds) &&
         (Earlier == Other ||
          (Given.Known && Special.Elements[Earlier].Known == Given.Known));
}

bool Correspondence::same(const Expr &MineAsWritten,
                          const Expr &OtherAsWritten) {
  const Expr &Mine = unnamed(MineAsWritten), &Other = unnamed(OtherAsWritten);
  if (Mine.Kind != Other.Kind || Mine.Yields != Other.Yields ||
      Mine.Function != Other.Function ||
      Terms.lookup(Mine.Subject) != Other.Subject)
    return false;
  bool Alike = true;
  switch (Mine.Kind) {
  case Expr::Map:
  case Expr::All:
  case Expr::Any:
  case Expr::Find:
    Loops[Mine.Number] = Other.Number;
    break;
  case Expr::Variable:
    return Loops.lookup_or(Mine.Number, -1) == Other.Number;
  case Expr::Mask:
    return Masks.lookup_or(Mine.Number, -1) == Other.Number;
  case Expr::Length:
    return shape(Mine.Shape, Other.Shape);
  case Expr::Width:
  case Expr::ToLane:
    Alike = element(Mine.Element, Other.Element);
    break;
  default:
    Alike = Mine.Number == Other.Number && Mine.Name == Other.Name;
  }
  return Alike &&
         equal(Mine.Operands, Other.Operands,
               [&](const Expr *A, const Expr *B) { return same(*A, *B); });
}

bool Correspondence::operands(const Term &Mine, const Term &Other,
                              bool (Correspondence::*Test)(const Term &,
                                                           const Term &)) {
  if (Mine.Op != Other.Op || (Mine.Flags & ~Other.Flags))
    return false;
  size_t Swap = Mine.Op->Commutative ? Swaps.choose(2) : 0;
  for (auto [Position, Operand] : enumerate(Mine.Operands))
    if (!(this->*Test)(*Operand,
                       *Other.Operands[Position ^ (Position < 2 ? Swap : 0)]))
      return false;
  return true;
}

bool Correspondence::matches(const Term &Pattern, const Term &Other) {
  if (auto [Earlier, IsNew] = Terms.try_emplace(&Pattern, &Other); !IsNew)
    return Earlier->second == &Other;
  if (!shape(Pattern.Ty.Shape, Other.Ty.Shape) ||
      !element(Pattern.Ty.Element, Other.Ty.Element))
    return false;
  if (Pattern.Kind == Term::Input ||
      (Pattern.Kind == Term::Constant && Other.Kind == Term::Lanes))
    return true;
  if (Pattern.Kind != Other.Kind)
    return false;
  if (Pattern.Kind != Term::Apply)
    return !Pattern.Value || same(*Pattern.Value, *Other.Value);
  return operands(Pattern, Other, &Correspondence::matches) &&
         (!Pattern.Mask ||
          Masks.try_emplace(Pattern.Mask->Number, Other.Mask->Number)
                  .first->second == Other.Mask->Number);
}

bool Correspondence::covers() {
  bool Covered = matches(*General.Pattern, *Special.Pattern);
  // A step that gives a length or width to a type of the pattern is a guard.
  for (const Step &Mine : General.Steps) {
    const auto &Bound = Mine.Kind == Step::DefineShape ? Shapes : Elements;
    if (Mine.Kind == Step::DefineShape || Mine.Kind == Step::DefineWidth)
      Covered = Covered && any_of(Special.Steps, [&](const Step &Other) {
                  return Mine.Kind == Other.Kind &&
                         Bound.lookup_or(Mine.Variable, Other.Variable) ==
                             Other.Variable &&
                         same(*Mine.Value, *Other.Value);
                });
  }
  forEachGuard(General, [&](const Expr &Mine) {
    if (std::exchange(Covered, false))
      forEachGuard(Special, [&](const Expr &Other) {
        Covered = Covered || same(Mine, Other);
      });
  });
  return Covered;
}

bool Correspondence::builds(const Term &Built, const Term &Other) {
  if (Built.InPattern)
    return Terms.lookup(&Built) == &Other;
  if (Built.Kind != Other.Kind || !shape(Built.Ty.Shape, Other.Ty.Shape) ||
      !element(Built.Ty.Element, Other.Ty.Element))
    return false;
  if (Built.Kind != Term::Apply)
    return same(*Built.Value, *Other.Value);
  return all_of(Built.FlagsFrom,
                [&](const Term *Source) {
                  const Term *Same = Terms.lookup(Source);
                  return Same == &Other || is_contained(Other.FlagsFrom, Same);
                }) &&
         operands(Built, Other, &Correspondence::builds) &&
         (!Built.Mask || same(*Built.Mask, *Other.Mask));
}

} // namespace lanefold
