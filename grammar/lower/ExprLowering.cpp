// The part of ExprLowering that deals with names, literals and operators.

#include "grammar/lower/ExprLowering.h"

#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

ExprLowering::ExprLowering(Body &Into, const SourceFile &File, Program &Scope)
    : Into(Into), Scope(Scope), File(&File) {
  if (Scope.isSpent())
    fail(Into.Name, "");
  // Nodes that have no shape or element refer to variable 0.
  Inferred.newShape({"", ShapeVariable::Single});
  knownElement(Scalar::integer(1));
}

ExprLowering::~ExprLowering() {
  Scope.spend(Lowered + Into.Terms.size() + Into.Exprs.size(), Into.Name);
}

ExprLowering::Declared *ExprLowering::find(StringRef Name) {
  for (Declared &Entry : reverse(drop_begin(Names, FirstVisible)))
    if (Entry.Name == Name && (Entry.Pack == NoPack || Entry.Pack == Pack))
      return &Entry;
  return nullptr;
}

void ExprLowering::declare(StringRef Name, Meaning Denoted, int InPack) {
  if (Name == "_")
    return;
  if (find(Name))
    fail(Name, "'" + Name + "' already has a meaning here; use another name");
  if (isLiteralName(Name))
    fail(Name, "'" + Name + "' is a literal, and cannot name anything else");
  Names.push_back({Name, Denoted, InPack});
}

Meaning ExprLowering::lower(const Syntax &Tree) {
  SaveAndRestore Nested(Depth, Depth + 1);
  if (Depth > limits::Nesting)
    fail(Tree.Span, "expression is nested more than " + Twine(limits::Nesting) +
                        " levels deep");
  if (++Lowered > limits::ExpansionSteps)
    fail(Tree.Span, "expression expands to more than " +
                        Twine(limits::ExpressionNodes) + " parts");
  switch (Tree.Kind) {
  case Syntax::Name:
    return name(Tree);
  case Syntax::Integer:
  case Syntax::Float:
    return number(Tree, false);
  case Syntax::Parenthesized:
    return lower(Tree[0]);
  case Syntax::List:
    return list(Tree);
  case Syntax::Call:
    return call(Tree);
  case Syntax::Unary:
    return unary(Tree);
  case Syntax::Binary:
    return binary(Tree);
  case Syntax::Conditional:
    return conditional(Tree);
  case Syntax::Subscript: {
    if (Tree.Children.size() != 2)
      fail(Tree.Span, "a subscript is one number");
    Meaning Sequence = lower(Tree[0]);
    return at(Sequence, integer(Tree[1]), Tree.Span);
  }
  case Syntax::Annotated: {
    Meaning Subject = lower(Tree[0]);
    if (Subject.Computed && !Subject.Computed->isList() &&
        Tree[1].Kind != Syntax::VectorType && Tree[1].Text != "type")
      return asLane(Subject, element(Tree[1]), Tree[0].Span);
    annotate(Subject, Tree);
    return Subject;
  }
  case Syntax::Bind:
  case Syntax::Constant:
    fail(Tree.Span, "only a pattern can bind a name with '@' or 'const'");
  case Syntax::Generator:
    fail(Tree.Span, "'for' belongs in '[...]', 'all', 'any' or 'find'");
  case Syntax::Pack:
    fail(Tree.Span, "'...' belongs in the operands of an operation");
  default:
    fail(Tree.Span, "a string cannot be used here");
  }
}

const Expr &ExprLowering::boolean(const Syntax &Tree) {
  const Expr &Value = asExpr(lower(Tree), Tree.Span);
  if (Value.Yields == Sort::Boolean)
    return Value;
  if (Value.Yields != Sort::Lane ||
      !Inferred.unifyElements(Value.Element, knownElement(Scalar::integer(1))))
    fail(Tree.Span,
         Twine("expected a condition, but this is ") + describe(Value));
  return equal(Value, Into.integer(1, Tree.Span), Tree.Span);
}

