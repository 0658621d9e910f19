// The part of ExprLowering that deals with pointers, loads and stores.

#include "grammar/ir/Memory.h"
#include "grammar/lower/ExprLowering.h"

using namespace llvm;

namespace lanefold {

static Expr &memoryExpr(Body &Into, MemoryForm Form, Sort Yields, StringRef At,
                        ArrayRef<const Expr *> Operands = {}) {
  Expr &New = Into.newExpr(Expr::Memory, Yields, At, Operands);
  New.Number = static_cast<int64_t>(Form);
  return New;
}

const Expr &ExprLowering::pointer(const Syntax &Tree, bool InDefinition) {
  unsigned Element = Inferred.newElement({"", PointerKind, {}});
  Meaning Given = lower(Tree);
  if (InDefinition)
    return asLane(Given, Element, Tree.Span);
  if (!Given.Value || Given.Value->Kind != Term::Input)
    fail(Tree.Span, "expected a pointer that is a plain name from the pattern");
  requireType(Given.Value->Ty,
              {Inferred.newShape({"", ShapeVariable::Single}), Element},
              Tree.Span, "a pointer");
  Expr &New = memoryExpr(Into, MemoryForm::Pointer, Sort::Lane, Tree.Span);
  New.Subject = Given.Value;
  New.Element = Element;
  return New;
}

Meaning ExprLowering::memoryCall(const Syntax &Call, bool InDefinition) {
  const MemoryBuiltin *Builtin = findMemoryBuiltin(Call[0].Span);
  if (!Builtin)
    return {};
  if (!(InDefinition ? Builtin->InDefinitions : Builtin->InRules))
    fail(Call[0].Span,
         "'" + Builtin->Name + "' " +
             (InDefinition ? "is a fact, and only a rule can ask for one"
                           : "can only define an operation; a rule moves a "
                             "pointer with 'ptradd' or 'getelementptr'"));
  SmallVector<const Expr *, 3> Operands;
  for (auto [Letter, Argument] :
       zip(Builtin->Operands, arguments(Call, Builtin->Operands.size())))
    Operands.push_back(Letter == 'p' ? &pointer(Argument, InDefinition)
                                     : &integer(Argument));
  if (Builtin->Form == MemoryForm::Distance)
    define({Step::Guard, &memoryExpr(Into, MemoryForm::Related, Sort::Boolean,
                                     Call.Span, Operands)});
  Expr &New =
      memoryExpr(Into, Builtin->Form, Builtin->Yields, Call.Span, Operands);
  if (Builtin->Yields == Sort::Lane)
    New.Element = Operands[0]->Element;
  return New;
}

const Expr &ExprLowering::loaded(const Operation &Op, StringRef At) {
  Expr &New = memoryExpr(Into, MemoryForm::Loaded, Sort::Lane, At);
  New.Element = Op.Result.Element;
  return New;
}

void ExprLowering::access(Operation &Op, const Syntax &Item) {
  StringRef At = Item.Span;
  MemoryAccess &Access = Op.Access;
  if (Access.Kind != MemoryAccess::None)
    fail(Item.Text, "'" + Op.Name + "' already says what memory it touches");
  Access.Kind =
      Item.Text == "reads" ? MemoryAccess::Reads : MemoryAccess::Writes;
  Access.Address = &pointer(Item[0], true);
  Access.Consecutive = !anyExpr(*Access.Address, [](const Expr &Part) {
    return Part.Kind == Expr::Variable;
  });
  const Expr *Traps =
      &memoryExpr(Into, MemoryForm::Faults, Sort::Boolean, At, Access.Address);
  if (Item.Children.size() > 1) {
    Access.When = &boolean(Item[1]);
    Traps = &Into.newExpr(Expr::And, Sort::Boolean, At, {Access.When, Traps});
  }
  Op.Traps = Op.Traps
                 ? &Into.newExpr(Expr::Or, Sort::Boolean, At, {Op.Traps, Traps})
                 : Traps;

  // Narrower lanes share bytes, and the bytes of a pointer are no number.
  if (!Inferred.unifyElements(
          Op.Result.Element,
          Inferred.newElement({"", IntegerKind | FloatKind, {}})))
    fail(Item.Text, "only integers and floats can be loaded or stored");
  const Expr *IsWhole = nullptr;
  for (int64_t Bits : {8, 16, 32, 64}) {
    const Expr &Has =
        equal(width(Op.Result.Element, At), Into.integer(Bits, At), At);
    IsWhole = IsWhole
                  ? &Into.newExpr(Expr::Or, Sort::Boolean, At, {IsWhole, &Has})
                  : &Has;
  }
  Op.Requirements.push_back(IsWhole);
}

void ExprLowering::addMemory(Transform &Built) {
  if (!usesMemory(Built) &&
      none_of(Built.Terms, [](const std::unique_ptr<Term> &Part) {
        return Part->Op && usesMemory(*Part->Op);
      }))
    return;
  Term &Bytes = Built.newTerm(Term::Input,
                              {Inferred.newShape({"", ShapeVariable::Vector}),
                               knownElement(Scalar::integer(8))},
                              Built.Name);
  Bytes.Name = "memory";
  Bytes.InPattern = true;
  Built.Memory = &Bytes;
}

} // namespace lanefold
