// The part of RuleLowering that applies an operation, in a pattern or a result.

#include "grammar/ir/Temporaries.h"
#include "grammar/lower/RuleLowering.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

Term &RuleLowering::constant(const Expr &Value, Type Wanted, StringRef At,
                             const Twine &What) {
  Term &Lanes = Built.newTerm(Term::Lanes, Wanted, At);
  if (!Value.isList()) {
    Lanes.Value = &asLane(Value, Wanted.Element, At);
    return Lanes;
  }
  if (Value.Kind == Expr::Mask)
    fail(At, What + " must be a value, but '" + At + "' is a mask");
  Lanes.Value = &asLanes(Value, Wanted.Element);
  requireType({vectorShape(Built.count(Value)), Wanted.Element}, Wanted, At,
              What);
  return Lanes;
}

const Term &RuleLowering::operand(const Syntax &Tree, Type Wanted, bool IsIndex,
                                  const Twine &What) {
  if (Tree.Kind == Syntax::Annotated) {
    const Term &Subject = operand(Tree[0], Wanted, IsIndex, What);
    annotate(Subject, Tree);
    return Subject;
  }
  Meaning Given = lower(Tree);
  if (Given.Value) {
    requireType(Given.Value->Ty, Wanted, Tree.Span, What);
    return *Given.Value;
  }
  if (!IsIndex)
    return constant(asExpr(Given, Tree.Span), Wanted, Tree.Span, What);
  if (Given.Computed->Yields != Sort::Lane ||
      !Inferred.element(Given.Computed->Element).Known)
    requireElement(knownElement(Scalar::integer(limits::IntegerBits)),
                   Wanted.Element, Tree.Span);
  if (Given.Computed->Yields != Sort::Integer)
    return constant(asExpr(Given, Tree.Span), Wanted, Tree.Span, What);
  Term &Index = Built.newTerm(Term::ComputedIndex, Wanted, Tree.Span);
  Index.Value = Given.Computed;
  return Index;
}

void RuleLowering::mask(Term &Applied, const Syntax &Tree) {
  bool Binds = InPattern && Tree.Kind == Syntax::Name && !find(Tree.Text);
  const Expr *Given = nullptr;
  if (!Binds) {
    Meaning Value = lower(Tree);
    Given = Value.Computed;
    if (!Given || Given->Yields != Sort::IntegerList ||
        Given->Kind == Expr::Demand)
      fail(Tree.Span, "'" + Applied.Op->Name +
                          "' takes a mask here, but this is " +
                          describe(Value));
    requireType({vectorShape(Built.count(*Given)), Applied.Ty.Element},
                Applied.Ty, Tree.Span, "a vector with this mask");
    Applied.Mask = Given;
    if (!InPattern || Given->Kind == Expr::Mask)
      return;
  }
  Expr &Mask = Built.newExpr(Expr::Mask, Sort::IntegerList, Tree.Span);
  Mask.Number = static_cast<int64_t>(Built.Masks.size());
  Mask.Shape = Applied.Ty.Shape;
  Built.Masks.push_back(Binds && Tree.Text != "_" ? Tree.Text : "");
  Applied.Mask = &Mask;
  if (Binds)
    declare(Tree.Text, Mask);
  else
    guard(equal(Mask, *Given, Tree.Span));
}

