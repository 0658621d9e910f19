#include "runtime/ir/Memory.h"

#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefold {

/// Past these, memory counts as overwritten.
constexpr unsigned FarthestLoad = 1024, MostWritersPassed = 16;

bool hasProvedOffsets(Type *Pointer, unsigned IndexWidth,
                      const DataLayout &Layout) {
  return Layout.getIndexTypeSizeInBits(Pointer) >=
         std::max(FewestOffsetBits, IndexWidth);
}

Refusal checkAddressing(const Instruction &I, const OperationInfo &Info,
                        const BindingInfo &Spelling) {
  if (I.isVolatile() || I.isAtomic())
    return "it is volatile or atomic";
  if (I.hasMetadata(LLVMContext::MD_nontemporal))
    return "it is nontemporal";
  const auto *Step = dyn_cast<GetElementPtrInst>(&I);
  if (Step && Info.Arity == 2)
    return "that operation is only built";
  if (Step && (Step->getNumIndices() != 1 ||
               Step->getSourceElementType()->isScalableTy()))
    return "it does not have one index, into elements of a fixed size";
  if (!hasProvedOffsets(operandOf(I, Spelling, Info.Access.Pointer)->getType(),
                        Step ? I.getOperand(1)->getType()->getScalarSizeInBits()
                             : 0,
                        I.getDataLayout()))
    return "offsets in its address space have too few bits";
  return nullptr;
}

const DataLayout &Memory::layout() const {
  return Nodes.function().getDataLayout();
}

void Memory::start(const Node *OnlyRoot) {
  Root = OnlyRoot;
  Scanned = Root ? cast<Instruction>(Root->IR) : nullptr;
  if (std::exchange(ScannedCount, 0)) {
    Writers.clear();
    WritersAfter.clear();
  }
  Executed.clear();
  if (Root && Nodes.info(*Root).Access.Kind)
    Executed.push_back(Root);
}

bool Memory::mayOverwrite(const Instruction &Writer,
                          const LoadInst &Load) const {
  const auto *Store = dyn_cast<StoreInst>(&Writer);
  if (!Store || !Store->isSimple())
    return true;
  const Value *Read = getUnderlyingObject(Load.getPointerOperand()),
              *Written = getUnderlyingObject(Store->getPointerOperand());
  if (Read != Written &&
      ((isIdentifiedObject(Read) && isIdentifiedObject(Written)) ||
       (isa<Argument>(Read) && isIdentifiedFunctionLocal(Written)) ||
       (isa<Argument>(Written) && isIdentifiedFunctionLocal(Read))))
    return false;
  TypeSize ReadBytes = layout().getTypeStoreSize(Load.getType()),
           WrittenBytes =
               layout().getTypeStoreSize(Store->getValueOperand()->getType());
  std::optional<int64_t> Ahead =
      Address(*Load.getPointerOperand(), layout())
          .distanceTo({*Store->getPointerOperand(), layout()});
  if (!Ahead || ReadBytes.isScalable() || WrittenBytes.isScalable())
    return true;
  return static_cast<uint64_t>(std::abs(*Ahead)) <
         (*Ahead < 0 ? WrittenBytes : ReadBytes).getFixedValue();
}

bool Memory::isUnclobbered(const Node &Access) {
  if (!Root || (Access.IR && Access.Block != Root->Block))
    return false;
  if (!Access.IR || is_contained(Executed, &Access))
    return true;
  const auto *I = cast<Instruction>(Access.IR);
  while (!WritersAfter.contains(I)) {
    if (!Scanned->getPrevNode() || ScannedCount >= FarthestLoad ||
        Writers.size() > MostWritersPassed)
      return false;
    Scanned = Scanned->getPrevNode();
    ScannedCount += !Scanned->isDebugOrPseudoInst();
    if (Scanned->isDebugOrPseudoInst())
      continue;
    if (Scanned->mayReadFromMemory())
      WritersAfter[Scanned] = Writers.size();
    if (Scanned->mayWriteToMemory() && !isa<AssumeInst>(Scanned))
      Writers.push_back(Scanned);
  }
  const auto *Load = dyn_cast<LoadInst>(I);
  if (any_of(ArrayRef(Writers).take_front(WritersAfter.lookup(I)),
             [&](const Instruction *Writer) {
               return !Load || mayOverwrite(*Writer, *Load);
             }))
    return false;
  Executed.push_back(&Access);
  return true;
}

