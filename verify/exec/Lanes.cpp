#include "verify/exec/Lanes.h"

#include "grammar/lower/Bindings.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/WritePair.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

unsigned laneCount(const llvm::Type *Ty) {
  if (const auto *Vector = dyn_cast<VectorType>(Ty))
    return Vector->getElementCount().getKnownMinValue();
  unsigned Count = !Ty->isStructTy();
  for (const llvm::Type *Field : Ty->subtypes())
    Count += laneCount(Field);
  return Count;
}

static Scalar scalarFor(const llvm::Type *Element) {
  return scalarOf(*Element).value_or(
      Scalar::integer(Element->getScalarSizeInBits()));
}

unsigned laneWidth(const llvm::Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() ? scalarFor(Ty).Bits
                                  : Ty->getScalarSizeInBits();
}

APInt laneBits(const Constant *Lane) {
  // An address is an integer that is cast.
  if (isa<ConstantExpr>(Lane))
    Lane = cast<Constant>(Lane->getOperand(0));
  return bitsOf(*Lane).value_or(APInt::getZero(laneWidth(Lane->getType())));
}

Constant *flushed(Constant *Lane, const Function &F) {
  const auto *Float = dyn_cast<ConstantFP>(Lane);
  if (!Float || !Float->getValue().isDenormal())
    return Lane;
  DenormalMode Mode = F.getDenormalMode(Float->getValue().getSemantics());
  if (!Mode.inputsAreZero())
    return Lane;
  return ConstantFP::getZero(Lane->getType(),
                             Float->isNegative() &&
                                 Mode.Input == DenormalMode::PreserveSign);
}

bool satisfies(const Constant *Lane, AttributeSet Attributes) {
  if (Attribute Range = Attributes.getAttribute(Attribute::Range);
      Range.isValid())
    return isDefined(Lane) && Range.getRange().contains(laneBits(Lane));
  const auto *Float = dyn_cast<ConstantFP>(Lane);
  return !((Float ? Float->getValue().classify() : fcAllFlags) &
           Attributes.getNoFPClass());
}

StringRef calleeName(const CallInst &Call) {
  return Call.getIntrinsicID() ? Intrinsic::getBaseName(Call.getIntrinsicID())
                               : Call.getCalledOperand()->getName();
}

Lanes lanesOf(Constant &Whole) {
  llvm::Type *Ty = Whole.getType();
  if (!Ty->isVectorTy() && !Ty->isStructTy())
    return {&Whole};
  if (Ty->isScalableTy())
    return Lanes(laneCount(Ty), isDefined(&Whole) ? Whole.getSplatValue()
                                : isPoison(&Whole)
                                    ? PoisonValue::get(Ty->getScalarType())
                                    : UndefValue::get(Ty->getScalarType()));
  Lanes All;
  unsigned Parts =
      Ty->isStructTy() ? Ty->getStructNumElements() : laneCount(Ty);
  for (unsigned Part = 0; Part < Parts; ++Part)
    append_range(All, lanesOf(*Whole.getAggregateElement(Part)));
  return All;
}

ValueSets asSets(ArrayRef<Constant *> Value) {
  return map_to_vector<4>(Value, [](Constant *Lane) { return ValueSet{Lane}; });
}

Lanes asLanes(ArrayRef<ValueSet> Value) {
  return map_to_vector<8>(Value, [](const ValueSet &Lane) { return Lane[0]; });
}

Constant *asConstant(ArrayRef<Constant *> Value, const llvm::Type *Ty) {
  if (const auto *Scalable = dyn_cast<ScalableVectorType>(Ty))
    return ConstantVector::getSplat(Scalable->getElementCount(), Value[0]);
  return Ty->isVectorTy() ? ConstantVector::get(Value) : Value[0];
}

static std::string valueText(const Constant *Lane) {
  if (!isDefined(Lane))
    return isPoison(Lane) ? "poison" : "undef";
  return laneText(laneBits(Lane), scalarFor(Lane->getType()));
}

std::string lanesText(ArrayRef<ValueSet> Value) {
  auto SetText = [](const ValueSet &Lane) {
    return join(map_range(Lane, valueText), " or ");
  };
  std::string Text = join(map_range(Value, SetText), ", ");
  return Value.size() == 1 ? Text : "<" + Text + ">";
}

Constant *randomLane(llvm::Type *Element, Random &Rng) {
  return constantFromBits(Element, Rng.lane(scalarFor(Element)));
}

static Constant *promisedLane(const Argument &Parameter, Random &Rng) {
  llvm::Type *Element = Parameter.getType()->getScalarType();
  Constant *Lane = randomLane(Element, Rng);
  if (satisfies(Lane, Parameter.getAttributes()))
    return Lane;
  if (std::optional<ConstantRange> Range = Parameter.getRange())
    return ConstantInt::get(
        Element, Range->getLower() + laneBits(Lane).urem(Range->getUpper() -
                                                         Range->getLower()));
  return ConstantFP::get(Element, 1.0);
}

std::vector<ValueSets> randomArguments(const Function &F, Random &Rng,
                                       bool WithUndef) {
  unsigned PoisonChance = Rng.among({0, 0, 0, 5, 25}),
           UndefChance = WithUndef ? Rng.among({0, 0, 10, 50}) : 0;
  std::vector<ValueSets> Arguments;
  for (const Argument &Parameter : F.args()) {
    llvm::Type *Element = Parameter.getType()->getScalarType();
    for (ValueSet &Lane :
         Arguments.emplace_back(laneCount(Parameter.getType()))) {
      Lane = {promisedLane(Parameter, Rng)};
      // LangRef has `dereferenceable` imply `noundef`.
      if (Parameter.hasAttribute(Attribute::NoUndef) ||
          Parameter.getDereferenceableBytes())
        continue;
      if (Rng.percent(PoisonChance))
        Lane = {PoisonValue::get(Element)};
      else if (!Rng.percent(UndefChance))
        continue;
      else if (Rng.percent(30) && !Parameter.getAttributes().hasAttributes())
        Lane = {UndefValue::get(Element)};
      else if (Constant *Other = promisedLane(Parameter, Rng); Other != Lane[0])
        Lane.push_back(Other);
    }
  }
  return Arguments;
}

std::string argumentsText(const Function &F, ArrayRef<ValueSets> Arguments) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (auto [Parameter, Value] : zip(F.args(), Arguments)) {
    Out << (Parameter.getArgNo() ? ", " : "  with ");
    Parameter.printAsOperand(Out, false);
    Out << " = " << lanesText(Value);
  }
  return Text.empty() ? Text : Text + "\n";
}

} // namespace lanefold
