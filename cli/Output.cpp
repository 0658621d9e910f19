// LLVM's `writeToOutput` will not do: on a full disk it renames the part that
// it wrote over the old file, and it takes each '%' in a path for a wildcard.

#include "cli/Output.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

#include <csignal>

using namespace llvm;

namespace lanefold {
namespace {

/// A file that is written beside the one that it is to replace.
struct Draft {
  StringRef Given;
  SmallString<128> Path, Target;
};

std::error_code write(StringRef Path, StringRef Text,
                      sys::fs::CreationDisposition How) {
  std::error_code Failed;
  raw_fd_ostream Out(Path, Failed, How);
  if (Failed)
    return Failed;
  Out << Text;
  if (Path == "-")
    Out.flush();
  else
    Out.close();
  Failed = Out.error();
  Out.clear_error();
  return Failed;
}

std::error_code prepare(const OutputFile &File, std::vector<Draft> &Drafts) {
  sys::fs::file_status Old;
  bool Exists = !sys::fs::status(File.Path, Old);
  // A device or a pipe must not be replaced, and has nothing to lose.
  if (File.Path == "-" || (Exists && !is_regular_file(Old)))
    return write(File.Path, File.Text, sys::fs::CD_OpenExisting);

  Draft &New = Drafts.emplace_back(Draft{File.Path, {}, {}});
  // Through a symbolic link, it is the file that is replaced.
  if (sys::fs::real_path(File.Path, New.Target))
    New.Target = File.Path;
  New.Path = sys::path::parent_path(New.Target);
  sys::path::append(New.Path, ".lanefold-" +
                                  Twine(sys::Process::getProcessId()) + "-" +
                                  utohexstr(sys::Process::GetRandomNumber()));
  sys::RemoveFileOnSignal(New.Path);
  if (std::error_code Failed =
          write(New.Path, File.Text, sys::fs::CD_CreateNew))
    return Failed;
  return Exists ? sys::fs::setPermissions(New.Path, Old.permissions())
                : std::error_code();
}

Status cannotWrite(StringRef Path, std::error_code Why) {
  return badInput("cannot write '" + Path + "': " + Why.message());
}

} // namespace

Status WorkFile::open(StringRef Suffix, StringRef Given) {
  if (!Given.empty()) {
    std::error_code Failed = sys::fs::make_absolute(Path = Given);
    return Failed ? badInput("cannot find '" + Given + "': " + Failed.message())
                  : Success;
  }
  if (std::error_code Failed =
          sys::fs::createTemporaryFile("lanefold", Suffix, Path)) {
    sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
    return badInput("cannot write in '" + Path + "': " + Failed.message());
  }
  Remover.setFile(Path);
  sys::RemoveFileOnSignal(Path);
  return Success;
}

std::string contents(const Twine &Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> Read = MemoryBuffer::getFile(Path);
  return Read ? (*Read)->getBuffer().str() : "";
}

bool holds(StringRef Path, StringRef Text) {
  return sys::fs::is_regular_file(Path) && contents(Path) == Text;
}

Status writeFiles(ArrayRef<OutputFile> Files) {
  // Past `ulimit -f`, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  std::vector<Draft> Drafts;
  scope_exit RemoveDrafts([&] {
    for (const Draft &Written : Drafts)
      std::ignore = sys::fs::remove(Written.Path);
  });
  for (const OutputFile &File : Files)
    if (std::error_code Failed = prepare(File, Drafts))
      return cannotWrite(File.Path, Failed);
  for (const Draft &Written : Drafts)
    if (std::error_code Failed = sys::fs::rename(Written.Path, Written.Target))
      return cannotWrite(Written.Given, Failed);
  return Success;
}

} // namespace lanefold
