#include "runtime/cost/LlvmCosts.h"

#include "runtime/Releases.h"
#include "runtime/cost/Corrections.h"
#include "runtime/ir/Instructions.h"

using namespace llvm;

namespace lanefold {

using TTI = TargetTransformInfo;
constexpr TTI::TargetCostKind Throughput = TTI::TCK_RecipThroughput;

TTI::OperandValueInfo operandInfo(const Node &N) {
  if (N.Form != Node::Constant)
    return {};
  // The backend, unlike the cost model, sees a splat with poison lanes.
  const auto *Whole = cast<Constant>(N.IR);
  const Constant *Splat = N.Shape ? Whole->getSplatValue(true) : nullptr;
  return TTI::getOperandInfo(Splat ? Splat : Whole);
}

static InstructionCost askOfShuffle(const TTI &Target, const Node &N,
                                    ArrayRef<int> Given) {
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

static InstructionCost askOfCall(const TTI &Target, Intrinsic::ID Id,
                                 Type *Result, const Node &N) {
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

static InstructionCost ask(const TTI &Target, const Graph &Nodes,
                           const Node &N) {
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

static int toNumber(InstructionCost Cost) {
  return Cost.isValid()
             ? std::clamp<int64_t>(release::valueOf(Cost), 0, HighestPrice)
             : 1;
}

int llvmCost(const TTI &Target, const Graph &Nodes, const Node &N) {
  return toNumber(ask(Target, Nodes, N));
}

int llvmCostOfShuffle(const TTI &Target, const Node &N, ArrayRef<int> Mask) {
  return toNumber(askOfShuffle(Target, N, Mask));
}

} // namespace lanefold
