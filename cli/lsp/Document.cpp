#include "cli/lsp/Document.h"

using namespace llvm;

namespace lanefold {

Document::~Document() {
  for (auto &Entry : Proofs)
    if (Entry.second.Running)
      Entry.second.Running->Cancelled = true;
}

std::vector<std::shared_ptr<Job>>
Document::update(std::shared_ptr<Snapshot> Next, const Listener &Notify) {
  Document Before;
  std::swap(Before.Proofs, Proofs);
  Current = std::move(Next);
  Keys.clear();
  QuickFixes.clear();
  Pending = 0;
  std::vector<std::shared_ptr<Job>> Jobs;
  for (auto [Position, Declared] : enumerate(Current->Subjects)) {
    Keys.emplace_back();
    for (const Transform *Claim : Declared.Claims) {
      // A counterexample uses the rule's names, which the key leaves out.
      std::string Key = cacheKey(*Claim) + Claim->Where.str();
      Keys.back().push_back(Key);
      auto [Entry, IsNew] = Proofs.try_emplace(Key);
      if (!IsNew)
        continue;
      Proof &Kept = Entry->second = std::move(Before.Proofs[Key]);
      Kept.Subject = Position;
      Pending += !Kept.Found;
      if (Kept.Found || Kept.Running)
        continue;
      Jobs.push_back(Kept.Running = std::make_shared<Job>());
      Kept.Running->Claim = {Current, Claim};
      Kept.Running->Done = [Notify, Key](Verdict Found) {
        Notify(Key, std::move(Found));
      };
    }
  }
  NewClaims = Jobs.size();
  return Jobs;
}

bool Document::record(StringRef Key, Verdict Found) {
  auto Entry = Proofs.find(Key);
  if (Entry == Proofs.end() || !Entry->second.Running)
    return false;
  Proof &Done = Entry->second;
  if (StringRef Declaration = Done.Running->Claim->Where;
      encloses(Declaration, Found.Where.begin()))
    Done.Offset = Found.Where.begin() - Declaration.begin();
  bool WasJudged = judged(Done.Subject).has_value();
  Done.Found = std::move(Found);
  std::exchange(Done.Running, nullptr)->Cancelled = true;
  return --Pending == 0 || (!WasJudged && judged(Done.Subject));
}

std::optional<Subject> Document::judged(size_t Position) const {
  const Subject &Whole = Current->Subjects[Position];
  Subject Known{Whole.Kind, {}, {}};
  for (auto [Claim, Key] : zip(Whole.Claims, Keys[Position])) {
    const Proof &Kept = Proofs.at(Key);
    if (!Kept.Found)
      continue;
    Known.Claims.push_back(Claim);
    Verdict &Found = Known.Verdicts.emplace_back(*Kept.Found);
    Found.Where = Kept.Offset
                      ? Claim->Where.substr(*Kept.Offset, Found.Where.size())
                      : "";
  }
  if (Known.Claims.size() == Whole.Claims.size() ||
      (!Known.Claims.empty() && Known.outcome() == Verdict::Wrong))
    return Known;
  return std::nullopt;
}

std::optional<size_t> Document::wrongClaim(size_t Position) const {
  std::optional<Subject> Known = judged(Position);
  if (!Known || Known->Kind != Subject::OfRule ||
      Known->outcome() != Verdict::Wrong)
    return std::nullopt;
  ArrayRef<const Transform *> Claims = Current->Subjects[Position].Claims;
  return find(Claims, Known->Claims[Known->decisive()]) - Claims.begin();
}

std::string Document::status(size_t Position) const {
  std::optional<Subject> Known = judged(Position);
  if (!Known)
    return "proving...";
  constexpr const char *Words[] = {"proved", "wrong", "can never apply",
                                   "undecided"};
  std::string Status = Words[Known->outcome()];
  std::string Limits = Known->Kind == Subject::OfRule ? Known->limits() : "";
  return Limits.empty() ? Status : Status + " only for " + Limits;
}

lsp::Diagnostic Document::convert(const Diagnostic &Found) const {
  constexpr lsp::DiagnosticSeverity Severities[] = {
      lsp::DiagnosticSeverity::Error, lsp::DiagnosticSeverity::Warning,
      lsp::DiagnosticSeverity::Information};
  lsp::Diagnostic Shown;
  Shown.severity = Severities[Found.Kind];
  Shown.source = "lanefold";
  Shown.message = StringRef(Found.Message + "\n" + Found.Details).rtrim();
  // What is wrong in another file shows at the top of this one.
  if (encloses(Current->File->Text, Found.Where.begin()))
    Shown.range = Current->rangeOf(Found.Where);
  else if (Position At = Current->Errors.locate(Found.Where); At.Line)
    Shown.message.insert(0, (At.File + ":" + Twine(At.Line) + ": ").str());
  return Shown;
}

std::vector<lsp::Diagnostic> Document::diagnostics() const {
  std::vector<lsp::Diagnostic> All;
  for (const Diagnostic &Found : Current->Errors.all())
    if (Found.Kind == Diagnostic::Error ||
        encloses(Current->File->Text, Found.Where.begin()))
      All.push_back(convert(Found));
  for (size_t Position = 0; Position < Keys.size(); ++Position)
    if (std::optional<Subject> Known = judged(Position))
      for (const Diagnostic &Found : Known->findings(false))
        All.push_back(convert(Found));
  return All;
}

} // namespace lanefold
