#include "verify/exec/Definition.h"

#include "grammar/ir/Memory.h"
#include "grammar/ir/Temporaries.h"
#include "grammar/lower/Bindings.h"
#include "runtime/ir/Instructions.h"
#include "verify/exec/Primitives.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Holds any lane as a number, and the product of two.
constexpr unsigned NumberBits = 320;
/// `choice` is given each value of so many bits.
constexpr unsigned TriedChoiceBits = 4;

/// A lane, a number or a condition.
struct Datum {
  /// From the most to the least that is known. Of two states, the later holds
  /// for what is computed from both.
  enum Knowledge : uint8_t { Known, AnyValue, Poison };

  Knowledge State;
  APInt Bits = APInt();

  static Datum truth(bool Condition) { return {Known, APInt(1, Condition)}; }
  static Datum number(int64_t Number) {
    return {Known, APInt(NumberBits, Number, true)};
  }
  bool isFalse() const { return State == Known && Bits.isZero(); }
};

Datum either(const Datum &A, const Datum &B) {
  if (A.State == Datum::Known && B.State == Datum::Known && A.Bits == B.Bits)
    return A;
  return {std::max({A.State, B.State, Datum::AnyValue})};
}

/// One lane of one call. Without a Choice it gives a bound on all that the lane
/// may be.
class LaneEvaluator {
public:
  LaneEvaluator(const DefinedCall &Defined, unsigned Position, LaneReader Read,
                std::optional<APInt> Choice)
      : Defined(Defined), Read(Read), Choice(std::move(Choice)),
        Variables(Defined.Op->LoopVariables, Position) {}

  Datum evaluate(const Expr &E) {
    switch (E.Kind) {
    case Expr::Literal:
      return E.Yields == Sort::Boolean ? Datum::truth(E.Number)
                                       : Datum::number(E.Number);
    case Expr::Variable:
      return Datum::number(Variables[E.Number]);
    case Expr::Length:
      return Datum::number(Defined.Lengths[E.Shape]);
    case Expr::Width:
      return Datum::number(type(E).Bits);
    case Expr::Index: {
      Datum Index = read(*E.Subject, 0);
      bool IsOffset = static_cast<int>(E.Subject->Id) == Defined.Op->Offset;
      return {Index.State, Index.Bits.zextOrTrunc(NumberBits) *
                               (IsOffset ? Defined.OffsetScale : 1)};
    }
    case Expr::Not: {
      Datum Test = evaluate(E[0]);
      return {Test.State, ~Test.Bits};
    }
    case Expr::And:
    case Expr::Or:
    case Expr::If:
      return conditional(E);
    case Expr::Named:
      return evaluate(E[0]);
    case Expr::Fold:
      return fold(E);
    case Expr::At:
      return subscript(E[1], E[0].Operands.size(),
                       [&](unsigned Entry) { return evaluate(E[0][Entry]); });
    case Expr::LaneOf:
      return subscript(E[0], Defined.Lengths[E.Subject->Ty.Shape],
                       [&](unsigned Lane) { return read(*E.Subject, Lane); });
    case Expr::ToLane: {
      Datum Number = evaluate(E[0]);
      return {Number.State, Number.Bits.sextOrTrunc(type(E).Bits)};
    }
    case Expr::BitsLiteral:
      return {Datum::Known, E.Bits};
    case Expr::FloatLiteral:
      return {Datum::Known,
              APFloat(type(E).semantics(), E.Name).bitcastToAPInt()};
    case Expr::Poison:
      return {Datum::Poison};
    case Expr::Choice:
      UsedChoice = true;
      return Choice ? Datum{Datum::Known, *Choice} : Datum{Datum::AnyValue};
    case Expr::Call:
      return call(E);
    case Expr::HasFlag:
      return Datum::truth(flagsOf(*Defined.Call) & E.Number);
    case Expr::Memory:
      return memory(E);
    case Expr::LittleEndian:
      return Datum::truth(Defined.Call->getDataLayout().isLittleEndian());
    default:
      return arithmetic(E);
    }
  }

  bool UsedChoice = false, UsedUnknown = false, Unsupported = false;
  Constant *Loaded = nullptr;

private:
  Scalar type(const Expr &E) const {
    return Defined.Elements[E.Element].value_or(Scalar{});
  }