Meaning ExprLowering::name(const Syntax &Tree) {
  StringRef Name = Tree.Text;
  if (Declared *Found = find(Name)) {
    Found->Used = true;
    return Found->Kind;
  }
  if (Name == "poison" || Name == "undef")
    return laneExpr(Name == "poison" ? Expr::Poison : Expr::Undef,
                    Inferred.newElement(), Name);
  if (Name == "true" || Name == "false") {
    Expr &Truth = Into.newExpr(Expr::Literal, Sort::Boolean, Name);
    Truth.Number = Name == "true";
    return Truth;
  }
  if (Meaning Builtin = builtinName(Tree))
    return Builtin;
  if (Name == "_")
    fail(Name, "'_' matches anything in a pattern, and has no value here");
  SmallVector<StringRef> Known{"poison", "undef"};
  for (const Declared &Entry : drop_begin(Names, FirstVisible))
    Known.push_back(Entry.Name);
  if (is_contained(Known, Name))
    fail(Name, "'" + Name + "' was bound under '...', so use it under '...'");
  fail(Name, "'" + Name + "' is not bound by the pattern or by a 'let'" +
                 suggestion(Name, Known));
}

const Expr &ExprLowering::number(const Syntax &Tree, bool Negative) {
  StringRef Digits = Tree.Text;
  if (Tree.Kind == Syntax::Float) {
    constexpr size_t MostDigits = 40;
    if (Digits.size() > MostDigits)
      fail(Digits,
           "number is longer than " + Twine(MostDigits) + " characters");
    Expr &New = laneExpr(Expr::FloatLiteral,
                         Inferred.newElement({"", FloatKind, {}}), Digits);
    New.Name = Negative ? Into.intern("-" + Digits.str()) : Digits;
    return New;
  }
  int64_t Value = 0;
  unsigned Radix = Digits.consume_front("0x") ? 16 : 10;
  if (Digits.getAsInteger(Radix, Value))
    fail(Tree.Text, "number is too large; the largest is 2^63 - 1");
  return Into.integer(Negative ? -Value : Value, Tree.Text);
}

const Expr &ExprLowering::unary(const Syntax &Tree) {
  StringRef At = Tree.Span;
  if (Tree.Text == "not")
    return Into.newExpr(Expr::Not, Sort::Boolean, At, {&boolean(Tree[0])});
  if (Tree.Text == "~")
    return primitive(info(Primitive::Not), lower(Tree[0]), At);
  if (Tree[0].Kind == Syntax::Integer || Tree[0].Kind == Syntax::Float)
    return number(Tree[0], true);
  const Expr &Zero = Into.integer(0, At);
  const Expr &Operand = asExpr(lower(Tree[0]), Tree[0].Span);
  if (Operand.Yields == Sort::Lane)
    return primitive(info(Primitive::Subtract), {Zero, Operand}, At);
  return Into.newExpr(Expr::Subtract, Sort::Integer, At,
                      {&Zero, &asInteger(Operand, Tree[0].Span)});
}

static bool isComparison(const Syntax &Tree) {
  return Tree.Kind == Syntax::Binary &&
         is_contained({"==", "!=", "<", "<=", ">", ">="}, Tree.Text);
}

const Expr &ExprLowering::equal(Meaning LeftSide, Meaning RightSide,
                                StringRef At) {
  const Expr *Left = &asExpr(LeftSide, At), *Right = &asExpr(RightSide, At);
  if (Left->isList() && Right->isList()) {
    const Expr &Position = loopVariable(At), &Count = Into.count(*Left);
    const Expr &Alike =
        equal(at(*Left, Position, At), at(*Right, Position, At), At);
    return Into.newExpr(Expr::And, Sort::Boolean, At,
                        {&equal(Count, Into.count(*Right), At),
                         &loop(Expr::All, Position, Count, Alike, At)});
  }
  if (Left->Yields == Sort::Lane || Right->Yields == Sort::Lane) {
    unsigned Element = Inferred.newElement();
    Left = &asLane(*Left, Element, Left->Where);
    Right = &asLane(*Right, Element, Right->Where);
    if (Left->Kind == Expr::Poison || Right->Kind == Expr::Poison ||
        Left->Kind == Expr::Undef || Right->Kind == Expr::Undef)
      fail(At, "test a lane with 'is_poison' or 'is_undef', not with '=='");
  } else if (Left->Yields != Right->Yields) {
    fail(At, Twine("cannot compare ") + describe(*Left) + " with " +
                 describe(*Right));
  }
  return Into.newExpr(Expr::Equal, Sort::Boolean, At, {Left, Right});
}

