#include "grammar/syntax/Format.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

constexpr size_t IndentWidth = 2;
constexpr unsigned BlankLineBreaks = 2;

struct Comment {
  StringRef Text;
  unsigned Breaks;
};

struct Token {
  StringRef Text;
  /// The innermost node that holds it; null for the end of the file.
  const Syntax *Owner = nullptr;
  /// Those since the token before.
  SmallVector<Comment, 0> Comments;
  /// The line breaks directly before it.
  unsigned Breaks = 0;
  /// It starts a declaration or a line of a body, or ends the body.
  bool StartsPart = false;

  bool in(std::initializer_list<Syntax::Form> Kinds) const {
    return Owner && is_contained(Kinds, Owner->Kind);
  }
  bool isOneOf(std::initializer_list<StringRef> Words) const {
    return is_contained(Words, Text);
  }
  bool isBodyBrace() const { return isOneOf({"{", "}"}) && !in({Syntax::Set}); }
  bool opensList() const { return isOneOf({"(", "[", "{"}) && !isBodyBrace(); }
  bool closesList() const { return isOneOf({")", "]", "}"}) && !isBodyBrace(); }
  bool isOperator() const {
    return in({Syntax::Binary, Syntax::Conditional}) || Text == "=>";
  }
  bool startsLine() const { return Breaks || !Comments.empty(); }
  /// The breaks after the token before, and any comment beside that.
  unsigned &firstBreaks() {
    for (Comment &Said : Comments)
      if (Said.Breaks)
        return Said.Breaks;
    return Breaks;
  }
};

/// The tree marks out names, numbers and operators. This adds what is between.
class Tokenizer {
public:
  explicit Tokenizer(StringRef Text) : Rest(Text) {}

  std::vector<Token> split(const Syntax &Declaration) {
    add(Declaration);
    return std::exchange(Tokens, {});
  }
  Token end() {
    addUpTo(Rest.end(), nullptr);
    return Next;
  }

private:
  void add(const Syntax &Tree) {
    for (const Syntax &Child : Tree.Children) {
      addUpTo(Child.Span.begin(), &Tree);
      Next.StartsPart |=
          Child.Kind == Syntax::Item || Child.Kind == Syntax::Binding;
      add(Child);
    }
    addUpTo(Tree.Span.end(), &Tree);
  }

  size_t tokenSize(const Syntax &Owner) const {
    if (Rest.begin() == Owner.Text.begin() && !Owner.Text.empty())
      return Owner.Text.size();
    if (Rest[0] == '"')
      return Rest.find('"', 1) + 1;
    if (Rest.starts_with("=>") || Rest.starts_with("->"))
      return 2;
    return std::max<size_t>(Rest.take_while(isAlpha).size(), 1);
  }

  void addUpTo(const char *End, const Syntax *Owner) {
    while (Rest.begin() < End) {
      size_t Size = 1;
      if (Rest[0] == '#') {
        Size = Rest.find_first_of("\r\n");
        Next.Comments.push_back(
            {Rest.take_front(Size).rtrim(), std::exchange(Next.Breaks, 0)});
      } else if (isSpace(Rest[0]) || !Owner) {
        Next.Breaks +=
            Rest[0] == '\n' || (Rest[0] == '\r' && !Rest.starts_with("\r\n"));
      } else {
        Size = tokenSize(*Owner);
        Next.Text = Rest.take_front(Size);
        Next.Owner = Owner;
        Tokens.push_back(std::exchange(Next, {}));
      }
      Rest = Rest.substr(Size);
    }
  }

  StringRef Rest;
  Token Next;
  std::vector<Token> Tokens;
};

bool touches(const Token &Left, const Token &Right) {
  if (Left.opensList() || Right.closesList() || Right.isOneOf({",", "..."}))
    return true;
  if (Right.isOneOf({"(", "["}) &&
      !Right.in({Syntax::Parenthesized, Syntax::List}))
    return true;
  return (Right.Text == ":" && !Right.in({Syntax::Conditional})) ||
         (Right.in({Syntax::VectorType, Syntax::ScalableType}) &&
          Right.isOneOf({">", "?"})) ||
         (Left.in({Syntax::VectorType, Syntax::ScalableType}) &&
          Left.Text == "<") ||
         (Left.in({Syntax::Unary}) && Left.Text != "not");
}

bool mayBreak(const Token &Left, const Token &Right) {
  return Right.StartsPart || Right.isOperator() ||
         Right.isOneOf({")", "]", "}"}) ||
         Left.isOneOf({"(", "[", "{", ",", "="}) ||
         (Right.isOneOf({"for", "and", "demanding", "needs", "->"}) &&
          Right.in({Syntax::Header, Syntax::Generator, Syntax::Binding,
                    Syntax::Operation}));
}

