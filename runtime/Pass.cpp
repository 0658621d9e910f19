// Lanefold.h, and the pass's place in LLVM's pipelines.

#include "runtime/Driver.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace lanefold {

Expected<Options> Options::parse(StringRef Text, const RuleSet &Rules) {
  Options Parsed;
  for (StringRef Parameter : split(Text, ';')) {
    auto [Key, Name] = Parameter.split('=');
    if (Parameter.empty())
      continue;
    if (Parameter == "counts" || Parameter == "once") {
      (Parameter == "once" ? Parsed.Once : Parsed.PrintCounts) = true;
      continue;
    }
    if (Key != "disable" && Key != "only")
      return createStringError(
          "unknown parameter '" + Parameter +
          "'; expected disable=RULE, only=RULE, counts or once");
    (Key == "only" ? Parsed.Only : Parsed.Disable).push_back(Name.str());
  }
  if (Error Mistake = Parsed.check(Rules))
    return Mistake;
  return Parsed;
}

Error Options::check(const RuleSet &Rules) const {
  for (const std::string &Name : concat<const std::string>(Disable, Only))
    if (none_of(Rules.Rules,
                [&](const RuleInfo &Rule) { return Name == Rule.Name; }))
      return createStringError("no rule is named '" + Name + "'");
  return Error::success();
}

Combiner::Combiner(const RuleSet &Rules, const Options &Chosen)
    : Running(std::make_unique<Driver>(Rules, Chosen)) {}
Combiner::Combiner(Combiner &&) noexcept = default;
Combiner &Combiner::operator=(Combiner &&) noexcept = default;
Combiner::~Combiner() = default;

bool Combiner::run(Function &F,
                   function_ref<const TargetTransformInfo &()> Costs) {
  return Running->run(F, Costs);
}

Value *Combiner::combine(Instruction &I, const TargetTransformInfo &Costs,
                         function_ref<void(Instruction &)> Inserted) {
  return Running->combine(
      I, [&]() -> const TargetTransformInfo & { return Costs; }, Inserted);
}

std::vector<std::pair<StringRef, uint64_t>> Combiner::counts() const {
  return Running->report().counts();
}

CombinerPass::CombinerPass(const RuleSet &Rules, Options Given)
    : Rules(&Rules), Chosen(std::move(Given)), Combining(Rules, Chosen) {}

PreservedAnalyses CombinerPass::run(Function &F,
                                    FunctionAnalysisManager &Analyses) {
  if (!Combining.run(F, [&]() -> const TargetTransformInfo & {
        return Analyses.getResult<TargetIRAnalysis>(F);
      }))
    return PreservedAnalyses::all();
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

void CombinerPass::printPipeline(raw_ostream &Out,
                                 function_ref<StringRef(StringRef)>) {
  SmallVector<std::string> Parameters;
  for (const std::string &Name : Chosen.Disable)
    Parameters.push_back("disable=" + Name);
  for (const std::string &Name : Chosen.Only)
    Parameters.push_back("only=" + Name);
  if (Chosen.PrintCounts)
    Parameters.emplace_back("counts");
  if (Chosen.Once)
    Parameters.emplace_back("once");
  Out << Rules->Name;
  if (!Parameters.empty())
    Out << "<" << join(Parameters, ";") << ">";
}

void registerPass(PassBuilder &Builder, const RuleSet &Rules) {
  // For -print-after and its kin.
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(CombinerPass::name(), Rules.Name);
  Builder.registerPipelineParsingCallback(
      [&Rules](StringRef Name, FunctionPassManager &Passes,
               ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, Rules.Name))
          return false;
        Expected<Options> Chosen = PassBuilder::parsePassParameters(
            [&](StringRef Text) { return Options::parse(Text, Rules); }, Name,
            Rules.Name);
        if (!Chosen) {
          logAllUnhandledErrors(Chosen.takeError(), errs(),
                                Twine(Rules.Name) + ": ");
          return false;
        }
        Passes.addPass(CombinerPass(Rules, std::move(*Chosen)));
        return true;
      });
  // This point follows the last InstCombine, which would undo some rewrites.
  Builder.registerVectorizerEndEPCallback(
      [&Rules](FunctionPassManager &Passes, OptimizationLevel Level) {
        if (Level != OptimizationLevel::O0)
          Passes.addPass(CombinerPass(Rules));
      });
}

} // namespace lanefold
