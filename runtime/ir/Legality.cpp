#include "runtime/ir/Legality.h"

#include "runtime/Releases.h"
#include "runtime/ir/Instructions.h"
#include "runtime/ir/Memory.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefold {

constexpr Refusal LacksFeature = "the function lacks a feature that it needs";

Refusal checkEffects(const Function &Callee, const CallInst *Call,
                     const OperationInfo &Info) {
  auto Has = [&](Attribute::AttrKind Kind) {
    return Call ? Call->hasFnAttr(Kind) : Callee.hasFnAttribute(Kind);
  };
  if (Has(Attribute::Convergent) || Has(Attribute::NoDuplicate) ||
      Has(Attribute::NoReturn) || Has(Attribute::ReturnsTwice) ||
      (Call && !isPlainCall(*Call)))
    return "an attribute or an operand bundle ties the call to its place";
  if (Info.Access.Kind)
    return hasOnlyAccess(Call ? Call->getMemoryEffects()
                              : Callee.getMemoryEffects(),
                         Info.stores()) &&
                   (Callee.isIntrinsic() ||
                    (Has(Attribute::WillReturn) && Has(Attribute::NoUnwind)))
               ? nullptr
               : "the callee may do more than its operation says; declare it "
                 "nounwind, willreturn, and memory(argmem: read) or "
                 "memory(argmem: write)";
  if (Call ? Call->doesNotAccessMemory() : Callee.doesNotAccessMemory())
    return nullptr;
  // Where the module says nothing, a definition that gives the whole result is
  // trusted to be all that the function does.
  bool MayAccess = Has(Attribute::Memory) || Callee.isIntrinsic() ||
                   Info.Opaque ||
                   any_of(Callee.getFunctionType()->params(),
                          [](Type *Ty) { return Ty->isPtrOrPtrVectorTy(); }) ||
                   any_of(instructions(Callee), [](const Instruction &I) {
                     return I.mayReadFromMemory() || I.mayHaveSideEffects();
                   });
  return MayAccess ? "the callee may touch memory; if it does not, declare it "
                     "memory(none)"
                   : nullptr;
}

void Legality::start() {
  Verified.clear();
  IntrinsicAttributes.clear();
  ImplementsOperation.reset();
  Funclets.clear();
}

Legality::NodeList Legality::operandsAndResult(const Node &New) const {
  NodeList All(New.Operands, New.Operands + Nodes.info(New).Arity);
  All.push_back(&New);
  return All;
}

Refusal Legality::check(Node &New, const Node &Root) {
  const BindingInfo &Spelling = *New.Spelling;
  if (Spelling.Only && !Spelling.Only(&New))
    return OtherTypes;
  if (Spelling.Callee && !Nodes.intrinsic(Spelling) &&
      !hasSpelling(Spelling.Callee))
    return "this release of LLVM lacks it, or defines it otherwise";
  if (any_of(Spelling.Arguments, [&](const BindingInfo::Argument &Passed) {
        return Passed.IsConstant &&
               New.Operands[Passed.Operand]->Form != Node::Constant;
      }))
    return "an argument that must be a constant is not";
  if (Refusal Why = Spelling.Opcode             ? checkInstruction(New)
                    : Nodes.intrinsic(Spelling) ? checkIntrinsic(New, Root)
                                                : checkFunction(New, Root))
    return Why;
  if (Refusal Why = checkFloatingPoint(New, Root))
    return Why;
  return checkVectorTypes(New);
}

