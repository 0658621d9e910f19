#include "gen/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lanefold {

std::string comment(StringRef Text) {
  std::string Lines;
  for (StringRef Line : split(Text, '\n')) {
    Lines += "// ";
    for (char Each : Line.rtrim())
      Lines += Each == '\t' ? ' ' : isPrint(Each) && Each != '\\' ? Each : '.';
    // Some compilers still read ??/ as a backslash.
    Lines += StringRef(Lines).ends_with("?\?/") ? ".\n" : "\n";
  }
  return Lines;
}

std::string quoted(StringRef Text) {
  std::string Escaped, Literal = "\"";
  raw_string_ostream(Escaped).write_escaped(Text);
  for (char Each : Escaped)
    Literal += Each == '?' ? std::string("\\?") : std::string(1, Each);
  return Literal + "\"";
}

std::string indented(StringRef Code) {
  std::string Moved;
  for (StringRef Line : split(Code.rtrim('\n'), '\n'))
    Moved += Line.empty() ? "\n" : ("  " + Line + "\n").str();
  return Moved;
}

/// The last space within Room at which Line may be broken, or else the first.
static size_t breakPoint(StringRef Line, size_t Room, bool IsComment) {
  size_t Best = StringRef::npos;
  bool InString = false;
  for (size_t At = 0; At < Line.size() && (At <= Room || Best > At); ++At)
    if (InString && Line[At] == '\\')
      ++At;
    else if (Line[At] == '"' && !IsComment)
      InString = !InString;
    else if (Line[At] == ' ' && !InString &&
             !Line.take_front(At).ends_with("?\?/"))
      Best = At;
  return Best;
}

std::string wrapped(StringRef Code) {
  constexpr size_t Columns = 120, DeepestMargin = 60;
  std::string Text;
  for (StringRef Line : split(Code.rtrim('\n'), '\n')) {
    std::string Margin(
        std::min(Line.size() - Line.ltrim().size(), DeepestMargin), ' ');
    Line = Line.ltrim();
    bool IsComment = Line.starts_with("//");
    std::string Next = Margin + (IsComment ? "//   " : "    ");
    while (Margin.size() + Line.size() > Columns) {
      size_t At = breakPoint(Line, Columns - Margin.size(), IsComment);
      Text += (std::exchange(Margin, Next) + Line.take_front(At) + "\n").str();
      Line = Line.substr(At).ltrim();
    }
    Text += (Margin + Line + "\n").str();
  }
  return Text;
}

} // namespace lanefold
