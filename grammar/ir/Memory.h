// Pointers and memory in the rule IR.
//
// Memory is one more input of a rule: a vector of bytes that no operand names.
// An operation that loads or stores says with a MemoryAccess which it touches.

#ifndef LANEFOLD_GRAMMAR_IR_MEMORY_H
#define LANEFOLD_GRAMMAR_IR_MEMORY_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// The Number of an Expr::Memory. Each comment names the operands.
enum class MemoryForm : uint8_t {
  // In a definition.
  Loaded,  // the lane that the operation reads
  Faults,  // its address: whether to access the lane is undefined behaviour
  Advance, // a pointer, a count and a stride, as have the next three
  LeavesObject,
  Overflows,
  Wraps,
  // In a definition it is exact, and in a rule a fact.
  Aligned, // a pointer and a number of bytes
  // In a rule.
  Pointer,         // the one that Subject is
  Dereferenceable, // a pointer and a number of bytes
  Related,         // two pointers: whether their Distance is known
  Distance,        // two pointers
};

struct MemoryBuiltin {
  llvm::StringRef Name;
  MemoryForm Form;
  /// For each operand, `p` for a pointer or `n` for a number.
  llvm::StringRef Operands;
  Sort Yields;
  bool InDefinitions, InRules;
};

constexpr MemoryBuiltin MemoryBuiltins[] = {
    {"advance", MemoryForm::Advance, "pnn", Sort::Lane, true, false},
    {"leaves_object", MemoryForm::LeavesObject, "pnn", Sort::Boolean, true,
     false},
    {"offset_overflows", MemoryForm::Overflows, "pnn", Sort::Boolean, true,
     false},
    {"offset_wraps", MemoryForm::Wraps, "pnn", Sort::Boolean, true, false},
    {"aligned", MemoryForm::Aligned, "pn", Sort::Boolean, true, true},
    {"dereferenceable", MemoryForm::Dereferenceable, "pn", Sort::Boolean, false,
     true},
    {"has_distance", MemoryForm::Related, "pp", Sort::Boolean, false, true},
    {"distance", MemoryForm::Distance, "pp", Sort::Integer, false, true}};

/// Null if there is none.
const MemoryBuiltin *findMemoryBuiltin(llvm::StringRef Name);
const MemoryBuiltin &memoryBuiltin(MemoryForm Form);

inline MemoryForm memoryForm(const Expr &Part) {
  return static_cast<MemoryForm>(Part.Number);
}

/// Whether its definition speaks of addresses or of memory.
bool usesMemory(const Body &Declared);
inline bool accesses(const Term &Part) {
  return Part.Op && Part.Op->Access.Kind != MemoryAccess::None;
}
inline bool stores(const Term &Part) {
  return Part.Op && Part.Op->Access.Kind == MemoryAccess::Writes;
}
/// The result that stands for no store at all.
constexpr llvm::StringRef NoStore = "nothing";
inline bool storesNothing(const Transform &In) {
  return stores(*In.Pattern) && !stores(*In.Result);
}
/// Whether it loads or stores, and does not just compute addresses.
bool accessesMemory(const Transform &In);

/// What the pattern and the result must agree on: their value, or for stores
/// all of memory.
inline const Term &compared(const Transform &In) {
  return In.Memory && stores(*In.Pattern) ? *In.Memory : *In.Pattern;
}
inline Type comparedType(const Transform &In) { return compared(In).Ty; }

/// The position of the pointer that an access starts from, and of an operand
/// that has the type of what is stored. -1 if there is none.
int pointerOperand(const Operation &Op);
int storedOperand(const Operation &Op);

} // namespace lanefold

#endif
