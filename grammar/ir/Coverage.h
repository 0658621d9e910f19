// The cases for which a rule was proved: what the prover hands the generator.

#ifndef LANEFOLD_GRAMMAR_IR_COVERAGE_H
#define LANEFOLD_GRAMMAR_IR_COVERAGE_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Values for some of a rule's type variables.
struct Typing {
  /// Open where unset. An integer stands for any lane of its width.
  std::vector<std::optional<Scalar>> Elements;
  /// Open where 0.
  std::vector<unsigned> Lengths;

  /// What the rule itself says.
  static Typing of(const Body &Typed);
  bool operator==(const Typing &) const = default;
};

struct Coverage {
  /// Every case settles the same variables.
  std::vector<Typing> Cases;
  /// The proof relied on IEEE arithmetic, with denormals.
  bool NeedsIEEE = false;

  /// Such as "T in {i8, i16}"; empty if nothing is left out.
  std::string limits(const Rule &Proved) const;
};

/// The matched operations below the root that make choices and that the result
/// does not use. A proof picks those choices, so nothing else may see them.
llvm::SmallVector<const Term *> innerChoices(const Rule &Of);

} // namespace lanefold

#endif
