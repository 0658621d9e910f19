#include "tests/differential/RandomAccesses.h"

#include "verify/exec/Lanes.h"

#include "llvm/IR/IntrinsicsX86.h"

using namespace llvm;

namespace lanefold {

using Ty = llvm::Type *;

static bool hasWholeBytes(Ty Accessed) {
  return Accessed->getScalarSizeInBits() % 8 == 0;
}

Align RandomAccesses::alignment() {
  return Align(Rng.among({1, 1, 1, 1, 1, 1, 1, 2, 4}));
}

Value *RandomAccesses::base() {
  if (Bases.empty() || (Bases.size() < 3 && Rng.percent(15)))
    Bases.push_back(NewArgument(B.getPtrTy(Rng.percent(10))));
  return Rng.among(Bases);
}

/// So many lanes after Base. With an index, that is added in one of the ways
/// that may or may not keep a known distance.
Value *RandomAccesses::near(Value *Base, Ty Element, int64_t Lanes) {
  Value *Count = B.getInt64(Lanes);
  if (Index) {
    Value *Step = ConstantInt::get(Index->getType(), Lanes, true, true);
    Count =
        Rng.percent(15)
            ? B.CreateOr(B.CreateShl(Index, 2), Step, "", Rng.percent(50))
            : B.CreateAdd(Index, Step, "", Rng.percent(20), Rng.percent(80));
    if (Rng.percent(90))
      Count = B.CreateIntCast(Count, B.getInt64Ty(), Rng.percent(90));
  }
  if (!Index && !Lanes)
    return Base;
  return B.CreateGEP(Element, Base, Count, "",
                     Rng.percent(50) ? GEPNoWrapFlags::inBounds()
                                     : GEPNoWrapFlags::none());
}

Value *RandomAccesses::address(Ty Accessed) {
  if (!Index && Rng.percent(5))
    Index = NewArgument(B.getInt8Ty());
  return near(base(),
              Rng.percent(85) ? Accessed->getScalarType() : B.getInt8Ty(),
              Rng.among({0, 0, 1, -1, 2, 3}) *
                  int64_t{Rng.among({1U, laneCount(Accessed)})});
}

Value *RandomAccesses::addresses(Ty Accessed) {
  unsigned Count = laneCount(Accessed);
  if (Rng.percent(40))
    return B.CreateVectorSplat(Count, address(Accessed));
  bool CountsUp = Rng.percent(60);
  Lanes Offsets;
  for (unsigned Lane = 0; Lane < Count; ++Lane)
    Offsets.push_back(B.getInt32(CountsUp ? Lane : Rng.below(Count)));
  return B.CreateGEP(Accessed->getScalarType(), base(),
                     ConstantVector::get(Offsets));
}

Value *RandomAccesses::condition(Ty Accessed) {
  if (Rng.percent(35))
    return AnyValue(Accessed->getWithNewType(B.getInt1Ty()));
  unsigned Chance = Rng.among({0, 25, 75, 100});
  Lanes On;
  for (unsigned Lane = 0; Lane < laneCount(Accessed); ++Lane)
    On.push_back(B.getInt1(Rng.percent(Chance)));
  return ConstantVector::get(On);
}

Value *RandomAccesses::chain(Ty To) {
  Ty Element = To->getScalarType();
  Value *Whole = Rng.percent(75) ? PoisonValue::get(To) : AnyValue(To),
        *Base = base();
  int Stride = Rng.among({1, 1, 1, 2, 3, 4, -1, 0});
  for (unsigned Lane = 0; Lane < laneCount(To); ++Lane) {
    if (Rng.percent(8))
      continue;
    if (Rng.percent(8))
      Base = base();
    Value *Scalar = B.CreateAlignedLoad(
        Element,
        near(Base, Element, Stride ? int64_t{Stride} * Lane : Rng.below(8)),
        Align(1));
    if (Rng.percent(4))
      B.CreateAlignedStore(randomLane(Element, Rng), address(Element),
                           Align(1));
    Whole = B.CreateInsertElement(Whole, Scalar, Lane);
  }
  return Whole;
}

static bool suitsX86(Ty Accessed) {
  return laneCount(Accessed) == 4 && Accessed->getScalarType()->isIntegerTy(32);
}

Value *RandomAccesses::load(Ty To) {
  if (!hasWholeBytes(To))
    return nullptr;
  unsigned Kind = To->isVectorTy() ? Rng.below(10) : 0;
  if (Kind < 3) {
    Value *Pointer = address(To);
    return B.CreateAlignedLoad(To, Pointer, alignment());
  }
  if (Kind < 7)
    return chain(To);
  Value *On = condition(To), *Other = AnyValue(To);
  if (Kind == 7)
    return B.CreateMaskedGather(To, addresses(To), Align(1), On, Other);
  Value *Pointer = address(To);
  if (IsX86 && suitsX86(To) && !Pointer->getType()->getPointerAddressSpace())
    return B.CreateIntrinsic(Intrinsic::x86_avx2_maskload_d,
                             {Pointer, B.CreateSExt(On, To)});
  Value *Loaded = B.CreateMaskedLoad(To, Pointer, alignment(), On, Other);
  return Rng.percent(30) ? B.CreateSelect(On, Loaded, AnyValue(To)) : Loaded;
}

void RandomAccesses::store(Ty Stored) {
  if (!hasWholeBytes(Stored))
    return;
  Value *Pointer = address(Stored);
  unsigned Kind = Stored->isVectorTy() ? Rng.below(8) : 0;
  if (Kind < 5) {
    Value *New = Kind < 2 ? AnyValue(Stored)
                          : B.CreateAlignedLoad(Stored, Pointer, Align(1));
    if (Kind > 2) {
      Value *Lane = AnyValue(Stored->getScalarType());
      New = B.CreateInsertElement(New, Lane, Rng.below(laneCount(Stored)));
    }
    B.CreateAlignedStore(New, Pointer, alignment());
    return;
  }
  Value *New = AnyValue(Stored), *On = condition(Stored);
  if (Kind == 5)
    B.CreateMaskedScatter(New, addresses(Stored), Align(1), On);
  else if (IsX86 && suitsX86(Stored) &&
           !Pointer->getType()->getPointerAddressSpace())
    B.CreateIntrinsic(Intrinsic::x86_avx2_maskstore_d,
                      {Pointer, B.CreateSExt(On, Stored), New});
  else
    B.CreateMaskedStore(New, Pointer, alignment(), On);
}

} // namespace lanefold
