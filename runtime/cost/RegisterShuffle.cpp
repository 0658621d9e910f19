#include "runtime/cost/RegisterShuffle.h"

#include "llvm/ADT/ArrayRef.h"

using namespace llvm;

namespace lanefold {

bool RegisterShuffle::isBlend() const {
  return allLanes(
      [&](int Lane, int Entry) { return (Entry & (lanes() - 1)) == Lane; });
}

int RegisterShuffle::movedLanes() const {
  int FromFirst = 0, FromSecond = 0;
  for (int Lane = 0; Lane < lanes(); ++Lane) {
    int Entry = Mask[Lane];
    FromFirst += Entry != Poison && Entry != Lane;
    FromSecond += Entry != Poison && Entry != Zero && Entry != Lane + lanes();
  }
  return std::min(FromFirst, FromSecond);
}

static int firstRead(ArrayRef<int> Mask) {
  return find_if(Mask, [](int Entry) { return Entry >= 0; }) - Mask.begin();
}

bool RegisterShuffle::isSplat() const {
  int Repeated = Mask[firstRead(Mask)];
  return isUnary() &&
         allLanes([=](int, int Entry) { return Entry == Repeated; });
}

bool RegisterShuffle::isRotation() const {
  int First = firstRead(Mask), Offset = (Mask[First] - First) & (lanes() - 1);
  return is([=](int Lane) { return Lane + Offset; });
}

bool RegisterShuffle::isZip() const {
  int Count = lanes();
  return is([=](int Lane) { return Lane / 2 + Lane % 2 * Count; }) ||
         is([=](int Lane) { return (Count + Lane) / 2 + Lane % 2 * Count; });
}

bool RegisterShuffle::isUnzip() const {
  return Mask[0] < lanes() && (is([](int Lane) { return 2 * Lane; }) ||
                               is([](int Lane) { return 2 * Lane + 1; }));
}

bool RegisterShuffle::isTranspose() const {
  int Count = lanes();
  return is([=](int Lane) { return (Lane & ~1) + Lane % 2 * Count; }) ||
         is([=](int Lane) { return (Lane | 1) + Lane % 2 * Count; });
}

bool RegisterShuffle::collides() const {
  return !allLanes([&](int, int Entry) {
    return Entry < lanes() || !is_contained(Mask, Entry - lanes());
  });
}

bool RegisterShuffle::reversesWithin(int GroupBits) const {
  int First = firstRead(Mask), Last = Mask[First] ^ First;
  return isUnary() && (Last & (Last + 1)) == 0 &&
         (Last + 1) * LaneBits <= GroupBits &&
         is([=](int Lane) { return Lane ^ Last; });
}

void RegisterShuffle::widen(int MostBits) {
  for (; 2 * LaneBits <= MostBits && lanes() > 1; LaneBits *= 2) {
    for (int Lane = 0; Lane < lanes(); Lane += 2) {
      int Low = Mask[Lane], High = Mask[Lane + 1];
      if ((Low >= 0 && Low % 2) || (High >= 0 && High % 2 == 0) ||
          (Low != Poison && High != Poison &&
           High != (Low == Zero ? Zero : Low + 1)))
        return;
    }
    for (int Lane = 0; Lane < lanes(); Lane += 2) {
      int Either = Mask[Lane + (Mask[Lane] == Poison)];
      Mask[Lane / 2] = Either < 0 ? Either : Either / 2;
    }
    Mask.truncate(lanes() / 2);
  }
}

bool RegisterShuffle::repeats(int BlockBits, RegisterShuffle &Block) const {
  int Count = BlockBits / LaneBits;
  Block = {SmallVector<int, 64>(Count, Poison),
           LaneBits,
           ReadsTwo,
           HasZeros,
           InLoop,
           HoldsFloats};
  for (int Lane = 0; Lane < lanes(); ++Lane) {
    int Entry = Mask[Lane], &Shared = Block.Mask[Lane % Count];
    if (Entry == Poison)
      continue;
    if (Entry != Zero && Entry % lanes() / Count != Lane / Count)
      return false;
    int Local = Entry == Zero ? Zero : Entry % Count + Entry / lanes() * Count;
    if (Shared != Poison && Shared != Local)
      return false;
    Shared = Local;
  }
  return true;
}

} // namespace lanefold
