// Holds the definition of an operation against the CPU and against LLVM.

#ifndef LANEFOLD_VERIFY_EXEC_TESTOPERATION_H
#define LANEFOLD_VERIFY_EXEC_TESTOPERATION_H

#include "verify/exec/TestRule.h"

namespace lanefold {

struct OperationResult {
  /// Of its bindings, those that neither the CPU nor LLVM could check.
  unsigned Skipped = 0;
  std::optional<Diagnostic> Failure;
};

/// Op must not be built in.
OperationResult testOperation(const Operation &Op, const TestPlan &Plan,
                              Oracle &Judge);

} // namespace lanefold

#endif
