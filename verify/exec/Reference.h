// LLVM's own instructions, written a second time from the LangRef and on LLVM's
// constant folder. Nothing here reads rules/ops, so the two check each other.

#ifndef LANEFOLD_VERIFY_EXEC_REFERENCE_H
#define LANEFOLD_VERIFY_EXEC_REFERENCE_H

#include "verify/exec/Lanes.h"

#include "llvm/IR/Module.h"

namespace lanefold {

class Reference {
public:
  /// I gives a scalar or a vector.
  explicit Reference(llvm::Instruction &I);

  LaneOutcome lane(unsigned Position, LaneReader Read);

private:
  unsigned length(unsigned Operand) const;
  ValueSet choices(unsigned Position, LaneReader Read);
  llvm::Constant *bitcast(unsigned Position, LaneReader Read) const;
  llvm::Constant *reduction(LaneReader Read) const;
  ValueSet select(unsigned Position, LaneReader Read) const;
  llvm::Constant *anyResult() const;
  ValueSet lanewise(Lanes Operands);
  llvm::Constant *fold(const Lanes &Operands);
  ValueSet withFloatFlags(llvm::Constant *Exact, Lanes Seen) const;

  llvm::Instruction &I;
  llvm::Type *Element;
  llvm::Constant *Poison, *AnyValue;
  llvm::Intrinsic::ID Callee = llvm::Intrinsic::not_intrinsic;
  /// Declares the scalar form of an intrinsic.
  std::optional<llvm::Module> Scratch;
};

} // namespace lanefold

#endif
