#include "runtime/cost/Interleaving.h"

#include "runtime/Releases.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned MostFields = 8;

/// Whether the target has such an access for Fields vectors of Lanes lanes.
static bool hasAccess(const ShuffleVectorInst &Shuffle, unsigned Fields,
                      unsigned Lanes, bool Stores) {
  const Triple &Machine = release::tripleOf(*Shuffle.getModule());
  unsigned Bits = Shuffle.getType()->getScalarSizeInBits();
  if (Machine.isX86())
    return Bits == 8 && ((Fields == 3 && Lanes >= 16) ||
                         (Fields == 4 && Lanes >= 8 && Stores));
  bool IsArm = Machine.isAArch64() || Machine.isARM() || Machine.isThumb();
  return Lanes >= 2 && Lanes * Bits >= 64 &&
         Fields <= (Machine.isRISCV() ? MostFields
                    : IsArm           ? 4
                                      : 0);
}

static unsigned lanesGiven(const ShuffleVectorInst &Shuffle) {
  return cast<FixedVectorType>(Shuffle.getOperand(0)->getType())
      ->getNumElements();
}

bool isPartOfLoad(const ShuffleVectorInst &Shuffle) {
  ArrayRef<int> Mask = Shuffle.getShuffleMask();
  if (2 * Mask.size() > lanesGiven(Shuffle))
    return false;
  unsigned Fields = lanesGiven(Shuffle) / Mask.size();
  return isa<LoadInst>(Shuffle.getOperand(0)) &&
         Fields * Mask.size() == lanesGiven(Shuffle) &&
         hasAccess(Shuffle, Fields, Mask.size(), false) &&
         ShuffleVectorInst::isDeInterleaveMaskOfFactor(Mask, Fields);
}

bool isPartOfStore(const ShuffleVectorInst &Shuffle) {
  ArrayRef<int> Mask = Shuffle.getShuffleMask();
  return Mask.size() > lanesGiven(Shuffle) && Shuffle.hasOneUse() &&
         isa<StoreInst>(Shuffle.user_back()) &&
         any_of(seq_inclusive(2U, MostFields), [&](unsigned Fields) {
           return Mask.size() % Fields == 0 &&
                  hasAccess(Shuffle, Fields, Mask.size() / Fields, true) &&
                  ShuffleVectorInst::isInterleaveMask(Mask, Fields,
                                                      2 * lanesGiven(Shuffle));
         });
}

} // namespace lanefold
