#include "runtime/cost/Corrections.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Most instructions work on each block of this width alone.
constexpr int BlockBits = 128;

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
    Price Work = S.bits() == BlockBits         ? inBlock(S)
                 : S.repeats(BlockBits, Block) ? inBlock(Block)
                                               : acrossBlocks(S);
    // Before AVX each instruction overwrites an operand, which may need a copy.
    return Work + Price(0, !Avx && Work.Most > 1);
  }

  Price inContext(const Placed &Here, Price Alone) const override {
    // The load unit can broadcast.
    if (Avx && Here.readsLoad() && Here.isSplat())
      return {0, Here.N.Bits < 32 && !Avx2};
    // A truncation is a shuffle too, and the two are merged.
    if (Here.is(Instruction::ShuffleVector) &&
        Here.usersAre([](const Instruction &I) { return isa<TruncInst>(I); }))
      return mayBeFree(Alone);
    return Alone;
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
      return Fits(Move) && Fits(First) &&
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
    return (isOpcode(Move, Instruction::InsertElement) ||
            isOpcode(Move, Instruction::ExtractElement)) &&
           Fits(First);
  }

private:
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
    if (S.HasZeros && S.isRotation())
      return 1;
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
    if (S.LaneBits >= 32)
      return {2 - (S.HasZeros || Avx512), 2 + (S.HasZeros || Avx512)};
    if (!Ssse3)
      return S.LaneBits == 16 ? WordsWithoutPshufb : BytesWithoutPshufb;
    return S.ReadsTwo ? Price(2, 6) : Price(1, 2);
  }

  Price acrossBlocks(const RegisterShuffle &S) const {
    int PerBlock = BlockBits / S.LaneBits;
    bool Crosses = !S.allLanes([&](int Lane, int Entry) {
      return Entry % S.lanes() / PerBlock == Lane / PerBlock;
    });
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
