// Finds the rewrite that made a function longer.

#ifndef LANEFOLD_CLI_IMPACT_BLAME_H
#define LANEFOLD_CLI_IMPACT_BLAME_H

#include "verify/exec/LoadedPass.h"

#include "llvm/Support/JSON.h"

namespace lanefold {

struct PassInPlugin {
  std::string Path, Name;
};

struct Blame {
  /// Counted from 0 within the function, as `-debug-counter` counts.
  int64_t Rewrite = 0;
  /// Several, if the rewrite was a trial.
  std::vector<std::string> Rules;
  /// The function's machine instructions on either side of the rewrite.
  int64_t Before = 0, After = 0;
  /// A module on which the first of Rules fires, and that the pass makes
  /// longer.
  std::string Reproducer;
};

llvm::json::Value toJSON(const Blame &Found);
bool fromJSON(const llvm::json::Value &From, Blame &Found, llvm::json::Path At);

/// Takes what `extractFunction` wrote. Null if on its own it gets no longer.
/// It leaves the debug counter set, so call it in a process of its own.
std::optional<Blame> blame(llvm::StringRef Extracted, const PassInPlugin &Pass);

} // namespace lanefold

#endif
