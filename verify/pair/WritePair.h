// A pair as LLVM IR.

#ifndef LANEFOLD_VERIFY_PAIR_WRITEPAIR_H
#define LANEFOLD_VERIFY_PAIR_WRITEPAIR_H

#include "grammar/ir/IR.h"

#include <map>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lanefold {

/// The inputs that are partly undef, and how many values each can take.
using Alternatives = std::map<const Term *, size_t>;

struct PairStyle {
  /// Vectors are scalable, and a constant is a splat of its first lane.
  bool Scalable = false;
  /// `traced` is a chain of inserts even where one shuffle would do.
  bool LaneByLane = false;
  /// Such an input is a `select` on undef between that many arguments.
  Alternatives PartlyUndef;
};

/// Adds a function that takes the pair's inputs and returns Root, which is its
/// pattern or its result.
llvm::Function *writeFunction(const ConcretePair &Pair, const Term &Root,
                              llvm::StringRef Name, llvm::Module &Into,
                              const PairStyle &Style = {});

/// The @src and @tgt that Alive2 takes.
std::string pairText(const ConcretePair &Pair,
                     const Alternatives &PartlyUndef = {});

std::string laneText(const llvm::APInt &Bits, Scalar Ty);

} // namespace lanefold

#endif
