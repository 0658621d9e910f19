#include "runtime/cost/ShufflePrice.h"

#include "runtime/cost/LlvmCosts.h"

#include <bitset>

using namespace llvm;

namespace lanefold {

static bool needsLoad(const Node &N) {
  return N.Form == Node::Constant &&
         any_of(ArrayRef(N.Lanes, std::max(N.Shape, 1)),
                [](const Lane &Held) { return !Held.isZero(); });
}

/// Then no immediate can describe it.
static bool splitsWords(ArrayRef<int> Mask, int LaneBits) {
  constexpr int WordBits = 32;
  // A half that stays in its word, beside zeros, is shifted or blended.
  auto StaysInWord = [&](auto Entry) {
    return Entry.value() < 0 ||
           Entry.value() / 2 == static_cast<int>(Entry.index() / 2);
  };
  if (2 * LaneBits == WordBits && is_contained(Mask, RegisterShuffle::Zero) &&
      all_of(enumerate(Mask), StaysInWord))
    return false;
  RegisterShuffle Whole{SmallVector<int, 64>(Mask), LaneBits};
  Whole.Mask.resize(PowerOf2Ceil(Mask.size()), RegisterShuffle::Poison);
  Whole.widen(WordBits);
  return Whole.LaneBits < WordBits;
}

static Price fillRegister(const Corrections &Target, ArrayRef<int> Mask,
                          int Lanes, const RegisterShuffle &Blank);

/// The registers below Middle and the others are shuffled apart, and blended.
static Price fillByHalves(const Corrections &Target, ArrayRef<int> Mask,
                          int Lanes, const RegisterShuffle &Blank, int Middle) {
  Price Total = 1;
  for (bool Low : {true, false}) {
    SmallVector<int, 64> Half(Mask);
    for (int &Entry : Half)
      if (Entry >= 0 && (Entry < Middle * Lanes) != Low)
        Entry = RegisterShuffle::Poison;
    Total = Total + fillRegister(Target, Half, Lanes, Blank);
  }
  return Total;
}

/// Mask is one register's part of a shuffle, whose entries count Lanes to each
/// register that is read. Blank has all but the mask and its sources.
static Price fillRegister(const Corrections &Target, ArrayRef<int> Mask,
                          int Lanes, const RegisterShuffle &Blank) {
  RegisterShuffle S = Blank;
  const bool InLoop = S.InLoop;
  unsigned Shift = Log2_32(Lanes);
  std::bitset<2 * LongestPriced> Read;
  int First = INT_MAX, Last = 0, Registers = 0;
  for (int Entry : Mask) {
    S.HasZeros |= Entry == RegisterShuffle::Zero;
    if (Entry < 0 || Read[Entry >> Shift])
      continue;
    Read[Entry >> Shift] = true;
    First = std::min(First, Entry >> Shift);
    Last = std::max(Last, Entry >> Shift);
    ++Registers;
  }
  if (!Registers)
    return {0, S.HasZeros};
  if (InLoop && Registers > 2)
    return fillByHalves(Target, Mask, Lanes, Blank, (First + Last + 1) / 2);
  // More than two sources are taken two at a time.
  int Steps = InLoop ? 1 : Registers + S.HasZeros - 1;
  S.ReadsTwo = Registers > 1;
  S.HasZeros &= InLoop || !S.ReadsTwo;
  S.Mask.assign(Lanes, RegisterShuffle::Poison);
  for (auto [Lane, Entry] : enumerate(Mask))
    if (Entry >= 0)
      S.Mask[Lane] =
          (Entry & (Lanes - 1)) + (Entry >> Shift == First ? 0 : Lanes);
    else if (Entry == RegisterShuffle::Zero)
      S.Mask[Lane] = S.HasZeros ? Entry : Lanes;
  if (S.isUnary() && S.isBlend())
    return 0;
  Price Once = Target.shuffle(S);
  return Steps > 1 ? Price(Steps, Steps * (Once.Most + 1)) : Once;
}

Price priceOfShuffle(const Node &N, bool InLoop, Target &Machine,
                     const Corrections &Backend) {
  int Length = N.Operands[0]->Shape, Longer = std::max(N.Shape, Length);
  SmallVector<int, 64> Mask(N.mask());
  bool Loads = false, InPlace = true;
  for (int Side : {0, 1}) {
    const Node &From = *N.Operands[Side];
    if (!From.isConstant())
      continue;
    bool IsZero = !needsLoad(From);
    for (int &Entry : Mask) {
      if (Entry < 0 || (Entry >= Length) != Side)
        continue;
      if (From.Lanes[Entry - Side * Length].State != Lane::Defined)
        Entry = RegisterShuffle::Poison;
      else if (IsZero)
        Entry = RegisterShuffle::Zero;
      else
        Loads = true;
    }
  }
  for (int Lane = 0; Lane < N.Shape && InPlace; ++Lane)
    InPlace = Mask[Lane] == RegisterShuffle::Poison ||
              (Mask[Lane] == Lane && Lane < Length);
  if (InPlace)
    return 0;

  // Truth values take the width that fills a register.
  int LaneBits =
      N.Bits > 1
          ? N.Bits
          : std::clamp<int>(CommonRegisterBits / PowerOf2Ceil(Longer), 8, 64);
  auto [Narrowest, Widest] = Backend.registerBits(N.Bits);
  if (!Widest || !is_contained({8, 16, 32, 64}, LaneBits)) {
    SmallVector<int> Plain(N.mask());
    for (auto [Entry, Read] : zip(Plain, Mask))
      Entry = Read == RegisterShuffle::Poison ? -1 : Entry;
    int Asked = llvmCostOfShuffle(Machine.info(), N, Plain) + Loads;
    // On a target with registers, these lanes fit none.
    return Narrowest || N.Bits == 1 ? Price(std::min(Asked, 1), Asked) : Asked;
  }

  int Lanes =
      std::clamp<int>(PowerOf2Ceil(Longer) * LaneBits, Narrowest, Widest) /
      LaneBits;
  int Stride = alignTo(Length, Lanes);
  if (Stride != Length)
    for (int &Entry : Mask)
      Entry += Entry >= Length ? Stride - Length : 0;
  RegisterShuffle Blank{{}, LaneBits};
  Blank.InLoop = InLoop;
  Blank.HoldsFloats = N.Kind == FloatKind;
  Price Total(0, Loads);
  ArrayRef<int> Previous;
  for (ArrayRef<int> Rest = Mask; !Rest.empty();
       Rest = Rest.drop_front(Previous.size()))
    if (ArrayRef<int> Part = Rest.take_front(Lanes);
        Part != std::exchange(Previous, Part))
      Total = Total + fillRegister(Backend, Part, Lanes, Blank);
  // A loop's control is loaded once, and truth values may first change width.
  return Total +
         Price(0, N.Bits == 1 && N.Shape > Length
                      ? 2
                      : InLoop && Total.Most && splitsWords(Mask, LaneBits));
}

} // namespace lanefold
