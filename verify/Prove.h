// Proves one rule, or finds the smallest case in which it fails.

#ifndef LANEFOLD_VERIFY_PROVE_H
#define LANEFOLD_VERIFY_PROVE_H

#include "verify/Verdict.h"

#include <atomic>
#include <chrono>

namespace lanefold {

struct ProofOptions {
  std::chrono::milliseconds TimeLimit = std::chrono::seconds(60);
  /// If it becomes true, the proof ends as undecided after the current query.
  const std::atomic<bool> *Cancelled = nullptr;
};

/// Thread-safe. A verdict depends on nothing but the rule, unless time runs
/// out.
Verdict prove(const Transform &Claimed, const ProofOptions &Options);

} // namespace lanefold

#endif
