// The names of target features, in `needs` and `has_feature`.

#ifndef LANEFOLD_GRAMMAR_LOWER_FEATURES_H
#define LANEFOLD_GRAMMAR_LOWER_FEATURES_H

#include "llvm/ADT/StringRef.h"

namespace lanefold {

/// Throws InputError unless some target has each of Names, which are separated
/// by commas. With the name of a target's intrinsic, it must be that target.
void checkFeatures(llvm::StringRef Names, llvm::StringRef Intrinsic = "");

} // namespace lanefold

#endif
