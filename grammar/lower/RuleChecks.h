// What a typed rule must also satisfy for a matcher to be made from it.

#ifndef LANEFOLD_GRAMMAR_LOWER_RULECHECKS_H
#define LANEFOLD_GRAMMAR_LOWER_RULECHECKS_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Throws InputError.
void checkRule(const Rule &Checked);

} // namespace lanefold

#endif
