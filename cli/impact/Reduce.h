// Makes a function small while it keeps some property.

#ifndef LANEFOLD_CLI_IMPACT_REDUCE_H
#define LANEFOLD_CLI_IMPACT_REDUCE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace lanefold {

/// Takes and returns what `extractFunction` writes. The result need not compute
/// the same. The work is bounded, so it need not be minimal either.
std::string reduce(std::string Extracted,
                   llvm::function_ref<bool(llvm::StringRef)> IsInteresting);

} // namespace lanefold

#endif
