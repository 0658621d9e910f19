#include "cli/Command.h"

#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace lanefold;

int main(int Count, char **Arguments) {
  InitLLVM Initialized(Count, Arguments);
  setBugReportMsg("lanefold crashed. Please report it, with the input.\n");
  cl::SetVersionPrinter(
      [](raw_ostream &Out) { Out << "lanefold " LANEFOLD_VERSION "\n"; });
  cl::HideUnrelatedOptions(optionCategory());
  for (Command *Each : Command::all())
    cl::HideUnrelatedOptions(optionCategory(), *Each);
  if (!cl::ParseCommandLineOptions(Count, Arguments,
                                   "Proves vector rewrite rules, and compiles "
                                   "them into an LLVM pass.\n",
                                   &errs()))
    return BadInput;
  for (Command *Each : Command::all())
    if (*Each)
      return Each->Run();
  return badInput("no command given; see 'lanefold --help'");
}
