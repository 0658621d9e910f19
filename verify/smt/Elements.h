// The lanes of a rule's element types in Z3.
//
// An open type is an uninterpreted sort, and each primitive on it an
// uninterpreted function that obeys only the laws in Primitives.def. What is
// proved that way holds for every type.

#ifndef LANEFOLD_VERIFY_SMT_ELEMENTS_H
#define LANEFOLD_VERIFY_SMT_ELEMENTS_H

#include "grammar/ir/Coverage.h"
#include "verify/smt/Smt.h"

#include "llvm/ADT/DenseMap.h"

namespace lanefold {

class Elements {
public:
  /// How much of the arithmetic on known types is left uninterpreted.
  enum Precision : uint8_t { WithoutHeavy, Exact };

  /// With Regroups, chains of an associative primitive get one normal form.
  Elements(const Solver &Z, const Typing &Types, Precision Level, bool Regroups)
      : Z(Z), Types(Types), Level(Level), Regroups(Regroups) {}

  std::optional<Scalar> known(unsigned Element) const {
    return Types.Elements[Element];
  }
  Z3_sort sort(unsigned Element) const;
  Smt width(unsigned Element) const;
  /// Number, wrapped to the type.
  Smt fromNumber(Smt Number, unsigned Element);
  Smt zero(unsigned Element) { return fromNumber(Z.integer(0), Element); }
  Smt floatLiteral(llvm::StringRef Digits, unsigned Element) const;
  /// With Regroups, an associative Function takes any number of operands.
  Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
           unsigned To);

  /// Instances of the laws, for the uninterpreted calls made so far.
  llvm::SmallVector<Smt> Laws;
  /// Whether a Heavy primitive of a known type was left uninterpreted.
  bool Approximated = false;
  /// Whether IEEE arithmetic was given its meaning.
  bool UsedIEEE = false;

private:
  Smt apply(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
            unsigned To);
  Smt uninterpreted(const PrimitiveInfo &Function, llvm::ArrayRef<Smt> Operands,
                    unsigned From, unsigned To);
  Smt natural(Smt Number, Smt Lane, unsigned From);

  const Solver &Z;
  const Typing &Types;
  Precision Level;
  bool Regroups;
  /// By a term's id: the primitive that made it, and all that it combines.
  llvm::DenseMap<unsigned, std::pair<Primitive, llvm::SmallVector<Smt, 0>>>
      Chains;
};

} // namespace lanefold

#endif
