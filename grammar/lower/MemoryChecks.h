// What operations, spellings and rules may do with memory. Each throws
// InputError.

#ifndef LANEFOLD_GRAMMAR_LOWER_MEMORYCHECKS_H
#define LANEFOLD_GRAMMAR_LOWER_MEMORYCHECKS_H

#include "grammar/ir/IR.h"

namespace llvm {
class AttributeSet;
} // namespace llvm

namespace lanefold {

/// Its spellings included.
void checkAccess(const Operation &Op);
/// That an intrinsic with these attributes has the effects that Op declares.
void checkEffects(const Operation &Op, llvm::StringRef Intrinsic,
                  llvm::AttributeSet Attributes);
void checkAccesses(const Rule &Checked);

} // namespace lanefold

#endif
