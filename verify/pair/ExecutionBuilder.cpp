#include "verify/pair/ExecutionBuilder.h"

#include "grammar/syntax/Limits.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace lanefold {

static void addFields(FieldLayout Whole, const DataLayout &Layout,
                      SmallVectorImpl<FieldLayout> &Found) {
  auto Add = [&](llvm::Type *Ty, TypeSize Offset) {
    addFields(
        {Ty, Whole.Offset && (Offset.isFixed() || Offset.isZero())
                 ? std::optional(*Whole.Offset + Offset.getKnownMinValue())
                 : std::nullopt},
        Layout, Found);
  };
  if (Found.size() > limits::PairLanes ||
      (Whole.Ty->isArrayTy() &&
       Whole.Ty->getArrayNumElements() > limits::PairLanes) ||
      (Whole.Ty->isStructTy() && !Whole.Ty->isSized()))
    unsupported("the type " + inQuotes(*Whole.Ty));
  if (auto *Struct = dyn_cast<StructType>(Whole.Ty))
    for (auto [Position, Member] : enumerate(Struct->elements()))
      Add(Member, Layout.getStructLayout(Struct)->getElementOffset(Position));
  else if (auto *Array = dyn_cast<ArrayType>(Whole.Ty))
    for (uint64_t Position = 0; Position < Array->getNumElements(); ++Position)
      Add(Array->getElementType(),
          Layout.getTypeAllocSize(Array->getElementType()) * Position);
  else if (!Whole.Ty->isVoidTy())
    Found.push_back(Whole);
}

SmallVector<FieldLayout, 1> fieldsOf(llvm::Type &Ty, const DataLayout &Layout) {
  SmallVector<FieldLayout, 1> Found;
  addFields({&Ty, 0}, Layout, Found);
  return Found;
}

ExecutionBuilder::ExecutionBuilder(Program &Scope, const DataLayout &Layout)
    : PairBuilder(Scope, Layout, ObjectBits), True(number(1, 1)),
      False(number(0, 1)), Layout(Layout) {
  InitialMemory = &nextMemory({Node::Initial}, {});
}

void ExecutionBuilder::doubt(const Twine &Why) {
  if (Run->Doubt.empty())
    Run->Doubt = Why.str();
}

Term &ExecutionBuilder::node(Node Meaning, Type Ty,
                             ArrayRef<const Term *> Operands) {
  static const Operation Executed = [] {
    Operation Op;
    Op.Kind = Operation::Executed;
    Op.LoopVariables = 1;
    return Op;
  }();
  constexpr size_t MostTerms = 50'000;
  if (pair().Terms.size() > MostTerms)
    unsupported("functions this long");
  Term &New = pair().newTerm(Term::Apply, Ty, {});
  New.Op = &Executed;
  New.Operands.assign(Operands);
  Run->Nodes.try_emplace(&New, std::move(Meaning));
  return New;
}

const Term &ExecutionBuilder::nextMemory(Node Meaning,
                                         ArrayRef<const Term *> Operands) {
  return node(std::move(Meaning), {0, element(Scalar::integer(8))}, Operands);
}

const Term &ExecutionBuilder::number(uint64_t Value, unsigned Bits) {
  return splat({0, element(Scalar::integer(Bits))}, Expr::BitsLiteral,
               APInt(64, Value).zextOrTrunc(Bits));
}

const Term &ExecutionBuilder::size(TypeSize Size, unsigned Bits) {
  if (Size.isFixed())
    return number(Size.getFixedValue(), Bits);
  shape(ElementCount::getScalable(1));
  return node({.Kind = Node::Scaled, .Number = Size.getKnownMinValue()},
              {0, element(Scalar::integer(Bits))}, {});
}

const Term &ExecutionBuilder::input(Type Ty, const Twine &Name) {
  Term &New = pair().newTerm(Term::Input, Ty, {});
  New.Name = pair().intern(Name.str());
  return New;
}

const Term &ExecutionBuilder::fromCaller(const Term &Given, unsigned Object) {
  return lanesOf(Given).Kind == Scalar::Pointer
             ? node({.Kind = Node::FromCaller, .Number = Object}, Given.Ty,
                    &Given)
             : Given;
}

const Term &ExecutionBuilder::choose(const Term &Test, const Term &Then,
                                     const Term &Else) {
  return *(&Test == &True || &Then == &Else ? &Then
           : &Test == &False
               ? &Else
               : &node({Node::Choose}, Then.Ty, {&Test, &Then, &Else}));
}

Fields ExecutionBuilder::choose(const Term &Test, const Fields &Then,
                                const Fields &Else) {
  Fields Chosen;
  for (auto [One, Other] : zip_equal(Then, Else))
    Chosen.push_back(&choose(Test, *One, *Other));
  return Chosen;
}