void RuleLowering::flags(Term &Applied, const Syntax &List) {
  unsigned Dropped = 0;
  for (const Syntax &Entry : drop_begin(List.Children)) {
    if (Entry.Kind == Syntax::Call && Entry[0].isName("flags") && !InPattern) {
      Applied.Inherited = Applied.Op->Flags;
      for (const Syntax &From : drop_begin(Entry.Children))
        repeat(From, [&](const Syntax &Copy) {
          const Term *Source = lower(Copy).Value;
          if (!Source || Source->Kind != Term::Apply || !Source->InPattern)
            fail(Copy.Span, "'flags' takes matched operations, as in "
                            "'x @ add(a, b)'");
          if (Source->Op->Kind == Operation::Phi ||
              Source->Op->Kind == Operation::Traced)
            fail(Copy.Span, "'" + Source->Op->Name +
                                "' has no flags; name an operation, as in "
                                "'phi(x @ add(a, b))'");
          Applied.FlagsFrom.push_back(Source);
        });
      if (Applied.FlagsFrom.empty())
        fail(Entry.Span, "'flags' takes at least one matched operation");
      continue;
    }
    bool Drops = Entry.Kind == Syntax::Unary && Entry.Text == "not";
    StringRef Name = Drops ? Entry[0].Span : Entry.Span;
    unsigned Named = flagsNamed(Name);
    if (!Named || (Drops && InPattern))
      fail(Entry.Span, "expected a flag such as 'nsw', or in a result "
                       "'flags(x)' or 'not nsw'" +
                           suggestion(Name, flagNames(~0U)));
    if (!Drops && (Named & ~Applied.Op->Flags))
      fail(Name, "'" + Applied.Op->Name + "' has no flag '" + Name + "'");
    (Drops ? Dropped : Applied.Flags) |= Named;
  }
  for (const Term *Source : Applied.FlagsFrom)
    Applied.Inherited &= Source->Op->Flags;
  Applied.Inherited &= ~Dropped;
}

void RuleLowering::repeat(const Syntax &Tree,
                          function_ref<void(const Syntax &)> Visit) {
  if (Tree.Kind != Syntax::Pack) {
    Visit(Tree);
    return;
  }
  if (!PackSize)
    fail(Tree.Text, "the pattern has no '...' for this one to follow");
  SaveAndRestore Outer(Pack);
  for (Pack = 0; Pack < *PackSize; ++Pack)
    Visit(Tree[0]);
}

const Operation *RuleLowering::chosen(StringRef Name) const {
  for (auto [Variable, Op] : Built.Choices)
    if (Variable == Name && !inFunction())
      return Op;
  return nullptr;
}

SmallVector<const Operation *, 2> RuleLowering::candidates(const Syntax &Call) {
  StringRef Name = calleeName(Call);
  const Operation *Choice = chosen(Name);
  if (!Choice && InPattern && Scope.findFunction(Name, *File).first)
    fail(Name,
         "'" + Name + "' is a function, and a pattern is made of operations");
  if (!Choice && !Scope.isOperation(Name))
    unknownCallee(Name, *File, Scope);
  SmallVector<const Operation *, 2> All =
      Scope.operationsNamed(Choice ? Choice->Name : Name);
  if (All.empty())
    fail(Name, "");
  ArrayRef<Syntax> Given = ArrayRef(Call.Children).drop_front();
  auto Packs = static_cast<int>(count_if(
      Given, [](const Syntax &Node) { return Node.Kind == Syntax::Pack; }));
  int Plain = static_cast<int>(Given.size()) - Packs;
  if (Packs == 1 && InPattern && !PackSize)
    PackSize = std::max(static_cast<int>(All[0]->arity()) - Plain, 0);
  size_t Count = Plain + Packs * PackSize.value_or(1);
  size_t Usual = All[0]->arity();
  erase_if(All, [&](const Operation *Op) { return Op->arity() != Count; });
  if (All.empty())
    fail(Call.Span, "'" + Name + "' takes " + Twine(Usual) + " operands, not " +
                        Twine(Count));
  return All;
}

const Expr &RuleLowering::aboutTypesOf(const Term &Applied,
                                       const Expr &Formal) {
  auto Operands = map_to_vector(Formal.Operands, [&](const Expr *Operand) {
    return &aboutTypesOf(Applied, *Operand);
  });
  Expr &New =
      Built.newExpr(Formal.Kind, Formal.Yields, Applied.Where, Operands);
  New.Number = Formal.Number;
  if (Formal.Kind == Expr::Length)
    New.Shape = Applied.Shapes[Formal.Shape];
  if (Formal.Kind == Expr::Width)
    New.Element = Applied.Elements[Formal.Element];
  return New;
}

