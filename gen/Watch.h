// The places at which a watched rule can give up. Its code names them by
// number, in remarks that `lanefold explain` reads back.

#ifndef LANEFOLD_GEN_WATCH_H
#define LANEFOLD_GEN_WATCH_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <set>
#include <string>
#include <vector>

namespace lanefold {

struct Stop {
  /// Where each stage of a match starts counting its Progress.
  enum Stage : unsigned { Untried, Pattern, Checks = 1 << 16, Offer = 1 << 30 };

  llvm::StringRef RuleName, Where;
  std::string Why;
  /// Of several tries on one instruction, the one that got furthest is shown.
  unsigned Progress;
};

struct Watch {
  /// The same number for the same stop, so that instances still share code.
  std::string number(const Stop &At) {
    auto Found = llvm::find_if(Stops, [&](const Stop &Other) {
      return Other.RuleName.data() == At.RuleName.data() &&
             Other.Where.data() == At.Where.data() &&
             Other.Where.size() == At.Where.size() && Other.Why == At.Why &&
             Other.Progress == At.Progress;
    });
    size_t Position = Found - Stops.begin();
    if (Found == Stops.end())
      Stops.push_back(At);
    return std::to_string(Position);
  }

  std::vector<std::string> RuleNames;
  std::vector<Stop> Stops;
  /// Each watched rule, with each operation that can be its outermost.
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> Roots;
};

} // namespace lanefold

#endif
