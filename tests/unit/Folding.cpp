// Formulas fold as they are built, and must keep their meaning.

#include "verify/smt/Solver.h"

#include <doctest/doctest.h>

using namespace llvm;
using namespace lanefold;

TEST_CASE("sums that are compared or chosen between keep their values") {
  Solver Z(std::chrono::hours(1), nullptr);
  Smt X = Z.fresh(Z.integerSort()), Y = Z.fresh(Z.integerSort()),
      Test = Z.fresh(Z.booleanSort()), One = Z.integer(1), Two = Z.integer(2);
  Z3_context C = X.context();
  const Smt Numbers[] = {X,       Y,       One,         X + One,      X + Two,
                         X - One, One + X, One - X,     X + Y,        X - Y,
                         Y - X,   Y + One, X + Y + One, X + One + One};
  auto AreSame = [&](Smt Folded, Z3_ast Plain) {
    return Z.solve(!X.with(Z3_mk_eq(C, Folded, Plain)), Effort::Modest)
        .Impossible;
  };
  for (Smt A : Numbers)
    for (Smt B : Numbers) {
      CHECK(AreSame(equal(A, B), Z3_mk_eq(C, A, B)));
      CHECK(AreSame(ite(Test, A, B), Z3_mk_ite(C, Test, A, B)));
    }
  CHECK(equal(X + One, X + Two).isFalse());
  CHECK(ite(Test, X + One, X + Two).is(X + ite(Test, One, Two)));
}
