// The conditions that a guard is made of.

#ifndef LANEFOLD_VERIFY_GENERALIZE_CLAUSE_H
#define LANEFOLD_VERIFY_GENERALIZE_CLAUSE_H

#include "verify/generalize/Sampler.h"
#include "verify/generalize/Vocabulary.h"

namespace lanefold {

/// That in each lane one of the tests holds. A test that cannot be evaluated
/// does not.
struct Clause {
  llvm::SmallVector<const Formula *, 2> Tests;
  /// How many lanes there are; null if no test varies.
  const Formula *Domain = nullptr;

  unsigned cost() const;
  int64_t lanes(const Formulas &Words, const Match &Given) const;
  bool holdsAt(const Formulas &Words, const Match &Given, int64_t Lane) const;
  bool holds(const Formulas &Words, const Match &Given) const;
  /// Changes Given to make it hold, with some luck.
  void satisfy(const Formulas &Words, Match &Given, Sampler &Source) const;
  /// It checks subscripts and divisors where one of Reaching would break them.
  std::string print(Formulas &Words,
                    llvm::ArrayRef<const Match *> Reaching) const;

  bool operator==(const Clause &) const = default;
};

/// Those of the `needs` of Root that fail somewhere among Points.
llvm::SmallVector<const Formula *>
unmetNeeds(Formulas &Words, const Formula &Root, const Formula *Domain,
           std::vector<std::pair<const Match *, int64_t>> Points);

struct Candidates {
  /// The shortest of those that hold on enough of the seeds.
  std::vector<Clause> Clauses;
  /// Short tests, true or not, that can be added to a clause to weaken it.
  std::vector<const Formula *> Alternatives;
};

Candidates proposeClauses(Vocabulary &Words, llvm::ArrayRef<Match> Seeds);

} // namespace lanefold

#endif
