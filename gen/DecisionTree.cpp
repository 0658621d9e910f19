#include "gen/DecisionTree.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefold {

static Decision switchOn(const Path &Subject, const std::vector<Row> &Rows) {
  std::map<int, std::vector<size_t>> Passing;
  for (auto [Position, Candidate] : enumerate(Rows))
    for (int Code : Candidate.Tests.at(Subject))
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

static bool canBothPass(const Row &A, const Row &B) {
  return all_of(A.Tests, [&](const auto &Test) {
    auto Other = B.Tests.find(Test.first);
    return Other == B.Tests.end() || any_of(Test.second, [&](int Code) {
             return Other->second.contains(Code);
           });
  });
}

/// Whether rules that test Subject and rules that do not come by turns so often
/// that each would get a switch of its own.
static bool alternate(const Path &Subject, const std::vector<Row> &Rows) {
  constexpr int MostTurns = 32;
  int Turns = 0;
  bool Tested = true;
  for (const Row &Candidate : Rows)
    if (!Candidate.Attempt.empty() &&
        Candidate.Tests.contains(Subject) != Tested) {
      Tested = !Tested;
      ++Turns;
    }
  return Turns > MostTurns;
}

static std::vector<Decision> decide(std::vector<Row> Rows,
                                    std::set<Path> Screened);

/// One test that rules out all the rules that test Subject, where none can
/// pass.
static Decision screen(const Path &Subject, std::vector<Row> Rows,
                       std::set<Path> Screened) {
  Screened.insert(Subject);
  std::set<int> Codes;
  std::vector<Row> Others;
  for (const Row &Candidate : Rows)
    if (auto Test = Candidate.Tests.find(Subject);
        Test != Candidate.Tests.end())
      Codes.insert(Test->second.begin(), Test->second.end());
    else
      Others.push_back(Candidate);
  return {"",
          Subject,
          {{Codes, decide(std::move(Rows), Screened)}},
          decide(std::move(Others), Screened)};
}

static std::vector<Decision> decide(std::vector<Row> Rows,
                                    std::set<Path> Screened) {
  // Each screen can double the code.
  constexpr size_t MostScreens = 2;
  std::vector<Decision> Steps;
  for (Row &First : Rows) {
    if (First.Attempt.empty())
      continue;
    if (First.Tests.empty()) {
      Steps.push_back({std::exchange(First.Attempt, ""), {}, {}});
      continue;
    }
    Path Subject = First.Tests.begin()->first;
    if (Screened.size() < MostScreens && !Screened.contains(Subject) &&
        alternate(Subject, Rows)) {
      Steps.push_back(screen(Subject, std::move(Rows), std::move(Screened)));
      break;
    }
    std::vector<Row> Testing;
    std::vector<const Row *> Left;
    for (Row &Candidate : Rows)
      if (Candidate.Tests.contains(Subject) &&
          none_of(Left, [&](const Row *Earlier) {
            return canBothPass(*Earlier, Candidate);
          }))
        Testing.push_back(std::exchange(Candidate, {}));
      else if (!Candidate.Attempt.empty())
        Left.push_back(&Candidate);
    Steps.push_back(switchOn(Subject, Testing));
  }
  return Steps;
}

std::vector<Decision> decide(std::vector<Row> Rows) {
  return decide(std::move(Rows), {});
}

} // namespace lanefold
