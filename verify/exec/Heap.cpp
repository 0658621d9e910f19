#include "verify/exec/Heap.h"

#include "grammar/ir/Memory.h"
#include "runtime/ir/Instructions.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefold {

void Footprint::addReadable(uint64_t Address, uint64_t Bytes) {
  auto &[Begin, End] =
      Readable.try_emplace(Address / ObjectSpacing, Address, Address)
          .first->second;
  Begin = std::min(Begin, Address);
  End = std::max(End, Address + Bytes);
}

bool Footprint::canRead(uint64_t Address, uint64_t Bytes) const {
  auto Found = Readable.find(Address / ObjectSpacing);
  return Found != Readable.end() && Found->second.first <= Address &&
         Address + Bytes <= Found->second.second;
}

Constant *MemoryInput::byte(uint64_t Address, LLVMContext &Context) const {
  std::array<uint64_t, 2> Key{Seed, Address};
  uint64_t Hash = xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(Key.data()), sizeof Key));
  IntegerType *Byte = llvm::Type::getInt8Ty(Context);
  if ((Hash >> 8) % 100 >= HoleChance)
    return ConstantInt::get(Byte, Hash & UINT8_MAX);
  return Hash & 1 ? PoisonValue::get(Byte) : UndefValue::get(Byte);
}

std::string MemoryInput::text(LLVMContext &Context) const {
  constexpr uint64_t MostShown = 64;
  std::string Text;
  for (auto [Begin, End] : make_second_range(Allowed.Readable)) {
    ValueSets Bytes;
    for (uint64_t Address : seq(Begin, std::min(End, Begin + MostShown)))
      Bytes.push_back({byte(Address, Context)});
    Text += "  and " + utostr(End - Begin) + " bytes at " + utostr(Begin) +
            ": " + lanesText(Bytes) + "\n";
  }
  return Text;
}

bool usesHeap(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return !isa<GlobalValue>(Pointer);
  return isa<GetElementPtrInst>(I) ||
         (isa<CallInst>(I) && I.mayReadOrWriteMemory() &&
          any_of(cast<CallInst>(I).args(), [](const Value *Passed) {
            return Passed->getType()->isPtrOrPtrVectorTy();
          }));
}

Constant *pointerAt(llvm::Type *Pointer, uint64_t Address) {
  return ConstantExpr::getIntToPtr(
      ConstantInt::get(llvm::Type::getInt64Ty(Pointer->getContext()), Address),
      Pointer);
}

std::optional<MemoryInput> randomMemory(const Function &F,
                                        MutableArrayRef<ValueSets> Arguments,
                                        Random &Rng) {
  if (none_of(instructions(F), usesHeap))
    return std::nullopt;
  constexpr unsigned SharedObjects = 2;
  MemoryInput Input{
      Rng.below(UINT32_MAX), Rng.among({0U, 0U, 0U, 2U, 15U}), {}};
  unsigned OwnObjects = 0, Spread = Rng.among({1, 4, 16});
  // A wild index would only make the original trap.
  bool HasSmallIndices = Rng.percent(70);
  for (auto [Parameter, Given] : zip(F.args(), Arguments)) {
    llvm::Type *Element = Parameter.getType()->getScalarType();
    bool IsIndex = HasSmallIndices &&
                   !Parameter.getAttributes().hasAttributes() &&
                   any_of(Parameter.users(), IsaPred<GetElementPtrInst>);
    for (ValueSet &Lane : Given) {
      if (!isDefined(Lane[0]))
        continue;
      if (IsIndex && Element->isIntegerTy())
        Lane = {
            ConstantInt::get(Element, int64_t{Rng.below(8)} - 2, true, true)};
      if (!Element->isPointerTy())
        continue;
      uint64_t Object = Parameter.hasNoAliasAttr()
                            ? SharedObjects + OwnObjects++
                            : Rng.below(SharedObjects);
      uint64_t Address =
          alignTo((Object + 1) * ObjectSpacing + ObjectBytes / 4 +
                      uint64_t{Rng.below(Spread)} * Rng.among({1, 4, 4, 16}),
                  Parameter.getParamAlign().valueOrOne());
      Lane = {pointerAt(Element, Address)};
      if (uint64_t Bytes = Parameter.getDereferenceableBytes())
        Input.Allowed.addReadable(Address, Bytes);
    }
  }
  return Input;
}

static bool isInObject(uint64_t Address, uint64_t Bytes) {
  constexpr uint64_t MostObjects = 64;
  return Address >= ObjectSpacing && Address < MostObjects * ObjectSpacing &&
         Address % ObjectSpacing + Bytes <= ObjectBytes;
}

