// `op` and `extend` declarations to IR.

#include "grammar/ir/Temporaries.h"
#include "grammar/lower/Bindings.h"
#include "grammar/lower/ExprLowering.h"
#include "grammar/lower/Lower.h"
#include "grammar/lower/MemoryChecks.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

class OperationLowering : public ExprLowering {
public:
  OperationLowering(Operation &Op, const SourceFile &File, Program &Scope)
      : ExprLowering(Op, File, Scope), Op(Op), Position(loopVariable(Op.Name)) {
  }

  void run(const Syntax &Tree) {
    Expanding.push_back(&Tree);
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
        result(Part, Tree);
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
    if (Op.Lane)
      Op.Lane = &unlessPoison(*Op.Lane, PoisonIf);
    for (const std::unique_ptr<Expr> &Part : Op.Exprs)
      if (is_contained({Expr::Undef, Expr::All, Expr::Map}, Part->Kind))
        fail(Part->Where, "a definition cannot use undef or compute a list");
    Inferred.finish(Op);
    checkTypesDetermined();
    Op.Rounds = rounds();
  }

private:
  const Expr &unlessPoison(const Expr &Value,
                           ArrayRef<const Expr *> Conditions) {
    const Expr *Lane = &Value;
    for (const Expr *Condition : reverse(Conditions))
      Lane = &laneExpr(
          Expr::If, Value.Element, Condition->Where,
          {Condition, &laneExpr(Expr::Poison, Value.Element, Condition->Where),
           Lane});
    return *Lane;
  }

