// The part of ExecutionEncoder that deals with the contents of memory.
//
// A byte is cut into cells, each of which is poison or not. It is one cell,
// unless some access has lanes that are not whole bytes.

#include "verify/encode/ExecutionEncoder.h"

using namespace llvm;

namespace lanefold {
namespace {

constexpr unsigned ByteBits = 8;

unsigned bitsInMemory(Scalar Lane) {
  return Lane.Bits - (Lane.Kind == Scalar::Pointer ? ObjectBits : 0);
}

/// The integer as which lanes lie in memory: each lane alone if it has whole
/// bytes, and otherwise the whole vector.
struct Packing {
  Packing(Scalar Lane, Smt Length, bool LittleEndian)
      : LaneBits(bitsInMemory(Lane)), LittleEndian(LittleEndian) {
    if (LaneBits % ByteBits && !Length.isNumeral())
      throw GaveUp{"lanes that are not whole bytes need known lengths"};
    Lanes = LaneBits % ByteBits ? Length.number().value_or(0) : 1;
  }

  unsigned bits() const { return Lanes * LaneBits; }
  unsigned bytes() const { return divideCeil(bits(), ByteBits); }
  bool isPadded() const { return bits() % ByteBits; }
  /// From an address to a significance, or back.
  unsigned byte(unsigned Position) const {
    return LittleEndian ? Position : bytes() - 1 - Position;
  }
  unsigned lane(unsigned Position) const {
    return LittleEndian ? Position : Lanes - 1 - Position;
  }
  /// A padded type can be loaded only from where it was stored as such. No
  /// object has a number this high.
  uint64_t tag(unsigned Position) const {
    return (uint64_t{bits()} << ObjectBits) + Position;
  }

