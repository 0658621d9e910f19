// Making and reading single LLVM instructions, for the pass and for the pairs
// that the prover reads and writes.

#ifndef LANEFOLD_RUNTIME_IR_INSTRUCTIONS_H
#define LANEFOLD_RUNTIME_IR_INSTRUCTIONS_H

#include "lanefold/Flags.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/ModRef.h"

namespace lanefold {

/// A new instruction in no block. A shufflevector with one operand is a splat
/// of its first lane.
llvm::Instruction *createInstruction(unsigned Opcode, unsigned Predicate,
                                     llvm::ArrayRef<llvm::Value *> Operands,
                                     llvm::ArrayRef<int> Mask, llvm::Type *Ty);

llvm::FunctionType *signatureOf(llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Arguments);

/// What the intrinsic returns, given that its result number Field has type Ty.
/// A Field of -1 is the only result. Null if no such struct is found.
llvm::Type *returnTypeOf(llvm::Intrinsic::ID Id, int Field, llvm::Type *Ty,
                         llvm::ArrayRef<llvm::Value *> Arguments);
llvm::Function *declareIntrinsic(llvm::Module &In, llvm::Intrinsic::ID Id,
                                 llvm::FunctionType *Signature);
/// "x86" for "llvm.x86.sse.min.ps".
inline llvm::StringRef architectureOf(llvm::StringRef Intrinsic) {
  return Intrinsic.split('.').second.split('.').first;
}
inline bool isMaskBelow(llvm::ArrayRef<int> Mask, int64_t Bound) {
  return llvm::all_of(Mask, [=](int Entry) { return Entry < Bound; });
}

/// Of an integer, a float or a null pointer, which has 64.
std::optional<llvm::APInt> bitsOf(const llvm::Constant &Lane);
llvm::Constant *constantFromBits(llvm::Type *Element, const llvm::APInt &Bits);
/// False for an intrinsic that this LLVM lacks, or defines otherwise.
bool hasSpelling(llvm::StringRef Callee);

llvm::Value *fixedArgument(llvm::LLVMContext &Context, unsigned Bits,
                           int64_t Number, llvm::StringRef Text);
/// For an argument that is no operand, in the runtime's form or the rule IR's.
template <typename Argument>
llvm::Value *fixedArgument(llvm::LLVMContext &Context, const Argument &Passed) {
  return fixedArgument(Context, Passed.ImmediateBits, Passed.Immediate,
                       Passed.Text);
}

/// Which of a call's several results I takes, or -1 if it does no such thing.
inline int fieldOf(const llvm::Instruction &I) {
  const auto *Part = llvm::dyn_cast<llvm::ExtractValueInst>(&I);
  return Part && Part->getNumIndices() == 1 &&
                 llvm::isa<llvm::CallInst>(Part->getAggregateOperand())
             ? static_cast<int>(Part->getIndices()[0])
             : -1;
}

/// The call that I takes one result of, or else I.
inline const llvm::Instruction &producerOf(const llvm::Instruction &I) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it lives on.
  return fieldOf(I) < 0 ? I : *llvm::cast<llvm::Instruction>(I.getOperand(0));
}

/// The size of a getelementptr's element type, which rules see as an operand.
llvm::Value *strideOf(const llvm::Instruction &Offset);
/// Of a load, a store, or a call whose only pointer is accessed.
llvm::Align alignmentOf(const llvm::Instruction &Access);
void setAlignment(llvm::Instruction &Access, llvm::Align Known);
/// Whether a call with these effects can be a mere load, or a mere store.
inline bool hasOnlyAccess(llvm::MemoryEffects Effects, bool Stores) {
  return Stores
             ? !Effects.onlyReadsMemory() && (Effects.onlyWritesMemory() ||
                                              Effects.onlyAccessesArgPointees())
             : Effects.onlyReadsMemory();
}

// Spelling is a binding, in the runtime's form or in the rule IR's.

/// Whether I has the opcode, predicate and fixed arguments of As. The callee is
/// for the caller to look up.
template <typename Spelling>
bool isSpelled(const llvm::Instruction &I, const Spelling &As) {
  if (const auto *Compare = llvm::dyn_cast<llvm::CmpInst>(&I);
      Compare && Compare->getPredicate() != As.Predicate)
    return false;
  const auto *Call = llvm::dyn_cast<llvm::CallInst>(&producerOf(I));
  if (As.Opcode || !Call)
    return I.getOpcode() == As.Opcode;
  return fieldOf(I) == As.Field && Call->arg_size() == As.Arguments.size() &&
         llvm::all_of_zip(As.Arguments, Call->args(),
                          [](auto Passed, const llvm::Value *Given) {
                            return Passed.Operand >= 0 ||
                                   Given == fixedArgument(Given->getContext(),
                                                          Passed);
                          });
}

/// The operand at Position, in the order of the operation.
template <typename Spelling>
llvm::Value *operandOf(const llvm::Instruction &I, const Spelling &As,
                       unsigned Position) {
  for (auto [Argument, Passed] : llvm::enumerate(As.Arguments))
    if (Passed.Operand == static_cast<int>(Position))
      return producerOf(I).getOperand(Argument);
  if (As.Opcode == llvm::Instruction::GetElementPtr && Position == 2)
    return strideOf(I);
  return I.getOperand(Position);
}

bool keepsDenormals(const llvm::Function &F);

/// Such an attribute says how a value is passed, and nothing of the value.
bool isAboutPassing(llvm::Attribute Given);
/// An intrinsic's own `range`, as that of llvm.scmp, is part of what it does.
bool isInherent(llvm::Attribute OnResult, bool OfIntrinsic);
/// Nor does one that says what a callee does with a pointer.
bool isAboutAccess(llvm::Attribute Given);
/// Whether attributes or metadata say more of I than its operation does.
bool isAnnotated(const llvm::Instruction &I);
/// Whether the call may be moved, copied or dropped like an instruction.
bool isPlainCall(const llvm::CallInst &Call);

} // namespace lanefold

#endif
