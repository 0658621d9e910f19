// Source text, and the messages that point into it.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_DIAGNOSTICS_H
#define LANEFOLD_GRAMMAR_SYNTAX_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/SourceMgr.h"

#include <string>
#include <vector>

namespace lanefold {

struct Diagnostic {
  enum Severity : uint8_t { Error, Warning, Note };

  Severity Kind;
  /// Points into a source; null for a message about no place.
  llvm::StringRef Where;
  std::string Message;
  /// Printed in place of the source line.
  std::string Details;
};

/// Abandons one declaration. Never leaves grammar/.
struct InputError {
  llvm::StringRef Where;
  std::string Message;
  /// If Where is inside a `fn`, the outermost call that led there.
  llvm::StringRef Call = {};
};

[[noreturn]] void fail(llvm::StringRef Where, const llvm::Twine &Message);

/// "; did you mean 'x'?" if a candidate is close to Word, else nothing.
std::string suggestion(llvm::StringRef Word,
                       llvm::ArrayRef<llvm::StringRef> Candidates);

struct Position {
  llvm::StringRef File;
  unsigned Line = 0, Column = 0;
};

/// Not thread-safe: even `locate` fills a cache.
class Diagnostics {
public:
  /// Keeps the buffer and returns its text.
  llvm::StringRef addSource(std::unique_ptr<llvm::MemoryBuffer> Buffer);
  Position locate(llvm::StringRef Where) const;

  void report(Diagnostic Found);
  void error(llvm::StringRef Where, const llvm::Twine &Message);
  void warning(llvm::StringRef Where, const llvm::Twine &Message);

  unsigned errorCount() const { return Errors; }
  llvm::ArrayRef<Diagnostic> all() const { return Reported; }
  void print(llvm::raw_ostream &Out, const Diagnostic &Found) const;
  /// Prints what was reported, and forgets all of it but the error count.
  void flush(llvm::raw_ostream &Out);

private:
  llvm::SourceMgr Sources;
  std::vector<Diagnostic> Reported;
  unsigned Errors = 0, Warnings = 0;
};

} // namespace lanefold

#endif
