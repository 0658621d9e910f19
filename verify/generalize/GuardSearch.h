// The one search behind `generalize` and the offers of `prove`. It learns a
// guard from matches on which a rule is right or wrong, then tests the guard
// and each of its clauses on new matches, until it stands. Only then is the
// prover asked, and a counterexample is one more match to learn from.

#ifndef LANEFOLD_VERIFY_GENERALIZE_GUARDSEARCH_H
#define LANEFOLD_VERIFY_GENERALIZE_GUARDSEARCH_H

#include "verify/generalize/Clause.h"
#include "verify/generalize/Cover.h"
#include "verify/generalize/Draft.h"

#include <unordered_set>

namespace lanefold {

struct Sample {
  Match Given;
  Label Kind;
};

/// Right and wrong matches, some near Centre and some anywhere.
std::vector<Sample> gatherSamples(Sampler &Source, const Match &Centre,
                                  TimeBudget Until);

class GuardSearch {
public:
  /// The guard holds on some of Seeds, and so on the seed if there is just one.

  GuardSearch(Sampler &Source, Vocabulary &Words, llvm::ArrayRef<Match> Seeds,
              llvm::ArrayRef<Sample> Known, Preferences Taste);

  /// Prove judges the rule with the current guard, and keeps that draft alive.
  /// Layout is the rule that the samples are of. Nothing if there is no guard.
  std::optional<Verdict::Form> run(llvm::function_ref<Draft::Judgement()> Prove,
                                   const Rule &Layout, TimeBudget Until);

  /// In the order in which to test them.
  llvm::ArrayRef<Clause> guard() const { return Guard; }
  /// The text of each clause.
  std::vector<std::string> printGuard();
  /// The samples that get past the guard.
  std::vector<const Match *> accepted() const;

private:
  bool add(const Sample &New);

  bool learn(bool MayWeaken);
  bool weaken(size_t Position);
  size_t challenge(TimeBudget Until);
  bool settle(TimeBudget Until);
  bool passes(const Match &Given) const;

  Sampler &Source;
  Vocabulary &Words;
  Candidates Pool;
  std::vector<CoverOption> Options;
  std::deque<Sample> Samples;
  std::unordered_set<size_t> Seen;
  SampleSet All;
  std::array<size_t, 3> Counts{};
  Preferences Taste;
  llvm::SmallVector<unsigned> Chosen;
  std::vector<Clause> Guard;
};

} // namespace lanefold

#endif
