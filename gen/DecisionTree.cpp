#include "gen/DecisionTree.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefold {

static Decision switchOn(const Path &Subject, const std::vector<Row> &Rows) {
  std::map<int, std::vector<size_t>> Passing;
  for (auto [Position, Each] : enumerate(Rows))
    for (int Code : Each.Tests.at(Subject))
      Passing[Code].push_back(Position);
  std::map<std::vector<size_t>, std::set<int>> CodesByRows;
  for (const auto &[Code, Positions] : Passing)
    CodesByRows[Positions].insert(Code);

  Decision Switch{"", Subject, {}};
  for (const auto &[Positions, Codes] : CodesByRows) {
    std::vector<Row> Rest;
    for (size_t Position : Positions)
      Rest.emplace_back(Rows[Position]).Tests.erase(Subject);
    Switch.Cases.push_back({Codes, decide(std::move(Rest))});
  }
  return Switch;
}

std::vector<Decision> decide(std::vector<Row> Rows) {
  std::vector<Decision> Steps;
  for (Row &First : Rows) {
    if (First.Attempt.empty())
      continue;
    if (First.Tests.empty()) {
      Steps.push_back({std::exchange(First.Attempt, ""), {}, {}});
      continue;
    }
    Path Subject = First.Tests.begin()->first;
    std::vector<Row> Testing;
    for (Row &Each : Rows)
      if (Each.Tests.contains(Subject))
        Testing.push_back(std::exchange(Each, {}));
    Steps.push_back(switchOn(Subject, Testing));
  }
  return Steps;
}

} // namespace lanefold
