// Shows a refuted pair to its author.

#ifndef LANEFOLD_VERIFY_PAIR_COUNTEREXAMPLE_H
#define LANEFOLD_VERIFY_PAIR_COUNTEREXAMPLE_H

#include "verify/Verdict.h"
#include "verify/encode/Encoder.h"

namespace lanefold {

struct Failure {
  Smt ResultTraps;
  /// The lanes of the first use, then those of a second if there is one.
  std::vector<Value> Pattern, Result;
};

/// Conditions on the inputs that make an example easy to read, best first.
llvm::SmallVector<Smt> plainInputs(Encoder &Pair);

/// Conditions that fix each floating-point input to a NaN, a zero, an infinity
/// or 1. Most wrong rules fail there, and with its inputs fixed a query is
/// easy.
llvm::SmallVector<Smt> cornerInputs(Encoder &Pair);

Verdict showFailure(Encoder &Pair, const Failure &Failed, const Model &Example);

} // namespace lanefold

#endif
