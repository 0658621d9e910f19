// The lanes of a rule's element types in Z3.
//
// An open type is an uninterpreted sort, and each primitive on it an
// uninterpreted function that obeys only the laws in Laws.h. What is proved
// that way holds for every type.

#ifndef LANEFOLD_VERIFY_SMT_ELEMENTS_H
#define LANEFOLD_VERIFY_SMT_ELEMENTS_H

#include "grammar/ir/Contract.h"
#include "verify/smt/Laws.h"

#include "llvm/ADT/DenseMap.h"

namespace lanefold {

class Elements {
public:
  /// How much of the arithmetic on known types is left uninterpreted.
  enum Precision : uint8_t {
    /// As AnyEnvironment, and all integer primitives, which get no laws here.
    /// Arithmetic.h knows what they compute.
    Symbolic,
    /// As WithoutHeavy, and all IEEE arithmetic, since denormals may be
    /// flushed.
    AnyEnvironment,
    WithoutHeavy,
    /// As WithoutHeavy, but of floats only the cores that FloatLaws.h leaves.
    FloatCases,
    Exact
  };

  /// With Regroups, chains of an associative primitive get one normal form.
  Elements(const Solver &Z, const Typing &Types, Precision Level, bool Regroups)
      : Z(Z), Open(Z, Types), Level(Level), Regroups(Regroups),
        Assumptions(Z, Open) {}

  std::optional<Scalar> known(unsigned Element) const {
    return Open.Types.Elements[Element];
  }
  SmtSort sort(unsigned Element) const { return Open.sort(Element); }
  Smt width(unsigned Element) const { return Open.width(Element); }
  /// Number, wrapped to the type.
  Smt fromNumber(Smt Number, unsigned Element);
  Smt zero(unsigned Element) { return fromNumber(Z.integer(0), Element); }
  Smt floatLiteral(llvm::StringRef Digits, unsigned Element) const;

  /// With Regroups, an associative Function takes any number of operands.
  Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
           unsigned To);

  /// With their instances for the uninterpreted calls made so far.
  Laws &laws() { return Assumptions; }
  /// Whether a primitive of a known type was left uninterpreted.
  bool isApproximate() const { return Approximate; }

private:
  struct Uninterpreted final : Theory {
    Uninterpreted(const Solver &Z, const Typing &Types) : Z(Z), Types(Types) {}
    SmtSort sort(unsigned Element) const;
    Smt call(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
             unsigned To) const override;
    Smt literal(Smt Number, unsigned Element) const override;
    Smt width(unsigned Element) const override;

    const Solver &Z;
    const Typing &Types;
  };

  Smt apply(Primitive Function, llvm::ArrayRef<Smt> Operands, unsigned From,
            unsigned To);

  const Solver &Z;
  Uninterpreted Open;
  Precision Level;
  bool Regroups, Approximate = false;
  Laws Assumptions;
  /// By a term's id: the primitive that made it, and all that it combines.
  llvm::DenseMap<unsigned, std::pair<Primitive, llvm::SmallVector<Smt, 0>>>
      Chains;
};

} // namespace lanefold

#endif
