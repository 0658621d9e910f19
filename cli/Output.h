// Writes files whole or not at all.

#ifndef LANEFOLD_CLI_OUTPUT_H
#define LANEFOLD_CLI_OUTPUT_H

#include "cli/Command.h"

namespace lanefold {

struct OutputFile {
  /// "-" is the standard output.
  llvm::StringRef Path;
  llvm::StringRef Text;
};

/// Replaces no file until all are written, so that a failure, a full disk or
/// Ctrl-C leaves the old ones.
Status writeFiles(llvm::ArrayRef<OutputFile> Files);

/// Whether Path is a regular file with just this text.
bool holds(llvm::StringRef Path, llvm::StringRef Text);

} // namespace lanefold

#endif
