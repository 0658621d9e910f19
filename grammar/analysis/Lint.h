// Warnings about rules that may be right, but do less than they seem to.

#ifndef LANEFOLD_GRAMMAR_ANALYSIS_LINT_H
#define LANEFOLD_GRAMMAR_ANALYSIS_LINT_H

#include "grammar/lower/Program.h"

namespace lanefold {

/// Warns of each rule that changes nothing, or that an earlier one hides.
void lint(const Program &Rules, Diagnostics &Warnings);

/// Warns of each guard without which the instances of Declared still hold,
/// unless it is visibly there for another reason.
void lintGuards(
    const RuleDeclaration &Declared, Program &Scope,
    llvm::function_ref<bool(llvm::ArrayRef<std::unique_ptr<Rule>>)> Hold,
    Diagnostics &Warnings);

} // namespace lanefold

#endif
