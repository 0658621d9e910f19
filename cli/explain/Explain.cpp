// `explain` builds the plugin that `build` would, with the named rules watched,
// and runs it in opt.

#include "cli/Compile.h"
#include "cli/Proofs.h"
#include "cli/explain/RemarkLog.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace lanefold {
namespace {

Status explainRules();
Command Explain("explain", "Show what rules do to some IR, or why they do not",
                explainRules);
InputOptions Given(Explain);
ProverOptions Prover(Explain);
cl::opt<std::string> Subject("on", cl::Required, cl::value_desc("file.ll"),
                             cl::desc("The IR to run the rules on"),
                             cl::sub(Explain), cl::cat(optionCategory()));
cl::list<std::string> Named("rule", cl::CommaSeparated, cl::value_desc("name"),
                            cl::desc("Say what stopped this rule"),
                            cl::sub(Explain), cl::cat(optionCategory()));
cl::opt<std::string> Triple("mtriple", cl::value_desc("triple"),
                            cl::desc("The target, if not the file's"),
                            cl::sub(Explain), cl::cat(optionCategory()));
cl::opt<std::string> Features("mattr", cl::value_desc("+feature,..."),
                              cl::desc("Features of the target"),
                              cl::sub(Explain), cl::cat(optionCategory()));
cl::opt<std::string> Opt("opt", cl::init(LANEFOLD_OPT),
                         cl::value_desc("program"), cl::desc("The opt to run"),
                         cl::sub(Explain), cl::cat(optionCategory()));

/// A file that goes away again, also on Ctrl-C.
struct Scratch {
  explicit Scratch(StringRef Suffix) {
    Failed = sys::fs::createTemporaryFile("lanefold", Suffix, Path);
    Remover.setFile(Path, !Failed);
    sys::RemoveFileOnSignal(Path);
  }

  std::string text() const {
    auto Read = MemoryBuffer::getFile(Path);
    return Read ? (*Read)->getBuffer().str() : "";
  }

  SmallString<128> Path;
  std::error_code Failed;
  FileRemover Remover;
};

std::unique_ptr<Module> readModule(StringRef Path, LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> Read = parseAssemblyFile(Path, Problem, Context);
  if (!Read)
    Problem.print(nullptr, errs());
  return Read;
}

Status run(const Module &Before, const Combination &Proved, Watch &Watched,
           const Diagnostics &Sources) {
  ErrorOr<std::string> Program = sys::findProgramByName(Opt);
  if (!Program || !sys::fs::can_execute(*Program))
    return badInput("cannot run '" + Opt + "'; name LLVM's opt with --opt");
  Scratch Input("ll"), Plugin("so"), Output("ll"), Remarks("bitstream"),
      Log("txt");
  for (const Scratch *File : {&Input, &Plugin, &Output, &Remarks, &Log})
    if (File->Failed)
      return badInput("cannot make a temporary file: " +
                      File->Failed.message());
  std::string Text;
  raw_string_ostream(Text) << Before;
  if (writeFile(Input.Path, Text) != Success ||
      compilePlugin(generateSource(Proved, true, &Watched), Plugin.Path, "",
                    true) != Success)
    return BadInput;

  SmallVector<StringRef> Arguments{*Program,
                                   "-load-pass-plugin",
                                   Plugin.Path,
                                   "-passes=lanefold",
                                   "-pass-remarks-analysis=lanefold",
                                   "-pass-remarks-format=bitstream",
                                   "-pass-remarks-output",
                                   Remarks.Path,
                                   "-S",
                                   "-o",
                                   Output.Path,
                                   Input.Path};
  if (!Triple.empty())
    append_values(Arguments, "-mtriple", Triple);
  if (!Features.empty())
    append_values(Arguments, "-mattr", Features);
  std::optional<StringRef> Redirects[] = {"", std::nullopt, Log.Path};
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt, Redirects) != 0)
    return badInput("opt failed on '" + Subject + "':\n" + Log.text());

  LLVMContext Context;
  std::unique_ptr<Module> After = readModule(Output.Path, Context);
  if (!After)
    return BadInput;
  RemarkLog Logged(Watched, Sources);
  if (Error Failed = Logged.read(Remarks.text()))
    return badInput("cannot read opt's remarks: " +
                    toString(std::move(Failed)));
  Logged.print(Before, *After);
  return Success;
}

Status explainRules() {
  Inputs Loaded(Given);
  std::vector<const Operation *> Ops = operationsNeeded(Loaded.Rules);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;
  SmallVector<StringRef> Known;
  for (const RuleDeclaration &Declared : Loaded.Rules.rules())
    Known.push_back(Declared.Tree->Text);
  for (const std::string &Name : Named)
    if (!is_contained(Known, Name))
      return badInput("no rule is named '" + Name + "'" +
                      suggestion(Name, Known));

  LLVMContext Context;
  std::unique_ptr<Module> Before = readModule(Subject, Context);
  if (!Before)
    return BadInput;
  if (verifyModule(*Before, &errs()))
    return badInput("'" + Subject + "' is not valid LLVM IR");

  Proofs Done(Loaded, Ops, {}, Prover);
  Done.report(false);
  if (Done.status() != Success)
    return Done.status();
  Watch Watched{{Named.begin(), Named.end()}, {}, {}};
  for (const RuleDeclaration &Declared : Loaded.Rules.rules())
    for (const std::unique_ptr<Rule> &Instance : Declared.Instances)
      if (is_contained(Named, Instance->Name))
        Watched.Roots.emplace(Instance->Name, Instance->Pattern->Op->Name);
  return run(*Before, Done.take("lanefold"), Watched, Loaded.Errors);
}

} // namespace
} // namespace lanefold
