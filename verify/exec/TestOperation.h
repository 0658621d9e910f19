// Holds the definition of an operation against the CPU and against LLVM.

#ifndef LANEFOLD_VERIFY_EXEC_TESTOPERATION_H
#define LANEFOLD_VERIFY_EXEC_TESTOPERATION_H

#include "verify/exec/TestRule.h"

namespace lanefold {

struct OperationResult {
  /// Of its bindings, how many were checked, and how many of those ran under an
  /// emulator.
  unsigned Checked = 0, Emulated = 0;
  /// For each binding that nothing could check, why not.
  std::vector<std::string> Skipped;
  std::optional<Diagnostic> Failure;
};

/// Op must not be built in.
OperationResult testOperation(const Operation &Op, const TestPlan &Plan,
                              Oracle &Judge);

} // namespace lanefold

#endif
