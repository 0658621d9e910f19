// The addresses in an instance of a rule, from a model and into IR.

#ifndef LANEFOLD_VERIFY_PAIR_INSTANCEMEMORY_H
#define LANEFOLD_VERIFY_PAIR_INSTANCEMEMORY_H

#include "grammar/ir/IR.h"
#include "verify/smt/Smt.h"

namespace llvm {
class Function;
} // namespace llvm

namespace lanefold {

class Encoder;

/// Gives Pair the memory and the addresses of an example of a rule. Fix gives
/// the example's value of a term, and Copy the pair's term for the rule's.
void layOutMemory(Encoder &Encoded, ConcretePair &Pair,
                  llvm::function_ref<Smt(Smt)> Fix,
                  llvm::function_ref<const Term &(const Term &)> Copy);

/// Says in Written what is known of its pointers. Inputs has the term of each
/// of its arguments.
void statePointerFacts(const ConcretePair &Pair,
                       llvm::ArrayRef<const Term *> Inputs,
                       llvm::Function &Written);

/// A line for a counterexample, with the Bytes of memory; or empty.
std::string describeMemory(const ConcretePair &Pair, llvm::StringRef Bytes);

} // namespace lanefold

#endif
