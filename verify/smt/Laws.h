// All that a proof assumes of a primitive in place of its meaning. The laws are
// stated over any Theory, so tests/unit/Laws.cpp can put in the real bits and
// check each one.

#ifndef LANEFOLD_VERIFY_SMT_LAWS_H
#define LANEFOLD_VERIFY_SMT_LAWS_H

#include "grammar/ir/IR.h"
#include "verify/smt/Solver.h"

namespace lanefold {

/// What the laws are about. Types are element variables.
class Theory {
public:
  virtual ~Theory() = default;
  /// Function on Operands, with no law applied.
  virtual Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands,
                   unsigned From, unsigned To) const = 0;
  /// Number, wrapped to the type.
  virtual Smt literal(Smt Number, unsigned Element) const = 0;
  virtual Smt width(unsigned Element) const = 0;
};

class Laws {
public:
  Laws(const Solver &Z, const Theory &Lanes) : Z(Z), Lanes(Lanes) {}

  /// Each of these gives a term that equals the theory's own, and may add to
  /// Assumed. What must hold under a quantifier is built into the term.
  Smt literal(Smt Number, unsigned Element);
  Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
           unsigned To);

  /// How two lanes are combined in a chain of an associative primitive.
  using Combiner = llvm::function_ref<Smt(Smt, Smt)>;
  /// The chain of Parts in a normal order, which needs Commutative too. With
  /// Permutes, short chains are also known to be equal in every other order.
  Smt regroup(llvm::ArrayRef<Smt> Operands, llvm::MutableArrayRef<Smt> Parts,
              Combiner Combine, bool Permutes);

  /// A chain of an associative and commutative primitive.
  struct Reduction {
    llvm::SmallVector<Smt> Parts;
    Smt Whole;
  };
  /// Two reductions of one length are equal if Mask maps the parts of one onto
  /// all those of the other, since such a map is one to one.
  void reorder(const Reduction &Moved, const Reduction &Plain,
               llvm::ArrayRef<Smt> Mask);

  /// If two vectors have as many bits, one has Parts times the other's width
  /// just if the other has Parts times its length.
  static Smt inverseRatio(Smt WideLength, Smt WideBits, Smt NarrowLength,
                          Smt NarrowBits, Smt Parts);

  /// `x * 1.0`, `x + -0.0` and their like without the arithmetic, or unset.
  Smt skipNeutralFloat(Primitive Function, llvm::ArrayRef<Smt> Operands,
                       Scalar Type) const;

  llvm::SmallVector<Smt> Assumed;

private:
  void assumeTraits(const PrimitiveInfo &Function, llvm::ArrayRef<Smt> Operands,
                    unsigned From, unsigned To);

  const Solver &Z;
  const Theory &Lanes;
};

} // namespace lanefold

#endif
