#include "grammar/ExprLowering.h"

#include "grammar/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

ExprLowering::ExprLowering(Body &Into, const SourceFile &File, Program &Scope)
    : Into(Into), Scope(Scope), File(&File) {
  // Nodes that have no shape or element refer to variable 0.
  Inferred.newShape({"", ShapeVariable::Single});
  knownElement(Scalar::integer(1));
}

ExprLowering::Declared *ExprLowering::find(StringRef Name) {
  for (Declared &Each : reverse(drop_begin(Names, FirstVisible)))
    if (Each.Name == Name && (Each.Pack < 0 || Each.Pack == Pack))
      return &Each;
  return nullptr;
}

void ExprLowering::declare(StringRef Name, Meaning Is, int InPack) {
  if (Name == "_")
    return;
  if (find(Name))
    fail(Name, "'" + Name + "' already has a meaning here; use another name");
  if (is_contained({"poison", "undef", "true", "false"}, Name))
    fail(Name, "'" + Name + "' is a literal, and cannot name anything else");
  Names.push_back({Name, Is, InPack});
}

ArrayRef<Syntax> ExprLowering::arguments(const Syntax &Call, size_t Count) {
  ArrayRef<Syntax> Given = ArrayRef(Call.Children).drop_front();
  if (Given.size() != Count)
    fail(Call.Span, "'" + Call[0].Span + "' takes " + Twine(Count) +
                        (Count == 1 ? " argument" : " arguments") + ", not " +
                        Twine(Given.size()));
  return Given;
}

