// Sums a survey up by rule and by target, for people or for programs.

#ifndef LANEFOLD_CLI_IMPACT_SUMMARY_H
#define LANEFOLD_CLI_IMPACT_SUMMARY_H

#include "cli/impact/Survey.h"

namespace lanefold {

/// Rules names every rule, so that those that never fired can be told.
void printSummary(llvm::raw_ostream &Out, const Survey &Found,
                  llvm::ArrayRef<llvm::StringRef> Rules, bool WithReproducers);
llvm::json::Object summaryAsJSON(const Survey &Found,
                                 llvm::ArrayRef<llvm::StringRef> Rules);

/// A file that says what it shows. Changed must have been blamed.
std::string reproducerText(const ChangedFunction &Changed);

} // namespace lanefold

#endif