  unsigned LaneBits, Lanes;
  bool LittleEndian;
};

/// As concat, but adjacent pieces of one term are joined again, so that what is
/// loaded is the very term that was stored.
Smt rejoin(Smt High, Smt Low) {
  auto FirstBit = [](Smt Piece) {
    Z3_context C = Piece.context();
    return Z3_get_decl_int_parameter(C, Z3_get_app_decl(C, Z3_to_app(C, Piece)),
                                     1);
  };
  if (High.applies(Z3_OP_EXTRACT) && Low.applies(Z3_OP_EXTRACT) &&
      High.arguments()[0].is(Low.arguments()[0]) &&
      FirstBit(High) == FirstBit(Low) + static_cast<int>(Low.width()))
    return extract(Low.arguments()[0], FirstBit(Low),
                   High.width() + Low.width());
  return concat(High, Low);
}

} // namespace

Value ExecutionEncoder::cell(const Site &User, unsigned Position,
                             const Pointer &Byte, unsigned Part) {
  const Term &State = User[Position];
  Site Below{State, *Run.node(State), below(User, Position)};
  Owner.spendStep();
  return shared({1, State.Id, Heap.join(Byte).id(), Part}, Below.From,
                [&] { return cell(Below, Byte, Part); });
}

Value ExecutionEncoder::cell(const Site &State, const Pointer &Byte,
                             unsigned Part) {
  Node::Form Kind = State.Meaning.Kind;
  if (Kind == Node::Initial)
    return initial(Byte, Part);
  if (Kind == Node::Choose)
    return chosen(State,
                  [&](unsigned Arm) { return cell(State, Arm, Byte, Part); });
  if (Kind == Node::Clobber || Kind == Node::Forget)
    return afterCall(State, Byte, Part);
  if ((Kind == Node::Lifetime) != (Part == LivenessPart))
    return cell(State, 0, Byte, Part);
  if (Kind == Node::Lifetime)
    return ite(Heap.inSameObject(Byte, pointer(State, 1, Zero)),
               Owner.defined(Z.boolean(State.Meaning.Number)),
               cell(State, 0, Byte, Part));
  if (Kind != Node::Store)
    return afterBlockWrite(State, Byte, Part);
  return length(State[2]).isNumeral() ? afterStore(State, Byte, Part)
                                      : afterScalableStore(State, Byte, Part);
}

/// Contents that others wrote hold no pointer to a private object.
Value ExecutionEncoder::unknownCell(const Twine &Name, const Pointer &Byte,
                                    unsigned Part, bool IsPublic) {
  Z.expectTables();
  Smt Where = Heap.join(Byte);
  if (Part == TagPart)
    return Owner.defined(Heap.compute(
        Primitive::And, Z.unknown("tag " + Name, Z.bitsSort(TagBits), Where),
        Heap.word(~uint64_t{IsPublic ? FirstPrivateObject : 0}, TagBits)));
  return {
      extract(Z.unknown(Name, Z.bitsSort(ByteBits), Where), Part * Run.CellBits,
              Run.CellBits),
      Z.unknown("poison " + Name + "." + Twine(Part), Z.booleanSort(), Where),
      False,
      {}};
}

Value ExecutionEncoder::initial(const Pointer &Byte, unsigned Part) {
  if (Part == LivenessPart)
    return Owner.defined(True);
  Value Held = unknownCell("memory", Byte, Part);
  if (Part != TagPart) {
    InitialByte &Shown =
        InitialBytes
            .try_emplace(Heap.join(Byte).id(),
                         InitialByte{Byte,
                                     Z.unknown("memory", Z.bitsSort(ByteBits),
                                               Heap.join(Byte)),
                                     False, !Owner.Current.Pick})
            .first->second;
    Shown.Poison = Shown.Poison || Held.Poison;
  }
  for (const KnownObject &Known : Run.Objects) {
    if (Known.Contents.empty() || Heap.isIn(Byte, Known).isFalse())
      continue;
    Smt Bits = Heap.word(0, Held.Bits.width()), Offset = Heap.offset(Byte);
    for (auto [Position, Content] : enumerate(Known.Contents))
      if (Content && Part != TagPart)
        Bits =
            ite(equal(Offset, Heap.word(Position, Byte.width())),
                Heap.word(Content >> Part * Run.CellBits, Run.CellBits), Bits);
    Held = ite(Heap.isIn(Byte, Known), Owner.defined(Bits), Held);
  }
  return Held;
}

/// Of the byte at Position in the packing that starts with Lane.
Value ExecutionEncoder::storedPart(const Site &Store, Smt Lane,
                                   unsigned Position, unsigned Part) {
  Scalar Type = element(Store[2]);
  Packing Packed(Type, length(Store[2]), Owner.littleEndian().isTrue());
  bool IsTag = Part == TagPart, IsPointer = Type.Kind == Scalar::Pointer;
  if (IsTag && !IsPointer && !Packed.isPadded())
    return Owner.defined(Heap.word(0, TagBits));
  unsigned Bit =
      Packed.byte(Position) * ByteBits + (IsTag ? 0 : Part * Run.CellBits);
  if (Bit >= Packed.bits())
    return poison(Run.CellBits);
  if (Packed.Lanes > 1)
    Lane = Z.integer(Packed.lane(Bit / Packed.LaneBits));
  Bit %= Packed.LaneBits;

  Place From = below(Store, 2);
  if (From.Picks && !IsPointer && Packed.LaneBits > Run.CellBits)
    From.Pieces.push_back(Z.integer(Bit));
  Value Whole = read(Store[2], Lane, From);
  if (IsTag && !IsPointer)
    return {Heap.word(Packed.tag(Position), TagBits),
            Packed.Lanes == 1 ? Whole.Poison : False,
            False,
            {}};
  if (IsPointer) {
    Pointer To = split(Whole.Bits, Store[2]);
    Whole.Bits =
        IsTag ? resize(To.Object, TagBits, Unsigned) : Heap.address(To);
    StoredPointers[Heap.address(To).id()] = To;
  }
  return {IsTag ? Whole.Bits : extract(Whole.Bits, Bit, Run.CellBits),
          Whole.Poison,
          False,
          {}};
}

/// Lanes are stored in order, so of several with one address the last wins.
Value ExecutionEncoder::afterStore(const Site &Store, const Pointer &Byte,
                                   unsigned Part) {
  Packing Packed(element(Store[2]), length(Store[2]),
                 Owner.littleEndian().isTrue());
  SmallVector<std::pair<Smt, Value>> Writers;
  auto IsCovered = [&] {
    return !Writers.empty() && Writers.back().first.isTrue();
  };
  for (int64_t First = length(Store[2]).number().value_or(0) - Packed.Lanes;
       First >= 0 && !IsCovered(); First -= Packed.Lanes) {
    Smt Lane = Z.integer(First);
    Pointer Start = lanePointer(Store, Lane, Store[2],
                                Heap.word(Packed.bytes(), Byte.width()));
    for (unsigned Position = 0; Position < Packed.bytes(); ++Position) {
      Smt Hit = Heap.isSame(Byte, Start + Position);
      if (!Hit.isFalse() && Store.size() > 3)
        Hit = Hit && equal(operand(Store, 3, Lane).Bits, Heap.word(1, 1));
      if (!Hit.isFalse())
        Writers.emplace_back(Hit, storedPart(Store, Lane, Position, Part));
    }
  }
  Value Held = IsCovered() ? Writers.back().second : cell(Store, 0, Byte, Part);
  for (const auto &[Hit, Written] : reverse(Writers))
    Held = ite(Hit, Written, Held);
  return Held;
}

Value ExecutionEncoder::afterScalableStore(const Site &Store,
                                           const Pointer &Byte, unsigned Part) {
  unsigned Bytes = Packing(element(Store[2]), length(Store[2]), true).bytes();
  if (Store[1].Ty.Shape || !isPowerOf2_32(Bytes))
    throw GaveUp{"this store needs a known length"};
  Pointer Start = pointer(Store, 1, Zero);
  unsigned Width = Byte.width(), Low = Log2_32(Bytes);
  Smt Distance = Heap.distance(Start, Byte).simplified();
  Smt Index = resize(extract(Distance, Low, Width - Low), Width, Unsigned);
  Smt Lane = bitsAsLane(Index, Store[2]);
  Smt Hit = Heap.inSameObject(Byte, Start) &&
            Heap.compute(Primitive::Less, Index, lengthBits(Store[2], Width));
  // A lane that is loaded from where it was stored needs no arithmetic.
  if (auto Loaded = LaneAddresses.find(Byte.Root.id());
      Loaded != LaneAddresses.end() && Loaded->second.Bytes.number() == Bytes &&
      Heap.isSame(Loaded->second.First, Start).isTrue() &&
      (Byte.Shift - Start.Shift).ult(Bytes)) {
    Lane = Loaded->second.Lane;
    Hit = Heap.inSameObject(Byte, Start) && within(Lane, length(Store[2]));
    Distance = Z.bits(Byte.Shift - Start.Shift);
  }
  if (Store.size() > 3)
    Hit = Hit && equal(operand(Store, 3, Lane).Bits, Heap.word(1, 1));
  Value Written = storedPart(Store, Lane, 0, Part);
  for (unsigned Position = 1; Position < Bytes; ++Position)
    Written = ite(equal(extract(Distance, 0, Low), Heap.word(Position, Low)),
                  storedPart(Store, Lane, Position, Part), Written);
  return ite(Hit, Written, cell(Store, 0, Byte, Part));
}

Value ExecutionEncoder::afterBlockWrite(const Site &Write, const Pointer &Byte,
                                        unsigned Part) {
  Pointer Start = pointer(Write, 1, Zero);
  Smt Hit = Heap.inSameObject(Byte, Start);
  if (!Hit.isFalse())
    Hit = Hit && Heap.compute(Primitive::Less, Heap.distance(Start, Byte),
                              settled(Write, 2, Zero).Bits);
  if (Hit.isFalse())
    return cell(Write, 0, Byte, Part);

  Site Source{Write.Applied, Write.Meaning, below(Write, 3)};
  Value Written;
  if (Write.Meaning.Kind == Node::Copy) {
    Written =
        cell(Source, 0,
             Heap.advanced(pointer(Write, 3, Zero), Heap.distance(Start, Byte)),
             Part);
  } else if (Part == TagPart) {
    Written = Owner.defined(Heap.word(0, TagBits));
  } else {
    // Each byte is another read of any undef.
    Source.From.Copies.push_back(Z.integer(Heap.join(Byte).id()));
    Written = read(Write[3], Zero, Source.From);
    Written.Bits = extract(Written.Bits, Part * Run.CellBits, Run.CellBits);
  }
  return Hit.isTrue() ? Written : ite(Hit, Written, cell(Write, 0, Byte, Part));
}

Value ExecutionEncoder::afterCall(const Site &Call, const Pointer &Byte,
                                  unsigned Part) {
  Value Before = cell(Call, 0, Byte, Part);
  bool IsCall = Call.Meaning.Kind == Node::Clobber;
  std::string Name = (IsCall ? "after call " : "in loop ") +
                     std::to_string(Call.Meaning.Number);
  if (Part == LivenessPart && Call.Meaning.Frees)
    Before.Bits = Before.Bits &&
                  !(Heap.canBeFreed(Byte) &&
                    Z.unknown("freed " + Name, Z.booleanSort(), Byte.Object));
  if (Part == LivenessPart || !Call.Meaning.Writes)
    return Before;
  return ite(!(IsCall ? Heap.isFrom(Byte, FirstPrivateObject) : False) &&
                 Heap.isWritable(Byte),
             unknownCell(Name, Byte, Part, IsCall), Before);
}

/// Operand 1 of Access has a pointer for each lane, or that of the first.
Pointer ExecutionEncoder::lanePointer(const Site &Access, Smt Lane,
                                      const Term &Typed, Smt Bytes) {
  Pointer Given = pointer(Access, 1, Lane);
  if (Access[1].Ty.Shape || !Typed.Ty.Shape)
    return Given;
  Pointer Found = Heap.advanced(
      Given, Heap.compute(Primitive::Multiply,
                          laneAsBits(Lane, Typed, Given.width()), Bytes));
  if (!Found.Root.is(Given.Root) && Found.Shift == Given.Shift)
    LaneAddresses[Found.Root.id()] = {Given, Lane, Bytes};
  return Found;
}

Value ExecutionEncoder::load(const Site &Given, Smt Lane) {
  Site At = Given;
  if (At[1].Ty.Shape)
    At.From.Copies.push_back(Lane);
  Scalar Type = element(At.Applied);
  Packing Packed(Type, length(At.Applied), Owner.littleEndian().isTrue());
  bool IsPacked = Packed.Lanes > 1;
  if (IsPacked && !Lane.isNumeral())
    throw GaveUp{"lanes that are not whole bytes need known positions"};
  Pointer Start =
      lanePointer(At, IsPacked ? Zero : Lane, At.Applied,
                  Heap.word(Packed.bytes(), bitsInMemory(element(At[1]))));
  unsigned FirstBit =
      IsPacked ? Packed.lane(Lane.number().value_or(0)) * Packed.LaneBits : 0;

  Smt Bits, Poison = False, Tag, OneTag = True;
  for (unsigned Bit = FirstBit; Bit < FirstBit + Packed.LaneBits;
       Bit += Run.CellBits) {
    unsigned Position = Packed.byte(Bit / ByteBits);
    Value Cell = cell(At, 0, Start + Position, Bit % ByteBits / Run.CellBits);
    Bits = Bits.isSet() ? rejoin(Cell.Bits, Bits) : Cell.Bits;
    Poison = Poison || Cell.Poison;
    if ((Bit != FirstBit && Bit % ByteBits) ||
        (Type.Kind != Scalar::Pointer && !Packed.isPadded()))
      continue;
    Smt Next = cell(At, 0, Start + Position, TagPart).Bits;
    if (Packed.isPadded())
      Poison = Poison || !equal(Next, Heap.word(Packed.tag(Position), TagBits));
    OneTag = OneTag && (Tag.isSet() ? equal(Tag, Next) : True);
    Tag = Next;
  }
  if (auto Stored = StoredPointers.find(Bits.id());
      Type.Kind == Scalar::Pointer && Stored != StoredPointers.end() &&
      OneTag.isTrue() &&
      Tag.is(resize(Stored->second.Object, TagBits, Unsigned)))
    return {Heap.join(Stored->second), Poison, False, {}};
  if (Type.Kind == Scalar::Pointer) {
    Smt None = Heap.word(0, ObjectBits);
    Smt IsWhole =
        OneTag && equal(extract(Tag, ObjectBits, TagBits - ObjectBits),
                        Heap.word(0, TagBits - ObjectBits));
    Bits = Heap.join(Heap.at(ite(IsWhole, extract(Tag, 0, ObjectBits), None),
                             Bits, Type.AddressSpace));
  }
  return {Bits, Poison, False, {}};
}

Pointer ExecutionEncoder::observedByte(const Site &Given, Smt Lane) {
  if (Given.size() == 1)
    return Heap.split(Owner.unknown("any byte",
                                    Z.bitsSort(ObjectBits + Run.OffsetBits),
                                    Lane),
                      0);
  // What the result chose for its address is not the pattern's to pick.
  Site At = Given;
  At.From.Picks = false;
  uint64_t Position = Lane.number().value_or(0);
  if (!At[1].Ty.Shape)
    return pointer(At, 1, Zero) + Position;
  return pointer(At, 1, Z.integer(Position / At.Meaning.Bytes)) +
         Position % At.Meaning.Bytes;
}

Pointer ExecutionEncoder::observedByte(const Term &Observer, unsigned Lane) {
  Pointer Found;
  asShown(TargetSide, [&](const Place &From) {
    Found =
        observedByte({Observer, *Run.node(Observer), From}, Z.integer(Lane));
  });
  return Found;
}

/// Whatever may be replaced by anything is poison here: a local, and the tag of
/// a plain byte, since no use of it gains by having none.
Value ExecutionEncoder::observed(const Site &At, Smt Lane) {
  Pointer Byte = observedByte(At, Lane);
  Value Held = cell(At, 0, Byte, At.Meaning.Number);
  Held.Poison = Held.Poison || Heap.isFrom(Byte, FirstLocalObject);
  if (At.Meaning.Number == TagPart)
    Held.Poison = Held.Poison || equal(Held.Bits, Heap.word(0, TagBits));
  return Held;
}

/// Bounds that depend on vscale are slow to compare as bits, so this says the
/// same of the room after the pointer as an integer.
void ExecutionEncoder::countRoom(const Site &At, Smt Lane, Smt Contains) {
  const Node *Scaled = Run.node(At[2]);
  Smt Bytes = settled(At, 2, Zero).Bits;
  if (Scaled && Scaled->Kind == Node::Scaled && Bytes.width() == 64)
    Bytes = Z.integer(Scaled->Number) * Owner.length(Run.ScaleShape);
  else if (std::optional<int64_t> Known = Bytes.number())
    Bytes = Z.integer(*Known);
  if (At[1].Ty.Shape || Bytes.width())
    return;
  Pointer First = pointer(At, 1, Zero);
  Smt Size = Heap.size(First), Offset = Heap.offset(First);
  Smt Room = Z.unknown("as lane", Z.integerSort(),
                       Heap.compute(Primitive::Subtract, Size, Offset));
  Smt Fits = (Lane + Z.integer(1)) * Bytes <= Room;
  Owner.Axioms.push_back(!within(Lane, length(At.Applied)) ||
                         ite(Heap.compute(Primitive::Less, Size, Offset),
                             Zero < Lane || !Contains, equal(Contains, Fits)));
}

Smt ExecutionEncoder::faults(const Site &At, Smt Lane) {
  Smt Bytes = settled(At, 2, Zero).Bits;
  Smt Touches = !equal(Bytes, Heap.word(0, Bytes.width()));
  // LangRef lets a block of no bytes be at poison, and Alive2 does not.
  Smt Disputed = False;
  if (Owner.How.Refuting && At.From.Picks && !Touches.isTrue())
    Disputed =
        leavingOut(!Touches && settled(At, 1, Lane).Poison,
                   "it depends on whether an access of no bytes may have "
                   "a poison address");
  if (At.size() > 3)
    Touches = Touches && equal(operand(At, 3, Lane).Bits, Heap.word(1, 1));
  if (Touches.isFalse())
    return Disputed;
  Pointer First = lanePointer(At, Lane, At.Applied, Bytes);
  Smt Contains = Heap.contains(First, Bytes);
  if (!Owner.length(Run.ScaleShape).isNumeral())
    countRoom(At, Lane, Contains);
  Smt Allowed =
      Contains && Heap.isAligned(pointer(At, 1, Lane), At.Meaning.Alignment);
  if (At.Meaning.Writes)
    Allowed = Allowed && Heap.isWritable(First);
  // A local reads as poison outside its lifetime.
  if (Run.EndsLifetimes)
    Allowed =
        Allowed &&
        (cell(At, 0, First, LivenessPart).Bits ||
         (At.Meaning.Writes ? False : Heap.isFrom(First, FirstLocalObject)));
  return Disputed || (Touches && (varies(At, 1, Lane) || !Allowed));
}

Smt ExecutionEncoder::overlaps(const Site &At) {
  Pointer A = pointer(At, 0, Zero), B = pointer(At, 1, Zero);
  Smt Bytes = settled(At, 2, Zero).Bits;
  return Heap.inSameObject(A, B) && !Heap.isSame(A, B) &&
         (Heap.compute(Primitive::Less, Heap.distance(A, B), Bytes) ||
          Heap.compute(Primitive::Less, Heap.distance(B, A), Bytes));
}

} // namespace lanefold
