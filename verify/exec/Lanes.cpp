#include "verify/exec/Lanes.h"

#include "grammar/lower/Bindings.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/WritePair.h"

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

APInt laneBits(const Constant *Lane) {
  return bitsOf(*Lane).value_or(
      APInt::getZero(scalarFor(Lane->getType()).Bits));
}

Lanes lanesOf(Constant &Whole) {
  llvm::Type *Ty = Whole.getType();
  if (!Ty->isVectorTy() && !Ty->isStructTy())
    return {&Whole};
  if (Ty->isScalableTy())
    return Lanes(laneCount(Ty),
                 isDefined(&Whole)
                     ? Whole.getSplatValue()
                     : cast<UndefValue>(Whole).getSequentialElement());
  Lanes All;
  unsigned Parts =
      Ty->isStructTy() ? Ty->getStructNumElements() : laneCount(Ty);
  for (unsigned Part = 0; Part < Parts; ++Part)
    append_range(All, lanesOf(*Whole.getAggregateElement(Part)));
  return All;
}

Constant *asConstant(ArrayRef<Constant *> Value, const llvm::Type *Ty) {
  return Ty->isVectorTy() ? ConstantVector::get(Value) : Value[0];
}

std::string lanesText(ArrayRef<Constant *> Value) {
  std::string Text = join(
      map_range(Value,
                [](const Constant *Lane) -> std::string {
                  if (!isDefined(Lane))
                    return isPoison(Lane) ? "poison" : "undef";
                  return laneText(laneBits(Lane), scalarFor(Lane->getType()));
                }),
      ", ");
  return Value.size() == 1 ? Text : "<" + Text + ">";
}

Constant *randomLane(llvm::Type *Element, Random &Draw) {
  return constantFromBits(Element, Draw.lane(scalarFor(Element)));
}

static Constant *promisedLane(const Argument &Of, Random &Draw) {
  llvm::Type *Element = Of.getType()->getScalarType();
  Constant *Lane = randomLane(Element, Draw);
  if (std::optional<ConstantRange> Range = Of.getRange();
      Range && !Range->contains(laneBits(Lane)))
    return ConstantInt::get(
        Element, Range->getLower() + laneBits(Lane).urem(Range->getUpper() -
                                                         Range->getLower()));
  const auto *Float = dyn_cast<ConstantFP>(Lane);
  return Float && Float->getValue().classify() & Of.getNoFPClass()
             ? ConstantFP::get(Element, 1.0)
             : Lane;
}

std::vector<Lanes> randomArguments(const Function &F, Random &Draw,
                                   bool WithUndef) {
  unsigned Holes = Draw.among({0, 0, 5, 25});
  std::vector<Lanes> All;
  for (const Argument &Each : F.args()) {
    llvm::Type *Element = Each.getType()->getScalarType();
    bool MayBeUndef = WithUndef && !Each.getAttributes().hasAttributes();
    Lanes &Value = All.emplace_back(laneCount(Each.getType()));
    for (Constant *&Lane : Value)
      if (Each.hasAttribute(Attribute::NoUndef) || !Draw.percent(Holes))
        Lane = promisedLane(Each, Draw);
      else if (MayBeUndef && Draw.percent(40))
        Lane = UndefValue::get(Element);
      else
        Lane = PoisonValue::get(Element);
  }
  return All;
}

std::string argumentsText(const Function &F, ArrayRef<Lanes> Arguments) {
  std::string Text;
  raw_string_ostream Out(Text);
  for (auto [Each, Value] : zip(F.args(), Arguments)) {
    Out << (Each.getArgNo() ? ", " : "  with ");
    Each.printAsOperand(Out, false);
    Out << " = " << lanesText(Value);
  }
  return Text.empty() ? Text : Text + "\n";
}

} // namespace lanefold
