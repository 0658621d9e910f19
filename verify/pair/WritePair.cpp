#include "verify/pair/WritePair.h"

#include "grammar/ir/Memory.h"
#include "grammar/lower/Bindings.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/Attributes.h"
#include "verify/pair/InstanceMemory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

namespace lanefold {
namespace {

class FunctionWriter {
public:
  FunctionWriter(const ConcretePair &Pair, Module &Into, const PairStyle &Style)
      : Pair(Pair), Into(Into), Style(Style), Builder(Into.getContext()) {}

  Function *write(const Term &Root, StringRef Name) {
    SmallVector<const Term *> Inputs;
    SmallVector<llvm::Type *> Types;
    for (const std::unique_ptr<Term> &Member : Pair.Terms)
      if (Member->Kind == Term::Input && Member.get() != Pair.Memory) {
        auto Listed = Style.PartlyUndef.find(Member.get());
        size_t Count = Listed == Style.PartlyUndef.end() ? 1 : Listed->second;
        Inputs.append(Count, Member.get());
        Types.append(Count, type(Member->Ty));
      }
    Function *Made = Function::Create(
        FunctionType::get(resultType(*Pair.Pattern), Types, false),
        Function::ExternalLinkage, Name, Into);
    Builder.SetInsertPoint(BasicBlock::Create(Into.getContext(), "", Made));
    for (auto [Input, Argument] : zip(Inputs, Made->args())) {
      Argument.setName(Input->Name);
      promise(*Input, Argument);
      Value *&Merged = Values[Input];
      Merged = Merged ? Builder.CreateSelect(
                            UndefValue::get(
                                CmpInst::makeCmpResultType(Argument.getType())),
                            Merged, &Argument, Input->Name + ".either")
                      : &Argument;
    }
    auto Emit = [&](const Term &Part) {
      if (!Values.contains(&Part))
        Values[&Part] = Part.Kind == Term::Apply ? apply(Part) : constant(Part);
    };
    for (const Term *Unused : Pair.Unused)
      if (Unused->InPattern == (&Root == Pair.Pattern))
        forEachTerm(*Unused, Emit);
    forEachTerm(Root, Emit);
    Builder.CreateRet(stores(*Pair.Pattern) ? nullptr
                                            : demandedLanes(Values[&Root]));
    statePointerFacts(Pair, Inputs, *Made);
    return Made;
  }

private:
  llvm::Type *type(Type Ty) const {
    LLVMContext &Context = Into.getContext();
    Scalar Lane = Pair.Elements[Ty.Element].Known.value_or(Scalar{});
    llvm::Type *Element = nullptr;
    if (Lane.Kind == Scalar::Integer)
      Element = IntegerType::get(Context, Lane.Bits);
    else if (Lane.Kind == Scalar::Pointer)
      Element = PointerType::get(Context, Lane.AddressSpace);
    else
      Element = llvm::Type::getFloatingPointTy(Context, Lane.semantics());
    const ShapeVariable &Shape = Pair.Shapes[Ty.Shape];
    return Shape.Kind == ShapeVariable::Vector
               ? VectorType::get(Element, Shape.Known, Style.Scalable)
               : Element;
  }

  llvm::Type *resultType(const Term &Part) const {
    return stores(Part) ? llvm::Type::getVoidTy(Into.getContext())
                        : type(Part.Ty);
  }

  void promise(const Term &Input, Argument &On) const {
    SmallVector<StatedFact> Stated;
    for (const Step &Guard : Pair.Steps)
      if (const Expr &Knows = *Guard.Value; Knows.Subject == &Input)
        Stated.push_back({static_cast<Fact>(Knows.Number),
                          Knows.Operands.empty() ? 0 : Knows[0].Number});
    addAttributes(Stated, On);
  }

  Value *constant(const Term &Part) const {
    llvm::Type *Whole = type(Part.Ty), *Element = Whole->getScalarType();
    SmallVector<Constant *> Lanes;
    for (const Expr *Lane : Part.Value->Operands) {
      if (Lane->Kind == Expr::Poison)
        Lanes.push_back(PoisonValue::get(Element));
      else if (Lane->Kind == Expr::Undef)
        Lanes.push_back(UndefValue::get(Element));
      else
        Lanes.push_back(constantFromBits(Element, Lane->Bits));
    }
    if (auto *Scalable = dyn_cast<ScalableVectorType>(Whole))
      return ConstantVector::getSplat(Scalable->getElementCount(), Lanes[0]);
    return Whole->isVectorTy() ? ConstantVector::get(Lanes) : Lanes[0];
  }

  /// The same lanes as `traced`, moved one at a time.
  Value *gather(ArrayRef<Value *> From, ArrayRef<int> Mask, llvm::Type *Ty) {
    auto *First = dyn_cast<FixedVectorType>(From[0]->getType());
    if (!Style.LaneByLane && First && First == From[1]->getType() &&
        Ty->isVectorTy())
      return Builder.CreateShuffleVector(From[0], From[1], Mask);
    int Split = First ? static_cast<int>(First->getNumElements()) : 1;
    Value *Whole = PoisonValue::get(Ty);
    for (auto [Position, Entry] : enumerate(Mask)) {
      if (Entry < 0)
        continue;
      Value *Lane = From[Entry >= Split];
      if (Lane->getType()->isVectorTy())
        Lane = Builder.CreateExtractElement(Lane, Entry >= Split ? Entry - Split
                                                                 : Entry);
      Whole = Ty->isVectorTy()
                  ? Builder.CreateInsertElement(Whole, Lane, Position)
                  : Lane;
    }
    return Whole;
  }

