// `gen` and `build`.

#include "cli/Compile.h"
#include "cli/Output.h"
#include "cli/Proofs.h"
#include "cli/Standalone.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <functional>
#include <map>

using namespace llvm;

namespace lanefold {
namespace {

struct GeneratorOptions {
  explicit GeneratorOptions(Command &Of)
      : Given(Of), Prover(Of), Output("o", cl::value_desc("file"),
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
cl::opt<bool> InParts("parts",
    cl::desc("Write several files, so that an edit recompiles little"),
    cl::sub(Generate), cl::cat(optionCategory()));
cl::opt<std::string> Standalone("standalone", cl::value_desc("folder"),
    cl::desc("Write a CMake project that needs only LLVM"),
    cl::sub(Generate), cl::cat(optionCategory()));
cl::opt<bool> OnlyCheck("check",
    cl::desc("With --standalone: write nothing, and fail if it is stale"),
    cl::sub(Generate), cl::cat(optionCategory()));

Status build();
Command Build("build", "Prove rules, then compile a plugin for opt and clang",
              build);
GeneratorOptions ForBuild(Build);
cl::opt<std::string> Compiler("cxx", cl::value_desc("program"),
                              cl::desc("The C++ compiler to run"),
                              cl::sub(Build), cl::cat(optionCategory()));

bool isSameFile(StringRef A, StringRef B) {
  return A == B || sys::fs::equivalent(A, B);
}

/// Calls Write only if everything is proved.
Status
withProved(const GeneratorOptions &Options, ArrayRef<StringRef> Outputs,
           function_ref<Status(const Combination &, const Sources &)> Write) {
  if (!isPassName(Options.Name))
    return badInput("'" + Options.Name +
                    "' cannot name a pass; start with a letter, " +
                    "and use letters, digits, '_' and '-'");
  Inputs Loaded(Options.Given);
  for (auto [Position, Output] : enumerate(Outputs)) {
    auto IsOutput = std::bind_front(isSameFile, Output);
    if (Output.empty())
      return badInput("the name of the output is empty; give it with -o");
    if (any_of(Loaded.Rules.sources().dependencies(), IsOutput))
      return badInput("'" + Output + "' is an input; write somewhere else");
    if (any_of(Outputs.take_front(Position), IsOutput))
      return badInput("'" + Output + "' is named for two outputs");
  }
  std::vector<const Operation *> Ops = operationsNeeded(Loaded.Rules);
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

Status writeSources(const Combination &Proved, const Sources &Read) {
  std::string Declaration = generateHeader(Proved.Name),
              Dependencies = escapedForMake(ForGenerate.Output) + ":";
  for (const std::string &Path : Read.dependencies())
    Dependencies += " " + escapedForMake(Path);
  Dependencies += "\n";

  SmallVector<OutputFile, 3> Files;
  if (!Depfile.empty()) {
    if (StringRef(Dependencies).count('\n') > 1)
      return badInput("a depfile cannot name a path with a line break in it");
    Files.push_back({Depfile, Dependencies});
  }
  // Touching a file would recompile it, or every file that includes it.
  if (!Header.empty() && !holds(Header, Declaration))
    Files.push_back({Header, Declaration});
  std::string Main;
  std::map<std::string, std::string> Parts;
  if (InParts) {
    SmallString<128> Stem(ForGenerate.Output);
    sys::path::replace_extension(Stem, "");
    for (SourcePart &Part : partsOf(Proved, Header.empty()))
      Parts[(Stem + "-" + Part.Name + ".cpp").str()] = std::move(Part.Text);
  } else {
    Main = generateSource(Proved, Header.empty());
  }
  for (const auto &[Path, Text] : Parts) {
    Main += Path + "\n";
    if (!holds(Path, Text))
      Files.push_back({Path, Text});
  }
  // Last, since it is by this file that a build tool knows the step is done.
  Files.push_back({ForGenerate.Output, Main});
  return writeFiles(Files);
}

Status generateStandalone() {
  if (ForGenerate.Output.getNumOccurrences() || !Header.empty() ||
      !Depfile.empty() || InParts)
    return badInput("--standalone takes no -o, --header, --depfile or --parts");
  if (Standalone.empty())
    return badInput("the name of the folder is empty");
  return withProved(ForGenerate, {}, [](const Combination &Proved, const Sources &) {
    return (OnlyCheck ? checkStandalone : writeStandalone)(Proved, Standalone);
  });
}

Status generate() {
  if (Standalone.getNumOccurrences())
    return generateStandalone();
  if (OnlyCheck)
    return badInput("--check needs --standalone");
  if (InParts && ForGenerate.Output == "-")
    return badInput("--parts needs a file for -o");
  SmallVector<StringRef, 3> Outputs{ForGenerate.Output};
  for (const cl::opt<std::string> *Optional : {&Header, &Depfile})
    if (!Optional->empty())
      Outputs.push_back(*Optional);
  return withProved(ForGenerate, Outputs, writeSources);
}

Status build() {
  return withProved(ForBuild, {ForBuild.Output},
                    [](const Combination &Proved, const Sources &) {
                      return compilePlugin(Proved, ForBuild.Prover.cacheFolder(), ForBuild.Output, Compiler, false);
                    });
}

} // namespace
} // namespace lanefold
