// `lanefold export`.

#include "cli/Output.h"
#include "cli/Pipeline.h"
#include "verify/exec/Showcase.h"
#include "verify/pair/WritePair.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefold {
namespace {

Status exportRules();
Command Export("export", "Write rules' tests for LLVM, as a lit file and pairs",
               exportRules);
InputOptions Given(Export);
ProverOptions Prover(Export);
Option<std::string> Output(Export, "o",
                           "The lit file (default: standard output)",
                           cl::init("-"), cl::value_desc("file"));
Option<std::string> PairFolder(Export, "pairs",
                               "Also write each positive test here, for Alive2",
                               cl::value_desc("folder"));
ListOption Only(Export, "rule",
                "Only this rule (default: those of the files given)",
                cl::value_desc("name"));
Option<std::string> Passes(Export, "passes",
                           "The pass in the RUN line (default: instcombine)",
                           cl::init("instcombine"));
Option<bool> BigEndian(Export, "big-endian",
                       "Write tests for a big-endian target");

Status exportRules() {
  if (Passes.empty() || !all_of(Passes.getValue(), [](char Letter) {
        return isAlnum(Letter) || StringRef("-_,").contains(Letter);
      }))
    return badInput("'" + Passes + "' is not a list of passes");
  Pipeline Steps(Given, Prover);
  if (Status Failed = Steps.check())
    return Failed;
  std::vector<StringRef> Names;
  for (const RuleDeclaration &Declared : Steps.Rules.rules())
    if (!Only.empty() || is_contained(Given.Files, Declared.File->Path))
      Names.push_back(Declared.Tree->Text);
  for (const std::string &Name : Only)
    if (!is_contained(Names, Name))
      return badInput("no rule is named '" + Name + "'" +
                      suggestion(Name, Names));
  if (!Only.empty())
    Names.assign(Only.begin(), Only.end());
  if (Names.empty())
    return badInput(
        "the files declare no rule; --rule names one that they import");
  if (Status Failed = Steps.prove())
    return Failed;

  std::vector<ShownCase> Cases;
  for (const ProvedRule &Proved : Steps.Proved.Rules)
    if (is_contained(Names, Proved.Instances[0].first->Name))
      append_range(Cases, showcase(Proved, Steps.Rules, !BigEndian));
  std::vector<std::pair<std::string, std::string>> Texts;
  for (const ShownCase &Case : Cases)
    if (!PairFolder.empty() && Case.Pair && Case.Folds && !Case.IsShared)
      Texts.emplace_back(PairFolder + "/" + Case.Name + ".ll",
                         pairText(*Case.Pair));
  Texts.emplace_back(Output, litText(Cases, Passes, !BigEndian));
  if (std::error_code Failed = PairFolder.empty()
                                   ? std::error_code()
                                   : sys::fs::create_directories(PairFolder))
    return badInput("cannot make '" + PairFolder + "': " + Failed.message());
  SmallVector<OutputFile> Files;
  for (const auto &[Path, Text] : Texts)
    Files.push_back({Path, Text});
  return writeFiles(Files);
}

} // namespace
} // namespace lanefold
