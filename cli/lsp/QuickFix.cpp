#include "cli/lsp/QuickFix.h"

#include "verify/generalize/Mend.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

json::Array quickFixes(Snapshot &Own, StringRef URI, size_t Position,
                       size_t Claim) {
  json::Array Actions;
  // An import may have changed on disk since the claim was judged.
  if (Position >= Own.Subjects.size() ||
      Own.Subjects[Position].Kind != Subject::OfRule ||
      Claim >= Own.Subjects[Position].Claims.size())
    return Actions;
  constexpr std::chrono::seconds TimeLimit(10);
  for (const Offer &Found :
       mend(cast<Rule>(*Own.Subjects[Position].Claims[Claim]), Verdict(),
            Own.Rules, TimeBudget(TimeLimit))) {
    json::Array Edits;
    for (const TextChange &Change : Found.Edits)
      Edits.push_back(lsp::TextEdit{Own.rangeOf(Change.Old), Change.New});
    Actions.push_back(json::Object{
        {"title", toUpper(Found.Action[0]) + Found.Action.substr(1)},
        {"kind", "quickfix"},
        {"edit", json::Object{{"changes",
                               json::Object{{URI.str(), std::move(Edits)}}}}}});
  }
  return Actions;
}

} // namespace lanefold
