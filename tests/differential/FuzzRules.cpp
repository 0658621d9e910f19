// `lanefold-differential rules`: proves random rules, builds those that are
// proved, and holds what they do against the interpreter and LLVM's verifier.

#include "cli/Output.h"
#include "cli/Pipeline.h"
#include "tests/differential/RandomRule.h"
#include "tests/differential/Setting.h"
#include "verify/Cache.h"
#include "verify/exec/TestRule.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/PrettyStackTrace.h"

#include <filesystem>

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
Setting<bool> Verbose(FuzzRules, "verbose", false,
                      "Print each rule, and what became of it");

constexpr StringRef VerdictNames[] = {"proved", "wrong", "never applies",
                                      "undecided"};

class RuleFuzzer {
public:
  Status run() {
    MapVector<StringRef, std::vector<std::string>> ByPrelude;
    for (unsigned Number = First; Valid < Count; ++Number) {
      Random Rng(Seed, "rule " + Twine(Number));
      auto [Text, Prelude] = randomRule("r" + utostr(Number), Rng);
      std::optional<Verdict::Form> Judged = judge(Prelude.str() + Text);
      if (!Judged)
        continue;
      ++Valid;
      ++Verdicts[*Judged];
      std::vector<std::string> &Proved = ByPrelude[Prelude];
      if (Judged == Verdict::Proved)
        Proved.push_back(Text);
      else if (Verbose)
        outs() << "# " << VerdictNames[*Judged] << "\n"
               << Prelude << Text << "\n";
      if (Proved.size() == Batch)
        buildAndRun(Prelude, std::exchange(Proved, {}));
    }
    for (const auto &[Prelude, Proved] : ByPrelude)
      buildAndRun(Prelude, Proved);
    outs() << Valid << " rules: ";
    for (auto [Number, Name] : zip(Verdicts, VerdictNames))
      outs() << Number << " " << Name << ", ";
    outs() << Fired << " fired\n"
           << Functions << " functions, " << Compared
           << " rewritten and compared; " << Failures << " failed\n";
    return Failures ? Wrong : Success;
  }

private:
  /// Nothing if Text is not valid.
  static std::optional<Verdict::Form> judge(const std::string &Text) {
    PrettyStackTraceString OnCrash(Text.c_str());
    Diagnostics Errors;
    Sources Files({}, Errors);
    Files.addText("random.rules", Text);
    Program Rules(std::move(Files), Errors);
    std::vector<const Operation *> Own = Rules.ownOperations();
    if (Errors.errorCount())
      return std::nullopt;
    std::vector<Derived> Operations;
    ProofCache Cache(Prover.cacheFolder());
    for (Subject &Next : subjectsOf(Rules, Own, Operations)) {
      for (const Transform *Claim : Next.Claims)
        Next.Verdicts.push_back(
            Cache.prove(*Claim, {std::chrono::milliseconds(Milliseconds)}));
      // Building would wait for a claim that is undecided, needed or not.
      if (is_contained(map_range(Next.Verdicts, std::mem_fn(&Verdict::Kind)),
                       Verdict::Undecided))
        return Verdict::Undecided;
      if (Next.outcome() != Verdict::Proved)
        return Next.outcome();
    }
    return Verdict::Proved;
  }

  /// What does not build is halved until the rule at fault is alone.
  void buildAndRun(StringRef Prelude, ArrayRef<std::string> Texts) {
    if (Texts.empty())
      return;
    // A process loads each path only once.
    std::string Path = Given.Files[0],
                Plugin =
                    std::filesystem::absolute(Path + utostr(Plugins++) + ".so");
    FileRemover Remover(Plugin);
    TestPlan Plan{Seed,       Instances, Plugin, "lanefold",
                  PairFolder, Variants,  false};
    if (writeFiles({{Path, Prelude.str() + join(Texts, "\n")}}) != Success)
      exit(BadInput);
    Pipeline Steps(Given, Prover);
    // Random rules draw many warnings.
    if (!Steps.Errors.errorCount())
      Steps.Errors.flush(nulls());
    if (Steps.prove(Plan.PassName) == Success &&
        Steps.buildForOneRun(Plan.Plugin) == Success)
      return runAll(Steps, Steps.Proved, Prelude, Texts, Plan);
    if (Texts.size() > 1) {
      buildAndRun(Prelude, Texts.take_front(Texts.size() / 2));
      return buildAndRun(Prelude, Texts.drop_front(Texts.size() / 2));
    }
    ++Failures;
    outs() << "error: this rule is proved, but does not build\n"
           << Prelude << Texts[0];
  }

  void runAll(Inputs &Loaded, const Combination &Proved, StringRef Prelude,
              ArrayRef<std::string> Texts, const TestPlan &Plan) {
    Oracle Judge(Loaded.Rules);
    for (auto [Tested, Own] : zip_equal(Proved.Rules, Texts)) {
      std::string Text = Prelude.str() + Own;
      PrettyStackTraceString OnCrash(Text.c_str());
      RuleResult Result = ExitOnError()(testRule(Tested, Plan, Judge));
      Fired += Result.FunctionsCompared > 0;
      Functions += Result.Functions;
      Compared += Result.FunctionsCompared;
      if (Verbose)
        outs() << "# proved; compared on " << Result.FunctionsCompared
               << " functions\n"
               << Text << "\n";
      if (!Result.Failure)
        continue;
      ++Failures;
      Result.Failure->Details.insert(0, Text);
      Loaded.Errors.print(outs(), *Result.Failure);
      outs().flush();
    }
  }

  unsigned Valid = 0, Verdicts[std::size(VerdictNames)] = {}, Plugins = 0,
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
