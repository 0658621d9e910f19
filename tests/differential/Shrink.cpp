#include "tests/differential/Shrink.h"

#include "tests/differential/RandomFunction.h"
#include "verify/exec/LoadedPass.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefold {

static SmallVector<Argument *> argumentsOf(Function &F) {
  return to_vector(make_pointer_range(F.args()));
}

static void removeDead(Function &F) {
  SmallVector<WeakTrackingVH> All(make_pointer_range(instructions(F)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(All);
}

Function &onlyField(Function &From, unsigned Field) {
  llvm::Type *Ty = From.getReturnType()->getStructElementType(Field);
  for (BasicBlock &Block : From)
    if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
      Value *Whole = Return->getReturnValue();
      Return->setOperand(0, FindInsertedValue(Whole, Field));
      // Other instructions stay, since they may trap.
      while (auto *Insert = dyn_cast<InsertValueInst>(Whole)) {
        Whole = Insert->getAggregateOperand();
        Insert->eraseFromParent();
      }
    }
  return withSignature(From, Ty, argumentsOf(From));
}

constexpr unsigned Operands = 3, Steps = Operands + 3;

/// The function that results; null, with F as it was, if the step does not
/// apply to I.
static Function *simplify(Function &F, Instruction &I, unsigned Step) {
  if (auto *Branch = dyn_cast<BranchInst>(&I)) {
    if (!Branch->isConditional() || Step > 1)
      return nullptr;
    Branch->setCondition(ConstantInt::getBool(I.getContext(), Step));
    ConstantFoldTerminator(I.getParent());
    removeUnreachableBlocks(F);
    for (BasicBlock &Block : make_early_inc_range(F))
      MergeBlockIntoPredecessor(&Block);
    return &F;
  }
  if (isa<ReturnInst>(I)) {
    auto *Fields = dyn_cast<StructType>(F.getReturnType());
    if (Fields)
      return Step < Fields->getNumElements() ? &onlyField(F, Step) : nullptr;
    auto *Last = dyn_cast<Instruction>(I.getOperand(0));
    if (!Last || Step >= Last->getNumOperands() ||
        !isa<Instruction>(Last->getOperand(Step)))
      return nullptr;
    I.setOperand(0, Last->getOperand(Step));
    return &withSignature(F, I.getOperand(0)->getType(), argumentsOf(F));
  }
  if (I.getType()->isVoidTy()) {
    if (Step)
      return nullptr;
    I.eraseFromParent();
    return &F;
  }
  if (Step == Operands + 2) {
    if (!I.getRawSubclassOptionalData())
      return nullptr;
    I.clearSubclassOptionalData();
    return &F;
  }
  if (Step == Operands && !I.getType()->isStructTy()) {
    auto Fresh = std::make_unique<Argument>(I.getType());
    I.replaceAllUsesWith(Fresh.get());
    I.eraseFromParent();
    SmallVector<Argument *> More = argumentsOf(F);
    More.push_back(Fresh.get());
    return &withSignature(F, F.getReturnType(), More);
  }
  Value *Simpler = Step < std::min(Operands, I.getNumOperands())
                       ? I.getOperand(Step)
                       : Constant::getNullValue(I.getType());
  if (Simpler->getType() != I.getType() || Simpler == &I)
    return nullptr;
  I.replaceAllUsesWith(Simpler);
  I.eraseFromParent();
  return &F;
}

Function &shrink(Function &Failing, function_ref<bool(Function &)> Fails) {
  Function *Best = &Failing;
  for (bool Shrunk = true; std::exchange(Shrunk, false);)
    for (unsigned Try = 0; Try < Best->getInstructionCount() * Steps; ++Try) {
      Function &Copy = copyOf(*Best, "candidate");
      Function *Candidate =
          simplify(Copy,
                   *std::next(inst_begin(Copy),
                              Copy.getInstructionCount() - 1 - Try / Steps),
                   Try % Steps);
      if (Candidate)
        removeDead(*Candidate);
      if (!Candidate || verifyFunction(*Candidate) || !Fails(*Candidate)) {
        (Candidate ? Candidate : &Copy)->eraseFromParent();
        continue;
      }
      Candidate->takeName(Best);
      std::exchange(Best, Candidate)->eraseFromParent();
      Shrunk = true;
    }
  SmallVector<Argument *> Used = argumentsOf(*Best);
  erase_if(Used,
           [](const Argument *Parameter) { return Parameter->use_empty(); });
  return withSignature(*Best, Best->getReturnType(), Used);
}

} // namespace lanefold
