// Reads and parses rule files and all that they import.

#ifndef LANEFOLD_GRAMMAR_SYNTAX_SOURCES_H
#define LANEFOLD_GRAMMAR_SYNTAX_SOURCES_H

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Syntax.h"

#include "llvm/ADT/StringMap.h"

#include <deque>
#include <list>

namespace lanefold {

struct SourceFile {
  std::string Path;
  /// Every line ends in LF or CR LF.
  llvm::StringRef Text;
  /// With each family expanded.
  std::vector<Syntax> Declarations;
  /// Whose functions it may call, nearest first: itself, imports, the prelude.
  std::vector<const SourceFile *> Visible;
  /// Given or imported, as opposed to in scope only because it is shipped.
  bool Own = false;
  /// Each Import among Declarations that was found, and the file it names.
  std::vector<std::pair<const Syntax *, const SourceFile *>> Imports = {};
  /// It stands in the folder of the shipped rules.
  bool IsShippedRules = false;
};

/// The rules that File declares or imports, even if an import leaves them out.
std::vector<const Syntax *> rulesSeenFrom(const SourceFile &File);

constexpr llvm::StringRef ByteOrderMark = "\xef\xbb\xbf";

/// Reads a UTF-8 file of bounded size into Errors, less any byte order mark.
/// A failure is reported at Where.
std::optional<llvm::StringRef> readSource(llvm::StringRef Path,
                                          Diagnostics &Errors,
                                          llvm::StringRef Where = {});

class Sources {
public:
  /// Imports are looked for beside the importing file, then in SearchPath.
  Sources(std::vector<std::string> SearchPath, Diagnostics &Errors);

  void addFile(llvm::StringRef Path);
  /// As addFile, with Text in place of what is on disk.
  void addText(llvm::StringRef Path, llvm::StringRef Text);

  /// The prelude first; then each file after those that it imports.
  const std::list<SourceFile> &all() const { return Files; }
  /// Every path that was read.
  llvm::ArrayRef<std::string> dependencies() const { return Dependencies; }

private:
  const SourceFile *load(llvm::StringRef Path, llvm::StringRef Where,
                         std::optional<llvm::StringRef> Text);
  std::vector<Syntax> declarationsIn(llvm::StringRef Text);
  const SourceFile *import(const Syntax &Import, llvm::StringRef From);

  std::vector<std::string> SearchPath, Dependencies;
  Diagnostics *Errors;
  std::list<SourceFile> Files;
  /// The spellings of the members of families.
  std::deque<std::string> Spellings;
  std::vector<SourceFile *> Prelude;
  llvm::StringMap<const SourceFile *> ByRealPath;
  /// The real paths of the files whose imports are being loaded.
  std::vector<std::string> Importing;
};

} // namespace lanefold

#endif
