// A verdict in words.

#ifndef LANEFOLD_VERIFY_EXPLAIN_H
#define LANEFOLD_VERIFY_EXPLAIN_H

#include "grammar/syntax/Diagnostics.h"
#include "verify/Verdict.h"

namespace lanefold {

/// Nothing for a claim that is proved in every case.
std::optional<Diagnostic> explain(const Transform &Claim, const Verdict &Found);

} // namespace lanefold

#endif
