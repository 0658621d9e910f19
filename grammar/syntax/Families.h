// An `op` with `for` declares a family of operations at once.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_FAMILIES_H
#define LANEFOLD_GRAMMAR_SYNTAX_FAMILIES_H

#include "grammar/syntax/Syntax.h"

#include <deque>
#include <string>

namespace lanefold {

/// Puts the members of each family in its place. Strings keeps the text that
/// is in no source. A family with an error is reported and left out.
std::vector<Syntax> expandFamilies(std::vector<Syntax> Declarations,
                                   std::deque<std::string> &Strings,
                                   Diagnostics &Errors);

} // namespace lanefold

#endif
