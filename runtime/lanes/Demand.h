// Which lanes of a value anyone reads: the union over its users of what their
// operations' definitions read.

#ifndef LANEFOLD_RUNTIME_LANES_DEMAND_H
#define LANEFOLD_RUNTIME_LANES_DEMAND_H

#include "runtime/ir/Graph.h"

namespace lanefold {

/// Of an instruction with a fixed number of lanes. It is kept in the node.
LaneSet demandOf(Graph &Nodes, Node *N);

/// To be called when N gains or loses a user.
void forgetDemand(Graph &Nodes, Node *N);

} // namespace lanefold

#endif
