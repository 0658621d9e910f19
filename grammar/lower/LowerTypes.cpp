// The part of ExprLowering that reads types and converts between sorts.

#include "grammar/lower/ExprLowering.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

const char *ExprLowering::describe(Meaning What) {
  if (What.Value)
    return What.Value->Kind == Term::ConstantIndex ? "a constant index"
                                                   : "an LLVM value";
  constexpr const char *Sorts[] = {"a number", "a condition", "a lane",
                                   "a mask", "a list of lanes"};
  return Sorts[static_cast<size_t>(What.Computed->Yields)];
}

void ExprLowering::requireType(Type Actual, Type Wanted, StringRef At,
                               const Twine &What) {
  // Unifying the shapes may change them even though the elements then differ.
  ShapeVariable WantedShape = Inferred.shape(Wanted.Shape),
                ActualShape = Inferred.shape(Actual.Shape);
  if (!Inferred.unify(Actual, Wanted))
    fail(At,
         What + " must be " +
             Types::typeName(WantedShape, Inferred.element(Wanted.Element)) +
             ", but this is " +
             Types::typeName(ActualShape, Inferred.element(Actual.Element)));
}

void ExprLowering::requireElement(unsigned Actual, unsigned Wanted,
                                  StringRef At) {
  if (Inferred.unifyElements(Actual, Wanted))
    return;
  unsigned Single = Inferred.newShape({"", ShapeVariable::Single});
  fail(At, "expected a lane of type " + Inferred.describe({Single, Wanted}) +
               ", but this is " + Inferred.describe({Single, Actual}));
}

unsigned ExprLowering::element(const Syntax &Tree) {
  if (Tree.Kind == Syntax::KindedType) {
    unsigned Kinds = Tree.Text == "integer" ? IntegerKind : FloatKind;
    unsigned Named = element(Tree[0]);
    requireElement(Named, Inferred.newElement({"", Kinds, {}}), Tree.Span);
    return Named;
  }
  StringRef Name = Tree.Text;
  if (Tree.Kind == Syntax::ScalableType)
    fail(Tree.Span, "only a spelling names a scalable type; '<n x T>' matches "
                    "scalable vectors too");
  if (Tree.Kind == Syntax::VectorType)
    fail(Tree.Span, "expected an element type, such as 'T' or 'i32'");
  if (!Tree.Children.empty()) {
    if (Name != "int")
      fail(Name, "expected 'int(bits)' or, for a whole type, 'type(value)'");
    unsigned Sized = Inferred.newElement({"", IntegerKind, {}});
    define({Step::DefineWidth, &integer(Tree[0]), Sized});
    return Sized;
  }
  if (std::optional<Scalar> Known = Scalar::named(Name)) {
    if (!Known->Bits || Known->Bits > limits::ElementBits)
      fail(Name,
           "an integer type has 1 to " + Twine(limits::ElementBits) + " bits");
    return knownElement(*Known);
  }
  if (Name == "ptr")
    return Inferred.newElement({Name, PointerKind, {}});
  if (Name == "_")
    return Inferred.newElement();
  if (!isUpper(Name[0]))
    fail(Name, "no type is named '" + Name +
                   "', and a type variable starts with a capital" +
                   suggestion(Name, {"half", "bfloat", "float", "double", "ptr",
                                     "index"}));
  auto [Entry, IsNew] = ElementNames.try_emplace(Name);
  if (IsNew)
    Entry->second = Inferred.newElement({Name, AnyKind, {}});
  return Entry->second;
}

unsigned ExprLowering::vectorShape(const Expr &Count) {
  unsigned Shape = Inferred.newShape({"", ShapeVariable::Vector});
  if (Count.Kind == Expr::Length && Inferred.unifyShapes(Shape, Count.Shape))
    return Shape;
  if (Count.Kind != Expr::Literal) {
    define({Step::DefineShape, &Count, Shape});
    return Shape;
  }
  if (Count.Number < 1 || Count.Number > limits::PairLanes)
    fail(Count.Where, "a vector written out has 1 to " +
                          Twine(limits::PairLanes) + " lanes");
  return Inferred.newShape(
      {"", ShapeVariable::Vector, static_cast<unsigned>(Count.Number)});
}

Type ExprLowering::type(const Syntax &Tree) {
  if (Tree.Text == "type" && !Tree.Children.empty()) {
    Meaning Like = lower(Tree[0]);
    if (!Like.Value)
      fail(Tree[0].Span, Twine("'type' takes a value, not ") + describe(Like));
    return Like.Value->Ty;
  }
  if (Tree.Kind != Syntax::VectorType)
    return {Inferred.newShape({"", ShapeVariable::Single}), element(Tree)};

  const Syntax &Length = Tree[0];
  bool MayBeScalar = Tree.Text == "?";
  if (Length.Kind == Syntax::Name && !find(Length.Text)) {
    bool Named = Length.Text != "_";
    unsigned Shape = Inferred.newShape(
        {Named ? Length.Text : "",
         MayBeScalar ? ShapeVariable::Either : ShapeVariable::Vector});
    if (Named) {
      declare(Length.Text, Into.length(Shape, Length.Text));
      Names.back().Used = true;
    }
    return {Shape, element(Tree[1])};
  }
  const Expr &Count = integer(Length);
  unsigned Shape = MayBeScalar && Count.Kind == Expr::Length
                       ? Count.Shape
                       : vectorShape(Count);
  return {Shape, element(Tree[1])};
}

