#include "runtime/ir/Instructions.h"

#include "runtime/Releases.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned FastMathShift = 6;
static_assert(Reassociate >> FastMathShift == FastMathFlags::AllowReassoc &&
              Approximate >> FastMathShift == FastMathFlags::ApproxFunc);

static bool canWrap(const Instruction &I) {
  return isa<OverflowingBinaryOperator, TruncInst>(I);
}

unsigned flagsOf(const Instruction &From) {
  unsigned Raw = From.getRawSubclassOptionalData();
  if (!Raw)
    return 0;
  if (isa<FPMathOperator>(From))
    return Raw << FastMathShift;
  if (canWrap(From))
    return (From.hasNoUnsignedWrap() ? NoUnsignedWrap : 0) |
           (From.hasNoSignedWrap() ? NoSignedWrap : 0);
  if (const auto *Offset = dyn_cast<GetElementPtrInst>(&From))
    return (Offset->isInBounds() ? InBounds : 0) |
           (Offset->hasNoUnsignedSignedWrap() ? NoSignedOffsetWrap : 0) |
           (Offset->hasNoUnsignedWrap() ? NoUnsignedWrap : 0);
  if (isa<PossiblyExactOperator>(From))
    return Exact;
  if (isa<PossiblyDisjointInst>(From))
    return Disjoint;
  if (isa<PossiblyNonNegInst>(From))
    return NonNegative;
  return isa<ICmpInst>(From) ? SameSign : 0;
}

void setFlags(Instruction &On, unsigned Flags) {
  Flags &= release::flagsAlike(On);
  if (!Flags)
    return;
  if (isa<FPMathOperator>(On)) {
    On.setHasAllowReassoc(Flags & Reassociate);
    On.setHasNoNaNs(Flags & NoNaNs);
    On.setHasNoInfs(Flags & NoInfinities);
    On.setHasNoSignedZeros(Flags & NoSignedZeros);
    On.setHasAllowReciprocal(Flags & Reciprocal);
    On.setHasAllowContract(Flags & Contract);
    On.setHasApproxFunc(Flags & Approximate);
  } else if (canWrap(On)) {
    On.setHasNoUnsignedWrap(Flags & NoUnsignedWrap);
    On.setHasNoSignedWrap(Flags & NoSignedWrap);
  } else if (auto *Offset = dyn_cast<GetElementPtrInst>(&On)) {
    GEPNoWrapFlags None = GEPNoWrapFlags::none();
    Offset->setNoWrapFlags(
        (Flags & InBounds ? GEPNoWrapFlags::inBounds() : None) |
        (Flags & NoSignedOffsetWrap ? GEPNoWrapFlags::noUnsignedSignedWrap()
                                    : None) |
        (Flags & NoUnsignedWrap ? GEPNoWrapFlags::noUnsignedWrap() : None));
  } else if (isa<PossiblyExactOperator>(On)) {
    On.setIsExact(Flags & Exact);
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(&On)) {
    Or->setIsDisjoint(Flags & Disjoint);
  } else if (isa<PossiblyNonNegInst>(On)) {
    On.setNonNeg(Flags & NonNegative);
  } else if (auto *Compare = dyn_cast<ICmpInst>(&On)) {
    release::setSameSign(*Compare, Flags & SameSign);
  }
}

