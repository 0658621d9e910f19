#include "lanefold/Plugin.h"

#include "lanefold/Lanefold.h"
#include "lanefold/Runtime.h"

#include "llvm-c/Core.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"

#include <cstdio>
#include <cstdlib>

using namespace llvm;

#ifdef __ELF__
// A program that links LLVM statically may have left it out.
#pragma weak LLVMGetVersion

/// Runs before any other initializer here could touch LLVM's data structures.
[[gnu::constructor(101)]] static void requireOwnRelease() {
  unsigned Major = LLVM_VERSION_MAJOR, Minor, Patch;
  if (LLVMGetVersion)
    LLVMGetVersion(&Major, &Minor, &Patch);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "lanefold: error: these rules were built for LLVM %d, and are "
               "loaded into LLVM %u; build them again for that release\n",
               LLVM_VERSION_MAJOR, Major);
  std::_Exit(1);
}
#endif

namespace lanefold {

/// Plugins of one name share it, since LLVM allows no second.
static cl::list<std::string> &parametersOption(StringRef Pass) {
  std::string Name = Pass.str() + "-options";
  if (cl::Option *Known = cl::getRegisteredOptions().lookup(Name))
    return *static_cast<cl::list<std::string> *>(Known);
  static std::string KeptName = Name;
  static cl::list<std::string> Own(
      StringRef(KeptName), cl::CommaSeparated,
      cl::desc("Parameters for this pass wherever it runs: disable=RULE, "
               "only=RULE, counts, eager, at=PLACE"));
  return Own;
}

Plugin::Plugin(const RuleSet &Rules) : Rules(Rules) {
  parametersOption(Rules.Name);
}

const char *Plugin::name() const { return Rules.Name; }

void Plugin::registerIn(PassBuilder &Builder) const {
  // A linker reads its options before it loads a plugin.
  std::string Variable = std::string("LANEFOLD_OPTIONS_") + Rules.Name;
  std::replace(Variable.begin(), Variable.end(), '-', '_');
  const char *Inherited = std::getenv(Variable.c_str());
  std::string Text = Inherited ? Inherited : "";
  std::replace(Text.begin(), Text.end(), ',', ';');
  Expected<Options> Chosen = Options::parse(
      Text + ";" + join(parametersOption(Rules.Name), ";"), Rules);
  // clang would take a fatal error for its own bug, and ask for a report.
  if (!Chosen) {
    logAllUnhandledErrors(Chosen.takeError(), errs(), Twine(Rules.Name) + ": ");
    sys::RunInterruptHandlers();
    std::exit(1);
  }
  registerPass(Builder, Rules, *Chosen);
}

} // namespace lanefold
