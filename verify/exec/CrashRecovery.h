// Lets a test go on after the code that it runs has crashed.

#ifndef LANEFOLD_VERIFY_EXEC_CRASHRECOVERY_H
#define LANEFOLD_VERIFY_EXEC_CRASHRECOVERY_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <string>

namespace lanefold {

/// Empty if Work returns; else what ended it. Its memory is then lost.
std::string crashOf(llvm::function_ref<void()> Work);

} // namespace lanefold

#endif
