#include "verify/pair/PairBuilder.h"

#include "grammar/ir/Memory.h"
#include "grammar/ir/Temporaries.h"
#include "grammar/lower/Bindings.h"
#include "grammar/syntax/Limits.h"
#include "runtime/ir/Instructions.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace lanefold {

void unsupported(const Twine &What) { fail({}, "cannot model " + What); }

PairBuilder::PairBuilder(Program &Scope, const DataLayout &Layout,
                         unsigned ExtraPointerBits)
    : Scope(Scope), Layout(Layout), ExtraPointerBits(ExtraPointerBits),
      Scales{0} {
  Pair->LittleEndian = Layout.isLittleEndian();
  Pair->Shapes.push_back({"", ShapeVariable::Single, 1});
  element(Scalar::integer(1));
}

unsigned PairBuilder::shape(ElementCount Lanes) {
  unsigned Scale = Lanes.isScalable() ? Lanes.getKnownMinValue() : 0,
           Known = Scale ? 0 : Lanes.getFixedValue();
  for (unsigned Shape = 1; Shape < Scales.size(); ++Shape)
    if (Scales[Shape] == Scale && Pair->Shapes[Shape].Known == Known)
      return Shape;
  Scales.push_back(Scale);
  Pair->Shapes.push_back({"", ShapeVariable::Vector, Known});
  return Scales.size() - 1;
}

unsigned PairBuilder::element(Scalar Lane) {
  for (auto [Element, Old] : enumerate(Pair->Elements))
    if (Old.Known == Lane)
      return Element;
  Pair->Elements.push_back({"", Lane.kind(), Lane});
  return Pair->Elements.size() - 1;
}

Type PairBuilder::type(const llvm::Type &Ty, const Value &Shown) {
  const auto *Vector = dyn_cast<VectorType>(&Ty);
  std::optional<Scalar> Lane = scalarOf(Ty);
  constexpr unsigned WidestInteger = 4096;
  if (!Lane || Lane->Bits > WidestInteger ||
      (Vector &&
       Vector->getElementCount().getKnownMinValue() > limits::PairLanes))
    unsupported("the type " + inQuotes(Ty) + " of " + inQuotes(Shown));
  if (ExtraPointerBits && Lane->Kind == Scalar::Pointer) {
    unsigned Space = Lane->AddressSpace,
             Bits = Layout.getPointerSizeInBits(Space);
    if (Bits != Layout.getIndexSizeInBits(Space) || Bits % 8 || Bits > 64 ||
        Layout.isNonIntegralAddressSpace(Space))
      unsupported("the type " + inQuotes(Ty) + " in this data layout");
    Lane->Bits = ExtraPointerBits + Bits;
  }
  return {Vector ? shape(Vector->getElementCount()) : 0, element(*Lane)};
}

Term &PairBuilder::newTerm(Term::Form Kind, const Value &From) {
  Term &New = Pair->newTerm(Kind, type(From), {});
  if (From.hasName())
    New.Name = Pair->intern(From.getName().str());
  else if (const auto *Input = dyn_cast<Argument>(&From))
    New.Name = Pair->intern("arg" + std::to_string(Input->getArgNo()));
  return New;
}

void PairBuilder::promise(const Term &Input, Fact Known,
                          std::optional<int64_t> Bound) {
  Pair->Steps.push_back({Step::Guard, &Make.knows(Known, Input, Bound)});
}

const Expr *PairBuilder::literalLane(const Constant *Lane, unsigned Element) {
  if (isa_and_nonnull<UndefValue>(Lane))
    return &Make.literal(isa<PoisonValue>(Lane) ? Expr::Poison : Expr::Undef,
                         Element, APInt());
  std::optional<APInt> Bits = Lane ? bitsOf(*Lane) : std::nullopt;
  if (!Bits)
    return nullptr;
  return &Make.literal(Expr::BitsLiteral, Element,
                       Bits->zextOrTrunc(Pair->Elements[Element].Known->Bits));
}

