// `lanefold-differential rules`: proves random rules, builds those that are
// proved, and holds what they do against the interpreter and LLVM's verifier.

#include "cli/Compile.h"
#include "cli/Output.h"
#include "cli/Proofs.h"
#include "tests/differential/RandomRule.h"
#include "tests/differential/Setting.h"
#include "verify/Cache.h"
#include "verify/exec/TestRule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;

namespace lanefold {
namespace {

Status fuzzRules();
Command FuzzRules("rules",
                  "Write random rules to FILE, and prove, build and run them",
                  fuzzRules);
ProverOptions Prover(FuzzRules);
InputOptions Given(FuzzRules);
Setting<std::string>
    PairFolder(FuzzRules, "pairs", "",
               "Write each rewritten instance into this folder");
Setting<unsigned> Seed(FuzzRules, "seed", 1, "Picks the rules"),
    First(FuzzRules, "first", 0, "The number of the first rule"),
    Count(FuzzRules, "count", 100, "How many valid rules"),
    Batch(FuzzRules, "batch", 250, "How many proved rules to a plugin"),
    Milliseconds(FuzzRules, "milliseconds", 300, "Time for one proof"),
    Instances(FuzzRules, "instances", 4, "Instances of each proved rule"),
    Variants(FuzzRules, "variants", 30, "Variants of each instance");

class RuleFuzzer {
public:
  Status run() {
    std::vector<std::string> Proved;
    for (unsigned Number = First; Valid < Count; ++Number) {
      Random Draw(Seed, "rule " + Twine(Number));
      std::string Text = randomRule("r" + utostr(Number), Draw);
      if (isProved(Text))
        Proved.push_back(std::move(Text));
      if (Proved.size() == Batch || Valid == Count)
        buildAndRun(std::exchange(Proved, {}));
    }
    outs() << Valid << " rules: " << Verdicts[Verdict::Proved] << " proved, "
           << Verdicts[Verdict::Wrong] << " wrong, "
           << Verdicts[Verdict::NeverApplies] << " never apply, "
           << Verdicts[Verdict::Undecided] << " undecided; " << Fired
           << " fired\n"
           << Functions << " functions, " << Compared
           << " rewritten and compared; " << Failures << " failed\n";
    return Failures ? Wrong : Success;
  }

private:
  bool isProved(const std::string &Text) {
    PrettyStackTraceString OnCrash(Text.c_str());
    Diagnostics Errors;
    Sources Files({}, Errors);
    Files.addText("random.rules", Text);
    Program Rules(std::move(Files), Errors);
    std::vector<const Operation *> Own = Rules.ownOperations();
    if (Errors.errorCount())
      return false;
    ++Valid;
    std::vector<Derived> Operations;
    ProofCache Cache(Prover.cacheFolder());
    for (Subject &Next : subjectsOf(Rules, Own, Operations)) {
      for (const Rule *Claim : Next.Claims)
        Next.Verdicts.push_back(
            Cache.prove(*Claim, {std::chrono::milliseconds(Milliseconds)}));
      // Building would wait for a claim that is undecided, needed or not.
      bool Hangs = any_of(Next.Verdicts, [](const Verdict &Found) {
        return Found.Is == Verdict::Undecided;
      });
      if (Hangs || Next.outcome() != Verdict::Proved) {
        ++Verdicts[Hangs ? Verdict::Undecided : Next.outcome()];
        return false;
      }
    }
    ++Verdicts[Verdict::Proved];
    return true;
  }

  /// What does not build is halved until the rule at fault is alone.
  void buildAndRun(ArrayRef<std::string> Texts) {
    if (Texts.empty())
      return;
    // A process loads each path only once.
    std::string Path = Given.Files[0],
                Plugin = Path + utostr(Plugins++) + ".so";
    FileRemover Remover(Plugin);
    TestPlan Plan{Seed,       Instances, Plugin, "lanefold",
                  PairFolder, Variants,  false};
    if (writeFiles({{Path, join(Texts, "\n")}}) != Success)
      exit(BadInput);
    Inputs Loaded(Given);
    std::vector<const Operation *> Needed = operationsNeeded(Loaded.Rules);
    Proofs Done(Loaded, Needed, {}, Prover);
    if (Loaded.Errors.errorCount() || Done.status() != Success) {
      Loaded.report();
      Done.report(false);
    } else if (Combination Proved = Done.take(Plan.PassName);
               compilePlugin(generateSource(Proved, true), Plan.Plugin, "",
                             true) == Success) {
      return runAll(Loaded, Proved, Texts, Plan);
    }
    if (Texts.size() > 1) {
      buildAndRun(Texts.take_front(Texts.size() / 2));
      return buildAndRun(Texts.drop_front(Texts.size() / 2));
    }
    ++Failures;
    outs() << "error: this rule is proved, but does not build\n" << Texts[0];
  }

  void runAll(Inputs &Loaded, const Combination &Proved,
              ArrayRef<std::string> Texts, const TestPlan &Plan) {
    Executor Run(Loaded.Rules);
    for (auto [Tested, Text] : zip_equal(Proved.Rules, Texts)) {
      PrettyStackTraceString OnCrash(Text.c_str());
      RuleResult Result = ExitOnError()(testRule(Tested, Plan, Run));
      Fired += Result.FunctionsCompared > 0;
      Functions += Result.Functions;
      Compared += Result.FunctionsCompared;
      if (!Result.Failure)
        continue;
      ++Failures;
      Result.Failure->Details.insert(0, Text);
      Loaded.Errors.print(outs(), *Result.Failure);
      outs().flush();
    }
  }

  unsigned Valid = 0, Verdicts[Verdict::Undecided + 1] = {}, Plugins = 0,
           Fired = 0, Functions = 0, Compared = 0, Failures = 0;
};

Status fuzzRules() {
  if (Given.Files.size() != 1 || sys::fs::exists(Given.Files[0]))
    return badInput("name one file to write, which does not exist yet");
  FileRemover Remover(Given.Files[0]);
  return RuleFuzzer().run();
}

} // namespace
} // namespace lanefold
