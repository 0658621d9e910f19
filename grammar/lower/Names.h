// What a name in an expression can be, before any type is known.

#ifndef LANEFOLD_GRAMMAR_LOWER_NAMES_H
#define LANEFOLD_GRAMMAR_LOWER_NAMES_H

#include "grammar/lower/Program.h"

namespace lanefold {

/// `poison`, `undef`, `true` or `false`.
bool isLiteralName(llvm::StringRef Name);
/// Whether the language itself gives a call of Name its meaning.
bool isBuiltinCallee(llvm::StringRef Name);
/// Whether no operation can hide that meaning. A release may add facts and
/// primitives, so those can be hidden.
bool isReservedCallee(llvm::StringRef Name);

/// What Call calls, less any flags.
llvm::StringRef calleeName(const Syntax &Call);

// The rest throw InputError.

/// The arguments of Call, which must number Count.
llvm::ArrayRef<Syntax> arguments(const Syntax &Call, size_t Count);
/// Says why From cannot call Name.
[[noreturn]] void unknownCallee(llvm::StringRef Name, const SourceFile &From,
                                const Program &Scope);
[[noreturn]] void recursiveCall(const Syntax &Call);

} // namespace lanefold

#endif
