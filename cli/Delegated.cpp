// The commands that lanefold-exec runs, from cli/exec and cli/impact.

#include "cli/Command.h"

namespace lanefold {

static Command Test("test", "Run rules and operations on random instances",
                    nullptr);
static Command Export("export",
                      "Write rules' tests for LLVM, as a lit file and pairs",
                      nullptr);
static Command Impact("impact",
                      "Measure what rules do to the machine code of some IR",
                      nullptr);

} // namespace lanefold
