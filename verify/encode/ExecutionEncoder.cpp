#include "verify/encode/ExecutionEncoder.h"

#include "grammar/ir/Memory.h"

#include "llvm/IR/Operator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

using Reading = Encoder::Reading;

ExecutionEncoder::ExecutionEncoder(Encoder &Owner, const Execution &Run)
    : Owner(Owner), Z(Owner.Z), Run(Run), True(Owner.True), False(Owner.False),
      Zero(Z.integer(0)), Heap(Z, Run, scale(), Owner.Axioms) {}

Typing ExecutionEncoder::typing(const ConcretePair &Pair, unsigned Scale) {
  Typing Types = Typing::of(Pair);
  if (!Scale)
    return Types;
  for (auto [Length, Lanes] : zip(Types.Lengths, Pair.Run->Scales))
    if (Lanes)
      Length = Lanes * Scale;
  for (const Execution::Output &Seen : Pair.Run->Outputs)
    if (Pair.Run->compares(Seen, /*LaneByLane=*/true))
      Types.Lengths[Pair.Pattern->Ty.Shape] +=
          Types.Lengths[Seen.Terms[0]->Ty.Shape];
  return Types;
}

/// Ties the lengths to vscale, and gives that as bits.
Smt ExecutionEncoder::scale() {
  Smt Scale = Owner.length(Run.ScaleShape);
  if (std::optional<int64_t> Known = Scale.number())
    return Z.bits(APInt(64, *Known));
  for (auto [Length, Lanes] : zip(Owner.Lengths, Run.Scales))
    if (Lanes)
      Length = Z.integer(Lanes) * Scale;
  Owner.Axioms.push_back(Z.integer(Run.LeastScale) <= Scale &&
                         Scale <=
                             Z.integer(Run.GreatestScale.value_or(UINT32_MAX)));
  Smt Bits = Z.unknown("vscale", Z.bitsSort(32));
  Owner.Axioms.push_back(!equal(Bits, Z.bits(APInt(32, 0))));
  return resize(Bits, 64, Unsigned);
}

Scalar ExecutionEncoder::element(const Term &Typed) const {
  return Owner.Lanes.known(Typed.Ty.Element).value_or(Scalar{});
}

Pointer ExecutionEncoder::split(Smt Bits, const Term &Typed) const {
  return Heap.split(Bits, element(Typed).AddressSpace);
}

Value ExecutionEncoder::poison(unsigned Bits) const {
  return {Heap.word(0, Bits), True, False, {}};
}

Smt ExecutionEncoder::asBit(Smt Condition) const {
  return ite(Condition, Heap.word(1, 1), Heap.word(0, 1));
}

// Z3 is slow to convert between integers and bits. So the conversions are
// unknown functions, which undo each other and keep a lane within its vector.

Smt ExecutionEncoder::lengthBits(const Term &Typed, unsigned Width) {
  unsigned Lanes = Run.Scales[Typed.Ty.Shape];
  if (Lanes && Width < 64 && !length(Typed).isNumeral())
    throw GaveUp{"scalable vectors in memory need pointers of 64 bits"};
  return Heap.bytes(
      TypeSize::get(Lanes ? Lanes : length(Typed).number().value_or(0), Lanes),
      Width);
}

void ExecutionEncoder::relate(Smt Lane, Smt Bits, const Term &Typed,
                              bool FromLane) {
  auto Correspond = [&](Smt Number, Smt Word) {
    return equal(Z.unknown("as bits", Word.sort(), Number), Word) &&
           equal(Z.unknown("as lane", Z.integerSort(), Word), Number);
  };
  Smt IsInside = within(Lane, length(Typed));
  Smt IsBelow =
      Heap.compute(Primitive::Less, Bits, lengthBits(Typed, Bits.width()));
  Owner.Axioms.push_back(Correspond(Zero, Heap.word(0, Bits.width())));
  Owner.Axioms.push_back(!(FromLane ? IsInside : IsBelow) ||
                         (IsInside && IsBelow && Correspond(Lane, Bits)));
}

