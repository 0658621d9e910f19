// Which types to prove a rule for, when no one proof covers them all.

#ifndef LANEFOLD_VERIFY_TYPINGS_H
#define LANEFOLD_VERIFY_TYPINGS_H

#include "grammar/Coverage.h"

namespace lanefold {

/// The lengths to try. One case, with all open, unless there is a reduction.
std::vector<Typing> lengthCases(const Rule &Of);

/// Each of Cases with every choice of types for the lanes whose bits are looked
/// at, commonest first. Empty if there are no such lanes.
std::vector<Typing> widthCases(const Rule &Of, llvm::ArrayRef<Typing> Cases);

/// Whether a proof can leave the element types open.
bool canBeAbstract(const Rule &Of);

/// Types with a plain choice for each open element, but for those of indices.
Typing withPlainElements(const Rule &Of, Typing Types);

} // namespace lanefold

#endif
