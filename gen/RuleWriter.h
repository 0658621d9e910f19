// The function that finishes a match: types, guards, the result and the offer.

#ifndef LANEFOLD_GEN_RULEWRITER_H
#define LANEFOLD_GEN_RULEWRITER_H

#include "gen/OperationTable.h"
#include "gen/Watch.h"
#include "grammar/ir/Contract.h"

namespace lanefold {

/// The code names no operation that a `for` chose, so instances that differ
/// only in those get the same code.
struct RuleCode {
  /// Names the matched nodes, given M, Root and Swaps.
  std::string Matched;
  /// The rest, to be run once the operations are known to be right.
  std::string Rest;
  /// The name of the node at each place.
  std::vector<std::string> Nodes;
};

/// With Watched, the code says where it gives up.
RuleCode writeRule(const Rule &Written, const ProofContract &Assumed,
                   unsigned Number, const OperationTable &Table,
                   Watch *Watched);

} // namespace lanefold

#endif
