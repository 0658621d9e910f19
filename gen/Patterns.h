// A rule's pattern as tests on positions, in each order that it can commute to.

#ifndef LANEFOLD_GEN_PATTERNS_H
#define LANEFOLD_GEN_PATTERNS_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// One place in a pattern, read as a tree.
struct Place {
  const Term *Kind;
  /// The position of the parent among the places, or -1.
  int Parent;
  unsigned Operand;
  /// The bit that swaps its first two operands, or -1.
  int Swap;
  /// The term stood at an earlier place too, which has all that is below it.
  bool Repeats;
};

/// Parents first. For a rule on phi, it starts with what each edge matches.
std::vector<Place> places(const Rule &Subject);

/// The operands to follow from the root to a place, given the swaps.
std::vector<unsigned> pathTo(llvm::ArrayRef<Place> All, size_t Position,
                             unsigned Swaps);

/// The sets of swaps that give different rules.
std::vector<unsigned> commutations(const Rule &Subject);

} // namespace lanefold

#endif