static Constant *offset(const GetElementPtrInst &I, Constant *Base,
                        Constant *Count) {
  llvm::Type *Pointer = I.getType()->getScalarType();
  // An undef address may be out of bounds.
  if (isPoison(Base) || isPoison(Count) ||
      ((!isDefined(Base) || !isDefined(Count)) && I.hasPoisonGeneratingFlags()))
    return PoisonValue::get(Pointer);
  if (!isDefined(Base) || !isDefined(Count))
    return UndefValue::get(Pointer);
  constexpr unsigned Roomy = 192;
  APInt Steps = laneBits(Count).sextOrTrunc(64), From = laneBits(Base);
  uint64_t Stride =
      I.getDataLayout().getTypeAllocSize(I.getSourceElementType());
  APInt Bytes = Steps.sext(Roomy) * Stride, To = From.zext(Roomy) + Bytes;
  uint64_t Start = From.getZExtValue(), End = To.trunc(64).getZExtValue();
  bool Breaks = (I.hasNoUnsignedSignedWrap() &&
                 !(Bytes.isSignedIntN(64) && To.isIntN(64))) ||
                (I.hasNoUnsignedWrap() &&
                 !(From.zext(Roomy) + Steps.zext(Roomy) * Stride).isIntN(64)) ||
                (I.isInBounds() && !Steps.isZero() &&
                 !(isInObject(Start, 0) && isInObject(End, 0) &&
                   Start / ObjectSpacing == End / ObjectSpacing));
  return Breaks ? PoisonValue::get(Pointer) : pointerAt(Pointer, End);
}

ValueSet Heap::byte(uint64_t Address, LLVMContext &Context) const {
  auto Found = Stored.find(Address);
  return Found == Stored.end() ? ValueSet{Input.byte(Address, Context)}
                               : Found->second;
}

/// False if the access traps.
bool Heap::touch(const Instruction &I, uint64_t Address, uint64_t Bytes) {
  if (!isInObject(Address, Bytes) ||
      (Input.IsTight && !Input.Allowed.canRead(Address, Bytes)))
    return false;
  Touched.addReadable(Address, Bytes);
  for (uint64_t Byte = 0; I.getType()->isVoidTy() && Byte < Bytes; ++Byte) {
    if (Input.IsTight && !Input.Allowed.Written.contains(Address + Byte))
      return false;
    Touched.Written.insert(Address + Byte);
  }
  return true;
}

static unsigned firstBit(const Instruction &I, unsigned Byte, unsigned Bytes) {
  return 8 * (I.getDataLayout().isLittleEndian() ? Byte : Bytes - 1 - Byte);
}

ValueSet Heap::load(const Instruction &I, uint64_t Address,
                    llvm::Type *Element) const {
  unsigned Bytes = laneWidth(Element) / 8;
  std::array<APInt, 2> Readings{APInt(8 * Bytes, 0), APInt(8 * Bytes, 0)};
  bool Varies = false;
  for (unsigned Position = 0; Position < Bytes; ++Position) {
    ValueSet Held = byte(Address + Position, I.getContext());
    if (isPoison(Held[0]))
      return {PoisonValue::get(Element)};
    Varies |= Held.size() > 1 || !isDefined(Held[0]);
    for (APInt &Bits : Readings)
      Bits.insertBits(laneBits(!Rng ? Held[0]
                               : isDefined(Held[0])
                                   ? Rng->among(Held)
                                   : randomLane(Held[0]->getType(), *Rng)),
                      firstBit(I, Position, Bytes));
  }
  if (Varies && !Rng)
    return {UndefValue::get(Element)};
  ValueSet Lane{constantFromBits(Element, Readings[0])};
  if (Readings[1] != Readings[0])
    Lane.push_back(constantFromBits(Element, Readings[1]));
  return Lane;
}

void Heap::store(const Instruction &I, uint64_t Address, const ValueSet &Lane) {
  unsigned Bytes = laneWidth(Lane[0]->getType()) / 8;
  IntegerType *Byte = llvm::Type::getInt8Ty(I.getContext());
  for (unsigned Position = 0; Position < Bytes; ++Position) {
    ValueSet &Held = Stored[Address + Position] = {};
    for (const Constant *Option : Lane)
      if (Constant *Piece =
              isPoison(Option) ? PoisonValue::get(Byte)
              : !isDefined(Option)
                  ? UndefValue::get(Byte)
                  : ConstantInt::get(Byte,
                                     laneBits(Option).extractBits(
                                         8, firstBit(I, Position, Bytes)));
          !is_contained(Held, Piece))
        Held.push_back(Piece);
  }
}

static bool isOneValue(const ValueSet &Lane) {
  return Lane.size() == 1 && isDefined(Lane[0]);
}

