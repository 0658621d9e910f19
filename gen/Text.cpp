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

} // namespace lanefold
