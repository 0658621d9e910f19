#include "verify/Explain.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

static std::string subject(const Transform &Claim) {
  std::string Title = Claim.title();
  if (Claim.IsPair)
    return "pair " + Title;
  switch (cast<Rule>(Claim).Kind) {
  case Rule::Written:
    return "rule " + Title;
  case Rule::InRange:
    return "the definition of " + Title;
  case Rule::Commutes:
    return "the claim that " + Title + " commutes";
  case Rule::LaneMap:
  case Rule::Patches:
    return "the lane map derived for " + Title;
  case Rule::Reads:
    return "the demand derived for " + Title;
  }
  llvm_unreachable("every purpose is handled");
}

std::optional<Diagnostic> explain(const Transform &Claim,
                                  const Verdict &Found) {
  Diagnostic Said{Diagnostic::Error, Claim.Name, subject(Claim),
                  Found.Counterexample};
  if (Claim.IsPair || !Found.Counterexample.empty())
    Said.Where = Found.Where.empty() ? Claim.ResultWhere : Found.Where;
  if (!Found.Pair.empty())
    Said.Details += "\n" + Found.Pair + "\n";

  const auto *General = dyn_cast<Rule>(&Claim);
  switch (Found.Kind) {
  case Verdict::Proved: {
    std::string Limits = Found.Assumed.limits(Claim);
    if (Limits.empty() || !General || General->Kind != Rule::Written)
      return std::nullopt;
    Said.Kind = Diagnostic::Note;
    Said.Message += " is proved, and fires, only for";
    for (StringRef Limit : split(Limits, "; "))
      Said.Details += ("  " + Limit + "\n").str();
    return Said;
  }
  case Verdict::Wrong:
    Said.Message += " is wrong: ";
    break;
  case Verdict::NeverApplies:
    Said.Message += " can never apply: ";
    break;
  case Verdict::Undecided:
    Said.Message += " is undecided: ";
    Said.Details += Found.Advice;
    break;
  }
  Said.Message += Found.Reason;
  if (isOptional(Claim)) {
    Said.Kind = Diagnostic::Warning;
    Said.Details.clear();
    Said.Message += "; the pass will do without it";
  }
  return Said;
}

} // namespace lanefold
