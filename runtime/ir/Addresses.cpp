#include "runtime/ir/Addresses.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefold {

constexpr unsigned LongestPointerChain = 16, DeepestOffset = 6;

Address::Address(const Value &Pointer, const DataLayout &Layout)
    : Bits(Layout.getIndexTypeSizeInBits(Pointer.getType())) {
  const Value *From = &Pointer;
  for (unsigned Count = 0; Count < LongestPointerChain && Bits <= 64; ++Count) {
    const auto *Step = dyn_cast<GEPOperator>(From);
    if (!Step || Step->getSourceElementType()->isScalableTy())
      break;
    addOffsets(*Step, Layout);
    From = Step->getPointerOperand();
  }
  Base = From;
}

Address::Address(const Node &Pointer, const DataLayout &Layout)
    : Base(&Pointer), Bits(Layout.getIndexTypeSizeInBits(Pointer.Ty)) {
  if (Pointer.IR) {
    *this = Address(*Pointer.IR, Layout);
  } else if (Pointer.Op && Pointer.Spelling->Opcode == ir::GetElementPtr &&
             !Pointer.Operands[2]) {
    *this = Address(*Pointer.Operands[0], Layout);
    Offset += Pointer.Operands[1]->Index;
  }
}

void Address::addOffsets(const GEPOperator &Step, const DataLayout &Layout) {
  for (auto Level = gep_type_begin(Step); Level != gep_type_end(Step);
       ++Level) {
    const Value *Index = Level.getOperand();
    if (StructType *Fields = Level.getStructTypeOrNull())
      Offset += Layout.getStructLayout(Fields)
                    ->getElementOffset(cast<ConstantInt>(Index)->getZExtValue())
                    .getFixedValue();
    else
      add({Index,
           Index->getType()->getIntegerBitWidth() < Bits ? Extension::Signed
                                                         : Extension::None,
           Level.getSequentialElementStride(Layout).getFixedValue()},
          0);
  }
}

void Address::add(Multiple Part, unsigned Depth) {
  if (const auto *Number = dyn_cast<ConstantInt>(Part.Integer)) {
    const APInt &Given = Number->getValue();
    Offset += Part.Factor * (Part.Widened == Extension::Unsigned
                                 ? Given.zextOrTrunc(64)
                                 : Given.sextOrTrunc(64))
                                .getZExtValue();
    return;
  }
  if (Depth < DeepestOffset && addOperands(Part, Depth + 1))
    return;
  for (Multiple &Earlier : Multiples)
    if (Earlier.Integer == Part.Integer && Earlier.Widened == Part.Widened) {
      Earlier.Factor += Part.Factor;
      return;
    }
  Multiples.push_back(Part);
}

/// False if Part is no sum, multiple or extension.
bool Address::addOperands(Multiple Part, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(Part.Integer);
  if (!I || !isa<BinaryOperator, SExtInst, ZExtInst>(I))
    return false;
  auto Add = [&](unsigned Operand, Extension Widened, uint64_t Times) {
    add({I->getOperand(Operand), Widened, Part.Factor * Times}, Depth);
    return true;
  };
  if (isa<ZExtInst>(I))
    return Add(0, Extension::Unsigned, 1);
  if (isa<SExtInst>(I))
    return Part.Widened != Extension::Unsigned && Add(0, Extension::Signed, 1);
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(I))
    return Or->isDisjoint() && Add(0, Part.Widened, 1) &&
           Add(1, Part.Widened, 1);

  // Below an extension, what wraps is no longer the sum of its parts.
  if (!isa<OverflowingBinaryOperator>(I) ||
      (Part.Widened == Extension::Signed && !I->hasNoSignedWrap()) ||
      (Part.Widened == Extension::Unsigned && !I->hasNoUnsignedWrap()))
    return false;
  unsigned Opcode = I->getOpcode();
  if (Opcode == Instruction::Add || Opcode == Instruction::Sub)
    return Add(0, Part.Widened, 1) &&
           Add(1, Part.Widened, Opcode == Instruction::Add ? 1 : UINT64_MAX);
  const auto *Right = dyn_cast<ConstantInt>(I->getOperand(1));
  if (!Right || Right->isNegative() ||
      Right->getValue().uge(Opcode == Instruction::Shl ? 64 : UINT64_MAX))
    return false;
  return Add(0, Part.Widened,
             Opcode == Instruction::Shl ? uint64_t{1} << Right->getZExtValue()
                                        : Right->getZExtValue());
}

std::optional<int64_t> Address::distanceTo(const Address &Other) const {
  if (Base != Other.Base || Bits < FewestOffsetBits || Bits > 64 ||
      !std::is_permutation(Multiples.begin(), Multiples.end(),
                           Other.Multiples.begin(), Other.Multiples.end()))
    return std::nullopt;
  int64_t Distance = SignExtend64(Other.Offset - Offset, Bits);
  if (Distance <= -FarthestDistance || Distance >= FarthestDistance)
    return std::nullopt;
  return Distance;
}

} // namespace lanefold
