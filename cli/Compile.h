// Runs the C++ compiler on a generated combiner.

#ifndef LANEFOLD_CLI_COMPILE_H
#define LANEFOLD_CLI_COMPILE_H

#include "cli/Command.h"

namespace lanefold {

/// Writes all of the plugin, or leaves the old file. An empty Compiler means
/// the one that built lanefold. Quick gives up the plugin's speed for its own.
Status compilePlugin(llvm::StringRef Source, llvm::StringRef Output,
                     llvm::StringRef Compiler = "", bool Quick = false);

} // namespace lanefold

#endif
