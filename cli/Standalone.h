// The files of a CMake project that builds a combiner with LLVM alone.

#ifndef LANEFOLD_CLI_STANDALONE_H
#define LANEFOLD_CLI_STANDALONE_H

#include "cli/Command.h"
#include "gen/Generate.h"

namespace lanefold {

/// Leaves alone the files that are right already, and those that are not ours.
/// With OnlyCheck it only names each stale file, and is then Wrong.
Status writeStandalone(const Combination &Proved, llvm::StringRef Folder,
                       bool OnlyCheck);

} // namespace lanefold

#endif
