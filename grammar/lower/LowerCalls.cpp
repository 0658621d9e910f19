// The part of ExprLowering that deals with calls of functions and primitives.

#include "grammar/lower/ExprLowering.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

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
      (New[1].Kind != Expr::Literal || New[2].Kind != Expr::Literal ||
       New[1].Number < 0 || New[1].Number >= limits::ElementBits ||
       New[2].Number < 1 || New[2].Number > WidestField))
    fail(At, "'field' takes two literals: a first bit below " +
                 Twine(limits::ElementBits) + ", and a count from 1 to " +
                 Twine(WidestField));
  if (Letters.ends_with("n") && Letters.size() == 2 &&
      New[1].Kind != Expr::Width)
    fail(At, "'" + Function.Name + "' takes a width, as in 'bits(T)'");
  return New;
}

static bool isIn(const SourceFile &File, StringRef Where) {
  return std::less_equal()(File.Text.begin(), Where.begin()) &&
         std::less()(Where.begin(), File.Text.end());
}

Meaning ExprLowering::expand(const Syntax &Call, const Syntax &Function,
                             const SourceFile &Home) {
  if (is_contained(Expanding, &Function))
    recursiveCall(Call);
  SmallVector<Meaning> Given;
  for (const Syntax &Argument : arguments(Call, Function.Children.size() - 1))
    Given.push_back(lower(Argument));

  // The author has no shipped file to look at, so the call stands for it.
  bool Hides = File->Own && !Home.Own;
  size_t FirstNew = Into.Exprs.size();
  SaveAndRestore Hidden(FirstVisible, Names.size());
  SaveAndRestore InHome(File, &Home);
  Expanding.push_back(&Function);
  Meaning Result;
  try {
    for (auto [Parameter, Argument] : zip(Function.Children, Given))
      declare(Parameter.Text, Argument);
    Result = lower(Function.Children.back());
  } catch (InputError &Error) {
    if (Hides && isIn(Home, Error.Where))
      fail(Call.Span, "in '" + Function.Text + "': " + Error.Message);
    Error.Call = Call.Span;
    throw;
  }
  Expanding.pop_back();
  Names.resize(FirstVisible);
  if (Hides)
    for (const std::unique_ptr<Expr> &New : drop_begin(Into.Exprs, FirstNew))
      New->Where = Call.Span;
  return Result;
}

Meaning ExprLowering::call(const Syntax &Tree) {
  StringRef Name = Tree[0].Kind == Syntax::Name ? Tree[0].Text : "";
  if (auto [Function, Home] = Scope.findFunction(Name, *File);
      Function && !hidesFunction(Name))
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
    const Syntax &Argument = arguments(Tree, 1)[0];
    if (auto Named = ElementNames.find(Argument.Span);
        Named != ElementNames.end())
      return width(Named->second, Tree.Span);
    Meaning Subject = lower(Argument);
    if (!Subject.Value && Subject.Computed->Yields != Sort::Lane)
      fail(Argument.Span,
           Twine("'bits' takes a type, a value or a lane, not ") +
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
  unknownCallee(calleeName(Tree), *File, Scope);
}

} // namespace lanefold
