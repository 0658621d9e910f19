#include "verify/smt/Smt.h"

#include "verify/smt/Heap.h"

#include "llvm/ADT/SmallString.h"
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
  return {width(), Z3_get_numeral_string(Context, Ast), 10};
}

unsigned Smt::width() const {
  return Z3_get_sort_kind(Context, sort()) == Z3_BV_SORT
             ? Z3_get_bv_sort_size(Context, sort())
             : 0;
}

Z3_func_decl Smt::function() const {
  return Z3_is_app(Context, Ast)
             ? Z3_get_app_decl(Context, Z3_to_app(Context, Ast))
             : nullptr;
}

SmallVector<Smt, 3> Smt::arguments() const {
  SmallVector<Smt, 3> All;
  Z3_app App = Z3_to_app(Context, Ast);
  for (unsigned Index = 0; Index < Z3_get_app_num_args(Context, App); ++Index)
    All.push_back(with(Z3_get_app_arg(Context, App, Index)));
  return All;
}

static bool applies(Smt Term, Z3_decl_kind Kind) {
  Z3_func_decl Function = Term.function();
  return Function && Z3_get_decl_kind(Term.context(), Function) == Kind;
}

static Smt truth(Smt Like, bool Value) {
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
  return applies(A, Z3_OP_NOT) ? A.arguments()[0]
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

/// Z3 is slow on bv2int, so a comparison with a number stays on the bits.
static std::optional<Smt> bitsBelow(Smt Unsigned, Smt Limit) {
  std::optional<int64_t> Number = Limit.number();
  if (!Number || !applies(Unsigned, Z3_OP_BV2INT))
    return std::nullopt;
  Smt Bits = Unsigned.arguments()[0];
  if (*Number <= 0 || !isUIntN(Bits.width(), *Number))
    return truth(Bits, *Number > 0);
  return Bits.with(Z3_mk_bvult(Bits.context(), Bits, numeral(Bits, *Number)));
}

Smt equal(Smt A, Smt B) {
  if (A.is(B) || (A.isNumeral() && B.isNumeral()))
    return truth(A, A.is(B));
  if (A.isNumeral() || A.isTrue() || A.isFalse())
    std::swap(A, B);
  if (B.isTrue() || B.isFalse())
    return B.isTrue() ? A : !A;
  if (B.isNumeral() && applies(A, Z3_OP_ITE))
    if (auto Parts = A.arguments();
        Parts[1].isNumeral() && Parts[2].isNumeral())
      return ite(Parts[0], equal(Parts[1], B), equal(Parts[2], B));
  if (auto Number = B.number(); Number && applies(A, Z3_OP_BV2INT)) {
    Smt Bits = A.arguments()[0];
    return *Number >= 0 && isUIntN(Bits.width(), *Number)
               ? equal(Bits, numeral(Bits, *Number))
               : truth(A, false);
  }
  return A.with(Z3_mk_eq(A.context(), A, B));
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

Smt operator/(Smt A, Smt B) {
  return B.number() == 1 ? A : floored(Z3_mk_div, A, B, false);
}

Smt operator%(Smt A, Smt B) {
  return B.number() == 1 ? numeral(A, 0) : floored(Z3_mk_mod, A, B, true);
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

Smt forAll(ArrayRef<Smt> Variables, Smt Body) {
  if (Variables.empty() || Body.isTrue() || Body.isFalse())
    return Body;
  SmallVector<Z3_app> Bound;
  for (Smt Variable : Variables)
    Bound.push_back(Z3_to_app(Body.context(), Variable));
  return Body.with(Z3_mk_forall_const(Body.context(), 0, Bound.size(),
                                      Bound.data(), 0, nullptr, Body));
}

Model::Model(Z3_context Context, Z3_model Found)
    : Found(Found,
            [Context](Z3_model Owned) { Z3_model_dec_ref(Context, Owned); }) {
  Z3_model_inc_ref(Context, Found);
}

static Smt evaluateIn(Z3_model Values, Smt Term, bool Complete) {
  Z3_ast Value = nullptr;
  if (!Z3_model_eval(Term.context(), Values, Term, Complete, &Value))
    throw GaveUp{"the solver's model is incomplete"};
  return Term.with(Value);
}

Smt Model::evaluate(Smt Term) const {
  return evaluateIn(Found.get(), Term, true);
}

static void copyFunction(Z3_context C, Z3_func_decl Name, Z3_model From,
                         Z3_model To) {
  Z3_func_interp Table = Z3_model_get_func_interp(C, From, Name);
  Z3_func_interp_inc_ref(C, Table);
  Z3_func_interp Copy =
      Z3_add_func_interp(C, To, Name, Z3_func_interp_get_else(C, Table));
  Z3_func_interp_inc_ref(C, Copy);
  for (unsigned Row = 0; Row < Z3_func_interp_get_num_entries(C, Table);
       ++Row) {
    Z3_func_entry Entry = Z3_func_interp_get_entry(C, Table, Row);
    Z3_func_entry_inc_ref(C, Entry);
    Z3_ast_vector Arguments = Z3_mk_ast_vector(C);
    Z3_ast_vector_inc_ref(C, Arguments);
    for (unsigned Each = 0; Each < Z3_func_entry_get_num_args(C, Entry); ++Each)
      Z3_ast_vector_push(C, Arguments, Z3_func_entry_get_arg(C, Entry, Each));
    Z3_func_interp_add_entry(C, Copy, Arguments,
                             Z3_func_entry_get_value(C, Entry));
    Z3_ast_vector_dec_ref(C, Arguments);
    Z3_func_entry_dec_ref(C, Entry);
  }
  Z3_func_interp_dec_ref(C, Copy);
  Z3_func_interp_dec_ref(C, Table);
}

/// A model also says what Z3's own partial functions, such as a float's bits,
/// give where they are undefined. Z3 would use that for any open argument.
Smt Model::substitute(Smt Term) const {
  Z3_context C = Term.context();
  Z3_model Whole = Found.get();
  Model Ours(C, Z3_mk_model(C));
  for (unsigned Each = 0; Each < Z3_model_get_num_consts(C, Whole); ++Each) {
    Z3_func_decl Name = Z3_model_get_const_decl(C, Whole, Each);
    Z3_add_const_interp(C, Ours.Found.get(), Name,
                        Z3_model_get_const_interp(C, Whole, Name));
  }
  for (unsigned Each = 0; Each < Z3_model_get_num_funcs(C, Whole); ++Each)
    if (Z3_func_decl Name = Z3_model_get_func_decl(C, Whole, Each);
        Z3_get_decl_kind(C, Name) == Z3_OP_UNINTERPRETED)
      copyFunction(C, Name, Whole, Ours.Found.get());
  return evaluateIn(Ours.Found.get(), Term, false);
}

int64_t Model::number(Smt Term) const {
  if (std::optional<int64_t> Value = evaluate(Term).number())
    return *Value;
  throw GaveUp{"the solver's model has a number that is too large"};
}

static Z3_context newContext() {
  [[maybe_unused]] static const bool Configured = [] {
    Z3_global_param_set("memory_max_size", "3000");
    return true;
  }();
  [[maybe_unused]] thread_local const bool Prepared = (prepareHeap(), true);
  Z3_config Config = Z3_mk_config();
  Z3_context Context = Z3_mk_context(Config);
  Z3_del_config(Config);
  Z3_set_error_handler(Context, [](Z3_context Failed, Z3_error_code Code) {
    throw GaveUp{std::string("the solver failed: ") +
                 Z3_get_error_msg(Failed, Code)};
  });
  return Context;
}

Solver::Solver(std::chrono::milliseconds TimeLimit,
               const std::atomic<bool> *Cancelled)
    : Context(newContext()), TimeLimit(TimeLimit),
      Deadline(std::chrono::steady_clock::now() + TimeLimit),
      Cancelled(Cancelled) {}

Solver::~Solver() {
  if (Scoped)
    Z3_solver_dec_ref(Context, Scoped);
  Z3_del_context(Context);
}

bool Solver::reuse(std::chrono::milliseconds NewLimit,
                   const std::atomic<bool> *NewCancelled) {
  constexpr unsigned MostQueries = 400;
  // The rules of one class come in a row, and are all hard if one is.
  if (!WasEasy || !Queries || Queries > MostQueries)
    return false;
  TimeLimit = NewLimit;
  Deadline = std::chrono::steady_clock::now() + TimeLimit;
  Cancelled = NewCancelled;
  UsesBits = false;
  QueriesBefore = Queries;
  return true;
}

Smt Solver::boolean(bool Value) const {
  return truth({Context, nullptr}, Value);
}

Smt Solver::integer(int64_t Value) const {
  return {Context, Z3_mk_int64(Context, Value, integerSort())};
}

Smt Solver::bits(const APInt &Value) const {
  SmallString<40> Digits;
  Value.toStringUnsigned(Digits);
  return {Context, Z3_mk_numeral(Context, Digits.c_str(),
                                 bitsSort(Value.getBitWidth()))};
}

static Z3_symbol symbol(Z3_context Context, const Twine &Name) {
  return Z3_mk_string_symbol(Context, Name.str().c_str());
}

Z3_sort Solver::opaqueSort(const Twine &Name) const {
  return Z3_mk_uninterpreted_sort(Context, symbol(Context, Name));
}

Smt Solver::unknown(const Twine &Name, Z3_sort Sort,
                    ArrayRef<Smt> Arguments) const {
  SmallVector<Z3_sort> Domain;
  SmallVector<Z3_ast> Given;
  for (Smt Argument : Arguments) {
    Domain.push_back(Argument.sort());
    Given.push_back(Argument);
  }
  Z3_func_decl Function = Z3_mk_func_decl(Context, symbol(Context, Name),
                                          Domain.size(), Domain.data(), Sort);
  return {Context, Z3_mk_app(Context, Function, Given.size(), Given.data())};
}

Smt Solver::fresh(Z3_sort Sort) const {
  return {Context, Z3_mk_fresh_const(Context, "fresh", Sort)};
}

void Solver::checkClock() const {
  if (Cancelled && *Cancelled)
    throw GaveUp{"the proof was cancelled"};
  if (std::chrono::steady_clock::now() >= Deadline)
    throw GaveUp{"the solver ran out of time after " +
                 std::to_string(TimeLimit.count()) + " ms"};
}

/// Z3's core solver starts fastest and keeps equal terms equal, but it can
/// drown in bits that a SAT solver finds easy.
Answer Solver::solve(Smt Formula, Effort Budget, bool BitsOnly) {
  checkClock();
  if (Formula.isFalse())
    return {true, std::nullopt};
  auto Steps = static_cast<unsigned>(Budget);
  constexpr unsigned FirstTry = 30'000;
  Answer Found = UsesBits ? run(Z3_mk_simple_solver(Context), Formula, FirstTry)
                          : runInScope(Formula, FirstTry);
  constexpr unsigned FewQueries = 16;
  WasEasy &= Found.isKnown() && ++Queries <= QueriesBefore + FewQueries;
  if (QueriesBefore && !WasEasy)
    throw GaveUp{"it needs a new context"};
  if (Found.isKnown())
    return Found;
  if (!UsesBits)
    return run(Z3_mk_simple_solver(Context), Formula, Steps);
  if (BitsOnly)
    return run(Z3_mk_solver(Context), Formula, Steps);
  Found = run(blastingSolver(), Formula,
              Steps ? Steps : static_cast<unsigned>(Effort::Great));
  return Found.isKnown() ? Found
                         : run(Z3_mk_simple_solver(Context), Formula, Steps);
}

/// Setting up a solver takes as long as a query about lengths and masks does.
Answer Solver::runInScope(Smt Formula, unsigned Steps) {
  if (!Scoped) {
    Scoped = Z3_mk_simple_solver(Context);
    Z3_solver_inc_ref(Context, Scoped);
  }
  Z3_solver_push(Context, Scoped);
  Answer Found = run(Scoped, Formula, Steps);
  Z3_solver_pop(Context, Scoped, 1);
  return Found;
}

Z3_solver Solver::blastingSolver() {
  SmallVector<Z3_tactic> Owned;
  auto Own = [&](Z3_tactic Made) {
    Z3_tactic_inc_ref(Context, Made);
    return Owned.emplace_back(Made);
  };
  Z3_tactic Whole = Own(Z3_mk_tactic(Context, "simplify"));
  for (const char *Next : {"bit-blast", "smt"})
    Whole = Own(
        Z3_tactic_and_then(Context, Whole, Own(Z3_mk_tactic(Context, Next))));
  Z3_solver Engine = Z3_mk_solver_from_tactic(Context, Whole);
  for (Z3_tactic Each : Owned)
    Z3_tactic_dec_ref(Context, Each);
  return Engine;
}

Answer Solver::run(Z3_solver Engine, Smt Formula, unsigned Steps) {
  Z3_solver_inc_ref(Context, Engine);
  std::shared_ptr<_Z3_solver> Owner(
      Engine, [this](Z3_solver Owned) { Z3_solver_dec_ref(Context, Owned); });

  auto Left = std::chrono::ceil<std::chrono::milliseconds>(
      Deadline - std::chrono::steady_clock::now());
  Z3_params Limits = Z3_mk_params(Context);
  Z3_params_inc_ref(Context, Limits);
  // Z3's timer is a thread, which a short query should not have to wait for.
  if (!Steps || Steps > static_cast<unsigned>(Effort::Glance))
    Z3_params_set_uint(Context, Limits, symbol(Context, "timeout"),
                       std::max<int64_t>(Left.count(), 1));
  Z3_params_set_uint(Context, Limits, symbol(Context, "rlimit"), Steps);
  // Otherwise Z3 takes Ctrl-C as the end of this one query.
  Z3_params_set_bool(Context, Limits, symbol(Context, "ctrl_c"), false);
  Z3_solver_set_params(Context, Engine, Limits);
  Z3_params_dec_ref(Context, Limits);

  Z3_solver_assert(Context, Engine, Formula);
  Z3_lbool Result = Z3_solver_check(Context, Engine);
  if (Result == Z3_L_TRUE)
    return {false, Model(Context, Z3_solver_get_model(Context, Engine))};
  if (Result == Z3_L_UNDEF)
    checkClock();
  return {Result == Z3_L_FALSE, std::nullopt};
}

std::string solverVersion() { return Z3_get_full_version(); }

} // namespace lanefold
