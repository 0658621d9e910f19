// Remembers proofs on disk, one file each.
//
// A file is named by a hash of all that the verdict depends on, and its text
// ends in a hash of name and contents. So a file that is damaged, half written
// or copied from another proof is only ever a miss.

#ifndef LANEFOLD_VERIFY_CACHE_H
#define LANEFOLD_VERIFY_CACHE_H

#include "verify/Prove.h"

namespace lanefold {

class ProofCache {
public:
  /// With an empty Folder nothing is kept.
  explicit ProofCache(std::string Folder) : Folder(std::move(Folder)) {}

  /// As `prove`, and as thread-safe.
  Verdict prove(const Transform &Claimed, const ProofOptions &Options) const;

private:
  std::string Folder;
};

/// Equal for two rules only if they have the same verdict.
std::string cacheKey(const Transform &Claimed);

} // namespace lanefold

#endif