  Datum read(const Term &Operand, unsigned Position) {
    Constant *Lane = Read(Defined.Arguments[Operand.Id], Position);
    if (!isDefined(Lane))
      return {isPoison(Lane) ? Datum::Poison : Datum::AnyValue};
    if (Lane->getType()->isFloatingPointTy() && Computes)
      Lane = flushed(Lane, *Defined.Call->getFunction());
    return {Datum::Known, laneBits(Lane)};
  }

  Datum memory(const Expr &E) {
    // The heap decides what faults.
    if (memoryForm(E) == MemoryForm::Faults)
      return Datum::truth(false);
    if (memoryForm(E) == MemoryForm::Loaded && Loaded)
      return {isDefined(Loaded)  ? Datum::Known
              : isPoison(Loaded) ? Datum::Poison
                                 : Datum::AnyValue,
              laneBits(Loaded)};
    bool Advances = memoryForm(E) == MemoryForm::Advance;
    Unsupported |=
        !Loaded || (!Advances && memoryForm(E) != MemoryForm::Aligned);
    if (Unsupported)
      return {Datum::Poison};
    Datum From = evaluate(E[0]), Number = evaluate(E[1]),
          Stride = Advances ? evaluate(E[2]) : Datum::number(1);
    if (auto State = std::max({From.State, Number.State, Stride.State}))
      return {State};
    APInt Bytes = (Number.Bits * Stride.Bits).trunc(From.Bits.getBitWidth());
    return Advances ? Datum{Datum::Known, From.Bits + Bytes}
                    : Datum::truth(Bytes.isStrictlyPositive() &&
                                   From.Bits.urem(Bytes).isZero());
  }

  Datum subscript(const Expr &Position, unsigned Count,
                  function_ref<Datum(unsigned)> Entry) {
    Datum At = evaluate(Position);
    if (At.State == Datum::Poison)
      return At;
    if (At.State == Datum::Known)
      return At.Bits.ult(Count) ? Entry(At.Bits.getZExtValue())
                                : Datum{Datum::Poison};
    Datum Any = Entry(0);
    for (unsigned Next = 1; Next < Count; ++Next)
      Any = either(Any, Entry(Next));
    return Any;
  }

  Datum conditional(const Expr &E) {
    auto Arm = [&](bool Taken) {
      if (E.Kind == Expr::If)
        return evaluate(E[Taken ? 1 : 2]);
      return Taken == (E.Kind == Expr::Or) ? Datum::truth(Taken)
                                           : evaluate(E[1]);
    };
    Datum Test = evaluate(E[0]);
    if (Test.State == Datum::AnyValue)
      return either(Arm(true), Arm(false));
    return Test.State == Datum::Poison ? Test : Arm(!Test.isFalse());
  }

  Datum fold(const Expr &E) {
    Datum Whole{Datum::Known};
    for (unsigned Lane = 0; Lane < Defined.Lengths[E[0].Shape]; ++Lane) {
      Variables[E.Number] = Lane;
      Datum Next = evaluate(E[1]);
      Whole.State = std::max(Whole.State, Next.State);
      if (Whole.State == Datum::Known)
        Whole.Bits = Lane
                         ? computePrimitive(E.Function, {Whole.Bits, Next.Bits},
                                            type(E), type(E))
                         : Next.Bits;
    }
    return Whole;
  }

  Datum call(const Expr &E) {
    Computes |= info(E.Function).has(PrimitiveInfo::Arithmetic);
    SmallVector<APInt, 3> Operands;
    Datum::Knowledge State = Datum::Known;
    for (const Expr *Operand : E.Operands) {
      Datum Next = evaluate(*Operand);
      State = std::max(State, Next.State);
      Operands.push_back(Next.Bits);
    }
    if (E.Function == Primitive::IsPoison)
      return Datum::truth(State == Datum::Poison);
    if (State != Datum::Known)
      return {State};
    if (E.Function == Primitive::Opaque || E.Function == Primitive::Tolerated)
      return unknownFunction(E, Operands);
    APInt Bits = computePrimitive(E.Function, Operands, type(E[0]), type(E));
    return {Datum::Known,
            E.Yields == Sort::Integer ? Bits.zextOrTrunc(NumberBits) : Bits};
  }

