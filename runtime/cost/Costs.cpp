#include "runtime/cost/Costs.h"

#include "runtime/Releases.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefold {
namespace {

using TTI = TargetTransformInfo;
constexpr TTI::TargetCostKind Throughput = TTI::TCK_RecipThroughput;

/// A target's own permute hides its lanes from every other pass, so with a
/// constant control it loses to any plain shuffle.
constexpr int BlindingCost = 100;
/// Some targets take quadratic time to price longer vectors.
constexpr int LongestPriced = 256;

uint64_t mix(uint64_t Hash, uint64_t Word) {
  Hash = (Hash ^ Word) * 0x9e3779b97f4a7c15;
  return Hash ^ Hash >> 29;
}

uint64_t typeKey(const Typed &N) {
  return uint64_t{N.Bits} << 36 | static_cast<uint64_t>(N.Shape) << 4 |
         N.Format;
}

bool needsLoad(const Node &N) {
  return N.Form == Node::Constant &&
         any_of(ArrayRef(N.Lanes, N.length()),
                [](const Lane &Held) { return !Held.isZero(); });
}

/// Everything about an operand that the answer depends on.
struct OperandFacts {
  TTI::OperandValueInfo Info;
  bool IsUndef, NeedsLoad;

  explicit OperandFacts(const Node &N)
      : IsUndef(N.Form > Node::Constant), NeedsLoad(needsLoad(N)) {
    if (N.Form != Node::Constant)
      return;
    // The backend, unlike the cost model, sees a splat with poison lanes.
    const auto *Whole = cast<Constant>(N.IR);
    const Constant *Splat = N.Shape ? Whole->getSplatValue(true) : nullptr;
    Info = TTI::getOperandInfo(Splat ? Splat : Whole);
  }
  uint64_t key() const {
    return Info.Kind << 5 | Info.Properties << 2 | NeedsLoad << 1 | IsUndef;
  }
};

InstructionCost shuffleCost(const TTI &Target, const Node &N) {
  auto *To = cast<FixedVectorType>(N.Ty);
  auto *From = cast<FixedVectorType>(N.Operands[0]->Ty);
  int Length = N.Operands[0]->Shape, Start = 0;
  SmallVector<int> Mask(N.mask());
  for (int &Entry : Mask)
    if (Entry >= 0 && N.Operands[Entry >= Length]->Form > Node::Constant)
      Entry = -1;
  bool Single = all_of(Mask, [&](int Entry) { return Entry < 0; }) ||
                ShuffleVectorInst::isSingleSourceMask(Mask, Length) ||
                all_of(Mask, [&](int Entry) { return Entry < Length; });
  for (int &Entry : Mask)
    if (Single && Entry >= Length)
      Entry -= Length;
  bool InPlace = all_of(enumerate(Mask), [](auto Entry) {
    return Entry.value() < 0 ||
           Entry.value() == static_cast<int>(Entry.index());
  });
  if (InPlace && Single)
    return 0;
  if (InPlace && N.Shape == 2 * Length)
    return release::getShuffleCost(Target, TTI::SK_InsertSubvector, To, To, {},
                                   Throughput, Length, From);
  if (Single && ShuffleVectorInst::isExtractSubvectorMask(Mask, Length, Start))
    return release::getShuffleCost(Target, TTI::SK_ExtractSubvector, To, From,
                                   {}, Throughput, Start, To);
  // The backend builds such a vector lane by lane.
  if (N.Shape > Length && N.Shape % Length)
    return N.Shape;
  // Any other change of length is priced as a permute of the longer type.
  for (int &Entry : Mask)
    if (Entry >= Length && N.Shape > Length)
      Entry += N.Shape - Length;
  FixedVectorType *Longer = N.Shape > Length ? To : From;
  Mask.resize(Longer->getNumElements(), -1);
  return release::getShuffleCost(
      Target, Single ? TTI::SK_PermuteSingleSrc : TTI::SK_PermuteTwoSrc, Longer,
      Longer, Mask, Throughput);
}

InstructionCost ask(const TTI &Target, const Graph &Nodes, const Node &N) {
  unsigned Opcode = N.Spelling->Opcode, Arity = Nodes.info(N).Arity;
  const Node &First = *N.Operands[0], &Last = *N.Operands[Arity - 1];
  unsigned Lane =
      Last.Index >= 0 && Last.Index < First.Shape ? Last.Index : -1U;
  switch (Opcode) {
  case Instruction::ShuffleVector:
    // A constant other than zero has to be loaded.
    return Arity == 1 ? 1
                      : shuffleCost(Target, N) +
                            int{needsLoad(First) || needsLoad(Last)};
  case Instruction::InsertElement:
    // Given no vector, x86 takes it for poison, whose first lane is free.
    return Target.getVectorInstrCost(
        Opcode, N.Ty, Throughput, Lane,
        First.Form > Node::Constant ? First.IR : Constant::getNullValue(N.Ty));
  case Instruction::ExtractElement:
    return Target.getVectorInstrCost(Opcode, First.Ty, Throughput, Lane);
  case Instruction::Select:
    return Target.getCmpSelInstrCost(Opcode, N.Ty, First.Ty,
                                     CmpInst::BAD_ICMP_PREDICATE, Throughput);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return release::getCmpSelInstrCost(
        Target, Opcode, First.Ty, N.Ty,
        static_cast<CmpInst::Predicate>(N.Spelling->Predicate), Throughput,
        OperandFacts(First).Info, OperandFacts(Last).Info);
  case Instruction::Freeze:
    return 0;
  case 0:
    break;
  default:
    // Lanes of over 64 bits live in scalar registers, and cross one by one.
    if (Instruction::isCast(Opcode))
      return Target.getCastInstrCost(Opcode, N.Ty, First.Ty,
                                     TTI::CastContextHint::None, Throughput) +
             ((N.Bits > 64) != (First.Bits > 64) ? N.Shape : 0);
    return Target.getArithmeticInstrCost(Opcode, N.Ty, Throughput,
                                         OperandFacts(First).Info,
                                         OperandFacts(Last).Info);
  }
  Intrinsic::ID Id = Nodes.intrinsic(*N.Spelling);
  if (!Id || release::isTargetIntrinsic(Id))
    return 1;
  SmallVector<Type *> Arguments;
  for (const BindingInfo::Argument &Passed : N.Spelling->Arguments)
    Arguments.push_back(
        Passed.Operand >= 0
            ? N.Operands[Passed.Operand]->Ty
            : Type::getIntNTy(N.Ty->getContext(), Passed.ImmediateBits));
  InstructionCost Cost =
      Target.getIntrinsicInstrCost({Id, N.Ty, Arguments}, Throughput);
  // A reduction within one register can always be a ladder of shuffles.
  if (First.Shape > 0 && !N.Shape && First.Shape * First.Bits <= 128)
    return std::min<InstructionCost>(Cost, 2 * Log2_32_Ceil(First.Shape) + 1);
  return Cost;
}

} // namespace

