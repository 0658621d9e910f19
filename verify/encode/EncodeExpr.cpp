// The part of Encoder that evaluates expressions.
//
// In a definition, whatever is computed from poison is poison. In a rule the
// matcher computes, and it reads a poison or undef lane as zero bits.

#include "verify/encode/Encoder.h"
#include "verify/encode/ExecutionEncoder.h"
#include "verify/encode/MemoryEncoder.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

Value Encoder::evaluate(const Expr &Part, Frame &In) {
  return evaluate(Part, In, True, false);
}

Value Encoder::element(const Expr &List, Smt Position, Frame &In) {
  return element(List, Position, In, True, false);
}

Smt Encoder::count(const Expr &List, Frame &In) {
  switch (List.Kind) {
  case Expr::Named:
    return count(List[0], In);
  case Expr::Map:
    return evaluate(List[0], In).Bits;
  case Expr::Elements:
    return Z.integer(static_cast<int64_t>(List.Operands.size()));
  case Expr::If:
    return ite(evaluate(List[0], In).Bits, count(List[1], In),
               count(List[2], In));
  default:
    return length(shape(List.Shape, In));
  }
}

Value Encoder::element(const Expr &List, Smt Position, Frame &In, Smt When,
                       bool Copy) {
  switch (List.Kind) {
  case Expr::Named:
    return element(List[0], Position, In, When, Copy);
  case Expr::Map: {
    SaveAndRestore Bound(In.Loops[List.Number], Position);
    return evaluate(List[1], In, When, Copy);
  }
  case Expr::Elements: {
    if (std::optional<int64_t> Known = Position.number())
      return evaluate(
          List[std::clamp<int64_t>(*Known, 0, std::ssize(List.Operands) - 1)],
          In, When, Copy);
    Value Chosen;
    for (auto [Number, Part] : enumerate(List.Operands)) {
      Smt Hit = equal(Position, Z.integer(static_cast<int64_t>(Number)));
      Value Got = evaluate(*Part, In, When && Hit, Copy);
      Chosen = Number ? ite(Hit, Got, Chosen) : Got;
    }
    return Chosen;
  }
  case Expr::If: {
    Value Test = evaluate(List[0], In, When, false);
    Value Then = element(List[1], Position, In, When && Test.Bits, Copy);
    Value Chosen =
        ite(Test.Bits, Then,
            element(List[2], Position, In, When && !Test.Bits, Copy));
    Chosen.Poison = Test.Poison || Chosen.Poison;
    return Chosen;
  }
  case Expr::Demand:
    return defined(ite(demanded(Position), Z.integer(1), Z.integer(0)));
  default: {
    if (!In.Applied)
      return defined(maskEntry(List.Number, Position));
    Frame Top = ruleFrame();
    return element(*In.Applied->Mask, Position, Top);
  }
  }
}

Value Encoder::arithmetic(const Expr &Part, Frame &In, Smt When) {
  Value Left = evaluate(Part[0], In, When, false);
  Value Right = evaluate(Part[1], In, When, false);
  Smt A = Left.Bits, B = Right.Bits;
  Value Result = defined([&] {
    switch (Part.Kind) {
    case Expr::Add:
      return A + B;
    case Expr::Subtract:
      return A - B;
    case Expr::Multiply:
      return A * B;
    case Expr::Divide:
      return A / B;
    case Expr::Modulo:
      return A % B;
    case Expr::Less:
      return A < B;
    case Expr::LessEqual:
      return A <= B;
    default:
      return equal(A, B);
    }
  }());
  if (In.Applied)
    Result.Poison = Left.Poison || Right.Poison;
  return Result;
}

