// The lanes of a definition whose width is computed from its operands'.

#ifndef LANEFOLD_GRAMMAR_IR_TEMPORARIES_H
#define LANEFOLD_GRAMMAR_IR_TEMPORARIES_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Whether Element is the type of no operand of Op, nor of its result, and is
/// not written out.
bool isTemporary(const Operation &Op, unsigned Element);

/// Completes Elements, which has a place for each of Op's. A temporary stays
/// open if it depends on one that is, or if no integer has its width.
void settleTemporaries(const Operation &Op,
                       llvm::MutableArrayRef<std::optional<Scalar>> Elements);

} // namespace lanefold

#endif
