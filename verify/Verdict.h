// What the prover says of one rule.

#ifndef LANEFOLD_VERIFY_VERDICT_H
#define LANEFOLD_VERIFY_VERDICT_H

#include "grammar/ir/Contract.h"

#include <string>

namespace lanefold {

struct Verdict {
  enum Form : uint8_t { Proved, Wrong, NeverApplies, Undecided };

  static Verdict proved(ProofContract Assumed) {
    return {.Kind = Proved, .Assumed = std::move(Assumed)};
  }
  static Verdict undecided(std::string Reason) {
    return {.Reason = std::move(Reason)};
  }

  Form Kind = Undecided;
  /// What was proved; the matcher must not fire anywhere else.
  ProofContract Assumed;
  /// Why it was not proved, in one line, and the place in the rule.
  std::string Reason;
  llvm::StringRef Where;
  /// Indented lines that show the failure.
  std::string Counterexample;
  /// Indented lines that say how far an undecided proof came, and what to try.
  std::string Advice;
  /// The failure as an Alive2 @src and @tgt.
  std::string Pair;
  double Milliseconds = 0;
  bool Cached = false;
  /// The instance of a rule that fails, unless the verdict is from the cache.
  std::shared_ptr<const ConcretePair> Instance;
};

} // namespace lanefold

#endif
