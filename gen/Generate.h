// Proved rules to C++, the same bytes on every run.

#ifndef LANEFOLD_GEN_GENERATE_H
#define LANEFOLD_GEN_GENERATE_H

#include "gen/Watch.h"
#include "grammar/analysis/Derive.h"
#include "grammar/ir/Contract.h"
#include "grammar/lower/Program.h"

namespace lanefold {

/// One declaration, with those of its instances that can apply.
struct ProvedRule {
  Position At;
  std::vector<std::pair<const Rule *, ProofContract>> Instances;
};

struct Combination {
  /// Of the pass. `isPassName` must hold.
  std::string Name;
  std::vector<ProvedRule> Rules;
  /// Those from `operationsNeeded`, less any claim that was not proved.
  std::vector<Derived> Operations;
};

bool isPassName(llvm::StringRef Name);
/// All of them if a rule traces or asks for demand; else those that rules name
/// and those that the files declare.
std::vector<const Operation *> operationsNeeded(Program &Rules);

/// With AsPlugin it has the entry point that `opt` and `clang` look for.
/// The rules that Watched names say where they give up, and it gains the stops.
std::string generateSource(const Combination &Proved, bool AsPlugin,
                           Watch *Watched = nullptr);
/// One of several files that are compiled apart and linked together.
struct SourcePart {
  llvm::StringRef Name;
  std::string Text;
};

/// The same combiner, split so that an edit changes little: `operations`, the
/// `shipped` rules, the `own` rules, their `lines`, and perhaps the `plugin`.
/// IsShipped takes the path of a rule file.
std::vector<SourcePart>
generateParts(const Combination &Proved, bool AsPlugin,
              llvm::function_ref<bool(llvm::StringRef)> IsShipped);

/// Such as `mineRules`.
std::string accessorName(llvm::StringRef PassName);
/// Declares the function that returns the RuleSet.
std::string generateHeader(llvm::StringRef Name);

} // namespace lanefold

#endif
