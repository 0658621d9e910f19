// Guesses at how the pattern can imitate the result. A bad guess can only make
// a proof fail, never succeed.

#ifndef LANEFOLD_VERIFY_ENCODE_WITNESS_H
#define LANEFOLD_VERIFY_ENCODE_WITNESS_H

#include "verify/encode/Encoder.h"

namespace lanefold {

/// A value for a ConstantLane or Choice opening in the pattern, given the same
/// lane of the result. Choose picks one of so many ways to guess.
Smt guess(const Nondet &Unfixed, const Evaluation &Result,
          llvm::function_ref<size_t(size_t)> Choose);

/// As guess, with ways that few rules need: a constant, or the value that
/// undoes the operation above an undef. Unset if there is none for this
/// opening.
Smt guessFurther(const Nondet &Unfixed, const Evaluation &Result,
                 Encoder &Encoded, llvm::function_ref<size_t(size_t)> Choose);

/// That Result is not allowed where the pattern gives Pattern.
inline Smt differs(const Value &Pattern, const Value &Result) {
  return !Pattern.Poison &&
         (Result.Poison || !equal(Pattern.Bits, Result.Bits));
}

/// That two uses of one instruction differ on the same operands. They cannot,
/// as an instruction chooses once.
Smt choiceVaries(const Evaluation &One, const Evaluation &Other, Smt Never);

} // namespace lanefold

#endif
