// Small random changes that take a function beyond the plain instance of a
// rule, to where a matcher may assume what no proof did. They need not keep its
// meaning, or keep the rule from failing to match.

#ifndef LANEFOLD_VERIFY_EXEC_VARY_H
#define LANEFOLD_VERIFY_EXEC_VARY_H

#include "verify/exec/Random.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefold {

/// Changes index types, masks, constants, flags and operand order; shares
/// parts; makes operands partly undef; adds stores, calls and attributes. F
/// stays valid unless an intrinsic is particular about an argument.
void vary(llvm::Function &F, Random &Rng);

} // namespace lanefold

#endif
