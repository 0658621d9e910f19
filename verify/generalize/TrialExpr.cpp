// The part of Trial that evaluates expressions.

#include "grammar/ir/Memory.h"
#include "verify/exec/Primitives.h"
#include "verify/generalize/Trial.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

static LaneValue integer(int64_t Number) {
  return {.Bits = APInt(64, Number, true)};
}

static LaneValue unsignedNumber(const LaneValue &Lane) {
  return {Lane.Kind, APInt(64, Lane.Bits.getLimitedValue(1ULL << IndexBits))};
}

Trial::Frame Trial::ruleFrame() const {
  Frame Top;
  Top.Loops.resize(Tried.LoopVariables);
  return Top;
}

Trial::Frame Trial::definitionFrame(const Term &Applied, int64_t Lane) {
  Frame In{&Applied};
  In.Loops.assign(Applied.Op->LoopVariables, Lane);
  return In;
}

unsigned Trial::length(unsigned Shape, const Frame &In) const {
  return Lengths[In.Applied ? In.Applied->Shapes[Shape] : Shape];
}

Scalar Trial::element(const Expr &Part, const Frame &In) const {
  return Elements[In.Applied ? In.Applied->Elements[Part.Element]
                             : Part.Element]
      .value_or(Scalar::integer(64));
}

int64_t Trial::number(const Expr &Part, Frame &In) {
  return evaluate(Part, In).Bits.getSExtValue();
}

int64_t Trial::count(const Expr &List, Frame &In) {
  switch (List.Kind) {
  case Expr::Named:
    return count(List[0], In);
  case Expr::Map:
    return number(List[0], In);
  case Expr::Elements:
    return std::ssize(List.Operands);
  case Expr::If:
    return count(List[number(List[0], In) ? 1 : 2], In);
  default:
    return length(List.Shape, In);
  }
}

LaneValue Trial::entry(const Expr &List, int64_t Position, Frame &In) {
  switch (List.Kind) {
  case Expr::Named:
    return entry(List[0], Position, In);
  case Expr::Map: {
    SaveAndRestore Bound(In.Loops[List.Number], Position);
    return evaluate(List[1], In);
  }
  case Expr::Elements:
    return evaluate(List[Position], In);
  case Expr::If:
    return entry(List[number(List[0], In) ? 1 : 2], Position, In);
  default:
    break;
  }
  if (In.Applied && !In.Applied->InPattern)
    return integer(States[In.Applied->Id].Mask[Position]);
  unsigned Mask = In.Applied ? In.Applied->Mask->Number : List.Number;
  Cell At{List.Kind == Expr::Demand ? Parameter{Parameter::Demand}
                                    : Parameter{Parameter::Mask, Mask},
          static_cast<unsigned>(Position)};
  Touched.push_back(At);
  return integer(Current->get(At));
}

LaneValue Trial::read(unsigned Operand, int64_t Lane, Frame &In) {
  for (const Frame::Read &Earlier : In.Reads)
    if (Earlier.Operand == Operand && Earlier.Lane == Lane)
      return Earlier.Got;
  LaneValue Got = lane(*In.Applied->Operands[Operand], Lane);
  constexpr size_t MostKept = 8;
  if (In.Reads.size() < MostKept)
    In.Reads.push_back({Operand, Lane, Got});
  return Got;
}

LaneValue Trial::subscript(const Expr &Part, Frame &In) {
  LaneValue Subscript = evaluate(*Part.Operands.back(), In);
  int64_t Position = Subscript.Bits.getSExtValue();
  int64_t Count = Part.Kind == Expr::At ? count(Part[0], In)
                                        : length(Part.Subject->Ty.Shape, In);
  if (Subscript.Kind || Position < 0 || Position >= Count) {
    Unsafe |= !In.Applied;
    return {LaneValue::Poison,
            APInt::getZero(Part.Yields == Sort::Lane ? element(Part, In).Bits
                                                     : 64)};
  }
  if (Part.Kind == Expr::At)
    return entry(Part[0], Position, In);
  if (In.Applied)
    return read(Part.Subject->Id, Position, In);
  Touched.push_back({{Parameter::Constant, Part.Subject->Id},
                     static_cast<unsigned>(Position)});
  return Current->Terms[Part.Subject->Id].Lanes[Position];
}