/// A user's operation may have other types than the instruction that spells it.
Refusal Legality::checkInstruction(const Node &New) const {
  const OperationInfo &Info = Nodes.info(New);
  unsigned Opcode = New.Spelling->Opcode;
  const Node &First = *New.Operands[0], &Last = *New.Operands[Info.Arity - 1];
  auto IsIndex = [](const Node &Index) {
    return !Index.Shape && Index.Kind == IntegerKind;
  };
  auto IsValid = [&] {
    switch (Opcode) {
    case Instruction::ShuffleVector:
      if (!First.Shape || First.Ty != Last.Ty || First.Element != New.Element ||
          !New.Shape || (New.Shape < 0) != (First.Shape < 0))
        return false;
      return !Info.HasMask ||
             (New.Shape > 0 && isMaskBelow(New.mask(), 2 * First.length()));
    case Instruction::InsertElement:
      return First.Shape && First.Ty == New.Ty &&
             New.Operands[1]->Ty == New.Element && IsIndex(Last);
    case Instruction::ExtractElement:
      return First.Shape && First.Element == New.Ty && IsIndex(Last);
    case Instruction::Select:
      return First.Element->isIntegerTy(1) &&
             (!First.Shape || First.Shape == New.Shape) &&
             New.Operands[1]->Ty == New.Ty && Last.Ty == New.Ty;
    case Instruction::ICmp:
    case Instruction::FCmp:
      return First.Ty == Last.Ty && New.Shape == First.Shape &&
             New.Element->isIntegerTy(1) &&
             (First.Kind == FloatKind) == (Opcode == Instruction::FCmp);
    case Instruction::Load:
    case Instruction::Store:
      return Last.Ty->isPointerTy() &&
             (Opcode == Instruction::Load || First.Ty == New.Ty);
    case Instruction::GetElementPtr: {
      const Node &Count = *New.Operands[1];
      return First.Kind == PointerKind && Count.Kind == IntegerKind &&
             Last.Index >= 0 && First.Element == New.Element &&
             (!First.Shape || !Count.Shape || First.Shape == Count.Shape) &&
             New.Shape == (First.Shape ? First.Shape : Count.Shape) &&
             hasProvedOffsets(First.Ty, Info.Arity == 2 ? 0 : Count.Bits,
                              Nodes.function().getDataLayout());
    }
    case Instruction::Freeze:
      return First.Ty == New.Ty;
    case Instruction::FNeg:
    case Instruction::FAdd:
    case Instruction::FSub:
    case Instruction::FMul:
    case Instruction::FDiv:
    case Instruction::FRem:
      return New.Kind == FloatKind && First.Ty == New.Ty && Last.Ty == New.Ty;
    default:
      // Fits has compared the sizes, and a pointer's is not known.
      if (New.Op == Nodes.Rules.Bitcast)
        return New.Kind != PointerKind && First.Kind != PointerKind;
      if (Instruction::isCast(Opcode))
        return CastInst::castIsValid(static_cast<Instruction::CastOps>(Opcode),
                                     First.Ty, New.Ty);
      return New.Kind == IntegerKind && First.Ty == New.Ty && Last.Ty == New.Ty;
    }
  };
  return IsValid() ? nullptr : OtherTypes;
}

/// The verifier has conditions of its own for many intrinsics, and for calling
/// conventions. So it is shown the call, in a module of its own.
bool Legality::passesVerifier(const Node &New) {
  SmallVector<Value *, 4> Arguments = knownArguments(New);
  FunctionType *Signature = Nodes.signature(New);
  if (Verified.contains({New.Spelling, Signature}))
    return true;
  Module Scratch("", New.Ty->getContext());
  Scratch.setDataLayout(Nodes.function().getDataLayout());
  auto Declare = [&](FunctionType *Ty) {
    return Function::Create(Ty, Function::ExternalLinkage, "", Scratch);
  };
  // Only an intrinsic can take metadata.
  SmallVector<Type *, 4> Parameters(Signature->params());
  std::replace(Parameters.begin(), Parameters.end(),
               Type::getMetadataTy(Scratch.getContext()), New.Ty);
  Function *Caller = Declare(FunctionType::get(Signature->getReturnType(),
                                               Parameters, false)),
           *Callee = nullptr;
  if (New.Callee)
    (Callee = Declare(Signature))->setCallingConv(New.Callee->getCallingConv());
  else
    Callee =
        declareIntrinsic(Scratch, Nodes.intrinsic(*New.Spelling), Signature);
  bool TypesDecide = true;
  for (Argument &Formal : Caller->args())
    if (!Callee->hasParamAttribute(Formal.getArgNo(), Attribute::ImmArg) &&
        !isa<MetadataAsValue>(Arguments[Formal.getArgNo()]))
      Arguments[Formal.getArgNo()] = &Formal;
    else if (!isa<ConstantInt, ConstantFP, MetadataAsValue>(
                 Arguments[Formal.getArgNo()]))
      return false;
    else if (New.Spelling->Arguments[Formal.getArgNo()].Operand >= 0)
      TypesDecide = false;
  BasicBlock *Body = BasicBlock::Create(Scratch.getContext(), "", Caller);
  CallInst *Call = CallInst::Create(Callee, Arguments, "", Body);
  Call->setCallingConv(Callee->getCallingConv());
  ReturnInst::Create(Scratch.getContext(),
                     Nodes.info(New).stores() ? nullptr : Call, Body);
  if (verifyFunction(*Caller))
    return false;
  if (TypesDecide)
    Verified.insert({New.Spelling, Signature});
  return true;
}

