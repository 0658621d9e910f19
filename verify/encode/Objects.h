// Pointers and the objects that they point into, as bit-vectors.
//
// An offset is kept as an unknown root plus a constant. Most questions about
// two pointers with one root are then answered without the solver, and most
// others compare one term with a constant.

#ifndef LANEFOLD_VERIFY_ENCODE_OBJECTS_H
#define LANEFOLD_VERIFY_ENCODE_OBJECTS_H

#include "verify/encode/Execution.h"
#include "verify/smt/Solver.h"

#include "llvm/ADT/DenseSet.h"

namespace lanefold {

struct Pointer {
  Smt Object, Root;
  llvm::APInt Shift;
  bool NullIsValid;

  unsigned width() const { return Shift.getBitWidth(); }
  Pointer operator+(uint64_t Bytes) const {
    return {Object, Root, Shift + Bytes, NullIsValid};
  }
};

class Objects {
public:
  /// Scale is vscale, in 64 bits. What must be assumed is added to Axioms.
  Objects(const Solver &Z, const Execution &Run, Smt Scale,
          llvm::SmallVectorImpl<Smt> &Axioms)
      : Z(Z), Run(Run), Scale(Scale), Axioms(Axioms) {}

  Smt word(uint64_t Number, unsigned Width) const;
  /// An integer primitive, at the width of its operands.
  Smt compute(Primitive Function, Smt A, Smt B) const;
  Smt isWithin(Smt Bits, const llvm::ConstantRange &Range) const;
  Smt bytes(llvm::TypeSize Size, unsigned Width) const;

  Pointer split(Smt Bits, unsigned AddressSpace) const;
  Smt join(const Pointer &Parts) const;
  Smt offset(const Pointer &At) const;
  Pointer advanced(Pointer From, Smt Bytes) const;
  /// Into Object, at this Address.
  Pointer at(Smt Object, Smt Address, unsigned AddressSpace) const;

  Smt inSameObject(const Pointer &A, const Pointer &B) const;
  Smt isSame(const Pointer &A, const Pointer &B) const;
  /// To - From, within one object.
  Smt distance(const Pointer &From, const Pointer &To) const;
  /// Whether the number of its object is at least First.
  Smt isFrom(const Pointer &At, unsigned First) const;
  Smt isIn(const Pointer &At, const KnownObject &Known) const;

  /// Of the object that At points into.
  Smt size(const Pointer &At) const;
  Smt isWritable(const Pointer &At) const;
  Smt canBeFreed(const Pointer &At) const;
  Smt contains(const Pointer &At, Smt Bytes) const;

  Smt isAligned(const Pointer &At, uint64_t Alignment) const;
  Smt address(const Pointer &At) const;
  /// The address, of an object that is assumed not to be at null or to wrap.
  Smt placedAddress(const Pointer &At);
  /// As placedAddress, and the object overlaps no other that was asked about.
  Smt distinctAddress(const Pointer &At);

private:
  Smt base(const Pointer &At) const;
  Smt isInAny(const Pointer &At,
              llvm::function_ref<bool(const KnownObject &)> Test) const;

  const Solver &Z;
  const Execution &Run;
  Smt Scale;
  llvm::SmallVectorImpl<Smt> &Axioms;
  llvm::DenseSet<std::pair<unsigned, unsigned>> Placed;
  llvm::SmallVector<Pointer, 4> Distinct;
};

} // namespace lanefold

#endif
