// Random matches of a rule's pattern, and a local search for those on which
// the rule is right.

#ifndef LANEFOLD_VERIFY_GENERALIZE_SAMPLER_H
#define LANEFOLD_VERIFY_GENERALIZE_SAMPLER_H

#include "verify/generalize/Trial.h"

#include <deque>

namespace lanefold {

class Sampler {
public:
  /// Instances have one pattern but for its operations. Other matches grow out
  /// of First.
  Sampler(llvm::ArrayRef<const Rule *> Instances, const Match &First);

  /// With types near those of Like or of a match on which the rule is right,
  /// and all else drawn anew. It may not get past the guards.
  Match draw(const Match *Like = nullptr);
  /// With the types of From, and a little else changed.
  Match mutate(Match From);
  Outcome run(Match &Given, unsigned Rounds = Trial::Thorough);
  /// Changes the masks and constants of Given until the rule is right on it, or
  /// for a while. Returns the last outcome.
  Outcome repair(Match &Given);
  /// A value that the cell may have. Given must be the match last run.
  int64_t valueFor(Cell At, Match &Given);
  bool isValid(Cell At, int64_t Number, Match &Given);
  void drawFacts(Match &Given);
  /// Changes Given to get past the rule's own guards, with some luck.
  void satisfy(Match &Given) { Trials[Given.Instance].satisfy(Given); }

  /// Whether it says something that the rule is right on Given.
  bool isTelling(const Match &Given, const Outcome &Found) const;
  /// The instance with the operations of Other, or else the first.
  unsigned instanceLike(const Rule &Other) const;
  Trial &trial(unsigned Instance) { return Trials[Instance]; }
  /// Grows with the time spent, and is the same on every machine.
  uint64_t work() const;

  Random Rng{0, "generalize"};
  /// The share of its lanes that a telling match does not leave poison.
  double Liveliness = 0.5;
  /// Whether the first match is a typical one, and no counterexample.
  bool FirstIsTypical = false;
  /// Counts a match as wrong if a constant has an undef lane.
  bool ShunsUndef = false;

private:
  void changeTypes(Typing &Types, const Rule &Typed);
  void balanceBitcasts(Typing &Types, const Rule &Typed);
  void fill(Match &Given, Parameter Part);
  void fillMask(Match &Given, unsigned Number);
  void fillConstant(Match &Given, unsigned Id);

  std::vector<const Rule *> Instances;
  std::deque<Trial> Trials;
  llvm::SmallVector<Parameter> Parameters;
  Match First;
  /// One for each typing that the rule has applied to.
  std::vector<Match> Typed;
  uint64_t Draws = 0;
};

/// Whether the two have the same pattern but for its operations.
bool haveOneLayout(const Rule &One, const Rule &Other);

} // namespace lanefold

#endif
