#include "runtime/cost/Corrections.h"
#include "runtime/cost/X86Patterns.h"

#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Most instructions work on each block of this width alone.
constexpr int BlockBits = 128;
/// What SSE2 needs in place of one pmaddwd.
constexpr int WideMultiplication = 6;

/// Whether it is part of a pmovzx or a pmovsx. A shuffle cannot read so little.
bool isExtendedLoad(const Node &N) {
  return N.IR && isOpcode(N, Instruction::Load) &&
         N.Shape * N.Bits < BlockBits && N.IR->hasOneUse() &&
         isa<ZExtInst, SExtInst>(N.IR->user_back());
}

/// Whether V only widens an operand of `(a + b + 1) >> 1`.
bool feedsPavg(const Value &V) {
  using namespace PatternMatch;
  if (!isa<ZExtInst>(V))
    return false;
  const Value *Sum = &V;
  for (unsigned Step = 0; Step < 2 && Sum->hasOneUse() &&
                          match(Sum->user_back(), m_Add(m_Value(), m_Value()));
       ++Step)
    Sum = Sum->user_back();
  auto Wide = m_ZExt(m_Value());
  return Sum->hasOneUse() &&
         match(Sum->user_back(),
               m_LShr(m_c_Add(m_Add(Wide, m_One()), Wide), m_One()));
}

/// LLVM gives these twice the price on AVX2, for the sake of older CPUs.
bool isShiftByImmediate(const Node &N) {
  return Instruction::isShift(N.Spelling->Opcode) && N.Shape > 0 &&
         (N.Bits == 16 || N.Bits == 32) && N.Operands[1]->isConstant() &&
         N.Operands[1]->isSplatOf(N.Operands[1]->Lanes[0]);
}

/// Whether just one of two vectors gives a single lane. The backend takes what
/// moved that lane for a splat, and does not merge it.
bool takesLoneLane(const Node &Shuffle) {
  int Length = Shuffle.Operands[0]->Shape;
  std::array<int, 2> Last{-1, -1};
  std::array<bool, 2> TakesSeveral{};
  for (int Entry : Shuffle.mask()) {
    if (Entry < 0)
      continue;
    int Before = std::exchange(Last[Entry >= Length], Entry);
    TakesSeveral[Entry >= Length] |= Before >= 0 && Before != Entry;
  }
  return Last[0] >= 0 && Last[1] >= 0 && TakesSeveral[0] != TakesSeveral[1];
}

/// The backend splits such a shuffle before it merges any.
bool leavesItsBlock(const Node &Shuffle) {
  int Length = Shuffle.Operands[0]->Shape;
  return any_of(enumerate(Shuffle.mask()), [&](auto Entry) {
    return Entry.value() >= 0 &&
           Entry.value() % Length * Shuffle.Bits / BlockBits !=
               Entry.index() * Shuffle.Bits / BlockBits;
  });
}

class X86 final : public Corrections {
public:
  explicit X86(Target &Machine)
      : Ssse3(Machine.hasFeatures("ssse3")),
        Sse41(Machine.hasFeatures("sse4.1")), Avx(Machine.hasFeatures("avx")),
        Avx2(Machine.hasFeatures("avx2")),
        Avx512(Machine.hasFeatures("avx512vl,avx512bw")),
        Vbmi(Machine.hasFeatures("avx512vbmi")),
        Widest(Machine.hasRegister(512)   ? 512
               : Machine.hasRegister(256) ? 256
               : Machine.hasRegister(128) ? 128
                                          : 0) {}

  std::pair<int, int> registerBits(unsigned LaneBits) const override {
    if (LaneBits == 1 && Avx512)
      return {};
    return {BlockBits,
            Avx2 || LaneBits >= 32 ? Widest : std::min(Widest, BlockBits)};
  }

  Price shuffle(RegisterShuffle &S) const override {
    S.widen(64);
    RegisterShuffle Block;
    if (S.InLoop && Ssse3 && !Avx512 && (Avx2 || S.bits() == BlockBits))
      return S.bits() == BlockBits         ? inBlockOfLoop(S)
             : S.repeats(BlockBits, Block) ? inBlockOfLoop(Block)
                                           : acrossBlocksOfLoop(S);
    Price Work = S.bits() == BlockBits         ? inBlock(S)
                 : S.repeats(BlockBits, Block) ? inBlock(Block)
                                               : acrossBlocks(S);
    // Before AVX each instruction overwrites an operand, which may need a copy.
    return Work + Price(0, !Avx && Work.Most > 1);
  }

