// Products, quotients and powers of two of unknown integers, as uninterpreted
// functions with linear laws. Z3 decides those quickly and always alike.

#ifndef LANEFOLD_VERIFY_SMT_PRODUCTS_H
#define LANEFOLD_VERIFY_SMT_PRODUCTS_H

#include "verify/smt/Solver.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace lanefold {

class Products {
public:
  explicit Products(const Solver &Z) : Z(Z) {}

  Smt times(Smt A, Smt B);
  /// Nothing is known of these two unless Divisor is positive.
  Smt quotient(Smt Dividend, Smt Divisor);
  Smt remainder(Smt Dividend, Smt Divisor);
  /// 2 to the Exponent, or 1 if that is negative.
  Smt power(Smt Exponent);

  /// Polynomial multiplied out, so that Z3 can compare it with others. Its
  /// products get no laws.
  Smt normalForm(Smt Polynomial) const;

  /// Size is a length or a width.
  void assumePositive(Smt Size);
  /// Whether that follows from the form of Number.
  bool isNonNegative(Smt Number) const;

  void assume(Smt Law);
  /// Whether Term is met for the first time, and so still needs its laws.
  bool isNew(Smt Term) { return Stated.insert(Term.id()).second; }

  llvm::SmallVector<Smt> Assumed;
  /// That each product is one.
  llvm::SmallVector<Smt> Nonlinear;
  /// Those that `power` has been given.
  llvm::SmallVector<Smt> Exponents;

private:
  struct Multiple {
    Smt Count, Product;
  };
  void addMultiple(Smt Factor, Multiple New);

  const Solver &Z;
  llvm::DenseSet<unsigned> Stated, Sizes, NonNegative;
  /// By the id of a factor.
  llvm::DenseMap<unsigned, llvm::SmallVector<Multiple>> Multiples;
  llvm::SmallVector<Smt> Powers;
};

} // namespace lanefold

#endif
