// The rules of one class ask many queries that differ only in the names of
// their unknowns. Those have one digest, in whichever context they are made.

#ifndef LANEFOLD_VERIFY_SMT_CANONICAL_H
#define LANEFOLD_VERIFY_SMT_CANONICAL_H

#include "verify/smt/Smt.h"

#include "llvm/Support/BLAKE3.h"

namespace lanefold {

using FormulaDigest = llvm::BLAKE3Result<>;

/// Two formulas have the same one only if renaming unknowns and opaque sorts,
/// one to one, turns one into the other. Nothing for a very large formula.
std::optional<FormulaDigest> canonicalDigest(Smt Formula);

} // namespace lanefold

#endif
