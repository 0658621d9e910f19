#include "verify/encode/MemoryEncoder.h"

#include "grammar/ir/Memory.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

/// Addresses are integers here, and wrap in a machine. No rule can add up
/// enough offsets below this to wrap in 32 bits; a larger one may lead
/// anywhere.
constexpr int64_t FarthestOffset = 1 << 24;
/// Memory lies above this address, and in an example not far above.
constexpr int64_t PlainOrigin = 256;
constexpr unsigned ByteBits = 8;

static Smt isBelow(Smt Number, int64_t Limit, const Solver &Z) {
  return Z.integer(-Limit) < Number && Number < Z.integer(Limit);
}

Smt MemoryEncoder::origin() const {
  return pair() ? Z.integer(pair()->Layout.Origin)
                : Z.unknown("origin", Z.integerSort());
}

Smt MemoryEncoder::readOnly() const {
  return pair() ? Z.integer(pair()->Layout.ReadOnly)
                : Z.unknown("read-only byte", Z.integerSort());
}

int64_t MemoryEncoder::longest(unsigned Shape) const {
  constexpr unsigned BytesPerLane = 8;
  bool IsMemory = Encoded.Memory && Shape == Encoded.Memory->Ty.Shape;
  return int64_t{Owner.How.Bound} * (IsMemory ? BytesPerLane : 1);
}

Smt MemoryEncoder::matched() {
  Smt All = Owner.True;
  if (!Encoded.Memory || pair())
    return All;
  for (const std::unique_ptr<Term> &Part : Encoded.Terms) {
    if (Part.get() != Encoded.Memory)
      All = All && Owner.length(Part->Ty.Shape) <= Z.integer(MostLanes);
    if (Part->InPattern && accesses(*Part))
      Owner.Assumptions.insert({Assumption::Unclobbered, Part->Id});
  }
  All = All && Z.integer(PlainOrigin) <= origin();
  if (seeksExample())
    All = All && origin() < Z.integer(2 * PlainOrigin);
  return All;
}

Value MemoryEncoder::pinned(const Term &Input, Smt Lane, Value Free) const {
  if (!pair())
    return Free;
  auto Found = pair()->Layout.Pointers.find(&Input);
  if (Found == pair()->Layout.Pointers.end())
    return Free;
  Free.Bits =
      pointer(Z.integer(Found->second.Addresses[Lane.number().value_or(0)]),
              Input.Ty.Element);
  if (Found->second.Dereferenceable)
    Free.Poison = Free.Undef = Owner.False;
  return Free;
}

// These two undo each other as terms are built, and so need no axiom.

Smt MemoryEncoder::pointer(Smt Address, unsigned Element) const {
  return pair() ? Owner.Lanes.fromNumber(Address, Element)
                : Z.unknown("pointer at", Owner.Lanes.sort(Element), Address);
}

Smt MemoryEncoder::address(Smt Pointer) const {
  if (Pointer.isNumeral())
    return Z.integer(Pointer.bits().getSExtValue());
  SmallVector<Smt, 3> Parts = Pointer.arguments();
  if (Pointer.applies(Z3_OP_ITE))
    return ite(Parts[0], address(Parts[1]), address(Parts[2]));
  if (Parts.size() == 1 && Parts[0].sort() == Z.integerSort() &&
      (Pointer.applies(Z3_OP_INT2BV) ||
       Pointer.is(Z.unknown("pointer at", Pointer.sort(), Parts[0]))))
    return Parts[0];
  for (auto [Element, Variable] : enumerate(Encoded.Elements))
    if (pair() && Variable.Kinds == PointerKind)
      return Owner.Lanes.call(Primitive::Unsigned, Pointer, Element, Element);
  return Z.unknown("address", Z.integerSort(), Pointer);
}

Smt MemoryEncoder::contains(Smt Address, Smt Bytes) const {
  return origin() <= Address &&
         Address + Bytes <= origin() + Owner.length(Encoded.Memory->Ty.Shape);
}

