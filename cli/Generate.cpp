// `gen` and `build`.

#include "cli/Compile.h"
#include "cli/Pipeline.h"
#include "cli/Standalone.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

struct GeneratorOptions {
  explicit GeneratorOptions(Command &Owner)
      : Given(Owner), Prover(Owner),
        Output(Owner, "o", "Where to write", cl::value_desc("file")),
        Name(Owner, "name", "The name of the pass (default: lanefold)",
             cl::init(Pipeline::DefaultPassName)) {}

  InputOptions Given;
  ProverOptions Prover;
  Option<std::string> Output, Name;
};

Status generate();
Command Generate("gen", "Prove rules, then write their combiner as C++",
                 generate);
GeneratorOptions ForGenerate(Generate);
Option<std::string> Header(Generate, "header",
                           "Write a library with this header, not a plugin",
                           cl::value_desc("file"));
Option<std::string> Depfile(Generate, "depfile",
                            "List the files read, as Make would",
                            cl::value_desc("file"));
Option<bool> InParts(Generate, "parts",
                     "Write several files, so that an edit recompiles little");
Option<std::string> Standalone(Generate, "standalone",
                               "Write a CMake project that needs only LLVM",
                               cl::value_desc("folder"));
Option<bool>
    OnlyCheck(Generate, "check",
              "With --standalone: write nothing, and fail if it is stale");

Status build();
Command Build("build", "Prove rules, then compile a plugin for opt and clang",
              build);
GeneratorOptions ForBuild(Build);
Option<std::string> Compiler(Build, "cxx", "The C++ compiler to run",
                             cl::value_desc("program"));

bool isSameFile(StringRef A, StringRef B) {
  return A == B || sys::fs::equivalent(A, B);
}

Status proveFor(Pipeline &Steps, const GeneratorOptions &Options,
                ArrayRef<StringRef> Outputs) {
  if (!isPassName(Options.Name))
    return badInput("'" + Options.Name +
                    "' cannot name a pass; start with a letter, " +
                    "and use letters, digits, '_' and '-'");
  for (auto [Position, Output] : enumerate(Outputs)) {
    auto IsOutput = std::bind_front(isSameFile, Output);
    if (Output.empty())
      return badInput("the name of the output is empty; give it with -o");
    if (any_of(Steps.Rules.sources().dependencies(), IsOutput))
      return badInput("'" + Output + "' is an input; write somewhere else");
    if (any_of(Outputs.take_front(Position), IsOutput))
      return badInput("'" + Output + "' is named for two outputs");
  }
  return Steps.prove(Options.Name);
}

std::string escapedForMake(StringRef Path) {
  std::string Escaped;
  for (char Byte : Path) {
    if (Byte == ' ' || Byte == '#' || Byte == '$')
      Escaped += Byte == '$' ? '$' : '\\';
    Escaped += Byte;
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

Status generate() {
  bool IsStandalone = Standalone.getNumOccurrences();
  SmallVector<StringRef> Outputs;
  if (!IsStandalone || ForGenerate.Output.getNumOccurrences())
    Outputs.push_back(ForGenerate.Output);
  for (const Option<std::string> *Optional : {&Header, &Depfile})
    if (!Optional->empty())
      Outputs.push_back(*Optional);
  if (IsStandalone && (!Outputs.empty() || InParts))
    return badInput("--standalone takes no -o, --header, --depfile or --parts");
  if (IsStandalone && Standalone.empty())
    return badInput("the name of the folder is empty");
  if (!IsStandalone && OnlyCheck)
    return badInput("--check needs --standalone");
  if (InParts && ForGenerate.Output == "-")
    return badInput("--parts needs a file for -o");
  Pipeline Steps(ForGenerate.Given, ForGenerate.Prover);
  if (Status Failed = proveFor(Steps, ForGenerate, Outputs))
    return Failed;
  return IsStandalone ? writeStandalone(Steps.Proved, Standalone, OnlyCheck)
                      : writeSources(Steps.Proved, Steps.Rules.sources());
}

Status build() {
  Pipeline Steps(ForBuild.Given, ForBuild.Prover);
  if (Status Failed = proveFor(Steps, ForBuild, {ForBuild.Output}))
    return Failed;
  return Steps.build(ForBuild.Output, Compiler, /*Quick=*/false);
}

} // namespace
} // namespace lanefold