Smt ExecutionEncoder::laneAsBits(Smt Lane, const Term &Typed, unsigned Width) {
  std::optional<int64_t> Known = Lane.number();
  Smt Bits = Known ? Heap.word(*Known, Width)
                   : Z.unknown("as bits", Z.bitsSort(Width), Lane);
  if (!Known && Lane.is(length(Typed) - Z.integer(1)))
    Bits = Heap.compute(Primitive::Add, lengthBits(Typed, Width),
                        Heap.word(UINT64_MAX, Width));
  if (!Owner.How.LaneByLane)
    relate(Lane, Bits, Typed, /*FromLane=*/true);
  return Bits;
}

Smt ExecutionEncoder::bitsAsLane(Smt Bits, const Term &Typed) {
  Smt Lane = Z.unknown("as lane", Z.integerSort(), Bits);
  relate(Lane, Bits, Typed, /*FromLane=*/false);
  return Lane;
}

ExecutionEncoder::Place ExecutionEncoder::top(Side Which) const {
  Place Top;
  Top.Path = Owner.path(UINT_MAX / 2, Which);
  Top.Picks = Which == SourceSide;
  return Top;
}

ExecutionEncoder::Place ExecutionEncoder::below(const Site &At,
                                                unsigned Position) const {
  Place Below = At.From;
  Below.Path = Owner.path(Below.Path, Position);
  return Below;
}

/// Terms are read as trees, which branches and stores would make huge. Only a
/// read of undef depends on the path, so all else is computed once.
Value ExecutionEncoder::shared(Key Wanted, const Place &From,
                               function_ref<Value()> Compute) {
  if (!Owner.Quantified.empty())
    return Compute();
  Wanted.append({static_cast<unsigned>(From.Reads), From.Picks, From.Frozen});
  Key OnPath = Wanted;
  OnPath.append({From.Path, static_cast<unsigned>(From.Copies.size())});
  for (Smt Lane : llvm::concat<const Smt>(From.Copies, From.Pieces))
    OnPath.push_back(Lane.id());
  for (const Key *Tried : {&Wanted, &OnPath})
    if (auto Known = Memo.find(*Tried); Known != Memo.end()) {
      Owner.Opened += Known->second.Opens;
      PathReads += Tried == &OnPath;
      return Known->second.Found;
    }

  size_t FirstNondet = Owner.Current.Nondets.size();
  unsigned OpenedBefore = Owner.Opened, ReadsBefore = PathReads;
  Value Found = Compute();
  bool NeedsPath = From.Reads == Reading::Open &&
                   (PathReads != ReadsBefore ||
                    any_of(drop_begin(Owner.Current.Nondets, FirstNondet),
                           [&](const Nondet &Read) {
                             return Read.Kind != Nondet::Choice &&
                                    (From.Frozen || !Read.Frozen);
                           }));
  Memo[NeedsPath ? OnPath : Wanted] = {Found, Owner.Opened != OpenedBefore};
  return Found;
}

Value ExecutionEncoder::read(const Term &Part, Smt Lane, Place From) {
  if (!Part.Ty.Shape)
    Lane = Zero;
  return shared({0, Part.Id, Lane.id()}, From, [&] {
    // It may be used again from anywhere, so it counts as always read.
    From.At = &Owner.Visits.emplace_back(LaneRead{nullptr, True, {}, {}});
    return Owner.lane(Part, Lane, From);
  });
}

Value ExecutionEncoder::operand(const Site &At, unsigned Position, Smt Lane) {
  return read(At[Position], Lane, below(At, Position));
}

Value ExecutionEncoder::settled(const Site &At, unsigned Position, Smt Lane) {
  Place From = below(At, Position);
  From.Reads = Reading::Settled;
  return read(At[Position], Lane, From);
}

Smt ExecutionEncoder::isSet(const Term &Condition, Place From) {
  From.Reads = Reading::Settled;
  return equal(read(Condition, Zero, From).Bits, Heap.word(1, 1));
}

