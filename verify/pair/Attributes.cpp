#include "verify/pair/Attributes.h"

#include "llvm/ADT/FloatingPointMode.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Type.h"

using namespace llvm;

namespace lanefold {

static Attribute attributeOf(StatedFact Stated, const Argument &Input) {
  struct {
    LLVMContext &Context;
    Attribute noUndef() const {
      return Attribute::get(Context, Attribute::NoUndef);
    }
    Attribute noClass(FPClassTest Class) const {
      return Attribute::getWithNoFPClass(Context, Class);
    }
    Attribute range(const APInt &Low, const APInt &High) const {
      return Low == High ? Attribute()
                         : Attribute::get(Context, Attribute::Range,
                                          ConstantRange(Low, High));
    }
    Attribute below(const APInt &High) const {
      return range(APInt::getZero(High.getBitWidth()), High);
    }
  } Say{Input.getContext()};
  unsigned Width = Input.getType()->getScalarSizeInBits();
  int64_t Bound = Stated.Bound.value_or(0);
#define FACT(Id, Name, Kinds, Query, HasBound, Breaks, Said)                   \
  if (Stated.Known == Fact::Id)                                                \
    return Said;
#include "lanefold/Facts.def"
  llvm_unreachable("every fact has a row");
}

SmallVector<StatedFact> factsOf(Attribute Given, const Argument &Input) {
  constexpr unsigned BoundBits = 31;
  bool IsRange = Given.hasAttribute(Attribute::Range),
       IsClass = Given.hasAttribute(Attribute::NoFPClass);
  FPClassTest Left = IsClass ? Given.getNoFPClass() : fcNone;
  SmallVector<StatedFact> Found;
  for (auto [Number, Row] : enumerate(Facts)) {
    StatedFact Stated{static_cast<Fact>(Number)};
    if (Row.HasBound && IsRange &&
        Given.getRange().getUpper().isIntN(BoundBits))
      Stated.Bound = Given.getRange().getUpper().getZExtValue();
    if (Row.HasBound != Stated.Bound.has_value() ||
        (Row.Kinds == IntegerKind && !IsRange) || (IsRange && !Found.empty()))
      continue;
    Attribute Said = attributeOf(Stated, Input);
    bool IsPart = Said.hasAttribute(Attribute::NoFPClass) &&
                  !(Said.getNoFPClass() & ~Left);
    if (IsPart)
      Left &= ~Said.getNoFPClass();
    if (IsPart || Said == Given)
      Found.push_back(Stated);
  }
  return Left == fcNone ? Found : SmallVector<StatedFact>();
}

void addAttributes(ArrayRef<StatedFact> Stated, Argument &Input) {
  for (StatedFact Next : Stated) {
    Attribute Said = attributeOf(Next, Input);
    if (Said.hasAttribute(Attribute::NoFPClass))
      Said = Attribute::getWithNoFPClass(
          Input.getContext(), Said.getNoFPClass() | Input.getNoFPClass());
    // `noundef` says two facts.
    auto IsStated = [&](StatedFact Part) {
      return any_of(
          Stated, [&](StatedFact Other) { return Other.Known == Part.Known; });
    };
    if (Said.isValid() && (!Said.hasAttribute(Attribute::NoUndef) ||
                           all_of(factsOf(Said, Input), IsStated)))
      Input.addAttr(Said);
  }
}

} // namespace lanefold
