// An answer is recalled for any formula with the same digest, so formulas that
// mean different things must not share one.

#include "verify/smt/Canonical.h"

#include "verify/smt/Solver.h"

#include <doctest/doctest.h>

#include <set>

using namespace llvm;
using namespace lanefold;

namespace {

/// Formulas that are as alike as different ones can be.
std::vector<Smt> neighbours(const Solver &Z, StringRef Prefix) {
  auto Unknown = [&](const char *Name, SmtSort Sort, ArrayRef<Smt> Keys = {}) {
    return Z.unknown(Prefix + Name, Sort, Keys);
  };
  SmtSort Integer = Z.integerSort(), T = Z.opaqueSort(Prefix + "T"),
          U = Z.opaqueSort(Prefix + "U");
  Smt X = Unknown("x", Integer), Y = Unknown("y", Integer), One = Z.integer(1);
  Smt Byte = Unknown("b", Z.bitsSort(8)), Word = Unknown("b", Z.bitsSort(16));
  auto Differ = [&](SmtSort Sort) {
    return !equal(Unknown("f", Sort, X), Unknown("f", Sort, Y));
  };
  auto IsSet = [&](Smt Bits) {
    return !equal(Bits, Z.bits(APInt(Bits.width(), 0)));
  };
  return {X < Y + One,
          X < X + One,
          X < Y - One,
          X < Y + Z.integer(-1),
          X < Y + Z.integer(1 + (int64_t{1} << 32)),
          Y + One < X,
          X < Y && Y < X,
          X < Y || Y < X,
          Unknown("f", Integer, X) < Unknown("f", Integer, Y),
          Unknown("f", Integer, X) < Unknown("g", Integer, Y),
          Differ(Integer),
          Differ(Z.booleanSort()),
          Differ(Z.bitsSort(1)),
          Differ(Z.bitsSort(2)),
          Differ(T),
          Differ(T) && Differ(U),
          Differ(T) && !equal(Unknown("g", T, X), Unknown("g", T, Y)),
          IsSet(extract(Byte, 0, 4)),
          IsSet(extract(Byte, 1, 4)),
          IsSet(extract(Word, 0, 4)),
          IsSet(resize(Byte, 16, Signed)),
          IsSet(resize(Byte, 16, Unsigned)),
          forAll(X, X < Y),
          forAll(Y, X < Y),
          forAll(X, forAll(Y, X < Y)),
          forAll(Y, forAll(X, X < Y))};
}

} // namespace

TEST_CASE("formulas share a digest only if they differ in names alone") {
  Solver Z(std::chrono::hours(1), nullptr),
      Other(std::chrono::hours(1), nullptr);
  Other.fresh(Other.integerSort());
  std::vector<Smt> All = neighbours(Z, "one "),
                   Renamed = neighbours(Other, "other ");
  std::set<std::optional<FormulaDigest>> Seen{std::nullopt};
  for (size_t Which = 0; Which < All.size(); ++Which) {
    CAPTURE(Which);
    CHECK(Seen.insert(canonicalDigest(All[Which])).second);
    CHECK(canonicalDigest(All[Which]) == canonicalDigest(Renamed[Which]));
  }
}

TEST_CASE("a recalled answer is the one that solving gives") {
  for (StringRef Prefix : {"first ", "again "}) {
    Solver Z(std::chrono::hours(1), nullptr);
    for (Smt Formula : neighbours(Z, Prefix))
      for (Smt Asked : {Formula, !Formula})
        CHECK(Z.hasModel(Asked, Effort::Modest) ==
              Z.solve(Asked, Effort::Modest).hasModel());
  }
}

TEST_CASE("a very large formula has no digest") {
  Solver Z(std::chrono::hours(1), nullptr);
  Smt Sum = Z.fresh(Z.integerSort());
  for (unsigned Term = 0; Term < 100'000; ++Term)
    Sum = Sum + Z.integer(1);
  CHECK(!canonicalDigest(Sum < Z.integer(0)));
}