Value Encoder::call(const Expr &Node, Frame &In, Smt When) {
  SmallVector<Smt, 3> Operands;
  Smt Poison = False, Undef = False;
  for (const Expr *Part : Node.Operands) {
    Value Got = evaluate(*Part, In, When, false);
    Operands.push_back(Got.Bits);
    Poison = Poison || Got.Poison;
    Undef = Got.Undef;
  }
  if (Node.Function == Primitive::IsPoison ||
      Node.Function == Primitive::IsUndef)
    return defined(Node.Function == Primitive::IsPoison ? Poison : Undef);

  if (!In.Applied)
    return defined(
        matcherCall(Node, Lanes.call(Node.Function, Operands, Node[0].Element,
                                     Node.Element)));
  bool IsUnknown = info(Node.Function).has(PrimitiveInfo::Unknown);
  return {IsUnknown ? unknownFunction(Node, In, Operands)
                    : Lanes.call(Node.Function, Operands,
                                 elementOf(Node[0], In), elementOf(Node, In)),
          Poison,
          False,
          {}};
}

/// Where the matcher's primitives differ from an operation's.
Smt Encoder::matcherCall(const Expr &Node, Smt Exact) {
  // It keeps denormals, even if the instruction beside it would not.
  if (info(Node.Function).has(PrimitiveInfo::Arithmetic))
    Assumptions.insert({Assumption::IEEE});
  if (Node.Function != Primitive::Unsigned ||
      Lanes.width(Node.Element).number().value_or(INT_MAX) <= IndexBits)
    return Exact;
  Smt Most = Z.integer(int64_t{1} << IndexBits);
  for (Smt Length : Lengths)
    Axioms.push_back(Length < Z.integer(int64_t{1} << 32));
  return ite(Exact < Most, Exact, Most);
}

Smt Encoder::unknownFunction(const Expr &Node, const Frame &In,
                             ArrayRef<Smt> Operands) {
  const Operation &Op = *In.Applied->Op;
  bool IsTest = Node.Function == Primitive::Tolerated;
  Tolerated |= IsTest;
  if (!IsTest && !is_contained(Opaque, Op.Name))
    Opaque.push_back(Op.Name);
  // To refute, the pattern may do anything. So may the result, but only if it
  // is the first to be given a loose flag.
  if (IsTest && How.Refuting)
    return Z.boolean(
        In.Applied->InPattern ||
        (In.Applied->Flags & LooseFlags &&
         none_of(Encoded.Terms, [](const std::unique_ptr<Term> &Part) {
           return Part->InPattern && Part->Flags & LooseFlags;
         })));
  // Each overload has a function of its own at each type. In a case, an integer
  // also stands for a float of its width, and then two variables may differ.
  std::string Name = ("opaque" + Twine(Op.Id) + "." + Twine(Node.Number)).str();
  for (const Term *Typed : llvm::concat<const Term *const>(
           In.Applied->Operands, ArrayRef(In.Applied))) {
    unsigned Element = Typed->Ty.Element;
    std::optional<Scalar> Known = Lanes.known(Element);
    bool IsSettled = Known && Encoded.Elements[Element].Kinds == Known->kind();
    Name += "." + (IsSettled ? Known->name() : "T" + std::to_string(Element));
  }
  return Z.unknown(Name,
                   IsTest ? Z.booleanSort() : Lanes.sort(elementOf(Node, In)),
                   Operands);
}

/// How many times to unroll a loop of Count steps, or 0 to quantify.
unsigned Encoder::unrolled(Smt Count) {
  constexpr int64_t LongestUnrolled = 4096;
  if (std::optional<int64_t> Known = Count.number())
    return *Known > LongestUnrolled ? 0 : std::max<int64_t>(*Known, 1);
  if (!How.Bound ||
      any_of(Lengths, [&](Smt Operand) { return Operand.is(Count); }))
    return How.Bound;
  // This narrows the search for an example, which is all that a bound is for.
  Axioms.push_back(Count <= Z.integer(int64_t{2} * How.Bound));
  return 2 * How.Bound;
}

