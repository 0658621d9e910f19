#include "grammar/syntax/Diagnostics.h"

#include "grammar/syntax/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

void fail(StringRef Where, const Twine &Message) {
  throw InputError{Where, Message.str()};
}

std::string suggestion(StringRef Word, ArrayRef<StringRef> Candidates) {
  constexpr size_t LettersPerTypo = 3, FewestTypos = 2;
  StringRef Closest;
  auto Distance = static_cast<unsigned>(std::min<size_t>(
      Word.size(),
      std::max<size_t>(Word.size() / LettersPerTypo, FewestTypos) + 1));
  for (StringRef Candidate : Candidates) {
    unsigned Edits = Word.edit_distance(Candidate, true, Distance);
    if (Edits < Distance ||
        (Edits == Distance && !Closest.empty() && Candidate < Closest)) {
      Closest = Candidate;
      Distance = Edits;
    }
  }
  return Closest.empty() ? "" : ("; did you mean '" + Closest + "'?").str();
}

StringRef Diagnostics::addSource(std::unique_ptr<MemoryBuffer> Buffer) {
  StringRef Text = Buffer->getBuffer();
  Sources.AddNewSourceBuffer(std::move(Buffer), SMLoc());
  return Text;
}

Position Diagnostics::locate(StringRef Where) const {
  SMLoc Start = SMLoc::getFromPointer(Where.begin());
  unsigned Buffer = Sources.FindBufferContainingLoc(Start);
  if (!Buffer)
    return {};
  auto [Line, Column] = Sources.getLineAndColumn(Start, Buffer);
  return {Sources.getMemoryBuffer(Buffer)->getBufferIdentifier(), Line, Column};
}

void Diagnostics::report(Diagnostic Found) {
  if ((Found.Kind == Diagnostic::Error && ++Errors > limits::Errors) ||
      (Found.Kind == Diagnostic::Warning && ++Warnings > limits::Warnings))
    return;
  Reported.push_back(std::move(Found));
}

void Diagnostics::error(StringRef Where, const Twine &Message) {
  report({Diagnostic::Error, Where, Message.str(), ""});
}

void Diagnostics::warning(StringRef Where, const Twine &Message) {
  report({Diagnostic::Warning, Where, Message.str(), ""});
}

void Diagnostics::print(raw_ostream &Out, const Diagnostic &Found) const {
  constexpr SourceMgr::DiagKind Kinds[] = {
      SourceMgr::DK_Error, SourceMgr::DK_Warning, SourceMgr::DK_Note};
  Position At = locate(Found.Where);
  constexpr unsigned WidestLine = 300;
  if (At.Line && At.Column < WidestLine && Found.Details.empty()) {
    SMLoc Start = SMLoc::getFromPointer(Found.Where.begin());
    SMDiagnostic Whole = Sources.GetMessage(
        Start, Kinds[Found.Kind], Found.Message,
        SMRange(Start, SMLoc::getFromPointer(Found.Where.end())));
    // LLVM draws no caret under a line that is not ASCII, so a comment in
    // another script is cut off.
    StringRef Line = Whole.getLineContents().take_front(WidestLine);
    if (size_t Comment = Line.find('#', At.Column); !isASCII(Line))
      Line = Line.take_front(Comment).rtrim();
    SMDiagnostic(Sources, Start, At.File, Whole.getLineNo(),
                 Whole.getColumnNo(), Whole.getKind(), Found.Message, Line,
                 Whole.getRanges())
        .print(nullptr, Out);
    return;
  }
  std::string Place =
      At.Line ? (At.File + ":" + Twine(At.Line) + ":" + Twine(At.Column)).str()
              : "lanefold";
  SMDiagnostic(Place, Kinds[Found.Kind], Found.Message).print(nullptr, Out);
  Out << Found.Details;
}

void Diagnostics::flush(raw_ostream &Out) {
  for (const Diagnostic &Found : Reported)
    print(Out, Found);
  if (Errors > limits::Errors && !Reported.empty())
    WithColor::note(Out, "lanefold")
        << "only the first " << limits::Errors << " errors are shown\n";
  if (Warnings > limits::Warnings && !Reported.empty())
    WithColor::note(Out, "lanefold")
        << "only the first " << limits::Warnings << " warnings are shown\n";
  Reported.clear();
}

} // namespace lanefold
