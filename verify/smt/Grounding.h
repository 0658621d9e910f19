// Takes the quantifiers out of Z3's hands, which beside floats or products
// loses its way in them. A quantifier counts as an unknown condition, of which
// some instances are known. That is weaker, so a proof from them still holds.

#ifndef LANEFOLD_VERIFY_SMT_GROUNDING_H
#define LANEFOLD_VERIFY_SMT_GROUNDING_H

#include "verify/smt/Solver.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <deque>

namespace lanefold {

class Grounding {
public:
  /// Which of its values can help a part to make the whole formula true.
  enum Polarity : uint8_t { True = 1, False = 2, Either = True | False };

  /// How far a term is followed, so that the stack holds.
  static constexpr unsigned DeepestTerm = 800;

  explicit Grounding(const Solver &Z) : Z(Z) {}

  /// Notes the quantifiers in Term, and the lanes that it reads.
  void add(Smt Term, Polarity Wanted);
  /// True formulas about the quantifiers so far, which are new and are added.
  llvm::SmallVector<Smt> instantiate();

  bool helps(Smt Part, Polarity Value) const {
    return Seen.lookup(Part.id()) & Value;
  }

private:
  /// A function and the position of one of its arguments.
  using Slot = std::pair<unsigned, unsigned>;
  struct Quantifier {
    Smt Whole, Variable, Body;
    /// The arguments in Body that depend on Variable.
    llvm::SmallVector<std::pair<Slot, Smt>> Triggers;
    llvm::DenseSet<unsigned> Tried;
    bool HasWitness = false;
  };

  void addQuantifier(Smt Whole);
  llvm::SmallVector<Smt> candidates(const Quantifier &Open) const;

  const Solver &Z;
  llvm::DenseMap<unsigned, uint8_t> Seen;
  std::deque<Quantifier> Quantifiers;
  llvm::DenseMap<Slot, llvm::SmallVector<Smt>> Arguments;
  /// Every witness, and every number that an unknown function is given.
  llvm::SmallVector<Smt> Positions;
  unsigned Instances = 0, Depth = 0;
};

} // namespace lanefold

#endif