LaneValue Trial::arithmetic(const Expr &Part, Frame &In) {
  LaneValue Left = evaluate(Part[0], In), Right = evaluate(Part[1], In), Got;
  if (Part.Kind == Expr::Equal) {
    Got = LaneValue::truth(APInt::isSameValue(Left.Bits, Right.Bits));
  } else {
    int64_t A = Left.Bits.getSExtValue(), B = Right.Bits.getSExtValue(), C = 0;
    switch (Part.Kind) {
    case Expr::Add:
      Unsafe |= AddOverflow(A, B, C) && !In.Applied;
      break;
    case Expr::Subtract:
      Unsafe |= SubOverflow(A, B, C) && !In.Applied;
      break;
    case Expr::Multiply:
      Unsafe |= MulOverflow(A, B, C) && !In.Applied;
      break;
    case Expr::Divide:
    case Expr::Modulo:
      if (!B || A == NoNumber) {
        Unsafe |= !In.Applied;
        break;
      }
      C = divideFloorSigned(A, B);
      C = Part.Kind == Expr::Divide ? C : A - C * B;
      break;
    default:
      C = Part.Kind == Expr::Less ? A < B : A <= B;
    }
    Got = Part.Yields == Sort::Boolean ? LaneValue::truth(C) : integer(C);
  }
  if (In.Applied && (Left.Kind || Right.Kind))
    Got.Kind = LaneValue::Poison;
  return Got;
}

LaneValue Trial::call(const Expr &Part, Frame &In) {
  SmallVector<APInt, 3> Operands;
  LaneValue::Form Worst = LaneValue::Defined;
  for (const Expr *Operand : Part.Operands) {
    LaneValue Got = evaluate(*Operand, In);
    Worst = std::max(Worst, Got.Kind);
    Operands.push_back(std::move(Got.Bits));
  }
  if (Part.Function == Primitive::IsPoison)
    return LaneValue::truth(Worst == LaneValue::Poison);
  if (Part.Function == Primitive::IsUndef)
    return LaneValue::truth(Worst == LaneValue::Undef);
  LaneValue Got{In.Applied ? Worst : LaneValue::Defined, APInt()};
  if (Part.Function == Primitive::Tolerated) {
    Unknown = true;
    Got.Bits = APInt(1, 0);
  } else if (info(Part.Function).has(PrimitiveInfo::HasNoBits)) {
    // Any fixed function will do for an unknown one.
    APInt Mixed(64, Part.Number);
    for (const APInt &Operand : Operands)
      Mixed = (Mixed.rotl(29) + Operand.zextOrTrunc(64)) * 0x9e3779b97f4a7c15;
    Got.Bits = Mixed.rotl(32).zextOrTrunc(element(Part, In).Bits);
  } else {
    Got.Bits = computePrimitive(Part.Function, Operands, element(Part[0], In),
                                element(Part, In));
  }
  return Part.Yields == Sort::Integer ? unsignedNumber(Got) : Got;
}

LaneValue Trial::loop(const Expr &Part, Frame &In) {
  constexpr int64_t MostSteps = 4096;
  int64_t Count = std::min(number(Part[0], In), MostSteps), First = -1;
  LaneValue Whole;
  SaveAndRestore Bound(In.Loops[Part.Number]);
  for (int64_t Position = 0; Position < Count && First < 0; ++Position) {
    In.Loops[Part.Number] = Position;
    LaneValue Next = evaluate(Part[1], In);
    if (Part.Kind != Expr::Fold) {
      if (Next.Bits.isZero() == (Part.Kind == Expr::All))
        First = Position;
    } else if (!Position) {
      Whole = Next;
    } else {
      Scalar Ty = element(Part, In);
      Whole = {
          std::max(Whole.Kind, Next.Kind),
          computePrimitive(Part.Function, {Whole.Bits, Next.Bits}, Ty, Ty)};
    }
  }
  return Part.Kind == Expr::Fold ? Whole
         : Part.Kind == Expr::Find
             ? integer(First)
             : LaneValue::truth((First < 0) == (Part.Kind == Expr::All));
}

