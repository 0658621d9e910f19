#include "cli/Compile.h"

#include "cli/Output.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefold {

Status compilePlugin(StringRef Source, StringRef Output, StringRef Compiler,
                     bool Quick) {
  if (Compiler.empty())
    Compiler = LANEFOLD_COMPILER;
  ErrorOr<std::string> Program = sys::findProgramByName(Compiler);
  if (!Program || !sys::fs::can_execute(*Program))
    return badInput("cannot run the C++ compiler '" + Compiler +
                    "'; name another with --cxx");

  // The compiler works on files of its own. So no path of the user's reaches
  // its command line, and it leaves nothing half-written beside Output.
  SmallString<128> Model;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Model);
  sys::path::append(Model, "lanefold-%%%%%%%%");
  SmallVector<sys::fs::TempFile, 2> Scratch;
  scope_exit RemoveScratch([&] {
    for (sys::fs::TempFile &Each : Scratch)
      consumeError(Each.discard());
  });
  for (StringRef Suffix : {".cpp", ".so"}) {
    Expected<sys::fs::TempFile> Made = sys::fs::TempFile::create(
        Model + Suffix, sys::fs::owner_read | sys::fs::owner_write);
    if (!Made)
      return badInput("cannot write in '" + sys::path::parent_path(Model) +
                      "': " + toString(Made.takeError()));
    Scratch.push_back(std::move(*Made));
  }
  StringRef Input = Scratch[0].TmpName, Plugin = Scratch[1].TmpName;
  if (writeFiles({{Input, Source}}) != Success)
    return BadInput;

  std::string Headers = installed("include"),
              Runtime = installed("lib/libLanefoldRuntime.a");
  SmallVector<StringRef> Arguments{*Program,
                                   "-std=c++20",
                                   Quick ? "-O0" : "-O2",
                                   "-w",
                                   "-DNDEBUG",
                                   "-fPIC",
                                   "-shared",
                                   "-fno-exceptions",
                                   "-fvisibility=hidden",
                                   "-Wl,-Bsymbolic"};
  SplitString(LANEFOLD_PLUGIN_FLAGS, Arguments);
  append_values(Arguments, "-I", Headers, "-isystem", LANEFOLD_LLVM_HEADERS,
                "-x", "c++", "-", "-x", "none", Runtime, "-o", Plugin);
  // On the standard input, or the plugin would hold a random file name.
  std::optional<StringRef> Redirects[] = {Input, std::nullopt, std::nullopt};
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt, Redirects) != 0)
    return badInput("'" + Compiler + "' could not build '" + Output + "'");
  ErrorOr<std::unique_ptr<MemoryBuffer>> Built = MemoryBuffer::getFile(Plugin);
  if (!Built || (*Built)->getBuffer().empty())
    return badInput("'" + Compiler + "' wrote no plugin");
  return writeFiles({{Output, (*Built)->getBuffer()}});
}

} // namespace lanefold
