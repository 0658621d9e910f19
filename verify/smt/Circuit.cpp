#include "verify/smt/Circuit.h"

#include "verify/smt/Grounding.h"

using namespace llvm;

namespace lanefold {

Answer solveAsCircuit(Solver &Z, Smt Formula, Effort Budget) {
  Grounding Instances(Z);
  Instances.add(Formula, Grounding::True);
  SmallVector<Smt> Parts = Instances.instantiate();
  Parts.push_back(Formula);
  Smt Whole = allOf(Parts);

  // Each quantifier, and whatever is computed from an integer or an opaque
  // lane, becomes an unknown of its own.
  auto IsForeign = [](Smt Term) {
    return is_contained({Z3_INT_SORT, Z3_UNINTERPRETED_SORT},
                        Z3_get_sort_kind(Term.context(), Term.sort()));
  };
  SmallVector<Smt> From, To, Left{Whole};
  DenseSet<unsigned> Seen;
  while (!Left.empty()) {
    Smt Term = Left.pop_back_val();
    if (!Seen.insert(Term.id()).second)
      continue;
    SmallVector<Smt, 3> Arguments = Term.arguments();
    if (Term.isBinder() || any_of(Arguments, IsForeign)) {
      From.push_back(Term);
      To.push_back(Z.fresh(Term.sort()));
    } else {
      append_range(Left, Arguments);
    }
  }
  return Z.solveCircuit(substitute(Whole, From, To), Budget);
}

} // namespace lanefold
