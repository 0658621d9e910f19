// What attributes and metadata say of a value.

#ifndef LANEFOLD_VERIFY_PAIR_PROMISES_H
#define LANEFOLD_VERIFY_PAIR_PROMISES_H

#include "verify/encode/Execution.h"

#include "llvm/IR/Attributes.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace lanefold {

/// Each `add` throws InputError at what it does not know.
struct Promises {
  void add(llvm::Attribute Given);
  void add(llvm::AttributeSet Given);
  void addMetadata(const llvm::Instruction &On);

  /// A value that breaks one of these is poison.
  llvm::SmallVector<Node, 0> Limits;
  /// To break any of the others is undefined behaviour.
  bool IsDefined = false, IsWritable = false;
  uint64_t Dereferenceable = 0, DereferenceableOrNull = 0;
  /// The attributes that say what a function does with the value.
  llvm::SmallVector<llvm::Attribute, 0> Behaviour;
};

} // namespace lanefold

#endif
