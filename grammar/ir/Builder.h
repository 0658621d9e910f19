// Makes expressions and terms whose types are already known. Lowering infers
// types, and so has ways of its own.

#ifndef LANEFOLD_GRAMMAR_IR_BUILDER_H
#define LANEFOLD_GRAMMAR_IR_BUILDER_H

#include "grammar/ir/IR.h"

namespace lanefold {

class BodyBuilder {
public:
  /// All that it makes stands at Where in the source.
  BodyBuilder(Body &Into, llvm::StringRef Where) : Into(Into), Where(Where) {}

  Expr &make(Expr::Form Form, Sort Yields,
             llvm::ArrayRef<const Expr *> Operands = {});
  const Expr &integer(int64_t Value) { return Into.integer(Value, Where); }
  const Expr &length(unsigned Shape) { return Into.length(Shape, Where); }
  const Expr &variable(unsigned Number);
  Expr &mask(llvm::ArrayRef<int> Entries);

  const Expr &compare(Expr::Form Form, const Expr &Left, const Expr &Right) {
    return make(Form, Sort::Boolean, {&Left, &Right});
  }
  const Expr &negate(const Expr &Test) {
    return make(Expr::Not, Sort::Boolean, &Test);
  }
  /// A null First is true.
  const Expr &both(const Expr *First, const Expr &Second) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a body owns it.
    return First ? compare(Expr::And, *First, Second) : Second;
  }
  const Expr &test(Primitive Function, const Expr &Lane);
  const Expr &knows(Fact Known, const Term &Subject,
                    std::optional<int64_t> Bound);

  Expr &lane(Expr::Form Form, unsigned Element,
             llvm::ArrayRef<const Expr *> Operands = {});
  const Expr &laneOf(const Term &Value, const Expr &Position);
  /// Form is Poison, Undef, or BitsLiteral for Bits.
  const Expr &literal(Expr::Form Form, unsigned Element, llvm::APInt Bits);
  /// A Map, All or Any over the lanes of Shape.
  const Expr &loop(Expr::Form Form, unsigned Variable, unsigned Shape,
                   const Expr &Step);

  /// A vector from one list, or from its lanes.
  Term &vector(Type Ty, const Expr &List);
  Term &vector(Type Ty, llvm::ArrayRef<const Expr *> Lanes);

private:
  Body &Into;
  llvm::StringRef Where;
};

} // namespace lanefold

#endif
