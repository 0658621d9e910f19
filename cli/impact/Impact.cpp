// `lanefold impact`.

#include "cli/Compile.h"
#include "cli/Proofs.h"
#include "cli/impact/Summary.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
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
cl::list<std::string> On("on", cl::OneOrMore, cl::value_desc("IR..."),
                         cl::desc("Modules, or folders of them"),
                         cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string>
    Plugin("plugin", cl::value_desc("file"),
           cl::desc("Measure this plugin of the rules, and compile none"),
           cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string>
    Pass("name", cl::init("lanefold"), cl::value_desc("pass"),
         cl::desc("The pass, with any <parameters> (default: lanefold)"),
         cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string> Triple("mtriple", cl::value_desc("triple"),
                            cl::desc("The target, if not each module's"),
                            cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string> CPU("mcpu", cl::value_desc("cpu"),
                         cl::desc("The CPU, if not each function's"),
                         cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string> Features("mattr", cl::value_desc("+feature,..."),
                              cl::desc("More features of the target"),
                              cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<unsigned> Worst("worst", cl::init(3),
                        cl::desc("Regressions to reduce (default: 3)"),
                        cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<std::string>
    Reproducers("reproducers", cl::value_desc("folder"),
                cl::desc("Write reproducers here, and print none"),
                cl::sub(Impact), cl::cat(optionCategory()));
cl::opt<bool> AsJSON("json", cl::desc("Print the results as JSON"),
                     cl::sub(Impact), cl::cat(optionCategory()));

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

Status buildPlugin(Inputs &Loaded, StringRef Path) {
  std::vector<const Operation *> Ops = operationsNeeded(Loaded.Rules);
  if (Loaded.report() != Success)
    return BadInput;
  Proofs Done(Loaded, Ops, {}, Prover);
  Done.report(false);
  if (Done.status() != Success)
    return Done.status();
  return compilePlugin(Done.take("lanefold"), Prover.cacheFolder(), Path, "", true);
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
  for (const Problem &Met : Found.Problems) {
    Outcome = worse(Outcome, Met.Outcome);
    (Met.Outcome == Success ? WithColor::warning(errs(), "lanefold")
                            : WithColor::error(errs(), "lanefold"))
        << Met.Message << "\n";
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
  Inputs Loaded(Given);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;

  SmallString<128> Path(Plugin);
  if (std::error_code Failed =
          Plugin.empty() ? sys::fs::createTemporaryFile("lanefold", "so", Path)
                         : sys::fs::make_absolute(Path))
    return badInput("cannot name the plugin's file: " + Failed.message());
  FileRemover Remover(Path, Plugin.empty());
  if (Status Built = Plugin.empty() ? buildPlugin(Loaded, Path) : Success)
    return Built;
  if (Error Failed = LoadedPass::load(Path.str().str(), Pass).takeError())
    return badInput(toString(std::move(Failed)));
  return report(Survey({std::move(*Modules),
                        {Triple, CPU, Features},
                        {Path.str().str(), Pass},
                        Worst,
                        Prover.Jobs}),
                Loaded.Rules);
}

} // namespace
} // namespace lanefold