void ExprLowering::annotate(Meaning Subject, const Syntax &Annotated) {
  if (!Subject.Value)
    fail(Annotated[1].Span,
         Twine("only a value can be given a type, and this is ") +
             describe(Subject));
  requireType(Subject.Value->Ty, type(Annotated[1]), Annotated[0].Span,
              "by its annotation the value");
}

Expr &ExprLowering::laneExpr(Expr::Form Form, unsigned Element, StringRef At,
                             ArrayRef<const Expr *> Operands) {
  Expr &New = Into.newExpr(Form, Sort::Lane, At, Operands);
  New.Element = Element;
  return New;
}

const Expr &ExprLowering::width(unsigned Element, StringRef At) {
  Expr &New = Into.newExpr(Expr::Width, Sort::Integer, At);
  New.Element = Element;
  return New;
}

const Expr &ExprLowering::laneOf(const Term &Value, const Expr &Position,
                                 StringRef At) {
  checkReadable(Value, At);
  Expr &New = laneExpr(Expr::LaneOf, Value.Ty.Element, At, {&Position});
  New.Subject = &Value;
  return New;
}

const Expr &ExprLowering::asExpr(Meaning From, StringRef At) {
  if (From.Computed && From.Computed->Kind == Expr::Demand)
    fail(At, "the demanded lanes can only be subscripted or looped over");
  if (From.Computed)
    return *From.Computed;
  const Term &Value = *From.Value;
  if (Value.Kind == Term::ConstantIndex) {
    Expr &New = Into.newExpr(Expr::Index, Sort::Integer, At);
    New.Subject = &Value;
    return New;
  }
  checkReadable(Value, At);
  if (!Inferred.unifyShapes(Value.Ty.Shape,
                            Inferred.newShape({"", ShapeVariable::Single})))
    fail(At, "'" + At + "' is a vector; name one lane, as in '" + At + "[i]'");
  return laneOf(Value, Into.integer(0, At), At);
}

const Expr &ExprLowering::asInteger(Meaning From, StringRef At) {
  const Expr &Value = asExpr(From, At);
  if (Value.Yields != Sort::Integer)
    fail(At, Twine("expected a number, but this is ") + describe(Value) +
                 (Value.Yields == Sort::Lane
                      ? "; 'unsigned(lane)' and 'signed(lane)' are numbers"
                      : ""));
  return Value;
}

const Expr &ExprLowering::asLane(Meaning From, unsigned Element, StringRef At) {
  const Expr &Value = asExpr(From, At);
  if (Value.isList())
    fail(At, Twine("expected one lane, but this is ") + describe(Value));
  if (Value.Yields == Sort::Lane) {
    requireElement(Value.Element, Element, At);
    return Value;
  }
  if (Value.Yields == Sort::Boolean) {
    requireElement(knownElement(Scalar::integer(1)), Element, At);
    const Expr &Bit =
        Into.newExpr(Expr::If, Sort::Integer, At,
                     {&Value, &Into.integer(1, At), &Into.integer(0, At)});
    return laneExpr(Expr::ToLane, Element, At, {&Bit});
  }
  // Every type has a lane of zero bits.
  if (Value.Kind != Expr::Literal || Value.Number != 0)
    requireElement(Inferred.newElement({"", IntegerKind, {}}), Element, At);
  return laneExpr(Expr::ToLane, Element, At, {&Value});
}

const Expr &ExprLowering::asLanes(const Expr &List, unsigned Element) {
  StringRef At = List.Where;
  if (List.Yields == Sort::LaneList) {
    requireElement(List.Element, Element, At);
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): Into owns it.
    return List;
  }
  if (List.Kind == Expr::Elements) {
    SmallVector<const Expr *> Lanes;
    for (const Expr *Item : List.Operands)
      Lanes.push_back(&asLane(*Item, Element, Item->Where));
    Expr &New = laneExpr(Expr::Elements, Element, At, Lanes);
    New.Yields = Sort::LaneList;
    return New;
  }
  if (List.Kind == Expr::Map) {
    Expr &New = laneExpr(Expr::Map, Element, At,
                         {&List[0], &asLane(List[1], Element, List[1].Where)});
    New.Yields = Sort::LaneList;
    New.Number = List.Number;
    return New;
  }
  const Expr &Position = loopVariable(At);
  return loop(Expr::Map, Position, Into.count(List),
              asLane(at(List, Position, At), Element, At), At);
}

} // namespace lanefold
