// The `instruction` and `intrinsic` lines of an operation.

#ifndef LANEFOLD_GRAMMAR_LOWER_BINDINGS_H
#define LANEFOLD_GRAMMAR_LOWER_BINDINGS_H

#include "grammar/ir/IR.h"
#include "grammar/syntax/Syntax.h"

namespace llvm {
class Type;
} // namespace llvm

namespace lanefold {

/// Adds one binding to Op for each type after `for`, or one in all.
/// With AskLLVM, an intrinsic must exist and take the arguments given.
/// Throws InputError.
void addBindings(const Syntax &Tree, Operation &Op, bool AskLLVM);

/// The element type of Ty, if rules can name it.
std::optional<Scalar> scalarOf(const llvm::Type &Ty);
/// Whether Ty is the type after the binding's `for`.
bool hasType(const Binding &Spelling, const llvm::Type &Ty);

} // namespace lanefold

#endif
