#include "verify/smt/FoldLaws.h"

using namespace llvm;

namespace lanefold {

Smt FoldLaws::forEveryLane(Smt Count, function_ref<Smt(Smt)> Test) const {
  Smt Lane = Z.fresh(Z.integerSort());
  return forAll(Lane, !within(Lane, Count) || Test(Lane));
}

Smt FoldLaws::inSameOrder(const OpenFold &A, const OpenFold &B) const {
  return !equal(A.Count, B.Count) || !forEveryLane(A.Count, [&](Smt Lane) {
    return equal(A.at(Lane), B.at(Lane));
  }) || equal(A.Whole, B.Whole);
}

Smt FoldLaws::reversed(const OpenFold &A, const OpenFold &B) const {
  OpenFold Backwards = B;
  Backwards.Part = B.at(B.Count - Z.integer(1) - B.Lane);
  return inSameOrder(A, Backwards);
}

Smt FoldLaws::permuted(const OpenFold &Moved, const OpenFold &Plain,
                       function_ref<Smt(Smt)> Mask) const {
  Smt Onto = forEveryLane(Plain.Count, [&](Smt From) {
    return !forEveryLane(Moved.Count, [&](Smt To) {
      return !(equal(Mask(To), From) && equal(Moved.at(To), Plain.at(From)));
    });
  });
  return !equal(Moved.Count, Plain.Count) || !Onto ||
         equal(Moved.Whole, Plain.Whole);
}

Smt FoldLaws::halved(const OpenFold &Long, const OpenFold &Short) const {
  Smt Lane = Long.Lane, Even = Z.integer(2) * Lane;
  auto Combining = [&](Smt First, Smt Second) {
    return inSameOrder(Short,
                       {Long.Function, Short.Count, Lane,
                        Combine(Long.at(First), Long.at(Second)), Long.Whole});
  };
  return !equal(Long.Count, Z.integer(2) * Short.Count) ||
         (Combining(Lane, Lane + Short.Count) &&
          Combining(Even, Even + Z.integer(1)));
}

Smt FoldLaws::joined(const OpenFold &Both, const OpenFold &First,
                     const OpenFold &Second) const {
  Smt Lane = Both.Lane;
  return inSameOrder(Both, {Both.Function, First.Count + Second.Count, Lane,
                            ite(Lane < First.Count, First.at(Lane),
                                Second.at(Lane - First.Count)),
                            Combine(First.Whole, Second.Whole)});
}

Smt FoldLaws::unrolled(const OpenFold &Fold) const {
  Smt One = Z.integer(1), First = Fold.at(Z.integer(0));
  return (!equal(Fold.Count, One) || equal(Fold.Whole, First)) &&
         (!equal(Fold.Count, Z.integer(2)) ||
          equal(Fold.Whole, Combine(First, Fold.at(One))));
}

Smt FoldLaws::uniform(const OpenFold &Fold) const {
  Smt First = Fold.at(Z.integer(0));
  return !equal(Combine(First, First), First) ||
         inSameOrder(Fold,
                     {Fold.Function, Fold.Count, Fold.Lane, First, First});
}

} // namespace lanefold