/// An attribute such as `noundef` or `range` makes a call undefined, or its
/// result poison, where the operation is not.
Refusal Legality::checkAttributes(const Node &New, AttributeList Attributes,
                                  const Node &Root) const {
  if (!all_of(Attributes.getRetAttrs(), [&](Attribute OnResult) {
        return isAboutPassing(OnResult) || isInherent(OnResult, !New.Callee);
      }))
    return "an attribute of the callee restricts its result";
  for (auto [Position, Passed] : enumerate(New.Spelling->Arguments)) {
    AttributeSet Given = Attributes.getParamAttrs(Position);
    if (Given.hasAttribute(Attribute::ImmArg))
      continue;
    const Node *Operand =
        Passed.Operand < 0 ? nullptr : New.Operands[Passed.Operand];
    auto Holds = [&](Attribute Required) {
      return isAboutPassing(Required) ||
             (Nodes.info(New).Access.Kind && isAboutAccess(Required)) ||
             (Required.hasAttribute(Attribute::NoUndef) &&
              (!Operand || (hasRunBefore(*Operand, Root) &&
                            isGuaranteedNotToBeUndefOrPoison(Operand->IR))));
    };
    if (!all_of(Given, Holds))
      return "an argument may not satisfy an attribute of the callee";
  }
  return nullptr;
}

/// A call on only some paths may be behind a test of the processor or its mode,
/// and one that is not used may never be compiled.
bool Legality::hasCalled(const Function *Callee, const Node &Root) {
  return Callee && any_of(Nodes.calls(), [&](const Node *Call) {
           return Call->Callee == Callee && Call->IR &&
                  !Call->IR->use_empty() &&
                  (Call == &Root || Nodes.dominators().dominates(
                                        Call->IR, cast<Instruction>(Root.IR)));
         });
}

Refusal Legality::checkIntrinsic(Node &New, const Node &Root) {
  Module &Whole = *Nodes.function().getParent();
  Intrinsic::ID Id = Nodes.intrinsic(*New.Spelling);
  FunctionType *Signature = Nodes.signature(New);
  SmallVector<Type *> Overloads;
  if (!Signature || !Intrinsic::getIntrinsicSignature(Id, Signature, Overloads))
    return OtherTypes;
  auto [Entry, IsNew] = IntrinsicAttributes.try_emplace({Id, Signature});
  if (IsNew)
    Entry->second = release::intrinsicAttributes(Id, Signature);
  AttributeList Attributes = Entry->second;
  if (Attributes.hasFnAttr(Attribute::Convergent) ||
      !(Nodes.info(New).Access.Kind ||
        Attributes.getMemoryEffects().doesNotAccessMemory()))
    return "the intrinsic has effects";
  if (Refusal Why = checkAttributes(New, Attributes, Root))
    return Why;

  const char *Needs = New.Spelling->Feature;
  Refusal Why = release::isTargetIntrinsic(Id) ? checkTargetIntrinsic(New)
                : Needs && !Machine.hasFeatures(Needs) ? LacksFeature
                                                       : nullptr;
  if (Why && !hasCalled(Whole.getFunction(Intrinsic::getName(
                            Id, Overloads, &Whole, Signature)),
                        Root))
    return Why;
  return passesVerifier(New) ? nullptr : "the verifier rejects the call";
}

/// In streaming mode AArch64 loses NEON and part of SVE, and gains SME.
static bool suitsStreamingMode(const Function &F, StringRef Needs,
                               Target &Machine) {
  bool Streams = F.hasFnAttribute("aarch64_pstate_sm_enabled") ||
                 F.hasFnAttribute("aarch64_pstate_sm_body");
  if (Needs.contains("sme") || Needs.contains("ssve"))
    return Streams;
  return (!Streams && !F.hasFnAttribute("aarch64_pstate_sm_compatible")) ||
         Machine.hasFeatures("sme-fa64");
}

