#include "cli/Command.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

Status worse(Status A, Status B) {
  constexpr int Weights[] = {/*Success*/ 0, /*Wrong*/ 2, /*BadInput*/ 3,
                             /*Undecided*/ 1};
  return Weights[A] < Weights[B] ? B : A;
}

Status badInput(const Twine &Message) {
  WithColor::error(errs(), "lanefold") << Message << "\n";
  return BadInput;
}

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory Ours("Options");
  return Ours;
}

Command::Command(StringRef Name, StringRef Description, Status (*Run)())
    : SubCommand(Name, Description), Run(Run) {
  all().push_back(this);
}

std::vector<Command *> &Command::all() {
  static std::vector<Command *> Commands;
  return Commands;
}

std::string installed(const Twine &Relative) {
  std::string Program = sys::fs::getMainExecutable(
      "lanefold", reinterpret_cast<void *>(&installed));
  return (sys::path::parent_path(sys::path::parent_path(Program)) + "/" +
          Relative)
      .str();
}

raw_ostream &progress() { return errs().is_displayed() ? errs() : nulls(); }

std::string asUTF8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

} // namespace lanefold
