// One version of an open file, parsed, typed and linted.

#ifndef LANEFOLD_CLI_LSP_SNAPSHOT_H
#define LANEFOLD_CLI_LSP_SNAPSHOT_H

#include "cli/Pipeline.h"

#include "llvm/Support/LSP/Protocol.h"

namespace lanefold {

inline bool encloses(llvm::StringRef Outer, const char *At) {
  return std::less_equal()(Outer.begin(), At) &&
         std::less_equal()(At, Outer.end());
}

/// In bytes. A position past the end of its line, or of Text, is that end.
size_t offsetOf(llvm::StringRef Text, llvm::lsp::Position Cursor);

/// Proofs may read its claims from any thread; all else is for one at a time.
class Snapshot {
public:
  /// Imports are read from disk.
  Snapshot(llvm::StringRef URI, llvm::StringRef Text,
           std::vector<std::string> ImportFolders);

  /// Part may be in any file that was loaded.
  llvm::lsp::Range rangeOf(llvm::StringRef Part) const;
  std::optional<std::string> uriOf(llvm::StringRef Part) const;
  const SourceFile *fileOf(llvm::StringRef Part) const;
  /// The place in File's text.
  const char *at(llvm::lsp::Position Cursor) const;

  Diagnostics Errors;
  Program Rules;
  /// Has no text if it could not be read as rules at all.
  const SourceFile *File;
  /// Those that the file itself declares.
  std::vector<Subject> Subjects;

private:
  std::string URI;
  /// The editor counts a byte order mark, which File's text is without.
  bool HasByteOrderMark;
  std::vector<Derived> Operations;
};

} // namespace lanefold

#endif
