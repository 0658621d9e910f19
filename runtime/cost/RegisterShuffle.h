// The part of a shuffle that fills one register, as a backend sees it: in the
// widest lanes that it can be written in.

#ifndef LANEFOLD_RUNTIME_COST_REGISTERSHUFFLE_H
#define LANEFOLD_RUNTIME_COST_REGISTERSHUFFLE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace lanefold {

struct RegisterShuffle {
  enum : int { Poison = -1, Zero = -2 };

  /// Positions in two registers. Only one register is read if there is a Zero.
  llvm::SmallVector<int, 64> Mask;
  int LaneBits = 0;
  bool ReadsTwo = false, HasZeros = false;
  /// Then its constants are loaded beforehand.
  bool InLoop = false;
  bool HoldsFloats = false;

  int lanes() const { return static_cast<int>(Mask.size()); }
  int bits() const { return lanes() * LaneBits; }
  bool isUnary() const { return !ReadsTwo && !HasZeros; }

  /// Whether each lane is where Pattern says. The registers may come in either
  /// order, one may serve as both, and the zeros count as one.
  template <typename Function> bool is(Function Pattern) const {
    int Count = lanes();
    bool Straight = true, Swapped = true;
    for (int Lane = 0; Lane < Count && (Straight || Swapped); ++Lane) {
      int Entry = Mask[Lane], Wanted = Pattern(Lane);
      if (Entry == Poison)
        continue;
      if (Entry != Zero && (Entry ^ Wanted) & (Count - 1))
        return false;
      bool SameSide = (Entry == Zero || Entry >= Count) == (Wanted >= Count);
      Straight &= SameSide || isUnary();
      Swapped &= !SameSide;
    }
    return Straight || Swapped;
  }
  template <typename Function> bool allLanes(Function Test) const {
    for (int Lane = 0; Lane < lanes(); ++Lane)
      if (Mask[Lane] >= 0 && !Test(Lane, Mask[Lane]))
        return false;
    return true;
  }

  /// Each lane keeps its position.
  bool isBlend() const;
  /// How many lanes differ from the register that most stay in.
  int movedLanes() const;
  bool isSplat() const;
  /// A window on the two registers side by side.
  bool isRotation() const;
  /// Interleaves the low or the high halves.
  bool isZip() const;
  /// Takes the even or the odd lanes, of the first register first.
  bool isUnzip() const;
  bool isTranspose() const;
  /// Whether one position is read in both registers, so that no blend can first
  /// gather the lanes in one.
  bool collides() const;
  /// Reverses the lanes within groups of at most this width.
  bool reversesWithin(int GroupBits) const;

  /// Joins neighbouring lanes for as long as all pairs move together.
  void widen(int MostBits);
  /// False unless each block of this width does the same, within itself.
  bool repeats(int BlockBits, RegisterShuffle &Block) const;
};

} // namespace lanefold

#endif
