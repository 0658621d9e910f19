#include "verify/smt/Smt.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace llvm;

namespace lanefold {

std::optional<int64_t> Smt::number() const {
  int64_t Value = 0;
  if (isNumeral() && Z3_get_numeral_int64(Context, Ast, &Value))
    return Value;
  return std::nullopt;
}

APInt Smt::bits() const {
  if (!isNumeral())
    throw GaveUp{"the solver's model is incomplete"};
  return {width(), digits(), 10};
}

unsigned Smt::width() const {
  return Z3_get_sort_kind(Context, sort()) == Z3_BV_SORT
             ? Z3_get_bv_sort_size(Context, sort())
             : 0;
}

bool Smt::applies(Z3_decl_kind Kind) const {
  return Z3_is_app(Context, Ast) && kind() == Kind;
}

std::string Smt::name() const {
  return Z3_get_symbol_string(Context,
                              Z3_get_decl_name(Context, declaration()));
}

Smt Smt::at(Smt Value) const {
  Z3_ast Given = Value;
  return with(Z3_substitute_vars(Context, Z3_get_quantifier_body(Context, Ast),
                                 1, &Given));
}

SmallVector<Smt, 3> Smt::arguments() const {
  SmallVector<Smt, 3> All;
  if (!Z3_is_app(Context, Ast))
    return All;
  Z3_app App = Z3_to_app(Context, Ast);
  for (unsigned Index = 0; Index < Z3_get_app_num_args(Context, App); ++Index)
    All.push_back(with(Z3_get_app_arg(Context, App, Index)));
  return All;
}

Smt truth(Smt Like, bool Value) {
  return Like.with((Value ? Z3_mk_true : Z3_mk_false)(Like.context()));
}

static Smt numeral(Smt Like, int64_t Value) {
  return Like.with(Z3_mk_int64(Like.context(), Value, Like.sort()));
}

template <typename Maker> static Smt joined(Maker Make, Smt A, Smt B) {
  const Z3_ast Both[] = {A, B};
  return A.with(Make(A.context(), 2, Both));
}

Smt operator!(Smt A) {
  if (A.isTrue() || A.isFalse())
    return truth(A, A.isFalse());
  return A.applies(Z3_OP_NOT) ? A.arguments()[0]
                              : A.with(Z3_mk_not(A.context(), A));
}

Smt operator&&(Smt A, Smt B) {
  if (A.isFalse() || B.isTrue() || A.is(B))
    return A;
  return A.isTrue() || B.isFalse() ? B : joined(Z3_mk_and, A, B);
}

Smt operator||(Smt A, Smt B) {
  if (A.isTrue() || B.isFalse() || A.is(B))
    return A;
  return A.isFalse() || B.isTrue() ? B : joined(Z3_mk_or, A, B);
}

Smt allOf(ArrayRef<Smt> Formulas) {
  SmallVector<Z3_ast> All(Formulas);
  return Formulas[0].with(
      Z3_mk_and(Formulas[0].context(), All.size(), All.data()));
}

/// Z3 is slow on bv2int, so a comparison with a number stays on the bits.
static std::optional<Smt> bitsBelow(Smt Converted, Smt Limit) {
  std::optional<int64_t> Number = Limit.number();
  if (!Number || !Converted.applies(Z3_OP_BV2INT))
    return std::nullopt;
  Smt Bits = Converted.arguments()[0];
  if (*Number <= 0 || !isUIntN(Bits.width(), *Number))
    return truth(Bits, *Number > 0);
  return Bits.with(Z3_mk_bvult(Bits.context(), Bits, numeral(Bits, *Number)));
}

/// An integer as a term plus a number, which may be 0.
static std::pair<Smt, int64_t> asOffset(Smt Number) {
  if (Number.applies(Z3_OP_ADD))
    if (SmallVector<Smt, 3> Parts = Number.arguments(); Parts.size() == 2)
      if (std::optional<int64_t> Offset = Parts[1].number())
        return {Parts[0], *Offset};
  return {Number, 0};
}

Smt equal(Smt A, Smt B) {
  if (A.is(B) || (A.isNumeral() && B.isNumeral()))
    return truth(A, A.is(B));
  // The narrow lanes of one wide lane are compared each with each.
  if (auto Left = asOffset(A), Right = asOffset(B); Left.first.is(Right.first))
    return truth(A, Left.second == Right.second);
  if (A.isNumeral() || A.isTrue() || A.isFalse())
    std::swap(A, B);
  if (B.isTrue() || B.isFalse())
    return B.isTrue() ? A : !A;
  if (B.isNumeral() && A.applies(Z3_OP_ITE))
    if (auto Parts = A.arguments();
        Parts[1].isNumeral() && Parts[2].isNumeral())
      return ite(Parts[0], equal(Parts[1], B), equal(Parts[2], B));
  if (auto Number = B.number(); Number && A.applies(Z3_OP_BV2INT)) {
    Smt Bits = A.arguments()[0];
    return *Number >= 0 && isUIntN(Bits.width(), *Number)
               ? equal(Bits, numeral(Bits, *Number))
               : truth(A, false);
  }
  return A.with(Z3_mk_eq(A.context(), A, B));
}

Smt isOneOf(Smt Term, ArrayRef<Smt> Options) {
  Smt Some = truth(Term, false);
  for (Smt Option : Options)
    Some = Some || equal(Term, Option);
  return Some;
}

/// What Number adds to Base, if it is written so.
static Smt offsetFrom(Smt Base, Smt Number) {
  if (Number.is(Base))
    return numeral(Base, 0);
  bool Adds = Number.applies(Z3_OP_ADD);
  if (!Adds && !Number.applies(Z3_OP_SUB))
    return {};
  SmallVector<Smt, 3> Parts = Number.arguments();
  if (Parts.size() != 2 || !Parts[0].is(Base))
    return {};
  return Adds ? Parts[1] : numeral(Base, 0) - Parts[1];
}

Smt ite(Smt Condition, Smt Then, Smt Else) {
  if (Condition.isTrue() || Then.is(Else))
    return Then;
  if (Condition.isFalse())
    return Else;
  if (Then.isTrue() || Then.isFalse())
    return Then.isTrue() ? Condition || Else : !Condition && Else;
  if (Else.isTrue() || Else.isFalse())
    return Else.isTrue() ? !Condition || Then : Condition && Then;
  // Z3 is twice as quick on a choice between offsets as on one between sums.
  for (Smt Arm : {Then, Else})
    if (Arm.applies(Z3_OP_ADD) || Arm.applies(Z3_OP_SUB)) {
      Smt Base = Arm.arguments()[0];
      if (Smt A = offsetFrom(Base, Then), B = offsetFrom(Base, Else);
          A.isSet() && B.isSet() && !Base.isNumeral())
        return Base + ite(Condition, A, B);
    }
  return Then.with(Z3_mk_ite(Then.context(), Condition, Then, Else));
}

template <typename Folder, typename Maker>
static Smt arithmetic(Folder Fold, Maker Make, Smt A, Smt B) {
  std::optional<int64_t> Left = A.number(), Right = B.number();
  if (Left && Right)
    if (std::optional<int64_t> Folded = Fold(*Left, *Right))
      return numeral(A, *Folded);
  return joined(Make, A, B);
}

Smt operator+(Smt A, Smt B) {
  if (A.number() == 0 || B.number() == 0)
    return A.number() == 0 ? B : A;
  return arithmetic(checkedAdd<int64_t>, Z3_mk_add, A, B);
}

Smt operator-(Smt A, Smt B) {
  return B.number() == 0 ? A : arithmetic(checkedSub<int64_t>, Z3_mk_sub, A, B);
}

Smt operator*(Smt A, Smt B) {
  if (A.number() == 1 || B.number() == 1)
    return A.number() == 1 ? B : A;
  return arithmetic(checkedMul<int64_t>, Z3_mk_mul, A, B);
}

/// Z3's division rounds down only for a positive divisor.
template <typename Maker>
static Smt floored(Maker Make, Smt A, Smt B, bool IsRemainder) {
  Smt Zero = numeral(A, 0);
  Smt Flipped = A.with(Make(A.context(), Zero - A, Zero - B));
  Smt Result = ite(B < Zero, IsRemainder ? Zero - Flipped : Flipped,
                   A.with(Make(A.context(), A, B)));
  return A.isNumeral() && B.isNumeral() ? Result.simplified() : Result;
}

/// Number as `Divisor * first + second`, if it is written so, with a numeral
/// for the second. Bitcasts make such lane numbers, and Z3 leaves them as they
/// are.
static std::optional<std::pair<Smt, Smt>> asMultiple(Smt Number, Smt Divisor) {
  int64_t By = Divisor.number().value_or(0);
  bool IsSum = Number.applies(Z3_OP_ADD);
  if (By <= 0 || (!IsSum && !Number.applies(Z3_OP_MUL)))
    return std::nullopt;
  SmallVector<Smt, 3> Parts = Number.arguments();
  if (Parts[0].isNumeral())
    std::swap(Parts[0], Parts[1]);
  if (Parts.size() != 2 || !Parts[1].number())
    return std::nullopt;
  if (!IsSum)
    return *Parts[1].number() % By
               ? std::nullopt
               : std::optional(std::pair(Parts[0] * (Parts[1] / Divisor),
                                         numeral(Number, 0)));
  auto Inner = asMultiple(Parts[0], Divisor);
  if (Inner)
    Inner->second = Inner->second + Parts[1];
  return Inner;
}

Smt operator/(Smt A, Smt B) {
  if (B.number() == 1)
    return A;
  auto Split = asMultiple(A, B);
  return Split ? Split->first + Split->second / B
               : floored(Z3_mk_div, A, B, false);
}

Smt operator%(Smt A, Smt B) {
  if (B.number() == 1)
    return numeral(A, 0);
  auto Split = asMultiple(A, B);
  return floored(Z3_mk_mod, Split ? Split->second : A, B, true);
}

Smt operator<(Smt A, Smt B) {
  std::optional<int64_t> Left = A.number(), Right = B.number();
  if (A.is(B) || (Left && Right))
    return truth(A, Left < Right);
  if (std::optional<Smt> Below = bitsBelow(A, B))
    return *Below;
  if (Left)
    if (std::optional<Smt> AtMost = bitsBelow(B, A + numeral(A, 1)))
      return !*AtMost;
  return A.with(Z3_mk_lt(A.context(), A, B));
}

Smt within(Smt Position, Smt Count) {
  return numeral(Position, 0) <= Position && Position < Count;
}

Smt extract(Smt Bits, unsigned First, unsigned Count) {
  if (Count == Bits.width())
    return Bits;
  Smt Part =
      Bits.with(Z3_mk_extract(Bits.context(), First + Count - 1, First, Bits));
  return Bits.isNumeral() ? Part.simplified() : Part;
}

Smt concat(Smt High, Smt Low) {
  Smt Whole = Low.with(Z3_mk_concat(Low.context(), High, Low));
  return High.isNumeral() && Low.isNumeral() ? Whole.simplified() : Whole;
}

Smt resize(Smt Bits, unsigned Width, bool IsSigned) {
  if (Width <= Bits.width())
    return extract(Bits, 0, Width);
  return Bits.with((IsSigned ? Z3_mk_sign_ext : Z3_mk_zero_ext)(
      Bits.context(), Width - Bits.width(), Bits));
}

Smt multipliedOut(Smt Number) {
  Z3_context C = Number.context();
  Z3_params Options = Z3_mk_params(C);
  Z3_params_inc_ref(C, Options);
  for (const char *Name : {"som", "sort_sums"})
    Z3_params_set_bool(C, Options, Z3_mk_string_symbol(C, Name), true);
  Smt Sum = Number.with(Z3_simplify_ex(C, Number, Options));
  Z3_params_dec_ref(C, Options);
  return Sum;
}

Smt forAll(ArrayRef<Smt> Variables, Smt Body) {
  if (Variables.empty() || Body.isTrue() || Body.isFalse())
    return Body;
  SmallVector<Z3_app> Bound;
  for (Smt Variable : Variables)
    Bound.push_back(Z3_to_app(Body.context(), Variable));
  return Body.with(Z3_mk_forall_const(Body.context(), 0, Bound.size(),
                                      Bound.data(), 0, nullptr, Body));
}

Smt substitute(Smt Term, ArrayRef<Smt> From, ArrayRef<Smt> To) {
  SmallVector<Z3_ast> Old(From), New(To);
  return Term.with(
      Z3_substitute(Term.context(), Term, Old.size(), Old.data(), New.data()));
}

} // namespace lanefold
