#include "verify/smt/Solver.h"

#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace lanefold {

Solver::Solver(Deadline Until)
    : Owner(std::make_shared<SmtContext>(Until)), Context(Owner->raw()) {}

bool Solver::reuse(Deadline NewDeadline) {
  constexpr unsigned MostQueries = 400;
  // The rules of one class come in a row, and are all hard if one is.
  if (!WasEasy || !Queries || Queries > MostQueries)
    return false;
  Owner->Until = NewDeadline;
  UsesBits = UsesTables = false;
  // A proof whose answers are all recalled still adds terms.
  QueriesBefore = ++Queries;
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

SmtSort Solver::opaqueSort(const Twine &Name) const {
  return Z3_mk_uninterpreted_sort(Context, symbol(Context, Name));
}

Smt Solver::unknown(const Twine &Name, SmtSort Sort,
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

Smt Solver::fresh(SmtSort Sort) const {
  return {Context, Z3_mk_fresh_const(Context, "fresh", Sort)};
}

Solver::Engine Solver::own(Z3_solver Made) const {
  return Owner->own(Made, Z3_solver_inc_ref, Z3_solver_dec_ref);
}

constexpr unsigned FirstTry = 30'000, FirstTryOnIntegers = 100'000,
                   SecondTry = 300'000;
/// Steps of bit-blasting that take as long as one of the core solver.
constexpr unsigned BlastingSpeed = 5;

void Solver::checkUsable() const {
  checkClock();
  if (isReused() && !WasEasy)
    throw GaveUp{"it needs a new context"};
}

void Solver::countQuery(bool IsEasy) {
  constexpr unsigned FewQueries = 40;
  WasEasy &= IsEasy && ++Queries <= QueriesBefore + FewQueries;
  if (!WasEasy)
    checkUsable();
}

bool Solver::refutesOnIntegers(Smt Formula, unsigned Steps, bool Nonlinear) {
  checkClock();
  // Each law is a part of the formula, and takes some steps just to be read.
  constexpr size_t StepsPerLaw = 125;
  size_t LeastSteps = StepsPerLaw * Formula.arguments().size();
  if (LeastSteps > Steps)
    return false;
  auto Solve = [&] {
    if (!Nonlinear) {
      Answer Found =
          runInScope(Formula, isReused() ? FirstTryOnIntegers : Steps);
      countQuery(Found.isKnown());
      return Found.hasModel();
    }
    countQuery(false);
    Engine Running = own(Z3_mk_simple_solver(Context));
    // This procedure does not keep to a budget.
    auto Options =
        Owner->own(Z3_mk_params(Context), Z3_params_inc_ref, Z3_params_dec_ref);
    Z3_params_set_bool(Context, Options.get(), symbol(Context, "arith.nl.nra"),
                       false);
    Z3_solver_set_params(Context, Running.get(), Options.get());
    return run(Running, Formula, Steps).hasModel();
  };
  return !Answered.hasModel(Formula, Steps, isReused(), Solve).value_or(true);
}

Answer Solver::solveCircuit(Smt Formula, Effort Budget) {
  countQuery(false);
  return run(solverFrom({"simplify", "fpa2bv", "propagate-values", "simplify",
                         "ackermannize_bv", "qfbv"}),
             Formula, static_cast<unsigned>(Budget));
}

std::optional<bool> Solver::hasModel(Smt Formula, Effort Budget) {
  checkClock();
  return Answered.hasModel(Formula, static_cast<unsigned>(Budget), isReused(),
                           [&] { return solve(Formula, Budget).hasModel(); });
}

/// Z3's core solver starts fastest and keeps equal terms equal, but it can
/// drown in bits that a SAT solver finds easy.
Answer Solver::solve(Smt Formula, Effort Budget, bool BitsOnly) {
  checkClock();
  if (Formula.isFalse())
    return {true, std::nullopt};
  auto Core = [&] { return own(Z3_mk_simple_solver(Context)); };
  auto Blasting = [&] {
    return solverFrom(
        {"simplify", "propagate-values", "solve-eqs", "bit-blast", "smt"});
  };
  auto Steps = static_cast<unsigned>(Budget);

  Answer Found;
  auto BlastsQuickly = [&] {
    Found = run(Blasting(), Formula, BlastingSpeed * SecondTry);
    return BlastingHelped = Found.isKnown();
  };
  // The next query is mostly the last one at another width.
  bool IsLong = !Steps || Steps > SecondTry,
       BlastsFirst = IsLong && BlastingHelped;
  if (BlastsFirst && BlastsQuickly())
    return Found;
  Found = UsesBits ? run(Core(), Formula, FirstTry)
                   : runInScope(Formula, IsLong ? SecondTry : Steps);
  countQuery(Found.isKnown());
  if (Found.isKnown() || Budget == Effort::Peek || (!UsesBits && !IsLong))
    return Found;
  if (!UsesBits)
    return run(Core(), Formula, Steps);
  if (UsesTables) {
    constexpr auto Most = static_cast<unsigned>(Effort::Modest);
    Found = run(Core(), Formula, Steps ? std::min(Steps, Most) : Most);
    if (Found.isKnown())
      return Found;
  }
  if (BitsOnly)
    return run(own(Z3_mk_solver(Context)), Formula, Steps);
  // Either can be a hundred times slower than the other.
  if (IsLong) {
    if (!BlastsFirst && BlastsQuickly())
      return Found;
    if (Found = run(Core(), Formula, SecondTry); Found.isKnown())
      return Found;
  }
  Found = run(Blasting(), Formula,
              Steps ? Steps : static_cast<unsigned>(Effort::Great));
  return Found.isKnown() ? Found : run(Core(), Formula, Steps);
}

/// Setting up a solver takes as long as a query about lengths and masks does.
Answer Solver::runInScope(Smt Formula, unsigned Steps) {
  if (!Scoped) {
    Scoped = own(Z3_mk_simple_solver(Context));
    ScopedSteps.reset();
  }
  Z3_solver_push(Context, Scoped.get());
  Answer Found = run(Scoped, Formula, Steps);
  // Z3 can crash when it pops a scope in which it ran out of steps.
  if (Found.isKnown())
    Z3_solver_pop(Context, Scoped.get(), 1);
  else
    Scoped.reset();
  return Found;
}

Solver::Engine Solver::solverFrom(ArrayRef<const char *> Tactics) const {
  auto Own = [&](Z3_tactic Made) {
    return Owner->own(Made, Z3_tactic_inc_ref, Z3_tactic_dec_ref);
  };
  auto Whole = Own(Z3_mk_tactic(Context, Tactics[0]));
  for (const char *Next : drop_begin(Tactics))
    Whole = Own(Z3_tactic_and_then(Context, Whole.get(),
                                   Own(Z3_mk_tactic(Context, Next)).get()));
  return own(Z3_mk_solver_from_tactic(Context, Whole.get()));
}

void Solver::limit(Z3_solver Running, unsigned Steps) const {
  auto Limits =
      Owner->own(Z3_mk_params(Context), Z3_params_inc_ref, Z3_params_dec_ref);
  Z3_params_set_uint(Context, Limits.get(), symbol(Context, "rlimit"), Steps);
  // Otherwise Z3 takes Ctrl-C as the end of this one query.
  Z3_params_set_bool(Context, Limits.get(), symbol(Context, "ctrl_c"), false);
  Z3_solver_set_params(Context, Running, Limits.get());
}

Model Solver::modelOf(Z3_solver Running) const {
  return {Owner, Z3_solver_get_model(Context, Running)};
}

Answer Solver::run(const Engine &Running, Smt Formula, unsigned Steps) {
  if (Running != Scoped || std::exchange(ScopedSteps, Steps) != Steps)
    limit(Running.get(), Steps);
  auto Query = [Formula, Raw = Running.get()] {
    Z3_solver_assert(Formula.context(), Raw, Formula);
    return Z3_solver_check(Formula.context(), Raw);
  };
  // A thread takes longer to start than most queries take. Terms are numbered
  // as they are made, so a low number bounds the formula's size.
  constexpr unsigned FewTerms = 50'000;
  bool IsShort = Steps && Steps <= static_cast<unsigned>(Effort::Glance) &&
                 Formula.id() < FewTerms;
  Z3_lbool Result = IsShort ? Query() : Owner->supervise(Query);
  if (Result == Z3_L_TRUE)
    return {false, modelOf(Running.get())};
  if (Result == Z3_L_UNDEF)
    checkClock();
  return {Result == Z3_L_FALSE, std::nullopt};
}

std::optional<Model> Solver::solveWishing(Smt Needed, ArrayRef<Smt> Wishes) {
  Engine Running = own(Z3_mk_simple_solver(Context));
  Answer Plain = run(Running, Needed, static_cast<unsigned>(Effort::Glance));
  if (!Plain.Example)
    return std::nullopt;
  std::vector<Z3_ast> Switches;
  for (Smt Wish : Wishes) {
    Smt On = fresh(booleanSort());
    Switches.push_back(On);
    Z3_solver_assert(Context, Running.get(), !On || Wish);
  }
  constexpr unsigned PatientRounds = 48;
  for (unsigned Round = 0; !Switches.empty(); ++Round) {
    Z3_lbool Result = Z3_solver_check_assumptions(
        Context, Running.get(), Switches.size(), Switches.data());
    if (Result == Z3_L_TRUE)
      return modelOf(Running.get());
    if (Result == Z3_L_UNDEF || Round >= PatientRounds) {
      Switches.resize(Switches.size() * 2 / 3);
      continue;
    }
    auto Core = Owner->own(Z3_solver_get_unsat_core(Context, Running.get()),
                           Z3_ast_vector_inc_ref, Z3_ast_vector_dec_ref);
    auto Last = Switches.begin();
    for (unsigned Entry = 0; Entry < Z3_ast_vector_size(Context, Core.get());
         ++Entry)
      Last = std::max(
          Last, find(Switches, Z3_ast_vector_get(Context, Core.get(), Entry)));
    Switches.erase(Last);
  }
  return Plain.Example;
}

std::string solverVersion() { return Z3_get_full_version(); }

} // namespace lanefold
