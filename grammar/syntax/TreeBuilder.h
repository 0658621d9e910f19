// ANTLR's parse tree to Syntax.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_TREEBUILDER_H
#define LANEFOLD_GRAMMAR_SYNTAX_TREEBUILDER_H

#include "grammar/syntax/Syntax.h"

#include "RulesParser.h"

namespace lanefold {

/// The text of a token, given that each byte of Source was one character.
llvm::StringRef textOf(const antlr4::Token *Token, llvm::StringRef Source);

Syntax buildTree(RulesParser::DeclarationContext *Parsed,
                 llvm::StringRef Source);

} // namespace lanefold

#endif
