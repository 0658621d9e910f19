// The masks, constants, indices and types of a result, as formulas of the
// match.

#ifndef LANEFOLD_VERIFY_GENERALIZE_HOLES_H
#define LANEFOLD_VERIFY_GENERALIZE_HOLES_H

#include "verify/generalize/Draft.h"
#include "verify/generalize/Sampler.h"
#include "verify/generalize/Vocabulary.h"

namespace lanefold {

struct Hole {
  enum Form : uint8_t { Mask, Index, Lanes, Length, Width };

  Form Kind;
  /// The term of the pair that has it, and the same in the draft.
  const Term *Concrete, *General = nullptr;
  /// What it is in the example.
  std::vector<Datum> Wanted;
  unsigned Bits = 64;
  /// Null if it stays as in the example.
  const Formula *Filling = nullptr;
};

/// Gives each hole the formula that is true to the example and makes the rule
/// right on the most matches. Source runs Open, in which the holes are blank.
void fillHoles(llvm::MutableArrayRef<Hole> Holes, const Rule &Open,
               const Match &Example, Vocabulary &Words, Sampler &Source,
               TimeBudget Until);

} // namespace lanefold

#endif