/// What ValueTracking says of a value that it knows nothing about.
LaneValue Trial::measured(const Expr &Knows) const {
  unsigned Bits = Current->Terms[Knows.Subject->Id].Element.Bits;
  switch (static_cast<Fact>(Knows.Number)) {
  case Fact::SignBits:
    return integer(1);
  case Fact::UnsignedMax:
    return {.Bits = APInt::getMaxValue(Bits)};
  case Fact::SignedMin:
    return {.Bits = APInt::getSignedMinValue(Bits)};
  case Fact::SignedMax:
    return {.Bits = APInt::getSignedMaxValue(Bits)};
  default:
    return {.Bits = APInt::getZero(Bits)};
  }
}

LaneValue Trial::evaluate(const Expr &Part, Frame &In) {
  ++Work;
  auto Blank = [&](LaneValue::Form Kind) {
    return LaneValue{Kind, APInt::getZero(Part.Yields == Sort::Lane
                                              ? element(Part, In).Bits
                                          : Part.Yields == Sort::Boolean ? 1
                                                                         : 64)};
  };
  switch (Part.Kind) {
  case Expr::Literal:
    return Part.Yields == Sort::Boolean ? LaneValue::truth(Part.Number)
                                        : integer(Part.Number);
  case Expr::Variable:
    return integer(In.Loops[Part.Number]);
  case Expr::Length:
    return integer(length(Part.Shape, In));
  case Expr::Width:
    return integer(element(Part, In).Bits);
  case Expr::Index:
    return unsignedNumber(In.Applied ? read(Part.Subject->Id, 0, In)
                                     : lane(*Part.Subject, 0));
  case Expr::Add:
  case Expr::Subtract:
  case Expr::Multiply:
  case Expr::Divide:
  case Expr::Modulo:
  case Expr::Less:
  case Expr::LessEqual:
  case Expr::Equal:
    return arithmetic(Part, In);
  case Expr::Not: {
    LaneValue Test = evaluate(Part[0], In);
    return {Test.Kind, ~Test.Bits};
  }
  case Expr::And:
  case Expr::Or:
  case Expr::If: {
    LaneValue Test = evaluate(Part[0], In);
    if (Test.Kind)
      return Blank(LaneValue::Poison);
    bool Holds = !Test.Bits.isZero();
    if (Part.Kind == Expr::If)
      return evaluate(Part[Holds ? 1 : 2], In);
    return Holds == (Part.Kind == Expr::Or) ? Test : evaluate(Part[1], In);
  }
  case Expr::Named:
    return evaluate(Part[0], In);
  case Expr::All:
  case Expr::Any:
  case Expr::Find:
  case Expr::Fold:
    return loop(Part, In);
  case Expr::At:
  case Expr::LaneOf:
    return subscript(Part, In);
  case Expr::ToLane: {
    LaneValue Number = evaluate(Part[0], In);
    return {Number.Kind, Number.Bits.sextOrTrunc(element(Part, In).Bits)};
  }
  case Expr::BitsLiteral:
    return {.Bits = Part.Bits};
  case Expr::FloatLiteral:
    return {
        .Bits =
            APFloat(element(Part, In).semantics(), Part.Name).bitcastToAPInt()};
  case Expr::Poison:
    return Blank(LaneValue::Poison);
  case Expr::Undef:
    return Blank(LaneValue::Undef);
  case Expr::Choice:
    if (!In.Choice)
      In.Choice = open(element(Part, In));
    return {.Bits = *In.Choice};
  case Expr::Call:
    return call(Part, In);
  case Expr::HasFlag:
    return LaneValue::truth(!In.Applied->Operands.empty() &&
                            States[In.Applied->Id].Flags & Part.Number);
  case Expr::Knows: {
    if (Part.Yields != Sort::Boolean)
      return measured(Part);
    const MatchedTerm &Subject = Current->Terms[Part.Subject->Id];
    return LaneValue::truth(
        Subject.knows(static_cast<Fact>(Part.Number)) &&
        (Part.Operands.empty() || Subject.Bound <= number(Part[0], In)));
  }
  case Expr::LittleEndian:
    return LaneValue::truth(Current->LittleEndian);
  case Expr::HasFeature:
    return LaneValue::truth(true);
  case Expr::Memory:
    return memory(Part, In);
  default:
    Unknown = true;
    return Blank(LaneValue::Defined);
  }
}

