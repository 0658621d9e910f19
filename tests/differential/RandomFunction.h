// Random vector code that is rich in what rules match.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_RANDOMFUNCTION_H
#define LANEFOLD_TESTS_DIFFERENTIAL_RANDOMFUNCTION_H

#include "verify/exec/Random.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Intrinsics.h"

namespace lanefold {

/// Adds @src, which may call any of TargetCalls. If it returns a struct, that
/// is made by insertvalue alone, just before the return.
llvm::Function &randomFunction(llvm::Module &Unit,
                               llvm::ArrayRef<llvm::Intrinsic::ID> TargetCalls,
                               bool WithMemory, Random &Rng);

/// Replaces From with a function that has its body, takes Arguments, which are
/// the body's, and returns Result.
llvm::Function &withSignature(llvm::Function &From, llvm::Type *Result,
                              llvm::ArrayRef<llvm::Argument *> Arguments);

} // namespace lanefold

#endif
