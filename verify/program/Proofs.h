// All the claims of a program, and which of them may reach the generator.

#ifndef LANEFOLD_VERIFY_PROGRAM_PROOFS_H
#define LANEFOLD_VERIFY_PROGRAM_PROOFS_H

#include "gen/Generate.h"
#include "verify/Cache.h"

namespace lanefold {

/// A rule declaration, an operation or a pair, with a verdict on each claim.
struct Subject {
  enum Form : uint8_t { OfRule, OfOperation, OfPair };

  Form Kind;
  std::vector<const Transform *> Claims;
  std::vector<Verdict> Verdicts;

  /// The claim whose verdict stands for them all.
  size_t decisive() const;
  Verdict::Form outcome() const { return Verdicts[decisive()].Kind; }
  /// What the decisive claim is proved only for; empty if there is no limit.
  std::string limits() const;
  /// What was not proved; with Limits, also what was proved only in part.
  std::vector<Diagnostic> findings(bool Limits) const;
};

/// Without verdicts. Operations is given what owns the claims about Ops.
std::vector<Subject> subjectsOf(const Program &Rules,
                                llvm::ArrayRef<const Operation *> Ops,
                                std::vector<Derived> &Operations);

class Proofs {
public:
  Proofs(const Program &Rules, llvm::ArrayRef<const Operation *> Ops,
         llvm::ArrayRef<std::unique_ptr<ConcretePair>> Pairs = {});

  /// As `proveAll`. Progress is told how many are done, and of how many.
  void prove(const ProofCache &Cache, const ProofOptions &Options,
             unsigned Jobs, llvm::function_ref<void(size_t, size_t)> Progress,
             llvm::function_ref<void()> Meanwhile);
  llvm::ArrayRef<Subject> subjects() const { return Subjects; }
  /// Limits are noted for the subjects that WithLimits accepts.
  void printFindings(
      llvm::raw_ostream &Out, const Diagnostics &Sources,
      llvm::function_ref<bool(const Subject &)> WithLimits = {}) const;
  /// Only if the outcome of every subject is Proved.
  Combination takeProved(llvm::StringRef PassName, const Diagnostics &Sources);

private:
  std::vector<Derived> Operations;
  std::vector<Subject> Subjects;
};

} // namespace lanefold

#endif
