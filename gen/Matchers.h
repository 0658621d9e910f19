// The functions that try the rules: one for each rule, and the decision trees
// that lead to them.

#ifndef LANEFOLD_GEN_MATCHERS_H
#define LANEFOLD_GEN_MATCHERS_H

#include "gen/Generate.h"
#include "gen/OperationTable.h"

namespace lanefold {

struct MatcherCode {
  /// Each compiles alone. Own also has the entry points, which call into both.
  std::string Shipped, Own;
  /// The last fields of a RuleSet: its scalar reach and the entry points.
  std::string Fields;
};

/// IsShipped takes the path of a rule file.
MatcherCode writeMatchers(llvm::ArrayRef<ProvedRule> Rules,
                          const OperationTable &Table, Watch *Watched,
                          llvm::function_ref<bool(llvm::StringRef)> IsShipped);

} // namespace lanefold

#endif
