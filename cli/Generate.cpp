// `gen` and `build`.

#include "cli/Compile.h"
#include "cli/Proofs.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefold {
namespace {

struct GeneratorOptions {
  explicit GeneratorOptions(Command &Of)
      : Given(Of), Prover(Of), Output("o", cl::Required, cl::value_desc("file"),
                                      cl::desc("Where to write"), cl::sub(Of),
                                      cl::cat(optionCategory())),
        Name("name", cl::init("lanefold"),
             cl::desc("The name of the pass (default: lanefold)"), cl::sub(Of),
             cl::cat(optionCategory())) {}

  InputOptions Given;
  ProverOptions Prover;
  cl::opt<std::string> Output, Name;
};

Status generate();
Command Generate("gen", "Prove rules, then write their combiner as C++",
                 generate);
GeneratorOptions ForGenerate(Generate);
cl::opt<std::string>
    Header("header", cl::value_desc("file"),
           cl::desc("Write a library with this header, not a plugin"),
           cl::sub(Generate), cl::cat(optionCategory()));
cl::opt<std::string> Depfile("depfile", cl::value_desc("file"),
                             cl::desc("List the files read, as Make would"),
                             cl::sub(Generate), cl::cat(optionCategory()));

Status build();
Command Build("build", "Prove rules, then compile a plugin for opt and clang",
              build);
GeneratorOptions ForBuild(Build);
cl::opt<std::string> Compiler("cxx", cl::value_desc("program"),
                              cl::desc("The C++ compiler to run"),
                              cl::sub(Build), cl::cat(optionCategory()));

/// Calls Write only if everything is proved.
Status
withProved(const GeneratorOptions &Options,
           function_ref<Status(const Combination &, const Sources &)> Write) {
  if (!isPassName(Options.Name))
    return badInput("'" + Options.Name +
                    "' cannot name a pass; start with a letter, " +
                    "and use letters, digits, '_' and '-'");
  Inputs Loaded(Options.Given);
  for (const std::string &Read : Loaded.Rules.sources().dependencies())
    if (sys::fs::equivalent(Read, Options.Output))
      return badInput("'" + Options.Output +
                      "' is an input; write somewhere else");
  std::vector<const Operation *> Ops = operationsNeeded(Loaded.Rules);
  for (const Operation *Own : Loaded.Rules.ownOperations())
    if (!is_contained(Ops, Own))
      Ops.push_back(Own);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;
  Proofs Done(Loaded, Ops, {}, Options.Prover);
  Done.report(false);
  if (Done.status() != Success)
    return Done.status();
  return Write(Done.take(Options.Name), Loaded.Rules.sources());
}

std::string escapedForMake(StringRef Path) {
  std::string Escaped;
  for (char Each : Path) {
    if (Each == ' ' || Each == '#' || Each == '$')
      Escaped += Each == '$' ? '$' : '\\';
    Escaped += Each;
  }
  return Escaped;
}

Status generate() {
  return withProved(
      ForGenerate, [](const Combination &Proved, const Sources &Read) {
        std::string Dependencies = escapedForMake(ForGenerate.Output) + ":";
        for (const std::string &Path : Read.dependencies())
          Dependencies += " " + escapedForMake(Path);
        if ((!Depfile.empty() &&
             writeFile(Depfile, Dependencies + "\n") != Success) ||
            (!Header.empty() &&
             writeFile(Header, generateHeader(Proved.Name)) != Success))
          return BadInput;
        return writeFile(ForGenerate.Output,
                         generateSource(Proved, Header.empty()));
      });
}

Status build() {
  return withProved(ForBuild, [](const Combination &Proved, const Sources &) {
    return compilePlugin(generateSource(Proved, true), ForBuild.Output,
                         Compiler);
  });
}

} // namespace
} // namespace lanefold
