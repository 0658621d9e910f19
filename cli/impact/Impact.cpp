// `lanefold impact`.

#include "cli/Output.h"
#include "cli/Pipeline.h"
#include "cli/impact/Summary.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {
namespace {

Status impact();
Command Impact("impact", "Measure what rules do to the machine code of some IR",
               impact);
InputOptions Given(Impact);
ProverOptions Prover(Impact);
ListOption On(Impact, "on", "Modules, or folders of them", cl::OneOrMore,
              cl::value_desc("IR..."));
Option<std::string> Plugin(Impact, "plugin",
                           "Measure this plugin of the rules, and compile none",
                           cl::value_desc("file"));
Option<std::string> Pass(Impact, "name",
                         "The pass, with any <parameters> (default: lanefold)",
                         cl::init(Pipeline::DefaultPassName),
                         cl::value_desc("pass"));
Option<std::string> Triple(Impact, "mtriple",
                           "The target, if not each module's",
                           cl::value_desc("triple"));
Option<std::string> CPU(Impact, "mcpu", "The CPU, if not each function's",
                        cl::value_desc("cpu"));
Option<std::string> Features(Impact, "mattr", "More features of the target",
                             cl::value_desc("+feature,..."));
Option<unsigned> Worst(Impact, "worst", "Regressions to reduce (default: 3)",
                       cl::init(3));
Option<std::string> Reproducers(Impact, "reproducers",
                                "Write reproducers here, and print none",
                                cl::value_desc("folder"));
Option<bool> AsJSON(Impact, "json", "Print the results as JSON");

/// LLVM's parser gives `--on` one value, and the rest to the rule files.
std::vector<std::string> takePathsOfIR() {
  std::vector<std::string> Paths = *&On, Rules;
  for (auto [Position, Path] : enumerate(Given.Files))
    if (Given.Files.getPosition(Position) > On.getPosition(0) &&
        !Path.ends_with(".rules"))
      Paths.push_back(Path);
    else
      Rules.push_back(Path);
  *&Given.Files = Rules;
  return Paths;
}

Status writeReproducers(const Survey &Found) {
  if (std::error_code Failed = sys::fs::create_directories(Reproducers))
    return badInput("cannot make '" + Reproducers + "': " + Failed.message());
  for (auto [Position, Changed] : enumerate(Found.Changed))
    if (Changed.Blamed &&
        writeFile(formatv("{0}/regression-{1}.ll", Reproducers.getValue(),
                          Position + 1)
                      .str(),
                  reproducerText(Changed)) != Success)
      return BadInput;
  return Success;
}

Status report(const Survey &Found, const Program &Rules) {
  Status Outcome = Reproducers.empty() ? Success : writeReproducers(Found);
  for (const Problem &Trouble : Found.Problems) {
    Outcome = worse(Outcome, Trouble.Outcome);
    (Trouble.Outcome == Success ? WithColor::warning(errs(), "lanefold")
                                : WithColor::error(errs(), "lanefold"))
        << Trouble.Message << "\n";
  }
  SmallVector<StringRef> Names;
  for (const RuleDeclaration &Declared : Rules.rules())
    Names.push_back(Declared.Tree->Text);
  if (AsJSON)
    outs() << formatv("{0:2}\n", json::Value(summaryAsJSON(Found, Names)));
  else if (Found.Modules)
    printSummary(outs(), Found, Names, Reproducers.empty());
  return Outcome;
}

Status impact() {
  Expected<std::vector<std::string>> Modules = findModules(takePathsOfIR());
  if (!Modules)
    return badInput(toString(Modules.takeError()));
  if (Given.Files.empty())
    return badInput("name the rule files before --on");
  Pipeline Steps(Given, Prover);
  if (Steps.reportRulesOnly() != Success)
    return BadInput;

  WorkFile File;
  if (Status Failed = File.open("so", Plugin))
    return Failed;
  std::string Path(File.Path);
  if (Status Failed = Plugin.empty() ? Steps.prove() : Success)
    return Failed;
  if (Plugin.empty() && Steps.build(Path, "", /*Quick=*/true) != Success)
    return BadInput;
  if (Error Failed = LoadedPass::load(Path, Pass).takeError())
    return badInput(toString(std::move(Failed)));
  return report(Survey({std::move(*Modules),
                        {Triple, CPU, Features},
                        {Path, Pass},
                        Worst,
                        Prover.Jobs}),
                Steps.Rules);
}

} // namespace
} // namespace lanefold
