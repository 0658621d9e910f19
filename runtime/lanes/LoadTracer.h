// Follows each lane of a value back into memory. Loads that are near each other
// become one leaf: a load from the first byte that is used to the last. So
// `traced` rules see a chain of inserts of loads as a mask over that leaf.

#ifndef LANEFOLD_RUNTIME_LANES_LOADTRACER_H
#define LANEFOLD_RUNTIME_LANES_LOADTRACER_H

#include "runtime/ir/Builder.h"

namespace lanefold {

class LoadTracer {
public:
  LoadTracer(Graph &Nodes, Builder &Build) : Nodes(Nodes), Build(Build) {}

  /// False spares a function that reads no memory the search.
  bool MayFindLoads = true;

  /// Whether a quick look finds a load behind From, which is a lane move.
  bool reachesLoad(Node *From);
  /// A view like the Tracer's, or null if it would have no new load. Lanes
  /// outside Demanded are left poison.
  Node *trace(Node *From, LaneSet Demanded);

private:
  /// Where a lane of the root is. Holder is null if the lane is poison.
  struct Origin {
    Node *Holder;
    /// In the order of memory, which a bitcast keeps.
    int64_t Byte;
  };
  struct Leaf {
    /// The first value met. Bytes count from its start.
    Node *Value;
    bool IsMemory;
    /// Of the lanes that are used, the first and the one past the last.
    int64_t Begin, End;
    Origin Lowest;
  };

  int64_t laneBytes() const { return Root->Bits / 8; }
  bool isMemory(const Node *N) const;
  std::optional<int64_t> distance(Node *FromLoad, Node *ToLoad);
  Origin follow(int64_t Lane, const Node *Stop);
  Node *belowNearbyLoads();
  bool gather(LaneSet Demanded, const Node *Stop);
  bool place(Origin Found);
  Node *load(const Leaf &Bytes);
  Node *view();

  Graph &Nodes;
  Builder &Build;
  Node *Root = nullptr;
  llvm::SmallVector<Leaf, 2> Leaves;
  /// For each lane, its leaf or -1, and its byte there.
  llvm::SmallVector<std::pair<int, int64_t>, 32> Places;
};

} // namespace lanefold

#endif
