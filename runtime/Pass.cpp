// Lanefold.h, and the pass's place in LLVM's pipelines.

#include "runtime/Driver.h"
#include "runtime/Releases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace lanefold {

namespace {

/// Takes either kind of callback's arguments, which differ between releases.
struct PassAdder {
  void operator()(FunctionPassManager &Passes, OptimizationLevel Level) const {
    if (Level != OptimizationLevel::O0)
      Passes.addPass(CombinerPass(*Rules, Chosen));
  }
  template <typename... Phase>
  void operator()(ModulePassManager &Passes, OptimizationLevel Level,
                  Phase...) const {
    if (Level != OptimizationLevel::O0)
      Passes.addPass(
          createModuleToFunctionPassAdaptor(CombinerPass(*Rules, Chosen)));
  }

  const RuleSet *Rules;
  Options Chosen;
};

template <auto Register>
void addAt(PassBuilder &Builder, const PassAdder &Add) {
  (Builder.*Register)(Add);
}

/// Named as in opt's `-passes-ep-` options.
constexpr struct ExtensionPoint {
  StringRef Name;
  void (*Add)(PassBuilder &, const PassAdder &);
} ExtensionPoints[] = {
    // The default follows the last InstCombine, which would undo some rewrites.
    {"vectorizer-end",
     release::registerAfterVectorizers<PassBuilder, PassAdder>},
    {"peephole", addAt<&PassBuilder::registerPeepholeEPCallback>},
    {"scalar-optimizer-late",
     addAt<&PassBuilder::registerScalarOptimizerLateEPCallback>},
    {"vectorizer-start",
     addAt<&PassBuilder::registerVectorizerStartEPCallback>},
    {"optimizer-last", addAt<&PassBuilder::registerOptimizerLastEPCallback>},
    {"full-link-time-optimization-last",
     addAt<&PassBuilder::registerFullLinkTimeOptimizationLastEPCallback>},
    {"none", [](PassBuilder &, const PassAdder &) {}}};

constexpr struct Switch {
  StringRef Name;
  bool Options::*IsOn;
} Switches[] = {{"counts", &Options::PrintCounts},
                {"eager", &Options::Eager},
                {"once", &Options::Once}};

} // namespace

static Expected<Options> parseOnto(Options Parsed, StringRef Text,
                                   const RuleSet &Rules) {
  for (StringRef Parameter : split(Text, ';')) {
    auto [Key, Name] = Parameter.split('=');
    if (Parameter.empty())
      continue;
    if (const auto *Known = find_if(
            Switches, [&](const Switch &S) { return S.Name == Parameter; });
        Known != std::end(Switches)) {
      Parsed.*Known->IsOn = true;
      continue;
    }
    if (Key != "disable" && Key != "only" && Key != "at")
      return createStringError("unknown parameter '" + Parameter +
                               "'; expected disable=RULE, only=RULE, at=PLACE, "
                               "counts, eager or once");
    (Key == "only" ? Parsed.Only
     : Key == "at" ? Parsed.At
                   : Parsed.Disable)
        .push_back(Name.str());
  }
  if (Error Mistake = Parsed.check(Rules))
    return Mistake;
  return Parsed;
}

Expected<Options> Options::parse(StringRef Text, const RuleSet &Rules) {
  return parseOnto({}, Text, Rules);
}

Error Options::check(const RuleSet &Rules) const {
  for (const std::string &Name : concat<const std::string>(Disable, Only))
    if (none_of(Rules.Rules,
                [&](const RuleInfo &Rule) { return Name == Rule.Name; }))
      return createStringError("no rule is named '" + Name + "'");
  auto Places = map_range(
      ExtensionPoints, [](const ExtensionPoint &Point) { return Point.Name; });
  for (const std::string &Place : At)
    if (!is_contained(Places, Place))
      return createStringError("no place is named '" + Place +
                               "'; expected one of " +
                               join(to_vector(Places), ", "));
  return Error::success();
}

Combiner::Combiner(const RuleSet &Rules, const Options &Chosen) {
  // Of two libraries that each hold a runtime, a linker takes the first.
  if (Rules.Version != LANEFOLD_RUNTIME_VERSION)
    report_fatal_error("rules from two versions of lanefold are linked into "
                       "this program; generate them with one",
                       /*gen_crash_diag=*/false);
  Running = std::make_unique<Driver>(Rules, Chosen);
}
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
  for (const Switch &Known : Switches)
    if (Chosen.*Known.IsOn)
      Parameters.push_back(Known.Name.str());
  Out << Rules->Name;
  if (!Parameters.empty())
    Out << "<" << join(Parameters, ";") << ">";
}

void registerPass(PassBuilder &Builder, const RuleSet &Rules,
                  const Options &Chosen) {
  if (Error Mistake = Chosen.check(Rules))
    report_fatal_error(std::move(Mistake), /*gen_crash_diag=*/false);
  // For -print-after and its kin.
  if (auto *Callbacks = Builder.getPassInstrumentationCallbacks())
    Callbacks->addClassToPassName(CombinerPass::name(), Rules.Name);
  Builder.registerPipelineParsingCallback(
      [&Rules, Chosen](StringRef Name, FunctionPassManager &Passes,
                       ArrayRef<PassBuilder::PipelineElement>) {
        if (!PassBuilder::checkParametrizedPassName(Name, Rules.Name))
          return false;
        Expected<Options> Parsed = PassBuilder::parsePassParameters(
            [&](StringRef Text) { return parseOnto(Chosen, Text, Rules); },
            Name, Rules.Name);
        if (Parsed && Parsed->At != Chosen.At)
          Parsed = createStringError("at=PLACE is for the default pipelines");
        if (!Parsed) {
          logAllUnhandledErrors(Parsed.takeError(), errs(),
                                Twine(Rules.Name) + ": ");
          return false;
        }
        Passes.addPass(CombinerPass(Rules, std::move(*Parsed)));
        return true;
      });
  for (const ExtensionPoint &Point : ExtensionPoints)
    if (Chosen.At.empty() ? &Point == ExtensionPoints
                          : is_contained(Chosen.At, Point.Name))
      Point.Add(Builder, {&Rules, Chosen});
}

} // namespace lanefold
