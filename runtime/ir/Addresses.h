// How far apart two pointers are. Each is read as a base, some multiples of
// integers, and a constant; two that differ only in the constant have a
// distance, and point into one object.

#ifndef LANEFOLD_RUNTIME_IR_ADDRESSES_H
#define LANEFOLD_RUNTIME_IR_ADDRESSES_H

#include "lanefold/Runtime.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class DataLayout;
class GEPOperator;
} // namespace llvm

namespace lanefold {

class Address {
public:
  Address(const llvm::Value &Pointer, const llvm::DataLayout &Layout);
  /// The pointer may be a proposed one.
  Address(const Node &Pointer, const llvm::DataLayout &Layout);

  /// In bytes, and less than FarthestDistance either way. It holds unless one
  /// of the two is poison.
  std::optional<int64_t> distanceTo(const Address &Other) const;

private:
  enum class Extension : uint8_t { None, Signed, Unsigned };
  struct Multiple {
    const llvm::Value *Integer;
    Extension Widened;
    uint64_t Factor;

    bool operator==(const Multiple &Other) const {
      return Integer == Other.Integer && Widened == Other.Widened &&
             Factor == Other.Factor;
    }
  };

  void addOffsets(const llvm::GEPOperator &Step,
                  const llvm::DataLayout &Layout);
  void add(Multiple Part, unsigned Depth);
  bool addOperands(Multiple Part, unsigned Depth);

  /// A value, or a proposed node.
  const void *Base = nullptr;
  llvm::SmallVector<Multiple, 2> Multiples;
  /// This and the factors wrap, as offsets of so many Bits do.
  uint64_t Offset = 0;
  unsigned Bits;
};

} // namespace lanefold

#endif