  /// Never true, but poison if Lane is.
  const Expr &passesPoison(const Expr &Lane, StringRef At) {
    return Op.newExpr(Expr::Not, Sort::Boolean, At, &equal(Lane, Lane, At));
  }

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
    bool IsOffset = Tree[0].Text == "offset" && !Tree[0].Children.empty(),
         IsIndex = IsOffset || Tree[0].Span == "index";
    if (IsOffset && std::exchange(OffsetLength, &Tree[0][0]))
      fail(Tree.Span, "an operation has at most one offset");
    if (IsOffset)
      Op.Offset = static_cast<int>(Op.Operands.size());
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
      PoisonIf.push_back(&passesPoison(Lane, Tree.Text));
    } else {
      declare(Tree.Text, Operand);
    }
    Op.Operands.push_back(&Operand);
  }

  void result(const Syntax &Tree, const Syntax &Whole) {
    Op.Result = valueType(Tree);
    for (const Syntax &Part : Whole.Children)
      if (Part.Kind == Syntax::Item && Part.Text == "lane") {
        declare(Part[0].Text, Position);
        break;
      }
    if (OffsetLength) {
      const Expr &Length = integer(*OffsetLength);
      if (Length.Kind != Expr::Length)
        fail(OffsetLength->Span, "'offset' takes the length of a vector");
      Op.OffsetShape = Length.Shape;
    }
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
    } else if (Tree.Text == "reads" || Tree.Text == "writes") {
      access(Op, Tree);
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
    // Any width that is wide enough shows whether the others follow from it.
    constexpr unsigned Wide = 1024;
    SmallVector<std::optional<Scalar>> Settled(Op.Elements.size());
    for (auto [Element, Known] : enumerate(Settled))
      if (!isTemporary(Op, Element))
        Known = Op.Elements[Element].Known.value_or(Scalar::integer(Wide));
    settleTemporaries(Op, Settled);
    for (const std::unique_ptr<Expr> &Part : Op.Exprs)
      if (!Settled[Part->Element])
        fail(Part->Where, "cannot tell the type of this lane");
  }

  Meaning builtinName(const Syntax &Name) override {
    if (Name.Text == "choice") {
      if (std::exchange(Op.Chooses, true) && Chooser != Inlined)
        fail(Name.Text, "a lane has one 'choice', which another operation in "
                        "this definition has taken");
      Chooser = Inlined;
      return laneExpr(Expr::Choice, Op.Result.Element, Name.Text);
    }
    if (Name.Text == "loaded")
      return loaded(Op, Name.Text);
    unsigned Flags = flagsNamed(Name.Text);
    if (!has_single_bit(Flags))
      return {};
    // Only instructions carry the flags of integer arithmetic.
    if (Inlined && !(Flags & FastMath))
      return Op.newExpr(Expr::Literal, Sort::Boolean, Name.Text);
    Op.Flags |= Flags;
    Expr &Test = Op.newExpr(Expr::HasFlag, Sort::Boolean, Name.Text);
    Test.Number = Flags;
    return Test;
  }

  Meaning builtinCall(const Syntax &Call) override {
    if (is_contained({"all", "any", "find"}, Call[0].Span))
      fail(Call[0].Span, "the only loop in a definition is 'fold'");
    if (auto [Callee, Home] = Scope.findOperation(Call[0].Span, *File);
        Callee && !isBuiltinCallee(Call[0].Span))
      return inlined(Call, *Callee, *Home);
    if (!Call[0].isName("fold"))
      return memoryCall(Call, /*InDefinition=*/true);
    ArrayRef<Syntax> Given = arguments(Call, 2);
    const PrimitiveInfo *Function = findPrimitive(Given[0].Span);
    bool OnFloats = Function && Function->Signature == "ff>f";
    if (!OnFloats && (!Function || !Function->has(PrimitiveInfo::Associative)))
      fail(Given[0].Span, "'fold' takes an associative primitive, such as "
                          "'bv_add', or one on two floats, such as 'fp_add'");
    Expr &Fold = loop(Expr::Fold, Given[1]);
    if (Fold[0].Kind != Expr::Length)
      fail(Given[1].Span, "'fold' runs over the lanes of a vector");
    Fold.Function = Function->Id;
    requireElement(
        Fold.Element,
        Inferred.newElement({"", OnFloats ? FloatKind : IntegerKind, {}}),
        Given[1].Span);
    return Fold;
  }

  /// What a lanewise operation gives on the lanes that Call passes it.
  const Expr &inlined(const Syntax &Call, const Syntax &Callee,
                      const SourceFile &Home) {
    auto Has = [&](Syntax::Form Kind, StringRef Keyword) {
      return any_of(Callee.Children, [&](const Syntax &Part) {
        return Part.Kind == Kind && Part.Text == Keyword;
      });
    };
    if (is_contained(Expanding, &Callee))
      fail(Call[0].Span, "'" + Callee.Text + "' is defined by itself");
    if (!Has(Syntax::Modifier, "lanewise") || Has(Syntax::Item, "traps") ||
        !Has(Syntax::Item, "value"))
      fail(Call[0].Span, "a definition can use only a lanewise operation that "
                         "has a 'value' line and cannot trap");
    SmallVector<const Expr *> Given;
    for (const Syntax &Argument :
         arguments(Call, count_if(Callee.Children, [](const Syntax &Part) {
                     return Part.Kind == Syntax::Parameter;
                   })))
      Given.push_back(&asExpr(lower(Argument), Argument.Span));

    SaveAndRestore Hidden(FirstVisible, Names.size());
    SaveAndRestore OwnTypes(ElementNames, {});
    SaveAndRestore InHome(File, &Home);
    // A `fn` lowers one call many times, each with a choice of its own.
    SaveAndRestore InCallee(Inlined, ++InlinedCalls);
    Expanding.push_back(&Callee);
    try {
      const Expr &Value = inlinedBody(Callee, Given);
      Expanding.pop_back();
      Names.resize(FirstVisible);
      return Value;
    } catch (const InputError &Error) {
      fail(Call.Span, "in '" + Callee.Text + "': " + Error.Message);
    }
  }

  const Expr &inlinedBody(const Syntax &Callee, ArrayRef<const Expr *> Given) {
    SmallVector<const Expr *> Conditions;
    const Expr *Value = nullptr;
    unsigned Result = 0;
    for (const Syntax &Part : Callee.Children) {
      if (Part.Kind == Syntax::Parameter) {
        const Expr &Lane =
            asLane(*Given.consume_front(), element(Part[0]), Part.Text);
        declare(Part.Text, Lane);
        Conditions.push_back(&passesPoison(Lane, Part.Text));
      } else if (Part.Kind == Syntax::ElementType ||
                 Part.Kind == Syntax::KindedType) {
        Result = element(Part);
      } else if (Part.Kind != Syntax::Item || Part.Text == "identity") {
        continue;
      } else if (Part.Text == "value") {
        Value = &asLane(lower(Part[0]), Result, Part[0].Span);
      } else if (Part.Text == "poison") {
        Conditions.push_back(&boolean(Part[0]));
      } else if (Part.Text == "let" || Part.Text == "where") {
        item(Part);
      }
    }
    return unlessPoison(*Value, Conditions);
  }

  void checkReadable(const Term &, StringRef) override {}

  void checkCallable(const PrimitiveInfo &Function, StringRef At) override {
    if (Function.Id == Primitive::IsUndef)
      fail(At, "an operation cannot tell undef from the value that it takes");
    if (Function.Id == Primitive::IsPoison)
      Op.Freezes = true;
  }

  void define(Step Definition) override {
    StringRef At = aboutTypes(*Definition.Value).Where;
    Op.Definitions.push_back(Definition);
    Op.Requirements.push_back(&equal(Definition.Kind == Step::DefineShape
                                         ? Op.length(Definition.Variable, At)
                                         : width(Definition.Variable, At),
                                     *Definition.Value, At));
  }

  Operation &Op;
  const Expr &Position;
  std::optional<unsigned> LanewiseShape;
  const Syntax *MaskParameter = nullptr, *OffsetLength = nullptr;
  /// Numbers the calls of other operations; 0 is the definition itself.
  unsigned InlinedCalls = 0, Inlined = 0, Chooser = 0;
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
      addBindings(Part, *Op, File.Own);
  for (const Syntax *Extension : Extensions)
    for (const Syntax &Part : Extension->Children)
      addBindings(Part, *Op, true);
  if (Op->Bindings.empty() && Op->Kind == Operation::Ordinary)
    fail(Op->Name, "'" + Op->Name + "' needs an 'instruction' or 'intrinsic' " +
                       "line that says how LLVM spells it");
  checkAccess(*Op);
  return Op;
}

} // namespace lanefold
