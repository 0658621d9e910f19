// One proof of a rule for all the widths and lengths that a typing leaves open.

#ifndef LANEFOLD_VERIFY_ENCODE_EVERYWIDTH_H
#define LANEFOLD_VERIFY_ENCODE_EVERYWIDTH_H

#include "grammar/ir/Contract.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// What the proof assumed, if it finds that the matcher is safe and that the
/// result refines the pattern. It has a small budget, and refutes nothing.
std::optional<std::set<Assumption>>
proveAtEveryWidth(Solver &Z, const Rule &Claimed, const Typing &Types);

} // namespace lanefold

#endif
