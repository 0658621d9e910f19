// How its neighbours change the price of a node.

#ifndef LANEFOLD_RUNTIME_COST_CONTEXT_H
#define LANEFOLD_RUNTIME_COST_CONTEXT_H

#include "runtime/cost/Corrections.h"

namespace lanefold {

/// By what holds on every target, and then by the target's own corrections.
Price priceInContext(const Placed &Here, Price Alone, Target &Machine,
                     const Corrections &Backend);

} // namespace lanefold

#endif
