#include "runtime/Report.h"

#include "runtime/Releases.h"
#include "runtime/cost/Gate.h"

#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/DebugCounter.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace lanefold {

static release::Counter Rewrites = release::sharedCounter(
    "lanefold-rewrite", "Controls which lanefold rewrites are committed");

template <typename Remark>
static Remark &&naming(Remark &&Made, const RuleInfo &Rule) {
  Made << "rule '" << ore::NV("Rule", Rule.Name) << "' ("
       << ore::NV("RuleFile", Rule.File) << ":"
       << ore::NV("RuleLine", Rule.Line) << ")";
  return std::forward<Remark>(Made);
}

std::string printed(const Value &V) {
  return StringRef(to_string(V)).trim().str();
}

static void remarkRewrite(const char *Pass, const RuleInfo &Rule,
                          const Instruction &Root) {
  LLVMContext &Context = Root.getContext();
  OptimizationRemark Made(Pass, "Rewritten", &Root);
  naming(Made, Rule) << " rewrote " << ore::NV("Root", &Root);
  if (Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(Pass))
    Made << OptimizationRemark::setExtraArgs()
         << ore::NV("Instruction", printed(Root));
  Context.diagnose(Made);
}

void Report::start(const Function &F) {
  LLVMContext &Context = F.getContext();
  WantsRemarks = Context.getLLVMRemarkStreamer() ||
                 Context.getDiagHandlerPtr()->isAnyRemarkEnabled(Rules.Name);
  WantsAnalysis =
      Context.getDiagHandlerPtr()->isAnalysisRemarkEnabled(Rules.Name);
  RecentCount = 0;
}

bool Report::allowsRewrite() { return DebugCounter::shouldExecute(Rewrites); }

void Report::fired(ArrayRef<unsigned> Fired, const Instruction &Root) {
  for (unsigned Rule : Fired) {
    ++Counts[Rule];
    Recent[RecentCount++ % Recent.size()] = Rule;
    if (WantsRemarks)
      remarkRewrite(Rules.Name, Rules.Rules[Rule], Root);
  }
}

void Report::remarkRefusal(unsigned Rule, const Instruction &Root,
                           const Decision &Why) const {
  OptimizationRemarkMissed Made(Rules.Name,
                                Why.IsHeld ? "HeldBack" : "NotCheaper", &Root);
  naming(Made, Rules.Rules[Rule])
      << " matched " << ore::NV("Root", &Root) << ", but "
      << ore::NV("Why", Why.reason()) << ore::setExtraArgs()
      << ore::NV("NewCost", Why.New) << ore::NV("OldCost", Why.Old);
  if (Why.IsHeld && WantsAnalysis)
    Made << ore::NV("Instruction", printed(Root));
  Root.getContext().diagnose(Made);
}

void Report::skipped(const Node &Root, const OperationInfo &Op,
                     StringRef Why) const {
  const auto &I = *cast<Instruction>(Root.IR);
  if (WantsAnalysis)
    I.getContext().diagnose(
        OptimizationRemarkAnalysis(Rules.Name, "Skipped", &I)
        << "no rule on '" << ore::NV("Operation", Op.Name) << "' is tried on "
        << ore::NV("Instruction", printed(I)) << ": " << ore::NV("Why", Why));
}

void Report::priced(const Node &Root, Price Found) const {
  const auto &I = *cast<Instruction>(Root.IR);
  I.getContext().diagnose(OptimizationRemarkAnalysis(Rules.Name, "Priced", &I)
                          << ore::NV("Root", &I) << " in "
                          << ore::NV("Function", I.getFunction()) << " costs "
                          << ore::NV("Least", Found.Least) << " to "
                          << ore::NV("Most", Found.Most));
}

void Report::outOfFuel(const Function &F) const {
  DiagnosticInfoOptimizationFailure Failure(
      Rules.Name, "OutOfFuel", F.getSubprogram(), &F.getEntryBlock());
  Failure << Rules.Name << " ran out of fuel in '" << F.getName()
          << "'; these rules keep undoing each other:";
  SmallVector<unsigned> Looping(
      ArrayRef<unsigned>(Recent).take_front(RecentCount));
  sort(Looping);
  Looping.erase(llvm::unique(Looping), Looping.end());
  for (unsigned Rule : Looping)
    naming(Failure << " ", Rules.Rules[Rule]);
  F.getContext().diagnose(Failure);
}

std::vector<std::pair<StringRef, uint64_t>> Report::counts() const {
  std::vector<std::pair<StringRef, uint64_t>> Fired;
  for (auto [Rule, Count] : zip(Rules.Rules, Counts))
    if (Count)
      Fired.emplace_back(Rule.Name, Count);
  return Fired;
}

void Report::printCounts() const {
  for (auto [Name, Count] : counts())
    errs() << format_decimal(static_cast<int64_t>(Count), 8) << " "
           << Rules.Name << " " << Name << "\n";
}

} // namespace lanefold
