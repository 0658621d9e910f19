// Values at run time, as one scalar constant for each lane. `undef` stands for
// any value but poison.

#ifndef LANEFOLD_VERIFY_EXEC_LANES_H
#define LANEFOLD_VERIFY_EXEC_LANES_H

#include "verify/exec/Random.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace lanefold {

/// The lanes of a struct's fields follow one another.
using Lanes = llvm::SmallVector<llvm::Constant *, 8>;
/// What a lane may be at each read. With several values it is partly undef.
using ValueSet = llvm::SmallVector<llvm::Constant *, 2>;
using ValueSets = llvm::SmallVector<ValueSet, 4>;

enum class Ending : uint8_t { Returns, Traps, Unknown };

/// One lane of one instruction, for one reading of its operands.
struct LaneOutcome {
  Ending End;
  /// What the instruction chooses from. The first can really come about, and so
  /// can each that is defined. A later undef or poison only cannot be ruled
  /// out.
  ValueSet Choices;
  /// Whether all users see one value, even if an operand was undef.
  bool Freezes = false;
};
/// The operands of a call are its arguments.
using LaneReader =
    llvm::function_ref<llvm::Constant *(unsigned Operand, unsigned Lane)>;

/// For a scalable vector, with a vscale of 1.
unsigned laneCount(const llvm::Type *Ty);
unsigned laneWidth(const llvm::Type *Ty);
inline bool isPoison(const llvm::Constant *Lane) {
  return llvm::isa<llvm::PoisonValue>(Lane);
}
inline bool isDefined(const llvm::Constant *Lane) {
  return !llvm::isa<llvm::UndefValue>(Lane);
}
/// Zero bits for a lane that is not defined.
llvm::APInt laneBits(const llvm::Constant *Lane);
/// The lane as floating-point arithmetic in F takes it.
llvm::Constant *flushed(llvm::Constant *Lane, const llvm::Function &F);
/// Whether Lane keeps a `range` and a `nofpclass` among Attributes.
bool satisfies(const llvm::Constant *Lane, llvm::AttributeSet Attributes);
/// As a binding has it, so without an intrinsic's types.
llvm::StringRef calleeName(const llvm::CallInst &Call);

/// Whole has no constant expression in it.
Lanes lanesOf(llvm::Constant &Whole);
ValueSets asSets(llvm::ArrayRef<llvm::Constant *> Value);
/// The first value of each.
Lanes asLanes(llvm::ArrayRef<ValueSet> Value);
llvm::Constant *asConstant(llvm::ArrayRef<llvm::Constant *> Value,
                           const llvm::Type *Ty);
/// Such as "<1, poison, 0 or 64>".
std::string lanesText(llvm::ArrayRef<ValueSet> Value);

llvm::Constant *randomLane(llvm::Type *Element, Random &Rng);
/// Arguments that keep the promises of their attributes.
std::vector<ValueSets> randomArguments(const llvm::Function &F, Random &Rng,
                                       bool WithUndef);
/// A line such as "  with %a = <1, poison>, %b = 2".
std::string argumentsText(const llvm::Function &F,
                          llvm::ArrayRef<ValueSets> Arguments);

} // namespace lanefold

#endif
