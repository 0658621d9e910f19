// From a model of a rule to the one pair that the model describes.

#ifndef LANEFOLD_VERIFY_PAIR_INSTANCE_H
#define LANEFOLD_VERIFY_PAIR_INSTANCE_H

#include "verify/encode/Encoder.h"

namespace lanefold {

struct Instance {
  /// Its terms keep their names, so that it reads like the rule.
  std::unique_ptr<ConcretePair> Pair;
  /// That a model gives this same instance.
  Smt Same;
};

/// Only the element types of indices may be open in Encoded.
Instance instantiate(Encoder &Encoded, const Model &Example);

/// The pattern's lengths, masks and indices: "len(a) = 2, m = [0, 3], k = 1".
std::string describeMatch(Encoder &Encoded, const Model &Example);

} // namespace lanefold

#endif
