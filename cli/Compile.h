// Runs the C++ compiler on a generated combiner.

#ifndef LANEFOLD_CLI_COMPILE_H
#define LANEFOLD_CLI_COMPILE_H

#include "cli/Output.h"
#include "gen/Generate.h"

namespace lanefold {

/// Writes all of the plugin, or leaves the old file. Compiles only the parts
/// whose objects are not in CacheFolder, and keeps them there unless it is
/// empty. An empty Compiler means the one that built lanefold. Quick gives up
/// the plugin's speed for its own.
Status compilePlugin(llvm::ArrayRef<SourcePart> Parts,
                     llvm::StringRef CacheFolder, llvm::StringRef Output,
                     llvm::StringRef Compiler, bool Quick);

/// `generateParts`, for the rules that are shipped with this program.
std::vector<SourcePart> partsOf(const Combination &Proved, bool AsPlugin);

} // namespace lanefold

#endif
