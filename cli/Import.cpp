#include "cli/Command.h"
#include "grammar/syntax/Format.h"
#include "verify/pair/PairAsRule.h"
#include "verify/pair/ReadPair.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

static Status importPair();
static Command Import("import", "Print a .ll file's @src and @tgt as a rule",
                      importPair);
static Option<std::string> Path(Import, "", "PAIR.ll", cl::Positional,
                                cl::Required);

static Status unsupported(const Twine &Why) {
  WithColor::error(errs(), Path) << Why << "\n";
  return Undecided;
}

static Status importPair() {
  Diagnostics Errors;
  Program Shipped(Sources({}, Errors), Errors);
  PairOrReason Read = readPair(Path, Shipped, Errors);
  Errors.flush(errs());
  if (!Read.Pair)
    return Errors.errorCount() ? BadInput : unsupported(Read.Unsupported);
  Expected<std::string> Text = pairAsRule(*Read.Pair);
  if (!Text)
    return unsupported("this pair is no rule: " + toString(Text.takeError()));

  // A pair may be larger than a rule can be.
  Sources Printed({}, Errors);
  Printed.addText("imported.rules", *Text);
  Program Checked(std::move(Printed), Errors);
  for (const Diagnostic &Message : Errors.all())
    if (Message.Kind == Diagnostic::Error)
      return unsupported("this pair is no rule: " + Message.Message);
  const SourceFile &File = Checked.sources().all().back();
  outs() << formatRules(File.Text, File.Declarations);
  return Success;
}

} // namespace lanefold
