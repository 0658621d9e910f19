// The files of a CMake project that builds a combiner with LLVM alone.

#ifndef LANEFOLD_CLI_STANDALONE_H
#define LANEFOLD_CLI_STANDALONE_H

#include "cli/Command.h"
#include "gen/Generate.h"

namespace lanefold {

/// Leaves alone the files that are right already, and those that are not ours.
Status writeStandalone(const Combination &Proved, llvm::StringRef Folder);

/// Writes nothing. Names each file that is missing or differs, and is then Wrong.
Status checkStandalone(const Combination &Proved, llvm::StringRef Folder);

} // namespace lanefold

#endif
