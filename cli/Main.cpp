#include "cli/Command.h"
#include "verify/smt/Solver.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/InitLLVM.h"

#include <unistd.h>

using namespace llvm;
using namespace lanefold;

/// A command without `Run` needs the shared LLVM, which is slow to load, and so
/// is in a program of its own.
static Status handOver(char **Arguments) {
  std::string Program = installed("libexec/lanefold-exec");
  execv(Program.c_str(), Arguments);
  return badInput("cannot run '" + Program +
                  "': " + errnoAsErrorCode().message());
}

int main(int Count, char **Arguments) {
  InitLLVM Initialized(Count, Arguments);
  setBugReportMsg("lanefold crashed. Please report it, with the input.\n");
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "lanefold " LANEFOLD_VERSION "\nLLVM " LLVM_VERSION_STRING "\nZ3 "
        << solverVersion() << "\n";
  });
  for (Command *Known : Command::all())
    if (!Known->Run && Count > 1 && Known->getName() == Arguments[1])
      return handOver(Arguments);
  cl::HideUnrelatedOptions(optionCategory());
  for (Command *Known : Command::all())
    cl::HideUnrelatedOptions(optionCategory(), *Known);
  if (!cl::ParseCommandLineOptions(Count, Arguments,
                                   "Proves vector rewrite rules, and compiles "
                                   "them into an LLVM pass.\n",
                                   &errs()))
    return BadInput;
  for (Command *Known : Command::all())
    if (*Known)
      return Known->Run();
  return badInput("no command given; see 'lanefold --help'");
}
