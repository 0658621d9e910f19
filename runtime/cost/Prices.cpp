#include "runtime/cost/Prices.h"

#include "runtime/Releases.h"
#include "runtime/cost/Interleaving.h"
#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/PatternMatch.h"

#include <bitset>

using namespace llvm;

namespace lanefold {
namespace {

using TTI = TargetTransformInfo;
constexpr TTI::TargetCostKind Throughput = TTI::TCK_RecipThroughput;

/// A target's own permute hides its lanes from every other pass, so with a
/// constant control it loses to a plain shuffle.
constexpr int BlindingPrice = 32;
/// Some targets take quadratic time to price longer vectors.
constexpr int LongestPriced = 256;
constexpr unsigned CommonRegisterBits = 128;
/// Odd, and more than the number of values that a priced mask's entry can have.
constexpr uint64_t MaskRadix = 2 * LongestPriced + 3;
/// Prices are kept small enough to be added up.
constexpr int HighestPrice = 1 << 14;

/// Whether the backend can compute it before the loop. Its operands are loaded.
bool isInvariant(const Node &N, const BasicBlock &Loop) {
  return all_of(N.Operands,
                [&](const Node *Operand) {
                  return !Operand || (Operand->IR && Operand->Block != &Loop);
                }) &&
         (isOpcode(N, Instruction::ShuffleVector) ||
          Instruction::isCast(N.Spelling->Opcode));
}

bool needsLoad(const Node &N) {
  return N.Form == Node::Constant &&
         any_of(ArrayRef(N.Lanes, std::max(N.Shape, 1)),
                [](const Lane &Held) { return !Held.isZero(); });
}

TTI::OperandValueInfo operandInfo(const Node &N) {
  if (N.Form != Node::Constant)
    return {};
  // The backend, unlike the cost model, sees a splat with poison lanes.
  const auto *Whole = cast<Constant>(N.IR);
  const Constant *Splat = N.Shape ? Whole->getSplatValue(true) : nullptr;
  return TTI::getOperandInfo(Splat ? Splat : Whole);
}

/// For a target that has no corrections for its shuffles.
InstructionCost askOfShuffle(const TTI &Target, const Node &N,
                             MutableArrayRef<int> Given) {
  auto *To = cast<FixedVectorType>(N.Ty);
  auto *From = cast<FixedVectorType>(N.Operands[0]->Ty);
  int Length = N.Operands[0]->Shape, Start = 0;
  SmallVector<int> Mask(Given);
  bool Single =
      all_of(Mask, [&](int Entry) { return Entry < Length; }) ||
      all_of(Mask, [&](int Entry) { return Entry < 0 || Entry >= Length; });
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

InstructionCost askOfCall(const TTI &Target, Intrinsic::ID Id, Type *Result,
                          const Node &N) {
  if (!Id || release::isTargetIntrinsic(Id))
    return 1;
  SmallVector<Type *> Arguments;
  for (const BindingInfo::Argument &Passed : N.Spelling->Arguments)
    Arguments.push_back(
        Passed.Operand >= 0
            ? N.Operands[Passed.Operand]->Ty
            : fixedArgument(N.Ty->getContext(), Passed)->getType());
  InstructionCost Cost =
      Target.getIntrinsicInstrCost({Id, Result, Arguments}, Throughput);
  // A reduction within one register can always be a ladder of shuffles.
  const Node &First = *N.Operands[0];
  if (First.Shape > 0 && !N.Shape &&
      First.Shape * First.Bits <= CommonRegisterBits)
    return std::min<InstructionCost>(Cost, 2 * Log2_32_Ceil(First.Shape) + 1);
  return Cost;
}

InstructionCost ask(const TTI &Target, const Graph &Nodes, const Node &N) {
  unsigned Opcode = N.Spelling->Opcode;
  const Node &First = *N.Operands[0],
             &Last = *N.Operands[Nodes.info(N).Arity - 1];
  unsigned Lane =
      Last.Index >= 0 && Last.Index < First.Shape ? Last.Index : -1U;
  switch (Opcode) {
  case 0:
    return askOfCall(Target, Nodes.intrinsic(*N.Spelling), Nodes.resultType(N),
                     N);
  case Instruction::ShuffleVector:
    return 1;
  case Instruction::InsertElement:
    // Given no vector, x86 takes it for poison, whose first lane is free.
    return Target.getVectorInstrCost(
        Opcode, N.Ty, Throughput, Lane,
        isUndefined(First) ? First.IR : Constant::getNullValue(N.Ty));
  case Instruction::ExtractElement:
    return Target.getVectorInstrCost(Opcode, First.Ty, Throughput, Lane);
  case Instruction::Select: {
    InstructionCost Cost = Target.getCmpSelInstrCost(
        Opcode, N.Ty, First.Ty, CmpInst::BAD_ICMP_PREDICATE, Throughput);
    // One condition chooses whole words, however narrow the lanes.
    constexpr unsigned WordBits = 32;
    return First.Shape ? Cost
                       : std::min<InstructionCost>(
                             Cost, divideCeil(N.length() * N.Bits, WordBits));
  }
  case Instruction::ICmp:
  case Instruction::FCmp:
    return release::getCmpSelInstrCost(
        Target, Opcode, First.Ty, N.Ty,
        static_cast<CmpInst::Predicate>(N.Spelling->Predicate), Throughput,
        operandInfo(First), operandInfo(Last));
  case Instruction::Freeze:
    return 0;
  case Instruction::Load:
  case Instruction::Store:
    return Target.getMemoryOpCost(
        Opcode, N.Ty, Align(uint64_t{1} << N.AlignmentLog),
        Last.Ty->getPointerAddressSpace(), Throughput);
  case Instruction::GetElementPtr:
    // A scalar address becomes part of the access.
    return divideCeil(N.Shape * N.Bits, CommonRegisterBits);
  default:
    // Lanes of over 64 bits live in scalar registers, and cross one by one.
    if (Instruction::isCast(Opcode))
      return Target.getCastInstrCost(Opcode, N.Ty, First.Ty,
                                     TTI::CastContextHint::None, Throughput) +
             ((N.Bits > 64) != (First.Bits > 64) ? N.Shape : 0);
    InstructionCost Cost = Target.getArithmeticInstrCost(
        Opcode, N.Ty, Throughput, operandInfo(First), operandInfo(Last));
    // LLVM prices a whole register of divisions, though the backend divides
    // only the lanes that there are.
    unsigned Used = N.length() * N.Bits;
    bool IsLaneByLane = Instruction::isIntDivRem(Opcode) &&
                        !Last.isConstant() && N.Shape > 0 &&
                        Cost > CommonRegisterBits / 2;
    return IsLaneByLane && Used < CommonRegisterBits
               ? Cost * Used / CommonRegisterBits
               : Cost;
  }
}

/// Integers have registers of their own. Of a scalar float, the backend can
/// often work on the bits where they are.
Price priceOfBitcast(const Typed &From, const Typed &To) {
  auto IsInteger = [](const Typed &Ty) {
    return !Ty.Shape && Ty.Kind == IntegerKind;
  };
  if (IsInteger(From) == IsInteger(To))
    return 0;
  return {From.Shape || To.Shape, 1};
}

bool insertsLaterLane(const Instruction &I) {
  return isa<InsertElementInst>(I) && !isa<UndefValue>(I.getOperand(0));
}

bool onlyAddresses(const Instruction &I) {
  return isa<GetElementPtrInst>(
      isa<BinaryOperator, CastInst>(I) && I.hasOneUse() ? *I.user_back() : I);
}

/// Whether the target must put a vector together from aligned pieces.
bool mayBeSplit(Target &Machine, const Node &Access) {
  Align Known(uint64_t{1} << Access.AlignmentLog);
  // RISC-V asks only that each lane is aligned.
  uint64_t Bits =
      Machine.triple().isRISCV() || Access.Shape <= 0
          ? Access.Bits
          : std::min<uint64_t>(PowerOf2Ceil(Access.Shape) * Access.Bits,
                               CommonRegisterBits);
  const Node &Pointer = *Access.Operands[isOpcode(Access, Instruction::Store)];
  unsigned IsFast = 0;
  return 8 * Known.value() < Bits && Machine.triple().getArch() &&
         !Machine.info().allowsMisalignedMemoryAccesses(
             Access.Ty->getContext(), Bits,
             Pointer.Ty->getPointerAddressSpace(), Known, &IsFast);
}

/// llvm::hash_combine would take longer than most answers.
uint64_t mix(uint64_t Hash, uint64_t Word) {
  constexpr uint64_t GoldenRatio = 0x9e3779b97f4a7c15;
  Hash = (Hash ^ Word) * GoldenRatio;
  return Hash ^ Hash >> 29;
}

uint64_t typeKey(const Typed &Ty) {
  return uint64_t{Ty.Bits} << 32 | static_cast<uint32_t>(Ty.Shape) << 8 |
         Ty.Format;
}

int toNumber(InstructionCost Cost) {
  return Cost.isValid()
             ? std::clamp<int64_t>(release::valueOf(Cost), 0, HighestPrice)
             : 1;
}

/// Then no immediate can describe it.
bool splitsWords(ArrayRef<int> Mask, int LaneBits) {
  constexpr int WordBits = 32;
  RegisterShuffle Whole{SmallVector<int, 64>(Mask), LaneBits};
  Whole.Mask.resize(PowerOf2Ceil(Mask.size()), RegisterShuffle::Poison);
  Whole.widen(WordBits);
  return Whole.LaneBits < WordBits;
}

Price fillRegister(const Corrections &Target, ArrayRef<int> Mask, int Lanes,
                   const RegisterShuffle &Blank);

/// The registers below Middle and the others are shuffled apart, and blended.
Price fillByHalves(const Corrections &Target, ArrayRef<int> Mask, int Lanes,
                   const RegisterShuffle &Blank, int Middle) {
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
Price fillRegister(const Corrections &Target, ArrayRef<int> Mask, int Lanes,
                   const RegisterShuffle &Blank) {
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

} // namespace

bool Placed::isSplat() const {
  return is(Instruction::ShuffleVector) && N.Shape > 0 &&
         getSplatIndex(N.mask()) >= 0;
}

bool Placed::feedsShuffles() const {
  return usersAre([](const Instruction &I) {
    return isa<ShuffleVectorInst>(
        isa<BitCastInst>(I) && I.hasOneUse() ? *I.user_back() : I);
  });
}

bool Placed::readsLoad() const {
  const Node *From = N.Operands[is(Instruction::InsertElement)];
  if (is(Instruction::InsertElement) && !isUndefined(*N.Operands[0]))
    return false;
  if (!From->IR && (isOpcode(*From, Instruction::InsertElement) ||
                    isOpcode(*From, Instruction::BitCast)))
    return Placed{*From, nullptr}.readsLoad();
  using namespace PatternMatch;
  Value *V = From->IR;
  if (Value *Scalar = nullptr;
      V && match(V, m_InsertElt(m_Undef(), m_Value(Scalar), m_Value())))
    V = Scalar;
  if (Value *Bits = nullptr; V && match(V, m_BitCast(m_Value(Bits))))
    V = Bits;
  return isa_and_nonnull<LoadInst>(V) || isOpcode(*From, Instruction::Load);
}

const Corrections &Prices::chooseCorrections() {
  CorrectedHash = Machine.hash();
  const Triple &Arch = Machine.triple();
  Corrected = Arch.isX86()                     ? correctionsForX86(Machine)
              : Arch.isAArch64()               ? correctionsForAArch64(Machine)
              : Arch.isARM() || Arch.isThumb() ? correctionsForArm(Machine)
              : Arch.isRISCV()                 ? correctionsForRiscV(Machine)
              : Arch.isWasm() ? correctionsForWebAssembly(Machine)
                              : std::make_unique<Corrections>();
  return *Corrected;
}

/// Splits it as type legalization would, and prices each register.
Price Prices::shuffle(const Node &N, bool InLoop) {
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
  auto [Narrowest, Widest] = corrections().registerBits(N.Bits);
  if (!Widest || !is_contained({8, 16, 32, 64}, LaneBits)) {
    SmallVector<int> Plain(N.mask());
    for (auto [Entry, Read] : zip(Plain, Mask))
      Entry = Read == RegisterShuffle::Poison ? -1 : Entry;
    int Asked = toNumber(askOfShuffle(Machine.info(), N, Plain)) + Loads;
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
      Total = Total + fillRegister(corrections(), Part, Lanes, Blank);
  // A loop's control is loaded once, and truth values may first change width.
  return Total +
         Price(0, N.Bits == 1 && N.Shape > Length
                      ? 2
                      : InLoop && Total.Most && splitsWords(Mask, LaneBits));
}

Price Prices::alone(const Node &N, bool InLoop) {
  const OperationInfo &Info = Nodes.info(N);
  const Node &First = *N.Operands[0];
  if (N.Op == Nodes.Rules.Bitcast)
    return priceOfBitcast(First, N);

  uint64_t Key =
      mix(mix(Machine.hash(), N.Op << 8 | N.AlignmentLog << 1 | InLoop),
          typeKey(N));
  int Longest = N.Shape;
  // x86 aborts on some scalable types.
  bool CanAsk = N.Shape >= 0 && N.Bits <= Lane::MostBits, HasConstant = false;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    const Node &Operand = *N.Operands[Position];
    Longest = std::max(Longest, Operand.Shape);
    CanAsk &= Operand.Shape >= 0 && Operand.Bits <= Lane::MostBits;
    Key = mix(Key, typeKey(Operand) << 1 | isUndefined(Operand));
    if (Operand.Form != Node::Constant)
      continue;
    HasConstant = true;
    TTI::OperandValueInfo Facts =
        Info.Source ? TTI::OperandValueInfo() : operandInfo(Operand);
    Key = mix(Key, Info.Indices >> Position & 1
                       ? Operand.Index
                       : Facts.Kind << 8 | Facts.Properties);
  }
  if (Longest > LongestPriced)
    return {1, Info.Indices ? 1 : Longest};
  if (!CanAsk)
    return 1;
  if (Info.HasMask) {
    // The lanes of a constant are not in the key.
    if (HasConstant)
      return shuffle(N, InLoop);
    for (int Entry : N.mask())
      Key = Key * MaskRadix + Entry;
  }
  // The two largest keys are the map's own.
  auto [Entry, IsNew] = Known.try_emplace(mix(Key, 0) >> 1);
  if (IsNew)
    Entry->second = Info.HasMask ? shuffle(N, InLoop)
                                 : toNumber(ask(Machine.info(), Nodes, N));
  return Entry->second;
}

/// What holds on every target, and then the target's own corrections.
Price Prices::inContext(const Placed &Here, Price Alone) {
  const Node &N = Here.N;
  if (N.IR && Nodes.info(N).HasMask &&
      isPartOfStore(*cast<ShuffleVectorInst>(N.IR)))
    return corrections().interleaving(N);
  if (N.IR && Nodes.info(N).HasMask && Alone.Least > 1 && Here.feedsShuffles())
    Alone.Least = 1;
  // A constant that is no splat must be loaded, though perhaps outside the
  // loop.
  if (Instruction::isBinaryOp(N.Spelling->Opcode) &&
      !Machine.triple().isX86() &&
      operandInfo(*N.Operands[1]).Kind == TTI::OK_NonUniformConstantValue)
    Alone.Most += 1;
  // A narrowed comparison's mask may have to be widened again for its users.
  if (Here.is(Instruction::ICmp) && !N.IR && Here.Twin && N.Shape > 0 &&
      N.Operands[0]->Bits < cast<User>(Here.Twin)
                                ->getOperand(0)
                                ->getType()
                                ->getScalarSizeInBits())
    Alone.Most += Alone.Most;
  // A lane that goes from vector to vector needs no scalar register.
  if (Here.is(Instruction::ExtractElement) &&
      Here.usersAre([](const Instruction &I) {
        return isa<InsertElementInst, StoreInst>(I);
      }))
    Alone = mayBeFree(Alone);
  // Truth values that are read lane by lane are moved out once, for all.
  if (Here.is(Instruction::ExtractElement) && N.IR && N.Bits == 1 &&
      !cast<User>(N.IR)->getOperand(0)->hasOneUse())
    Alone.Least = std::min(Alone.Least, 1);
  // A narrow integer is extended as it is loaded or extracted.
  if (N.IR && !N.Shape &&
      (Here.is(Instruction::ZExt) || Here.is(Instruction::SExt)) &&
      (isOpcode(*N.Operands[0], Instruction::Load) ||
       isOpcode(*N.Operands[0], Instruction::ExtractElement)))
    Alone = mayBeFree(Alone);
  if (Here.is(Instruction::InsertElement))
    Alone.Least = std::min(Alone.Least, 1);
  // The backend shares address arithmetic, or folds it into the access.
  if (!N.Shape && Instruction::isBinaryOp(N.Spelling->Opcode) &&
      Here.usersAre(onlyAddresses))
    Alone = mayBeFree(Alone);
  if ((Here.is(Instruction::Load) || Here.is(Instruction::Store)) &&
      mayBeSplit(Machine, N))
    Alone.Most += static_cast<int>(std::min<int64_t>(
        HighestPrice, (N.length() * N.Bits / 4) >> N.AlignmentLog));
  // The backend puts a vector of an odd length together from pieces.
  if (Here.is(Instruction::Load) && N.Shape > 0 && !isPowerOf2_32(N.Shape))
    Alone.Most += popcount(static_cast<unsigned>(N.Shape));
  // One instruction loads a lane and inserts it. For a byte that takes as long
  // as two, which counts in a loop.
  if (Here.is(Instruction::Load) && !N.Shape && !(Here.InLoop && N.Bits == 8) &&
      Here.usersAre(insertsLaterLane))
    Alone = mayBeFree(Alone);
  // A scalar can be loaded straight into a vector register.
  if ((Here.is(Instruction::BitCast) ||
       (Here.is(Instruction::InsertElement) && N.Operands[2]->Index == 0)) &&
      Here.readsLoad())
    return 0;
  return corrections().inContext(Here, Alone);
}

Price Prices::byDefault(Node &N, Node &Root, const Node *Repeated) {
  if (!N.Op)
    return corrections().phi(N);
  // A trial may still change the operands of a proposed node, and a price
  // depends on the root's loop.
  bool IsCached = N.IR && N.Block == Root.Block;
  if (IsCached && N.PricedIn == Nodes.Version)
    return {N.LeastPrice, N.MostPrice};
  Nodes.loadOperands(&N);
  Placed Here{N, N.IR ? N.IR : latest(&Root) == &N ? Root.IR : nullptr};
  if (Repeated)
    Here.Twin = Repeated->IR;
  Here.InLoop = is_contained(successors(Root.Block), Root.Block) &&
                corrections().knowsLoops();
  if (Here.InLoop && isInvariant(N, *Root.Block))
    return {0, 1};
  Price Found = !N.Spelling->Opcode && Nodes.isLaneMove(&N)
                    ? BlindingPrice
                    : inContext(Here, alone(N, Here.InLoop));
  if (!IsCached)
    return Found;
  N.PricedIn = Nodes.Version;
  N.LeastPrice = Found.Least;
  N.MostPrice = Found.Most;
  return Found;
}

Price Prices::of(Node &N, Node &Root, bool Reshapes, const Node *Repeated) {
  Price Default = byDefault(N, Root, Repeated);
  // The backend fuses operations and widens lanes by patterns, which a new
  // shape may miss, in each of its registers.
  if (Reshapes && Default.Most)
    Default.Most += divideCeil(N.length() * N.Bits, CommonRegisterBits);
  if (!Custom)
    return Default;
  const OperationInfo &Info = Nodes.info(N);
  SmallVector<Type *, Node::MostOperands> Types;
  SmallVector<const Value *, Node::MostOperands> Operands;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    Types.push_back(Nodes.operand(&N, Position)->Ty);
    Operands.push_back(N.Operands[Position]->IR);
  }
  unsigned Opcode = N.Op ? N.Spelling->Opcode : unsigned{Instruction::PHI};
  Price Answer = Custom(
      {N.Op ? Info.Name : "phi", Opcode ? Opcode : unsigned{Instruction::Call},
       Opcode ? "" : N.Spelling->Callee, N.Ty, Types, Operands,
       Info.HasMask ? N.mask() : ArrayRef<int>(),
       cast_or_null<Instruction>(N.IR), cast<Instruction>(Root.IR), Default});
  int Least = std::clamp(Answer.Least, 0, HighestPrice);
  return {Least, std::clamp(Answer.Most, Least, HighestPrice)};
}

} // namespace lanefold