/// The backend legalizes none of these: it has a pattern for the call as it
/// stands, or it aborts.
Refusal Legality::checkTargetIntrinsic(const Node &New) {
  const BindingInfo &Spelling = *New.Spelling;
  const Function &F = Nodes.function();
  if (architectureOf(Spelling.Callee) !=
      Triple::getArchTypePrefix(Machine.triple().getArch()))
    return "it is an intrinsic of another architecture";
  if (!Spelling.Feature)
    return "its spelling does not say with 'needs' which features it takes";
  if (!Machine.hasFeatures(Spelling.Feature))
    return LacksFeature;
  if (!suitsStreamingMode(F, Spelling.Feature, Machine))
    return "the function may run in the wrong streaming mode for it";

  constexpr unsigned WidestPromoted = 32, SveBlockBits = 128;
  bool NamesLengths = Spelling.Names == BindingInfo::WholeTypes,
       AllScalable = true;
  for (const Node *Value : operandsAndResult(New)) {
    bool IsPromoted = !Value->Shape && Value->Kind == IntegerKind &&
                      Value->Bits <= WidestPromoted;
    if (!IsPromoted && !Machine.info().isTypeLegal(Value->Ty))
      return "the function has no register for one of its types";
    // SVE's intrinsics take only vectors that fill a register.
    AllScalable &=
        !Value->Shape || (Value->Shape < 0 &&
                          (!Machine.triple().isAArch64() || Value->Bits == 1 ||
                           -Value->Shape * Value->Bits == SveBlockBits));
  }
  if (Intrinsic::isOverloaded(Nodes.intrinsic(Spelling)) && !NamesLengths &&
      !(Spelling.Names == BindingInfo::ElementTypes && AllScalable))
    return "the intrinsic is overloaded, and its spelling does not say with "
           "'for' at which types the target has it";
  return nullptr;
}

/// Whether the function is one that spells an operation, or may be called by
/// one. A call made there could come back to it for ever.
bool Legality::implementsOperation() {
  if (ImplementsOperation)
    return *ImplementsOperation;
  SetVector<const Value *> Reaching;
  Reaching.insert(&Nodes.function());
  for (size_t Next = 0; Next < Reaching.size(); ++Next) {
    if (Nodes.spellsOperation(Reaching[Next]->getName()))
      return *(ImplementsOperation = true);
    for (const User *Referrer : Reaching[Next]->users()) {
      const auto *I = dyn_cast<Instruction>(Referrer);
      Reaching.insert(I ? I->getFunction() : Referrer);
    }
  }
  return *(ImplementsOperation = false);
}