void RuleLowering::settleTemporaries(const Term &Applied) {
  const Operation &Op = *Applied.Op;
  auto Settled = map_to_vector(Applied.Elements, [&](unsigned Element) {
    return Inferred.element(Element).Known;
  });
  lanefold::settleTemporaries(Op, Settled);
  // Each open type multiplies the cases of a proof, so like terms share theirs.
  auto IsAlike = [&](const std::unique_ptr<Term> &Other) {
    return Other->Op == &Op &&
           all_of(seq<unsigned>(Op.Elements.size()), [&](unsigned Element) {
             return isTemporary(Op, Element) || Op.Elements[Element].Known ||
                    &Inferred.element(Other->Elements[Element]) ==
                        &Inferred.element(Applied.Elements[Element]);
           });
  };
  const Term &First = **find_if(Built.Terms, IsAlike);
  for (auto [Element, Known] : enumerate(Settled))
    if (isTemporary(Op, Element))
      requireElement(Applied.Elements[Element],
                     Known ? knownElement(*Known) : First.Elements[Element],
                     Applied.Where);
}

Term &RuleLowering::apply(const Syntax &Call) {
  SmallVector<const Operation *, 2> Ops = candidates(Call);
  return apply(Call, *Ops[Overloads.choose(Ops.size())]);
}

Term &RuleLowering::apply(const Syntax &Call, const Operation &Op) {
  Term &Applied = Built.newTerm(Term::Apply, {}, Call.Span);
  Applied.Op = &Op;
  if (StringRef Name = calleeName(Call); chosen(Name))
    Applied.OpVariable = Name;
  for (ShapeVariable Shape : Op.Shapes)
    Applied.Shapes.push_back(Inferred.newShape({"", Shape.Kind, Shape.Known}));
  for (const ElementVariable &Element : Op.Elements)
    Applied.Elements.push_back(
        Inferred.newElement({"", Element.Kinds, Element.Known}));
  auto Here = [&](Type Ty) {
    return Type{Applied.Shapes[Ty.Shape], Applied.Elements[Ty.Element]};
  };
  Applied.Ty = Here(Op.Result);

  for (const Syntax &Argument : drop_begin(Call.Children))
    repeat(Argument, [&](const Syntax &Copy) {
      size_t Position = Applied.Operands.size();
      if (Position == Op.Operands.size()) {
        mask(Applied, Copy);
        return;
      }
      const Term &Parameter = *Op.Operands[Position];
      std::string What =
          ("operand '" + Parameter.Name + "' of '" + Op.Name + "'").str();
      Type Wanted = Here(Parameter.Ty);
      bool IsIndex = Op.isIndex(Position);
      Applied.Operands.push_back(InPattern
                                     ? &pattern(Copy, Wanted, IsIndex, What)
                                     : &operand(Copy, Wanted, IsIndex, What));
      Applied.Size += Applied.Operands.back()->Size;
    });
  constexpr unsigned MostParts = 16 * limits::PatternOperations;
  if (Applied.Size > MostParts)
    fail(Call.Span, "written out, this value has more than " +
                        Twine(MostParts) + " parts");
  if (Call[0].Kind == Syntax::Subscript)
    flags(Applied, Call[0]);
  for (const Step &Definition : Op.Definitions)
    if (bool IsShape = Definition.Kind == Step::DefineShape;
        !InPattern &&
        Definition.Variable == (IsShape ? Op.Result.Shape : Op.Result.Element))
      define({Definition.Kind, &aboutTypesOf(Applied, *Definition.Value),
              IsShape ? Applied.Ty.Shape : Applied.Ty.Element});
  return Applied;
}

} // namespace lanefold
