#include "verify/Screen.h"

#include "grammar/Diagnostics.h"
#include "verify/Obligations.h"
#include "verify/Refinement.h"
#include "verify/Typings.h"

namespace lanefold {

static bool seemsToFail(Solver &Z, const Rule &Claimed, unsigned Bound) {
  Encoder Encoded(Z, Claimed,
                  {withPlainElements(Claimed, lengthCases(Claimed)[0]),
                   Elements::Exact, Bound});
  for (const Obligation &Each : obligations(Encoded))
    if (Z.solve(Each.Broken && Encoded.axioms(), Effort::Glance).Example)
      return true;
  Refinement Query(Encoded);
  while (Query.widen())
    continue;
  return Z.solve(Query.failure(), Effort::Glance).Example.has_value();
}

const Rule *firstSuspect(llvm::ArrayRef<std::unique_ptr<Rule>> Rules) {
  const Rule *Current = nullptr;
  try {
    Solver Z(std::chrono::seconds(2), nullptr);
    for (unsigned Bound : {2, 4})
      for (const std::unique_ptr<Rule> &Each : Rules) {
        Current = Each.get();
        if (seemsToFail(Z, *Current, Bound))
          return Current;
      }
    return nullptr;
  } catch (const GaveUp &) {
    return Current;
  } catch (const InputError &) {
    return Current;
  }
}

} // namespace lanefold
