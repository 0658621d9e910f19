#include "grammar/syntax/Format.h"
#include "cli/Command.h"
#include "grammar/syntax/Sources.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefold {

static Status formatFiles();
static Command Format("fmt", "Rewrite rule files in the one style",
                      formatFiles);
static cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                                   cl::desc("FILE..."), cl::sub(Format),
                                   cl::cat(optionCategory()));
static cl::opt<bool>
    OnlyCheck("check",
              cl::desc("Change nothing; exit 1 if a file would change"),
              cl::sub(Format), cl::cat(optionCategory()));

/// Keeps the file's permissions, and any link to it.
static Status rewrite(StringRef Path, StringRef Text) {
  SmallString<128> Real;
  sys::fs::file_status Before;
  if (sys::fs::real_path(Path, Real) || sys::fs::status(Real, Before) ||
      !sys::fs::is_regular_file(Before) || !sys::fs::can_write(Real))
    return badInput("cannot write '" + Path + "'");
  if (writeFile(Real, Text) != Success)
    return BadInput;
  if (std::error_code Failed = setPermissions(Real, Before.permissions()))
    return badInput("cannot keep the permissions of '" + Path +
                    "': " + Failed.message());
  return Success;
}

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
    return rewrite(Path, Formatted);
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
