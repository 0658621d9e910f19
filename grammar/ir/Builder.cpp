#include "grammar/ir/Builder.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefold {

Expr &BodyBuilder::make(Expr::Form Form, Sort Yields,
                        ArrayRef<const Expr *> Operands) {
  return Into.newExpr(Form, Yields, Where, Operands);
}

const Expr &BodyBuilder::variable(unsigned Number) {
  Expr &New = make(Expr::Variable, Sort::Integer);
  New.Number = Number;
  return New;
}

Expr &BodyBuilder::mask(ArrayRef<int> Entries) {
  return make(
      Expr::Elements, Sort::IntegerList,
      map_to_vector(Entries, [&](int Entry) { return &integer(Entry); }));
}

const Expr &BodyBuilder::test(Primitive Function, const Expr &Lane) {
  Expr &New = make(Expr::Call, Sort::Boolean, &Lane);
  New.Function = Function;
  return New;
}

const Expr &BodyBuilder::knows(Fact Known, const Term &Subject,
                               std::optional<int64_t> Bound) {
  Expr &New = make(Expr::Knows, Sort::Boolean);
  New.Number = static_cast<int64_t>(Known);
  New.Subject = &Subject;
  if (Bound)
    New.Operands.push_back(&integer(*Bound));
  return New;
}

Expr &BodyBuilder::lane(Expr::Form Form, unsigned Element,
                        ArrayRef<const Expr *> Operands) {
  Expr &New = make(Form, Sort::Lane, Operands);
  New.Element = Element;
  return New;
}

const Expr &BodyBuilder::laneOf(const Term &Value, const Expr &Position) {
  Expr &New = lane(Expr::LaneOf, Value.Ty.Element, &Position);
  New.Subject = &Value;
  return New;
}

const Expr &BodyBuilder::literal(Expr::Form Form, unsigned Element,
                                 APInt Bits) {
  Expr &New = lane(Form, Element);
  New.Bits = std::move(Bits);
  return New;
}

const Expr &BodyBuilder::loop(Expr::Form Form, unsigned Variable,
                              unsigned Shape, const Expr &Step) {
  Expr &New = make(Form, Form == Expr::Map ? Sort::LaneList : Sort::Boolean,
                   {&length(Shape), &Step});
  New.Number = Variable;
  New.Element = Step.Element;
  return New;
}

Term &BodyBuilder::vector(Type Ty, const Expr &List) {
  Term &New = Into.newTerm(Term::Lanes, Ty, Where);
  New.Value = &List;
  return New;
}

Term &BodyBuilder::vector(Type Ty, ArrayRef<const Expr *> Lanes) {
  Expr &List = make(Expr::Elements, Sort::LaneList, Lanes);
  List.Element = Ty.Element;
  return vector(Ty, List);
}

} // namespace lanefold