Pointer ExecutionEncoder::pointer(const Site &At, unsigned Position, Smt Lane) {
  return split(settled(At, Position, Lane).Bits, At[Position]);
}

Smt ExecutionEncoder::varies(const Site &At, unsigned Position, Smt Lane) {
  Value Fixed = settled(At, Position, Lane);
  bool IsWhole = Owner.How.Inputs != Undefs::Partial;
  Smt Varies = Fixed.Poison || (IsWhole ? Fixed.Undef : False);
  // For the pattern, to flip each bit is a good guess that needs no search.
  for (Reading Way : {Reading::Open, Reading::Flipped}) {
    if (Varies.isTrue() ||
        (Way == Reading::Flipped && !(At.From.Picks && IsWhole)))
      break;
    Place From = below(At, Position);
    From.Reads = Way;
    From.Pieces.clear();
    Value Other = read(At[Position], Lane, From);
    Varies = Varies || Other.Poison || !equal(Other.Bits, Fixed.Bits);
  }
  return Varies;
}

Smt ExecutionEncoder::broken(const Execution::Check &Checked,
                             const Place &From) {
  Smt Reached = isSet(*Checked.When, From);
  if (!Checked.Broken || Reached.isFalse())
    return Reached;
  Place Below = From;
  Below.Path = Owner.path(From.Path, Checked.Broken->Id);
  auto At = [&](Smt Lane) { return read(*Checked.Broken, Lane, Below).Bits; };
  Smt Count = length(*Checked.Broken), Some = False;
  if (Count.isNumeral() || (From.Picks && Owner.How.Level == Elements::Exact))
    Some = !Owner.forEveryLane(Count, [&](Smt Lane) { return !At(Lane); });
  if (Count.isNumeral())
    return Reached && Some;
  // Where the result traps, the pattern mostly does in one of a few lanes.
  Smt Lane = Z.unknown("trapping lane", Z.integerSort()),
      Last = Count - Z.integer(1);
  for (Smt Tried : {Lane, Last - Lane, Zero, Last})
    if (From.Picks || Tried.is(Lane))
      Some = Some || (within(Tried, Count) && At(Tried));
  return Reached && Some;
}

Smt ExecutionEncoder::leavingOut(Smt Condition, const Twine &Why) {
  if (!Condition.isFalse() && Narrowed.empty())
    Narrowed = Why.str();
  return Condition;
}

Smt ExecutionEncoder::isUnfinished(Side Which, const Place &From) {
  return leavingOut(isSet(*Run.Functions[Which].Unfinished, From),
                    "it holds while no loop runs more than " +
                        Twine(Run.Rounds) + " times, which is no proof");
}

/// An example must not rest on what a loop does past its unrolling, and a proof
/// must show that the result does not get there. If it does not, and shows the
/// same as the pattern, then the pattern has ended too.
Smt ExecutionEncoder::traps(Side Which) {
  Memo.clear();
  const Execution::Function &Traced = Run.Functions[Which];
  Smt Some = False;
  for (const Execution::Check &Checked : Traced.Checks)
    Some = Some || broken(Checked, top(Which));
  if (!Traced.Unfinished || Owner.How.Refuting != (Which == SourceSide))
    return Some;
  return Some || isUnfinished(Which, top(Which));
}

void ExecutionEncoder::asShown(Side Which,
                               function_ref<void(const Place &)> Compute) {
  auto Default = [](const Nondet &Unfixed) { return Unfixed.Default; };
  SaveAndRestore Restored(Owner.Current);
  Owner.Current = {{}, 0, Which == SourceSide ? Picker(Default) : Picker(), {}};
  Memo.clear();
  Compute(top(Which));
}

Value ExecutionEncoder::shown(const Term &Part, int64_t Lane, Side Which) {
  Value Found;
  asShown(Which, [&](Place From) {
    From.Reads = Reading::Settled;
    Found = read(Part, Z.integer(Lane), From);
  });
  return Found;
}

Smt ExecutionEncoder::holds(const Term &Condition, Side Which) {
  return equal(shown(Condition, 0, Which).Bits, Heap.word(1, 1));
}