Smt Encoder::forEveryLane(Smt Count, function_ref<Smt(Smt)> Test) {
  if (unsigned Steps = unrolled(Count)) {
    Smt All = True;
    for (unsigned Step = 0; Step < Steps && !All.isFalse(); ++Step)
      if (Smt Inside = Z.integer(Step) < Count; !Inside.isFalse())
        All = All && (!Inside || Test(Z.integer(Step)));
    return All;
  }
  Smt Lane = Z.fresh(Z.integerSort());
  size_t Before = Lanes.laws().Assumed.size();
  Quantified.push_back(Lane);
  Smt Body = Test(Lane);
  Quantified.pop_back();
  // A law about the bound variable would mean nothing outside.
  Lanes.laws().Assumed.truncate(Before);
  return forAll(Lane, !within(Lane, Count) || Body);
}

Smt Encoder::find(const Expr &Node, Frame &In, Smt Count,
                  function_ref<Smt(Smt)> Test) {
  Smt None = Z.integer(-1);
  if (unsigned Steps = unrolled(Count)) {
    Smt First = None;
    for (unsigned Step = Steps; Step--;) {
      Smt Lane = Z.integer(Step);
      First = ite(Lane < Count && Test(Lane), Lane, First);
    }
    return First;
  }
  SmallVector<Smt> Free;
  for (auto [Variable, Bound] : enumerate(In.Loops))
    if (Bound.isSet() && anyExpr(Node, [Variable = Variable](const Expr &Part) {
          return Part.Kind == Expr::Variable &&
                 static_cast<size_t>(Part.Number) == Variable;
        }))
      Free.push_back(Bound);
  Smt First = Z.unknown("first" + Twine(Node.Number), Z.integerSort(), Free);
  Smt IsFound = equal(First, None) || (within(First, Count) && Test(First));
  Smt IsFirst = forEveryLane(Count, [&](Smt Lane) {
    return !Test(Lane) || within(First, Lane + Z.integer(1));
  });
  Axioms.push_back(forAll(Quantified, IsFound && IsFirst));
  return First;
}

Value Encoder::loop(const Expr &Part, Frame &In, Smt When) {
  Smt Count = evaluate(Part[0], In, When, false).Bits;
  auto Entry = [&](Smt Position) {
    SaveAndRestore Bound(In.Loops[Part.Number], Position);
    return evaluate(Part[1], In, When, false);
  };
  auto Test = [&](Smt Position) { return Entry(Position).Bits; };
  if (Part.Kind == Expr::Find)
    return defined(find(Part, In, Count, Test));
  if (Part.Kind == Expr::All)
    return defined(forEveryLane(Count, Test));
  if (Part.Kind == Expr::Any)
    return defined(
        !forEveryLane(Count, [&](Smt Position) { return !Test(Position); }));

  return Count.isNumeral() ? fold(Part, In, Count, Entry)
                           : foldAnyLength(Part, Count, Entry);
}

Value Encoder::fold(const Expr &Node, Frame &In, Smt Count,
                    function_ref<Value(Smt)> Part) {
  Laws::Reduction New;
  Smt Poison = False;
  for (int64_t Lane = 0; Lane < Count.number(); ++Lane) {
    Value Next = Part(Z.integer(Lane));
    New.Parts.push_back(Next.Bits);
    Poison = Poison || Next.Poison;
  }
  unsigned Element = elementOf(Node, In);
  if (!info(Node.Function).has(PrimitiveInfo::Associative)) {
    Smt InOrder = New.Parts[0];
    for (Smt Next : drop_begin(New.Parts))
      InOrder = Lanes.call(Node.Function, {InOrder, Next}, Element, Element);
    return {InOrder, Poison, False, {}};
  }
  Value Whole{Lanes.call(Node.Function, New.Parts, Element, Element),
              Poison,
              False,
              {}};
  New.Whole = Whole.Bits;

  // Z3 cannot search all orders, so the law is stated for the rule's masks.
  constexpr size_t LongestReordered = 8;
  if (New.Parts.size() <= 2 || New.Parts.size() > LongestReordered)
    return Whole;
  for (const auto &[Function, Old] : Reductions) {
    if (Old.Whole.is(New.Whole))
      return Whole;
    if (Function != Node.Function || Old.Parts.size() != New.Parts.size() ||
        Old.Whole.sort() != New.Whole.sort())
      continue;
    for (int64_t Mask = 0; Mask < std::ssize(Encoded.Masks); ++Mask) {
      auto Entries =
          map_to_vector(seq<int64_t>(std::ssize(New.Parts)), [&](int64_t Lane) {
            return maskEntry(Mask, Z.integer(Lane));
          });
      Lanes.laws().reorder(Old, New, Entries);
      Lanes.laws().reorder(New, Old, Entries);
    }
  }
  Reductions.emplace_back(Node.Function, std::move(New));
  return Whole;
}

