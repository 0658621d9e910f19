#include "runtime/cost/Prices.h"

#include "runtime/cost/Context.h"
#include "runtime/cost/LlvmCosts.h"
#include "runtime/cost/ShufflePrice.h"

using namespace llvm;

namespace lanefold {
namespace {

/// A target's own permute hides its lanes from every other pass, so with a
/// constant control it loses to a plain shuffle.
constexpr int BlindingPrice = 32;
/// Odd, and more than the number of values that a priced mask's entry can have.
constexpr uint64_t MaskRadix = 2 * LongestPriced + 3;

/// Whether the backend can compute it before the loop. Its operands are loaded.
bool isInvariant(const Node &N, const BasicBlock &Loop) {
  return all_of(N.Operands,
                [&](const Node *Operand) {
                  return !Operand || (Operand->IR && Operand->Block != &Loop);
                }) &&
         (isOpcode(N, Instruction::ShuffleVector) ||
          Instruction::isCast(N.Spelling->Opcode));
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

} // namespace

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
    TargetTransformInfo::OperandValueInfo Facts =
        Info.Source ? TargetTransformInfo::OperandValueInfo()
                    : operandInfo(Operand);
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
      return priceOfShuffle(N, InLoop, Machine, corrections());
    for (int Entry : N.mask())
      Key = Key * MaskRadix + Entry;
  }
  Key = mix(Key, 0);
  Answer &Slot = Known[Key % Known.size()];
  if (Slot.Question != Key)
    Slot = {Key, Info.HasMask
                     ? priceOfShuffle(N, InLoop, Machine, corrections())
                     : llvmCost(Machine.info(), Nodes, N)};
  return Slot.Given;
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
  Here.InLoop = Nodes.isLoop(Root.Block) && corrections().knowsLoops();
  if (Here.InLoop && isInvariant(N, *Root.Block))
    return {0, 1};
  Price Found =
      !N.Spelling->Opcode && Nodes.isLaneMove(&N)
          ? BlindingPrice
          : priceInContext(Here, alone(N, Here.InLoop), Machine, corrections());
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