void Trial::enforce(const Expr &Test, Frame &In) {
  auto Holds = [&] {
    Unsafe = false;
    Touched.clear();
    return number(Test, In) && !Unsafe;
  };
  if (Holds())
    return;
  switch (Test.Kind) {
  case Expr::Named:
    return enforce(Test[0], In);
  case Expr::And:
    enforce(Test[0], In);
    return enforce(Test[1], In);
  case Expr::Or:
    // The first side is often the odd case, such as a poison lane.
    enforce(Test[Rng.percent(70)], In);
    return;
  case Expr::All:
  case Expr::Any: {
    constexpr int64_t MostSteps = 256;
    int64_t Count = std::min(number(Test[0], In), MostSteps);
    int64_t Chosen = Count > 0 ? Rng.below(Count) : 0;
    SaveAndRestore Bound(In.Loops[Test.Number]);
    for (int64_t Position = 0; Position < Count; ++Position)
      if (Test.Kind == Expr::All || Position == Chosen) {
        In.Loops[Test.Number] = Position;
        enforce(Test[1], In);
      }
    return;
  }
  case Expr::Knows: {
    MatchedTerm &Subject = Current->Terms[Test.Subject->Id];
    if (!Test.Operands.empty() && number(Test[0], In) <= 0)
      return;
    Subject.Facts |= 1U << Test.Number;
    if (!Test.Operands.empty())
      Subject.Bound = number(Test[0], In);
    return;
  }
  case Expr::LittleEndian:
    Current->LittleEndian = true;
    return;
  case Expr::Memory:
    if (memoryForm(Test) == MemoryForm::Dereferenceable)
      Current->Terms[Test[0].Subject->Id].Dereferenceable = number(Test[1], In);
    return;
  default:
    break;
  }
  SmallVector<Cell> Cells = Touched;
  auto Valid = [&](Cell At, int64_t Number) {
    return At.In.Kind == Parameter::Mask
               ? Number >= -1 && Number < maskBound(At.In.Owner)
               : At.In.Kind != Parameter::Index || Number >= 0;
  };
  if (Test.Kind == Expr::Equal && !Unsafe) {
    Touched.clear();
    LaneValue Wanted = evaluate(Test[1], In);
    if (Cells.size() > Touched.size()) {
      Cell At = Cells[Cells.size() - Touched.size() - 1];
      if (Test[0].Kind == Expr::LaneOf)
        Current->Terms[At.In.Owner].Lanes[At.Position] = {.Bits = Wanted.Bits};
      else if (Wanted.Bits.isSignedIntN(64) &&
               Valid(At, Wanted.Bits.getSExtValue()))
        Current->set(At, Wanted.Bits.getSExtValue());
    }
  }
  constexpr unsigned Tries = 12;
  for (unsigned Try = 0; Try < Tries && !Cells.empty() && !Holds(); ++Try) {
    Cell At = Rng.among(Cells);
    if (At.In.Kind == Parameter::Constant) {
      MatchedTerm &Constant = Current->Terms[At.In.Owner];
      Constant.Lanes[At.Position] =
          Test.Kind == Expr::Call && Test.Function == Primitive::IsPoison
              ? LaneValue{LaneValue::Poison,
                          APInt::getZero(Constant.Element.Bits)}
              : LaneValue{.Bits = Rng.lane(Constant.Element)};
    } else {
      Current->set(At, Rng.below(At.In.Kind == Parameter::Mask
                                     ? maskBound(At.In.Owner)
                                     : Current->longest() + 1));
    }
  }
}

} // namespace lanefold
