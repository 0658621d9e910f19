// The part of FunctionReader that deals with addresses, loads and stores.

#include "verify/pair/FunctionReader.h"

#include "grammar/ir/Memory.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"

#include <numeric>

using namespace llvm;

namespace lanefold {

const Term &FunctionReader::elementPointer(const GetElementPtrInst &Step) {
  Fields Operands{&value(*Step.getPointerOperand())};
  unsigned Bits = Build.offsetBits(*Operands[0]);
  for (auto Index = gep_type_begin(Step); Index != gep_type_end(Step);
       ++Index) {
    if (StructType *Struct = Index.getStructTypeOrNull()) {
      uint64_t Member =
          cast<Constant>(Index.getOperand())->getUniqueInteger().getZExtValue();
      Operands.append(
          {&Build.size(Layout.getStructLayout(Struct)->getElementOffset(Member),
                       Bits),
           &Build.number(1, Bits)});
      continue;
    }
    if (Index.isVector() &&
        !Layout.typeSizeEqualsStoreSize(Index.getIndexedType()))
      unsupported(inQuotes(Step) + ", whose lanes have no addresses");
    Operands.append(
        {&value(*Index.getOperand()),
         &Build.size(Index.getSequentialElementStride(Layout), Bits)});
  }
  return Build.node({.Kind = Node::Offset, .Wrap = Step.getNoWrapFlags()},
                    Build.type(Step), Operands);
}

/// A local starts out undef, and is poison outside its lifetime.
void FunctionReader::setLifetime(const AllocaInst &Local, const Term &Pointer,
                                 bool Starts) {
  Now.Memory = &Build.nextMemory(
      {Node::Fill},
      {Now.Memory, &Pointer,
       &Build.size(*Local.getAllocationSize(Layout), Build.offsetBits(Pointer)),
       &Build.splat(Now.Memory->Ty, Starts ? Expr::Undef : Expr::Poison)});
  if (Starts && Current == &Local)
    return;
  Now.Memory =
      &Build.nextMemory({Node::Lifetime, Starts}, {Now.Memory, &Pointer});
  Build.run().EndsLifetimes = true;
}

const Term &FunctionReader::allocate(const AllocaInst &Local) {
  std::optional<TypeSize> Bytes = Local.getAllocationSize(Layout);
  if (!Bytes || Local.isUsedWithInAlloca() || Local.isSwiftError())
    unsupported(inQuotes(Local));
  const Term &Pointer = Build.pointerTo(
      Build.addObject({"%" + Local.getName().str(), FirstLocalObject, Bytes,
                       Local.getAlign().value()}),
      Build.type(Local));
  setLifetime(Local, Pointer, none_of(Local.users(), [](const User *Marker) {
                const auto *Call = dyn_cast<IntrinsicInst>(Marker);
                return Call &&
                       Call->getIntrinsicID() == Intrinsic::lifetime_start;
              }));
  return Pointer;
}

void FunctionReader::checkAccess(const Term &Pointer, const Term &Bytes,
                                 uint64_t Alignment, bool Writes, Type Lanes,
                                 const Term *Mask) {
  Fields Operands{Now.Memory, &Pointer, &Bytes};
  if (Mask)
    Operands.push_back(Mask);
  check({.Kind = Node::Faults, .Alignment = Alignment, .Writes = Writes}, Lanes,
        Operands);
}

void FunctionReader::noteLanes(Type Ty, bool Writes) {
  Scalar Lane = Build.pair().Elements[Ty.Element].Known.value_or(Scalar{});
  Execution &Run = Build.run();
  Run.CellBits = std::gcd(Run.CellBits, Lane.Bits);
  Run.HasTags |= Writes && (Lane.Kind == Scalar::Pointer || Lane.Bits % 8);
}

Fields FunctionReader::loadOrStore(const Instruction &I) {
  if (I.isVolatile() || I.isAtomic())
    unsupported(inQuotes(I));
  bool Writes = isa<StoreInst>(I);
  const Value &Address = *getLoadStorePointerOperand(&I);
  const Term &Pointer = value(Address);
  llvm::Type &Whole = *getLoadStoreType(&I);
  unsigned Bits = Build.offsetBits(Pointer);
  TypeSize Bytes = Layout.getTypeStoreSize(&Whole);
  checkAccess(Pointer, Build.size(Bytes, Bits),
              getLoadStoreAlignment(&I).value(), Writes);
  Found.Accesses.push_back(
      {&Address, Writes ? ModRefInfo::Mod : ModRefInfo::Ref});
  Build.noteAccess(Pointer);

  Fields Values = Writes ? fields(*I.getOperand(0)) : Fields();
  if (Writes && Whole.isAggregateType())
    Now.Memory = &Build.nextMemory(
        {Node::Fill}, {Now.Memory, &Pointer, &Build.size(Bytes, Bits),
                       &Build.splat(Now.Memory->Ty, Expr::Undef)});
  for (auto [Position, Field] : enumerate(fieldsOf(Whole, Layout))) {
    if (!Field.Offset)
      unsupported(inQuotes(I));
    const Term *At = &Pointer;
    if (*Field.Offset)
      At = &Build.node(
          {Node::Offset}, Pointer.Ty,
          {At, &Build.number(*Field.Offset, Bits), &Build.number(1, Bits)});
    Type Ty = Build.type(*Field.Ty, I);
    noteLanes(Ty, Writes);
    if (Writes)
      Now.Memory =
          &Build.nextMemory({Node::Store}, {Now.Memory, At, Values[Position]});
    else
      Values.push_back(&Build.node({Node::Load}, Ty, {Now.Memory, At}));
  }
  if (!Writes)
    return Values;
  if (!isLocal(Address))
    Build.noteWrite(Pointer, Bytes, Which,
                    Whole.isFPOrFPVectorTy() || Whole.isIntOrIntVectorTy()
                        ? std::optional(Values[0]->Ty)
                        : std::nullopt);
  return {};
}

void FunctionReader::blockWrite(const MemIntrinsic &Write,
                                PairBuilder::OperandReader ReadOperand) {
  const Term &To = ReadOperand(*Write.getRawDest());
  const Term *Bytes = &defined(ReadOperand(*Write.getLength()));
  unsigned Bits = Build.offsetBits(To);
  const auto *Known = dyn_cast<ConstantInt>(Write.getLength());
  if (Known && Known->getValue().isIntN(Bits))
    Bytes = &Build.number(Known->getZExtValue(), Bits);
  else if (Build.lanesOf(*Bytes).Bits < Bits)
    Bytes = &Build.apply(Instruction::ZExt, 0, Bytes,
                         Build.withLanes({}, Scalar::integer(Bits)));
  if (Write.isVolatile() || Build.lanesOf(*Bytes).Bits != Bits)
    unsupported(inQuotes(Write));
  checkAccess(To, *Bytes, Write.getDestAlign().valueOrOne().value(), true);
  Found.Accesses.push_back({Write.getRawDest(), ModRefInfo::Mod});
  Build.noteAccess(To);
  if (!isLocal(*Write.getRawDest()))
    Build.noteWrite(
        To,
        Known ? std::optional(TypeSize::getFixed(Known->getZExtValue()))
              : std::nullopt,
        Which);

  const Term &From = ReadOperand(*Write.getArgOperand(1));
  const auto *Transfer = dyn_cast<MemTransferInst>(&Write);
  if (Transfer) {
    if (Build.offsetBits(From) != Bits)
      unsupported(inQuotes(Write));
    checkAccess(From, *Bytes, Transfer->getSourceAlign().valueOrOne().value(),
                false);
    Found.Accesses.push_back({Transfer->getRawSource(), ModRefInfo::Ref});
    Build.run().HasTags = true;
  }
  if (isa<MemCpyInst>(Write))
    check({Node::Overlaps}, {}, {&To, &From, Bytes});
  Now.Memory = &Build.nextMemory({Transfer ? Node::Copy : Node::Fill},
                                 {Now.Memory, &To, Bytes, &From});
}

/// The declaration says which lanes are touched and where. A load's definition
/// gets what lies there as one more operand.
Fields FunctionReader::declaredAccess(const CallInst &Call, Term &Applied) {
  const MemoryAccess &Access = Applied.Op->Access;
  const auto *Address = find_if(Call.args(), [](const Value *Given) {
    return Given->getType()->isPtrOrPtrVectorTy();
  });
  int Position = pointerOperand(*Applied.Op);
  unsigned LaneBits = Build.lanesOf(Applied).Bits;
  if (Position < 0 || Address == Call.arg_end() || LaneBits % 8)
    unsupported(inQuotes(Call));
  const Term &Pointer = Build.node({Node::Accessed},
                                   {Access.Consecutive ? 0 : Applied.Ty.Shape,
                                    Applied.Operands[Position]->Ty.Element},
                                   &Applied);
  const Term *Mask =
      Access.When ? &Build.node({Node::Enabled},
                                Build.withLanes(Applied.Ty, Scalar::integer(1)),
                                &Applied)
                  : nullptr;
  bool Writes = stores(Applied);
  MaybeAlign Alignment = Call.getParamAlign(Call.getArgOperandNo(Address));
  if (!Alignment && isa<VPIntrinsic>(Call))
    unsupported(inQuotes(Call) + ", which states no alignment");
  checkAccess(Pointer, Build.number(LaneBits / 8, Build.offsetBits(Pointer)),
              Alignment.valueOrOne().value(), Writes, Applied.Ty, Mask);
  Found.Accesses.push_back(
      {*Address, Writes ? ModRefInfo::Mod : ModRefInfo::Ref});
  Build.noteAccess(Pointer);

  if (!Writes) {
    const Term &Loaded =
        Build.node({Node::Load}, Applied.Ty, {Now.Memory, &Pointer});
    Term &Whole = Build.pair().newTerm(Term::Apply, Applied.Ty, {});
    unsigned Id = Whole.Id;
    Whole = Applied;
    Whole.Id = Id;
    Whole.Operands.push_back(&Loaded);
    return {&Whole};
  }
  Fields Operands{Now.Memory, &Pointer, &Applied};
  if (Mask)
    Operands.push_back(Mask);
  Now.Memory = &Build.nextMemory({Node::Store}, Operands);
  unsigned Scale = Build.scales()[Applied.Ty.Shape],
           Lanes = Scale ? Scale : Build.pair().Shapes[Applied.Ty.Shape].Known;
  if (!isLocal(**Address))
    Build.noteWrite(Pointer,
                    Access.Consecutive
                        ? TypeSize::get(LaneBits / 8 * Lanes, Scale)
                        : TypeSize::getFixed(LaneBits / 8),
                    Which, Applied.Ty);
  return {Now.Memory};
}

} // namespace lanefold