Instruction *createInstruction(unsigned Opcode, unsigned Predicate,
                               ArrayRef<Value *> Operands, ArrayRef<int> Mask,
                               Type *Ty) {
  Value *A = Operands[0];
  switch (Opcode) {
  case Instruction::ShuffleVector:
    if (Operands.size() == 2)
      return new ShuffleVectorInst(A, Operands[1], Mask);
    return new ShuffleVectorInst(
        A, SmallVector<int>(
               cast<VectorType>(Ty)->getElementCount().getKnownMinValue(), 0));
  case Instruction::InsertElement:
    return InsertElementInst::Create(A, Operands[1], Operands[2]);
  case Instruction::ExtractElement:
    return ExtractElementInst::Create(A, Operands[1]);
  case Instruction::Select:
    return SelectInst::Create(A, Operands[1], Operands[2]);
  case Instruction::Load:
    return new LoadInst(Ty, A, "", /*isVolatile=*/false, Align(1));
  case Instruction::Store:
    return new StoreInst(A, Operands[1], /*isVolatile=*/false, Align(1));
  case Instruction::GetElementPtr: {
    Type *Byte = Type::getInt8Ty(Ty->getContext());
    uint64_t Stride = Operands.size() == 2
                          ? 1
                          : cast<ConstantInt>(Operands[2])->getLimitedValue();
    return GetElementPtrInst::Create(
        Stride == 1 ? Byte : ArrayType::get(Byte, Stride), A, Operands[1]);
  }
  case Instruction::Freeze:
    return new FreezeInst(A);
  case Instruction::FNeg:
    return UnaryOperator::CreateFNeg(A);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return CmpInst::Create(static_cast<Instruction::OtherOps>(Opcode),
                           static_cast<CmpInst::Predicate>(Predicate), A,
                           Operands[1]);
  default:
    if (Instruction::isCast(Opcode))
      return CastInst::Create(static_cast<Instruction::CastOps>(Opcode), A, Ty);
    return BinaryOperator::Create(static_cast<Instruction::BinaryOps>(Opcode),
                                  A, Operands[1]);
  }
}

FunctionType *signatureOf(Type *Result, ArrayRef<Value *> Arguments) {
  return FunctionType::get(
      Result, map_to_vector(Arguments, [](Value *V) { return V->getType(); }),
      false);
}

Type *returnTypeOf(Intrinsic::ID Id, int Field, Type *Ty,
                   ArrayRef<Value *> Arguments) {
  if (Field < 0)
    return Ty;
  SmallVector<Intrinsic::IITDescriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(Id, Table);
  if (Table[0].Kind != Intrinsic::IITDescriptor::Struct ||
      static_cast<unsigned>(Field) >= Table[0].Struct_NumElements)
    return nullptr;
  // The other results are like this one, like an argument, or flags.
  SmallVector<Type *> Others{Ty, CmpInst::makeCmpResultType(Ty)};
  append_range(Others, signatureOf(Ty, Arguments)->params());
  for (Type *Other : Others) {
    SmallVector<Type *> Fields(Table[0].Struct_NumElements, Other), Overloads;
    Fields[Field] = Ty;
    Type *Whole = StructType::get(Ty->getContext(), Fields);
    if (Intrinsic::getIntrinsicSignature(Id, signatureOf(Whole, Arguments),
                                         Overloads))
      return Whole;
  }
  return nullptr;
}

Function *declareIntrinsic(Module &In, Intrinsic::ID Id,
                           FunctionType *Signature) {
  SmallVector<Type *> Overloads;
  Intrinsic::getIntrinsicSignature(Id, Signature, Overloads);
  return release::getOrInsertDeclaration(&In, Id, Overloads);
}

std::optional<APInt> bitsOf(const Constant &Lane) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&Lane))
    return Integer->getValue();
  if (const auto *Float = dyn_cast<ConstantFP>(&Lane))
    return Float->getValue().bitcastToAPInt();
  if (isa<ConstantPointerNull>(Lane))
    return APInt::getZero(64);
  return std::nullopt;
}

Constant *constantFromBits(Type *Element, const APInt &Bits) {
  if (Element->isIntegerTy())
    return ConstantInt::get(Element, Bits);
  if (Element->isPointerTy())
    return Constant::getNullValue(Element);
  return ConstantFP::get(Element, APFloat(Element->getFltSemantics(), Bits));
}

Value *fixedArgument(LLVMContext &Context, unsigned Bits, int64_t Number,
                     StringRef Text) {
  if (!Bits)
    return MetadataAsValue::get(Context, MDString::get(Context, Text));
  return ConstantInt::get(Context, APInt(64, Number).sextOrTrunc(Bits));
}

bool hasSpelling(StringRef Callee) {
  // A release that lacks llvm.a.b may take it for an overload of llvm.a.
  return !Callee.starts_with("llvm.") ||
         (Intrinsic::getBaseName(release::lookupIntrinsicID(Callee)) ==
              Callee &&
          release::definesAlike(Callee));
}

Value *strideOf(const Instruction &Offset) {
  Type *Element = cast<GetElementPtrInst>(Offset).getSourceElementType();
  return ConstantInt::get(
      Type::getInt64Ty(Offset.getContext()),
      Offset.getDataLayout().getTypeAllocSize(Element).getFixedValue());
}

