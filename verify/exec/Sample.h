// Random instances of a rule. Types are drawn; masks, constants and flags are
// wished for, and the solver grants the wishes that the guards allow.

#ifndef LANEFOLD_VERIFY_EXEC_SAMPLE_H
#define LANEFOLD_VERIFY_EXEC_SAMPLE_H

#include "grammar/ir/Contract.h"
#include "verify/exec/Random.h"

namespace lanefold {

/// A pair to which General applies, typed as one of Cases, and with types that
/// some Usable binding of each operation has. Null if this draw finds none.
std::unique_ptr<ConcretePair> sample(
    const Rule &General, llvm::ArrayRef<Typing> Cases, Random &Rng,
    llvm::function_ref<bool(const Binding &)> Usable = [](const Binding &) {
      return true;
    });

} // namespace lanefold

#endif
