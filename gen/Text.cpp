#include "gen/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lanefold {

constexpr size_t Columns = 120;

std::string comment(StringRef Text) {
  std::string Lines;
  for (StringRef Line : split(Text, '\n')) {
    Lines += "// ";
    for (char Letter : Line.rtrim())
      Lines += Letter == '\t'                      ? ' '
               : isPrint(Letter) && Letter != '\\' ? Letter
                                                   : '.';
    // Some compilers still read ??/ as a backslash.
    Lines += StringRef(Lines).ends_with("?\?/") ? ".\n" : "\n";
  }
  return Lines;
}

std::string quoted(StringRef Text) {
  std::string Escaped, Literal = "\"";
  raw_string_ostream(Escaped).write_escaped(Text);
  for (char Letter : Escaped)
    Literal += Letter == '?' ? std::string("\\?") : std::string(1, Letter);
  return Literal + "\"";
}

std::string indented(StringRef Code) {
  std::string Moved;
  for (StringRef Line : split(Code.rtrim('\n'), '\n'))
    Moved += Line.empty() ? "\n" : ("  " + Line + "\n").str();
  return Moved;
}

/// The space at which a line reads best broken: in the fewest brackets, at the
/// loosest operator, and then furthest right. npos if there is none.
static size_t chooseBreak(StringRef Line, size_t Room) {
  size_t Best = StringRef::npos;
  int BestPenalty = INT_MAX, Depth = 0;
  bool InLiteral = false;
  for (size_t At = 0; At < Line.size() && (At <= Room || Best > Room); ++At) {
    char Byte = Line[At];
    InLiteral ^= Byte == '"';
    if (InLiteral) {
      At += Byte == '\\';
      continue;
    }
    Depth += StringRef("([{").contains(Byte) - StringRef(")]}").contains(Byte);
    if (Byte != ' ')
      continue;
    if (Line.substr(At + 1).starts_with("//"))
      return At <= Room || Best == StringRef::npos ? At : Best;
    if (At > Room)
      return std::min(Best, At);
    StringRef Before = Line.take_front(At);
    int Binding = StringRef(",;{:").contains(Before.back()) ? 0
                  : Before.ends_with("||")                  ? 1
                  : Before.ends_with("&&")                  ? 2
                                                            : 12;
    // A line that is mostly empty is worse than any operator.
    int Penalty = 3 * Depth + Binding + (At < Room / 3 ? 100 : 0);
    if (Penalty <= BestPenalty)
      std::tie(Best, BestPenalty) = std::pair(At, Penalty);
  }
  return Best;
}

std::string wrapped(StringRef Code) {
  constexpr size_t Continuation = 4;
  std::string Lines;
  for (StringRef Line : split(Code.rtrim('\n'), '\n')) {
    std::string Margin = Line.take_while(isSpace).str();
    Line = Line.ltrim();
    bool IsContinued = false;
    while (Margin.size() + Line.size() > Columns && Margin.size() < Columns) {
      size_t Room = Columns - Margin.size();
      // In a comment, any space will do, and one more `//` is needed.
      bool InComment =
          Line.starts_with("// ") || StringRef(Margin).ends_with("// ");
      if (Line.consume_front("// ")) {
        Margin += "// ";
        continue;
      }
      size_t At = InComment ? Line.rfind(' ', Room) : chooseBreak(Line, Room);
      if (InComment && At == StringRef::npos)
        At = Room - 1;
      if (At == StringRef::npos)
        break;
      StringRef Head = Line.take_front(At).rtrim();
      Lines +=
          Margin + (InComment ? comment(Head).substr(3) : Head.str() + "\n");
      Line = Line.substr(At).ltrim();
      if (!InComment && !std::exchange(IsContinued, true))
        Margin.append(Continuation, ' ');
    }
    Lines += Margin + Line.str() + "\n";
  }
  return Lines;
}

} // namespace lanefold
