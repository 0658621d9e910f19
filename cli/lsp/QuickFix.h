// The offers that mend a wrong rule, as code actions.

#ifndef LANEFOLD_CLI_LSP_QUICKFIX_H
#define LANEFOLD_CLI_LSP_QUICKFIX_H

#include "cli/lsp/Snapshot.h"

namespace lanefold {

/// For a claim of the subject at Position. It takes seconds, and lowers rules,
/// so nobody else may be using Own.
llvm::json::Array quickFixes(Snapshot &Own, llvm::StringRef URI,
                             size_t Position, size_t Claim);

} // namespace lanefold

#endif
