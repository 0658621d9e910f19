// A build step: `lanefold-embed OUT.cpp FILE...` writes the tables that
// Prelude.h declares.

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Syntax.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace lanefold;

static void store(raw_ostream &Out, const Syntax &Node, StringRef Text) {
  Out << "{" << static_cast<unsigned>(Node.Kind) << "," << Node.Children.size();
  for (StringRef Part : {Node.Text, Node.Span})
    Out << "," << Part.begin() - Text.begin() << "," << Part.size();
  Out << "},\n";
  for (const Syntax &Child : Node.Children)
    store(Out, Child, Text);
}

int main(int Count, char **Arguments) {
  ExitOnError Check("lanefold-embed: ");
  Diagnostics Errors;
  std::string Tables, Files;
  raw_string_ostream TablesOut(Tables), FilesOut(Files);
  for (int Index = 2; Index < Count; ++Index) {
    StringRef Path = Arguments[Index];
    StringRef Text =
        Errors.addSource(Check(errorOrToExpected(MemoryBuffer::getFile(Path))));
    TablesOut << "constexpr StoredSyntax Nodes" << Index << "[] = {\n";
    for (const Syntax &Declaration : parse(Text, Errors))
      store(TablesOut, Declaration, Text);
    TablesOut << "};\n";
    FilesOut << "{\"ops/" << sys::path::filename(Path) << "\", {\"";
    FilesOut.write_escaped(Text);
    FilesOut << "\", " << Text.size() << "}, Nodes" << Index << "},\n";
  }
  Errors.flush(errs());
  if (Errors.errorCount())
    return 1;
  Check(writeToOutput(Arguments[1], [&](raw_ostream &Out) {
    Out << "#include \"grammar/syntax/Prelude.h\"\nnamespace lanefold {\n"
        << Tables << "constexpr StoredFile Files[] = {\n"
        << Files
        << "};\nllvm::ArrayRef<StoredFile> prelude() { return Files; }\n}\n";
    return Error::success();
  }));
  return 0;
}
