#include "cli/Compile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"

#include <deque>

using namespace llvm;

namespace lanefold {
namespace {

std::string digest(StringRef Bytes) {
  return toHex(BLAKE3::hash(arrayRefFromStringRef(Bytes)));
}

/// The compiler works on files of its own. So no path of the user's reaches its
/// command line, and it leaves nothing half-written beside the output.
class Compilation {
public:
  Compilation(StringRef Output, StringRef Compiler, bool Quick)
      : Output(Output), Name(Compiler.empty() ? LANEFOLD_COMPILER : Compiler),
        Flags{"-std=c++17", Quick ? "-O0" : "-O2",
              "-w",         "-DNDEBUG",
              "-fPIC",      "-fno-exceptions",
              "-fno-rtti",  "-fvisibility=hidden"} {
    SplitString(LANEFOLD_PLUGIN_FLAGS, Flags);
    append_values(Flags, "-I", Headers, "-isystem", LANEFOLD_LLVM_HEADERS);
    ErrorOr<std::string> Found = sys::findProgramByName(Name);
    if (Found && sys::fs::can_execute(*Found))
      Program = *Found;
    else
      fail("cannot run the C++ compiler '" + Name +
           "'; name another with --cxx");
  }

  /// The path of a new file that holds Text.
  StringRef scratch(StringRef Suffix, StringRef Text = "") {
    if (HasFailed)
      return "";
    WorkFile &File = Scratch.emplace_back();
    HasFailed = File.open(Suffix) || writeFile(File.Path, Text);
    return File.Path;
  }

  /// Changes with all that an object depends on. Source names the version of
  /// the runtime's headers.
  std::string fingerprint(StringRef Source) const {
    std::string Inputs = Program + "\n" + join(Flags, " ") + "\n";
    for (StringRef Tool :
         {StringRef(Program),
          StringRef(LANEFOLD_LLVM_HEADERS "/llvm/Config/llvm-config.h")})
      if (sys::fs::file_status File; !sys::fs::status(Tool, File))
        Inputs += itostr(sys::toTimeT(File.getLastModificationTime())) + "\n";
    return digest(Inputs + Source.str());
  }

  /// Any thread may call it. The source goes on the standard input, or the
  /// plugin would hold a random file name.
  bool run(ArrayRef<StringRef> Task, StringRef SourcePath, StringRef Result) {
    SmallVector<StringRef> Arguments{Program};
    append_range(Arguments, Flags);
    append_range(Arguments, Task);
    append_values(Arguments, "-o", Result);
    std::optional<StringRef> Redirects[] = {SourcePath, std::nullopt,
                                            std::nullopt};
    if (!HasFailed &&
        sys::ExecuteAndWait(Program, Arguments, std::nullopt, Redirects))
      fail("'" + Name + "' could not build '" + Output + "'");
    return !HasFailed;
  }

  Status link(SmallVector<StringRef> Inputs) {
    std::string Runtime = installed("lib/libLanefoldRuntime.a");
    append_values(Inputs, Runtime, "-shared", "-Wl,-Bsymbolic");
    StringRef Plugin = scratch("so");
    if (!run(Inputs, "", Plugin))
      return BadInput;
    std::string Built = contents(Plugin);
    return Built.empty() ? badInput("'" + Name + "' wrote no plugin")
                         : writeFile(Output, Built);
  }

private:
  void fail(const Twine &Message) {
    if (!HasFailed.exchange(true))
      badInput(Message);
  }

  StringRef Output, Name;
  std::string Program, Headers = installed("include");
  SmallVector<StringRef> Flags;
  std::deque<WorkFile> Scratch;
  std::atomic<bool> HasFailed = false;
};

/// An entry is a checksum, a line break and an object, so one that is only half
/// written is not found.
class ObjectCache {
public:
  explicit ObjectCache(StringRef Parent)
      : Folder(Parent.empty() ? "" : (Parent + "/objects").str()) {}

  std::string find(StringRef Key) const {
    std::string Entry = Folder.empty() ? "" : contents(path(Key));
    auto [Checksum, Object] = StringRef(Entry).split('\n');
    return Checksum == digest(Object) ? Object.str() : "";
  }

  /// A cache that cannot be written only costs time.
  void keep(StringRef Key, StringRef Object) const {
    if (Folder.empty() || Object.empty() || sys::fs::create_directories(Folder))
      return;
    std::error_code Failed;
    if (raw_fd_ostream Out(path(Key), Failed); !Failed) {
      Out << digest(Object) << "\n" << Object;
      Out.close();
      Out.clear_error();
    }
    pruneCache(Folder, CachePruningPolicy());
  }

private:
  /// LLVM prunes only files that are named so.
  std::string path(StringRef Key) const {
    return Folder + "/llvmcache-" + Key.str();
  }

  std::string Folder;
};

} // namespace

Status compilePlugin(ArrayRef<SourcePart> Parts, StringRef CacheFolder,
                     StringRef Output, StringRef Compiler, bool Quick) {
  struct Missing {
    std::string Key;
    StringRef Source, Object;
  };
  Compilation Build(Output, Compiler, Quick);
  ObjectCache Cache(CacheFolder);
  SmallVector<StringRef> Objects;
  SmallVector<Missing> ToCompile;
  for (const SourcePart &Part : Parts) {
    std::string Key = Build.fingerprint(Part.Text), Object = Cache.find(Key);
    Objects.push_back(Build.scratch("o", Object));
    if (Object.empty())
      ToCompile.push_back(
          {Key, Build.scratch("cpp", Part.Text), Objects.back()});
  }
  auto Compile = [&](const Missing &Part) {
    if (Build.run({"-c", "-x", "c++", "-"}, Part.Source, Part.Object))
      Cache.keep(Part.Key, contents(Part.Object));
  };
  // The last is small. It goes alone, so that a broken compiler is run only
  // once.
  if (!ToCompile.empty())
    Compile(ToCompile.pop_back_val());
  DefaultThreadPool Compilers;
  for (const Missing &Part : ToCompile)
    Compilers.async(Compile, Part);
  Compilers.wait();
  return Build.link(Objects);
}

std::vector<SourcePart> partsOf(const Combination &Proved, bool AsPlugin) {
  std::string Shipped = installed("share/lanefold");
  return generateParts(Proved, AsPlugin, [&](StringRef Path) {
    SmallString<128> Folder(Path);
    sys::path::remove_filename(Folder);
    return sys::fs::equivalent(Folder.empty() ? "." : Folder.str(), Shipped);
  });
}

} // namespace lanefold
