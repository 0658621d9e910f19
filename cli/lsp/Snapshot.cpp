#include "cli/lsp/Snapshot.h"

#include "grammar/analysis/Lint.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

/// A document that is not on disk goes by its URI.
static std::string pathOf(StringRef URI) {
  auto File = expectedToOptional(lsp::URIForFile::fromURI(URI));
  return (File ? File->file() : URI).str();
}

static Sources load(StringRef Path, StringRef Text,
                    std::vector<std::string> Folders, Diagnostics &Errors) {
  Folders.push_back(installed("share"));
  Sources Files(std::move(Folders), Errors);
  Files.addText(Path, Text);
  return Files;
}

Snapshot::Snapshot(StringRef URI, StringRef Text,
                   std::vector<std::string> ImportFolders)
    : Rules(load(pathOf(URI), Text, std::move(ImportFolders), Errors), Errors),
      URI(URI), HasByteOrderMark(Text.starts_with(ByteOrderMark)) {
  std::string Path = pathOf(URI);
  static const SourceFile Unreadable{};
  File = &Unreadable;
  for (const SourceFile &Loaded : Rules.sources().all())
    if (Loaded.Path == Path)
      File = &Loaded;
  lint(Rules, Errors);

  auto IsElsewhere = [&](const Body *Lowered) {
    return !encloses(File->Text, Lowered->Where.begin());
  };
  std::vector<const Operation *> Ops = Rules.ownOperations();
  erase_if(Ops, IsElsewhere);
  Subjects = subjectsOf(Rules, Ops, Operations);
  erase_if(Subjects, [&](const Subject &Judged) {
    return IsElsewhere(Judged.Claims[0]);
  });
}

const SourceFile *Snapshot::fileOf(StringRef Part) const {
  for (const SourceFile &Loaded : Rules.sources().all())
    if (encloses(Loaded.Text, Part.begin()))
      return &Loaded;
  return nullptr;
}

/// The protocol counts columns in UTF-16 units.
static int units(char Byte) {
  constexpr UTF8 ContinuationMask = 0xc0, Continuation = 0x80;
  if ((Byte & ContinuationMask) == Continuation)
    return 0;
  return getNumBytesForUTF8(Byte) >= UNI_MAX_UTF8_BYTES_PER_CODE_POINT ? 2 : 1;
}

size_t offsetOf(StringRef Text, lsp::Position Cursor) {
  auto EndsLine = [](char Byte) { return Byte == '\n' || Byte == '\r'; };
  StringRef Rest = Text;
  for (int Line = 0; Line < Cursor.line && !Rest.empty(); ++Line) {
    Rest = Rest.drop_until(EndsLine);
    Rest = Rest.substr(Rest.starts_with("\r\n") ? 2 : 1);
  }
  int Left = Cursor.character;
  Rest = Rest.drop_until(
      [&](char Byte) { return EndsLine(Byte) || (Left -= units(Byte)) < 0; });
  return Text.size() - Rest.size();
}

lsp::Range Snapshot::rangeOf(StringRef Part) const {
  auto Convert = [&](const char *Place) {
    Position At = Errors.locate(StringRef(Place, 0));
    if (!At.Line)
      return lsp::Position();
    lsp::Position Converted(At.Line - 1, HasByteOrderMark && At.Line == 1 &&
                                             encloses(File->Text, Place));
    for (char Byte : StringRef(Place - (At.Column - 1), At.Column - 1))
      Converted.character += units(Byte);
    return Converted;
  };
  return {Convert(Part.begin()), Convert(Part.end())};
}

std::optional<std::string> Snapshot::uriOf(StringRef Part) const {
  const SourceFile *In = fileOf(Part);
  if (!In)
    return std::nullopt;
  if (In == File)
    return URI;
  // The shipped operations are built in, under the names of their files.
  SmallString<128> Path(In->Path);
  if (!In->Own &&
      sys::fs::real_path(installed("share/lanefold/" + In->Path), Path))
    return std::nullopt;
  if (sys::fs::make_absolute(Path))
    return std::nullopt;
  sys::path::remove_dots(Path, true);
  auto OnDisk = expectedToOptional(lsp::URIForFile::fromFile(Path));
  return OnDisk ? std::optional(OnDisk->uri().str()) : std::nullopt;
}

const char *Snapshot::at(lsp::Position Cursor) const {
  Cursor.character -= HasByteOrderMark && Cursor.line == 0;
  return File->Text.begin() + offsetOf(File->Text, Cursor);
}

} // namespace lanefold
