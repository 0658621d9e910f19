// The shipped operations, parsed when lanefold is built and stored as tables,
// because parsing them would take longer than most proofs.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_PRELUDE_H
#define LANEFOLD_GRAMMAR_SYNTAX_PRELUDE_H

#include "grammar/syntax/Syntax.h"

#include "llvm/ADT/ArrayRef.h"

namespace lanefold {

/// A Syntax node, followed in its table by its children.
struct StoredSyntax {
  unsigned Kind, Children, TextStart, TextSize, SpanStart, SpanSize;
};

struct StoredFile {
  llvm::StringRef Path, Text;
  llvm::ArrayRef<StoredSyntax> Nodes;
};

llvm::ArrayRef<StoredFile> prelude();

} // namespace lanefold

#endif
