// LLVM's own instructions, written a second time from the LangRef and on LLVM's
// constant folder. Nothing here reads rules/ops, so the two check each other.

#ifndef LANEFOLD_VERIFY_EXEC_REFERENCE_H
#define LANEFOLD_VERIFY_EXEC_REFERENCE_H

#include "verify/exec/Lanes.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace lanefold {

struct Outcome {
  enum Kind : uint8_t { Returns, Traps, Unknown };

  Kind Is;
  Lanes Value;
  /// Whether a lane is given as poison only because it might be.
  bool Cautious = false;
};

/// The operands of a call are its arguments. Draw picks one of the results that
/// floating point allows; without it such a lane is undef.
Outcome byLanguageReference(llvm::Instruction &I,
                            llvm::ArrayRef<Lanes> Operands, Random *Draw);

} // namespace lanefold

#endif
