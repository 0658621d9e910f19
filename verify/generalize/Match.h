// All that a matcher can see of one match: types, masks, constants and facts.
// It goes by the terms of the pattern, so it serves every draft of one pattern.

#ifndef LANEFOLD_VERIFY_GENERALIZE_MATCH_H
#define LANEFOLD_VERIFY_GENERALIZE_MATCH_H

#include "grammar/ir/Contract.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace lanefold {

/// In place of what is not a number of 64 bits.
constexpr int64_t NoNumber = INT64_MIN;

/// A lane, a number of 64 bits, or a condition of one.
struct LaneValue {
  enum Form : uint8_t { Defined, Poison, Undef };

  Form Kind = Defined;
  /// Zero unless it is Defined.
  llvm::APInt Bits;

  static LaneValue truth(bool Holds) { return {.Bits = llvm::APInt(1, Holds)}; }
  bool operator==(const LaneValue &Other) const {
    return Kind == Other.Kind && llvm::APInt::isSameValue(Bits, Other.Bits);
  }
};

/// What a formula gives: a number, a condition, or a lane read as signed.
struct Datum {
  enum Form : uint8_t { Defined, Poison, Undef, OutOfRange };

  int64_t Number = 0;
  Form Kind = Defined;

  static Datum of(const LaneValue &Lane) {
    return {Lane.Bits.sextOrTrunc(64).getSExtValue(),
            static_cast<Form>(Lane.Kind)};
  }
  bool holds() const { return !Kind && Number; }
  bool operator==(const Datum &) const = default;
};

inline unsigned exampleLength(const ConcretePair &Pair, const Term &Part) {
  return Pair.Shapes[Part.Ty.Shape].Known;
}
/// Memory is an input of the pattern, but no part of a match.
inline bool isMatched(const Rule &Matched, const Term &Part) {
  return Part.InPattern && &Part != Matched.Memory;
}
/// The lanes of a constant of a pair.
std::vector<LaneValue> constantLanes(const ConcretePair &Pair,
                                     const Term &Constant);

/// A part of a match that a guard can read.
struct Parameter {
  enum Form : uint8_t { Mask, Constant, Index, Demand };

  Form Kind;
  /// The number of the mask, or the Id of the term.
  unsigned Owner = 0;

  bool operator==(const Parameter &) const = default;
};

struct Cell {
  Parameter In;
  unsigned Position = 0;
};

struct MatchedTerm {
  unsigned Length = 1;
  Scalar Element = Scalar::integer(1);
  /// Of a `const`, or in 64 bits of a constant index.
  std::vector<LaneValue> Lanes;
  /// Of an input: a bit for each Fact that is known, and the bound of the one
  /// that has one.
  unsigned Facts = 0;
  int64_t Bound = 0;
  /// Of a pointer: how many bytes are known to be there.
  int64_t Dereferenceable = 0;

  bool knows(Fact Asked) const {
    return Facts >> static_cast<unsigned>(Asked) & 1;
  }
};

struct Match {
  /// Which instance of the declaration it is of.
  unsigned Instance = 0;
  /// By Term::Id.
  std::vector<MatchedTerm> Terms;
  std::vector<std::vector<int64_t>> Masks;
  std::vector<int64_t> Demanded;
  bool LittleEndian = true;
  /// The values of the `let` lines, as the last trial found them.
  std::vector<int64_t> Lets;

  /// With the terms and masks that Matched has, all blank.
  static Match blank(const Rule &Matched);
  /// Root, in Pair, is an instance of the pattern of Matched.
  static Match read(const Rule &Matched, const ConcretePair &Pair,
                    const Term &Root);

  unsigned size(Parameter Part) const;
  /// A lane is read as signed.
  int64_t get(Cell At) const;
  void set(Cell At, int64_t Number);
  unsigned longest() const;
  bool hasUndefLane() const;
  /// The types that it gives the pattern of Matched.
  Typing typing(const Rule &Matched) const;
  llvm::hash_code hash() const;
};

/// The masks, constants and indices of the pattern, and the demanded lanes.
llvm::SmallVector<Parameter> parameters(const Rule &Matched);

} // namespace lanefold

#endif
