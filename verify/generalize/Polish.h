// Last steps for a rule that is proved: fewer flags, fewer demands on its
// operands, and a class in place of an operation.

#ifndef LANEFOLD_VERIFY_GENERALIZE_POLISH_H
#define LANEFOLD_VERIFY_GENERALIZE_POLISH_H

#include "verify/generalize/Sketch.h"

namespace lanefold {

class Polisher {
public:
  /// Proved is Outlined with the wording Start. Passing get past its guards.
  Polisher(const Sketch &Outlined, Wording Start, std::unique_ptr<Draft> Proved,
           std::vector<Match> Passing, double ProofMilliseconds,
           DraftScope Scope, TimeBudget Until)
      : Current(std::move(Start)), Proved(std::move(Proved)),
        Outlined(Outlined), Passing(std::move(Passing)),
        ProofMilliseconds(ProofMilliseconds), Scope(Scope), Until(Until) {}

  /// Takes Next if its rule is proved.
  bool adopt(const Wording &Next);
  void inheritFlags();
  void dropFlags();
  void openOperands();
  void widenToClass();

  Wording Current;
  std::unique_ptr<Draft> Proved;

private:
  bool hasTime() const { return Until.left().count() > 2 * ProofMilliseconds; }
  bool isProved(const Draft &Written) const;
  bool seemsRight(const Rule &Instance);
  std::string setText(llvm::ArrayRef<llvm::StringRef> Members) const;
  bool widen(const Operation &Op);

  const Sketch &Outlined;
  std::vector<Match> Passing;
  /// What the first proof took, and so about what each will.
  double ProofMilliseconds;
  DraftScope Scope;
  TimeBudget Until;
  /// The most matches without a poison lane that any wording has had.
  size_t MostLive = 0;
};

} // namespace lanefold

#endif