Smt ExecutionEncoder::breaks(const Execution::Check &Checked, Side Which) {
  Smt Found;
  asShown(Which, [&](const Place &From) { Found = broken(Checked, From); });
  return Found;
}

Value ExecutionEncoder::output(const Site &At, Smt Lane) {
  Memo.clear();
  if (Run.Functions[TargetSide].Unfinished && Owner.How.Refuting &&
      At.Meaning.Number == TargetSide && Lane.is(Zero))
    Owner.Axioms.push_back(!isUnfinished(TargetSide, At.From));
  if (!Owner.How.LaneByLane)
    return anyOutput(At, Lane);
  int64_t Left = Lane.number().value_or(0);
  for (auto [Position, Seen] : enumerate(Run.Outputs)) {
    int64_t Lanes = Run.compares(Seen, /*LaneByLane=*/true)
                        ? length(At[Position]).number().value_or(0)
                        : 0;
    if (Left < Lanes)
      return read(At[Position], Z.integer(Left), below(At, Seen.Group));
    Left -= Lanes;
  }
  llvm_unreachable("the root has as many lanes as its outputs");
}

/// Each lane of the root stands for some lane of some output.
Value ExecutionEncoder::anyOutput(const Site &At, Smt Lane) {
  SmallVector<unsigned> Compared;
  unsigned Widest = 1;
  for (auto [Position, Seen] : enumerate(Run.Outputs))
    if (Run.compares(Seen, /*LaneByLane=*/false)) {
      Compared.push_back(Position);
      Widest = std::max(Widest, element(At[Position]).Bits);
    }
  bool IsAlone = Compared.size() == 1;
  Smt Inner = IsAlone ? Lane : Z.unknown("output lane", Z.integerSort(), Lane);
  Value Some = poison(Widest);
  for (unsigned Position : Compared) {
    Value Got =
        read(At[Position], Inner, below(At, Run.Outputs[Position].Group));
    Got.Bits = resize(Got.Bits, Widest, Unsigned);
    if (Run.Outputs[Position].Kind != Execution::Output::AnyMemory &&
        At[Position].Ty.Shape)
      Got.Poison = Got.Poison || !within(Inner, length(At[Position]));
    Some = IsAlone ? Got
                   : ite(equal(Z.unknown("output", Z.integerSort(), Lane),
                               Z.integer(Position)),
                         Got, Some);
  }
  return Some;
}

Value ExecutionEncoder::chosen(const Site &At,
                               function_ref<Value(unsigned)> Arm) {
  Smt Test = isSet(At[0], At.From);
  if (Test.isTrue() || Test.isFalse())
    return Arm(Test.isTrue() ? 1 : 2);
  Value Then = Arm(1);
  return ite(Test, Then, Arm(2));
}

Smt ExecutionEncoder::isInClass(Smt Bits, const Term &Typed,
                                FPClassTest Classes) {
  auto Passes = [&](Primitive Test) {
    return Owner.Lanes.call(Test, Bits, Typed.Ty.Element, Typed.Ty.Element);
  };
  auto Has = [&](FPClassTest Negative, FPClassTest Positive) {
    return ite(Passes(Primitive::Sign), Z.boolean(Classes & Negative),
               Z.boolean(Classes & Positive));
  };
  Smt IsIn = Has(fcNegNormal, fcPosNormal);
  IsIn = ite(Passes(Primitive::IsDenormal), Has(fcNegSubnormal, fcPosSubnormal),
             IsIn);
  IsIn = ite(Passes(Primitive::IsZero), Has(fcNegZero, fcPosZero), IsIn);
  IsIn = ite(Passes(Primitive::IsInfinite), Has(fcNegInf, fcPosInf), IsIn);
  return ite(Passes(Primitive::IsNaN),
             ite(Passes(Primitive::IsSignalling), Z.boolean(Classes & fcSNan),
                 Z.boolean(Classes & fcQNan)),
             IsIn);
}

