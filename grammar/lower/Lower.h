// Syntax to typed IR. Both functions throw InputError.

#ifndef LANEFOLD_GRAMMAR_LOWER_LOWER_H
#define LANEFOLD_GRAMMAR_LOWER_LOWER_H

#include "grammar/lower/Program.h"

namespace lanefold {

std::unique_ptr<Operation>
lowerOperation(const Syntax &Tree, llvm::ArrayRef<const Syntax *> Extensions,
               const SourceFile &File, Program &Scope);

std::vector<std::unique_ptr<Rule>> lowerRule(const Syntax &Tree,
                                             const SourceFile &File,
                                             Program &Scope,
                                             Diagnostics &Warnings);

} // namespace lanefold

#endif
