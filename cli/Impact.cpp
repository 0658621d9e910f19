// `impact` is in cli/impact.

#include "cli/Command.h"

namespace lanefold {

static Command Impact("impact",
                      "Measure what rules do to the machine code of some IR",
                      nullptr);

} // namespace lanefold
