// Copies expressions, and whole rules.

#ifndef LANEFOLD_GRAMMAR_IR_CLONE_H
#define LANEFOLD_GRAMMAR_IR_CLONE_H

#include "grammar/ir/IR.h"

#include "llvm/ADT/DenseMap.h"

namespace lanefold {

/// What is shared stays shared.
class Cloner {
public:
  explicit Cloner(Body &Into) : Into(Into) {}

  /// The terms that Original mentions must be in Terms.
  const Expr &clone(const Expr &Original);

  llvm::DenseMap<const Term *, const Term *> Terms;

private:
  Body &Into;
  llvm::DenseMap<const Expr *, const Expr *> Exprs;
};

/// A copy with the first two operands of Swapped exchanged. All in it is
/// numbered in order of appearance, and new operations that commute have their
/// operands in one order. So two rules that differ only in those have one
/// fingerprint.
std::unique_ptr<Rule> cloneRule(const Rule &Original,
                                llvm::ArrayRef<const Term *> Swapped = {});

/// A copy of Original, with its numbers, in which Pattern is the pattern. That
/// may be made of terms of Original, and of others with the same types.
std::unique_ptr<Rule> cloneWithPattern(const Rule &Original,
                                       const Term &Pattern);

} // namespace lanefold

#endif
