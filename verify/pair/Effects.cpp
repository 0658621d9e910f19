#include "verify/pair/Effects.h"

#include "verify/pair/PairBuilder.h"

#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRangeList.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefold {

static SmallVector<const Value *> objectsOf(const Value &Pointer) {
  SmallVector<const Value *> Found;
  getUnderlyingObjects(&Pointer, Found, nullptr, /*MaxLookup=*/0);
  return Found;
}

bool isLocal(const Value &Pointer) {
  return all_of(objectsOf(Pointer), IsaPred<AllocaInst>);
}

static bool escapes(const Value &Pointer) {
  return PointerMayBeCaptured(&Pointer, /*ReturnCaptures=*/true);
}

static bool mayBeBasedOn(const Value &Pointer, const Value &Base) {
  return any_of(objectsOf(Pointer), [&](const Value *Object) {
    return Object == &Base ||
           (!isa<Argument, AllocaInst, Constant>(Object) && escapes(Base));
  });
}

/// Whether a callee can get at it.
static bool isShared(const Value &Pointer, const Effects &Found) {
  return any_of(Found.Calls, [&](const CallInst *Call) {
    return escapes(Pointer) || any_of(Call->args(), [&](const Value *Given) {
             return Given->getType()->isPtrOrPtrVectorTy() &&
                    mayBeBasedOn(*Given, Pointer);
           });
  });
}

/// Whether the entry block writes all of Ranges before it reads or calls.
static bool initializes(const Argument &Pointer,
                        ArrayRef<ConstantRange> Ranges) {
  const DataLayout &Layout = Pointer.getParent()->getDataLayout();
  ConstantRangeList Left(Ranges);
  for (const Instruction &I : Pointer.getParent()->getEntryBlock()) {
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      int64_t Offset = 0;
      int64_t Bytes =
          Layout.getTypeStoreSize(Store->getAccessType()).getKnownMinValue();
      if (Bytes && GetPointerBaseWithConstantOffset(Store->getPointerOperand(),
                                                    Offset, Layout) == &Pointer)
        Left.subtract(
            {APInt(64, Offset, true), APInt(64, Offset + Bytes, true)});
    } else if (I.mayReadFromMemory() &&
               (!isa<LoadInst>(I) || mayBeBasedOn(*I.getOperand(0), Pointer))) {
      break;
    }
  }
  return Left.empty();
}

static bool keeps(const Argument &Pointer, Attribute Said, const Effects &Found,
                  bool SourceSaysSo) {
  auto Avoids = [&](ModRefInfo Kind) {
    return (SourceSaysSo || !isShared(Pointer, Found)) &&
           none_of(Found.Accesses, [&](const Effects::Access &Made) {
             return isModOrRefSet(Made.Kind & Kind) &&
                    mayBeBasedOn(*Made.Pointer, Pointer);
           });
  };
  auto CapturesOnly = [&](CaptureComponents Allowed, bool ByReturn) {
    return capturesAll(Allowed) ||
           capturesNothing(
               PointerMayBeCaptured(&Pointer, ByReturn, CaptureComponents::All,
                                    [](CaptureComponents) { return false; }) &
               ~Allowed);
  };
  switch (Said.getKindAsEnum()) {
  case Attribute::ReadNone:
    return Avoids(ModRefInfo::ModRef);
  case Attribute::ReadOnly:
    return Avoids(ModRefInfo::Mod);
  case Attribute::WriteOnly:
    return Avoids(ModRefInfo::Ref);
  case Attribute::Captures:
    return CapturesOnly(Said.getCaptureInfo().getOtherComponents(), false) &&
           CapturesOnly(Said.getCaptureInfo(), true);
  case Attribute::Initializes:
    return initializes(Pointer, Said.getInitializes());
  case Attribute::NoAlias:
    return SourceSaysSo && !isShared(Pointer, Found);
  case Attribute::NoFree:
    return SourceSaysSo || Found.Calls.empty();
  case Attribute::DeadOnUnwind:
  case Attribute::StructRet:
    return SourceSaysSo;
  default:
    return true;
  }
}

static bool keepsMemoryEffects(const Function &Checked, const Effects &Found) {
  MemoryEffects Said = Checked.getMemoryEffects(), Done = MemoryEffects::none();
  for (auto [Pointer, Kind] : Found.Accesses)
    for (const Value *Object : objectsOf(*Pointer)) {
      const auto *Global = dyn_cast<GlobalVariable>(Object);
      if (isa<AllocaInst>(Object) || (Global && Global->isConstant()))
        continue;
      if (!Global)
        Done |= MemoryEffects::argMemOnly(Kind);
      if (!isa<Argument>(Object))
        Done |= MemoryEffects(IRMemLocation::Other, Kind);
    }
  return (Said | Done) == Said;
}

void checkEffects(const Function &Checked, const Effects &Found,
                  const Function &Source) {
  auto Refuse = [&](Attribute Said) {
    unsupported("the attribute '" + Said.getAsString() + "' in @" +
                Checked.getName() + ", which is not seen to keep it");
  };
  for (auto [Given, Alike] : zip(Checked.args(), Source.args()))
    for (Attribute Said : Given.getAttributes())
      if (!Said.isStringAttribute() &&
          !keeps(Given, Said, Found, is_contained(Alike.getAttributes(), Said)))
        Refuse(Said);

  if (!keepsMemoryEffects(Checked, Found))
    Refuse(Checked.getFnAttribute(Attribute::Memory));
  for (Attribute::AttrKind Kind :
       {Attribute::Memory, Attribute::MustProgress, Attribute::NoCallback,
        Attribute::NoFree, Attribute::NoRecurse, Attribute::NoSync,
        Attribute::NoUnwind, Attribute::WillReturn, Attribute::Speculatable}) {
    Attribute Said = Checked.getFnAttribute(Kind);
    if (Said.isValid() && Said != Source.getFnAttribute(Kind) &&
        (Kind == Attribute::Speculatable ||
         any_of(Found.Calls, [&](const CallInst *Call) {
           return Kind == Attribute::Memory ? !Call->doesNotAccessMemory()
                                            : !Call->hasFnAttr(Kind);
         })))
      Refuse(Said);
  }

  for (const Instruction &I : instructions(Checked))
    if (isa<AllocaInst>(I) && (escapes(I) || isShared(I, Found)))
      unsupported(inQuotes(I) + ", whose address escapes");
}

} // namespace lanefold
