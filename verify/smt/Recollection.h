// What has been learnt of formulas, up to the names of their unknowns.

#ifndef LANEFOLD_VERIFY_SMT_RECOLLECTION_H
#define LANEFOLD_VERIFY_SMT_RECOLLECTION_H

#include "verify/smt/Canonical.h"

#include <map>

namespace lanefold {

class Recollection {
public:
  /// Whether Formula has a model, or nothing if Solve cannot tell. Solve is not
  /// called if this object knows the answer, or with FromOthers if any other in
  /// the process does. An answer counts only for the budget that found it.
  std::optional<bool> hasModel(Smt Formula, unsigned Steps, bool FromOthers,
                               llvm::function_ref<std::optional<bool>()> Solve);

private:
  using Answers = std::map<std::pair<FormulaDigest, unsigned>, bool>;

  Answers Own;
};

} // namespace lanefold

#endif
