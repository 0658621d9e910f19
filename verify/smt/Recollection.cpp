#include "verify/smt/Recollection.h"

#include <mutex>

namespace lanefold {

std::optional<bool>
Recollection::hasModel(Smt Formula, unsigned Steps, bool FromOthers,
                       llvm::function_ref<std::optional<bool>()> Solve) {
  static std::mutex Lock;
  static Answers Shared;
  std::optional<FormulaDigest> Digest = canonicalDigest(Formula);
  if (!Digest)
    return Solve();
  std::pair Key(*Digest, Steps);
  {
    std::scoped_lock Held(Lock);
    const Answers &Known = FromOthers ? Shared : Own;
    if (auto Entry = Known.find(Key); Entry != Known.end())
      return Entry->second;
  }
  std::optional<bool> Found = Solve();
  if (std::scoped_lock Held(Lock); Found.has_value())
    Own[Key] = Shared[Key] = *Found;
  return Found;
}

} // namespace lanefold
