// Proves rules again without each of their guards.

#ifndef LANEFOLD_VERIFY_PROGRAM_NEEDLESSGUARDS_H
#define LANEFOLD_VERIFY_PROGRAM_NEEDLESSGUARDS_H

#include "grammar/lower/Program.h"

#include <chrono>

namespace lanefold {

/// Warns of the rules in Files, but not in what they
/// import: those are someone else's, and may be many.
void findNeedlessGuards(Program &Rules, llvm::ArrayRef<std::string> Files,
                        const std::string &CacheFolder,
                        std::chrono::seconds TimeLimit, Diagnostics &Warnings);

} // namespace lanefold

#endif
