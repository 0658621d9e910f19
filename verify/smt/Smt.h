// Z3 behind one wrapper. Formulas fold as they are built, so that the same
// encoder serves known and unknown lengths.

#ifndef LANEFOLD_VERIFY_SMT_SMT_H
#define LANEFOLD_VERIFY_SMT_SMT_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Twine.h"

#include <z3.h>

#include <optional>
#include <string>

namespace lanefold {

/// Ends the proof of one rule with the verdict "undecided".
struct GaveUp {
  std::string Reason;
};

using SmtSort = Z3_sort;

/// A formula or a term. It lives as long as its Solver.
class Smt {
public:
  Smt() = default;
  Smt(Z3_context Context, Z3_ast Ast) : Context(Context), Ast(Ast) {}

  bool isSet() const { return Ast; }
  operator Z3_ast() const { return Ast; }
  Z3_context context() const { return Context; }
  /// Wraps another term of the same solver.
  Smt with(Z3_ast Other) const { return {Context, Other}; }

  bool is(Smt Other) const { return Ast == Other.Ast; }
  unsigned id() const { return Z3_get_ast_id(Context, Ast); }
  bool isTrue() const { return Z3_get_bool_value(Context, Ast) == Z3_L_TRUE; }
  bool isFalse() const { return Z3_get_bool_value(Context, Ast) == Z3_L_FALSE; }
  bool isNumeral() const { return Z3_is_numeral_ast(Context, Ast); }
  std::optional<int64_t> number() const;
  /// Of a bit-vector numeral.
  llvm::APInt bits() const;
  /// Of a numeral, in decimal.
  std::string digits() const { return Z3_get_numeral_string(Context, Ast); }
  SmtSort sort() const { return Z3_get_sort(Context, Ast); }
  /// 0 unless it is a bit-vector.
  unsigned width() const;
  bool applies(Z3_decl_kind Kind) const;
  /// These three are of an application, and tell what it applies.
  Z3_decl_kind kind() const { return Z3_get_decl_kind(Context, declaration()); }
  unsigned function() const {
    return Z3_get_func_decl_id(Context, declaration());
  }
  std::string name() const;
  /// Whether it is a quantifier or a lambda.
  bool isBinder() const {
    return Z3_get_ast_kind(Context, Ast) == Z3_QUANTIFIER_AST;
  }
  /// The body of a binder, with Value for its one variable.
  Smt at(Smt Value) const;
  llvm::SmallVector<Smt, 3> arguments() const;
  Smt simplified() const { return with(Z3_simplify(Context, Ast)); }

private:
  Z3_func_decl declaration() const {
    return Z3_get_app_decl(Context, Z3_to_app(Context, Ast));
  }

  Z3_context Context = nullptr;
  Z3_ast Ast = nullptr;
};

/// A constant of the solver that Like belongs to.
Smt truth(Smt Like, bool Value);
Smt operator!(Smt A);
Smt operator&&(Smt A, Smt B);
Smt operator||(Smt A, Smt B);
/// Of at least one formula.
Smt allOf(llvm::ArrayRef<Smt> Formulas);
Smt equal(Smt A, Smt B);
Smt isOneOf(Smt Term, llvm::ArrayRef<Smt> Options);
Smt ite(Smt Condition, Smt Then, Smt Else);
Smt operator+(Smt A, Smt B);
Smt operator-(Smt A, Smt B);
Smt operator*(Smt A, Smt B);
/// Both round down.
Smt operator/(Smt A, Smt B);
Smt operator%(Smt A, Smt B);
Smt operator<(Smt A, Smt B);
inline Smt operator<=(Smt A, Smt B) { return !(B < A); }
/// 0 <= Position < Count.
Smt within(Smt Position, Smt Count);
Smt extract(Smt Bits, unsigned First, unsigned Count);
constexpr bool Unsigned = false, Signed = true;
Smt resize(Smt Bits, unsigned Width, bool IsSigned);
Smt concat(Smt High, Smt Low);
/// An integer term as a sum of products, in a normal order.
Smt multipliedOut(Smt Number);
Smt forAll(llvm::ArrayRef<Smt> Variables, Smt Body);
Smt substitute(Smt Term, llvm::ArrayRef<Smt> From, llvm::ArrayRef<Smt> To);

} // namespace lanefold

#endif
