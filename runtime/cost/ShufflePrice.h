// Splits a shuffle as type legalization would, and prices each register.

#ifndef LANEFOLD_RUNTIME_COST_SHUFFLEPRICE_H
#define LANEFOLD_RUNTIME_COST_SHUFFLEPRICE_H

#include "runtime/cost/Corrections.h"

namespace lanefold {

Price priceOfShuffle(const Node &N, bool InLoop, Target &Machine,
                     const Corrections &Backend);

} // namespace lanefold

#endif
