// The query behind a proof for every length: is there a lane at which the
// result does something that the pattern could not?

#ifndef LANEFOLD_VERIFY_ENCODE_REFINEMENT_H
#define LANEFOLD_VERIFY_ENCODE_REFINEMENT_H

#include "grammar/ir/Combinations.h"
#include "verify/encode/Encoder.h"

namespace lanefold {

class Refinement {
public:
  explicit Refinement(Encoder &Encoded)
      : Encoded(Encoded), Fails(Encoded.appliesWithMasksSpelled()) {}

  /// For each of the likeliest ways, that the rule applies and that way fails.
  /// Not to be mixed with `widen`.
  llvm::SmallVector<Smt> likelyFailures();
  /// Gives the pattern more ways to pick its openings; false if none is left.
  bool widen();
  /// Adds just the first of the ways that `widen` comes to last, if there is
  /// one.
  bool addFurtherWay();
  /// That the rule applies and that every way so far fails. If this cannot be
  /// satisfied the rule is right; if it can, the rule may still be right.
  Smt failure() { return Fails && Encoded.axioms(); }

  /// The same without the axioms.
  Smt bareFailure() const { return Fails; }

private:
  Smt oneWayFails();

  Encoder &Encoded;
  Smt Fails, CommonLane;
  Combinations Ways;
  unsigned Tried = 0, UsesMade = 0;
  bool Exhausted = false;
  /// Whether guessFurther has anything to offer, and whether it is being asked.
  bool CanGoFurther = false, Further = false;
};

} // namespace lanefold

#endif
