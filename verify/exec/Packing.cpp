#include "verify/exec/Packing.h"

#include "verify/exec/Heap.h"

#include "runtime/ir/Instructions.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefold {

static unsigned laneBytes(llvm::Type *Ty) {
  return PowerOf2Ceil(divideCeil(laneWidth(Ty), 8));
}

static llvm::Type *withIntegers(llvm::Type *Ty, unsigned Bits) {
  return Ty->getWithNewType(IntegerType::get(Ty->getContext(), Bits));
}

static SmallVector<llvm::Type *> fieldsOf(llvm::Type *Ty) {
  return Ty->isStructTy() || Ty->isVoidTy() ? to_vector(Ty->subtypes())
                                            : SmallVector<llvm::Type *>{Ty};
}

static unsigned scaledCount(llvm::Type *Ty, unsigned VScale) {
  return laneCount(Ty) * (Ty->isScalableTy() ? VScale : 1);
}

Function &passInMemory(Function &F, const Twine &Name, unsigned VScale) {
  IRBuilder<> Builder(F.getContext());
  Function *Entry = Function::Create(
      FunctionType::get(Builder.getVoidTy(),
                        {Builder.getPtrTy(), Builder.getPtrTy()}, false),
      Function::ExternalLinkage, Name, F.getParent());
  Value *Cursor = Entry->getArg(0);
  auto Advance = [&](llvm::Type *Ty) {
    return std::exchange(Cursor,
                         Builder.CreateConstGEP1_32(Builder.getInt8Ty(), Cursor,
                                                    packedSize(Ty, VScale)));
  };
  Entry->splice(Entry->end(), &F);
  Builder.SetInsertPoint(Entry->getEntryBlock().begin());
  for (Argument &Parameter : F.args()) {
    llvm::Type *Ty = Parameter.getType();
    Value *Loaded = Builder.CreateAlignedLoad(
        withIntegers(Ty, 8 * laneBytes(Ty)), Advance(Ty), Align(1));
    Parameter.replaceAllUsesWith(Builder.CreateBitOrPointerCast(
        Builder.CreateTrunc(Loaded, withIntegers(Ty, laneWidth(Ty))), Ty));
  }
  for (BasicBlock &Block : *Entry) {
    auto *Return = dyn_cast<ReturnInst>(Block.getTerminator());
    if (!Return)
      continue;
    Builder.SetInsertPoint(Return);
    Cursor = Entry->getArg(1);
    for (auto [Position, Ty] : enumerate(fieldsOf(F.getReturnType()))) {
      Value *Field = Return->getReturnValue();
      if (Field->getType()->isStructTy())
        Field = Builder.CreateExtractValue(Field, Position);
      Field = Builder.CreateBitOrPointerCast(Field,
                                             withIntegers(Ty, laneWidth(Ty)));
      Field = Builder.CreateZExt(Field, withIntegers(Ty, 8 * laneBytes(Ty)));
      Builder.CreateAlignedStore(Field, Advance(Ty), Align(1));
    }
    Builder.CreateRetVoid();
    Return->eraseFromParent();
  }
  F.eraseFromParent();
  return *Entry;
}

size_t packedSize(llvm::Type *Whole, unsigned VScale) {
  size_t Size = 0;
  for (llvm::Type *Ty : fieldsOf(Whole))
    Size += size_t{laneBytes(Ty)} * scaledCount(Ty, VScale);
  return Size;
}

std::vector<uint8_t> packed(ArrayRef<ValueSets> Arguments) {
  std::vector<uint8_t> In;
  for (const ValueSets &Value : Arguments)
    for (const Constant *Lane : asLanes(Value)) {
      unsigned Bytes = laneBytes(Lane->getType());
      In.resize(In.size() + Bytes);
      StoreIntToMemory(laneBits(Lane).zext(8 * Bytes), &In[In.size() - Bytes],
                       Bytes);
    }
  return In;
}

Lanes unpacked(ArrayRef<uint8_t> Bytes, llvm::Type *Whole, unsigned VScale,
               uintptr_t Origin) {
  Lanes Actual;
  const uint8_t *Next = Bytes.data();
  for (llvm::Type *Ty : fieldsOf(Whole))
    for (unsigned Left = scaledCount(Ty, VScale); Left--;
         Next += laneBytes(Ty)) {
      APInt Bits(8 * laneBytes(Ty), 0);
      LoadIntFromMemory(Bits, Next, laneBytes(Ty));
      Actual.push_back(
          Origin && Ty->isPtrOrPtrVectorTy()
              ? pointerAt(Ty->getScalarType(), Bits.getZExtValue() - Origin)
              : constantFromBits(Ty->getScalarType(),
                                 Bits.trunc(laneWidth(Ty))));
    }
  return Actual;
}

} // namespace lanefold