bool Legality::isInFunclet(BasicBlock *Block) {
  Function &F = Nodes.function();
  if (!F.hasPersonalityFn() ||
      !isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return false;
  if (Funclets.empty())
    Funclets = colorEHFunclets(F);
  return any_of(Funclets[Block],
                [](BasicBlock *Entry) { return !Entry->isEntryBlock(); });
}

/// These attributes decide in which registers a vector is passed.
static bool passVectorsAlike(const Function &Caller, const Function &Callee) {
  constexpr StringLiteral Width = "min-legal-vector-width";
  constexpr uint64_t AlwaysLegal = 256;
  for (StringRef Name : {"target-cpu", "target-features", "use-soft-float"})
    if (Callee.hasFnAttribute(Name) &&
        Callee.getFnAttribute(Name) != Caller.getFnAttribute(Name))
      return false;
  uint64_t Widest = std::max(
      AlwaysLegal, Caller.getFnAttributeAsParsedInteger(Width, UINT64_MAX));
  return all_of(Callee.getFunctionType()->subtypes(), [&](Type *Ty) {
    return Ty->getPrimitiveSizeInBits().getKnownMinValue() <= Widest;
  });
}

Refusal Legality::checkFunction(Node &New, const Node &Root) {
  Function &F = Nodes.function();
  Function *Callee = F.getParent()->getFunction(New.Spelling->Callee);
  Type *Returned = Nodes.resultType(New);
  if (auto *Several = Callee && isOneOfSeveralResults(New)
                          ? dyn_cast<StructType>(Callee->getReturnType())
                          : nullptr;
      Several && Several->indexValid(New.Spelling->Field) &&
      Several->getElementType(New.Spelling->Field) == New.Ty)
    Returned = Several;
  if (!Callee || isOneOfSeveralResults(New) != Returned->isStructTy() ||
      Callee->getFunctionType() != signatureOf(Returned, knownArguments(New)))
    return "the module does not declare the callee with these types";
  New.Callee = Callee;
  if (Refusal Why = checkEffects(*Callee, nullptr, Nodes.info(New)))
    return Why;
  if (Refusal Why = checkAttributes(New, Callee->getAttributes(), Root))
    return Why;
  if (implementsOperation())
    return "the function is part of how an operation is implemented";
  if (isInFunclet(Root.Block))
    return "a call in a funclet needs an operand bundle";
  const char *Needs = New.Spelling->Feature;
  Refusal Why = Needs && !Machine.hasFeatures(Needs) ? LacksFeature
                : !passVectorsAlike(F, *Callee)
                    ? "the callee is compiled for another target"
                    : nullptr;
  if (Why && !hasCalled(Callee, Root))
    return Why;
  return passesVerifier(New) ? nullptr : "the callee cannot be called";
}

Refusal Legality::checkFloatingPoint(const Node &New, const Node &Root) {
  const Function &F = Nodes.function();
  if (!Nodes.info(New).Rounds)
    return nullptr;
  if (F.hasFnAttribute(Attribute::StrictFP))
    return "the function is strictfp";

  // These vector units flush denormals, or round in their own way, whatever the
  // scalar unit does. So no work may cross between the two.
  const Triple &Arch = Machine.triple();
  bool Differs = Arch.isARM() || Arch.isThumb() ||
                 Arch.getArch() == Triple::hexagon ||
                 (Arch.isPPC() && !Machine.hasFeatures("vsx"));
  if (!Differs || New.Callee)
    return nullptr;
  constexpr unsigned WidestVectorFloat = 32;
  NodeList Values = operandsAndResult(New);
  if (none_of(Values, [](const Node *Value) {
        return Value->Kind == FloatKind && Value->Bits <= WidestVectorFloat;
      }))
    return nullptr;
  bool InVectors =
      Root.Shape || any_of(Values, [](const Node *V) { return V->Shape; }) ||
      any_of(cast<User>(Root.IR)->operand_values(),
             [](const Value *V) { return V->getType()->isVectorTy(); });
  return InVectors && !F.getDenormalMode(APFloat::IEEEsingle()).inputsAreZero()
             ? "the target's vector floating point is not IEEE"
             : nullptr;
}

/// A backend splits or scalarizes a fixed vector that it has no instruction
/// for. It cannot do that to a scalable one, and SPIR-V's hardly does.
Refusal Legality::checkVectorTypes(const Node &New) {
  const Node &First = *New.Operands[0];
  constexpr int LongestShaderVector = 4;
  if (Machine.triple().isSPIRV() && New.Shape != First.Shape &&
      (New.Shape == 1 || New.Shape > LongestShaderVector))
    return "the target may have no vector of this length";
  // A backend turns only those of two parts into shuffles.
  if (StringRef Callee = New.Spelling->Callee ? New.Spelling->Callee : "";
      New.Shape > 0 && Callee.contains("interleave") &&
      Callee.starts_with("llvm.vector.") && !Callee.ends_with("2"))
    return "the target may not compile it on fixed vectors";
  // Without scalable vectors, the function could not be compiled as it was.
  if ((New.Shape >= 0 && First.Shape >= 0) ||
      !Machine.info().supportsScalableVectors())
    return nullptr;

  constexpr Refusal CannotLower =
      "the target cannot compile it on these scalable vectors";
  const TargetTransformInfo &Info = Machine.info();
  for (const Node *Value : operandsAndResult(New))
    if (Value->Shape < 0 &&
        (!isPowerOf2_32(-Value->Shape) || !Info.getNumberOfParts(Value->Ty) ||
         (Value->Bits > 1 &&
          !Info.isElementTypeLegalForScalableVector(Value->Element))))
      return CannotLower;

  // An invalid cost is how a target says so.
  constexpr auto Kind = TargetTransformInfo::TCK_RecipThroughput;
  unsigned Opcode = New.Spelling->Opcode;
  Intrinsic::ID Id = Opcode ? 0 : Nodes.intrinsic(*New.Spelling);
  InstructionCost Cost = 0;
  if (Instruction::isBinaryOp(Opcode))
    Cost = Info.getArithmeticInstrCost(Opcode, New.Ty, Kind);
  else if (Instruction::isCast(Opcode) && Opcode != Instruction::BitCast)
    Cost =
        Info.getCastInstrCost(Opcode, New.Ty, First.Ty,
                              TargetTransformInfo::CastContextHint::None, Kind);
  else if (Id && !release::isTargetIntrinsic(Id) &&
           (isTriviallyVectorizable(Id) || !New.Shape))
    Cost =
        Info.getIntrinsicInstrCost({Id, Nodes.signature(New)->getReturnType(),
                                    Nodes.signature(New)->params()},
                                   Kind);
  return Cost.isValid() ? nullptr : CannotLower;
}

} // namespace lanefold
