#include "verify/exec/Evaluate.h"

#include "runtime/ir/Instructions.h"
#include "verify/encode/Encoder.h"
#include "verify/pair/ReadPair.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

Evaluator::Evaluator(Program &Scope) : Scope(Scope) {}
Evaluator::~Evaluator() = default;

static auto pairOf(Instruction &I, ArrayRef<Lanes> Operands, Program &Scope) {
  Function *Alone =
      Function::Create(FunctionType::get(I.getType(), false),
                       Function::PrivateLinkage, "", I.getModule());
  BasicBlock *Block = BasicBlock::Create(I.getContext(), "", Alone);
  Instruction *Copy = I.clone();
  for (auto [Operand, Given] : zip(Copy->operands(), Operands))
    if (!isa<MetadataAsValue>(Operand))
      Operand = asConstant(Given, Operand->getType());
  Copy->insertInto(Block, Block->end());
  ReturnInst::Create(I.getContext(), Copy, Block);
  auto Pair = readPair(*Alone, *Alone, Scope).Pair;
  Alone->eraseFromParent();
  return Pair;
}

InstructionBound Evaluator::evaluate(Instruction &I,
                                     ArrayRef<Lanes> Operands) try {
  auto Pair = pairOf(I, Operands, Scope);
  if (!Pair)
    return {Ending::Unknown, {}};
  // A solver is slow to make, and frees no term while it lives.
  constexpr unsigned UsesOfOneSolver = 1000;
  if (Uses++ % UsesOfOneSolver == 0)
    Z = std::make_unique<Solver>(std::chrono::days(1), nullptr);
  Encoder Encoded(*Z, *Pair, {Typing::of(*Pair)});
  if (Encoded.applies().isFalse())
    return {Ending::Unknown, {}};
  auto Possible = [](Smt Condition) {
    return !Condition.isFalse() && !Condition.simplified().isFalse();
  };
  if (Possible(Encoded.resultTraps().Lane.Bits))
    return {Ending::Traps, {}};
  InstructionBound Bound{Ending::Returns, {}};
  llvm::Type *Element = I.getType()->getScalarType();
  for (unsigned Position = 0; Position < laneCount(I.getType()); ++Position) {
    Value Lane = Encoded.result(Z->integer(Position), 0).Lane;
    Smt Bits = Lane.Bits.isNumeral() ? Lane.Bits : Lane.Bits.simplified();
    Bound.Cautious |= Possible(Lane.Poison) && Possible(!Lane.Poison);
    Bound.Value.push_back(Possible(Lane.Poison) ? PoisonValue::get(Element)
                          : Bits.isNumeral()
                              ? constantFromBits(Element, Bits.bits())
                              : UndefValue::get(Element));
  }
  return Bound;
} catch (const GaveUp &) {
  return {Ending::Unknown, {}};
}

} // namespace lanefold
