// Shares the tests that rules make of a node and its operands.
//
// Rules that can match the same node are tried in the order given. A switch
// takes all the rules that test its place, but for those that would then go
// ahead of such a rule.

#ifndef LANEFOLD_GEN_DECISIONTREE_H
#define LANEFOLD_GEN_DECISIONTREE_H

#include <map>
#include <set>
#include <string>
#include <vector>

namespace lanefold {

/// The operands to follow from the root.
using Path = std::vector<unsigned>;

struct Row {
  /// The values of Node::code() that pass at each place. A path sorts after
  /// its parent's, which must be tested first.
  std::map<Path, std::set<int>> Tests;
  /// The C++ that then tries the rule.
  std::string Attempt;
};

struct Decision {
  struct Case {
    std::set<int> Codes;
    std::vector<Decision> Then;
  };

  /// Either an attempt, or a switch on the node at Subject.
  std::string Attempt;
  Path Subject;
  std::vector<Case> Cases;
  std::vector<Decision> Otherwise;
};

/// What to do, in order, until an attempt succeeds.
std::vector<Decision> decide(std::vector<Row> Rows);

} // namespace lanefold

#endif
