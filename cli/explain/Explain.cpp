// `explain` builds the plugin that `build` would, with the named rules watched,
// and runs it in opt.

#include "cli/Output.h"
#include "cli/Pipeline.h"
#include "cli/explain/RemarkLog.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefold {
namespace {

Status explainRules();
Command Explain("explain", "Show what rules do to some IR, or why they do not",
                explainRules);
InputOptions Given(Explain);
ProverOptions Prover(Explain);
Option<std::string> Input(Explain, "on", "The IR to run the rules on",
                          cl::Required, cl::value_desc("file.ll"));
ListOption Named(Explain, "rule", "Say what stopped this rule",
                 cl::CommaSeparated, cl::value_desc("name"));
Option<std::string> Triple(Explain, "mtriple", "The target, if not the file's",
                           cl::value_desc("triple"));
Option<std::string> Features(Explain, "mattr", "Features of the target",
                             cl::value_desc("+feature,..."));
Option<std::string> Opt(Explain, "opt", "The opt to run",
                        cl::init(LANEFOLD_OPT), cl::value_desc("program"));

std::unique_ptr<Module> readModule(StringRef Path, LLVMContext &Context) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> Read = parseAssemblyFile(Path, Problem, Context);
  if (!Read)
    Problem.print(nullptr, errs());
  return Read;
}

Status run(const Module &Before, const Pipeline &Steps, Watch &Watched) {
  ErrorOr<std::string> Program = sys::findProgramByName(Opt);
  if (!Program || !sys::fs::can_execute(*Program))
    return badInput("cannot run '" + Opt + "'; name LLVM's opt with --opt");
  WorkFile Copy, Plugin, Output, Remarks, Log;
  if (Copy.open("ll") || Plugin.open("so") || Output.open("ll") ||
      Remarks.open("bitstream") || Log.open("txt"))
    return BadInput;
  std::string Text;
  raw_string_ostream(Text) << Before;
  if (writeFile(Copy.Path, Text) != Success ||
      Steps.buildForOneRun(Plugin.Path, &Watched) != Success)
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
                                   Copy.Path};
  if (!Triple.empty())
    append_values(Arguments, "-mtriple", Triple);
  if (!Features.empty())
    append_values(Arguments, "-mattr", Features);
  std::optional<StringRef> Redirects[] = {"", std::nullopt, Log.Path};
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt, Redirects) != 0)
    return badInput("opt failed on '" + Input + "':\n" + contents(Log.Path));

  LLVMContext Context;
  std::unique_ptr<Module> After = readModule(Output.Path, Context);
  if (!After)
    return BadInput;
  RemarkLog Logged(Watched, Steps.Errors);
  if (Error Failed = Logged.read(contents(Remarks.Path)))
    return badInput("cannot read opt's remarks: " +
                    toString(std::move(Failed)));
  Logged.print(Before, *After);
  return Success;
}

Status explainRules() {
  Pipeline Steps(Given, Prover);
  if (Status Failed = Steps.check())
    return Failed;
  SmallVector<StringRef> Known;
  for (const RuleDeclaration &Declared : Steps.Rules.rules())
    Known.push_back(Declared.Tree->Text);
  for (const std::string &Name : Named)
    if (!is_contained(Known, Name))
      return badInput("no rule is named '" + Name + "'" +
                      suggestion(Name, Known));

  LLVMContext Context;
  std::unique_ptr<Module> Before = readModule(Input, Context);
  if (!Before)
    return BadInput;
  if (verifyModule(*Before, &errs()))
    return badInput("'" + Input + "' is not valid LLVM IR");

  if (Status Failed = Steps.prove())
    return Failed;
  Watch Watched{{Named.begin(), Named.end()}, {}, {}};
  for (const RuleDeclaration &Declared : Steps.Rules.rules())
    for (const std::unique_ptr<Rule> &Instance : Declared.Instances)
      if (is_contained(Named, Instance->Name))
        Watched.Roots.emplace(Instance->Name, Instance->Pattern->Op->Name);
  return run(*Before, Steps, Watched);
}

} // namespace
} // namespace lanefold