int64_t MemoryEncoder::laneBytes(const Term &Access) const {
  std::optional<Scalar> Known = Owner.Lanes.known(Access.Ty.Element);
  if (!Known)
    throw GaveUp{"a load or a store needs known widths"};
  return divideCeil(Known->Bits, ByteBits);
}

Smt MemoryEncoder::laneAddress(const Frame &In, Smt Pointer) const {
  return In.Applied->Op->Access.Consecutive
             ? address(Pointer) + In.Lane * Z.integer(laneBytes(*In.Applied))
             : address(Pointer);
}

/// Whether what was evaluated since may differ from one read to the next.
Smt MemoryEncoder::readsUndef(size_t FirstNondet) const {
  Smt Some = Owner.False;
  for (const Nondet &Read : drop_begin(Owner.Current.Nondets, FirstNondet))
    if (Read.Kind != Nondet::Choice && !Read.Frozen)
      Some = Some || (Read.IsOpen && Read.At->live());
  return Some;
}

/// Where all accesses load lanes of one type, a quick proof need not know that
/// lanes at different addresses share bytes.
bool MemoryEncoder::treatsLanesAsWhole(const Term &Load) const {
  return !seeksExample() && Owner.How.Level != Elements::Exact &&
         !hasFold(Encoded) &&
         all_of(Encoded.Terms, [&](const std::unique_ptr<Term> &Part) {
           return !accesses(*Part) ||
                  (!stores(*Part) && Part->Ty.Element == Load.Ty.Element);
         });
}

Value MemoryEncoder::loaded(Frame &In, Smt When) {
  const Term &Load = *In.Applied;
  const MemoryAccess &Access = Load.Op->Access;
  Smt IsRead = Access.When ? Owner.evaluate(*Access.When, In, When, false).Bits
                           : Owner.True;
  Smt Pointer = Owner.evaluate(*Access.Address, In, When, false).Bits;
  // A claim about the operation itself holds whatever is loaded.
  if (!Encoded.Memory)
    return {Z.unknown("loaded", Owner.Lanes.sort(Load.Ty.Element),
                      {Pointer, In.Lane}),
            Z.unknown("loaded poison", Z.booleanSort(), {Pointer, In.Lane}),
            Owner.False,
            {}};

  // Each byte is read by itself, however the lane is cut up later.
  SaveAndRestore Whole(In.From.Pieces, {});
  Smt First = laneAddress(In, Pointer) - origin(), Poison = !IsRead;
  Smt Little, Big;
  for (int64_t Position = 0; Position < laneBytes(Load); ++Position) {
    Value Byte = Owner.read(
        Load.Operands.size(), First + Z.integer(Position), In, When,
        Access.Consecutive ? Encoder::Access::Passes : Encoder::Access::Copies);
    Poison = Poison || Byte.Poison;
    // The first byte then stands for the lane: its poison, and how it is read.
    if (treatsLanesAsWhole(Load))
      return {Z.unknown("lane at", Owner.Lanes.sort(Load.Ty.Element),
                        {First, Byte.Bits}),
              Poison,
              Owner.False,
              {}};
    Little = Position ? concat(Byte.Bits, Little) : Byte.Bits;
    Big = Position ? concat(Big, Byte.Bits) : Byte.Bits;
  }
  // No access has such a width, but its formulas are built all the same.
  unsigned Bits = Owner.Lanes.known(Load.Ty.Element).value_or(Scalar{}).Bits;
  return {resize(ite(Owner.littleEndian(), Little, Big), Bits, Unsigned),
          Poison,
          Owner.False,
          {}};
}

