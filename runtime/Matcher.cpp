// What generated code calls.

#include "runtime/Primitives.h"
#include "runtime/Rewriter.h"
#include "runtime/ir/Instructions.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

static const fltSemantics &floatSemantics(Typed::Formats Format) {
  constexpr APFloat::Semantics Named[] = {
      APFloat::S_IEEEhalf, APFloat::S_BFloat, APFloat::S_IEEEsingle,
      APFloat::S_IEEEdouble};
  return APFloat::EnumToSemantics(Named[Format - Typed::Half]);
}

Lane compute(Primitive Function, ArrayRef<Lane> Lanes, LaneType From,
             LaneType To, int64_t Width) {
  auto Described = [](LaneType Ty) {
    return PrimitiveType{Ty.Bits, Ty.Format == Typed::Integer
                                      ? nullptr
                                      : &floatSemantics(Ty.Format)};
  };
  SmallVector<APInt, 3> Operands;
  for (const Lane &Operand : Lanes)
    Operands.emplace_back(From.Bits, Operand.Bits);
  if (Width)
    Operands.emplace_back(64, Width);
  return laneOf(
      computePrimitive(Function, Operands, Described(From), Described(To)));
}

Lane Lane::of(const char *Digits, Type *Float) {
  return laneOf(APFloat(Float->getFltSemantics(), Digits).bitcastToAPInt());
}

Lane Lane::of(const char *Digits, Typed::Formats Format) {
  return laneOf(APFloat(floatSemantics(Format), Digits).bitcastToAPInt());
}

Node *Matcher::loadOperand(Node *N, unsigned Position) {
  return Work.Nodes.loadOperand(N, Position);
}

bool Matcher::isAsDefined(const Node *N) const {
  return !(N->Flags & ~Work.Nodes.info(*N).Flags) &&
         !(N->IR && isAnnotated(*cast<Instruction>(N->IR)));
}

bool Matcher::littleEndian() const {
  return Work.Nodes.function().getDataLayout().isLittleEndian();
}

bool Matcher::hasFeature(const char *Name) {
  return Work.Machine.hasFeatures(Name);
}

bool Matcher::keepsDenormals() const {
  return lanefold::keepsDenormals(Work.Nodes.function());
}

bool Matcher::knows(Fact Which, const Node *N, int64_t Bound) const {
  return Work.Facts.knows(Which, *N, *Work.Build.root(), Bound);
}

Lane Matcher::measure(Fact Which, const Node *N) const {
  return Work.Facts.measure(Which, *N, *Work.Build.root());
}

bool Matcher::isUnclobbered(const Node *Access) {
  return Work.Build.Accesses.isUnclobbered(*Access);
}

bool Matcher::aligned(const Node *Pointer, int64_t Bytes) const {
  return Bytes > 0 && hasRunBefore(*Pointer, *Work.Build.root()) &&
         Work.Build.Accesses.alignment(*Pointer).value() % Bytes == 0;
}

bool Matcher::dereferenceable(const Node *Pointer, int64_t Bytes) const {
  return Work.Build.Accesses.isDereferenceable(*Pointer, Bytes);
}

bool Matcher::hasDistance(const Node *From, const Node *To) const {
  return Work.Build.Accesses.distance(*From, *To).has_value();
}

int64_t Matcher::distance(const Node *From, const Node *To) const {
  return Work.Build.Accesses.distance(*From, *To).value_or(0);
}

Typed Matcher::integerType(int64_t Bits) const {
  if (Bits < IntegerType::MIN_INT_BITS || Bits > IntegerType::MAX_INT_BITS)
    return {};
  return describe(IntegerType::get(Work.Nodes.function().getContext(), Bits));
}

Typed Matcher::floatType(Typed::Formats Format) const {
  constexpr Type::TypeID Ids[] = {Type::VoidTyID, Type::HalfTyID,
                                  Type::BFloatTyID, Type::FloatTyID,
                                  Type::DoubleTyID};
  return describe(
      Type::getPrimitiveType(Work.Nodes.function().getContext(), Ids[Format]));
}

Typed Matcher::type(const Typed &Element, int64_t Shape) const {
  if (!Element.Kind || std::abs(Shape) > MostLanes)
    return {};
  Typed Result = Element;
  Result.Shape = static_cast<int>(Shape);
  if (Shape != Element.Shape)
    Result.Ty =
        Shape ? VectorType::get(Element.Element, std::abs(Shape), Shape < 0)
              : Element.Element;
  return Result;
}

Node *Matcher::constant(const Typed &Ty, ArrayRef<Lane> Lanes) {
  return Work.Build.constant(Ty, Lanes);
}

Node *Matcher::splat(const Typed &Ty, Lane Repeated) {
  return Work.Build.splat(Ty, Repeated);
}

Node *Matcher::index(int64_t Number) { return Work.Nodes.index(Number); }

Node *Matcher::apply(unsigned Op, const Typed &Ty, ArrayRef<Node *> Operands,
                     ArrayRef<int> Mask, unsigned Flags) {
  return Work.Build.apply(Op, Ty, Operands, Mask, Flags);
}

} // namespace lanefold
