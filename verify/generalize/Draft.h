// The text of a rule that the search has made up, lowered and ready to prove.

#ifndef LANEFOLD_VERIFY_GENERALIZE_DRAFT_H
#define LANEFOLD_VERIFY_GENERALIZE_DRAFT_H

#include "grammar/lower/Program.h"
#include "verify/Prove.h"

namespace lanefold {

class TimeBudget {
public:
  using Clock = std::chrono::steady_clock;

  explicit TimeBudget(std::chrono::milliseconds From)
      : End(Clock::now() + From) {}

  std::chrono::milliseconds left() const {
    return std::chrono::duration_cast<std::chrono::milliseconds>(
        std::max(End - Clock::now(), Clock::duration::zero()));
  }
  bool hasPassed() const { return Clock::now() >= End; }
  /// After that much of the time that is left.
  TimeBudget share(unsigned Percent) const {
    return TimeBudget(left() * Percent / 100);
  }

private:
  Clock::time_point End;
};

/// Where the names in a draft are looked up.
struct DraftScope {
  Program &Rules;
  const SourceFile &File;
  /// If set, is told of each draft that goes to the prover.
  llvm::raw_ostream *Log = nullptr;
};

/// The declaration that Instance is of.
const RuleDeclaration &declarationOf(const Rule &Instance,
                                     const Program &Rules);

struct TextChange {
  llvm::StringRef Old;
  std::string New;
};

/// Each change points into Text, after the one before it.
std::string edited(llvm::StringRef Text, llvm::ArrayRef<TextChange> Changes);

class Draft {
public:
  /// Text is one rule. If it has an error, the draft has no instances.
  Draft(llvm::StringRef Text, DraftScope Scope);

  explicit operator bool() const { return !Instances.empty(); }

  struct Judgement {
    Verdict Found;
    /// The instance that Found is about, if it is not proved.
    const Rule *Failed = nullptr;
  };
  /// Proved if every instance that applies is, and one does. It starts with the
  /// instance at First.
  Judgement prove(TimeBudget Until, size_t First = 0) const;
  std::string formatted() const;

  llvm::StringRef Text;
  /// Why it has no instances.
  std::string Error = "it does not parse";
  std::vector<std::unique_ptr<Rule>> Instances;

private:
  llvm::raw_ostream *Log;
  Diagnostics Errors;
  std::vector<Syntax> Declarations;
};

} // namespace lanefold

#endif