Value ExecutionEncoder::restricted(const Site &At, Smt Lane) {
  const Node &Limits = At.Meaning;
  Place From = below(At, 0);
  From.Pieces.clear();
  Value Given = read(At[0], Lane, From);
  Smt Allowed = Z.boolean(Limits.Ranges.empty());
  for (const ConstantRange &Range : Limits.Ranges)
    Allowed = Allowed || Heap.isWithin(Given.Bits, Range);
  if (Limits.Excluded != fcNone)
    Allowed = Allowed && !isInClass(Given.Bits, At[0], Limits.Excluded);
  if (element(At[0]).Kind == Scalar::Pointer) {
    Pointer To = split(Given.Bits, At[0]);
    Allowed = Allowed && Heap.isAligned(To, Limits.Alignment);
    if (Limits.NonNull)
      Allowed =
          Allowed && !equal(Heap.placedAddress(To), Heap.word(0, To.width()));
  }
  Given.Poison = Given.Poison || !Allowed;
  return Given;
}

Value ExecutionEncoder::fromCaller(const Site &At, Smt Lane) {
  Value Given = operand(At, 0, Lane);
  Pointer To = split(Given.Bits, At[0]);
  Smt None = Heap.word(0, ObjectBits);
  To.Object = At.Meaning.Number ? ite(equal(To.Object, None), None,
                                      Heap.word(At.Meaning.Number, ObjectBits))
                                : concat(Heap.word(0, 1),
                                         extract(To.Object, 0, ObjectBits - 1));
  Given.Bits = Heap.join(To);
  return Given;
}

/// Whether Index * Stride wraps. With a known stride that is a range of
/// indices.
static Smt productWraps(const Objects &Heap, Smt Index, Smt Stride,
                        bool IsSigned) {
  if (!Stride.isNumeral())
    return Heap.compute(IsSigned ? Primitive::MultiplyOverflows
                                 : Primitive::MultiplyWraps,
                        Index, Stride);
  using Wrap = OverflowingBinaryOperator;
  return !Heap.isWithin(
      Index, ConstantRange::makeExactNoWrapRegion(
                 Instruction::Mul, Stride.bits(),
                 IsSigned ? Wrap::NoSignedWrap : Wrap::NoUnsignedWrap));
}

Value ExecutionEncoder::offset(const Site &At, Smt Lane) {
  auto Read = [&](unsigned Position) {
    Place From = below(At, Position);
    From.Pieces.clear();
    if (At.Applied.Ty.Shape && !At[Position].Ty.Shape)
      From.Copies.push_back(Lane);
    return read(At[Position], Lane, From);
  };
  GEPNoWrapFlags Wrap = At.Meaning.Wrap;
  Value Result = Read(0);
  Pointer To = split(Result.Bits, At[0]);
  unsigned Width = To.width();
  Smt Nothing = Heap.word(0, Width), Sum = Nothing;
  Smt Moves = False, Wraps = False, Inside = Heap.contains(To, Nothing);
  for (unsigned Position = 1; Position < At.size(); Position += 2) {
    Value Given = Read(Position);
    Smt Index = resize(Given.Bits, Width, Signed),
        Stride = Read(Position + 1).Bits;
    if (Given.Bits.isNumeral())
      Index = Index.simplified();
    Smt Bytes = Heap.compute(Primitive::Multiply, Index, Stride);
    Pointer From = std::exchange(To, Heap.advanced(To, Bytes));
    Result.Poison = Result.Poison || Given.Poison;
    Moves = Moves || !equal(Given.Bits, Heap.word(0, Given.Bits.width()));
    Inside = Inside && Heap.contains(To, Nothing);

    Smt IsNegative = Heap.compute(Primitive::LessSigned, Bytes, Nothing);
    for (bool IsSigned : {Signed, Unsigned}) {
      if (!(IsSigned ? Wrap.hasNoUnsignedSignedWrap()
                     : Wrap.hasNoUnsignedWrap()))
        continue;
      if (Given.Bits.width() > Width)
        Wraps = Wraps ||
                !equal(Given.Bits, resize(Index, Given.Bits.width(), IsSigned));
      Wraps = Wraps || productWraps(Heap, Index, Stride, IsSigned);
      // Within an object no sum of offsets wraps, nor any address.
      if (Wrap.isInBounds()) {
        Wraps = Wraps || (IsSigned ? False : IsNegative);
        continue;
      }
      Smt Carries =
          Heap.compute(Primitive::AddWraps, Heap.placedAddress(From), Bytes);
      Wraps =
          Wraps || (IsSigned ? !equal(Carries, IsNegative) : Carries) ||
          Heap.compute(IsSigned ? Primitive::AddOverflows : Primitive::AddWraps,
                       Bytes, Sum);
    }
    Sum = Heap.compute(Primitive::Add, Bytes, Sum);
  }
  Result.Bits = Heap.join(To);
  Result.Poison =
      Result.Poison || Wraps || (Wrap.isInBounds() ? Moves && !Inside : False);
  return Result;
}

