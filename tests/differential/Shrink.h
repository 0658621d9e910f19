// Makes a failing function smaller.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_SHRINK_H
#define LANEFOLD_TESTS_DIFFERENTIAL_SHRINK_H

#include "llvm/IR/Function.h"

namespace lanefold {

/// Replaces Failing with a function that no single step makes smaller while it
/// still Fails.
llvm::Function &shrink(llvm::Function &Failing,
                       llvm::function_ref<bool(llvm::Function &)> Fails);

/// Replaces From, which returns a struct, with one that returns this field.
llvm::Function &onlyField(llvm::Function &From, unsigned Field);

} // namespace lanefold

#endif
