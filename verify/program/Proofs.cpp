#include "verify/program/Proofs.h"

#include "verify/Explain.h"
#include "verify/ProveAll.h"

using namespace llvm;

namespace lanefold {

size_t Subject::decisive() const {
  auto Rank = [&](size_t Claim) {
    constexpr int Ranks[] = {/*Proved*/ 1, /*Wrong*/ 3, /*NeverApplies*/ 0,
                             /*Undecided*/ 2};
    return isOptional(*Claims[Claim]) ? -1 : Ranks[Verdicts[Claim].Kind];
  };
  size_t Worst = 0;
  for (size_t Claim = 1; Claim < Claims.size(); ++Claim)
    if (Rank(Claim) > Rank(Worst))
      Worst = Claim;
  return Worst;
}

std::string Subject::limits() const {
  size_t Claim = decisive();
  return outcome() == Verdict::Proved
             ? Verdicts[Claim].Assumed.limits(*Claims[Claim])
             : "";
}

std::vector<Diagnostic> Subject::findings(bool Limits) const {
  std::vector<Diagnostic> All;
  size_t Decisive = decisive();
  for (auto [Position, Claim, Found] : enumerate(Claims, Verdicts)) {
    bool Proved = Found.Kind == Verdict::Proved;
    if (Position != Decisive && (Proved || !isOptional(*Claim) ||
                                 Verdicts[Decisive].Kind != Verdict::Proved))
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

Proofs::Proofs(const Program &Rules, ArrayRef<const Operation *> Ops,
               ArrayRef<std::unique_ptr<ConcretePair>> Pairs)
    : Subjects(subjectsOf(Rules, Ops, Operations)) {
  for (const std::unique_ptr<ConcretePair> &Pair : Pairs)
    Subjects.push_back({Subject::OfPair, {Pair.get()}, {}});
}

void Proofs::prove(const ProofCache &Cache, const ProofOptions &Options,
                   unsigned Jobs, function_ref<void(size_t, size_t)> Progress,
                   function_ref<void()> Meanwhile) {
  std::vector<const Transform *> All;
  for (const Subject &Declared : Subjects)
    append_range(All, Declared.Claims);
  std::vector<Verdict> Verdicts = proveAll(
      All, Cache, Options, Jobs,
      [&](size_t Done) { Progress(Done, All.size()); }, Meanwhile);
  auto Next = std::make_move_iterator(Verdicts.begin());
  for (Subject &Declared : Subjects) {
    Declared.Verdicts.assign(Next, Next + std::ssize(Declared.Claims));
    Next += std::ssize(Declared.Claims);
  }
}

void Proofs::printFindings(
    raw_ostream &Out, const Diagnostics &Sources,
    function_ref<bool(const Subject &)> WithLimits) const {
  for (const Subject &Declared : Subjects)
    for (const Diagnostic &Found :
         Declared.findings(WithLimits && WithLimits(Declared)))
      Sources.print(Out, Found);
}

Combination Proofs::takeProved(StringRef PassName, const Diagnostics &Sources) {
  Combination All{PassName.str(), {}, std::move(Operations)};
  DenseSet<const Transform *> Unproved;
  for (const Subject &Declared : Subjects) {
    ProvedRule Proved{Sources.locate(Declared.Claims[0]->Name), {}};
    for (auto [Claim, Found] : zip(Declared.Claims, Declared.Verdicts))
      if (Found.Kind == Verdict::Proved)
        Proved.Instances.emplace_back(cast<Rule>(Claim), Found.Assumed);
      else
        Unproved.insert(Claim);
    if (Declared.Kind == Subject::OfRule)
      All.Rules.push_back(std::move(Proved));
  }
  Subjects.clear();
  for (Derived &Analysis : All.Operations)
    for (std::unique_ptr<Rule> *Claim :
         {&Analysis.LaneMap, &Analysis.Patches, &Analysis.Coarse.Claim,
          &Analysis.Exact.Claim})
      if (Unproved.contains(Claim->get()))
        Claim->reset();
  return All;
}

} // namespace lanefold
