// A quick look for a small failure, for when no counterexample is wanted.

#ifndef LANEFOLD_VERIFY_SCREEN_H
#define LANEFOLD_VERIFY_SCREEN_H

#include "grammar/ir/IR.h"

#include <chrono>

namespace lanefold {

/// The first of Rules that seems to fail on short vectors, or null. Neither
/// answer is a verdict.
const Rule *firstSuspect(llvm::ArrayRef<std::unique_ptr<Rule>> Rules,
                         std::chrono::milliseconds TimeLimit);

} // namespace lanefold

#endif