Value MemoryEncoder::faults(const Expr &Part, Frame &In, Smt When) {
  const Term &Applied = *In.Applied;
  const MemoryAccess &Access = Applied.Op->Access;
  size_t FirstNondet = Owner.Current.Nondets.size();
  Value Pointer = Owner.evaluate(Part[0], In, When, false);
  if (!Encoded.Memory)
    return Owner.defined(Pointer.Poison || Z.unknown("faults", Z.booleanSort(),
                                                     {Pointer.Bits, In.Lane}));

  // An address that is not well defined traps. To read undef need not make it
  // so, and a proof must not count on that in the pattern.
  Smt Varies = Pointer.Undef;
  if (!Applied.InPattern || Owner.How.Refuting)
    Varies = Varies || readsUndef(FirstNondet);
  // A range that does not depend on the lane spares Z3 the quantifier.
  bool IsRange = Access.Consecutive && !Access.When;
  Smt First = IsRange ? address(Pointer.Bits) : laneAddress(In, Pointer.Bits);
  Smt Bytes = Z.integer(laneBytes(Applied));
  if (IsRange)
    Bytes = Owner.length(Applied.Ty.Shape) * Bytes;
  Smt Forbidden =
      stores(Applied) ? within(readOnly() - First, Bytes) : Owner.False;
  return Owner.defined(Pointer.Poison || Varies || !contains(First, Bytes) ||
                       Forbidden);
}

SmallVector<Smt, 3> MemoryEncoder::suspectLanes(const Term &Access) {
  if (!accesses(Access) || !Access.Op->Access.When || !Encoded.Memory)
    return {};
  SmallVector<Smt, 3> Lanes{Z.integer(0),
                            Owner.length(Access.Ty.Shape) - Z.integer(1)};
  const Term &Pointer = *Access.Operands[pointerOperand(*Access.Op)];
  if (stores(Access) && Access.Op->Access.Consecutive &&
      Pointer.Kind == Term::Input)
    Lanes.push_back(
        (readOnly() - address(Owner.stored(Pointer, Z.integer(0)).Bits)) /
        Z.integer(laneBytes(Access)));
  return Lanes;
}

/// A proof stays linear, and knows only the strides that lanes have.
Smt MemoryEncoder::product(Smt Count, Smt Stride) const {
  if (seeksExample() || Count.isNumeral() || Stride.isNumeral())
    return Count * Stride;
  Smt Bytes = Z.unknown("product", Z.integerSort(), {Count, Stride});
  for (int64_t Known : {0, 1, 2, 4, 8})
    Bytes =
        ite(equal(Stride, Z.integer(Known)), Count * Z.integer(Known), Bytes);
  return Bytes;
}

Value MemoryEncoder::offset(const Expr &Part, Frame &In, Smt When) {
  auto Operand = [&](size_t Position) {
    return Owner.evaluate(Part[Position], In, When, false);
  };
  Value Base = Operand(0), Count = Operand(1), Stride = Operand(2);
  Smt Zero = Z.integer(0), From = address(Base.Bits);
  Smt Bytes = product(Count.Bits, Stride.Bits), To = From + Bytes;
  Value Result{
      {}, Base.Poison || Count.Poison || Stride.Poison, Owner.False, {}};

  MemoryForm Form = memoryForm(Part);
  if (Form == MemoryForm::Advance) {
    if (!seeksExample())
      To = ite(isBelow(Bytes, FarthestOffset, Z), To,
               Z.unknown("far away", Z.integerSort(), {From, Bytes}));
    Result.Bits = ite(equal(Bytes, Zero), Base.Bits,
                      pointer(To, Owner.elementOf(Part, In)));
    Result.Undef = Base.Undef;
    return Result;
  }
  // Objects end anywhere, and pointers have any width.
  Smt Broken = Z.unknown(memoryBuiltin(Form).Name, Z.booleanSort(),
                         {From, Count.Bits, Stride.Bits});
  if (Form != MemoryForm::Wraps && accessesMemory(Encoded))
    Broken = Broken && !(contains(From, Zero) && contains(To, Zero));
  Smt Crosses = !equal(From < Zero, To < Zero);
  if (seeksExample() && Encoded.Memory)
    Broken = Form == MemoryForm::LeavesObject
                 ? !contains(From, Zero) || !contains(To, Zero)
             : Form == MemoryForm::Wraps ? Bytes < Zero || Crosses
                                         : Crosses;
  Result.Bits = !equal(Count.Bits, Zero) && Broken;
  return Result;
}

