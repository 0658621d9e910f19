// `op` and `extend` declarations to IR.

#include "grammar/lower/Bindings.h"
#include "grammar/lower/ExprLowering.h"
#include "grammar/lower/Lower.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefold {
namespace {

class OperationLowering : public ExprLowering {
public:
  OperationLowering(Operation &Op, const SourceFile &File, Program &Scope)
      : ExprLowering(Op, File, Scope), Op(Op), Position(loopVariable(Op.Name)) {
  }

  void run(const Syntax &Tree) {
    for (const Syntax &Part : Tree.Children) {
      if (Part.Kind == Syntax::Modifier && Part.Text == "commutative")
        Op.Commutative = true;
      else if (Part.Kind == Syntax::Modifier)
        LanewiseShape = Inferred.newShape();
      else if (Part.Kind == Syntax::Parameter)
        parameter(Part);
      else if (Part.Kind == Syntax::Item)
        item(Part);
      else if (Part.Kind == Syntax::Binding && Part.Text == "builtin")
        builtin(Part[0]);
      else if (Part.Kind != Syntax::Binding)
        result(Part);
    }
    if (!Op.Lane && Op.Kind != Operation::Bitcast)
      fail(Op.Name, "'" + Op.Name + "' needs a line 'lane i = ...' or " +
                        "'value = ...' that says what it computes");
    if (Op.Commutative) {
      if (Op.Operands.size() < 2 || Op.MaskBound)
        fail(Op.Name, "a commutative operation has two operands and no mask");
      requireType(Op.Operands[1]->Ty, Op.Operands[0]->Ty, Op.Operands[1]->Where,
                  "the second operand of a commutative operation");
    }
    for (const Expr *Condition : reverse(PoisonIf))
      Op.Lane = &laneExpr(
          Expr::If, Op.Result.Element, Condition->Where,
          {Condition,
           &laneExpr(Expr::Poison, Op.Result.Element, Condition->Where),
           Op.Lane});
    for (const std::unique_ptr<Expr> &Part : Op.Exprs)
      if (is_contained({Expr::Undef, Expr::All, Expr::Map}, Part->Kind))
        fail(Part->Where, "a definition cannot use undef or compute a list");
    Inferred.finish(Op);
    checkTypesDetermined();
    Op.Rounds = rounds();
  }

private:
  Type valueType(const Syntax &Tree) {
    if (!LanewiseShape)
      return type(Tree);
    if (Tree.Kind == Syntax::VectorType)
      fail(Tree.Span, "a lanewise operation names only element types");
    return {*LanewiseShape, element(Tree)};
  }

  void parameter(const Syntax &Tree) {
    if (MaskParameter)
      fail(Tree.Span, "the mask must be the last parameter");
    if (Tree[0].Text == "mask") {
      if (LanewiseShape || Tree[0].Children.empty() || Op.Operands.empty())
        fail(Tree.Span, "write 'mask(bound)' after the operands of an "
                        "operation that is not lanewise");
      MaskParameter = &Tree;
      return;
    }
    if (Op.Operands.size() == limits::Operands)
      fail(Tree.Span,
           "an operation has at most " + Twine(limits::Operands) + " operands");
    bool IsIndex = Tree[0].Span == "index";
    Type Ty = IsIndex ? Type{Inferred.newShape({"", ShapeVariable::Single}),
                             Inferred.newElement({"", IntegerKind, {}})}
                      : valueType(Tree[0]);
    Term &Operand = Op.newTerm(Term::Input, Ty, Tree.Text);
    Operand.Name = Tree.Text;
    if (IsIndex) {
      Op.Indices |= 1U << Op.Operands.size();
      Expr &Number = Op.newExpr(Expr::Index, Sort::Integer, Tree.Text);
      Number.Subject = &Operand;
      declare(Tree.Text, Number);
    } else if (LanewiseShape) {
      const Expr &Lane = laneOf(Operand, Position, Tree.Text);
      declare(Tree.Text, Lane);
      // Never true, but poison if the lane is, which makes the result so.
      PoisonIf.push_back(&Op.newExpr(Expr::Not, Sort::Boolean, Tree.Text,
                                     &equal(Lane, Lane, Tree.Text)));
    } else {
      declare(Tree.Text, Operand);
    }
    Op.Operands.push_back(&Operand);
  }

  void result(const Syntax &Tree) {
    Op.Result = valueType(Tree);
    if (!MaskParameter)
      return;
    Op.MaskBound = &aboutTypes(integer((*MaskParameter)[0][0]));
    Expr &Mask = Op.newExpr(Expr::Mask, Sort::IntegerList, MaskParameter->Text);
    Mask.Shape = Op.Result.Shape;
    declare(MaskParameter->Text, Mask);
  }

  static const Expr &aboutTypes(const Expr &Value) {
    if (anyExpr(Value, [](const Expr &Part) {
          return Part.Subject || Part.Yields == Sort::Lane || Part.isList() ||
                 Part.Kind == Expr::HasFlag || Part.Kind == Expr::Variable;
        }))
      fail(Value.Where, "only lengths and widths can be used here");
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): Op owns it.
    return Value;
  }

