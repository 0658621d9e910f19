// Flags, element kinds, facts and primitives, as rules and the runtime both
// name them.

#ifndef LANEFOLD_FLAGS_H
#define LANEFOLD_FLAGS_H

#include <cstdint>

namespace llvm {
class Instruction;
} // namespace llvm

namespace lanefold {

enum Flag : unsigned short {
  NoUnsignedWrap = 1 << 0,
  NoSignedWrap = 1 << 1,
  Exact = 1 << 2,
  Disjoint = 1 << 3,
  NonNegative = 1 << 4,
  SameSign = 1 << 5,
  Reassociate = 1 << 6,
  NoNaNs = 1 << 7,
  NoInfinities = 1 << 8,
  NoSignedZeros = 1 << 9,
  Reciprocal = 1 << 10,
  Contract = 1 << 11,
  Approximate = 1 << 12,
  InBounds = 1 << 13,
  NoSignedOffsetWrap = 1 << 14,
};
constexpr unsigned FlagCount = 15;
/// The flags that let a result differ from the exact one.
constexpr unsigned LooseFlags =
    Reassociate | Reciprocal | Contract | Approximate;
constexpr unsigned FastMath =
    LooseFlags | NoNaNs | NoInfinities | NoSignedZeros;

enum ElementKinds : unsigned char {
  IntegerKind = 1,
  FloatKind = 2,
  PointerKind = 4,
  AnyKind = IntegerKind | FloatKind | PointerKind,
};

/// A constant index is read as a number only if it has at most this many bits.
constexpr unsigned IndexBits = 62;

/// Vectors longer than this are left alone.
constexpr int64_t MostLanes = 1 << 16;
/// Pointers that are so many bytes apart have no known distance.
constexpr int64_t FarthestDistance = 1 << 20;
/// A pointer with narrower offsets is left alone.
constexpr unsigned FewestOffsetBits = 32;

enum class Primitive : unsigned char {
#define PRIMITIVE(Id, ...) Id,
#include "lanefold/Primitives.def"
};

enum class Fact : unsigned char {
#define FACT(Id, Name, Kinds, Query, ...) Id,
#include "lanefold/Facts.def"
};

unsigned flagsOf(const llvm::Instruction &From);
/// Sets those of Flags that the instruction can carry.
void setFlags(llvm::Instruction &On, unsigned Flags);

} // namespace lanefold

#endif
