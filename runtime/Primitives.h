// The primitives on APInt and APFloat, for the matcher and the interpreter.
// verify/smt has them a second time, for Z3, so that the two check each other.

#ifndef LANEFOLD_RUNTIME_PRIMITIVES_H
#define LANEFOLD_RUNTIME_PRIMITIVES_H

#include "lanefold/Flags.h"

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
struct fltSemantics;
} // namespace llvm

namespace lanefold {

struct PrimitiveType {
  unsigned Bits;
  /// Null for an integer.
  const llvm::fltSemantics *Float;
};

/// A condition has one bit. A number is unsigned, and has any width. From and
/// To are the types of the first operand and of the result. Function is one
/// whose value follows from the bits of its operands.
llvm::APInt computePrimitive(Primitive Function,
                             llvm::ArrayRef<llvm::APInt> Operands,
                             PrimitiveType From, PrimitiveType To);

} // namespace lanefold

#endif