/// Pointers compare as their addresses do.
const Term &ExecutionBuilder::compare(unsigned Predicate, const Term &A,
                                      const Term &B, unsigned Flags) {
  auto Compared = [&](const Term &Given) {
    return lanesOf(Given).Kind == Scalar::Pointer
               ? &node({Node::Address},
                       withLanes(Given.Ty, Scalar::integer(offsetBits(Given))),
                       &Given)
               : &Given;
  };
  return apply(Instruction::ICmp, Predicate, {Compared(A), Compared(B)},
               withLanes(A.Ty, Scalar::integer(1)), Flags);
}

unsigned ExecutionBuilder::addObject(KnownObject Known) {
  constexpr size_t MostObjects = 1024;
  if (Run->Objects.size() == MostObjects)
    unsupported("more than " + Twine(MostObjects) + " globals and allocas");
  if (Known.Bytes && Known.Bytes->isScalable())
    shape(ElementCount::getScalable(1));
  Known.Number += Run->Objects.size();
  return Run->Objects.emplace_back(std::move(Known)).Number;
}

const Term &ExecutionBuilder::pointerTo(unsigned Object, Type Ty) {
  unsigned Bits = pair().Elements[Ty.Element].Known.value_or(Scalar{}).Bits;
  return splat(Ty, Expr::BitsLiteral,
               APInt(Bits, Object) << (Bits - ObjectBits));
}

/// Empty unless each byte is a number.
static std::vector<uint8_t> contentsOf(const GlobalVariable &Variable,
                                       uint64_t Bytes) {
  std::vector<uint8_t> Contents;
  for (uint64_t Offset = 0; Offset < Bytes; ++Offset) {
    const auto *Byte = dyn_cast_or_null<ConstantInt>(ConstantFoldLoadFromConst(
        const_cast<Constant *>(Variable.getInitializer()),
        llvm::Type::getInt8Ty(Variable.getContext()), APInt(64, Offset),
        Variable.getDataLayout()));
    if (!Byte || Bytes > limits::PairLanes)
      return {};
    Contents.push_back(Byte->getZExtValue());
  }
  return Contents;
}

static bool holdsUndef(const Constant &Whole) {
  return isa<UndefValue>(Whole) ||
         (isa<ConstantAggregate>(Whole) &&
          any_of(Whole.operand_values(), [](const llvm::Value *Part) {
            return holdsUndef(*cast<Constant>(Part));
          }));
}

const Term &ExecutionBuilder::global(const GlobalValue &Named) {
  if (const Term *Known = Globals.lookup(&Named))
    return *Known;
  std::string Name = "@" + Named.getName().str();
  const auto *Variable = dyn_cast<GlobalVariable>(&Named);
  if (!isa<GlobalVariable, Function>(Named) || Named.hasExternalWeakLinkage() ||
      (Variable && !Variable->getValueType()->isSized()))
    unsupported("the global '" + Name + "'");
  KnownObject New{
      .Name = Name,
      .Number = 1,
      .Bytes = Variable ? Layout.getTypeAllocSize(Variable->getValueType())
                        : TypeSize::getFixed(1),
      .Alignment = Named.getPointerAlignment(Layout).value(),
      .IsConstant = !Variable || Variable->isConstant(),
      .MayOverlap = Named.hasAtLeastLocalUnnamedAddr()};
  // A declaration such as [0 x i8] leaves the size to the definition.
  if (Named.isDeclaration() && New.Bytes->isZero())
    New.Bytes.reset();
  if (Variable && New.IsConstant && Variable->hasDefinitiveInitializer()) {
    if (!holdsUndef(*Variable->getInitializer()))
      New.Contents = contentsOf(*Variable, New.Bytes->getKnownMinValue());
    if (New.Contents.empty())
      unsupported("the contents of '" + Name + "'");
  }
  return *(Globals[&Named] =
               &pointerTo(addObject(std::move(New)), type(Named)));
}

void ExecutionBuilder::noteAccess(const Term &Pointer) {
  if (!is_contained(PointerWidths, offsetBits(Pointer)))
    PointerWidths.push_back(offsetBits(Pointer));
}

void ExecutionBuilder::noteWrite(const Term &Pointer,
                                 std::optional<TypeSize> Bytes, Side By,
                                 std::optional<Type> Stored) {
  constexpr uint64_t MostListedBytes = 1024;
  Run->OffsetBits = offsetBits(Pointer);
  // Where the pattern writes must not depend on what the proof picks.
  bool IsPicked = false;
  if (By == SourceSide)
    forEachTerm(Pointer, [&](const Term &Part) {
      IsPicked |= Part.Op && (Part.Op->Chooses || Part.Op->Freezes);
    });
  if (IsPicked || !Bytes || Bytes->getKnownMinValue() > MostListedBytes)
    Run->ListsAllWrites = false;
  else if (Bytes->isNonZero() && none_of(Writes, [&](const Write &Old) {
             return Old.Pointer == &Pointer && Old.Bytes == *Bytes;
           }))
    Writes.push_back({&Pointer, *Bytes, Stored});
}

} // namespace lanefold
