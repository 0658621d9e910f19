// A value at run time, as one scalar constant for each lane. `undef` stands for
// a lane that can have several values.

#ifndef LANEFOLD_VERIFY_EXEC_LANES_H
#define LANEFOLD_VERIFY_EXEC_LANES_H

#include "verify/exec/Random.h"

#include "llvm/IR/Constants.h"

namespace lanefold {

/// The lanes of a struct's fields follow one another.
using Lanes = llvm::SmallVector<llvm::Constant *, 8>;

/// For a scalable vector, with a vscale of 1.
unsigned laneCount(const llvm::Type *Ty);
inline bool isPoison(const llvm::Constant *Lane) {
  return llvm::isa<llvm::PoisonValue>(Lane);
}
inline bool isDefined(const llvm::Constant *Lane) {
  return !llvm::isa<llvm::UndefValue>(Lane);
}
/// Zero bits for a lane that is not defined.
llvm::APInt laneBits(const llvm::Constant *Lane);
/// Whole has no constant expression in it.
Lanes lanesOf(llvm::Constant &Whole);
llvm::Constant *asConstant(llvm::ArrayRef<llvm::Constant *> Value,
                           const llvm::Type *Ty);
std::string lanesText(llvm::ArrayRef<llvm::Constant *> Value);

llvm::Constant *randomLane(llvm::Type *Element, Random &Draw);
/// Arguments that keep the promises of their attributes.
std::vector<Lanes> randomArguments(const llvm::Function &F, Random &Draw,
                                   bool WithUndef);
/// A line such as "  with %a = <1, poison>, %b = 2".
std::string argumentsText(const llvm::Function &F,
                          llvm::ArrayRef<Lanes> Arguments);

} // namespace lanefold

#endif
