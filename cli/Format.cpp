#include "grammar/syntax/Format.h"
#include "cli/Output.h"
#include "grammar/syntax/Sources.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefold {

static Status formatFiles();
static Command Format("fmt", "Rewrite rule files in the one style",
                      formatFiles);
static ListOption Files(Format, "", "FILE...", cl::Positional, cl::OneOrMore);
static Option<bool> OnlyCheck(Format, "check",
                              "Change nothing; exit 1 if a file would change");

static Status formatFile(StringRef Path) {
  Diagnostics Errors;
  bool IsPiped = Path == "-";
  StringRef Text =
      readSource(IsPiped ? "/dev/stdin" : Path, Errors).value_or("");
  std::vector<Syntax> Declarations = parse(Text, Errors);
  Errors.flush(errs());
  if (Errors.errorCount())
    return BadInput;

  std::string Formatted = formatRules(Text, Declarations);
  if (IsPiped && !OnlyCheck)
    return writeFile("-", Formatted);
  if (Formatted == Text)
    return Success;
  if (!OnlyCheck)
    return sys::fs::is_regular_file(Path) && sys::fs::can_write(Path)
               ? writeFile(Path, Formatted)
               : badInput("cannot write '" + Path + "'");
  Errors.error(StringRef(mismatch(Text, Formatted).first, 0),
               "not formatted; run 'lanefold fmt' on this file");
  Errors.flush(errs());
  return Wrong;
}

static Status formatFiles() {
  Status Outcome = Success;
  for (StringRef Path : Files)
    Outcome = worse(Outcome, formatFile(Path));
  return Outcome;
}

} // namespace lanefold
