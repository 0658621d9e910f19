// Measures a function as the real backend compiles it.

#ifndef LANEFOLD_CLI_IMPACT_MACHINECODE_H
#define LANEFOLD_CLI_IMPACT_MACHINECODE_H

#include "llvm/Support/JSON.h"

namespace lanefold {

struct CodeSize {
  int64_t Instructions = 0;
  /// For one call: the throughput bound of each block, times how often LLVM
  /// expects the block to run.
  double Cycles = 0;
};

llvm::json::Value toJSON(const CodeSize &Size);
bool fromJSON(const llvm::json::Value &From, CodeSize &Size,
              llvm::json::Path At);

/// Compiles what `extractFunction` wrote, as `llc -O3` would. If the backend
/// refuses, that is a fatal error.
CodeSize measure(llvm::StringRef Extracted);

} // namespace lanefold

#endif
