// Lays one rule over another, to see whether the first is the more general.
// It compares structure only, so "no" means "not visibly".

#ifndef LANEFOLD_GRAMMAR_ANALYSIS_CORRESPONDENCE_H
#define LANEFOLD_GRAMMAR_ANALYSIS_CORRESPONDENCE_H

#include "grammar/ir/Combinations.h"
#include "grammar/ir/IR.h"

#include "llvm/ADT/DenseMap.h"

namespace lanefold {

/// Calls Visit on each side of each `and` in the guards.
void forEachGuard(const Rule &Subject,
                  llvm::function_ref<void(const Expr &)> Visit);

class Correspondence {
public:
  /// Swaps says in which order to take the operands that commute.
  Correspondence(const Rule &General, const Rule &Special, Combinations &Swaps)
      : General(General), Special(Special), Swaps(Swaps) {}

  /// Whether General's pattern and guards pass wherever Special's do.
  bool covers();
  /// After `covers`: whether each name of General stands for itself.
  bool isIdentity() const {
    return llvm::all_of(Terms,
                        [](auto Pair) { return Pair.first == Pair.second; });
  }
  /// After `covers`: whether General's Built is Special's Other, with no flag
  /// that Other lacks.
  bool builds(const Term &Built, const Term &Other);

private:
  bool matches(const Term &Pattern, const Term &Other);
  bool operands(const Term &Mine, const Term &Other,
                bool (Correspondence::*Test)(const Term &, const Term &));
  bool same(const Expr &Mine, const Expr &Other);
  bool shape(unsigned Mine, unsigned Other);
  bool element(unsigned Mine, unsigned Other);

  const Rule &General, &Special;
  Combinations &Swaps;
  /// From what General names to what Special does.
  llvm::SmallDenseMap<const Term *, const Term *, 16> Terms;
  llvm::SmallDenseMap<int64_t, int64_t> Masks, Loops;
  llvm::SmallDenseMap<unsigned, unsigned> Shapes, Elements;
};

} // namespace lanefold

#endif
