#include "verify/Screen.h"

#include "grammar/syntax/Diagnostics.h"
#include "verify/encode/Obligations.h"
#include "verify/encode/Refinement.h"
#include "verify/encode/Typings.h"
#include "verify/smt/Reuse.h"

namespace lanefold {

static bool seemsToFail(Solver &Z, const Rule &Claimed) {
  constexpr unsigned Bound = 4;
  Encoder Encoded(Z, Claimed,
                  {withPlainElements(Claimed, lengthCases(Claimed)[0]),
                   Elements::Exact, Bound});
  Smt Unsafe = Z.boolean(false);
  for (const Obligation &Duty : obligations(Encoded))
    Unsafe = Unsafe || Duty.Broken;
  if (Z.solve(Unsafe && Encoded.axioms(), Effort::Glance).Example)
    return true;
  Refinement Query(Encoded);
  while (Query.widen())
    continue;
  return Z.solve(Query.failure(), Effort::Glance).Example.has_value();
}

const Rule *firstSuspect(llvm::ArrayRef<std::unique_ptr<Rule>> Rules,
                         std::chrono::milliseconds TimeLimit) {
  const Rule *Current = nullptr;
  try {
    withSolver({TimeLimit}, [&](Solver &Z) {
      for (const std::unique_ptr<Rule> &Instance : Rules) {
        Current = Instance.get();
        if (seemsToFail(Z, *Current))
          return true;
      }
      Current = nullptr;
      return true;
    });
    return Current;
  } catch (const GaveUp &) {
    return Current;
  } catch (const InputError &) {
    return Current;
  }
}

} // namespace lanefold
