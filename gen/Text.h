// The layout of generated C++, and users' text in it, which must stay text.

#ifndef LANEFOLD_GEN_TEXT_H
#define LANEFOLD_GEN_TEXT_H

#include "llvm/ADT/Twine.h"

#include <string>

namespace lanefold {

/// Text as `//` lines, with nothing in them that could continue or end one.
std::string comment(llvm::StringRef Text);
/// A string literal.
std::string quoted(llvm::StringRef Text);
/// Each line of Code, moved right by two spaces.
std::string indented(llvm::StringRef Code);
/// Breaks each line that is over 120 columns, at spaces outside literals.
std::string wrapped(llvm::StringRef Code);

} // namespace lanefold

#endif
