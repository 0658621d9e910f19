// The runtime's primitives, at the types of the rule IR.

#ifndef LANEFOLD_VERIFY_EXEC_PRIMITIVES_H
#define LANEFOLD_VERIFY_EXEC_PRIMITIVES_H

#include "grammar/ir/IR.h"
#include "runtime/Primitives.h"

namespace lanefold {

inline llvm::APInt computePrimitive(Primitive Function,
                                    llvm::ArrayRef<llvm::APInt> Operands,
                                    Scalar From, Scalar To) {
  auto InRuntime = [](Scalar Ty) {
    return PrimitiveType{Ty.Bits,
                         Ty.kind() == FloatKind ? &Ty.semantics() : nullptr};
  };
  return computePrimitive(Function, Operands, InRuntime(From), InRuntime(To));
}

} // namespace lanefold

#endif
