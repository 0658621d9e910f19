// Narrows the types of a rule until its proof is quick enough.

#ifndef LANEFOLD_VERIFY_GENERALIZE_LIMITEDPROOF_H
#define LANEFOLD_VERIFY_GENERALIZE_LIMITEDPROOF_H

#include "verify/generalize/Sketch.h"

namespace lanefold {

struct TypeLimits {
  enum Reach : uint8_t { AsExample, Small, Common, Any };

  Reach Widths = Any, Lengths = Any;
};

class LimitedProof {
public:
  /// Example is a match of Typed, which Words are about.
  LimitedProof(const Sketch &Outlined, const Rule &Typed, const Match &Example,
               const Vocabulary &Words, DraftScope Scope);

  /// Proves With for as many types as there is time for, or refutes it.
  Draft::Judgement prove(const Wording &With, TimeBudget Until);

  const ProofContract &assumed() const { return Last.Found.Assumed; }
  double milliseconds() const { return Last.Found.Milliseconds; }

  /// Of the draft that was last proved, or else of the last that was tried.
  std::unique_ptr<Draft> Written;
  Wording Limited;
  TypeLimits Limits;

private:
  Wording limited(Wording With, TypeLimits Within) const;
  /// Whether it is proved within those limits.
  bool attempt(const Wording &With, TypeLimits Within, TimeBudget Until);

  const Sketch &Outlined;
  DraftScope Scope;
  bool Reduces;
  /// Each open width and length, with its value in the example.
  llvm::SmallVector<std::pair<std::string, int64_t>> Widths, Lengths;
  Draft::Judgement Last;
};

} // namespace lanefold

#endif
