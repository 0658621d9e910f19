// Lays out a rule file. Only white space changes, and where a long expression
// breaks is left to its author.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_FORMAT_H
#define LANEFOLD_GRAMMAR_SYNTAX_FORMAT_H

#include "grammar/syntax/Syntax.h"

#include "llvm/ADT/ArrayRef.h"

#include <string>

namespace lanefold {

/// Declarations must be all of Text, parsed without error.
std::string formatRules(llvm::StringRef Text,
                        llvm::ArrayRef<Syntax> Declarations);

/// The lines of comment directly above the line on which Part starts, without
/// their `#`. Part points into Text.
std::string commentAbove(llvm::StringRef Text, llvm::StringRef Part);

} // namespace lanefold

#endif
