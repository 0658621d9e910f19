// `lanefold test`.

#include "cli/Output.h"
#include "cli/Pipeline.h"
#include "verify/exec/TestOperation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <map>
#include <set>

using namespace llvm;

namespace lanefold {
namespace {

Status test();
Command Test("test", "Run rules and operations on random instances", test);
InputOptions Given(Test);
ProverOptions Prover(Test);
Option<uint64_t> Seed(Test, "seed", "Picks the instances (default: 1)",
                      cl::init(1));
Option<unsigned> Instances(Test, "instances",
                           "Instances of each rule and operation (default: 16)",
                           cl::init(16));
Option<std::string> Plugin(Test, "plugin",
                           "Test this plugin of the rules, and compile none",
                           cl::value_desc("file"));
Option<std::string>
    Name(Test, "name",
         "The name of the pass in that plugin (default: lanefold)",
         cl::init(Pipeline::DefaultPassName));
Option<std::string> PairFolder(Test, "pairs",
                               "Write each rewritten instance here, as a pair",
                               cl::value_desc("folder"));

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

class Tester {
public:
  Tester(Inputs &Loaded, TestPlan Plan)
      : Loaded(Loaded), Plan(std::move(Plan)), Judge(Loaded.Rules) {}

  Status run(const Combination &Proved) {
    for (const Derived &Claims : Proved.Operations)
      if (Claims.InRange && !Claims.Op->Bindings.empty())
        operation(*Claims.Op);
    for (const ProvedRule &Tested : Proved.Rules)
      if (Error Failed = rule(Tested))
        return badInput("cannot test '" + Plan.Plugin +
                        "': " + toString(std::move(Failed)));
    outs() << "tested " << counted(Proved.Rules.size(), "rule") << " on "
           << counted(Fired, "instance") << ", " << Executed
           << " of them on this CPU, and " << counted(Operations, "operation");
    if (Emulated)
      outs() << ", " << Emulated << " of them under an emulator";
    outs() << "\n";
    for (const auto &[Reason, Names] : Skipped)
      list("operations skipped, since " + Reason, Names);
    list("rules that were only interpreted", Interpreted);
    list("rules that fired only where there was nothing to compare",
         Uncompared);
    if (Failures)
      outs() << Failures << " failed with --seed " << Plan.Seed << "\n";
    return Failures ? Wrong : Success;
  }

private:
  static void list(StringRef Title, ArrayRef<std::string> Names) {
    if (!Names.empty())
      outs() << Title << ": " << join(Names, ", ") << "\n";
  }

  void report(const std::optional<Diagnostic> &Failure) {
    if (Failure)
      Loaded.Errors.print(errs(), *Failure);
    Failures += Failure.has_value();
  }

  void operation(const Operation &Op) {
    OperationResult Result = testOperation(Op, Plan, Judge);
    report(Result.Failure);
    size_t Forms = Result.Checked + Result.Skipped.size();
    Operations += Result.Checked > 0;
    Emulated += Result.Emulated > 0;
    for (const std::string &Reason :
         std::set(Result.Skipped.begin(), Result.Skipped.end())) {
      size_t Count = count(Result.Skipped, Reason);
      Skipped[Reason].push_back(Count == Forms
                                    ? Op.Name.str()
                                    : (Op.Name + " (" + Twine(Count) + " of " +
                                       Twine(Forms) + " forms)")
                                          .str());
    }
  }

  Error rule(const ProvedRule &Tested) {
    Expected<RuleResult> Result = testRule(Tested, Plan, Judge);
    if (!Result)
      return Result.takeError();
    report(Result->Failure);
    Fired += Result->Fired;
    Executed += Result->Executed;
    if (Result->Fired && !Result->Executed)
      (Result->Interpreted ? Interpreted : Uncompared)
          .push_back(Tested.Instances[0].first->Name.str());
    return Error::success();
  }

  Inputs &Loaded;
  TestPlan Plan;
  Oracle Judge;
  unsigned Operations = 0, Emulated = 0, Fired = 0, Executed = 0, Failures = 0;
  std::map<std::string, std::vector<std::string>> Skipped;
  std::vector<std::string> Interpreted, Uncompared;
};

Status test() {
  if (!Instances)
    return badInput("--instances must be at least 1");
  if (!isPassName(Name))
    return badInput("'" + Name + "' cannot name a pass");
  if (std::error_code Failed = PairFolder.empty()
                                   ? std::error_code()
                                   : sys::fs::create_directories(PairFolder))
    return badInput("cannot make '" + PairFolder + "': " + Failed.message());
  Pipeline Steps(Given, Prover);
  if (Status Failed = Steps.prove(Name))
    return Failed;
  WorkFile File;
  if (!Steps.Proved.Rules.empty() &&
      (File.open("so", Plugin) != Success ||
       (Plugin.empty() && Steps.buildForOneRun(File.Path) != Success)))
    return BadInput;
  return Tester(Steps,
                {Seed, Instances, File.Path.str().str(), Name, PairFolder})
      .run(Steps.Proved);
}

} // namespace
} // namespace lanefold
