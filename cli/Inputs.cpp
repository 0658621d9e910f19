#include "cli/Inputs.h"

using namespace llvm;

namespace lanefold {

InputOptions::InputOptions(Command &Of)
    : Files(cl::Positional, cl::OneOrMore, cl::desc("FILE..."), cl::sub(Of),
            cl::cat(optionCategory())),
      ImportFolders("I", cl::Prefix, cl::value_desc("folder"),
                    cl::desc("Also look for imports here"), cl::sub(Of),
                    cl::cat(optionCategory())) {}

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

} // namespace lanefold
