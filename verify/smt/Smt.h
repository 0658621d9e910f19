// Z3 behind one wrapper. Formulas fold as they are built, so that the same
// encoder serves known and unknown lengths.

#ifndef LANEFOLD_VERIFY_SMT_SMT_H
#define LANEFOLD_VERIFY_SMT_SMT_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

#include <z3.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string>

namespace lanefold {

/// Ends the proof of one rule with the verdict "undecided".
struct GaveUp {
  std::string Reason;
};

/// A formula or a term. It lives as long as its Solver.
class Smt {
public:
  Smt() = default;
  Smt(Z3_context Context, Z3_ast Ast) : Context(Context), Ast(Ast) {}

  bool isSet() const { return Ast; }
  operator Z3_ast() const { return Ast; }
  Z3_context context() const { return Context; }
  /// Wraps another term of the same solver.
  Smt with(Z3_ast Other) const { return {Context, Other}; }

  bool is(Smt Other) const { return Ast == Other.Ast; }
  unsigned id() const { return Z3_get_ast_id(Context, Ast); }
  bool isTrue() const { return Z3_get_bool_value(Context, Ast) == Z3_L_TRUE; }
  bool isFalse() const { return Z3_get_bool_value(Context, Ast) == Z3_L_FALSE; }
  bool isNumeral() const { return Z3_is_numeral_ast(Context, Ast); }
  std::optional<int64_t> number() const;
  /// Of a bit-vector numeral.
  llvm::APInt bits() const;
  Z3_sort sort() const { return Z3_get_sort(Context, Ast); }
  /// 0 unless it is a bit-vector.
  unsigned width() const;
  Z3_func_decl function() const;
  llvm::SmallVector<Smt, 3> arguments() const;
  Smt simplified() const { return with(Z3_simplify(Context, Ast)); }

private:
  Z3_context Context = nullptr;
  Z3_ast Ast = nullptr;
};

Smt operator!(Smt A);
Smt operator&&(Smt A, Smt B);
Smt operator||(Smt A, Smt B);
Smt equal(Smt A, Smt B);
Smt ite(Smt Condition, Smt Then, Smt Else);
Smt operator+(Smt A, Smt B);
Smt operator-(Smt A, Smt B);
Smt operator*(Smt A, Smt B);
/// Both round down.
Smt operator/(Smt A, Smt B);
Smt operator%(Smt A, Smt B);
Smt operator<(Smt A, Smt B);
inline Smt operator<=(Smt A, Smt B) { return !(B < A); }
/// 0 <= Position < Count.
Smt within(Smt Position, Smt Count);
Smt extract(Smt Bits, unsigned First, unsigned Count);
Smt concat(Smt High, Smt Low);
Smt forAll(llvm::ArrayRef<Smt> Variables, Smt Body);

class Model {
public:
  Model(Z3_context Context, Z3_model Found);
  Smt evaluate(Smt Term) const;
  /// Puts in the values of the unknowns that the model mentions, and no more.
  Smt substitute(Smt Term) const;
  bool holds(Smt Formula) const { return evaluate(Formula).isTrue(); }
  int64_t number(Smt Term) const;

private:
  std::shared_ptr<_Z3_model> Found;
};

struct Answer {
  bool Impossible = false;
  /// Neither is set if the solver does not know.
  std::optional<Model> Example;

  bool isKnown() const { return Impossible || Example; }
};

/// How much work one query may take. Z3 counts steps, so the answer does not
/// depend on the speed of the machine.
enum class Effort : unsigned {
  Glance = 300'000,
  Modest = 3'000'000,
  Great = 50'000'000,
  Full = 0
};

class Solver {
public:
  /// Cancelled, if given, is polled between queries.
  Solver(std::chrono::milliseconds TimeLimit,
         const std::atomic<bool> *Cancelled);
  ~Solver();
  Solver(const Solver &) = delete;
  Solver &operator=(const Solver &) = delete;

  /// Starts the clock anew, for a few easy queries: at any other, `solve` gives
  /// up. False if that is unlikely to do, or the context has grown too large:
  /// it frees no term.
  bool reuse(std::chrono::milliseconds NewLimit,
             const std::atomic<bool> *NewCancelled);

  Smt boolean(bool Value) const;
  Smt integer(int64_t Value) const;
  Smt bits(const llvm::APInt &Value) const;
  Z3_sort booleanSort() const { return Z3_mk_bool_sort(Context); }
  Z3_sort integerSort() const { return Z3_mk_int_sort(Context); }
  Z3_sort bitsSort(unsigned Width) const {
    UsesBits |= Width > 1;
    return Z3_mk_bv_sort(Context, Width);
  }
  Z3_sort opaqueSort(const llvm::Twine &Name) const;
  /// The uninterpreted function Name, or with no arguments the constant.
  Smt unknown(const llvm::Twine &Name, Z3_sort Sort,
              llvm::ArrayRef<Smt> Arguments = {}) const;
  Smt fresh(Z3_sort Sort) const;

  /// BitsOnly says that Formula has no integers, and may be bit-blasted.
  Answer solve(Smt Formula, Effort Budget, bool BitsOnly = false);
  /// Throws GaveUp once the time is up.
  void checkClock() const;

private:
  Answer runInScope(Smt Formula, unsigned Steps);
  Z3_solver blastingSolver();
  Answer run(Z3_solver Engine, Smt Formula, unsigned Steps);

  Z3_context Context;
  Z3_solver Scoped = nullptr;
  mutable bool UsesBits = false;
  std::chrono::milliseconds TimeLimit;
  std::chrono::steady_clock::time_point Deadline;
  const std::atomic<bool> *Cancelled;
  /// QueriesBefore is those of earlier proofs, and so 0 in a new context.
  unsigned Queries = 0, QueriesBefore = 0;
  bool WasEasy = true;
};

std::string solverVersion();

} // namespace lanefold

#endif
