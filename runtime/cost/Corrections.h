// What lanefold knows of a backend that TargetTransformInfo does not say. Each
// target has a file, and tests/lit/costs/ holds it to the output of llc.

#ifndef LANEFOLD_RUNTIME_COST_CORRECTIONS_H
#define LANEFOLD_RUNTIME_COST_CORRECTIONS_H

#include "lanefold/CostModel.h"
#include "runtime/cost/RegisterShuffle.h"
#include "runtime/ir/Graph.h"
#include "runtime/ir/Target.h"

namespace lanefold {

inline bool isOpcode(const Node &N, unsigned Opcode) {
  return N.Op && N.Spelling->Opcode == Opcode;
}

inline bool isUndefined(const Node &N) {
  return N.Form == Node::Undef || N.Form == Node::Poison;
}

/// For an instruction that may become part of the one beside it.
inline Price mayBeFree(Price Alone) { return {0, Alone.Most}; }

/// A node with its neighbours. Its operands are loaded.
struct Placed {
  const Node &N;
  /// The instruction whose users it has, or would take over. Null if not known.
  const llvm::Value *Stands;
  /// Itself if it is in the IR, or the instruction that it repeats in narrower
  /// or reordered lanes. Null if there is none.
  const llvm::Value *Twin = N.IR;
  /// Whether its block is a loop.
  bool InLoop = false;

  bool is(unsigned Opcode) const { return isOpcode(N, Opcode); }
  bool calls(llvm::StringRef Callee) const {
    return N.Spelling->Callee && Callee == N.Spelling->Callee;
  }
  bool isSplat() const;
  /// Whether it is made of a load alone: cast, or put into an empty vector.
  bool readsLoad() const;
  /// Whether the backend may merge it into the shuffles that use it.
  bool feedsShuffles() const;
  template <typename Predicate> bool usersAre(Predicate Test) const {
    constexpr unsigned MostUsers = 8;
    unsigned Seen = 0;
    return Stands &&
           llvm::all_of(Stands->users(), [&](const llvm::User *Reader) {
             return ++Seen <= MostUsers &&
                    Test(*llvm::cast<llvm::Instruction>(Reader));
           });
  }
};

class Corrections {
public:
  virtual ~Corrections() = default;

  /// The narrowest and the widest register for lanes of this width. With none,
  /// TargetTransformInfo prices the shuffles.
  virtual std::pair<int, int> registerBits(unsigned /*LaneBits*/) const {
    return {};
  }
  /// It reads some register, and not just in place. It may be widened.
  virtual Price shuffle(RegisterShuffle &) const { return 1; }
  /// Whether `shuffle` heeds InLoop, and then takes zeros beside two registers.
  virtual bool knowsLoops() const { return false; }
  virtual Price inContext(const Placed &, Price Alone) const { return Alone; }
  /// Of a shuffle that becomes part of an interleaved store.
  virtual Price interleaving(const Typed &) const { return 0; }
  /// It may take a copy on each edge.
  virtual Price phi(const Typed &) const { return 1; }
  /// Whether the backend would make Merged of a tree of moves like Move anyway.
  virtual bool mergesItself(const Node & /*Move*/,
                            const Node & /*Merged*/) const {
    return false;
  }
};

std::unique_ptr<Corrections> correctionsForX86(Target &Machine);
std::unique_ptr<Corrections> correctionsForAArch64(Target &Machine);
std::unique_ptr<Corrections> correctionsForArm(Target &Machine);
std::unique_ptr<Corrections> correctionsForRiscV(Target &Machine);
std::unique_ptr<Corrections> correctionsForWebAssembly(Target &Machine);

} // namespace lanefold

#endif
