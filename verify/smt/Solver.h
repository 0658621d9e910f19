// Queries to Z3, within a budget of steps and of time.

#ifndef LANEFOLD_VERIFY_SMT_SOLVER_H
#define LANEFOLD_VERIFY_SMT_SOLVER_H

#include "verify/smt/Context.h"
#include "verify/smt/Recollection.h"

namespace lanefold {

class Model {
public:
  Model(std::shared_ptr<SmtContext> Context, Z3_model Found);

  Smt evaluate(Smt Term) const;
  /// Puts in the values of the unknowns that the model mentions, and no more.
  Smt substitute(Smt Term) const;
  bool holds(Smt Formula) const { return evaluate(Formula).isTrue(); }
  int64_t number(Smt Term) const;

private:
  std::shared_ptr<SmtContext> Context;
  std::shared_ptr<_Z3_model> Found;
};

struct Answer {
  bool Impossible = false;
  /// Neither is set if the solver does not know.
  std::optional<Model> Example;

  bool isKnown() const { return Impossible || Example; }
  std::optional<bool> hasModel() const {
    return isKnown() ? std::optional(!Impossible) : std::nullopt;
  }
};

/// How much work one query may take. Z3 counts steps, so the answer does not
/// depend on the speed of the machine.
enum class Effort : unsigned {
  /// Too little for bit-blasting.
  Peek = 250'000,
  Glance = 300'000,
  Modest = 3'000'000,
  Great = 50'000'000,
  Full = 0
};

class Solver {
public:
  explicit Solver(Deadline Until);
  Solver(std::chrono::milliseconds TimeLimit,
         const std::atomic<bool> *Cancelled)
      : Solver(Deadline(TimeLimit, Cancelled)) {}
  Solver(const Solver &) = delete;
  Solver &operator=(const Solver &) = delete;

  /// Starts the clock anew, for a few easy queries: at any other, `solve` gives
  /// up. False if that is unlikely to do, or the context has grown too large:
  /// it frees no term.
  bool reuse(Deadline NewDeadline);

  Smt boolean(bool Value) const;
  Smt integer(int64_t Value) const;
  Smt bits(const llvm::APInt &Value) const;

  SmtSort booleanSort() const { return Z3_mk_bool_sort(Context); }
  SmtSort integerSort() const { return Z3_mk_int_sort(Context); }
  SmtSort bitsSort(unsigned Width) const {
    UsesBits |= Width > 1;
    return Z3_mk_bv_sort(Context, Width);
  }
  SmtSort opaqueSort(const llvm::Twine &Name) const;

  /// The uninterpreted function Name, or with no arguments the constant.
  Smt unknown(const llvm::Twine &Name, SmtSort Sort,
              llvm::ArrayRef<Smt> Arguments = {}) const;
  Smt fresh(SmtSort Sort) const;

  /// Says that formulas will look up many entries of an unknown function. To
  /// make a circuit of that takes a comparison for every two of them.
  void expectTables() { UsesTables = true; }

  /// BitsOnly says that Formula has no integers, and may be bit-blasted.
  Answer solve(Smt Formula, Effort Budget, bool BitsOnly = false);
  /// Nothing if that is not known. A formula like an earlier one is not solved.
  std::optional<bool> hasModel(Smt Formula, Effort Budget);
  /// Whether a formula on integers, without quantifiers, is found to have no
  /// model within that many steps.
  bool refutesOnIntegers(Smt Formula, unsigned Steps, bool Nonlinear);
  /// For a formula on bits and floats alone, without quantifiers.
  Answer solveCircuit(Smt Formula, Effort Budget);
  /// A model of Needed. Of wishes that conflict, the last is given up.
  std::optional<Model> solveWishing(Smt Needed, llvm::ArrayRef<Smt> Wishes);

  /// Throws GaveUp once the time is up.
  void checkClock() const { Owner->checkClock(); }
  /// Throws GaveUp if no further query can be answered here.
  void checkUsable() const;

private:
  using Engine = std::shared_ptr<_Z3_solver>;

  bool isReused() const { return QueriesBefore; }
  Engine own(Z3_solver Made) const;
  Engine solverFrom(llvm::ArrayRef<const char *> Tactics) const;
  void countQuery(bool IsEasy);
  void limit(Z3_solver Running, unsigned Steps) const;
  Model modelOf(Z3_solver Running) const;
  Answer runInScope(Smt Formula, unsigned Steps);
  Answer run(const Engine &Running, Smt Formula, unsigned Steps);

  std::shared_ptr<SmtContext> Owner;
  Z3_context Context;
  Engine Scoped;
  /// The limit that Scoped has.
  std::optional<unsigned> ScopedSteps;
  Recollection Answered;
  mutable bool UsesBits = false;
  bool UsesTables = false, BlastingHelped = false;
  /// QueriesBefore is those of earlier proofs, and so 0 in a new context.
  unsigned Queries = 0, QueriesBefore = 0;
  bool WasEasy = true;
};

std::string solverVersion();

} // namespace lanefold

#endif
