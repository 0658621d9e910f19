#include "cli/Pipeline.h"
#include "grammar/syntax/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

static Status catalogue();
static Command Catalogue("catalogue",
                         "List rules and the operations in scope, as Markdown",
                         catalogue);
static InputOptions Given(Catalogue);

/// Text on one line, as a table's cell must be.
static std::string cell(StringRef Text) {
  SmallVector<StringRef> Words, Parts;
  SplitString(Text, Words);
  std::string Line = join(Words, " ");
  StringRef(Line).split(Parts, '|');
  return join(Parts, "\\|");
}

static std::string prose(StringRef Text) {
  std::string Escaped;
  bool InCode = false;
  for (char Byte : cell(Text)) {
    InCode ^= Byte == '`';
    if (!InCode && (Byte == '<' || Byte == '*'))
      Escaped += '\\';
    Escaped += Byte;
  }
  return Escaped;
}

static std::string code(StringRef Text) {
  std::string Code;
  for (StringRef Line : split(Text, '\n'))
    Code += Line.split('#').first.str() + " ";
  return "`" + cell(Code) + "`";
}

static std::string ruleCells(const Syntax &Rule) {
  SmallVector<std::string> Head, Fold;
  for (const Syntax &Part : drop_end(Rule.Children))
    if (Part.Kind == Syntax::Modifier || Part.Kind == Syntax::Header)
      Head.push_back(cell(Part.Span));
    else
      Fold.push_back(code(Part.Span));
  Fold.push_back(code("=> " + Rule.Children.back().Span.str()));
  Head.insert(Head.begin(), code(Rule.Text));
  return join(Head, "<br>") + " | " + join(Fold, "<br>");
}

static std::string operationCells(const Syntax &Op) {
  SmallVector<std::string> Spellings;
  for (const Syntax &Part : Op.Children)
    if (Part.Kind == Syntax::Binding && Part.Text != "builtin" &&
        !is_contained(Spellings, code(Part[0].Text)))
      Spellings.push_back(code(Part[0].Text));
  // The member of a family has the family's text, with a name of its own.
  auto [Head, Rest] = Op.Span.split('{').first.split('(');
  StringRef Types = Rest.split(" for ").first;
  return code(Head.take_front(Head.rtrim().find_last_of(" \t\n") + 1).str() +
              Op.Text.str() + "(" + Types.str()) +
         " | " + join(Spellings, " ");
}

static std::string classCells(const Syntax &Class) {
  auto Names = map_range(Class[0].Children, [](const Syntax &Member) {
    return code(Member.Text);
  });
  return code(Class.Text) + " | " + join(Names, " ");
}

static void printTables(const Sources &Files, StringRef Title,
                        Syntax::Form Kind, StringRef Columns,
                        std::string (*Cells)(const Syntax &)) {
  outs() << "\n## " << Title << "\n";
  for (const SourceFile &File : Files.all()) {
    std::string Rows;
    for (const Syntax &Declaration : File.Declarations)
      if (Declaration.Kind == Kind)
        Rows += "| " + Cells(Declaration) + " | " +
                prose(commentAbove(File.Text, Declaration.Span)) + " |\n";
    if (!Rows.empty())
      outs() << "\n### " << sys::path::filename(File.Path) << "\n\n| "
             << Columns << " | note |\n| --- | --- | --- |\n"
             << Rows;
  }
}

static Status catalogue() {
  Inputs Loaded(Given);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;
  outs()
      << "# Catalogue\n\n`lanefold catalogue` writes this page from the rule "
         "files. Rules stand in the order in which they are tried,\nexcept "
         "that those on `traced` come first, and `try` and `tree` "
         "rules last.\n";
  const Sources &Files = Loaded.Rules.sources();
  printTables(Files, "Rules", Syntax::Rule, "rule | fold", ruleCells);
  printTables(Files, "Operations", Syntax::Operation, "operation | in LLVM",
              operationCells);
  printTables(Files, "Classes", Syntax::Class, "class | members", classCells);
  return Success;
}

} // namespace lanefold
