// Instances of a rule that show it off, as InstCombine's contributor guide asks
// of a fold's tests.

#ifndef LANEFOLD_VERIFY_EXEC_SHOWCASE_H
#define LANEFOLD_VERIFY_EXEC_SHOWCASE_H

#include "gen/Generate.h"
#include "grammar/lower/Program.h"

namespace lanefold {

struct ShownCase {
  std::string Name, Comment;
  /// Null if there is no such case, and then the comment says why.
  std::shared_ptr<ConcretePair> Pair;
  bool Folds = true;
  /// Every instruction of the pattern but the last has another use.
  bool IsShared = false;
};

/// Positive, commuted, multi-use, poison lanes, flags, and a negative case for
/// each guard and each flag that the pattern asks for.
std::vector<ShownCase> showcase(const ProvedRule &Shown, Program &Scope,
                                bool LittleEndian);

/// A lit test, in which each function has the checks of what it should become.
std::string litText(llvm::ArrayRef<ShownCase> Cases, llvm::StringRef Passes,
                    bool LittleEndian);

} // namespace lanefold

#endif
