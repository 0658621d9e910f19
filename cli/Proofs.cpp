#include "cli/Proofs.h"

#include "verify/Explain.h"
#include "verify/ProveAll.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

ProverOptions::ProverOptions(Command &Of)
    : Jobs("j", cl::Prefix,
           cl::desc("Proofs to run at once (default: all cores)"), cl::sub(Of),
           cl::cat(optionCategory())),
      Timeout("timeout", cl::init(60), cl::value_desc("seconds"),
              cl::desc("Time for one proof (default: 60)"), cl::sub(Of),
              cl::cat(optionCategory())),
      CacheFolder("cache", cl::value_desc("folder"),
                  cl::desc("Where to keep proofs (default: ~/.cache/lanefold)"),
                  cl::sub(Of), cl::cat(optionCategory())),
      NoCache("no-cache", cl::desc("Prove everything again, and keep nothing"),
              cl::sub(Of), cl::cat(optionCategory())) {}

std::string ProverOptions::cacheFolder() const {
  SmallString<128> Folder(CacheFolder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "lanefold");
  return NoCache ? "" : Folder.str().str();
}

size_t Subject::decisive() const {
  auto Rank = [&](size_t Claim) {
    constexpr int Ranks[] = {/*Proved*/ 1, /*Wrong*/ 3, /*NeverApplies*/ 0,
                             /*Undecided*/ 2};
    return Claims[Claim]->isOptional() ? -1 : Ranks[Verdicts[Claim].Is];
  };
  size_t Worst = 0;
  for (size_t Claim = 1; Claim < Claims.size(); ++Claim)
    if (Rank(Claim) > Rank(Worst))
      Worst = Claim;
  return Worst;
}

std::vector<Diagnostic> Subject::findings(bool Limits) const {
  std::vector<Diagnostic> All;
  size_t Decisive = decisive();
  for (auto [Position, Claim, Found] : enumerate(Claims, Verdicts)) {
    bool Proved = Found.Is == Verdict::Proved;
    if (Position != Decisive && (Proved || !Claim->isOptional() ||
                                 Verdicts[Decisive].Is != Verdict::Proved))
      continue;
    if (std::optional<Diagnostic> Message = explain(*Claim, Found);
        Message && (Limits || !Proved))
      All.push_back(std::move(*Message));
  }
  return All;
}

std::vector<Subject> subjectsOf(const Program &Rules,
                                ArrayRef<const Operation *> Ops,
                                std::vector<Derived> &Operations) {
  std::vector<Subject> Subjects;
  for (const Operation *Op : Ops)
    if (auto Claims = Operations.emplace_back(derive(*Op)).claims();
        !Claims.empty())
      Subjects.push_back(
          {Subject::OfOperation, {Claims.begin(), Claims.end()}, {}});
  for (const RuleDeclaration &Declared : Rules.rules()) {
    Subjects.push_back({Subject::OfRule, {}, {}});
    for (const std::unique_ptr<Rule> &Instance : Declared.Instances)
      Subjects.back().Claims.push_back(Instance.get());
  }
  return Subjects;
}

Proofs::Proofs(Inputs &Loaded, ArrayRef<const Operation *> Ops,
               ArrayRef<std::unique_ptr<Rule>> Pairs,
               const ProverOptions &Options, function_ref<void()> Meanwhile)
    : Loaded(Loaded), Subjects(subjectsOf(Loaded.Rules, Ops, Operations)) {
  for (const std::unique_ptr<Rule> &Pair : Pairs)
    Subjects.push_back({Subject::OfPair, {Pair.get()}, {}});

  std::vector<const Rule *> All;
  for (const Subject &Each : Subjects)
    append_range(All, Each.Claims);
  bool ShowsProgress = errs().is_displayed();
  std::vector<Verdict> Verdicts = proveAll(
      All, ProofCache(Options.cacheFolder()),
      {std::chrono::seconds(Options.Timeout)}, Options.Jobs,
      [&](size_t Done) {
        if (ShowsProgress)
          errs() << ("\rproving: " + Twine(Done) + " of " + Twine(All.size()))
                        .str();
      },
      Meanwhile);
  if (ShowsProgress)
    errs() << "\r\033[K";
  auto Next = std::make_move_iterator(Verdicts.begin());
  for (Subject &Each : Subjects) {
    Each.Verdicts.assign(Next, Next + std::ssize(Each.Claims));
    Next += std::ssize(Each.Claims);
  }
}

Status Proofs::status() const {
  constexpr Status ByVerdict[] = {Success, Wrong, Wrong, Undecided};
  Status Worst = Success;
  for (const Subject &Each : Subjects)
    Worst = worse(Worst, ByVerdict[Each.outcome()]);
  return Worst;
}

void Proofs::report(bool Limits) const {
  for (const Subject &Each : Subjects)
    for (const Diagnostic &Found : Each.findings(Limits))
      Loaded.Errors.print(errs(), Found);
}

Combination Proofs::take(StringRef Name) {
  Combination All{Name.str(), {}, std::move(Operations)};
  DenseSet<const Rule *> Unproved;
  for (const Subject &Each : Subjects) {
    ProvedRule Proved{Loaded.Errors.locate(Each.Claims[0]->Name), {}};
    for (auto [Claim, Found] : zip(Each.Claims, Each.Verdicts))
      if (Found.Is == Verdict::Proved)
        Proved.Instances.emplace_back(Claim, Found.Assumed);
      else
        Unproved.insert(Claim);
    if (Each.Is == Subject::OfRule)
      All.Rules.push_back(std::move(Proved));
  }
  Subjects.clear();
  for (Derived &Each : All.Operations)
    for (std::unique_ptr<Rule> *Claim :
         {&Each.LaneMap, &Each.Patches, &Each.Coarse.Claim, &Each.Exact.Claim})
      if (Unproved.contains(Claim->get()))
        Claim->reset();
  return All;
}

} // namespace lanefold
