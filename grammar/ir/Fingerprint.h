// The structure of a rule as text, to tell whether two rules are the same.

#ifndef LANEFOLD_GRAMMAR_IR_FINGERPRINT_H
#define LANEFOLD_GRAMMAR_IR_FINGERPRINT_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// All that the prover reads, with the definitions of the operations, and no
/// name of a value. It keeps the rule's numbering, as a contract does.
std::string fingerprint(const Transform &Described);

} // namespace lanefold

#endif
