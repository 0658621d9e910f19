// Random rules, of which many are right or nearly so.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_RANDOMRULE_H
#define LANEFOLD_TESTS_DIFFERENTIAL_RANDOMRULE_H

#include "verify/exec/Random.h"

namespace lanefold {

/// The text of a rule, after that of any operations made for it, whose names
/// start with Name too. It need not be valid.
std::string randomRule(llvm::StringRef Name, Random &Draw);

} // namespace lanefold

#endif