/// A body is on one line, or has a line for each part. A pattern and a result
/// with nothing between them may share theirs.
void breakBody(MutableArrayRef<Token> Tokens) {
  Token *Open = find_if(Tokens, std::mem_fn(&Token::isBodyBrace));
  if (Open == Tokens.end())
    return;
  MutableArrayRef<Token> Body(Open + 1, Tokens.end());
  Body.front().StartsPart = Body.back().StartsPart = true;
  if (none_of(Body, std::mem_fn(&Token::startsLine)))
    return;
  bool IsShort = none_of(Body.drop_front().drop_back(), [](const Token &Word) {
    return Word.StartsPart || Word.startsLine();
  });
  for (Token &Word : Body) {
    Word.StartsPart |= Word.Text == "=>" && !IsShort;
    Word.Breaks = std::max<unsigned>(Word.Breaks, Word.StartsPart);
  }
  Body.front().firstBreaks() = Body.back().Breaks = 1;
}

void chooseBreaks(MutableArrayRef<Token> Tokens) {
  for (auto [Left, Right] : zip(Tokens, Tokens.drop_front()))
    if (Left.isOperator() && Right.Breaks && Right.Comments.empty())
      Left.Breaks = 1;
  for (auto [Left, Right] : zip(Tokens, Tokens.drop_front()))
    if (Right.Comments.empty() && !mayBreak(Left, Right))
      Right.Breaks = 0;
  breakBody(Tokens);
  for (Token &Word : Tokens.drop_front())
    if (!Word.StartsPart)
      Word.Breaks = std::min(Word.Breaks, 1U);
}

class Printer {
public:
  void print(ArrayRef<Token> Tokens) {
    bool HasBody = Tokens.back().isBodyBrace();
    // A header that goes on must stand out from the body below it.
    size_t Part = 0, Continued = HasBody ? 2 * IndentWidth : IndentWidth;
    for (auto [Position, Word] : enumerate(Tokens)) {
      size_t Margin = !Position || Word.StartsPart ? Part : Continued;
      if (!Lists.empty())
        Margin = Lists.back().Inside;
      for (const Comment &Said : Word.Comments)
        write(Said.Text, Said.Breaks, Margin, true);
      if (Word.closesList())
        Margin = Lists.pop_back_val().Outside;
      write(Word.Text, Word.Breaks, Word.isBodyBrace() ? 0 : Margin,
            Position && !touches(Tokens[Position - 1], Word));
      if (Word.isBodyBrace())
        Part = IndentWidth;
      // Entries line up behind the bracket, unless that ends its line.
      if (Word.opensList())
        Lists.push_back({Tokens[Position + 1].startsLine()
                             ? Indent + IndentWidth
                             : Text.size() - Line,
                         Indent});
    }
  }

  std::string finish() const {
    StringRef All = StringRef(Text).rtrim();
    return All.empty() ? "" : All.str() + "\n";
  }

private:
  void write(StringRef Word, unsigned Breaks, size_t Margin, bool Spaced) {
    if (Breaks && !Text.empty()) {
      Text.append(std::min(Breaks, BlankLineBreaks), '\n');
      Line = Text.size();
      Text.append(Indent = Margin, ' ');
    } else if (Spaced && !Text.empty()) {
      Text += ' ';
    }
    Text += Word;
  }

  struct Margins {
    size_t Inside, Outside;
  };

  std::string Text;
  /// Where the last line starts, and how far it is indented.
  size_t Line = 0, Indent = 0;
  SmallVector<Margins> Lists;
};

} // namespace

std::string formatRules(StringRef Text, ArrayRef<Syntax> Declarations) {
  Tokenizer Source(Text);
  Printer Out;
  bool WasMultiline = false;
  for (const Syntax &Declaration : Declarations) {
    std::vector<Token> Tokens = Source.split(Declaration);
    chooseBreaks(Tokens);
    // Only declarations of one line may stand without a blank line between.
    bool IsMultiline =
        any_of(drop_begin(Tokens), std::mem_fn(&Token::startsLine));
    Token &First = Tokens[0];
    First.Breaks = std::max(First.Breaks, 1U);
    if ((std::exchange(WasMultiline, IsMultiline) || IsMultiline) &&
        First.Breaks < BlankLineBreaks &&
        all_of(
            First.Comments,
            [](const Comment &Said) {
              return Said.Breaks < BlankLineBreaks;
            }) &&
        &Declaration != Declarations.begin())
      First.firstBreaks() = BlankLineBreaks;
    Out.print(Tokens);
  }
  Out.print(Source.end());
  return Out.finish();
}

std::string commentAbove(StringRef Text, StringRef Part) {
  std::string Lines;
  StringRef Before = Text.take_front(Part.begin() - Text.begin());
  for (size_t End = Before.rfind('\n'); End != StringRef::npos;) {
    Before = Before.take_front(End);
    End = Before.rfind('\n');
    StringRef Line = Before.substr(End + 1).trim();
    if (!Line.consume_front("#"))
      break;
    Lines.insert(0, (Line.ltrim() + (Lines.empty() ? "" : "\n")).str());
  }
  return Lines;
}

} // namespace lanefold
