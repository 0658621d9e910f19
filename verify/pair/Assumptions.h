// The condition of an `llvm.assume` as a guard on constants.

#ifndef LANEFOLD_VERIFY_PAIR_ASSUMPTIONS_H
#define LANEFOLD_VERIFY_PAIR_ASSUMPTIONS_H

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace llvm {
class Argument;
class Value;
} // namespace llvm

namespace lanefold {

/// Has a `$` for each argument that it adds to Used. Throws InputError.
std::string guardText(const llvm::Value &Condition,
                      llvm::SmallVectorImpl<const llvm::Argument *> &Used);

} // namespace lanefold

#endif
