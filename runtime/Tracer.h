// Follows each lane of a value back through lane moves and bitcasts, to give
// `traced` rules a view of it as a mask over at most two leaves.

#ifndef LANEFOLD_RUNTIME_TRACER_H
#define LANEFOLD_RUNTIME_TRACER_H

#include "runtime/Builder.h"

namespace lanefold {

struct Trace {
  /// Has the leaves as operands, and the mask. Null if there is none.
  Node *View = nullptr;
  /// Whether it went through a move that has other users.
  bool PassedShared = false;
};

class Tracer {
public:
  Tracer(Graph &Nodes, Builder &Build) : Nodes(Nodes), Build(Build) {}

  bool canTrace(Node *Of) {
    return Of->Op == Nodes.Rules.Bitcast
               ? Of->Op && Of->Shape >= 0 && Nodes.operand(Of, 0)->Shape >= 0
               : Nodes.isLaneMove(Of);
  }
  /// Lanes outside Demanded are left poison.
  Trace trace(Node *From, LaneSet Demanded, bool ThroughShared);

private:
  /// Where a lane of the root is, counted in lanes of the root's width.
  struct Origin {
    enum : int8_t { Poison = -1, Zero = -2 };
    int Leaf, Position;
  };

  struct Leaf {
    Node *Value;
    /// How many of the root's lanes it holds, and a bound below on the first.
    int Count, First;
    /// How many of its uses are by what dies with the root.
    unsigned DyingUses;
    /// Each lane that it holds is at its own position.
    bool InPlace;
    bool Final;
  };

  /// All that changes as the trace goes deeper, but for Origins.
  struct Frontier {
    /// Those with no Value are free.
    std::array<Leaf, 10> Leaves;
    size_t Count = 0;
    int Dying = 0, Zeros = 0;
    bool PassedShared = false;

    llvm::MutableArrayRef<Leaf> leaves() { return {Leaves.data(), Count}; }
    llvm::ArrayRef<Leaf> leaves() const { return {Leaves.data(), Count}; }
  };

  struct Census {
    int Leaves = 0, Final = 0, Casts = 0;
  };

  int leafFor(Node *Value);
  Census census() const;
  int nextLeaf(bool ThroughShared);
  bool expand(int Expanded);
  bool expandPatch(int Expanded, Node *Move, int (&Into)[Node::MostOperands]);
  bool sourceOf(Node *Move, int Position, LaneSource &Found) const;
  void move(int RootLane, const LaneSource &To, Node *Move,
            int (&Into)[Node::MostOperands]);
  void restore(const Frontier &Best);
  Node *inRootLanes(Node *Value);
  Node *gatherConstants(int Length, int Offset, int *Mask);
  Node *view();

  Graph &Nodes;
  Builder &Build;
  Node *Root = nullptr;
  Frontier Now;
  llvm::SmallVector<Origin, 64> Origins;
  /// The entries of Origins overwritten since the best frontier so far.
  llvm::SmallVector<std::pair<int, Origin>, 64> Overwritten;
};

} // namespace lanefold

#endif
