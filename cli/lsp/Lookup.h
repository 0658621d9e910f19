// What the name under the cursor means, and what could be written there.

#ifndef LANEFOLD_CLI_LSP_LOOKUP_H
#define LANEFOLD_CLI_LSP_LOOKUP_H

#include "cli/lsp/Snapshot.h"

namespace lanefold {

class Lookup {
public:
  Lookup(Snapshot &In, llvm::lsp::Position Cursor);

  /// Empty if the cursor is at no name.
  llvm::StringRef word() const { return Word; }
  /// Markdown; empty if there is nothing to say.
  std::string describe() const;
  /// The names in the declarations; more than one for an overloaded operation.
  std::vector<llvm::StringRef> definitions() const;
  std::vector<llvm::lsp::CompletionItem> completions() const;

private:
  /// Where the declaration around the cursor binds Word, or nothing.
  llvm::StringRef binder() const;
  /// The operations, classes and functions that the file can name.
  std::vector<const Syntax *> globals() const;
  /// Those of them that Word means.
  std::vector<const Syntax *> declarations() const;
  std::string inferred() const;
  std::string quote(const Syntax &Declaration) const;

  Snapshot &In;
  const char *At;
  llvm::StringRef Word;
  /// From the declaration down to the cursor; empty if that does not parse.
  llvm::SmallVector<const Syntax *> Around;
};

} // namespace lanefold

#endif
