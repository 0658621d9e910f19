// The primitives on APInt and APFloat. verify/smt has them a second time, for
// Z3, so that the two check each other.

#ifndef LANEFOLD_VERIFY_EXEC_PRIMITIVES_H
#define LANEFOLD_VERIFY_EXEC_PRIMITIVES_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// A condition has one bit. A number is unsigned, and has any width. From and
/// To are the types of the first operand and of the result. Function is one
/// whose value follows from the bits of its operands.
llvm::APInt computePrimitive(Primitive Function,
                             llvm::ArrayRef<llvm::APInt> Operands, Scalar From,
                             Scalar To);

} // namespace lanefold

#endif