std::optional<int64_t> Memory::distance(const Node &From,
                                        const Node &To) const {
  return Address(From, layout()).distanceTo({To, layout()});
}

bool Memory::isDereferenceable(const Node &Pointer, int64_t Bytes) const {
  return Root && Bytes > 0 && Bytes < FarthestDistance &&
         hasRunBefore(Pointer, *Root) &&
         hasProvedOffsets(Pointer.Ty, 0, layout()) &&
         isDereferenceableAndAlignedPointer(
             Pointer.IR, Align(1),
             APInt(layout().getIndexTypeSizeInBits(Pointer.Ty), Bytes),
             layout(), cast<Instruction>(Root->IR));
}

/// With no lane on, a masked access is defined however it is aligned.
static bool provesAlignment(const Instruction &Access) {
  if (isa<LoadInst, StoreInst>(Access))
    return true;
  const auto *Call = dyn_cast<IntrinsicInst>(&Access);
  Intrinsic::ID Id = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (Id != Intrinsic::masked_load && Id != Intrinsic::masked_store)
    return false;
  const auto *Mask = dyn_cast<Constant>(
      Call->getArgOperand(Id == Intrinsic::masked_load ? 1 : 2));
  if (!Mask || Mask->isAllOnesValue())
    return Mask;
  const auto *Lanes = dyn_cast<ConstantVector>(Mask);
  return Lanes && any_of(Lanes->operand_values(), [](const Value *On) {
           return cast<Constant>(On)->isOneValue();
         });
}

Align Memory::alignment(const Node &Pointer) const {
  Align Known =
      Pointer.IR ? Pointer.IR->getPointerAlignment(layout()) : Align(1);
  Address Here(Pointer, layout());
  for (const Node *Access : Executed) {
    const auto &I = *cast<Instruction>(Access->IR);
    Align Claimed(uint64_t{1} << Access->AlignmentLog);
    if (Claimed <= Known || !provesAlignment(I))
      continue;
    if (std::optional<int64_t> Distance =
            Here.distanceTo({*operandOf(I, *Access->Spelling,
                                        Nodes.info(*Access).Access.Pointer),
                             layout()}))
      Known = std::max(Known, commonAlignment(Claimed, std::abs(*Distance)));
  }
  return Known;
}

Refusal Memory::admit(Node &New) const {
  if (!Root)
    return "memory is not the same at each instruction that is replaced";
  // A sanitizer must see the accesses that the program makes, and no others.
  for (Attribute::AttrKind Sanitizer :
       {Attribute::SanitizeAddress, Attribute::SanitizeHWAddress,
        Attribute::SanitizeMemory, Attribute::SanitizeMemTag,
        Attribute::SanitizeThread})
    if (Nodes.function().hasFnAttribute(Sanitizer))
      return "the function is sanitized, and so keeps its loads and stores";
  const OperationInfo &Info = Nodes.info(New);
  const Node &Pointer = *New.Operands[Info.Access.Pointer];
  if (!hasProvedOffsets(Pointer.Ty, 0, layout()))
    return "offsets in its address space have too few bits";
  New.AlignmentLog = Info.Access.Consecutive ? Log2(alignment(Pointer)) : 0;

  // The same lanes at the same addresses are aligned as they were.
  auto IsAlike = [&](const Node &Old) {
    return Old.Spelling == New.Spelling && Old.Ty == New.Ty &&
           all_of(seq<unsigned>(Info.Arity), [&](unsigned Position) {
             const Node &Operand = *New.Operands[Position];
             return Operand.Ty == New.Ty ||
                    Operand.IR == operandOf(*cast<Instruction>(Old.IR),
                                            *Old.Spelling, Position);
           });
  };
  for (const Node *Old : Executed)
    if (IsAlike(*Old))
      New.AlignmentLog = std::max(New.AlignmentLog, Old->AlignmentLog);
  return nullptr;
}

} // namespace lanefold