  bool knowsLoops() const override { return Ssse3 && !Avx512; }

  Price inContext(const Placed &Here, Price Alone) const override {
    // The load unit can broadcast.
    if (Avx && Here.isSplat() && Here.readsLoad())
      return {0, Here.N.Bits < 32 && !Avx2};
    // A truncation is a shuffle too, and the two are merged.
    if (Here.is(Instruction::ShuffleVector) &&
        Here.usersAre([](const Instruction &I) { return isa<TruncInst>(I); }))
      return mayBeFree(Alone);
    if (Here.N.IR && (isFoldedLoad(Here.N) || isPartOfPmaddwd(*Here.N.IR) ||
                      feedsPavg(*Here.N.IR)))
      return mayBeFree(Alone);
    if (Here.N.IR && Widest && extendsInPlace(*Here.N.IR))
      return {std::min(Alone.Least, registers(Here.N)), Alone.Most};
    if (Here.N.IR && Widest && Here.is(Instruction::ShuffleVector) &&
        Here.usersAre([&](const Instruction &I) { return extendsInPlace(I); }))
      return mayBeFree(Alone);
    // A multiplication in another block would no longer know that it is narrow.
    if (Here.is(Instruction::ShuffleVector) && !Here.N.IR && Here.Stands &&
        isa<ZExtInst, SExtInst>(Here.Stands) &&
        Here.usersAre([&](const Instruction &I) {
          return I.getOpcode() == Instruction::Mul &&
                 I.getParent() != cast<Instruction>(Here.Stands)->getParent();
        }))
      return Alone + Price(0, WideMultiplication * registers(Here.N));
    // Each load becomes an instruction of its own.
    if (Here.is(Instruction::ShuffleVector) && !Here.N.IR && Sse41 &&
        isExtendedLoad(*Here.N.Operands[0]) &&
        isExtendedLoad(*Here.N.Operands[1]))
      Alone.Most += 2;
    if (Here.N.IR && Widest &&
        (isNarrowProduct(*Here.N.IR) || isShiftBySplat(*Here.N.IR)))
      return {std::min(Alone.Least, registers(Here.N)), Alone.Most};
    // With two bytes from each register, SSE runs out of registers for the
    // controls.
    if (Here.InLoop && !Avx2 && Here.is(Instruction::ShuffleVector) &&
        !Here.N.IR && Here.N.Bits == 8 &&
        isOpcode(*Here.N.Operands[0], Instruction::Load) &&
        Here.N.Operands[0]->Shape +
                isOpcode(*Here.N.Operands[1], Instruction::Load) >
            4 * Here.N.Shape)
      return Alone + Price(0, Here.N.Shape);
    // AVX-512 truncates as it stores.
    if (Avx512 && Here.N.IR && Here.is(Instruction::Trunc) &&
        Here.usersAre([](const Instruction &I) { return isa<StoreInst>(I); }))
      return mayBeFree(Alone);
    if (Here.Twin && isBoundOfPack(*Here.Twin))
      return 0;
    // There is no conditional move for floats or vectors, and so it branches.
    if (Here.is(Instruction::Select) && !Here.N.Operands[0]->Shape &&
        (Here.N.Shape || (Here.N.Kind == FloatKind && !Avx512)))
      return Alone + Price(0, 3);
    // An integer must be copied before it is negated.
    if (!Here.N.Shape && Here.calls("llvm.abs"))
      return {Alone.Least, std::max(Alone.Most, 3)};
    if (isShiftByImmediate(Here.N) && Widest)
      return registers(Here.N);
    if (Here.is(Instruction::Trunc) && Here.N.Shape > 0 && Here.N.Bits > 1 &&
        Widest)
      return truncation(Here, Alone);
    return Alone;
  }

  /// There is no such store, only two rounds of unpacking, and with AVX2 one
  /// that orders the blocks.
  Price interleaving(const Typed &Stored) const override {
    return Widest ? (2 + Avx2) * registers(Stored) : 0;
  }

