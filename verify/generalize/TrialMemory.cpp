// The part of Trial that deals with addresses, loads and stores. Each pointer
// of the match has an object of its own; what goes wrong only if they overlap
// is left to the prover.

#include "grammar/ir/Memory.h"
#include "verify/generalize/Trial.h"

#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned ByteBits = 8, ObjectBits = 24, LanesPerPointer = 1 << 10;
/// Where in its object a pointer of the match starts.
constexpr int64_t StartOffset = 1 << (ObjectBits - 1);

static int64_t objectOf(int64_t Address) { return Address >> ObjectBits; }

APInt Trial::addressOf(const Term &Input, unsigned Position) const {
  int64_t Object = 1 + int64_t{Input.Id} * LanesPerPointer + Position;
  return APInt(64, Object << ObjectBits | StartOffset)
      .zextOrTrunc(Current->Terms[Input.Id].Element.Bits);
}

std::optional<Trial::ByteRange> Trial::accessed(Frame &In) {
  const Term &Access = *In.Applied;
  LaneValue Pointer = evaluate(*Access.Op->Access.Address, In);
  if (Pointer.Kind)
    return std::nullopt;
  int64_t Size = Elements[Access.Ty.Element]->Bits / ByteBits;
  uint64_t First = Pointer.Bits.getZExtValue() +
                   (Access.Op->Access.Consecutive ? In.Loops[0] * Size : 0);
  // So that its end does not overflow.
  return ByteRange{static_cast<int64_t>(First & (INT64_MAX / 2)), Size};
}

bool Trial::faults(Frame &In) {
  std::optional<ByteRange> Bytes = accessed(In);
  if (!Bytes)
    return true;
  bool Writes = stores(*In.Applied);
  if (In.Applied->InPattern) {
    Accessed.push_back({*Bytes, Writes});
    return false;
  }
  if (Writes)
    return !all_of(seq(Bytes->First, Bytes->end()), [&](int64_t Address) {
      return any_of(Accessed, [&](auto Old) {
        return Old.second && Old.first.contains(Address);
      });
    });
  // What lies between two bytes of one object can be read too.
  int64_t First = INT64_MAX, End = 0;
  auto Extend = [&](ByteRange Known) {
    if (!Known.Size || objectOf(Known.First) != objectOf(Bytes->First))
      return;
    First = std::min(First, Known.First);
    End = std::max(End, Known.end());
  };
  for_each(make_first_range(Accessed), Extend);
  for (auto [Part, Input] : zip(Tried.Terms, Current->Terms))
    if (Input.Dereferenceable)
      Extend({addressOf(*Part, 0).getSExtValue(), Input.Dereferenceable});
  return Bytes->First < First || Bytes->end() > End;
}

LaneValue Trial::byteAt(int64_t Address, const Term *After) {
  for (int64_t Position = After ? lengthOf(*After) : 0; Position-- > 0;) {
    Frame In = definitionFrame(*After, Position);
    if (const Expr *When = After->Op->Access.When; When && !number(*When, In))
      continue;
    std::optional<ByteRange> Bytes = accessed(In);
    if (!Bytes || !Bytes->contains(Address))
      continue;
    LaneValue Stored = lane(*After, Position);
    int64_t Offset = Current->LittleEndian ? Address - Bytes->First
                                           : Bytes->end() - 1 - Address;
    return {Stored.Kind, Stored.Bits.extractBits(ByteBits, Offset * ByteBits)};
  }
  const uint64_t Key[] = {Round, static_cast<uint64_t>(Address)};
  uint64_t Drawn =
      xxh3_64bits({reinterpret_cast<const uint8_t *>(Key), sizeof(Key)});
  constexpr unsigned BytesPerHole = 16;
  if (Inputs == Style::Poison && (Drawn >> ByteBits) % BytesPerHole == 0)
    return {LaneValue::Poison, APInt::getZero(ByteBits)};
  return {.Bits = APInt(64, Drawn).trunc(ByteBits)};
}

LaneValue Trial::laneInMemory(Frame &In, const Term *After) {
  LaneValue Whole{.Bits =
                      APInt::getZero(Elements[In.Applied->Ty.Element]->Bits)};
  std::optional<ByteRange> Bytes = accessed(In);
  if (!Bytes)
    return {LaneValue::Poison, Whole.Bits};
  for (int64_t Offset : seq(Bytes->Size)) {
    LaneValue Byte = byteAt(Current->LittleEndian ? Bytes->First + Offset
                                                  : Bytes->end() - 1 - Offset,
                            After);
    if (Byte.Kind)
      return {LaneValue::Poison, APInt::getZero(Whole.Bits.getBitWidth())};
    Whole.Bits.insertBits(Byte.Bits, Offset * ByteBits);
  }
  return Whole;
}

LaneValue Trial::observed(const Term &Root, int64_t Position) {
  if (!stores(*Tried.Pattern))
    return lane(Root, Position);
  Frame In = definitionFrame(*Tried.Pattern, Position);
  return laneInMemory(In, stores(Root) ? &Root : nullptr);
}

LaneValue Trial::memory(const Expr &Part, Frame &In) {
  switch (memoryForm(Part)) {
  case MemoryForm::Loaded:
    return laneInMemory(In, nullptr);
  case MemoryForm::Faults:
    return LaneValue::truth(faults(In));
  case MemoryForm::Pointer:
    return {.Bits = addressOf(*Part.Subject, 0)};
  case MemoryForm::Dereferenceable:
    return LaneValue::truth(
        number(Part[1], In) <=
        Current->Terms[Part[0].Subject->Id].Dereferenceable);
  case MemoryForm::Aligned: {
    int64_t Bytes = number(Part[1], In);
    return LaneValue::truth(Bytes > 0 && number(Part[0], In) % Bytes == 0);
  }
  case MemoryForm::Related:
    Unknown = true;
    return LaneValue::truth(true);
  case MemoryForm::Distance:
    return {.Bits = APInt::getZero(64)};
  default:
    break;
  }
  LaneValue Start = evaluate(Part[0], In), Count = evaluate(Part[1], In),
            Stride = evaluate(Part[2], In);
  bool Overflows = false;
  APInt Bytes = Count.Bits.smul_ov(Stride.Bits, Overflows);
  LaneValue Got = LaneValue::truth(Overflows);
  if (memoryForm(Part) == MemoryForm::Advance)
    Got.Bits = Start.Bits + Bytes.sextOrTrunc(Start.Bits.getBitWidth());
  else if (memoryForm(Part) == MemoryForm::LeavesObject)
    Got.Bits |= Bytes.abs().uge(StartOffset);
  else if (memoryForm(Part) == MemoryForm::Wraps)
    Got.Bits |= Bytes.isNegative();
  Got.Kind = std::max({Start.Kind, Count.Kind, Stride.Kind});
  return Got;
}

} // namespace lanefold
