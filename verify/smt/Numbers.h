// The integer primitives at any width. A lane of width w is a number from 0 to
// 2^w - 1. Sums and comparisons are exact. The rest is uninterpreted functions
// with laws, which tests/unit/EveryWidth.cpp checks against APInt.

#ifndef LANEFOLD_VERIFY_SMT_NUMBERS_H
#define LANEFOLD_VERIFY_SMT_NUMBERS_H

#include "grammar/ir/Primitives.h"
#include "verify/smt/Products.h"

namespace lanefold {

class Numbers {
public:
  /// Thorough adds the laws that few proofs need, and that slow all others.
  Numbers(const Solver &Z, bool Thorough)
      : Integers(Z), Z(Z), Thorough(Thorough), Zero(Z.integer(0)),
        One(Z.integer(1)) {}

  /// From is the width of the lanes among Operands, and To that of the result.
  /// Unset if nothing is known of Function.
  Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands, Smt From, Smt To);
  Smt literal(Smt Number, Smt Width);
  /// Assumes that Lane is one, and gives it.
  Smt ranged(Smt Lane, Smt Width);
  /// Bit Position of Lane. Nothing is known of one that is outside it.
  Smt bit(Smt Lane, Smt Position, Smt Width);
  /// A position at which two lanes differ, if they do.
  Smt differingBit(Smt A, Smt B) const;
  /// A position whose bit differs from the one Step higher, if there is one.
  Smt breakInPeriod(Smt Lane, Smt Step) const;
  Smt trailingZeros(Smt Lane, Smt Width);
  /// The number of set bits.
  Smt ones(Smt Lane, Smt Width);
  /// Lane, of From bits, over and over in To bits.
  Smt repeated(Smt Lane, Smt From, Smt To);

  /// States what becomes of Lane in a shift that is then undone by the other
  /// one. Outer is that second shift, and IsSigned says which right shift.
  void undoShift(Primitive Outer, bool IsSigned, Smt Lane, Smt Amount,
                 Smt Width);
  /// States what clearing the lowest set bit of Lane leaves.
  void clearLowestBit(Smt Lane, Smt Width);
  /// States what a field of `A & B` is, if that of A or of B is all ones.
  void maskField(Smt A, Smt B, Smt First, Smt Count, Smt Width);
  /// States the laws between all the terms that were made.
  void relateTerms();

  Products Integers;

private:
  /// An uninterpreted function of lanes.
  struct Application {
    Smt A, B, Width, Result;
  };

  void assume(Smt Law) { Integers.assume(Law); }
  Smt modulus(Smt Width) { return Integers.power(Width); }
  Smt half(Smt Width) { return Integers.power(Width - One); }
  Smt allOnes(Smt Width) { return modulus(Width) - One; }
  Smt isNegative(Smt Lane, Smt Width) { return half(Width) <= Lane; }
  Smt asSigned(Smt Lane, Smt Width);
  Smt negated(Smt Lane, Smt Width);
  Smt magnitude(Smt Lane, Smt Width);
  Smt fitsSigned(Smt Number, Smt Width);
  Smt residue(Smt Number, Smt Width);
  Smt wrapped(Smt Number, Smt Width);
  Smt truncated(Smt Lane, Smt From, Smt To);
  Smt polynomial(Smt Lane, Smt Width) const;
  Smt congruent(Smt Lane, Smt Polynomial, Smt Width);
  Smt multiply(Smt A, Smt B, Smt Width);
  Smt signedProductFits(Smt Product, Smt Magnitude, Smt Negative, Smt Width);
  Smt divide(bool WantsRemainder, Smt A, Smt B, Smt Width);
  Smt conjunction(Smt A, Smt B, Smt Width);
  void relateMasks();
  void relateCounts();
  void relateDivisions();

  const Solver &Z;
  bool Thorough;
  Smt Zero, One;
  /// By the ids of a lane and of its width: a number that it is, wrapped.
  llvm::DenseMap<std::pair<unsigned, unsigned>, Smt> Polynomials;
  llvm::DenseSet<std::pair<unsigned, unsigned>> Ranged;
  llvm::SmallVector<Application> Conjunctions, Bits, Counts, Reversals,
      Divisions, Repetitions;
  /// The literals that are one less than a power of two.
  llvm::SmallVector<int64_t> LowMasks;
};

} // namespace lanefold

#endif