bool Costs::isX86() const { return Machine.triple().isX86(); }

bool Costs::mixesBlocks(const Node &Shuffle) const {
  constexpr int BlockBits = 128, PermutedBits = 32;
  int Length = Shuffle.Operands[0]->Shape,
      Bits = static_cast<int>(Shuffle.Bits);
  if (int64_t{Length} * Bits <= BlockBits || !isPowerOf2_32(Bits) ||
      Bits > BlockBits || !isX86())
    return false;
  int PerBlock = BlockBits / Bits, PerPiece = std::max(1, PermutedBits / Bits);
  bool Mixes = false, Splits = false, Fills = false;
  for (int Lane = 0, Block = -1; Lane < Shuffle.Shape; ++Lane) {
    int Entry = Shuffle.Mask[Lane];
    if (Lane % PerBlock == 0)
      Block = -1;
    if (Entry < 0)
      continue;
    if (Shuffle.Operands[Entry >= Length]->isConstant()) {
      Fills = true;
      continue;
    }
    int From = Entry % Length / PerBlock;
    Mixes |= Block >= 0 && From != Block;
    Block = From;
    int Before = Lane % PerPiece ? Shuffle.Mask[Lane - 1] : -1;
    Splits |= Entry % PerPiece != Lane % PerPiece ||
              (Before >= 0 && Entry != Before + 1);
  }
  return Mixes && (Splits || Fills);
}

int Costs::lookUp(Node *Applied) {
  const OperationInfo &Info = Nodes.info(*Applied);
  if (!Applied->Spelling->Opcode && Nodes.isLaneMove(Applied))
    return BlindingCost;
  if (isFree(*Applied) ||
      (Applied->IR && Info.HasMask &&
       isPartOfWidening(*cast<ShuffleVectorInst>(Applied->IR))))
    return 0;
  // x86 aborts on some scalable types.
  auto IsPriced = [](const Node &N) {
    return N.Shape >= 0 && N.Shape <= LongestPriced && N.Bits <= 128;
  };
  if (!IsPriced(*Applied))
    return Unknown;
  // Between an integer and a vector it changes the kind of register.
  if (const Node &From = *Nodes.operand(Applied, 0);
      Applied->Op == Nodes.Rules.Bitcast && IsPriced(From))
    return (Applied->Shape == 0) != (From.Shape == 0) &&
           (Applied->Shape ? From : *Applied).Kind == IntegerKind;

  uint64_t Key = mix(mix(Machine.hash(), Applied->Op), typeKey(*Applied));
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    const Node &Operand = *Nodes.operand(Applied, Position);
    if (!IsPriced(Operand))
      return Unknown;
    Key = mix(mix(Key, typeKey(Operand)), Info.Indices >> Position & 1
                                              ? Operand.Index
                                              : OperandFacts(Operand).key());
  }
  if (Info.HasMask)
    Key = mix(Key, xxh3_64bits(ArrayRef(
                       reinterpret_cast<const uint8_t *>(Applied->Mask),
                       Applied->mask().size() * sizeof(int))));

  // The two largest keys are the map's own.
  auto [Entry, IsNew] = Known.try_emplace(Key >> 1);
  if (IsNew) {
    InstructionCost Cost = ask(Machine.info(), Nodes, *Applied);
    // Only x86 loads an operand as part of the operation.
    if (Instruction::isBinaryOp(Applied->Spelling->Opcode) && !isX86() &&
        OperandFacts(*Applied->Operands[1]).Info.Kind ==
            TTI::OK_NonUniformConstantValue)
      ++Cost;
    Entry->second = Cost.isValid() ? static_cast<int>(std::min<int64_t>(
                                         release::valueOf(Cost), INT16_MAX))
                                   : Unknown;
  }
  return Entry->second;
}

} // namespace lanefold
