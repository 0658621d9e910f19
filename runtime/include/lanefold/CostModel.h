// How your compiler tells a combiner what instructions cost on its target.

#ifndef LANEFOLD_COSTMODEL_H
#define LANEFOLD_COSTMODEL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>

namespace llvm {
class Instruction;
class Type;
class Value;
} // namespace llvm

namespace lanefold {

/// What the backend may make of an instruction, where a simple one costs 1. A
/// rewrite pays if the most for what it creates is below the least for what it
/// erases. Neither is negative.
struct Price {
  int Least, Most;

  constexpr Price(int Exactly = 0) : Least(Exactly), Most(Exactly) {}
  constexpr Price(int Least, int Most) : Least(Least), Most(Most) {}
  friend constexpr Price operator+(Price A, Price B) {
    return {A.Least + B.Least, A.Most + B.Most};
  }
};

/// An instruction that a rewrite would create or erase.
struct PriceQuery {
  /// As rules name it, such as "shuffle".
  llvm::StringRef Operation;
  /// LLVM's opcode, and for a call the callee's name without its types.
  unsigned Opcode;
  llvm::StringRef Callee;
  llvm::Type *Ty;
  /// In the order of the operation. An operand that is not in the IR yet is
  /// null.
  llvm::ArrayRef<llvm::Type *> OperandTypes;
  llvm::ArrayRef<const llvm::Value *> Operands;
  llvm::ArrayRef<int> Mask;
  /// Null for an instruction that would be created.
  const llvm::Instruction *Existing;
  /// The instruction that the rewrite replaces.
  const llvm::Instruction *Root;
  /// The answer of lanefold's own model.
  Price Default;
};

using CostModel = std::function<Price(const PriceQuery &)>;

} // namespace lanefold

#endif
