// `test` is in cli/exec.

#include "cli/Command.h"

namespace lanefold {

static Command Test("test", "Run rules and operations on random instances",
                    nullptr);

} // namespace lanefold
