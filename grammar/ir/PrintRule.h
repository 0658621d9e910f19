// A pair as the text of a rule.

#ifndef LANEFOLD_GRAMMAR_IR_PRINTRULE_H
#define LANEFOLD_GRAMMAR_IR_PRINTRULE_H

#include "grammar/ir/IR.h"

#include "llvm/Support/Error.h"

namespace lanefold {

/// A rule that is right exactly if the pair is. Fails if no rule can say what
/// the pair does.
llvm::Expected<std::string> printRule(const Rule &Pair);

} // namespace lanefold

#endif