  /// It takes any mask for legal, and so merges whenever the types are equal.
  bool mergesItself(const Node &Move, const Node &Merged) const override {
    const Node &First = *Move.Operands[0];
    // Only the root has been replaced. A splat below it is kept as one.
    bool IsRoot = Move.Forward != nullptr;
    auto Fits = [&](const Node &Vector) {
      return Vector.Element == Merged.Element && Vector.Shape > 0 &&
             Merged.Bits > 1 && (Ssse3 || Merged.Bits >= 32) &&
             (Vector.Ty == Merged.Ty
                  ? Vector.Shape * Vector.Bits <= static_cast<unsigned>(Widest)
                  : Ssse3 &&
                        std::max(Vector.Shape, Merged.Shape) * Merged.Bits <=
                            BlockBits);
    };
    if (isOpcode(Move, Instruction::ShuffleVector))
      return Fits(Move) && Fits(First) && !takesLoneLane(Merged) &&
             !leavesItsBlock(Move) &&
             (IsRoot || !Placed{Move, nullptr}.isSplat()) &&
             First.Form != Node::Constant &&
             Move.Operands[1]->Form != Node::Constant;
    // A constant condition makes it a shuffle.
    if (isOpcode(Move, Instruction::Select))
      return First.isConstant() && Fits(Move) &&
             !Move.Operands[1]->isConstant() && !Move.Operands[2]->isConstant();
    // A lone byte from another vector stays a pextrb and a pinsrb.
    if (Merged.Bits == 8 && First.Ty == Merged.Ty &&
        Merged.Operands[1]->Form != Node::Poison &&
        count_if(enumerate(Merged.mask()), [&](auto Entry) {
          return Entry.value() >= 0 && Entry.value() % Merged.Shape !=
                                           static_cast<int>(Entry.index());
        }) <= 1)
      return false;
    // A scalar that is in no vector yet is inserted.
    const Node *Moved =
        isOpcode(Move, Instruction::InsertElement) ? Move.Operands[1] : &Move;
    return isOpcode(*Moved, Instruction::ExtractElement) && Fits(First);
  }

private:
  int registers(const Typed &Vector) const {
    return divideCeil(Vector.Shape * Vector.Bits,
                      registerBits(Vector.Bits).second);
  }

  /// With AVX2 the backend sees this of few widths.
  bool extendsInPlace(const Value &Extension) const {
    const ShuffleVectorInst *Field = fieldInPlace(Extension);
    if (!Field)
      return false;
    unsigned From = Field->getType()->getScalarSizeInBits(),
             To = Extension.getType()->getScalarSizeInBits();
    return !Avx2 || (From == 16 && To == 32) || (Avx512 && To == 16);
  }

  /// Whether its one user can read it from memory. Before AVX that takes an
  /// aligned register or half of one.
  bool isFoldedLoad(const Node &N) const {
    return isOpcode(N, Instruction::Load) && N.Shape > 0 && N.IR->hasOneUse() &&
           (Avx || uint64_t{8} << N.AlignmentLog >= BlockBits ||
            2 * N.Shape * N.Bits == BlockBits);
  }

  /// Where the high bits are known, each pack joins two registers.
  Price truncation(const Placed &Here, Price Alone) const {
    const Node &From = *Here.N.Operands[0];
    int Packs = std::max(1, registers(From) - registers(Here.N));
    // Within the last register, the high block must first be extracted.
    if (Avx2 && !Avx512 && registers(From) > 1 &&
        Here.N.Shape * Here.N.Bits <= BlockBits)
      Packs += 2;
    const auto *Cut = dyn_cast_or_null<TruncInst>(Here.Twin);
    // Without it, its bounds would no longer be free.
    if (Cut && saturates(Cut->getOperand(0), *Cut))
      return {0, std::min(Alone.Most, Packs + Avx2)};
    // A pack's blocks are put in order, unless a shuffle does that anyway.
    bool IsMerged = Cut && Cut->hasNoUnsignedWrap() && Here.feedsShuffles();
    return {std::min(Alone.Least, Packs + (Avx2 && !IsMerged)), Alone.Most};
  }

  /// For shufps: each half comes from one register.
  static bool takesHalves(const RegisterShuffle &S) {
    auto IsMixed = [&](int Lane) {
      int Low = S.Mask[Lane], High = S.Mask[Lane + 1];
      return Low >= 0 && High >= 0 && Low / S.lanes() != High / S.lanes();
    };
    return S.LaneBits == 64 || (S.LaneBits == 32 && !IsMixed(0) && !IsMixed(2));
  }

  /// For pshuflw and pshufhw.
  static bool permutesOneHalf(const RegisterShuffle &S) {
    auto Keeps = [&](int Half) {
      return S.allLanes([=](int Lane, int Entry) {
        return Lane / 4 == Half ? Entry == Lane : Entry / 4 != Half;
      });
    };
    return S.LaneBits == 16 && (Keeps(0) || Keeps(1));
  }

