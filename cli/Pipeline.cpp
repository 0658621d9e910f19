// rule files -> Program -> Proofs -> Combination -> C++ -> plugin

#include "cli/Pipeline.h"

#include "cli/Compile.h"

using namespace llvm;

namespace lanefold {

static Sources load(const InputOptions &Given, Diagnostics &Errors,
                    std::vector<std::string> &PairPaths) {
  std::vector<std::string> Folders(Given.ImportFolders.begin(),
                                   Given.ImportFolders.end());
  Folders.push_back(installed("share"));
  Sources Files(std::move(Folders), Errors);
  for (StringRef Path : Given.Files)
    if (Path.ends_with_insensitive(".ll"))
      PairPaths.push_back(Path.str());
    else
      Files.addFile(Path);
  return Files;
}

Inputs::Inputs(const InputOptions &Given)
    : Rules(load(Given, Errors, PairPaths), Errors) {}

Status Inputs::report() {
  Errors.flush(errs());
  return Errors.errorCount() ? BadInput : Success;
}

Status Inputs::reportRulesOnly() {
  for (const std::string &Path : PairPaths)
    Errors.error({}, "'" + Path +
                         "' is LLVM IR, not rules; 'lanefold import' " +
                         "turns a pair into a rule");
  return report();
}

Status Pipeline::check() {
  Operations = operationsNeeded(Rules);
  return reportRulesOnly();
}

Status Pipeline::prove(StringRef PassName) {
  if (Status Failed = check())
    return Failed;
  Proofs Claims(Rules, Operations);
  Status Outcome = Prover.run(Claims);
  Claims.printFindings(errs(), Errors);
  if (Outcome == Success)
    Proved = Claims.takeProved(PassName, Errors);
  return Outcome;
}

Status Pipeline::build(StringRef Plugin, StringRef Compiler, bool Quick) const {
  return compilePlugin(partsOf(Proved, /*AsPlugin=*/true), Prover.cacheFolder(),
                       Plugin, Compiler, Quick);
}

Status Pipeline::buildForOneRun(StringRef Plugin, Watch *Watched) const {
  SourcePart Whole{"all", generateSource(Proved, /*AsPlugin=*/true, Watched)};
  return compilePlugin(Whole, "", Plugin, /*Compiler=*/"", /*Quick=*/true);
}

} // namespace lanefold
