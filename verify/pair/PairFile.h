// A .ll file with pairs of functions: @src and @tgt, each with any one suffix.

#ifndef LANEFOLD_VERIFY_PAIR_PAIRFILE_H
#define LANEFOLD_VERIFY_PAIR_PAIRFILE_H

#include "verify/pair/ReadPair.h"

namespace lanefold {

using PairReading = llvm::function_ref<PairOrReason(
    const llvm::Function &Source, const llvm::Function &Target, Program &)>;

/// Each pair of the file, named and placed. If there is none, the file is bad
/// and Errors says why.
std::vector<PairOrReason> readPairFile(llvm::StringRef Path, PairReading Read,
                                       Program &Scope, Diagnostics &Errors);

} // namespace lanefold

#endif