/// A fact is an unknown that is true only where what it says is.
Value MemoryEncoder::fact(const Expr &Part, Frame &In, Smt When) {
  Value Pointer = Owner.evaluate(Part[0], In, When, false);
  Value Second = Owner.evaluate(Part[1], In, When, false);
  Smt From = address(Pointer.Bits), Zero = Z.integer(0);
  MemoryForm Form = memoryForm(Part);
  auto IsAligned = [&] {
    return Zero < Second.Bits && equal(From % Second.Bits, Zero);
  };
  if (In.Applied)
    return {IsAligned(), Pointer.Poison || Second.Poison, Owner.False, {}};

  auto Known = [&](Smt Key) {
    return Z.unknown(memoryBuiltin(Form).Name + Twine(Part[0].Subject->Id),
                     Z.booleanSort(), Key);
  };
  if (Form == MemoryForm::Aligned)
    return Owner.defined(Known(Second.Bits) && IsAligned());
  if (Form == MemoryForm::Dereferenceable)
    return Owner.defined(Known(Second.Bits) && Zero < Second.Bits &&
                         !Pointer.Poison && !Pointer.Undef &&
                         contains(From, Second.Bits));
  Smt Distance = address(Second.Bits) - From;
  if (Form == MemoryForm::Related)
    return Owner.defined(Known(Z.integer(Part[1].Subject->Id)) &&
                         isBelow(Distance, FarthestDistance, Z));
  return Owner.defined(Distance);
}

Value MemoryEncoder::evaluate(const Expr &Part, Frame &In, Smt When) {
  switch (memoryForm(Part)) {
  case MemoryForm::Loaded:
    return loaded(In, When);
  case MemoryForm::Faults:
    return faults(Part, In, When);
  case MemoryForm::Advance:
  case MemoryForm::LeavesObject:
  case MemoryForm::Overflows:
  case MemoryForm::Wraps:
    return offset(Part, In, When);
  case MemoryForm::Pointer:
    return Owner.stored(*Part.Subject, Z.integer(0));
  default:
    return fact(Part, In, When);
  }
}

MemoryEncoder::Frame MemoryEncoder::frame(const Term &Store, Smt Lane,
                                          const Encoder::Place &From) {
  Frame In = Owner.definitionFrame(Store, Lane);
  In.From = From;
  return In;
}

/// Whether the lane of In writes the byte at Address. Of consecutive lanes, In
/// is first moved to the only one that can.
MemoryEncoder::Writer MemoryEncoder::writerAt(Frame &In, Smt Address) {
  const Term &Store = *In.Applied;
  const MemoryAccess &Access = Store.Op->Access;
  Smt Bytes = Z.integer(laneBytes(Store));
  Smt Offset = Address - address(Owner.evaluate(*Access.Address, In).Bits);
  Smt Exists = within(Offset, Bytes);
  if (Access.Consecutive) {
    Exists = within(Offset, Owner.length(Store.Ty.Shape) * Bytes);
    In.Loops[0] = In.Lane = Offset / Bytes;
    Offset = Offset % Bytes;
  }
  if (Access.When && !Exists.isFalse())
    Exists = Exists && Owner.evaluate(*Access.When, In, Exists, false).Bits;
  return {Exists, In.Lane, Offset};
}

