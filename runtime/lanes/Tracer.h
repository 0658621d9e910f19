// Follows each lane of a value back through lane moves and bitcasts, to give
// `traced` rules a view of it as a mask over at most two leaves.

#ifndef LANEFOLD_RUNTIME_LANES_TRACER_H
#define LANEFOLD_RUNTIME_LANES_TRACER_H

#include "runtime/ir/Builder.h"

#include "llvm/ADT/bit.h"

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

  bool canTrace(Node *N) {
    if (N->Traceable || !N->Op)
      return N->Traceable;
    bool Can = Nodes.movesLanesOrBits(N);
    // An instruction's constants stay constant, unless they come from a trial
    // that is taken back.
    N->Traceable = Can && N->IR && Nodes.Shortened.empty();
    return Can;
  }
  /// Whether the view of N could be anything but N itself.
  bool isWorthTracing(Node *N) {
    if (!canTrace(N))
      return false;
    Node *From = Nodes.operand(N, 0);
    return N->Op != Nodes.Rules.Bitcast || From->Ty == N->Ty || canTrace(From);
  }
  /// Lanes outside Demanded are left poison.
  Trace trace(Node *From, LaneSet Demanded, bool ThroughShared);

private:
  /// Where a lane of the root is, counted in lanes of the root's width.
  struct Origin {
    enum : int8_t { Poison = -1, Zero = -2 };
    int Leaf, Position;
  };

  struct Undo {
    int Lane;
    Origin Was;
  };

  struct Leaf {
    Node *Value;
    /// How many of the root's lanes it holds, and a bound below on the first.
    int Count, First;
    /// How many of its uses are by what dies with the root.
    unsigned DyingUses;
    /// Each lane that it holds is at its own position.
    bool InPlace;
  };

  /// Positions in Frontier::Leaves.
  struct LeafSet {
    unsigned Bits = 0;

    void set(int Leaf, bool In) {
      Bits = (Bits & ~(1U << Leaf)) | unsigned{In} << Leaf;
    }

    // A set is its own iterator.
    LeafSet begin() const { return *this; }
    static LeafSet end() { return {}; }
    int operator*() const { return llvm::countr_zero(Bits); }
    void operator++() { Bits &= Bits - 1; }
    bool operator!=(LeafSet Other) const { return Bits != Other.Bits; }
  };

  /// All that changes as the trace goes deeper, but for Origins.
  struct Frontier {
    static constexpr int Capacity = 11;
    std::array<Leaf, Capacity> Leaves;
    /// The leaves in use; and of those the constants, those of another element
    /// type than the root, and those that may still be expanded.
    LeafSet Used, Constants, Casts, Open;
    int Dying = 0, Zeros = 0;
    bool PassedShared = false;

    /// How many of Among are not constant, and one more for all constants.
    int width(unsigned Among) const {
      return llvm::popcount(Among & ~Constants.Bits) +
             int{Constants.Bits || Zeros};
    }
    int merit() const;
  };

  void setLeaf(int Position, Node *Value);
  void dropLeaf(int Position);
  int findLeaf(const Node *Value) const;
  int leafFor(Node *Value);
  int nextLeaf(bool ThroughShared);
  bool expand(int Expanded);
  bool expandInPlace(int Expanded, Node *Move);
  bool sourceOf(Node *Move, int Position, LaneSource &Found) const;
  bool moveLanes(int Expanded, Node *Move, int First, int Count);
  template <typename Function>
  bool moveLanes(int Expanded, Node *Move, int First, int Count,
                 Function SourceOf);
  void restore(const Frontier &Best);
  Node *inRootLanes(Node *Value);
  Node *gatherConstants(int Length, int Offset, int *Mask);
  Node *view();

  Graph &Nodes;
  Builder &Build;
  Node *Root = nullptr;
  Frontier Now;
  int64_t MovesLeft = 0;
  llvm::SmallVector<Origin, 64> Origins;
  /// The entries of Origins overwritten since the best frontier so far.
  llvm::SmallVector<Undo, 64> Overwritten;
};

} // namespace lanefold

#endif
