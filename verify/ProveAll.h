// Many proofs, on all cores.

#ifndef LANEFOLD_VERIFY_PROVEALL_H
#define LANEFOLD_VERIFY_PROVEALL_H

#include "verify/Cache.h"

namespace lanefold {

/// The verdicts, in the order of Rules. Jobs is 0 for one thread on each core.
/// Progress is told how many are done, by one thread at a time. The calling
/// thread runs Meanwhile before it joins in.
std::vector<Verdict>
proveAll(llvm::ArrayRef<const Transform *> Rules, const ProofCache &Cache,
         const ProofOptions &Options, unsigned Jobs = 0,
         llvm::function_ref<void(size_t)> Progress = nullptr,
         llvm::function_ref<void()> Meanwhile = nullptr);

} // namespace lanefold

#endif
