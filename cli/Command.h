// A subcommand. Each is one file, which defines its options and a Command.

#ifndef LANEFOLD_CLI_COMMAND_H
#define LANEFOLD_CLI_COMMAND_H

#include "llvm/Support/CommandLine.h"

namespace lanefold {

enum Status : uint8_t { Success = 0, Wrong = 1, BadInput = 2, Undecided = 3 };

/// Bad input outweighs a wrong rule, and that an undecided one.
Status worse(Status A, Status B);

/// Prints "lanefold: error: Message".
Status badInput(const llvm::Twine &Message);

/// The options that `--help` shows, which are not those of LLVM's libraries.
llvm::cl::OptionCategory &optionCategory();

struct Command : llvm::cl::SubCommand {
  Command(llvm::StringRef Name, llvm::StringRef Description, Status (*Run)());

  static std::vector<Command *> &all();

  Status (*Run)();
};

/// A path below the prefix that this program's bin/ is in.
std::string installed(const llvm::Twine &Relative);

/// Writes all of Text or leaves the old file.
Status writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace lanefold

#endif