  /// A hash stands in for a function of the user's. It cannot for an intrinsic,
  /// whose true value the CPU and LLVM's folder know.
  Datum unknownFunction(const Expr &E, ArrayRef<APInt> Operands) {
    bool IsTest = E.Function == Primitive::Tolerated;
    if (IsTest || Defined.Call->getIntrinsicID()) {
      UsedUnknown = true;
      if (!Choice || IsTest)
        return Choice ? Datum::truth(false) : Datum{Datum::AnyValue};
    }
    std::string Key = utostr(E.Number);
    for (std::optional<Scalar> Element : Defined.Elements)
      Key += Element ? Element->name() : "";
    for (const APInt &Operand : Operands)
      Key += "," + toString(Operand, 16, false);
    return {Datum::Known, Random(Defined.Op->Id, Key).lane(type(E))};
  }

  Datum arithmetic(const Expr &E) {
    if (E.Kind < Expr::Add || E.Kind > Expr::Equal) {
      Unsupported = true;
      return {Datum::Poison};
    }
    Datum Left = evaluate(E[0]), Right = evaluate(E[1]);
    // This is how a lanewise operation passes poison on.
    if (E.Kind == Expr::Equal && &E[0] == &E[1] && Left.State != Datum::Poison)
      return Datum::truth(true);
    if (Datum::Knowledge State = std::max(Left.State, Right.State))
      return {State};
    const APInt &A = Left.Bits, &B = Right.Bits;
    switch (E.Kind) {
    case Expr::Add:
      return {Datum::Known, A + B};
    case Expr::Subtract:
      return {Datum::Known, A - B};
    case Expr::Multiply:
      return {Datum::Known, A * B};
    case Expr::Divide:
    case Expr::Modulo: {
      if (B.isZero())
        return {Datum::Poison};
      APInt Quotient = APIntOps::RoundingSDiv(A, B, APInt::Rounding::DOWN);
      return {Datum::Known,
              E.Kind == Expr::Divide ? Quotient : A - Quotient * B};
    }
    case Expr::Less:
      return Datum::truth(A.slt(B));
    case Expr::LessEqual:
      return Datum::truth(A.sle(B));
    default:
      return Datum::truth(A == B);
    }
  }

  const DefinedCall &Defined;
  LaneReader Read;
  std::optional<APInt> Choice;
  SmallVector<unsigned> Variables;
  /// Whether this lane has come to float arithmetic. One that is only copied is
  /// not flushed.
  bool Computes = false;
};

} // namespace

static bool bindType(DefinedCall &Defined, Type Formal,
                     const llvm::Type &Actual) {
  const ShapeVariable &Shape = Defined.Op->Shapes[Formal.Shape];
  std::optional<Scalar> Element = scalarOf(Actual);
  unsigned Scale = Actual.isScalableTy() ? Defined.VScale : 1,
           Length = laneCount(&Actual) * Scale;
  if (Formal.Shape == Defined.Op->OffsetShape)
    Defined.OffsetScale = Scale;
  auto OldElement = std::exchange(Defined.Elements[Formal.Element], Element);
  unsigned OldLength = std::exchange(Defined.Lengths[Formal.Shape], Length);
  return Element &&
         Element->kind() & Defined.Op->Elements[Formal.Element].Kinds &&
         (!OldElement || OldElement == Element) &&
         (!OldLength || OldLength == Length) &&
         Shape.Kind != (Actual.isVectorTy() ? ShapeVariable::Single
                                            : ShapeVariable::Vector);
}

