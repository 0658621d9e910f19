// Proves all that a command was given, and reports the verdicts.

#ifndef LANEFOLD_CLI_PROOFS_H
#define LANEFOLD_CLI_PROOFS_H

#include "cli/Inputs.h"
#include "gen/Generate.h"
#include "verify/Verdict.h"

namespace lanefold {

struct ProverOptions {
  explicit ProverOptions(Command &Of);

  /// Empty if nothing is to be kept.
  std::string cacheFolder() const;

  llvm::cl::opt<unsigned> Jobs, Timeout;
  llvm::cl::opt<std::string> CacheFolder;
  llvm::cl::opt<bool> NoCache;
};

/// A rule declaration, an operation or a pair, with a verdict on each claim.
struct Subject {
  enum Kind : uint8_t { OfRule, OfOperation, OfPair };

  Kind Is;
  std::vector<const Rule *> Claims;
  std::vector<Verdict> Verdicts;

  /// The claim whose verdict stands for them all.
  size_t decisive() const;
  Verdict::Kind outcome() const { return Verdicts[decisive()].Is; }
  /// What was not proved; with Limits, also what was proved only in part.
  std::vector<Diagnostic> findings(bool Limits) const;
};

/// Without verdicts. Operations is given what owns the claims about Ops.
std::vector<Subject> subjectsOf(const Program &Rules,
                                llvm::ArrayRef<const Operation *> Ops,
                                std::vector<Derived> &Operations);

class Proofs {
public:
  Proofs(Inputs &Loaded, llvm::ArrayRef<const Operation *> Ops,
         llvm::ArrayRef<std::unique_ptr<Rule>> Pairs,
         const ProverOptions &Options,
         llvm::function_ref<void()> Meanwhile = nullptr);

  llvm::ArrayRef<Subject> subjects() const { return Subjects; }
  Status status() const;
  /// Prints the findings.
  void report(bool Limits) const;
  /// Only after Success.
  Combination take(llvm::StringRef Name);

private:
  Inputs &Loaded;
  std::vector<Derived> Operations;
  std::vector<Subject> Subjects;
};

} // namespace lanefold

#endif