Value Encoder::evaluate(const Expr &Node, Frame &In, Smt When, bool Copy) {
  auto Part = [&](size_t Position) {
    return evaluate(Node[Position], In, When, false);
  };
  spendStep();
  unsigned Element = elementOf(Node, In);
  switch (Node.Kind) {
  case Expr::Literal:
    return defined(Node.Yields == Sort::Boolean ? Z.boolean(Node.Number)
                                                : Z.integer(Node.Number));
  case Expr::Variable:
    return defined(In.Loops[Node.Number]);
  case Expr::Length:
    return defined(length(shape(Node.Shape, In)));
  case Expr::Width:
    return defined(Lanes.width(Element));
  case Expr::Index: {
    if (!In.Applied)
      return defined(index(*Node.Subject));
    Value Got =
        read(Node.Subject->Id, Z.integer(0), In, When, Access::Computes);
    unsigned From = In.Applied->Elements[Node.Subject->Ty.Element];
    Smt Number = Got.Number.isSet()
                     ? Got.Number
                     : Lanes.call(Primitive::Unsigned, Got.Bits, From, From);
    return {Number, Got.Poison, False, {}};
  }
  case Expr::Not: {
    Value Test = Part(0);
    return {!Test.Bits, Test.Poison, False, {}};
  }
  case Expr::And:
  case Expr::Or:
  case Expr::If: {
    if (In.SkipsChoice && Node.Kind == Expr::If && Node[1].Kind == Expr::Choice)
      return evaluate(Node[2], In, When, Copy);
    Value Test = Part(0);
    auto Arm = [&](bool Taken) {
      if (Node.Kind != Expr::If && Taken == (Node.Kind == Expr::Or))
        return defined(Z.boolean(Taken));
      return evaluate(Node[Node.Kind == Expr::If && !Taken ? 2 : 1], In,
                      When && (Taken ? Test.Bits : !Test.Bits), Copy);
    };
    Value Chosen = Arm(!Test.Bits.isFalse());
    if (!Test.Bits.isTrue() && !Test.Bits.isFalse()) {
      Value Other = Arm(false);
      // Only the matcher sees the bits of poison, so else they need no case.
      if ((In.Applied || Copy) && Chosen.Poison.isTrue())
        Chosen.Bits = Other.Bits;
      else if ((In.Applied || Copy) && Other.Poison.isTrue())
        Other.Bits = Chosen.Bits;
      Chosen = ite(Test.Bits, Chosen, Other);
    }
    Chosen.Poison = Test.Poison || Chosen.Poison;
    return Chosen;
  }
  case Expr::Named:
    return evaluate(Node[0], In, When, Copy);
  case Expr::All:
  case Expr::Any:
  case Expr::Find:
  case Expr::Fold:
    return loop(Node, In, When);
  case Expr::At:
  case Expr::LaneOf: {
    Value Position = Part(Node.Operands.size() - 1), Got;
    Access Kind = !Copy                            ? Access::Computes
                  : Node[0].Kind == Expr::Variable ? Access::Passes
                                                   : Access::Copies;
    if (Node.Kind == Expr::At) {
      Got = element(Node[0], Position.Bits, In, When, Copy);
    } else if (In.Applied) {
      Got = read(Node.Subject->Id, Position.Bits, In, When, Kind);
    } else {
      Got = stored(*Node.Subject, Position.Bits);
      if (Copy)
        Got = copiedLane(*Node.Subject, Position.Bits, Got, In, When, Kind);
    }
    Got.Poison = Position.Poison || Got.Poison;
    return Got;
  }
  case Expr::ToLane: {
    Value Number = Part(0);
    return {Lanes.fromNumber(Number.Bits, Element), Number.Poison, False, {}};
  }
  case Expr::BitsLiteral:
    return defined(Z.bits(Node.Bits));
  case Expr::FloatLiteral:
    return defined(Lanes.floatLiteral(Node.Name, Element));
  case Expr::Poison:
    return {Lanes.zero(Element), True, False, {}};
  case Expr::Undef: {
    Value Blank{Lanes.zero(Element), False, True, {}};
    return Copy
               ? copiedLane(*In.Owner, In.Lane, Blank, In, When, Access::Passes)
               : Blank;
  }
  case Expr::Choice:
    if (In.SkipsChoice)
      return defined(Lanes.zero(Element));
    if (!In.Choice.isSet()) {
      SaveAndRestore Asking(Choosing, &In);
      Place From = In.From;
      From.Picks &= !ResultTerms.contains(In.Applied);
      In.Choice = open({Nondet::Choice,
                        In.Applied,
                        Element,
                        path(0, 2 * In.Applied->Id + 1),
                        {In.Lane},
                        In.Lane,
                        True,
                        Lanes.zero(Element)},
                       From);
    }
    return defined(In.Choice);
  case Expr::Call:
    return call(Node, In, When);
  case Expr::HasFlag:
    return defined(flag(*In.Applied, Node.Number));
  case Expr::Knows:
    return defined(fact(Node));
  case Expr::Memory:
    return Executed ? Executed->memoryExpression(Node, In, When)
                    : MemoryEncoder(*this).evaluate(Node, In, When);
  case Expr::LittleEndian:
    return defined(littleEndian());
  case Expr::HasFeature:
    return defined(Z.unknown("feature " + Node.Name, Z.booleanSort()));
  case Expr::Mask:
  case Expr::Demand:
  case Expr::Elements:
  case Expr::Map:
    llvm_unreachable("a list is read through element()");
  default:
    return arithmetic(Node, In, When);
  }
}