static std::optional<DefinedCall> matchSpelling(const Instruction &I,
                                                const Operation &Op,
                                                const Binding &Spelling,
                                                unsigned VScale) {
  const auto &Call = cast<CallInst>(producerOf(I));
  if (Spelling.Name != calleeName(Call) || Spelling.Field != fieldOf(I) ||
      Spelling.Arguments.size() != Call.arg_size() ||
      Call.getType()->isVoidTy() != (Op.Access.Kind == MemoryAccess::Writes))
    return std::nullopt;
  DefinedCall Defined{&Call,  &Op, I.getType(),
                      VScale, 1,   SmallVector<unsigned>(Op.Operands.size())};
  for (const ShapeVariable &Shape : Op.Shapes)
    Defined.Lengths.push_back(Shape.Known);
  for (const ElementVariable &Element : Op.Elements)
    Defined.Elements.push_back(Element.Known);
  bool Fits = true;
  for (auto [Position, Formal, Actual] :
       enumerate(Spelling.Arguments, Call.args())) {
    if (Formal.Operand < 0) {
      Fits &= Actual.get() == fixedArgument(Call.getContext(), Formal);
      continue;
    }
    Defined.Arguments[Formal.Operand] = Position;
    Fits &=
        bindType(Defined, Op.Operands[Formal.Operand]->Ty, *Actual->getType());
  }
  if (Op.Access.Kind == MemoryAccess::Writes)
    Defined.Result =
        Call.getArgOperand(Defined.Arguments[storedOperand(Op)])->getType();
  Fits &= bindType(Defined, Op.Result, *Defined.Result);
  settleTemporaries(Op, Defined.Elements);
  if (!Fits || (Spelling.OnlyElement && !hasType(Spelling, *Defined.Result)) ||
      any_of(Op.Requirements, [&](const Expr *Condition) {
        return LaneEvaluator(Defined, 0, nullptr, {})
            .evaluate(*Condition)
            .isFalse();
      }))
    return std::nullopt;
  return Defined;
}

std::optional<DefinedCall>
DefinedCall::match(const Instruction &I, ArrayRef<const Operation *> Candidates,
                   unsigned VScale) {
  for (const Operation *Op : Candidates)
    for (const Binding &Spelling : Op->Bindings)
      if (auto Defined = matchSpelling(I, *Op, Spelling, VScale))
        return Defined;
  return std::nullopt;
}

LaneAccess DefinedCall::access(unsigned Position, LaneReader Read) const {
  LaneEvaluator Evaluator(*this, Position, Read, std::nullopt);
  Evaluator.Loaded = PoisonValue::get(Result->getScalarType());
  Datum IsOn = Op->Access.When ? Evaluator.evaluate(*Op->Access.When)
                               : Datum::truth(true);
  if (IsOn.isFalse())
    return {Ending::Returns, std::nullopt};
  Datum Address = Evaluator.evaluate(*Op->Access.Address);
  if (IsOn.State || Address.State)
    return {Evaluator.Unsupported ? Ending::Unknown : Ending::Traps,
            std::nullopt};
  return {Ending::Returns, Address.Bits.getZExtValue()};
}

LaneOutcome DefinedCall::lane(unsigned Position, LaneReader Read,
                              Constant *Loaded) const {
  llvm::Type *Element = Result->getScalarType();
  unsigned Width = laneWidth(Element);
  LaneOutcome Outcome{Ending::Returns, {}, Op->Freezes};
  auto Evaluate = [&](std::optional<APInt> Choice) {
    LaneEvaluator Evaluator(*this, Position, Read, std::move(Choice));
    Evaluator.Loaded = Loaded;
    if (Op->Traps && !Evaluator.evaluate(*Op->Traps).isFalse())
      Outcome.End = Ending::Traps;
    Datum Lane = Evaluator.evaluate(*Op->Lane);
    if (Evaluator.Unsupported)
      Outcome.End = Ending::Unknown;
    Outcome.Choices.push_back(
        Lane.State == Datum::Known    ? constantFromBits(Element, Lane.Bits)
        : Lane.State == Datum::Poison ? PoisonValue::get(Element)
                                      : UndefValue::get(Element));
    return Evaluator;
  };
  LaneEvaluator First = Evaluate(APInt::getZero(Width));
  unsigned Tried = std::min(Width, TriedChoiceBits);
  for (unsigned Bits = 1; First.UsedChoice && Bits < 1U << Tried; ++Bits)
    Evaluate(APInt(Tried, Bits).sext(Width));
  if (First.UsedUnknown || (First.UsedChoice && Tried < Width))
    Evaluate(std::nullopt);
  return Outcome;
}

} // namespace lanefold
