// The functions on single lanes from which operations are defined.

#ifndef LANEFOLD_GRAMMAR_IR_PRIMITIVES_H
#define LANEFOLD_GRAMMAR_IR_PRIMITIVES_H

#include "lanefold/Flags.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace lanefold {

struct PrimitiveInfo {
  /// The laws that hold at every width. The prover assumes them where it
  /// leaves the function uninterpreted; a test checks them against the bits.
  enum Trait : uint16_t {
    Commutative = 1 << 0,
    Associative = 1 << 1,
    /// f(a, 0), f(a, 1) or f(a, -1) is `a`; for a predicate, false.
    ZeroIsNeutral = 1 << 2,
    OneIsNeutral = 1 << 3,
    OnesAreNeutral = 1 << 4,
    /// f(a, 1) is 0.
    OneGivesZero = 1 << 5,
    /// Slow to bit-blast, so first tried uninterpreted.
    Heavy = 1 << 6,
    /// It means something unknown, which the matcher cannot compute.
    Unknown = 1 << 7,
    /// IEEE arithmetic, which a function that flushes denormals does not have.
    Arithmetic = 1 << 8,
    /// f(a, 0) is 0.
    ZeroGivesZero = 1 << 9,
    /// Its value does not follow from the bits of its operands.
    HasNoBits = 1 << 10,
  };

  Primitive Id;
  llvm::StringRef Name;
  /// A letter for each operand, then `>` and the result. `i`, `f` and `t` are
  /// lanes of one integer, float or arbitrary type; `I` and `F` are lanes of
  /// another type; `n` is a number and `b` a Boolean.
  llvm::StringRef Signature;
  unsigned Traits;

  bool has(Trait Wanted) const { return Traits & Wanted; }
  llvm::StringRef operands() const { return Signature.split('>').first; }
};

llvm::ArrayRef<PrimitiveInfo> primitives();
const PrimitiveInfo *findPrimitive(llvm::StringRef Name);
inline const PrimitiveInfo &info(Primitive Id) {
  return primitives()[static_cast<size_t>(Id)];
}

} // namespace lanefold

#endif
