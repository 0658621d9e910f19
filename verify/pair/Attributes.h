// Facts about a pair's argument, as the attributes that state them.

#ifndef LANEFOLD_VERIFY_PAIR_ATTRIBUTES_H
#define LANEFOLD_VERIFY_PAIR_ATTRIBUTES_H

#include "grammar/ir/IR.h"

#include "llvm/IR/Argument.h"

namespace lanefold {

struct StatedFact {
  Fact Known;
  std::optional<int64_t> Bound;
};

/// The facts that say just what Given says of Input; none if there are no such.
llvm::SmallVector<StatedFact> factsOf(llvm::Attribute Given,
                                      const llvm::Argument &Input);
void addAttributes(llvm::ArrayRef<StatedFact> Stated, llvm::Argument &Input);

} // namespace lanefold

#endif