  Value *apply(const Term &Part) {
    SmallVector<Value *> Operands;
    for (const Term *Operand : Part.Operands)
      Operands.push_back(Values[Operand]);
    SmallVector<int> Mask;
    if (Part.Mask)
      for (const Expr *Entry : Part.Mask->Operands)
        Mask.push_back(static_cast<int>(Entry->Number));
    llvm::Type *Ty = resultType(Part);
    if (Part.Op->Kind == Operation::Phi)
      return Operands[0];
    if (Part.Op->Kind == Operation::Traced)
      return gather(Operands, Mask, Ty);

    Instruction *Made = nullptr;
    for (const Binding &Spelling : Part.Op->Bindings)
      if (!Made)
        Made = spell(Spelling, Operands, Mask, Ty);
    // No instruction has these types, so a declaration stands in for one.
    if (!Made)
      Made = call("lanefold." + Part.Op->Name.str(), Operands, Ty);
    setFlags(*Made, Part.Flags);
    return Builder.Insert(Made, stores(Part) ? "" : Part.Name);
  }

  Instruction *call(const std::string &Name, ArrayRef<Value *> Arguments,
                    llvm::Type *Ty) {
    return CallInst::Create(
        Into.getOrInsertFunction(Name, signatureOf(Ty, Arguments)), Arguments);
  }

  Instruction *spell(const Binding &Spelling, ArrayRef<Value *> Operands,
                     ArrayRef<int> Mask, llvm::Type *Ty) {
    if (Spelling.Kind == Binding::Instruction)
      return createInstruction(Spelling.Opcode, Spelling.Predicate, Operands,
                               Mask, Ty);
    SmallVector<Value *> Arguments;
    for (const Binding::Argument &Passed : Spelling.Arguments)
      Arguments.push_back(Passed.Operand >= 0
                              ? Operands[Passed.Operand]
                              : fixedArgument(Ty->getContext(), Passed));
    if (Spelling.OnlyElement && !Ty->isVoidTy() && !hasType(Spelling, *Ty))
      return nullptr;
    Intrinsic::ID Id = Intrinsic::lookupIntrinsicID(Spelling.Name);
    // Nothing says what else a function of the user's returns.
    llvm::Type *Returned =
        Id || Spelling.Field < 0
            ? returnTypeOf(Id, Spelling.Field, Ty, Arguments)
            : StructType::get(Ty->getContext(), SmallVector<llvm::Type *>(
                                                    Spelling.Field + 1, Ty));
    SmallVector<llvm::Type *> Overloads;
    if (!Returned ||
        (Id && !Intrinsic::getIntrinsicSignature(
                   Id, signatureOf(Returned, Arguments), Overloads)))
      return nullptr;
    Instruction *Call = Id ? CallInst::Create(Intrinsic::getOrInsertDeclaration(
                                                  &Into, Id, Overloads),
                                              Arguments)
                           : call(Spelling.Name.str(), Arguments, Returned);
    return Spelling.Field < 0
               ? Call
               : ExtractValueInst::Create(Builder.Insert(Call), Spelling.Field);
  }

  Value *demandedLanes(Value *Whole) {
    if (!is_contained(Pair.Demanded, false))
      return Whole;
    SmallVector<int> Mask;
    for (auto [Lane, Demanded] : enumerate(Pair.Demanded))
      Mask.push_back(Demanded ? static_cast<int>(Lane) : -1);
    return Whole->getType()->isVectorTy()
               ? Builder.CreateShuffleVector(Whole, Mask)
               : PoisonValue::get(Whole->getType());
  }

  const ConcretePair &Pair;
  Module &Into;
  const PairStyle &Style;
  IRBuilder<NoFolder> Builder;
  DenseMap<const Term *, Value *> Values;
};

} // namespace

Function *writeFunction(const ConcretePair &Pair, const Term &Root,
                        StringRef Name, Module &Into, const PairStyle &Style) {
  return FunctionWriter(Pair, Into, Style).write(Root, Name);
}

std::string pairText(const ConcretePair &Pair,
                     const Alternatives &PartlyUndef) {
  PairStyle Style{.PartlyUndef = PartlyUndef};
  LLVMContext Context;
  Module Both("", Context);
  writeFunction(Pair, *Pair.Pattern, "src", Both, Style);
  writeFunction(Pair, *Pair.Result, "tgt", Both, Style);
  std::string Text = Pair.LittleEndian ? "" : "target datalayout = \"E\"\n";
  raw_string_ostream Out(Text);
  for (Function &Defined : Both) {
    // An intrinsic gets these back from whoever reads the text.
    if (Defined.isDeclaration())
      Defined.setAttributes({});
    Defined.print(Out);
  }
  return Text;
}

std::string laneText(const APInt &Bits, Scalar Ty) {
  if (Ty.kind() != FloatKind)
    return Ty.Bits == 1 ? (Bits.isOne() ? "true" : "false")
                        : toString(Bits, 10, true);
  APFloat Value(Ty.semantics(), Bits);
  if (Value.isNaN())
    return "nan(0x" + toString(Bits, 16, false) + ")";
  SmallString<32> Text;
  Value.toString(Text);
  if (Value.isFinite() && !Text.str().contains('.'))
    Text += ".0";
  return Text.str().lower();
}

} // namespace lanefold