Term *PairBuilder::literal(const Value &From) {
  Type Ty = type(From);
  const auto *Whole = dyn_cast<Constant>(&From);
  if (!Whole)
    return nullptr;
  if (Scales[Ty.Shape]) {
    const Expr *Lane = literalLane(
        isa<UndefValue>(Whole) ? Whole : Whole->getSplatValue(), Ty.Element);
    return Lane ? &Make.vector(Ty, *Lane) : nullptr;
  }
  auto Lanes =
      map_to_vector(seq(Pair->Shapes[Ty.Shape].Known), [&](unsigned Lane) {
        return literalLane(Ty.Shape ? Whole->getAggregateElement(Lane) : Whole,
                           Ty.Element);
      });
  return is_contained(Lanes, nullptr) ? nullptr : &Make.vector(Ty, Lanes);
}

Term &PairBuilder::splat(Type Ty, Expr::Form Form, APInt Bits) {
  return Make.vector(Ty, Make.literal(Form, Ty.Element, std::move(Bits)));
}

/// Binds the operation's type variables in Applied; false if they clash.
bool PairBuilder::fits(Term &Applied, const Operation &Op,
                       ArrayRef<Type> Given) {
  constexpr unsigned Unbound = ~0U;
  Applied.Shapes.assign(Op.Shapes.size(), Unbound);
  Applied.Elements.assign(Op.Elements.size(), Unbound);
  for (auto [Position, Actual] : enumerate(Given)) {
    Type Formal =
        Position < Op.Operands.size() ? Op.Operands[Position]->Ty : Op.Result;
    const ShapeVariable &Shape = Op.Shapes[Formal.Shape];
    const ElementVariable &Element = Op.Elements[Formal.Element];
    unsigned &BoundShape = Applied.Shapes[Formal.Shape],
             &BoundElement = Applied.Elements[Formal.Element];
    if ((Shape.Kind && Shape.Kind != Pair->Shapes[Actual.Shape].Kind) ||
        (Shape.Known && Shape.Known != Pair->Shapes[Actual.Shape].Known) ||
        !(Element.Kinds & Pair->Elements[Actual.Element].Kinds) ||
        (Element.Known &&
         Element.Known != Pair->Elements[Actual.Element].Known) ||
        (BoundShape != Unbound && BoundShape != Actual.Shape) ||
        (BoundElement != Unbound && BoundElement != Actual.Element))
      return false;
    BoundShape = Actual.Shape;
    BoundElement = Actual.Element;
  }
  replace(Applied.Shapes, Unbound, 0U);
  SmallVector<std::optional<Scalar>> Known;
  for (auto [Bound, Element] : zip(Applied.Elements, Op.Elements))
    Known.push_back(Bound == Unbound ? Element.Known
                                     : Pair->Elements[Bound].Known);
  settleTemporaries(Op, Known);
  for (auto [Bound, Element, Lane] : zip(Applied.Elements, Op.Elements, Known))
    if (Bound == Unbound) {
      Bound = Pair->Elements.size();
      Pair->Elements.push_back({Element.Name, Element.Kinds, Lane});
    }
  return true;
}

Term &PairBuilder::complete(Term &New, const Operation &Op, const Term &Bound,
                            unsigned Flags) {
  New.Op = &Op;
  New.Operands = Bound.Operands;
  New.Shapes = Bound.Shapes;
  New.Elements = Bound.Elements;
  New.Flags = Flags;
  return New;
}

static StringRef spellingOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&producerOf(I));
  if (!Call || !Call->getCalledFunction())
    return I.getOpcodeName();
  return Call->getIntrinsicID() ? Intrinsic::getBaseName(Call->getIntrinsicID())
                                : Call->getCalledFunction()->getName();
}