Smt Encoder::plainChoice(unsigned Element) {
  Frame &In = *Choosing;
  SaveAndRestore Exactly(In.SkipsChoice, true);
  SaveAndRestore Loops(In.Loops);
  In.Loops[0] = In.Lane;
  Smt Exact = evaluate(*In.Applied->Op->Lane, In, True, true).Bits;
  if (Element != In.Applied->Ty.Element ||
      Encoded.Elements[Element].Kinds != FloatKind)
    return Element == In.Applied->Ty.Element ? Exact : Lanes.zero(Element);
  Smt Passed = Exact;
  for (const Frame::Read &Operand : reverse(In.Reads)) {
    unsigned From = In.Applied->Operands[Operand.Operand]->Ty.Element;
    Smt Bits = Operand.Got.Bits;
    if (Encoded.Elements[From].Kinds == FloatKind)
      Passed = ite(Lanes.call(Primitive::IsNaN, Bits, From, From),
                   From == Element
                       ? Bits
                       : Lanes.call(Primitive::ResizeNaN, Bits, From, Element),
                   Passed);
  }
  return ite(Lanes.call(Primitive::IsNaN, Exact, Element, Element), Passed,
             Exact);
}

/// A lane that a constant list takes from Source. If it is undef there, it is a
/// new undef here.
Value Encoder::copiedLane(const Term &Source, Smt SourceLane, Value Stored,
                          const Frame &In, Smt When, Access Kind) {
  Place From = In.From;
  From.At = &Visits.emplace_back(LaneRead{In.From.At, When, {}, {}});
  if (Source.Kind == Term::Input) {
    From.Path = path(From.Path, Source.Id);
    if (Kind == Access::Copies)
      From.Copies.push_back(In.Lane);
    return undefLane(Source, SourceLane, SourceLane, Stored, From);
  }
  return undefLane(Source, In.Lane, SourceLane, Stored, From);
}

} // namespace lanefold
