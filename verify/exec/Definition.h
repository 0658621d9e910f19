// Runs the `op` definition of a call on constants, without the prover.

#ifndef LANEFOLD_VERIFY_EXEC_DEFINITION_H
#define LANEFOLD_VERIFY_EXEC_DEFINITION_H

#include "verify/exec/Lanes.h"

namespace lanefold {

struct LaneAccess {
  Ending End;
  /// As the definition gives it; nothing if the lane is not accessed.
  std::optional<uint64_t> Address;
};

/// A call, and the operation that it spells at its types.
struct DefinedCall {
  /// The first of Candidates that I spells: a call, or one of its results.
  static std::optional<DefinedCall>
  match(const llvm::Instruction &I,
        llvm::ArrayRef<const Operation *> Candidates, unsigned VScale = 1);

  /// Loaded is what memory holds for the lane, if the operation reads any.
  LaneOutcome lane(unsigned Position, LaneReader Read,
                   llvm::Constant *Loaded = nullptr) const;
  LaneAccess access(unsigned Position, LaneReader Read) const;

  const llvm::CallInst *Call;
  const Operation *Op;
  /// For a store, the type of what is stored.
  llvm::Type *Result;
  unsigned VScale;
  /// What the offset is multiplied by.
  unsigned OffsetScale;
  /// For each operand of Op, its position among the arguments.
  llvm::SmallVector<unsigned> Arguments;
  /// What the type variables of Op stand for.
  llvm::SmallVector<unsigned> Lengths;
  llvm::SmallVector<std::optional<Scalar>> Elements;
};

} // namespace lanefold

#endif
