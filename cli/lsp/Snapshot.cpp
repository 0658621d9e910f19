#include "cli/lsp/Snapshot.h"

#include "grammar/analysis/Lint.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

static Sources load(StringRef Path, StringRef Text,
                    std::vector<std::string> Folders, Diagnostics &Errors) {
  Folders.push_back(installed("share"));
  Sources Files(std::move(Folders), Errors);
  Files.addText(Path, Text);
  return Files;
}

Snapshot::Snapshot(StringRef Path, StringRef Text,
                   std::vector<std::string> ImportFolders)
    : Rules(load(Path, Text, std::move(ImportFolders), Errors), Errors) {
  static const SourceFile Unreadable{};
  File = &Unreadable;
  for (const SourceFile &Each : Rules.sources().all())
    if (Each.Path == Path)
      File = &Each;
  lint(Rules, Errors);

  auto IsElsewhere = [&](const Body *Of) {
    return !encloses(File->Text, Of->Where.begin());
  };
  std::vector<const Operation *> Ops = Rules.ownOperations();
  erase_if(Ops, IsElsewhere);
  Subjects = subjectsOf(Rules, Ops, Operations);
  erase_if(Subjects,
           [&](const Subject &Each) { return IsElsewhere(Each.Claims[0]); });
}

const SourceFile *Snapshot::fileOf(StringRef Part) const {
  for (const SourceFile &Each : Rules.sources().all())
    if (encloses(Each.Text, Part.begin()))
      return &Each;
  return nullptr;
}

/// The protocol counts columns in UTF-16 units.
static int units(char Byte) {
  auto Bits = static_cast<unsigned char>(Byte);
  return Bits >= 0xf0 ? 2 : (Bits & 0xc0) != 0x80;
}

lsp::Range Snapshot::rangeOf(StringRef Part) const {
  auto Convert = [&](const char *Place) {
    Position At = Errors.locate(StringRef(Place, 0));
    if (!At.Line)
      return lsp::Position();
    lsp::Position Converted(At.Line - 1);
    for (char Byte : StringRef(Place - (At.Column - 1), At.Column - 1))
      Converted.character += units(Byte);
    return Converted;
  };
  return {Convert(Part.begin()), Convert(Part.end())};
}

std::optional<lsp::Location> Snapshot::locate(StringRef Part) const {
  const SourceFile *In = fileOf(Part);
  if (!In)
    return std::nullopt;
  // The shipped operations are built in, under the names of their files.
  SmallString<128> Path(In->Path);
  if (!In->Own &&
      sys::fs::real_path(installed("share/lanefold/" + In->Path), Path))
    return std::nullopt;
  if (sys::fs::make_absolute(Path))
    return std::nullopt;
  sys::path::remove_dots(Path, true);
  auto URI = expectedToOptional(lsp::URIForFile::fromFile(Path));
  return URI ? std::optional(lsp::Location(*URI, rangeOf(Part))) : std::nullopt;
}

const char *Snapshot::at(lsp::Position Cursor) const {
  StringRef Rest = File->Text;
  for (int Line = 0; Line < Cursor.line && !Rest.empty(); ++Line)
    Rest = Rest.drop_until([](char Each) { return Each == '\n'; }).substr(1);
  int Left = Cursor.character;
  return Rest
      .drop_while([&](char Each) {
        return Each != '\n' && Each != '\r' && (Left -= units(Each)) >= 0;
      })
      .begin();
}

} // namespace lanefold