Meaning ExprLowering::lower(const Syntax &Tree) {
  SaveAndRestore Nested(Depth, Depth + 1);
  if (Depth > limits::Nesting)
    fail(Tree.Span, "expression is nested more than " + Twine(limits::Nesting) +
                        " levels deep");
  if (++Lowered > 10 * limits::ExpressionNodes)
    fail(Tree.Span, "expression expands to more than " +
                        Twine(limits::ExpressionNodes) + " parts");
  switch (Tree.Is) {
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
    return Found->Is;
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
  for (const Declared &Each : drop_begin(Names, FirstVisible))
    Known.push_back(Each.Name);
  if (is_contained(Known, Name))
    fail(Name, "'" + Name + "' was bound under '...', so use it under '...'");
  fail(Name, "'" + Name + "' is not bound by the pattern or by a 'let'" +
                 suggestion(Name, Known));
}

const Expr &ExprLowering::number(const Syntax &Tree, bool Negative) {
  StringRef Digits = Tree.Text;
  if (Tree.Is == Syntax::Float) {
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
  if (Tree[0].Is == Syntax::Integer || Tree[0].Is == Syntax::Float)
    return number(Tree[0], true);
  const Expr &Zero = Into.integer(0, At);
  const Expr &Operand = asExpr(lower(Tree[0]), Tree[0].Span);
  if (Operand.Yields == Sort::Lane)
    return primitive(info(Primitive::Subtract), {Zero, Operand}, At);
  return Into.newExpr(Expr::Subtract, Sort::Integer, At,
                      {&Zero, &asInteger(Operand, Tree[0].Span)});
}

static bool isComparison(const Syntax &Tree) {
  return Tree.Is == Syntax::Binary &&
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
    if (Left->Is == Expr::Poison || Right->Is == Expr::Poison ||
        Left->Is == Expr::Undef || Right->Is == Expr::Undef)
      fail(At, "test a lane with 'is_poison' or 'is_undef', not with '=='");
  } else if (Left->Yields != Right->Yields) {
    fail(At, Twine("cannot compare ") + describe(*Left) + " with " +
                 describe(*Right));
  }
  return Into.newExpr(Expr::Equal, Sort::Boolean, At, {Left, Right});
}

const Expr &ExprLowering::binary(const Syntax &Tree) {
  StringRef Sign = Tree.Text, At = Tree.Span;
  if (Sign == "and" || Sign == "or")
    return Into.newExpr(Sign == "and" ? Expr::And : Expr::Or, Sort::Boolean, At,
                        {&boolean(Tree[0]), &boolean(Tree[1])});
  if (isComparison(Tree) && isComparison(Tree[0]))
    fail(Sign, "comparisons do not chain; write '" + Tree[0].Span + " and " +
                   Tree[0][1].Span + " " + Sign + " " + Tree[1].Span + "'");

  const Expr *Left = &asExpr(lower(Tree[0]), Tree[0].Span);
  const Expr *Right = &asExpr(lower(Tree[1]), Tree[1].Span);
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
  const Expr *Then = &asExpr(lower(Tree[1]), Tree[1].Span);
  const Expr *Else = &asExpr(lower(Tree[2]), Tree[2].Span);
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

const Expr &ExprLowering::list(const Syntax &Tree) {
  if (Tree.Children.size() == 1 && Tree[0].Is == Syntax::Generator) {
    Expr &Map = loop(Expr::Map, Tree[0]);
    Map.Where = Tree.Span;
    return Map;
  }
  SmallVector<const Expr *> Elements;
  for (const Syntax &Each : Tree.Children)
    Elements.push_back(&asExpr(lower(Each), Each.Span));
  const Expr &Numbers =
      Into.newExpr(Expr::Elements, Sort::IntegerList, Tree.Span, Elements);
  if (all_of(Elements,
             [](const Expr *Each) { return Each->Yields == Sort::Integer; }))
    return Numbers;
  return asLanes(Numbers, Inferred.newElement());
}

const Expr &ExprLowering::count(Meaning Sequence, StringRef At) {
  if (Sequence.Value)
    return Into.length(Sequence.Value->Ty.Shape, At);
  if (!Sequence.Computed->isList())
    fail(At, Twine("expected a vector or a list, but this is ") +
                 describe(Sequence));
  return Into.count(*Sequence.Computed);
}

const Expr &ExprLowering::at(Meaning Sequence, const Expr &Position,
                             StringRef At) {
  if (Sequence.Value)
    return laneOf(*Sequence.Value, Position, At);
  const Expr &List = *Sequence.Computed;
  if (!List.isList())
    fail(At, Twine(describe(List)) + " cannot be subscripted");
  Expr &Entry = laneExpr(Expr::At, List.Element, At, {&List, &Position});
  if (List.Yields == Sort::LaneList)
    return Entry;
  Entry.Yields = Sort::Integer;
  return List.Is == Expr::Demand ? equal(Entry, Into.integer(1, At), At)
                                 : Entry;
}

const Expr &ExprLowering::loopVariable(StringRef At) {
  Expr &New = Into.newExpr(Expr::Variable, Sort::Integer, At);
  New.Number = Into.LoopVariables++;
  return New;
}

Expr &ExprLowering::loop(Expr::Form Is, const Expr &Variable, const Expr &Count,
                         const Expr &Each, StringRef At) {
  Sort Yields = Is == Expr::Find ? Sort::Integer : Each.Yields;
  if (Is == Expr::Map)
    Yields = Each.Yields == Sort::Lane ? Sort::LaneList : Sort::IntegerList;
  Expr &New = Into.newExpr(Is, Yields, At, {&Count, &Each});
  New.Number = Variable.Number;
  New.Name = Variable.Name;
  New.Element = Each.Element;
  return New;
}

Expr &ExprLowering::loop(Expr::Form Is, const Syntax &Generator) {
  if (Generator.Is != Syntax::Generator)
    fail(Generator.Span, "expected a loop, as in 'k >= 0 for k in m'");
  const Syntax &Over = Generator[1], &Tree = Generator[0];
  bool IsCall = Over.Is == Syntax::Call;
  const Expr &Position = loopVariable(Generator.Text);
  const Expr *Count = nullptr, *Item = &Position;
  if (IsCall && Over[0].isName("range")) {
    Count = &integer(arguments(Over, 1)[0]);
  } else if (IsCall && Over[0].isName("lanes")) {
    Count = &count(lower(arguments(Over, 1)[0]), Over.Span);
  } else {
    Meaning Sequence = lower(Over);
    Count = &count(Sequence, Over.Span);
    Item = &at(Sequence, Position, Generator.Text);
  }

  // A loop variable may hide a name, as it does in other languages.
  size_t Outer = Names.size();
  Names.push_back({Generator.Text, *Item});
  const Expr *Each = Is == Expr::Map || Is == Expr::Fold
                         ? &asExpr(lower(Tree), Tree.Span)
                         : &boolean(Tree);
  if (Is == Expr::Fold || (Is == Expr::Map && Each->Yields != Sort::Integer))
    Each = &asLane(*Each, Inferred.newElement(), Tree.Span);
  Names.resize(Outer);
  Expr &New = loop(Is, Position, *Count, *Each, Generator.Span);
  if (Item == &Position)
    New.Name = Generator.Text;
  return New;
}

const Expr &ExprLowering::primitive(const PrimitiveInfo &Function,
                                    ArrayRef<Meaning> Operands, StringRef At) {
  checkCallable(Function, At);
  auto Fresh = [&](char Letter) {
    unsigned Kinds = toLower(Letter) == 'i'   ? IntegerKind
                     : toLower(Letter) == 'f' ? FloatKind
                                              : AnyKind;
    if (Function.Id == Primitive::Sign)
      Kinds = IntegerKind | FloatKind;
    return Inferred.newElement({"", Kinds, {}});
  };
  StringRef Letters = Function.operands();
  unsigned Shared = Fresh(Letters[0]);
  SmallVector<const Expr *> Converted;
  for (auto [Position, Operand] : enumerate(Operands)) {
    StringRef Place = Operand.Computed ? Operand.Computed->Where : At;
    if (Letters == "*")
      Converted.push_back(&asLane(Operand, Fresh('t'), Place));
    else if (Letters[Position] == 'n')
      Converted.push_back(&asInteger(Operand, Place));
    else
      Converted.push_back(&asLane(Operand, Shared, Place));
  }
  char Result = Function.Signature.back();
  Expr &New = laneExpr(Expr::Call, isUpper(Result) ? Fresh(Result) : Shared, At,
                       Converted);
  New.Function = Function.Id;
  if (Letters == "*")
    New.Number = static_cast<int64_t>(Into.Exprs.size());
  if (Result == 'n' || Result == 'b') {
    New.Yields = Result == 'n' ? Sort::Integer : Sort::Boolean;
    New.Element = Converted[0]->Element;
  }

  constexpr int64_t WidestField = 16;
  if (Function.Id == Primitive::Field &&
      (New[1].Is != Expr::Literal || New[2].Is != Expr::Literal ||
       New[1].Number < 0 || New[1].Number >= limits::ElementBits ||
       New[2].Number < 1 || New[2].Number > WidestField))
    fail(At, "'field' takes two literals: a first bit below " +
                 Twine(limits::ElementBits) + ", and a count from 1 to " +
                 Twine(WidestField));
  if (Letters.ends_with("n") && Letters.size() == 2 && New[1].Is != Expr::Width)
    fail(At, "'" + Function.Name + "' takes a width, as in 'bits(T)'");
  return New;
}

Meaning ExprLowering::expand(const Syntax &Call, const Syntax &Function,
                             const SourceFile &Home) {
  if (is_contained(Expanding, &Function))
    fail(Call[0].Span, "function '" + Function.Text +
                           "' calls itself, and functions cannot be recursive");
  SmallVector<Meaning> Given;
  for (const Syntax &Argument : arguments(Call, Function.Children.size() - 1))
    Given.push_back(lower(Argument));

  SaveAndRestore Hidden(FirstVisible, Names.size());
  SaveAndRestore InHome(File, &Home);
  for (auto [Parameter, Argument] : zip(Function.Children, Given))
    declare(Parameter.Text, Argument);
  Expanding.push_back(&Function);
  Meaning Result = lower(Function.Children.back());
  Expanding.pop_back();
  Names.resize(FirstVisible);
  return Result;
}

Meaning ExprLowering::call(const Syntax &Tree) {
  StringRef Name = Tree[0].Is == Syntax::Name ? Tree[0].Text : "";
  if (auto [Function, Home] = Scope.findFunction(Name, *File); Function)
    return expand(Tree, *Function, *Home);
  if (Meaning Builtin = builtinCall(Tree))
    return Builtin;
  if (Name == "len")
    return count(lower(arguments(Tree, 1)[0]), Tree.Span);
  if (Name == "all" || Name == "any" || Name == "find")
    return loop(Name == "all"   ? Expr::All
                : Name == "any" ? Expr::Any
                                : Expr::Find,
                arguments(Tree, 1)[0]);
  if (Name == "bits") {
    const Syntax &Of = arguments(Tree, 1)[0];
    if (auto Named = ElementNames.find(Of.Span); Named != ElementNames.end())
      return width(Named->second, Tree.Span);
    Meaning Subject = lower(Of);
    if (!Subject.Value && Subject.Computed->Yields != Sort::Lane)
      fail(Of.Span, Twine("'bits' takes a type, a value or a lane, not ") +
                        describe(Subject));
    return width(Subject.Value ? Subject.Value->Ty.Element
                               : Subject.Computed->Element,
                 Tree.Span);
  }
  if (const PrimitiveInfo *Function = findPrimitive(Name)) {
    size_t Count = Function->operands() == "*"
                       ? std::max<size_t>(Tree.Children.size() - 1, 1)
                       : Function->operands().size();
    SmallVector<Meaning> Operands;
    for (const Syntax &Argument : arguments(Tree, Count))
      Operands.push_back(asExpr(lower(Argument), Argument.Span));
    return primitive(*Function, Operands, Tree.Span);
  }
  if (Name == "lanes" || Name == "range")
    fail(Tree.Span, "'" + Name + "' belongs after 'for i in'");
  unknownCallee(Tree[0].Span);
}

void ExprLowering::unknownCallee(StringRef Name) {
  std::vector<StringRef> Known = Scope.callableNames(*File);
  append_range(Known, FactNames);
  append_values(Known, "len", "lanes", "range", "bits", "all", "any", "find");
  for (const PrimitiveInfo &Function : primitives())
    Known.push_back(Function.Name);
  if (is_contained(Known, Name))
    fail(Name, "'" + Name + "' cannot be used here");
  fail(Name, "no operation or function is named '" + Name + "'" +
                 suggestion(Name, Known));
}

} // namespace lanefold
