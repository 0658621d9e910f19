#include "verify/pair/WritePair.h"

#include "grammar/lower/Bindings.h"
#include "runtime/ir/Instructions.h"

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
  FunctionWriter(const Rule &Pair, Module &Into, const PairStyle &Style)
      : Pair(Pair), Into(Into), Style(Style), Builder(Into.getContext()) {}

  Function *write(const Term &Root, StringRef Name) {
    SmallVector<const Term *> Inputs;
    SmallVector<llvm::Type *> Types;
    for (const std::unique_ptr<Term> &Each : Pair.Terms)
      if (Each->Is == Term::Input) {
        auto Listed = Style.PartlyUndef.find(Each.get());
        size_t Count = Listed == Style.PartlyUndef.end() ? 1 : Listed->second;
        Inputs.append(Count, Each.get());
        Types.append(Count, type(Each->Ty));
      }
    Function *Made =
        Function::Create(FunctionType::get(type(Root.Ty), Types, false),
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
        Values[&Part] = Part.Is == Term::Apply ? apply(Part) : constant(Part);
    };
    for (const Term *Unused : Pair.Unused)
      if (Unused->InPattern == (&Root == Pair.Pattern))
        forEachTerm(*Unused, Emit);
    forEachTerm(Root, Emit);
    Builder.CreateRet(demandedLanes(Values[&Root]));
    return Made;
  }

