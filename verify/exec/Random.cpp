#include "verify/exec/Random.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefold {

Random::Random(uint64_t Seed, const Twine &Stream)
    : Engine(xxh3_64bits((Twine(Seed) + "/" + Stream).str())) {}

APInt Random::anyBits(unsigned Width) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Width));
  for (uint64_t &Word : Words)
    Word = Engine();
  return {Width, Words};
}

APInt Random::floatLane(Scalar Ty) {
  const fltSemantics &Format = Ty.semantics();
  APFloat Value(Format, anyBits(Ty.Bits));
  if (percent(20))
    Value = among({APFloat::getZero(Format), APFloat::getZero(Format),
                   APFloat::getInf(Format), APFloat::getQNaN(Format),
                   APFloat::getSmallest(Format), APFloat::getLargest(Format)});
  else if (percent(75))
    Value = APFloat(Format, below(40)) / APFloat(Format, 1 + below(4));
  if (percent(40))
    Value.changeSign();
  return Value.bitcastToAPInt();
}

APInt Random::lane(Scalar Ty) {
  if (Ty.kind() == FloatKind)
    return floatLane(Ty);
  if (percent(40))
    return anyBits(Ty.Bits);
  if (percent(60))
    return APInt(64, below(among({4, 8, 70}))).zextOrTrunc(Ty.Bits);
  return among({APInt::getAllOnes(Ty.Bits), APInt::getSignedMinValue(Ty.Bits),
                APInt::getSignedMaxValue(Ty.Bits),
                APInt::getOneBitSet(Ty.Bits, below(Ty.Bits)),
                APInt::getHighBitsSet(Ty.Bits, below(Ty.Bits))});
}

} // namespace lanefold
