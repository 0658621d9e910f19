#include "grammar/ir/Clone.h"

using namespace llvm;

namespace lanefold {

const Expr &Cloner::clone(const Expr &Original) {
  if (const Expr *Earlier = Exprs.lookup(&Original))
    return *Earlier;
  Expr &New = Into.newExpr(Original.Kind, Original.Yields, Original.Where) =
      Original;
  for (const Expr *&Operand : New.Operands)
    Operand = &clone(*Operand);
  New.Subject = Terms.lookup(Original.Subject);
  return *(Exprs[&Original] = &New);
}

namespace {

/// Gives new numbers to the entries of a table, in the order asked for.
template <typename Entry> struct Renumbering {
  const std::vector<Entry> &Old;
  std::vector<Entry> &New;
  DenseMap<unsigned, unsigned> Numbers{};

  template <typename Number> void operator()(Number &Position) {
    auto [Found, IsNew] = Numbers.try_emplace(Position, New.size());
    if (IsNew)
      New.push_back(Old[Position]);
    Position = Found->second;
  }
};

void renumber(const Rule &Original, Rule &Copy) {
  Renumbering<ShapeVariable> Shape{Original.Shapes, Copy.Shapes};
  Renumbering<ElementVariable> Element{Original.Elements, Copy.Elements};
  Renumbering<StringRef> Mask{Original.Masks, Copy.Masks};
  for (const std::unique_ptr<Term> &Part : Copy.Terms) {
    Shape(Part->Ty.Shape);
    Element(Part->Ty.Element);
    for_each(Part->Shapes, std::ref(Shape));
    for_each(Part->Elements, std::ref(Element));
  }
  for (const std::unique_ptr<Expr> &Part : Copy.Exprs) {
    Shape(Part->Shape);
    Element(Part->Element);
    if (Part->Kind == Expr::Mask)
      Mask(Part->Number);
  }
  for (Step &Done : Copy.Steps)
    if (Done.Kind == Step::DefineShape)
      Shape(Done.Variable);
    else if (Done.Kind == Step::DefineWidth)
      Element(Done.Variable);
}

class RuleCloner : public Cloner {
public:
  RuleCloner(Rule &Copy, ArrayRef<const Term *> Swapped)
      : Cloner(Copy), Copy(Copy), Swapped(Swapped) {}

  const Term &cloneTerm(const Term &Original) {
    if (const Term *Earlier = Terms.lookup(&Original))
      return *Earlier;
    Term &New = Copy.newTerm(Original.Kind, Original.Ty, Original.Where);
    unsigned Id = New.Id;
    New = Original;
    New.Id = Id;
    Terms[&Original] = &New;
    if (Original.InPattern
            ? is_contained(Swapped, &Original)
            : Original.Op && Original.Op->Commutative &&
                  matched(*New.Operands[1]) < matched(*New.Operands[0]))
      std::swap(New.Operands[0], New.Operands[1]);
    for (const Term *&Other : concat<const Term *>(New.Operands, New.FlagsFrom))
      Other = &cloneTerm(*Other);
    sort(New.FlagsFrom,
         [](const Term *A, const Term *B) { return A->Id < B->Id; });
    for (const Expr **Computed : {&New.Value, &New.Mask})
      if (*Computed)
        *Computed = &clone(**Computed);
    return New;
  }

private:
  /// The new numbers of the pattern's terms in Root.
  SmallVector<unsigned> matched(const Term &Root) const {
    SmallVector<unsigned> Numbers;
    forEachTerm(Root, [&](const Term &Part) {
      if (Part.InPattern)
        Numbers.push_back(Terms.at(&Part)->Id);
    });
    sort(Numbers);
    return Numbers;
  }

  Rule &Copy;
  ArrayRef<const Term *> Swapped;
};

} // namespace

static std::unique_ptr<Rule> withHeadOf(const Rule &Original) {
  auto Copy = std::make_unique<Rule>();
  Copy->Kind = Original.Kind;
  Copy->Canonical = Original.Canonical;
  Copy->OnTrial = Original.OnTrial;
  Copy->Spreads = Original.Spreads;
  Copy->WinsTies = Original.WinsTies;
  Copy->Name = Original.Name;
  Copy->Where = Original.Where;
  Copy->LoopVariables = Original.LoopVariables;
  Copy->Demanding = Original.Demanding;
  Copy->Choices = Original.Choices;
  Copy->ResultWhere = Original.ResultWhere;
  return Copy;
}

std::unique_ptr<Rule> cloneWithPattern(const Rule &Original,
                                       const Term &Pattern) {
  std::unique_ptr<Rule> Copy = withHeadOf(Original);
  Copy->Shapes = Original.Shapes;
  Copy->Elements = Original.Elements;
  Copy->Masks = Original.Masks;
  Cloner Parts(*Copy);
  auto Add = [&](const Term &Old) {
    if (auto [Entry, IsNew] = Parts.Terms.try_emplace(&Old); IsNew) {
      Term &New = Copy->newTerm(Old.Kind, Old.Ty, Old.Where) = Old;
      New.Id = Copy->Terms.size() - 1;
      Entry->second = &New;
    }
  };
  for_each(make_pointee_range(Original.Terms), Add);
  forEachTerm(Pattern, Add);
  for (const std::unique_ptr<Term> &New : Copy->Terms) {
    for (const Term *&Other :
         concat<const Term *>(New->Operands, New->FlagsFrom))
      Other = Parts.Terms.at(Other);
    for (const Expr **Computed : {&New->Value, &New->Mask})
      if (*Computed)
        *Computed = &Parts.clone(**Computed);
  }
  Copy->Steps = Original.Steps;
  for (Step &Done : Copy->Steps)
    Done.Value = &Parts.clone(*Done.Value);
  Copy->Pattern = Parts.Terms.at(&Pattern);
  Copy->Result = Parts.Terms.at(Original.Result);
  return Copy;
}

std::unique_ptr<Rule> cloneRule(const Rule &Original,
                                ArrayRef<const Term *> Swapped) {
  std::unique_ptr<Rule> Copy = withHeadOf(Original);
  RuleCloner Parts(*Copy, Swapped);
  Copy->Pattern = &Parts.cloneTerm(*Original.Pattern);
  Copy->Steps = Original.Steps;
  for (Step &Done : Copy->Steps)
    Done.Value = &Parts.clone(*Done.Value);
  Copy->Result = &Parts.cloneTerm(*Original.Result);
  if (Original.Memory)
    Copy->Memory = &Parts.cloneTerm(*Original.Memory);
  renumber(Original, *Copy);
  return Copy;
}

} // namespace lanefold
