// Changes to a function's accesses that a matcher has to notice.

#ifndef LANEFOLD_VERIFY_EXEC_VARYMEMORY_H
#define LANEFOLD_VERIFY_EXEC_VARYMEMORY_H

#include "verify/exec/Random.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefold {

/// Puts a store or a call after an access, or makes one volatile, atomic or
/// more aligned.
void varyMemory(llvm::Function &F, Random &Rng);

} // namespace lanefold

#endif
