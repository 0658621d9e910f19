// Which types to prove a rule for, when no one proof covers them all.

#ifndef LANEFOLD_VERIFY_ENCODE_TYPINGS_H
#define LANEFOLD_VERIFY_ENCODE_TYPINGS_H

#include "grammar/ir/Coverage.h"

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

/// Types with each open type of a variable index as i1, which is the first to
/// run out of numbers.
Typing withNarrowIndices(const Rule &Of, Typing Types);

/// For each large number in the rule, Types with every open length in the
/// pattern one or two more than that. A wrong rule often fails just there.
std::vector<std::pair<unsigned, Typing>>
lengthsPastLiterals(const Rule &Of, const Typing &Types);

} // namespace lanefold

#endif
