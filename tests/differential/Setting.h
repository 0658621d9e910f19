#ifndef LANEFOLD_TESTS_DIFFERENTIAL_SETTING_H
#define LANEFOLD_TESTS_DIFFERENTIAL_SETTING_H

#include "cli/Command.h"

namespace lanefold {

/// An option of one command.
template <typename T> struct Setting : llvm::cl::opt<T> {
  Setting(Command &Owner, llvm::StringRef Name, const T &Default,
          llvm::StringRef Description)
      : llvm::cl::opt<T>(Name, llvm::cl::init(Default),
                         llvm::cl::desc(Description), llvm::cl::sub(Owner),
                         llvm::cl::cat(optionCategory())) {}
};

} // namespace lanefold

#endif
