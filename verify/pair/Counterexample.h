// Shows a refuted pair to its author.

#ifndef LANEFOLD_VERIFY_PAIR_COUNTEREXAMPLE_H
#define LANEFOLD_VERIFY_PAIR_COUNTEREXAMPLE_H

#include "verify/Verdict.h"
#include "verify/encode/Search.h"

namespace lanefold {

/// Conditions on the inputs that make an example easy to read, best first.
llvm::SmallVector<Smt> plainInputs(Search &Done);

/// Conditions that fix each floating-point input to a NaN, a zero, an infinity
/// or 1. Most wrong rules fail there, and with its inputs fixed a query is
/// easy.
llvm::SmallVector<Smt> cornerInputs(Encoder &Pair);

/// Two rows, with their lanes in columns and a mark below lane Marked.
std::string comparisonRows(llvm::ArrayRef<std::string> Pattern,
                           llvm::ArrayRef<std::string> Result, bool Brackets,
                           size_t Marked);

Verdict showFailure(Search &Done, const Model &Example);

} // namespace lanefold

#endif
