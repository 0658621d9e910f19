// What the engine needs to know of an operation, worked out from its
// definition. Each finding is stated as a rule, so that it is proved like one,
// and the generator emits the very expressions that were proved.

#ifndef LANEFOLD_GRAMMAR_ANALYSIS_DERIVE_H
#define LANEFOLD_GRAMMAR_ANALYSIS_DERIVE_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Which lanes of the operands lane i of the result reads, where i is loop
/// variable 0.
struct ReadSet {
  struct Read {
    unsigned Operand;
    /// Null for "always".
    const Expr *When;
    /// Null for "every lane".
    const Expr *Lane;
  };

  std::vector<Read> Reads;
  /// That the other lanes may be poison. It owns the expressions above.
  std::unique_ptr<Rule> Claim;
};

/// In every claim, term k is operand k and mask 0 is the mask.
struct Derived {
  const Operation *Op = nullptr;
  std::unique_ptr<Rule> InRange, Commutes;

  /// Bit k is set if operand k must be constant for lanes to be only copied.
  unsigned Controls = 0;
  /// For a lane move: the result is a list, each lane of it a copy.
  std::unique_ptr<Rule> LaneMap;
  /// For a lane move that leaves all of operand 0 in place but lane Patched.
  std::unique_ptr<Rule> Patches;
  const Expr *Patched = nullptr;

  /// Bit k is set if all of operand k is needed, whatever the users read.
  unsigned AlwaysRead = 0;
  /// For any operands, and for constant Controls without undef lanes.
  ReadSet Coarse, Exact;

  llvm::SmallVector<const Rule *> claims() const;
};

Derived derive(const Operation &Op);

} // namespace lanefold

#endif
