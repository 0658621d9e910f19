// Proves rules again without each of their guards.

#ifndef LANEFOLD_CLI_NEEDLESSGUARDS_H
#define LANEFOLD_CLI_NEEDLESSGUARDS_H

#include "cli/Proofs.h"

namespace lanefold {

/// Adds warnings to Loaded for the rules in Files, but not in what they
/// import: those are someone else's, and may be many.
void findNeedlessGuards(Inputs &Loaded, llvm::ArrayRef<std::string> Files,
                        const ProverOptions &Options);

} // namespace lanefold

#endif
