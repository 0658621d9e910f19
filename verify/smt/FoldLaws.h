// What a proof assumes of reductions whose length is unknown. Each function
// gives a true formula, which tests/unit/Laws.cpp checks at small lengths.

#ifndef LANEFOLD_VERIFY_SMT_FOLDLAWS_H
#define LANEFOLD_VERIFY_SMT_FOLDLAWS_H

#include "verify/smt/Laws.h"

namespace lanefold {

/// Whole is Function folded over Part, for each Lane from 0 to below Count.
struct OpenFold {
  Primitive Function;
  Smt Count, Lane, Part, Whole;

  Smt at(Smt Position) const { return substitute(Part, Lane, Position); }
  bool isLike(const OpenFold &Other) const {
    return Function == Other.Function && Whole.sort() == Other.Whole.sort();
  }
};

/// The folds that one law relates must be alike. All but `inSameOrder` need a
/// Function that is associative and commutative, and that Combine computes.
class FoldLaws {
public:
  FoldLaws(const Solver &Z, Laws::Combiner Combine) : Z(Z), Combine(Combine) {}

  Smt inSameOrder(const OpenFold &A, const OpenFold &B) const;
  Smt reversed(const OpenFold &A, const OpenFold &B) const;
  /// Two of one length are equal if Mask maps the parts of one onto all those
  /// of the other, since such a map is one to one.
  Smt permuted(const OpenFold &Moved, const OpenFold &Plain,
               llvm::function_ref<Smt(Smt)> Mask) const;
  /// Short may combine Long's two halves, or its neighbours.
  Smt halved(const OpenFold &Long, const OpenFold &Short) const;
  Smt joined(const OpenFold &Both, const OpenFold &First,
             const OpenFold &Second) const;
  /// Its value at one lane and at two.
  Smt unrolled(const OpenFold &Fold) const;
  /// Its value if all lanes are equal and the primitive is idempotent on them.
  Smt uniform(const OpenFold &Fold) const;

private:
  Smt forEveryLane(Smt Count, llvm::function_ref<Smt(Smt)> Test) const;

  const Solver &Z;
  Laws::Combiner Combine;
};

} // namespace lanefold

#endif