  void item(const Syntax &Tree) {
    const Syntax &Value = Tree.Children.back();
    if (Tree.Text == "let") {
      declare(Tree[0].Text, lower(Value));
    } else if (Tree.Text == "where") {
      Op.Requirements.push_back(&aboutTypes(boolean(Value)));
    } else if (Tree.Text == "identity") {
      const Syntax &Digits =
          Value.Kind == Syntax::Unary && Value.Text == "-" ? Value[0] : Value;
      if (Digits.Kind != Syntax::Integer && Digits.Kind != Syntax::Float)
        fail(Value.Span, "an identity is a number, such as '0' or '-0.0'");
      Op.Identity = &Value;
    } else if (Tree.Text == "poison") {
      PoisonIf.push_back(&boolean(Value));
    } else if (Tree.Text == "traps") {
      const Expr &Traps = boolean(Value);
      Op.Traps = Op.Traps ? &Op.newExpr(Expr::Or, Sort::Boolean, Value.Span,
                                        {Op.Traps, &Traps})
                          : &Traps;
    } else {
      if (Op.Lane)
        fail(Tree.Text, "'" + Op.Name + "' already says what it computes");
      if (Tree.Text == "lane")
        declare(Tree[0].Text, Position);
      Op.Lane = &asLane(lower(Value), Op.Result.Element, Value.Span);
    }
  }

  void builtin(const Syntax &Name) {
    Op.Kind = StringSwitch<Operation::Builtin>(Name.Text)
                  .Case("bitcast", Operation::Bitcast)
                  .Case("traced", Operation::Traced)
                  .Case("phi", Operation::Phi)
                  .Default(Operation::Ordinary);
    // The name cannot be declared again, so only the shipped ones pass.
    if (Op.Kind == Operation::Ordinary || Name.Text != Op.Name)
      fail(Name.Span, "only the shipped operations can be builtin");
  }

  bool rounds() const {
    bool HasFloats = any_of(Op.Elements, [](const ElementVariable &Element) {
      return Element.Kinds & FloatKind;
    });
    return any_of(Op.Exprs, [&](const std::unique_ptr<Expr> &Part) {
      return Part->Kind == Expr::Call &&
             (Part->Function == Primitive::Opaque
                  ? HasFloats
                  : info(Part->Function).has(PrimitiveInfo::Arithmetic));
    });
  }

  /// The types of the operands and the result must settle all the others.
  void checkTypesDetermined() {
    for (const std::unique_ptr<Expr> &Part : Op.Exprs) {
      unsigned Element = Part->Element;
      if (Op.Elements[Element].Known || Element == Op.Result.Element ||
          any_of(Op.Operands, [&](const Term *Operand) {
            return Operand->Ty.Element == Element;
          }))
        continue;
      fail(Part->Where, "cannot tell the type of this lane");
    }
  }

  Meaning builtinName(const Syntax &Name) override {
    if (Name.Text == "choice") {
      Op.Chooses = true;
      return laneExpr(Expr::Choice, Op.Result.Element, Name.Text);
    }
    unsigned Flags = flagsNamed(Name.Text);
    if (!has_single_bit(Flags))
      return {};
    Op.Flags |= Flags;
    Expr &Test = Op.newExpr(Expr::HasFlag, Sort::Boolean, Name.Text);
    Test.Number = Flags;
    return Test;
  }

  Meaning builtinCall(const Syntax &Call) override {
    if (is_contained({"all", "any", "find"}, Call[0].Span))
      fail(Call[0].Span, "the only loop in a definition is 'fold'");
    if (!Call[0].isName("fold"))
      return {};
    ArrayRef<Syntax> Given = arguments(Call, 2);
    const PrimitiveInfo *Function = findPrimitive(Given[0].Span);
    if (!Function || !Function->has(PrimitiveInfo::Associative))
      fail(Given[0].Span,
           "'fold' takes an associative primitive, such as 'bv_add'");
    Expr &Fold = loop(Expr::Fold, Given[1]);
    if (Fold[0].Kind != Expr::Length)
      fail(Given[1].Span, "'fold' runs over the lanes of a vector");
    Fold.Function = Function->Id;
    requireElement(Fold.Element, Inferred.newElement({"", IntegerKind, {}}),
                   Given[1].Span);
    return Fold;
  }

  void checkReadable(const Term &, StringRef) override {}

  void checkCallable(const PrimitiveInfo &Function, StringRef At) override {
    if (Function.Id == Primitive::IsUndef)
      fail(At, "an operation cannot tell undef from the value that it takes");
    if (Function.Id == Primitive::IsPoison)
      Op.Freezes = true;
  }

  void define(Step Definition) override {
    fail(Definition.Value->Where, "an operation's types cannot be computed; "
                                  "name this, and relate it with 'where'");
  }

  Operation &Op;
  const Expr &Position;
  std::optional<unsigned> LanewiseShape;
  const Syntax *MaskParameter = nullptr;
  SmallVector<const Expr *> PoisonIf;
};

} // namespace

std::unique_ptr<Operation> lowerOperation(const Syntax &Tree,
                                          ArrayRef<const Syntax *> Extensions,
                                          const SourceFile &File,
                                          Program &Scope) {
  auto Op = std::make_unique<Operation>();
  Op->Name = Tree.Text;
  Op->Where = Tree.Span;
  OperationLowering(*Op, File, Scope).run(Tree);
  for (const Syntax &Part : Tree.Children)
    if (Part.Kind == Syntax::Binding && Part.Text != "builtin")
      Op->Bindings.push_back(lowerBinding(Part, *Op, File.Own));
  for (const Syntax *Extension : Extensions)
    for (const Syntax &Part : Extension->Children)
      Op->Bindings.push_back(lowerBinding(Part, *Op, true));
  if (Op->Bindings.empty() && Op->Kind == Operation::Ordinary)
    fail(Op->Name, "'" + Op->Name + "' needs an 'instruction' or 'intrinsic' " +
                       "line that says how LLVM spells it");
  return Op;
}

} // namespace lanefold
