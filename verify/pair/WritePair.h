// A pair as LLVM IR.

#ifndef LANEFOLD_VERIFY_PAIR_WRITEPAIR_H
#define LANEFOLD_VERIFY_PAIR_WRITEPAIR_H

#include "grammar/ir/IR.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lanefold {

struct PairStyle {
  /// Vectors are scalable, and a constant is a splat of its first lane.
  bool Scalable = false;
  /// `traced` is a chain of inserts even where one shuffle would do.
  bool LaneByLane = false;
};

/// Adds a function that takes the pair's inputs and returns Root, which is its
/// pattern or its result.
llvm::Function *writeFunction(const Rule &Pair, const Term &Root,
                              llvm::StringRef Name, llvm::Module &Into,
                              PairStyle Style = {});

/// The @src and @tgt that Alive2 takes.
std::string pairText(const Rule &Pair);

std::string laneText(const llvm::APInt &Bits, Scalar Ty);

} // namespace lanefold

#endif
