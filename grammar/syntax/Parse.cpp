// Runs ANTLR one declaration at a time, so that an error costs only its own
// declaration and the rest of the file is still checked.

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"
#include "grammar/syntax/TreeBuilder.h"

#include "RulesLexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Reports the first error in our own words, and makes no repairs.
class StopAtError : public antlr4::DefaultErrorStrategy {
public:
  explicit StopAtError(StringRef Source) : Source(Source) {}

  void reportError(antlr4::Parser *Parser,
                   const antlr4::RecognitionException &Error) override {
    if (auto *Choice =
            dynamic_cast<const antlr4::NoViableAltException *>(&Error);
        Choice && Choice->getStartToken() != Error.getOffendingToken())
      fail(textOf(Error.getOffendingToken(), Source),
           "did not expect " + describe(Error.getOffendingToken()) + " here" +
               advice(Error.getOffendingToken()));
    unexpected(Parser);
  }
  antlr4::Token *recoverInline(antlr4::Parser *Parser) override {
    unexpected(Parser);
  }
  void sync(antlr4::Parser *Parser) override {
    const antlr4::atn::ATN &Network = Parser->getATN();
    const antlr4::misc::IntervalSet &Next =
        Network.nextTokens(Network.states[Parser->getState()]);
    if (!Next.contains(antlr4::Token::EPSILON) &&
        !Next.contains(Parser->getCurrentToken()->getType()))
      unexpected(Parser);
  }

private:
  std::string describe(const antlr4::Token *Token) const {
    StringRef Text = textOf(Token, Source);
    if (Text.empty())
      return "the end of the file";
    if (Text.size() > 1 && Text[0] == '"')
      return "a string";
    if (!isASCII(Text))
      return "a character that is not ASCII";
    if (!isPrint(Text[0]))
      return "a control character";
    return Text == "\"" ? "a string that does not end"
                        : ("'" + Text + "'").str();
  }

  /// For what other languages spell otherwise.
  const char *advice(const antlr4::Token *Found) const {
    constexpr std::pair<StringRef, const char *> Habits[] = {
        {"&&", "; write 'and'"},
        {"||", "; write 'or'"},
        {"!", "; write 'not'"},
        {">>", "; divide by a power of two"},
        {"//", "; a comment starts with '#'"},
        {"/*", "; a comment starts with '#'"},
        {"->", "; a result starts with '=>'"},
        {"\xc2\xa0", "; it is a no-break space"},
        {";", "; a line needs no ';'"}};
    size_t Start = textOf(Found, Source).begin() - Source.begin();
    for (auto [Habit, Advice] : Habits)
      for (size_t Back = 0; Back < Habit.size() && Back <= Start; ++Back)
        if (Source.substr(Start - Back).starts_with(Habit))
          return Advice;
    return "";
  }

  static std::string expectation(antlr4::Parser *Parser) {
    antlr4::misc::IntervalSet Expected = Parser->getExpectedTokens();
    if (Expected.contains(size_t{RulesLexer::INTEGER}))
      return "an expression";
    if (Parser->getContext()->getRuleIndex() == RulesParser::RuleType)
      if (Expected.contains(size_t{RulesLexer::NAME}))
        return "a type";
    if (Expected.contains(size_t{RulesLexer::NAME}))
      return "a name";
    std::vector<std::string> Words;
    for (ssize_t Type : Expected.toList())
      Words.push_back(Type == RulesLexer::STRING
                          ? "a string"
                          : Parser->getVocabulary().getDisplayName(Type));
    std::string Last = Words.back();
    Words.pop_back();
    return Words.empty() ? Last : join(Words, ", ") + " or " + Last;
  }

  [[noreturn]] void unexpected(antlr4::Parser *Parser) const {
    antlr4::Token *Found = Parser->getCurrentToken();
    std::string Expected = expectation(Parser);
    bool LacksResult =
        StringRef(Expected).contains("'=>'") && textOf(Found, Source) == "}";
    fail(textOf(Found, Source),
         "expected " + Expected + ", found " + describe(Found) +
             (LacksResult ? "; a rule ends with '=> result'" : advice(Found)));
  }

  StringRef Source;
};

/// Enforces the limits before the parser's recursion can exhaust the stack.
class BoundedParser : public RulesParser {
public:
  BoundedParser(antlr4::TokenStream *Tokens, StringRef Source)
      : RulesParser(Tokens), Source(Source) {
    removeErrorListeners();
    setErrorHandler(std::make_shared<StopAtError>(Source));
    getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
        antlr4::atn::PredictionMode::SLL);
  }

  /// Frees the declaration before it.
  DeclarationContext *next() {
    Consumed = 0;
    _tracker.reset();
    setContext(nullptr);
    setState(antlr4::atn::ATNState::INVALID_STATE_NUMBER);
    return declaration();
  }

  antlr4::Token *consume() override {
    StringRef Here = textOf(getCurrentToken(), Source);
    if (++Consumed > limits::DeclarationTokens)
      fail(Here, "declaration is longer than " +
                     Twine(limits::DeclarationTokens) + " tokens");
    if (Here.size() > limits::TokenBytes)
      fail(Here.take_front(), "name, number or string is longer than " +
                                  Twine(limits::TokenBytes) + " bytes");
    if (_precedenceStack.size() > limits::Nesting)
      fail(Here, "expression is nested more than " + Twine(limits::Nesting) +
                     " levels deep");
    return RulesParser::consume();
  }

private:
  StringRef Source;
  unsigned Consumed = 0;
};

bool startsDeclaration(antlr4::TokenStream &Tokens, StringRef Source) {
  constexpr StringRef Keywords[] = {
      "import",      "fn",        "class",     "extend", "op",   "lanewise",
      "commutative", "canonical", "preferred", "try",    "tree", "rule"};
  StringRef Next = textOf(Tokens.LT(2), Source);
  return is_contained(Keywords, textOf(Tokens.LT(1), Source)) &&
         Tokens.LT(1)->getLine() != Tokens.LT(-1)->getLine() && !Next.empty() &&
         (isAlpha(Next[0]) || StringRef("\"_{").contains(Next[0]));
}

} // namespace

std::vector<Syntax> parse(StringRef Text, Diagnostics &Errors) {
  // Only comments and strings may go past ASCII, so the lexer can see a
  // stand-in for each such byte, and its positions are byte offsets.
  std::string Ascii = Text.str();
  for (char &Byte : Ascii)
    if (!isASCII(Byte))
      Byte = '\x7f';
  antlr4::ANTLRInputStream Characters(Ascii);
  RulesLexer Lexer(&Characters);
  antlr4::CommonTokenStream Tokens(&Lexer);
  BoundedParser Parser(&Tokens, Text);

  std::vector<Syntax> Declarations;
  auto AtEnd = [&] { return Tokens.LA(1) == antlr4::Token::EOF; };
  while (!AtEnd() && Errors.errorCount() <= limits::Errors) {
    size_t Start = Tokens.index();
    try {
      Declarations.push_back(buildTree(Parser.next(), Text));
    } catch (const InputError &Error) {
      Errors.error(Error.Where, Error.Message);
      if (Tokens.index() == Start)
        Tokens.consume();
      while (!AtEnd() && !startsDeclaration(Tokens, Text))
        Tokens.consume();
    }
  }
  return Declarations;
}

} // namespace lanefold
