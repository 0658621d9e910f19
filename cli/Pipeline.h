// The way from rule files to a plugin.

#ifndef LANEFOLD_CLI_PIPELINE_H
#define LANEFOLD_CLI_PIPELINE_H

#include "cli/Command.h"
#include "verify/program/Proofs.h"

namespace lanefold {

struct InputOptions {
  explicit InputOptions(Command &Owner);

  ListOption Files, ImportFolders;
};

struct ProverOptions {
  explicit ProverOptions(Command &Owner);

  /// Empty if nothing is to be kept.
  std::string cacheFolder() const;
  /// Proves Claims, with the progress on a terminal.
  Status run(Proofs &Claims,
             llvm::function_ref<void()> Meanwhile = nullptr) const;

  Option<unsigned> Jobs, Timeout;
  Option<std::string> CacheFolder;
  Option<bool> NoCache;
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

/// Each step prints its own errors.
struct Pipeline : Inputs {
  Pipeline(const InputOptions &Given, const ProverOptions &Prover)
      : Inputs(Given), Prover(Prover) {}

  /// Lowers the operations that the rules need. `prove` starts with it.
  Status check();
  /// Fills Proved, if everything is proved.
  Status prove(llvm::StringRef PassName = DefaultPassName);
  /// Compiles Proved in parts, whose objects are kept beside the proofs.
  Status build(llvm::StringRef Plugin, llvm::StringRef Compiler,
               bool Quick) const;
  /// Compiles Proved as one file without optimization, and keeps nothing.
  Status buildForOneRun(llvm::StringRef Plugin, Watch *Watched = nullptr) const;

  static constexpr const char *DefaultPassName = "lanefold";
  const ProverOptions &Prover;
  std::vector<const Operation *> Operations;
  Combination Proved;
};

} // namespace lanefold

#endif
