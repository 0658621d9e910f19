// A `fn` has types only where it is called. Its names, its calls and its
// freedom from recursion can be checked even if nothing calls it.

#ifndef LANEFOLD_GRAMMAR_LOWER_FUNCTIONCHECKS_H
#define LANEFOLD_GRAMMAR_LOWER_FUNCTIONCHECKS_H

#include "grammar/lower/Program.h"

#include "llvm/ADT/DenseSet.h"

namespace lanefold {

class FunctionChecks {
public:
  explicit FunctionChecks(const Program &Scope) : Scope(Scope) {}

  /// Checks Function and all that it calls, each once. Throws InputError.
  void check(const Syntax &Function, const SourceFile &Home);

private:
  const Program &Scope;
  llvm::DenseSet<const Syntax *> Seen;
  /// The functions whose calls are being followed.
  llvm::SmallVector<const Syntax *> Open;
};

} // namespace lanefold

#endif
