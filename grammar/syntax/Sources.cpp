#include "grammar/syntax/Sources.h"

#include "grammar/syntax/Families.h"
#include "grammar/syntax/Limits.h"
#include "grammar/syntax/Prelude.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <fstream>

using namespace llvm;

namespace lanefold {

std::vector<const Syntax *> rulesSeenFrom(const SourceFile &File) {
  std::vector<const Syntax *> Rules;
  for (const SourceFile *Seen : File.Visible)
    for (const Syntax &Tree : Seen->Declarations)
      if (Tree.Kind == Syntax::Rule)
        Rules.push_back(&Tree);
  return Rules;
}

static std::optional<StringRef> keep(StringRef Path, StringRef Text,
                                     Diagnostics &Errors, StringRef Where) {
  if (Text.size() > limits::FileBytes) {
    Errors.error(Where, "'" + Path + "' is larger than " +
                            Twine(limits::FileBytes / limits::MiB) + " MiB");
    return std::nullopt;
  }
  size_t Offset = Text.find('\0');
  if (!json::isUTF8(Text, &Offset) || Offset != StringRef::npos) {
    Errors.error(Where, "'" + Path + "' is not UTF-8 text (see line " +
                            Twine(Text.take_front(Offset).count('\n') + 1) +
                            "); save it as UTF-8");
    return std::nullopt;
  }
  Text.consume_front(ByteOrderMark);
  return Errors.addSource(MemoryBuffer::getMemBufferCopy(Text, Path));
}

std::optional<StringRef> readSource(StringRef Path, Diagnostics &Errors,
                                    StringRef Where) {
  // A pipe or a device has no size to check beforehand.
  auto Bytes = std::make_unique_for_overwrite<char[]>(limits::FileBytes + 1);
  std::ifstream In(Path.str(), std::ios::binary);
  if (In && !In.read(Bytes.get(), limits::FileBytes + 1).bad())
    return keep(Path, StringRef(Bytes.get(), In.gcount()), Errors, Where);
  Errors.error(Where,
               "cannot read '" + Path + "': " + errnoAsErrorCode().message());
  return std::nullopt;
}

/// Turns each lone CR into LF, so that all later stages count lines as an
/// editor does. No byte moves.
static StringRef withLineFeeds(StringRef Path, StringRef Text,
                               Diagnostics &Errors) {
  std::string Fed = Text.str();
  for (size_t At = 0; At < Text.size(); ++At)
    if (Fed[At] == '\r' && Fed[At + 1] != '\n')
      Fed[At] = '\n';
  return Fed == Text
             ? Text
             : Errors.addSource(MemoryBuffer::getMemBufferCopy(Fed, Path));
}

static Syntax restore(ArrayRef<StoredSyntax> &Nodes, StringRef Text) {
  const StoredSyntax &Stored = Nodes.consume_front();
  Syntax Node{static_cast<Syntax::Form>(Stored.Kind),
              Text.substr(Stored.TextStart, Stored.TextSize),
              Text.substr(Stored.SpanStart, Stored.SpanSize),
              {}};
  Node.Children.reserve(Stored.Children);
  while (Node.Children.size() < Stored.Children)
    Node.Children.push_back(restore(Nodes, Text));
  return Node;
}

Sources::Sources(std::vector<std::string> SearchPath, Diagnostics &Errors)
    : SearchPath(std::move(SearchPath)), Errors(&Errors) {
  for (const StoredFile &Stored : prelude()) {
    SourceFile &File = Files.emplace_back();
    File.Path = Stored.Path;
    File.Text =
        Errors.addSource(MemoryBuffer::getMemBuffer(Stored.Text, Stored.Path));
    for (ArrayRef<StoredSyntax> Nodes = Stored.Nodes; !Nodes.empty();)
      File.Declarations.push_back(restore(Nodes, File.Text));
    File.Declarations =
        expandFamilies(std::move(File.Declarations), Spellings, Errors);
    Prelude.push_back(&File);
  }
  for (SourceFile *File : Prelude)
    File->Visible.assign(Prelude.begin(), Prelude.end());
}

std::vector<Syntax> Sources::declarationsIn(StringRef Text) {
  return expandFamilies(parse(Text, *Errors), Spellings, *Errors);
}

void Sources::addFile(StringRef Path) { load(Path, {}, std::nullopt); }

void Sources::addText(StringRef Path, StringRef Text) { load(Path, {}, Text); }

const SourceFile *Sources::import(const Syntax &Import, StringRef From) {
  if (Importing.size() > limits::ImportDepth) {
    Errors->error(Import.Span, "imports are nested more than " +
                                   Twine(limits::ImportDepth) + " deep");
    return nullptr;
  }
  SmallVector<StringRef> Folders{sys::path::parent_path(From)};
  append_range(Folders, SearchPath);
  for (StringRef Folder : Folders) {
    SmallString<128> Path(sys::path::is_absolute(Import.Text) ? "" : Folder);
    sys::path::append(Path, Import.Text);
    if (sys::fs::is_regular_file(Path))
      return load(Path, Import.Span, std::nullopt);
  }
  Errors->error(Import.Span,
                "cannot find '" + Import.Text +
                    "' beside this file or among the shipped rules");
  return nullptr;
}

const SourceFile *Sources::load(StringRef Path, StringRef Where,
                                std::optional<StringRef> Text) {
  SmallString<128> Real;
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  if (auto Start = find(Importing, Real); Start != Importing.end()) {
    std::string Cycle;
    for (StringRef Link : make_range(Start, Importing.end()))
      Cycle += (sys::path::filename(Link) + " imports ").str();
    Errors->error(Where, "import cycle: " + Cycle + sys::path::filename(Real));
    return nullptr;
  }
  if (auto [Earlier, IsNew] = ByRealPath.try_emplace(Real); !IsNew)
    return Earlier->second;

  Dependencies.emplace_back(Real);
  Text = Text ? keep(Path, *Text, *Errors, Where)
              : readSource(Path, *Errors, Where);
  if (!Text)
    return nullptr;
  Text = withLineFeeds(Path, *Text, *Errors);
  for (SourceFile *Shipped : Prelude) {
    // A file of operations that was edited since this program was built takes
    // the place of what was stored.
    if (Shipped->Text != *Text && none_of(SearchPath, [&](StringRef Folder) {
          return sys::fs::equivalent(Folder + "/lanefold/" + Shipped->Path,
                                     Real);
        }))
      continue;
    *Shipped = {Path.str(), *Text, declarationsIn(*Text), Shipped->Visible,
                true};
    return ByRealPath[Real] = Shipped;
  }

  std::vector<Syntax> Declarations = declarationsIn(*Text);
  decltype(SourceFile::Imports) Imports;
  Importing.emplace_back(Real);
  for (const Syntax &Declaration : Declarations)
    if (Declaration.Kind == Syntax::Import)
      if (const SourceFile *File = import(Declaration, Path))
        Imports.emplace_back(&Declaration, File);
  Importing.pop_back();

  Files.push_back(
      {Path.str(), *Text, std::move(Declarations), {}, true, Imports});
  SourceFile &File = Files.back();
  File.IsShippedRules = any_of(SearchPath, [&](StringRef Folder) {
    return sys::fs::equivalent(Folder + "/lanefold",
                               sys::path::parent_path(Real));
  });
  File.Visible.push_back(&File);
  for (const SourceFile *Imported : make_second_range(Imports))
    for (const SourceFile *Seen : Imported->Visible)
      if (!is_contained(File.Visible, Seen) && !is_contained(Prelude, Seen))
        File.Visible.push_back(Seen);
  append_range(File.Visible, Prelude);
  return ByRealPath[Real] = &File;
}

} // namespace lanefold
