// What generated code calls.

#include "runtime/Engine.h"
#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefold {

static Engine &engine(Matcher *Of) { return *static_cast<Engine *>(Of); }
static const Engine &engine(const Matcher *Of) {
  return *static_cast<const Engine *>(Of);
}

static Lane floatLane(const char *Digits, const fltSemantics &Semantics) {
  APInt Bits = APFloat(Semantics, Digits).bitcastToAPInt().zext(128);
  return {static_cast<__uint128_t>(Bits.getRawData()[1]) << 64 |
          Bits.getRawData()[0]};
}

Lane Lane::of(const char *Digits, Type *Float) {
  return floatLane(Digits, Float->getFltSemantics());
}

Lane Lane::of(const char *Digits, Typed::Formats Format) {
  constexpr APFloat::Semantics Named[] = {
      APFloat::S_IEEEhalf, APFloat::S_BFloat, APFloat::S_IEEEsingle,
      APFloat::S_IEEEdouble};
  return floatLane(Digits,
                   APFloat::EnumToSemantics(Named[Format - Typed::Half]));
}

Node *Matcher::loadOperand(Node *Of, unsigned Position) {
  return engine(this).Nodes.loadOperand(Of, Position);
}

LaneSet Matcher::demanded() { return engine(this).demandedLanes(); }

bool Matcher::isAsDefined(const Node *Of) const {
  return !(Of->Flags & ~engine(this).Nodes.info(*Of).Flags) &&
         !(Of->IR && isDecorated(*cast<Instruction>(Of->IR)));
}

bool Matcher::littleEndian() const {
  return engine(this).Nodes.function().getDataLayout().isLittleEndian();
}

bool Matcher::hasFeature(const char *Name) {
  return engine(this).Machine.hasFeatures(Name);
}

bool Matcher::keepsDenormals() const {
  return lanefold::keepsDenormals(engine(this).Nodes.function());
}

/// ValueTracking takes an undef lane to be whatever suits it, and knows nothing
/// of a node that is only proposed.
static bool canAsk(const Node *Of, const Node &Root) {
  const auto *Known = dyn_cast_or_null<Constant>(Of->IR);
  return hasRunBefore(*Of, Root) && Of->Is != Node::Undef &&
         !(Known && Known->containsUndefElement());
}

bool Matcher::neverPoison(const Node *Of) const {
  return hasRunBefore(*Of, *engine(this).Root) &&
         isGuaranteedNotToBePoison(Of->IR);
}

bool Matcher::neverUndef(const Node *Of) const {
  return hasRunBefore(*Of, *engine(this).Root) &&
         isGuaranteedNotToBeUndef(Of->IR);
}

bool Matcher::neverNaN(const Node *Of) const {
  return canAsk(Of, *engine(this).Root) &&
         isKnownNeverNaN(Of->IR, engine(this).Nodes.function().getDataLayout());
}

bool Matcher::neverInfinite(const Node *Of) const {
  return canAsk(Of, *engine(this).Root) &&
         isKnownNeverInfinity(Of->IR,
                              engine(this).Nodes.function().getDataLayout());
}

bool Matcher::signSplat(const Node *Of) const {
  return canAsk(Of, *engine(this).Root) &&
         ComputeNumSignBits(
             Of->IR, engine(this).Nodes.function().getDataLayout()) == Of->Bits;
}

bool Matcher::nonNegative(const Node *Of) const {
  return canAsk(Of, *engine(this).Root) &&
         isKnownNonNegative(Of->IR,
                            engine(this).Nodes.function().getDataLayout());
}

bool Matcher::knownBelow(const Node *Of, int64_t Bound) const {
  return canAsk(Of, *engine(this).Root) && Bound > 0 &&
         computeKnownBits(Of->IR, engine(this).Nodes.function().getDataLayout())
             .getMaxValue()
             .ult(Bound);
}

Typed Matcher::integerType(int64_t Bits) const {
  if (Bits < IntegerType::MIN_INT_BITS || Bits > IntegerType::MAX_INT_BITS)
    return {};
  return describe(
      IntegerType::get(engine(this).Nodes.function().getContext(), Bits));
}

Typed Matcher::floatType(Typed::Formats Format) const {
  constexpr Type::TypeID Ids[] = {Type::VoidTyID, Type::HalfTyID,
                                  Type::BFloatTyID, Type::FloatTyID,
                                  Type::DoubleTyID};
  return describe(Type::getPrimitiveType(
      engine(this).Nodes.function().getContext(), Ids[Format]));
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
  return engine(this).Build.constant(Ty, Lanes);
}

Node *Matcher::splat(const Typed &Ty, Lane Each) {
  return engine(this).Build.splat(Ty, Each);
}

Node *Matcher::index(int64_t Number) {
  return engine(this).Nodes.index(Number);
}

Node *Matcher::apply(unsigned Op, const Typed &Ty, ArrayRef<Node *> Operands,
                     ArrayRef<int> Mask, unsigned Flags) {
  return engine(this).Build.apply(Op, Ty, Operands, Mask, Flags);
}

bool Matcher::offer(unsigned Rule, Node *Result, ArrayRef<Node *> MustDie) {
  return engine(this).consider(Rule, Result, MustDie);
}

} // namespace lanefold