/// Nothing can be picked under a quantifier, so each undef in an address or a
/// condition reads as one fixed value.
MemoryEncoder::Writer MemoryEncoder::lastOfAnyLength(const Term &Store,
                                                     Smt Address,
                                                     Encoder::Place From) {
  auto Fixed = [](const Nondet &Read) {
    if (Read.Kind == Nondet::Choice || Read.Frozen)
      throw GaveUp{"which lanes of a scatter are stored depends on a value "
                   "that is chosen; give its length"};
    return Read.Default;
  };
  SaveAndRestore<Picker> Picking(Owner.Current.Pick, Fixed);
  SaveAndRestore Recorded(Owner.Current.Nondets);
  From.Picks = true;
  auto At = [&](Smt Lane) {
    Frame In = frame(Store, Lane, From);
    return writerAt(In, Address);
  };
  Smt Count = Owner.length(Store.Ty.Shape);
  Writer Last = At(Z.fresh(Z.integerSort()));
  Last.Exists = within(Last.Lane, Count) && Last.Exists;
  Owner.Axioms.push_back(Owner.forEveryLane(Count, [&](Smt Lane) {
    return !At(Lane).Exists || (Last.Exists && Lane <= Last.Lane);
  }));
  return Last;
}

Value MemoryEncoder::overwrite(Frame &In, const Writer &Found, Smt Byte,
                               const Value &Old) {
  if (Found.Exists.isFalse())
    return Old;
  int64_t Bytes = laneBytes(*In.Applied);
  if (Bytes > 1)
    In.From.Pieces.push_back(Byte);
  Value Lane = Owner.evaluate(*In.Applied->Op->Lane, In, Found.Exists, true);
  Smt Bits = resize(Lane.Bits, Bytes * ByteBits, Unsigned), Piece;
  for (int64_t Position = 0; Position < Bytes; ++Position) {
    Smt Here =
        ite(Owner.littleEndian(), extract(Bits, Position * ByteBits, ByteBits),
            extract(Bits, (Bytes - 1 - Position) * ByteBits, ByteBits));
    Piece = Position
                ? ite(equal(Found.Offset, Z.integer(Position)), Here, Piece)
                : Here;
  }
  return ite(Found.Exists, Value{Piece, Lane.Poison, Owner.False, {}}, Old);
}

Value MemoryEncoder::byteAfter(const Term &Root, Smt Byte,
                               const Encoder::Place &From) {
  if (!stores(Root))
    return Owner.lane(*Encoded.Memory, Byte, From);
  if (Root.Op->Rounds && Owner.How.Level != Elements::AnyEnvironment)
    Owner.Assumptions.insert({Assumption::IEEE});
  const MemoryAccess &Access = Root.Op->Access;
  Smt Address = origin() + Byte, Count = Owner.length(Root.Ty.Shape);
  Frame In = frame(Root, Z.integer(0), From);
  Value Held = Owner.read(Root.Operands.size(), Byte, In, Owner.True,
                          Encoder::Access::Passes);
  if (Access.Consecutive) {
    Writer Found = writerAt(In, Address);
    return overwrite(In, Found, Byte, Held);
  }

  // Lanes are stored in order, so the last one wins.
  if (unsigned Lanes = Owner.unrolled(Count)) {
    for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
      In = frame(Root, Z.integer(Lane), From);
      Writer Found = writerAt(In, Address);
      Found.Exists = Found.Exists && In.Lane < Count;
      Held = overwrite(In, Found, Byte, Held);
    }
    return Held;
  }
  Writer Last = lastOfAnyLength(Root, Address, From);
  In = frame(Root, Last.Lane, From);
  Held = overwrite(In, Last, Byte, Held);
  // The pattern may read undef as that value. The result may read any other.
  if (!Root.InPattern && Access.When) {
    In = frame(Root, Z.fresh(Z.integerSort()), From);
    size_t FirstNondet = Owner.Current.Nondets.size();
    Owner.evaluate(*Access.When, In);
    Held.Poison =
        Held.Poison || (within(In.Lane, Count) && readsUndef(FirstNondet));
  }
  return Held;
}

} // namespace lanefold