/// The counterpart is a guess: the first lane that enters its loop with the
/// same value. A bad guess only makes the proof fail.
Value ExecutionEncoder::related(const Site &At, Smt Lane) {
  std::pair Wanted(At.Meaning.Number, Lane.id());
  if (!Counterparts.contains(Wanted)) {
    SmallVector<std::pair<unsigned, Smt>> Options;
    for (unsigned Position = 1; Position < At.size(); Position += 2) {
      int64_t Count = length(At[Position]).number().value_or(0);
      SmallVector<int64_t> Lanes(At.Meaning.Likeliest.begin(),
                                 At.Meaning.Likeliest.end());
      if (At[0].Ty.Shape)
        Lanes.insert(Lanes.begin(), Lane.number().value_or(0));
      append_range(Lanes, seq(Count));
      for (int64_t Next : Lanes)
        if (Next < Count)
          Options.emplace_back(Position, Z.integer(Next));
    }
    Site Unpicked = At;
    Unpicked.From.Picks = false;
    Smt First = settled(Unpicked, 0, Lane).Bits;
    auto *Same = find_if(Options, [&](std::pair<unsigned, Smt> Option) {
      return equal(First, settled(Unpicked, Option.first, Option.second).Bits)
          .simplified()
          .isTrue();
    });
    Counterparts[Wanted] = Same == Options.end() ? Options[0] : *Same;
  }
  auto [Position, Inner] = Counterparts[Wanted];
  // Two lanes that stand for one must not share a read of undef.
  Place From = below(At, Position + 1);
  From.Copies.push_back(Lane);
  return read(At[Position + 1], Inner, From);
}

Value ExecutionEncoder::pure(const Site &At, Smt Lane) {
  if (!Lane.isNumeral() || !Owner.How.LaneByLane)
    throw GaveUp{"a call of a pure function needs known lengths"};
  SmallVector<Smt> Arguments;
  for (unsigned Position = 0; Position < At.size(); ++Position)
    for (int64_t Next = 0; Next < length(At[Position]).number(); ++Next) {
      Place From = below(At, Position);
      From.Pieces.clear();
      Value Given = read(At[Position], Z.integer(Next), From);
      Arguments.append(
          {ite(Given.Poison, poison(Given.Bits.width()).Bits, Given.Bits),
           asBit(Given.Poison)});
      // What the function makes of poison bounds what it makes of any value,
      // which an unknown function does not know.
      if (Owner.How.Refuting && At.Applied.InPattern)
        Owner.Axioms.push_back(
            !leavingOut(Given.Poison,
                        "it depends on what a pure function makes of poison"));
    }
  std::string Name = At.Meaning.Name + "." + Lane.digits();
  return {Z.unknown(Name, Owner.Lanes.sort(At.Applied.Ty.Element), Arguments),
          Z.unknown("poison " + Name, Z.booleanSort(), Arguments),
          False,
          {}};
}

/// Part of the definition of operand 0.
Value ExecutionEncoder::declared(const Site &At, const Expr &Part, Smt Lane) {
  Encoder::Frame In = Owner.definitionFrame(At[0], Lane);
  In.From = At.From;
  return Owner.evaluate(Part, In);
}

