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

/// A `cl::opt` or a `cl::list` that belongs to one command.
template <typename Base> struct Owned : Base {
  template <typename... Modifiers>
  Owned(Command &Owner, llvm::StringRef Name, llvm::StringRef Help,
        const Modifiers &...More)
      : Base(Name, llvm::cl::desc(Help), llvm::cl::sub(Owner),
             llvm::cl::cat(optionCategory()), More...) {}
};
template <typename Value> using Option = Owned<llvm::cl::opt<Value>>;
using ListOption = Owned<llvm::cl::list<std::string>>;

/// A path below the prefix that this program's bin/ is in.
std::string installed(const llvm::Twine &Relative);

/// The standard error if that is a terminal, and otherwise nowhere.
llvm::raw_ostream &progress();
constexpr llvm::StringRef EraseLine = "\r\033[K";

/// With U+FFFD for each byte that JSON cannot hold.
std::string asUTF8(llvm::StringRef Text);

} // namespace lanefold

#endif