/// An operand of an operator. IfValue says what to do about an LLVM value.
const Expr &ExprLowering::side(const Syntax &Tree, const char *IfValue) {
  Meaning Given = lower(Tree);
  if (Given.Value && Given.Value->Kind == Term::Apply)
    fail(Tree.Span, IfValue);
  return asExpr(Given, Tree.Span);
}

const Expr &ExprLowering::binary(const Syntax &Tree) {
  StringRef Sign = Tree.Text, At = Tree.Span;
  if (Sign == "and" || Sign == "or")
    return Into.newExpr(Sign == "and" ? Expr::And : Expr::Or, Sort::Boolean, At,
                        {&boolean(Tree[0]), &boolean(Tree[1])});
  if (isComparison(Tree) && isComparison(Tree[0]))
    fail(Sign, "comparisons do not chain; write '" + Tree[0].Span + " and " +
                   Tree[0][1].Span + " " + Sign + " " + Tree[1].Span + "'");

  const char *IfValue = "an operator cannot take an LLVM value; apply an "
                        "operation, as in 'add(a, b)'";
  const Expr *Left = &side(Tree[0], IfValue), *Right = &side(Tree[1], IfValue);
  if (Sign == "==")
    return equal(*Left, *Right, At);
  if (Sign == "!=")
    return Into.newExpr(Expr::Not, Sort::Boolean, At,
                        {&equal(*Left, *Right, At)});

  auto OnLanes = StringSwitch<std::optional<Primitive>>(Sign)
                     .Case("+", Primitive::Add)
                     .Case("-", Primitive::Subtract)
                     .Case("*", Primitive::Multiply)
                     .Case("&", Primitive::And)
                     .Case("|", Primitive::Or)
                     .Case("^", Primitive::Xor)
                     .Case("<<", Primitive::ShiftLeft)
                     .Default(std::nullopt);
  auto OnNumbers = StringSwitch<std::optional<Expr::Form>>(Sign)
                       .Case("+", Expr::Add)
                       .Case("-", Expr::Subtract)
                       .Case("*", Expr::Multiply)
                       .Case("/", Expr::Divide)
                       .Case("%", Expr::Modulo)
                       .Cases({"<", ">"}, Expr::Less)
                       .Cases({"<=", ">="}, Expr::LessEqual)
                       .Default(std::nullopt);
  bool HasLane = Left->Yields == Sort::Lane || Right->Yields == Sort::Lane;
  if (OnLanes && (HasLane || !OnNumbers))
    return primitive(info(*OnLanes), {*Left, *Right}, At);
  if (HasLane && isComparison(Tree))
    fail(Sign, "a lane has no sign of its own; compare with 'ult', 'slt' and "
               "the like");
  if (HasLane)
    fail(Sign, "a lane has no sign of its own; divide with 'bv_udiv', "
               "'bv_srem' and the like");
  Left = &asInteger(*Left, Tree[0].Span);
  Right = &asInteger(*Right, Tree[1].Span);
  if (Sign[0] == '>')
    std::swap(Left, Right);
  return Into.newExpr(OnNumbers.value_or(Expr::Add),
                      isComparison(Tree) ? Sort::Boolean : Sort::Integer, At,
                      {Left, Right});
}

const Expr &ExprLowering::conditional(const Syntax &Tree) {
  const Expr &Condition = boolean(Tree[0]);
  const char *IfValue = "'?:' cannot choose between LLVM values; write a rule "
                        "for each case, or use 'select'";
  const Expr *Then = &side(Tree[1], IfValue), *Else = &side(Tree[2], IfValue);
  unsigned Element = 0;
  if (Then->Yields == Sort::Lane || Else->Yields == Sort::Lane) {
    Element = Inferred.newElement();
    Then = &asLane(*Then, Element, Tree[1].Span);
    Else = &asLane(*Else, Element, Tree[2].Span);
  } else if (Then->Yields != Else->Yields) {
    fail(Tree.Span, Twine("one arm is ") + describe(*Then) +
                        " and the other is " + describe(*Else));
  } else if (Then->Yields == Sort::LaneList) {
    Element = Then->Element;
    requireElement(Else->Element, Element, Tree[2].Span);
  }
  Expr &New =
      Into.newExpr(Expr::If, Then->Yields, Tree.Span, {&Condition, Then, Else});
  New.Element = Element;
  return New;
}

} // namespace lanefold
