// Pointers, loads and stores in Z3.
//
// Memory is one object: a vector of bytes of unknown length, at an unknown
// address. One unknown byte of it is read-only. Any access outside it traps, as
// does a store to that byte. So a result that traps no more than its pattern
// reads nothing but what lies between the pattern's bytes, and writes only
// bytes that the pattern writes.
//
// One object stands for all, because a proof covers every way to lay unrelated
// pointers out: with the others far below a pointer, and far above it.

#ifndef LANEFOLD_VERIFY_ENCODE_MEMORYENCODER_H
#define LANEFOLD_VERIFY_ENCODE_MEMORYENCODER_H

#include "verify/encode/Encoder.h"

namespace lanefold {

/// It has no state of its own, and is made where it is needed.
class MemoryEncoder {
public:
  explicit MemoryEncoder(Encoder &Owner)
      : Owner(Owner), Z(Owner.Z), Encoded(Owner.Encoded) {}

  /// What the runtime guarantees of a match.
  Smt matched();
  /// The most lanes that a shape has in the search for an example.
  int64_t longest(unsigned Shape) const;
  /// Where a pattern's access may trap if the result does. Z3 does not think of
  /// these instances of the quantifier.
  llvm::SmallVector<Smt, 3> suspectLanes(const Term &Access);
  /// Of an Expr::Memory.
  Value evaluate(const Expr &Part, Encoder::Frame &In, Smt When);
  /// A byte of memory once Root has run, which is a store or stands for none.
  Value byteAfter(const Term &Root, Smt Byte, const Encoder::Place &From);
  /// A lane of an input, with the address that a pair gives it, if any.
  Value pinned(const Term &Input, Smt Lane, Value Free) const;

  Smt address(Smt Pointer) const;
  /// The address of the first byte, and of the one that is read-only.
  Smt origin() const;
  Smt readOnly() const;

private:
  using Frame = Encoder::Frame;

  const ConcretePair *pair() const {
    return llvm::dyn_cast<ConcretePair>(&Encoded);
  }
  /// Whether this is no proof, so that what a proof leaves open gets a meaning.
  bool seeksExample() const { return pair() || Owner.How.Bound; }
  Smt pointer(Smt Address, unsigned Element) const;
  Smt contains(Smt Address, Smt Bytes) const;
  int64_t laneBytes(const Term &Access) const;
  Smt laneAddress(const Frame &In, Smt Pointer) const;
  bool treatsLanesAsWhole(const Term &Load) const;
  Smt product(Smt Count, Smt Stride) const;
  Smt readsUndef(size_t FirstNondet) const;

  Value loaded(Frame &In, Smt When);
  Value faults(const Expr &Part, Frame &In, Smt When);
  Value offset(const Expr &Part, Frame &In, Smt When);
  Value fact(const Expr &Part, Frame &In, Smt When);

  /// Which lane of a store ends up in a byte.
  struct Writer {
    Smt Exists, Lane;
    /// The byte's position in that lane.
    Smt Offset;
  };
  Frame frame(const Term &Store, Smt Lane, const Encoder::Place &From);
  Writer writerAt(Frame &In, Smt Address);
  Writer lastOfAnyLength(const Term &Store, Smt Address, Encoder::Place From);
  Value overwrite(Frame &In, const Writer &Found, Smt Byte, const Value &Old);

  Encoder &Owner;
  Solver &Z;
  const Transform &Encoded;
};

} // namespace lanefold

#endif
