// Files, which are written whole or not at all.

#ifndef LANEFOLD_CLI_OUTPUT_H
#define LANEFOLD_CLI_OUTPUT_H

#include "cli/Command.h"

#include "llvm/Support/FileUtilities.h"

namespace lanefold {

struct OutputFile {
  /// "-" is the standard output.
  llvm::StringRef Path;
  llvm::StringRef Text;
};

/// Replaces no file until all are written, so that a failure, a full disk or
/// Ctrl-C leaves the old ones.
Status writeFiles(llvm::ArrayRef<OutputFile> Files);
inline Status writeFile(llvm::StringRef Path, llvm::StringRef Text) {
  return writeFiles({{Path, Text}});
}

/// Whether Path is a regular file with just this text.
bool holds(llvm::StringRef Path, llvm::StringRef Text);

/// Empty if Path cannot be read.
std::string contents(const llvm::Twine &Path);

struct WorkFile {
  /// Stands for Given, or if that is empty for a new file that goes away again,
  /// also on Ctrl-C.
  Status open(llvm::StringRef Suffix, llvm::StringRef Given = "");

  llvm::SmallString<128> Path;
  llvm::FileRemover Remover;
};

} // namespace lanefold

#endif
