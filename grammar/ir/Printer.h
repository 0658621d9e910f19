// A rule's IR in the rule language, with its functions expanded and every type
// and implied guard written out.

#ifndef LANEFOLD_GRAMMAR_IR_PRINTER_H
#define LANEFOLD_GRAMMAR_IR_PRINTER_H

#include "grammar/ir/IR.h"

namespace lanefold {

/// Lowering the text gives a rule that prints the same.
std::string printRule(const Rule &Printed);

} // namespace lanefold

#endif
