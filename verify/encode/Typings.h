// Which types to prove a rule for, when no one proof covers them all.

#ifndef LANEFOLD_VERIFY_ENCODE_TYPINGS_H
#define LANEFOLD_VERIFY_ENCODE_TYPINGS_H

#include "grammar/ir/Contract.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// The lengths to try. One case, with all open, unless there is a reduction.
std::vector<Typing> lengthCases(const Transform &Claimed);

/// Each of Cases with every choice of types for the lanes whose bits are looked
/// at, commonest first. Empty if there are no such lanes.
std::vector<Typing> widthCases(const Transform &Claimed,
                               llvm::ArrayRef<Typing> Cases);

/// More cases like Listed, in which a scalar is as wide as its vector is, as
/// the i2 and i4 of a short mask are.
std::vector<Typing> tiedCases(Solver &Z, const Transform &Claimed,
                              llvm::ArrayRef<Typing> Listed);

/// For a rule that applies to none of the cases above: the cases, of those that
/// settle the same variables, to which it may. Of too many it takes the small
/// ones. Gives up if there are some, but all past the limits.
std::vector<Typing> unlistedLengths(Solver &Z, const Transform &Claimed);
std::vector<Typing> unlistedWidths(Solver &Z, const Transform &Claimed,
                                   llvm::ArrayRef<Typing> Cases);

/// Whether Part is a bitcast between two element variables.
bool changesElements(const Term &Part);

/// Types with each width that follows from them, as that of `int(n)` does.
Typing withForcedWidths(Solver &Z, const Transform &Claimed, Typing Types);

/// Whether the rule depends on the bits of a type that it leaves open.
bool looksAtOpenTypes(const Transform &Claimed);

/// Whether a proof can leave the element types open.
bool canBeAbstract(const Transform &Claimed);

/// Types with a plain choice for each open element, but for those of indices.
Typing withPlainElements(const Transform &Claimed, Typing Types);

/// Types with each open type of a variable index as i1, which is the first to
/// run out of numbers.
Typing withNarrowIndices(const Transform &Claimed, Typing Types);
/// With the rule's own float types open, where nothing needs their bits.
Typing withOpenFloats(const Transform &Claimed, Typing Types);

/// For each large number in the rule, Types with every open length in the
/// pattern one or two more than that. A wrong rule often fails just there.
std::vector<std::pair<unsigned, Typing>>
lengthsPastLiterals(const Transform &Claimed, const Typing &Types);

} // namespace lanefold

#endif
