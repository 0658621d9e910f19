// The part of RuleLowering that binds names and matches literals.

#include "grammar/lower/RuleLowering.h"
#include "grammar/syntax/Limits.h"

using namespace llvm;

namespace lanefold {

Term &RuleLowering::bound(Term::Form Form, StringRef Name, Type Ty) {
  Term &New = Built.newTerm(Form, Ty, Name);
  New.Name = Name == "_" ? "" : Name;
  declare(Name, New, Form == Term::ConstantIndex ? NoPack : Pack);
  return New;
}

Term &RuleLowering::pattern(const Syntax &Tree, Type Wanted, bool IsIndex,
                            const Twine &What) {
  bool IsName = Tree.Kind == Syntax::Name && !isLiteralName(Tree.Text);
  if (IsName || Tree.Kind == Syntax::Constant) {
    Term::Form Form = IsName    ? Term::Input
                      : IsIndex ? Term::ConstantIndex
                                : Term::Constant;
    Declared *Earlier = find(Tree.Text);
    if (!Earlier)
      return bound(Form, Tree.Text, Wanted);
    const Term *Same = Earlier->Kind.Value;
    if (!Same || (!IsName && Same->Kind != Form))
      fail(Tree.Span, "'" + Tree.Text + "' is already " +
                          describe(Earlier->Kind) + " in this pattern");
    Earlier->Used = true;
    // Indices of different types can be the same number.
    if (Same->Kind == Term::ConstantIndex && IsIndex)
      return indexEqualTo(*Same, Wanted, Tree.Span);
    requireType(Same->Ty, Wanted, Tree.Span, What);
    return *Built.Terms[Same->Id];
  }
  if (Tree.Kind == Syntax::Parenthesized)
    return pattern(Tree[0], Wanted, IsIndex, What);
  if (Tree.Kind == Syntax::Annotated) {
    Term &Subject = pattern(Tree[0], Wanted, IsIndex, What);
    annotate(Subject, Tree);
    return Subject;
  }
  if (Tree.Kind == Syntax::Bind) {
    Term &Subject = pattern(Tree[0], Wanted, IsIndex, What);
    if (Subject.Name.empty())
      Subject.Name = Tree.Text;
    declare(Tree.Text, Subject, Pack);
    return Subject;
  }
  if (Tree.Kind == Syntax::Call && !Tree[0].isName("identity")) {
    Term &Applied = apply(Tree);
    requireType(Applied.Ty, Wanted, Tree.Span, What);
    return Applied;
  }
  return literal(Tree, Wanted, IsIndex, What);
}

Term &RuleLowering::indexEqualTo(Meaning Number, Type Ty, StringRef At) {
  Term &Index = Built.newTerm(Term::ConstantIndex, Ty, At);
  guard(equal(Index, Number, At));
  return Index;
}

Term &RuleLowering::literal(const Syntax &Tree, Type Wanted, bool IsIndex,
                            const Twine &What) {
  const Expr &Value = asExpr(lower(Tree), Tree.Span);
  if (IsIndex && Value.Yields == Sort::Integer)
    return indexEqualTo(Value, Wanted, Tree.Span);
  Term &Lanes = constant(Value, Wanted, Tree.Span, What);
  // Were 2 to wrap, `mul(a, 2)` would match a multiplication of i1 by 0.
  unsigned Needed = 1;
  anyExpr(*Lanes.Value, [&](const Expr &Part) {
    if (Part.Kind == Expr::ToLane && Part[0].Kind == Expr::Literal) {
      APInt Number(limits::IntegerBits, Part[0].Number, true);
      Needed =
          std::max(Needed, Number.isNegative() ? Number.getSignificantBits()
                                               : Number.getActiveBits());
    }
    return false;
  });
  if (Needed > 1)
    guard(Built.newExpr(Expr::LessEqual, Sort::Boolean, Tree.Span,
                        {&Built.integer(Needed, Tree.Span),
                         &width(Wanted.Element, Tree.Span)}));
  // It is compared once the pattern has matched, before any `let`.
  if (anyExpr(*Lanes.Value, [](const Expr &Part) {
        return Part.Subject || Part.Kind == Expr::Map ||
               Part.Kind == Expr::Mask || Part.Kind == Expr::Divide ||
               Part.Kind == Expr::Modulo || Part.Kind == Expr::At ||
               Part.Kind == Expr::Multiply;
      }))
    fail(Tree.Span, "a pattern takes only literals; match 'const c' and "
                    "test its lanes with 'if'");
  return Lanes;
}

} // namespace lanefold
