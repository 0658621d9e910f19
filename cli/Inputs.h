// The files that a command is given, loaded.

#ifndef LANEFOLD_CLI_INPUTS_H
#define LANEFOLD_CLI_INPUTS_H

#include "cli/Command.h"
#include "grammar/lower/Program.h"

namespace lanefold {

struct InputOptions {
  explicit InputOptions(Command &Of);

  llvm::cl::list<std::string> Files, ImportFolders;
};

struct Inputs {
  /// Loads the rule files. Errors are kept until `report`.
  explicit Inputs(const InputOptions &Given);

  /// Prints the diagnostics so far, and says whether any is an error.
  Status report();
  /// Also refuses `.ll` files.
  Status reportRulesOnly();

  Diagnostics Errors;
  /// The `.ll` files, which are not loaded.
  std::vector<std::string> PairPaths;
  Program Rules;
};

} // namespace lanefold

#endif