/// The operands of I in the order of the operation, if I is so spelled.
static std::optional<SmallVector<const Value *>>
operandsOf(const Instruction &I, const Operation &Op, const Binding &Spelling) {
  const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  bool Broadcasts = Shuffle && isa<ScalableVectorType>(I.getType());
  if (!isSpelled(I, Spelling) || (Broadcasts && Shuffle->getMaskValue(0)) ||
      (Spelling.Opcode ? I.getNumOperands() - Broadcasts != Op.Operands.size()
                       : Spelling.Name != spellingOf(I)) ||
      (Spelling.OnlyElement && !hasType(Spelling, *I.getType())))
    return std::nullopt;
  SmallVector<const Value *> Found;
  for (unsigned Position = 0; Position < Op.Operands.size(); ++Position)
    Found.push_back(operandOf(I, Spelling, Position));
  return Found;
}

Term *PairBuilder::apply(const Instruction &I, unsigned Flags,
                         OperandReader Read, bool WithMemory) {
  for (const Operation *Op : Scope.operationsFor(spellingOf(I), WithMemory))
    for (const Binding &Spelling : Op->Bindings) {
      auto Operands = operandsOf(I, *Op, Spelling);
      if (!Operands)
        continue;
      auto Types = map_to_vector(
          *Operands, [&](const Value *Operand) { return type(*Operand); });
      int Stored =
          Op->Access.Kind == MemoryAccess::Writes ? storedOperand(*Op) : -1;
      const Value &Typed = Stored < 0 ? I : *(*Operands)[Stored];
      Types.push_back(type(Typed));
      Term Bound;
      if (!fits(Bound, *Op, Types) || Flags & ~Op->Flags)
        continue;
      for (const Value *Operand : *Operands)
        Bound.Operands.push_back(&Read(*Operand));
      Term &New = complete(newTerm(Term::Apply, Typed), *Op, Bound, Flags);
      if (Op->MaskBound)
        New.Mask = &Make.mask(cast<ShuffleVectorInst>(I).getShuffleMask());
      return &New;
    }
  return nullptr;
}

const Term *PairBuilder::scaledOffset(const Term &Applied) const {
  const Operation &Op = *Applied.Op;
  if (Op.Offset < 0 || !Scales[Applied.Shapes[Op.OffsetShape]])
    return nullptr;
  const Term *Offset = Applied.Operands[Op.Offset];
  return Offset->Kind == Term::Lanes && (*Offset->Value)[0].Bits.isZero()
             ? nullptr
             : Offset;
}

Term &PairBuilder::applyFirst(ArrayRef<const Operation *> Ops, StringRef Name,
                              ArrayRef<const Term *> Operands, Type Result,
                              unsigned Flags) {
  auto Types =
      map_to_vector(Operands, [](const Term *Operand) { return Operand->Ty; });
  Types.push_back(Result);
  Term Bound;
  Bound.Operands.assign(Operands);
  for (const Operation *Op : Ops)
    if (Op->Operands.size() == Operands.size() && !(Flags & ~Op->Flags) &&
        fits(Bound, *Op, Types))
      return complete(Pair->newTerm(Term::Apply, Result, {}), *Op, Bound,
                      Flags);
  unsupported("'" + Name + "' at these types");
}

Term &PairBuilder::apply(unsigned Opcode, unsigned Predicate,
                         ArrayRef<const Term *> Operands, Type Result,
                         unsigned Flags) {
  StringRef Name = Instruction::getOpcodeName(Opcode);
  std::vector<const Operation *> Ops = Scope.operationsFor(Name);
  erase_if(Ops, [&](const Operation *Op) {
    return none_of(Op->Bindings, [&](const Binding &Spelling) {
      return Spelling.Opcode == Opcode && Spelling.Predicate == Predicate;
    });
  });
  return applyFirst(Ops, Name, Operands, Result, Flags);
}

Term &PairBuilder::apply(StringRef Name, ArrayRef<const Term *> Operands,
                         Type Result, unsigned Flags) {
  return applyFirst(Scope.operationsNamed(Name), Name, Operands, Result, Flags);
}

} // namespace lanefold