  Price inBlock(const RegisterShuffle &S) const {
    constexpr Price WordsWithoutPshufb(2, 12), BytesWithoutPshufb(2, 32);
    // Floats are not shifted as bytes.
    if (S.HasZeros && S.isRotation())
      return {1, S.HoldsFloats ? 2 : 1};
    if (S.HasZeros && (S.isBlend() || S.isZip()))
      return {1, 2};
    if (S.isUnary() && (S.LaneBits >= 32 || permutesOneHalf(S)))
      return 1;
    if (!S.HasZeros &&
        (S.isZip() || takesHalves(S) || (Ssse3 && S.isRotation()) ||
         (Sse41 && S.LaneBits >= 16 && S.isBlend())))
      return 1;
    if (Sse41 && S.LaneBits == 32 && S.movedLanes() == 1)
      return {1, 2};
    if (S.LaneBits >= 32 && (S.HasZeros || Avx512))
      return {1, 3};
    // Integers may be shuffled apart and then blended.
    if (S.LaneBits >= 32)
      return {2, 2 + (Sse41 && !S.HoldsFloats)};
    if (!Ssse3)
      return S.LaneBits == 16 ? WordsWithoutPshufb : BytesWithoutPshufb;
    return S.ReadsTwo ? Price(2, 6) : Price(1, 2);
  }

  /// With its controls at hand, a pshufb does anything to one register.
  Price inBlockOfLoop(const RegisterShuffle &S) const {
    if (!S.ReadsTwo)
      return 1;
    if (S.HasZeros)
      return {2, 3};
    Price Outside = inBlock(S);
    if (S.LaneBits >= 32 || Outside.Most == 1)
      return Outside;
    return S.isBlend()       ? Price(1, 2)
           : S.isTranspose() ? Price(S.LaneBits == 8 ? 3 : 2, 3)
           : !S.collides()   ? Price(2, S.LaneBits == 8 ? 3 : 2)
           : S.isUnzip()     ? Price(3)
                             : Price(2, 3);
  }

  Price acrossBlocksOfLoop(const RegisterShuffle &S) const {
    Price Outside = acrossBlocks(S);
    if (Outside.Most == 1)
      return 1;
    if (!crossesBlocks(S))
      return S.ReadsTwo ? Price(2, 3) : Price(1);
    if (S.LaneBits >= 32)
      return (S.ReadsTwo ? Price(Outside.Least, 3) : Price(1)) +
             Price(0, S.HasZeros);
    if (!S.ReadsTwo)
      return {2, 4};
    return S.isZip() ? Price(2, 3) : Price(S.collides() ? 4 : 3, 8);
  }

  static bool crossesBlocks(const RegisterShuffle &S) {
    int PerBlock = BlockBits / S.LaneBits;
    return !S.allLanes([&](int Lane, int Entry) {
      return Entry % S.lanes() / PerBlock == Lane / PerBlock;
    });
  }

  Price acrossBlocks(const RegisterShuffle &S) const {
    bool Crosses = crossesBlocks(S);
    RegisterShuffle Blocks = S;
    Blocks.widen(BlockBits);
    Price Zeros(0, S.HasZeros), WithIndices(1, 2 + S.ReadsTwo);
    if (S.bits() == 2 * BlockBits &&
        (Blocks.LaneBits == BlockBits || (S.LaneBits >= 32 && S.isBlend()) ||
         (S.LaneBits == 64 && Avx2 && S.isUnary())))
      return Price(1) + Zeros;
    if (Avx2 && S.isSplat() && is_contained(S.Mask, 0))
      return 1;
    if (S.isUnary() && !Crosses)
      return {1, 2};
    if (S.LaneBits >= 32 && (Avx512 || (Avx2 && S.isUnary())))
      return WithIndices + Zeros + Zeros;
    if (Avx512 && (S.LaneBits == 16 || Vbmi))
      return WithIndices + Price(0, 1) + Zeros;
    // The blocks are moved apart from what is in them, for each register.
    int PerRegister = (S.LaneBits < 32 && Crosses ? 5 : 2) *
                      (S.bits() > 2 * BlockBits ? 4 : 1);
    return {2, (PerRegister + !Avx2) * (S.ReadsTwo ? 2 : 1) + 1 + S.HasZeros};
  }

  const bool Ssse3, Sse41, Avx, Avx2, Avx512, Vbmi;
  const int Widest;
};

} // namespace

std::unique_ptr<Corrections> correctionsForX86(Target &Machine) {
  return std::make_unique<X86>(Machine);
}

} // namespace lanefold