Value ExecutionEncoder::memoryExpression(const Expr &Part, Encoder::Frame &In,
                                         Smt When) {
  const Operation &Op = *In.Applied->Op;
  switch (memoryForm(Part)) {
  case MemoryForm::Faults: // It has a check of its own.
    return Owner.defined(False);
  case MemoryForm::Loaded: {
    if (In.Applied->Operands.size() == Op.Operands.size())
      break;
    Value Got = Owner.read(Op.Operands.size(), In.Lane, In, When,
                           Encoder::Access::Passes);
    if (Op.Access.When)
      Got.Poison = Got.Poison || !Owner.evaluate(*Op.Access.When, In).Bits;
    return Got;
  }
  case MemoryForm::Aligned: {
    Value Given = Owner.evaluate(Part[0], In);
    int64_t Bytes = Owner.evaluate(Part[1], In).Bits.number().value_or(0);
    if (!isPowerOf2_64(Bytes))
      break;
    return {Heap.isAligned(Heap.split(Given.Bits, 0), Bytes),
            Given.Poison,
            False,
            {}};
  }
  default:
    break;
  }
  throw GaveUp{
      ("a pair cannot use what '" + Op.Name + "' says of memory").str()};
}

Value ExecutionEncoder::lane(Encoder::Frame &In) {
  Site At{*In.Applied, *Run.node(*In.Applied), In.From};
  Smt Lane = In.Lane;
  Scalar Type = element(At.Applied);
  switch (At.Meaning.Kind) {
  case Node::Outputs:
    return output(At, Lane);
  case Node::Choose:
    return chosen(At, [&](unsigned Arm) { return operand(At, Arm, Lane); });
  case Node::Settled:
    return Owner.defined(settled(At, 0, Lane).Bits);
  case Node::Restricted:
    return restricted(At, Lane);
  case Node::FromCaller:
    return fromCaller(At, Lane);
  case Node::Offset:
    return offset(At, Lane);
  case Node::Address: {
    At.From.Pieces.clear();
    Value Given = operand(At, 0, Lane);
    Given.Bits = resize(Heap.distinctAddress(split(Given.Bits, At[0])),
                        Type.Bits, Unsigned);
    return Given;
  }
  case Node::FromAddress: {
    At.From.Pieces.clear();
    Value Given = operand(At, 0, Lane);
    Smt Address = resize(Given.Bits, Type.Bits - ObjectBits, Unsigned);
    Smt Object =
        concat(Heap.word(0, 1),
               Z.unknown("object at", Z.bitsSort(ObjectBits - 1), Address));
    Given.Bits = Heap.join(Heap.at(Object, Address, Type.AddressSpace));
    return Given;
  }
  case Node::Scaled: {
    Smt Whole = Heap.bytes(TypeSize::getScalable(At.Meaning.Number), 64);
    Smt Bits = resize(Whole, Type.Bits, Unsigned).simplified();
    return {Bits, !equal(resize(Bits, 64, Unsigned), Whole).simplified(), False,
            Z.integer(At.Meaning.Number) * Owner.length(Run.ScaleShape)};
  }
  case Node::Related:
    return related(At, Lane);
  case Node::Pure:
    return pure(At, Lane);
  case Node::Load:
    return load(At, Lane);
  case Node::Observed:
    return observed(At, Lane);
  case Node::Enabled:
    return Owner.defined(
        asBit(declared(At, *At[0].Op->Access.When, Lane).Bits));
  case Node::Accessed:
    return declared(At, *At[0].Op->Access.Address, Lane);
  case Node::Varies:
    return Owner.defined(varies(At, 0, Lane));
  case Node::Traps: {
    Value Test = declared(At, *At[0].Op->Traps, Lane);
    return Owner.defined(Test.Poison || Test.Bits);
  }
  case Node::Faults:
    return Owner.defined(faults(At, Lane));
  case Node::Overlaps:
    return Owner.defined(overlaps(At));
  default:
    llvm_unreachable("a state of memory has cells, and no lanes");
  }
}

} // namespace lanefold
