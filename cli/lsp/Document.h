// An open file, and the verdicts that outlast its edits.

#ifndef LANEFOLD_CLI_LSP_DOCUMENT_H
#define LANEFOLD_CLI_LSP_DOCUMENT_H

#include "cli/lsp/Scheduler.h"
#include "cli/lsp/Snapshot.h"

#include <future>
#include <map>

namespace lanefold {

class Document {
public:
  /// Takes the name of a claim, and its verdict.
  using Listener = std::function<void(llvm::StringRef, Verdict)>;

  ~Document();

  /// Returns a job for each claim that the last snapshot did not have. Each
  /// reports to Notify, which should pass that on to `record`.
  std::vector<std::shared_ptr<Job>> update(std::shared_ptr<Snapshot> Next,
                                           const Listener &Notify);
  /// Returns whether there is something new to show.
  bool record(llvm::StringRef Key, Verdict Found);

  Snapshot &snapshot() const { return *Current; }
  bool isSettled() const { return !Pending; }
  std::vector<llvm::lsp::Diagnostic> diagnostics() const;
  /// Such as "proved", for the subject at Position.
  std::string status(size_t Position) const;

  /// If the subject at Position is a wrong rule, the claim that shows it.
  std::optional<size_t> wrongClaim(size_t Position) const;

  /// By subject, those that have been asked for since the last edit.
  std::map<size_t, std::shared_future<llvm::json::Array>> QuickFixes;
  std::string Text;
  int64_t Version = 0;
  /// How many claims this version had that the one before did not.
  size_t NewClaims = 0;

private:
  struct Proof {
    std::shared_ptr<Job> Running;
    std::optional<Verdict> Found;
    /// Where Found points in the claim's declaration, which edits move.
    std::optional<size_t> Offset;
    /// The last subject that has the claim.
    size_t Subject = 0;
  };

  /// With the claims that have a verdict; nothing while more may yet fail.
  std::optional<Subject> judged(size_t Position) const;
  llvm::lsp::Diagnostic convert(const Diagnostic &Found) const;

  std::shared_ptr<Snapshot> Current;
  /// For each subject, the key in Proofs of each claim.
  std::vector<std::vector<std::string>> Keys;
  llvm::StringMap<Proof> Proofs;
  size_t Pending = 0;
};

} // namespace lanefold

#endif