/// Only LLVM's own masked accesses take their alignment from an attribute. A
/// new `vp` access must have one, or it would claim that of its type.
static std::optional<unsigned> alignedArgument(const Instruction &Access) {
  switch (Intrinsic::ID Id = cast<CallInst>(Access).getIntrinsicID()) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_gather:
    return 0;
  case Intrinsic::masked_store:
  case Intrinsic::masked_scatter:
    return 1;
  default:
    return VPIntrinsic::getMemoryPointerParamPos(Id);
  }
}

Align alignmentOf(const Instruction &Access) {
  if (const auto *Load = dyn_cast<LoadInst>(&Access))
    return Load->getAlign();
  if (const auto *Store = dyn_cast<StoreInst>(&Access))
    return Store->getAlign();
  std::optional<unsigned> Pointer = alignedArgument(Access);
  return Pointer ? cast<CallInst>(Access).getParamAlign(*Pointer).valueOrOne()
                 : Align(1);
}

void setAlignment(Instruction &Access, Align Known) {
  if (auto *Load = dyn_cast<LoadInst>(&Access))
    Load->setAlignment(Known);
  else if (auto *Store = dyn_cast<StoreInst>(&Access))
    Store->setAlignment(Known);
  else if (std::optional<unsigned> Pointer = alignedArgument(Access))
    cast<CallInst>(Access).addParamAttr(
        *Pointer, Attribute::getWithAlignment(Access.getContext(), Known));
}

bool keepsDenormals(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE() &&
         F.getDenormalModeRaw() == DenormalMode::getIEEE();
}

bool isAboutPassing(Attribute Given) {
  return Given.hasAttribute(Attribute::ZExt) ||
         Given.hasAttribute(Attribute::SExt) ||
         Given.hasAttribute(Attribute::InReg);
}

bool isInherent(Attribute OnResult, bool OfIntrinsic) {
  return OfIntrinsic && OnResult.hasAttribute(Attribute::Range);
}

bool isAboutAccess(Attribute Given) {
  return !Given.isStringAttribute() &&
         is_contained({"readonly", "writeonly", "nocapture", "captures"},
                      Attribute::getNameFromAttrKind(Given.getKindAsEnum()));
}

/// What says only which accesses may alias says nothing of a value.
static bool hasValueMetadata(const Instruction &I) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  I.getAllMetadataOtherThanDebugLoc(All);
  return any_of(make_first_range(All), [](unsigned Kind) {
    return !is_contained({LLVMContext::MD_tbaa, LLVMContext::MD_alias_scope,
                          LLVMContext::MD_noalias,
                          LLVMContext::MD_access_group},
                         Kind);
  });
}

bool isAnnotated(const Instruction &I) {
  if (I.hasMetadataOtherThanDebugLoc() && hasValueMetadata(I))
    return true;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return false;
  const Function *Callee = Call->getCalledFunction();
  auto SaysMore = [&](AttributeSet Given) {
    return any_of(Given, [&](Attribute Stated) {
      return !Stated.hasAttribute(Attribute::ImmArg) &&
             !isAboutAccess(Stated) &&
             !(Stated.hasAttribute(Attribute::Alignment) && alignedArgument(I));
    });
  };
  for (AttributeList Given :
       {Call->getAttributes(),
        Callee ? Callee->getAttributes() : AttributeList()}) {
    // The first set is the function's.
    if (Given.getNumAttrSets() <= 1)
      continue;
    bool OfIntrinsic =
        Callee && Callee->isIntrinsic() && Given == Callee->getAttributes();
    if (!all_of(Given.getRetAttrs(), [&](Attribute OnResult) {
          return isInherent(OnResult, OfIntrinsic);
        }))
      return true;
    for (unsigned Position = 0; Position < Call->arg_size(); ++Position)
      if (SaysMore(Given.getParamAttrs(Position)))
        return true;
  }
  return false;
}

bool isPlainCall(const CallInst &Call) {
  return Call.getCalledFunction() && !Call.hasOperandBundles() &&
         !Call.isMustTailCall() && !Call.isConvergent() && !Call.isStrictFP() &&
         !Call.cannotDuplicate();
}

} // namespace lanefold
