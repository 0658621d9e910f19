// What the loop vectorizer makes of a loop over structures: fields taken apart
// and widened, a tree of operations with shared values, and fields woven again.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_RANDOMFIELDS_H
#define LANEFOLD_TESTS_DIFFERENTIAL_RANDOMFIELDS_H

#include "verify/exec/Random.h"

#include "llvm/IR/IRBuilder.h"

namespace lanefold {

/// Null, with nothing made, if To cannot hold structures. Source gives a value
/// of a type, and Share is told of values that others may use too.
llvm::Value *
randomFields(llvm::IRBuilderBase &B, llvm::Type *To, Random &Rng,
             llvm::function_ref<llvm::Value *(llvm::Type *)> Source,
             llvm::function_ref<void(llvm::Value *)> Share);

} // namespace lanefold

#endif
