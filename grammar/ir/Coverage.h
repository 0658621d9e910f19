// The types that a proof covers, in words and as a guard.

#ifndef LANEFOLD_GRAMMAR_IR_COVERAGE_H
#define LANEFOLD_GRAMMAR_IR_COVERAGE_H

#include "grammar/ir/Contract.h"

namespace lanefold {

/// One phrase for each variable that Cases settle and the rule leaves open,
/// such as "lanes of a with 8 or 16 bits".
llvm::SmallVector<std::string> describeTypes(const Transform &Typed,
                                             llvm::ArrayRef<Typing> Cases);

/// A condition that some of Kept meet, and none of Dropped. Empty if the rule
/// has no names to say one with.
std::string guardKeeping(const Transform &Typed, llvm::ArrayRef<Typing> Kept,
                         llvm::ArrayRef<Typing> Dropped);

} // namespace lanefold

#endif
