#include "cli/Compile.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefold {

/// A new file that goes away again, also on Ctrl-C, unless it is kept.
static Expected<sys::fs::TempFile> scratchFile(const Twine &Prefix) {
  SmallString<128> Model;
  Prefix.toVector(Model);
  // Absolute, so that the compiler cannot take it for an option.
  sys::fs::make_absolute(Model);
  return sys::fs::TempFile::create(Model + ".%%%%%%.tmp",
                                   sys::fs::all_read | sys::fs::owner_write |
                                       sys::fs::all_exe);
}

Status compilePlugin(StringRef Source, StringRef Output, StringRef Compiler,
                     bool Quick) {
  if (Compiler.empty())
    Compiler = LANEFOLD_COMPILER;
  ErrorOr<std::string> Program = sys::findProgramByName(Compiler);
  if (!Program || !sys::fs::can_execute(*Program))
    return badInput("cannot run the C++ compiler '" + Compiler +
                    "'; name another with --cxx");

  auto CannotWrite = [&](Error Why) {
    return badInput("cannot write '" + Output +
                    "': " + toString(std::move(Why)));
  };
  Expected<sys::fs::TempFile> Input = scratchFile(Output);
  if (!Input)
    return CannotWrite(Input.takeError());
  scope_exit RemoveInput([&] { consumeError(Input->discard()); });
  Expected<sys::fs::TempFile> Plugin = scratchFile(Output);
  if (!Plugin)
    return CannotWrite(Plugin.takeError());
  scope_exit RemovePlugin([&] { consumeError(Plugin->discard()); });
  if (writeFile(Input->TmpName, Source) != Success)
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
                "-x", "c++", "-", "-x", "none", Runtime, "-o", Plugin->TmpName);
  std::optional<StringRef> Redirects[] = {Input->TmpName, std::nullopt,
                                          std::nullopt};
  if (sys::ExecuteAndWait(*Program, Arguments, std::nullopt, Redirects) != 0)
    return badInput("'" + Compiler + "' could not build '" + Output + "'");
  RemovePlugin.release();
  if (Error Failed = Plugin->keep(Output))
    return CannotWrite(std::move(Failed));
  return Success;
}

} // namespace lanefold