Ending Heap::plain(Instruction &I, ArrayRef<ValueSets> Operands,
                   ValueSets &Result) {
  llvm::Type *Ty = getLoadStoreType(&I), *Element = Ty->getScalarType();
  if (Ty->isAggregateType() || Element->isPointerTy() || laneWidth(Ty) % 8)
    return Ending::Unknown;
  const ValueSet &Pointer = Operands.back()[0];
  uint64_t Address = laneBits(Pointer[0]).getZExtValue(),
           Bytes = laneWidth(Ty) / 8;
  if (!isOneValue(Pointer) || !isAligned(alignmentOf(I), Address) ||
      !touch(I, Address, laneCount(Ty) * Bytes))
    return Ending::Traps;
  for (unsigned Lane = 0; Lane < laneCount(Ty); ++Lane)
    if (isa<StoreInst>(I))
      store(I, Address + Lane * Bytes, Operands[0][Lane]);
    else
      Result.push_back(load(I, Address + Lane * Bytes, Element));
  return Ending::Returns;
}

Ending Heap::call(const DefinedCall &Defined, ArrayRef<ValueSets> Operands,
                  ValueSets &Result) {
  const Instruction &I = *Defined.Call;
  llvm::Type *Ty = Defined.Result, *Element = Ty->getScalarType();
  uint64_t Bytes = laneWidth(Ty) / 8;
  for (unsigned Lane = 0; Lane < laneCount(Ty); ++Lane) {
    // Only one reading is followed, which an upper bound cannot settle for.
    bool Varies = false;
    SmallDenseMap<const ValueSet *, Constant *> Seen;
    auto Read = [&](unsigned Operand, unsigned At) {
      const ValueSet &Options = Operands[Operand][At];
      Varies |= !isOneValue(Options) && !isPoison(Options[0]);
      Constant *&Picked = Seen[&Options];
      return Picked = Picked ? Picked : Rng ? Rng->among(Options) : Options[0];
    };
    LaneAccess Place = Defined.access(Lane, Read);
    if (Varies && !Rng)
      return Ending::Unknown;
    uint64_t Address = Place.Address.value_or(0);
    if (Place.End != Ending::Returns)
      return Place.End;
    if (Place.Address && !isAligned(alignmentOf(I), Address))
      return Ending::Traps;
    Address += Defined.Op->Access.Consecutive ? Lane * Bytes : 0;
    if (Place.Address && !touch(I, Address, Bytes))
      return Ending::Traps;

    bool Stores = I.getType()->isVoidTy();
    ValueSet Given;
    for (Constant *Loaded : Place.Address && !Stores
                                ? load(I, Address, Element)
                                : ValueSet{PoisonValue::get(Element)}) {
      LaneOutcome Outcome = Defined.lane(Lane, Read, Loaded);
      if (Outcome.End != Ending::Returns)
        return Outcome.End;
      Given.push_back(Outcome.Choices[0]);
    }
    if (Varies && !Rng && !isPoison(Given[0]))
      Given = {UndefValue::get(Element)};
    if (!Stores)
      Result.push_back(Given);
    else if (Place.Address)
      store(I, Address, Given);
  }
  return Ending::Returns;
}

Ending Heap::execute(Instruction &I, ArrayRef<ValueSets> Operands,
                     const DefinedCall *Defined, ValueSets &Result) {
  if (isa<CallInst>(I))
    return Defined && Defined->Op->Access.Kind != MemoryAccess::None
               ? call(*Defined, Operands, Result)
               : Ending::Unknown;
  const auto *Step = dyn_cast<GetElementPtrInst>(&I);
  if (!Step)
    return plain(I, Operands, Result);
  if (Step->getNumIndices() != 1 ||
      Step->getSourceElementType()->isScalableTy())
    return Ending::Unknown;
  for (unsigned Lane = 0; Lane < laneCount(I.getType()); ++Lane) {
    ValueSet &Options = Result.emplace_back();
    for (Constant *Base : Operands[0][Lane % Operands[0].size()])
      for (Constant *Count : Operands[1][Lane % Operands[1].size()])
        if (Constant *Sum = offset(*Step, Base, Count); isPoison(Sum))
          Options = {Sum};
        else if (Options.empty() ||
                 (isDefined(Options[0]) && !is_contained(Options, Sum)))
          Options.push_back(Sum);
  }
  return Ending::Returns;
}

ValueSets Heap::observe(LLVMContext &Context) const {
  return map_to_vector<4>(Input.Allowed.Written, [&](uint64_t Address) {
    return byte(Address, Context);
  });
}

void Heap::scramble() {
  ++Input.Seed;
  Stored.clear();
}

} // namespace lanefold
