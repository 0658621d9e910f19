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
           std::vector<Match> Passing, DraftScope Scope, TimeBudget Until)
      : Current(std::move(Start)), Proved(std::move(Proved)),
        Outlined(Outlined), Passing(std::move(Passing)), Scope(Scope),
        Until(Until) {}

  /// Takes Next if its rule is proved.
  bool adopt(const Wording &Next);
  void inheritFlags();
  void dropFlags();
  void openOperands();
  void widenToClass();

  Wording Current;
  std::unique_ptr<Draft> Proved;

private:
  bool seemsRight(const Rule &Instance);
  std::string setText(llvm::ArrayRef<llvm::StringRef> Members) const;
  bool widen(const Operation &Op);

  const Sketch &Outlined;
  std::vector<Match> Passing;
  DraftScope Scope;
  TimeBudget Until;
};

} // namespace lanefold

#endif
