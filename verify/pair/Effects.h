// The attributes that say what a function does not do, such as `readonly` and
// `memory(none)`. They are checked on the IR as clang infers them, and are then
// of no concern to the solver.

#ifndef LANEFOLD_VERIFY_PAIR_EFFECTS_H
#define LANEFOLD_VERIFY_PAIR_EFFECTS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ModRef.h"

namespace llvm {
class CallInst;
class Function;
class Value;
} // namespace llvm

namespace lanefold {

struct Effects {
  struct Access {
    const llvm::Value *Pointer;
    llvm::ModRefInfo Kind;
  };

  llvm::SmallVector<Access> Accesses;
  /// Of functions that have no definition in the language.
  llvm::SmallVector<const llvm::CallInst *> Calls;
};

/// Whether all that Pointer may point into is an alloca.
bool isLocal(const llvm::Value &Pointer);

/// Throws InputError unless Checked, which has these effects, is seen to keep
/// its attributes. If Source has one too, the calls of both keep it alike.
void checkEffects(const llvm::Function &Checked, const Effects &Found,
                  const llvm::Function &Source);

} // namespace lanefold

#endif
