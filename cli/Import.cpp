#include "cli/Command.h"
#include "grammar/syntax/Format.h"
#include "verify/pair/PairAsRule.h"
#include "verify/pair/PairFile.h"
#include "verify/pair/ReadAsRule.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

static Status importPairs();
static Command Import("import", "Print a .ll file's @src and @tgt as a rule",
                      importPairs);
static Option<std::string> Path(Import, "", "PAIR.ll", cl::Positional,
                                cl::Required);

static Status unsupported(const Twine &Why) {
  WithColor::error(errs(), Path) << Why << "\n";
  return Undecided;
}

static Status printRule(const PairOrReason &Read, bool IsAlone, bool &IsFirst) {
  if (!Read.Pair)
    return unsupported(Read.Unsupported);
  std::string NoRule =
      (IsAlone ? "this pair" : "'" + Read.Name + "'") + " is no rule: ";
  Expected<std::string> Text = pairAsRule(*Read.Pair, Read.Extras);
  if (!Text)
    return unsupported(NoRule + toString(Text.takeError()));

  // A pair may be larger than a rule can be.
  Diagnostics Errors;
  Sources Printed({}, Errors);
  Printed.addText("imported.rules", *Text);
  Program Checked(std::move(Printed), Errors);
  for (const Diagnostic &Message : Errors.all())
    if (Message.Kind == Diagnostic::Error)
      return unsupported(NoRule + Message.Message);
  const SourceFile &File = Checked.sources().all().back();
  outs() << (std::exchange(IsFirst, false) ? "" : "\n")
         << formatRules(File.Text, File.Declarations);
  return Success;
}

static Status importPairs() {
  Diagnostics Errors;
  Program Shipped(Sources({}, Errors), Errors);
  std::vector<PairOrReason> All =
      readPairFile(Path, readAsRule, Shipped, Errors);
  Errors.flush(errs());
  Status Outcome = Errors.errorCount() ? BadInput : Success;
  bool IsFirst = true;
  for (const PairOrReason &Read : All)
    Outcome = worse(Outcome, printRule(Read, All.size() == 1, IsFirst));
  return Outcome;
}

} // namespace lanefold
