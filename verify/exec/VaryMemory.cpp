#include "verify/exec/VaryMemory.h"

#include "runtime/ir/Instructions.h"
#include "verify/exec/Heap.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

template <typename Access> static void restrain(Access &I, Random &Rng) {
  llvm::Type *Ty = getLoadStoreType(&I);
  if (Ty->isVectorTy() || Rng.percent(50))
    I.setVolatile(true);
  else
    I.setAtomic(AtomicOrdering::Monotonic);
}

/// Stores a byte near what Access touches, or near another pointer.
static void overwrite(Instruction &Access, IRBuilderBase &Builder,
                      Random &Rng) {
  SmallVector<Value *> Pointers;
  auto Add = [&](Value *Candidate) {
    if (Candidate->getType()->isPointerTy() && !isa<Function>(Candidate))
      Pointers.push_back(Candidate);
  };
  for_each(Access.operand_values(), Add);
  if (Rng.percent(50))
    for_each(make_pointer_range(Access.getFunction()->args()), Add);
  if (!Pointers.empty())
    Builder.CreateStore(
        Builder.getInt8(Rng.below(UINT8_MAX)),
        Builder.CreatePtrAdd(Rng.among(Pointers),
                             Builder.getInt64(int64_t{Rng.below(12)} - 2)));
}

void varyMemory(Function &F, Random &Rng) {
  SmallVector<Instruction *> Accesses;
  for (Instruction &I : instructions(F))
    if (usesHeap(I) && !isa<GetElementPtrInst>(I))
      Accesses.push_back(&I);
  if (Accesses.empty())
    return;
  Instruction &I = *Rng.among(Accesses);
  IRBuilder<> Builder(I.getNextNode());
  unsigned Change = Rng.below(8);
  if (Change < 3)
    overwrite(I, Builder, Rng);
  else if (Change == 3)
    Builder.CreateCall(
        F.getParent()->getOrInsertFunction("may_exit", Builder.getVoidTy()));
  else if (Change == 4 && isa<LoadInst>(I))
    restrain(cast<LoadInst>(I), Rng);
  else if (Change == 4 && isa<StoreInst>(I))
    restrain(cast<StoreInst>(I), Rng);
  else
    setAlignment(I, Align(Rng.among({2, 4, 8, 16})));
}

} // namespace lanefold
