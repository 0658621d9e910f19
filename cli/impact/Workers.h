// Runs tasks on all cores. Each worker is a process, since a backend may crash
// on what it is given, and LLVM's debug counters are global.

#ifndef LANEFOLD_CLI_IMPACT_WORKERS_H
#define LANEFOLD_CLI_IMPACT_WORKERS_H

#include "llvm/Support/JSON.h"

namespace lanefold {

using TaskResult = llvm::Expected<llvm::json::Value>;

/// Calls Work for each number below Count in some child process, and Done here
/// with what it returned or why it crashed. Jobs is 0 for one on each core.
/// On a terminal, shows the progress of Activity.
void runInWorkers(llvm::StringRef Activity, size_t Count, unsigned Jobs,
                  llvm::function_ref<llvm::json::Value(size_t)> Work,
                  llvm::function_ref<void(size_t, TaskResult)> Done);

} // namespace lanefold

#endif
