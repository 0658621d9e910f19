#include "gen/Membership.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace lanefold {

static std::string either(ArrayRef<std::string> Tests) {
  return Tests.size() == 1 ? Tests[0] : "(" + join(Tests, " || ") + ")";
}

static std::string oneOf(const Column &Tested, ArrayRef<unsigned> Values) {
  SmallVector<std::string> Tests;
  while (!Values.empty()) {
    size_t Run = 1;
    while (!Tested.Name && Run < Values.size() &&
           Values[Run] == Values[0] + Run)
      ++Run;
    if (Run > 2)
      Tests.push_back("(" + Tested.Subject + " >= " + utostr(Values[0]) +
                      " && " + Tested.Subject +
                      " <= " + utostr(Values[Run - 1]) + ")");
    else
      Tests.push_back(
          Tested.Subject +
          " == " + (Tested.Name ? Tested.Name(Values[0]) : utostr(Values[0])));
    Values = Values.drop_front(Run > 2 ? Run : 1);
  }
  return either(Tests);
}

std::string membership(ArrayRef<Column> Columns, const Tuples &Allowed) {
  std::map<unsigned, Tuples> Rests;
  for (const std::vector<unsigned> &Tuple : Allowed)
    Rests[Tuple[0]].emplace(Tuple.begin() + 1, Tuple.end());
  std::map<Tuples, std::vector<unsigned>> FirstsByRest;
  for (const auto &[First, Rest] : Rests)
    FirstsByRest[Rest].push_back(First);

  SmallVector<std::string> Tests;
  for (const auto &[Rest, Firsts] : FirstsByRest) {
    std::string Test = oneOf(Columns[0], Firsts);
    Tests.push_back(Columns.size() == 1
                        ? Test
                        : "(" + Test + " && " +
                              membership(Columns.drop_front(), Rest) + ")");
  }
  return either(Tests);
}

} // namespace lanefold
