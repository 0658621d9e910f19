// The operations of a pair that its rule must mention.

#ifndef LANEFOLD_VERIFY_GENERALIZE_OUTLINE_H
#define LANEFOLD_VERIFY_GENERALIZE_OUTLINE_H

#include "grammar/ir/Memory.h"
#include "verify/generalize/Draft.h"

#include "llvm/ADT/SetVector.h"

namespace lanefold {

struct Outline {
  using Terms = llvm::SetVector<const Term *>;

  /// Changes Pair, so that the result uses what the pattern has computed
  /// already, and no two uses share a constant.
  /// A scalable shape gets a length that it may have. Scales are as in
  /// RuleExtras.
  Outline(ConcretePair &Pair, llvm::ArrayRef<unsigned> Scales);

  /// Whether any value would do in place of Part.
  bool isInput(const Term &Part) const {
    return Part.Kind == Term::Input || Cut.contains(&Part);
  }
  bool storesNothing() const { return Result == Pattern && stores(*Pattern); }
  bool isScalable(const Term &Part) const {
    return Part.Ty.Shape < Scales.size() && Scales[Part.Ty.Shape];
  }
  /// Operands come first. The result's are those that it builds.
  Terms patternTerms() const;
  Terms resultTerms() const;
  /// The operations that the rewrite makes, less those that it leaves unused.
  int growth() const;

  ConcretePair *Pair;
  llvm::ArrayRef<unsigned> Scales;
  const Term *Pattern, *Result;
  llvm::DenseSet<const Term *> Cut;
};

/// Drops what both sides end in, and what the fold does not look at. IsRight
/// says whether the example still holds without.
Outline trimmed(Outline Whole,
                llvm::function_ref<bool(const Outline &)> IsRight);

/// With `traced` for its pattern, if it only moves lanes, and in fewer steps.
std::optional<Outline> asTraced(Outline Moves, Program &Scope);

} // namespace lanefold

#endif