private:
  llvm::Type *type(Type Ty) const {
    LLVMContext &Context = Into.getContext();
    Scalar Lane = Pair.Elements[Ty.Element].Known.value_or(Scalar{});
    llvm::Type *Element = nullptr;
    if (Lane.Is == Scalar::Integer)
      Element = IntegerType::get(Context, Lane.Bits);
    else if (Lane.Is == Scalar::Pointer)
      Element = PointerType::get(Context, Lane.AddressSpace);
    else
      Element = llvm::Type::getFloatingPointTy(Context, Lane.semantics());
    const ShapeVariable &Shape = Pair.Shapes[Ty.Shape];
    return Shape.Is == ShapeVariable::Vector
               ? VectorType::get(Element, Shape.Known, Style.Scalable)
               : Element;
  }

  void promise(const Term &Input, Argument &On) const {
    AttrBuilder Promised(Into.getContext());
    unsigned Width = On.getType()->getScalarSizeInBits();
    FPClassTest Excluded = fcNone;
    for (const Step &Each : Pair.Steps) {
      const Expr &Knows = *Each.Value;
      if (Knows.Of != &Input)
        continue;
      auto Range = [&](const APInt &Low, const APInt &High) {
        Promised.addRangeAttr(ConstantRange::getNonEmpty(Low, High));
      };
      switch (static_cast<Fact>(Knows.Number)) {
      case Fact::NeverPoison:
      case Fact::NeverUndef:
        // LLVM has one attribute for both.
        if (count_if(Pair.Steps, [&](const Step &Other) {
              return Other.Value->Of == &Input &&
                     Other.Value->Number + Knows.Number == 1;
            }))
          Promised.addAttribute(Attribute::NoUndef);
        break;
      case Fact::NeverNaN:
        Excluded |= fcNan;
        break;
      case Fact::NeverInfinite:
        Excluded |= fcInf;
        break;
      case Fact::SignSplat:
        Range(APInt::getAllOnes(Width), APInt(Width, 1));
        break;
      case Fact::NonNegative:
        Range(APInt::getZero(Width), APInt::getSignMask(Width));
        break;
      case Fact::KnownBelow:
        if (isUIntN(Width, Knows[0].Number))
          Range(APInt::getZero(Width), APInt(Width, Knows[0].Number));
        break;
      }
    }
    On.addAttrs(Promised.addNoFPClassAttr(Excluded));
  }

  Value *constant(const Term &Of) const {
    llvm::Type *Whole = type(Of.Ty), *Element = Whole->getScalarType();
    SmallVector<Constant *> Lanes;
    for (const Expr *Lane : Of.Value->Operands) {
      if (Lane->Is == Expr::Poison)
        Lanes.push_back(PoisonValue::get(Element));
      else if (Lane->Is == Expr::Undef)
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

  Value *apply(const Term &Of) {
    SmallVector<Value *> Operands;
    for (const Term *Operand : Of.Operands)
      Operands.push_back(Values[Operand]);
    SmallVector<int> Mask;
    if (Of.Mask)
      for (const Expr *Entry : Of.Mask->Operands)
        Mask.push_back(static_cast<int>(Entry->Number));
    llvm::Type *Ty = type(Of.Ty);
    if (Of.Op->Is == Operation::Phi)
      return Operands[0];
    if (Of.Op->Is == Operation::Traced)
      return gather(Operands, Mask, Ty);

    Instruction *Made = nullptr;
    for (const Binding &Spelling : Of.Op->Bindings)
      if (!Made)
        Made = spell(Spelling, Operands, Mask, Ty);
    // No instruction has these types, so a declaration stands in for one.
    if (!Made)
      Made = call("lanefold." + Of.Op->Name.str(), Operands, Ty);
    setFlags(*Made, Of.Flags);
    return Builder.Insert(Made, Of.Name);
  }

  Instruction *call(const std::string &Name, ArrayRef<Value *> Arguments,
                    llvm::Type *Ty) {
    return CallInst::Create(
        Into.getOrInsertFunction(Name, signatureOf(Ty, Arguments)), Arguments);
  }

  Instruction *spell(const Binding &Spelling, ArrayRef<Value *> Operands,
                     ArrayRef<int> Mask, llvm::Type *Ty) {
    if (Spelling.Is == Binding::Instruction)
      return createInstruction(Spelling.Opcode, Spelling.Predicate, Operands,
                               Mask, Ty);
    SmallVector<Value *> Arguments;
    for (const Binding::Argument &Each : Spelling.Arguments)
      Arguments.push_back(
          Each.Operand >= 0
              ? Operands[Each.Operand]
              : ConstantInt::get(Builder.getIntNTy(Each.ImmediateBits),
                                 Each.Immediate, true, true));
    if (Spelling.OnlyElement && !hasType(Spelling, *Ty))
      return nullptr;
    Intrinsic::ID Id = Intrinsic::lookupIntrinsicID(Spelling.Name);
    if (!Id)
      return call(Spelling.Name.str(), Arguments, Ty);
    SmallVector<llvm::Type *> Overloads;
    if (!Intrinsic::getIntrinsicSignature(Id, signatureOf(Ty, Arguments),
                                          Overloads))
      return nullptr;
    return CallInst::Create(
        Intrinsic::getOrInsertDeclaration(&Into, Id, Overloads), Arguments);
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

  const Rule &Pair;
  Module &Into;
  const PairStyle &Style;
  IRBuilder<NoFolder> Builder;
  DenseMap<const Term *, Value *> Values;
};

} // namespace

Function *writeFunction(const Rule &Pair, const Term &Root, StringRef Name,
                        Module &Into, const PairStyle &Style) {
  return FunctionWriter(Pair, Into, Style).write(Root, Name);
}

std::string pairText(const Rule &Pair, const Alternatives &PartlyUndef) {
  PairStyle Style{.PartlyUndef = PartlyUndef};
  LLVMContext Context;
  Module Both("", Context);
  writeFunction(Pair, *Pair.Pattern, "src", Both, Style);
  writeFunction(Pair, *Pair.Result, "tgt", Both, Style);
  std::string Text = Pair.LittleEndian ? "" : "target datalayout = \"E\"\n";
  raw_string_ostream Out(Text);
  for (Function &Each : Both) {
    // An intrinsic gets these back from whoever reads the text.
    if (Each.isDeclaration())
      Each.setAttributes({});
    Each.print(Out);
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
