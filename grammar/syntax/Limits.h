// The sizes past which input is refused. docs/limits.md lists them for users.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_LIMITS_H
#define LANEFOLD_GRAMMAR_SYNTAX_LIMITS_H

#include <cstdint>

namespace lanefold::limits {

constexpr uint64_t MiB = 1 << 20, FileBytes = 4 * MiB;
constexpr unsigned TokenBytes = 1024;
constexpr unsigned Nesting = 200;
constexpr unsigned DeclarationTokens = 20000;
/// Counted after functions and `let` names are expanded.
constexpr unsigned ExpressionNodes = 20000;
constexpr unsigned ExpansionSteps = 10 * ExpressionNodes;
/// Of all rules and operations together, with classes expanded too.
constexpr unsigned ProgramNodes = 4000000;
/// Of the operations that `for` makes in one file.
constexpr unsigned FamilyNodes = 1000000;
constexpr unsigned RuleInstances = 4096;
constexpr unsigned ImportDepth = 32;
constexpr unsigned PatternOperations = 32;
constexpr unsigned CommutedPatterns = 256;
constexpr unsigned Operands = 5;
constexpr unsigned ElementBits = 128;
/// Of a literal, and of a computed index.
constexpr unsigned IntegerBits = 64;
constexpr unsigned Errors = 50;
constexpr unsigned Warnings = 1000;
constexpr unsigned PairLanes = 4096;

} // namespace lanefold::limits

#endif
