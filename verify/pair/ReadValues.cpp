// The part of FunctionReader that deals with constants and computations.

#include "verify/pair/FunctionReader.h"

#include "grammar/ir/Memory.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanefold {

Fields FunctionReader::fields(const Value &From) {
  if (const auto *Fixed = dyn_cast<Constant>(&From))
    return constant(*Fixed);
  auto *Known = Now.Values.find(&From);
  if (Known == Now.Values.end())
    unsupported("the operand " + inQuotes(From));
  return Known->second;
}

Fields FunctionReader::constant(const Constant &From) {
  if (const auto *Named = dyn_cast<GlobalValue>(&From))
    return {&Build.global(*Named)};
  if (const Term *Literal =
          From.getType()->isAggregateType() ? nullptr : Build.literal(From))
    return {Literal};
  if (const auto *Computed = dyn_cast<ConstantExpr>(&From)) {
    const auto *Step = dyn_cast<GEPOperator>(Computed);
    if (Step && Step->getInRange())
      unsupported("the operand " + inQuotes(From));
    return compute(
        *cast<Instruction>(unique_value(Computed->getAsInstruction()).get()));
  }
  Fields Parts;
  if (From.getType()->isAggregateType()) {
    fieldsOf(*From.getType(), Layout); // Refuses one that is too large.
    for (unsigned Position = 0;
         const Constant *Part = From.getAggregateElement(Position); ++Position)
      append_range(Parts, constant(*Part));
    return Parts;
  }
  if (!isa<ConstantVector>(From))
    unsupported("the operand " + inQuotes(From));
  Type Ty = Build.type(From);
  const Term *Whole = &Build.splat(Ty, Expr::Poison);
  for (auto [Position, Lane] : enumerate(From.operand_values()))
    Whole =
        &Build.apply(Instruction::InsertElement, 0,
                     {Whole, &value(*Lane), &Build.number(Position, 32)}, Ty);
  return {Whole};
}

/// `fneg` is the one operation that does only what such flags say.
Fields FunctionReader::withFastMath(const Instruction &I, Fields Given) {
  unsigned Flags = flagsOf(I) & (NoNaNs | NoInfinities | NoSignedZeros);
  for (const Term *&Field : Given)
    if (Flags)
      Field = &Build.apply(Instruction::FNeg, 0,
                           &Build.apply(Instruction::FNeg, 0, Field, Field->Ty),
                           Field->Ty, Flags);
  return Given;
}

Fields FunctionReader::aggregate(const Instruction &I) {
  const auto *Extract = dyn_cast<ExtractValueInst>(&I);
  Fields Whole = fields(*I.getOperand(0));
  llvm::Type *Part = I.getOperand(0)->getType();
  size_t First = 0;
  for (unsigned Index : Extract ? Extract->getIndices()
                                : cast<InsertValueInst>(I).getIndices()) {
    for (unsigned Before = 0; Before < Index; ++Before)
      First += fieldsOf(*ExtractValueInst::getIndexedType(Part, Before), Layout)
                   .size();
    Part = ExtractValueInst::getIndexedType(Part, Index);
  }
  if (Extract)
    return Fields(ArrayRef(Whole).slice(First, fieldsOf(*Part, Layout).size()));
  copy(fields(*I.getOperand(1)), Whole.begin() + First);
  return Whole;
}

/// Empty if the language has no such operation.
Fields FunctionReader::operation(const Instruction &I,
                                 PairBuilder::OperandReader ReadOperand) {
  Term *Applied =
      Build.apply(I, flagsOf(I), ReadOperand, /*WithMemory=*/isa<CallInst>(I));
  if (!Applied)
    return {};
  if (const Term *Offset = Build.scaledOffset(*Applied)) {
    if (Offset->Kind != Term::Lanes || !(*Offset->Value)[0].Bits.isIntN(16))
      unsupported(inQuotes(I));
    Applied->Operands[Applied->Op->Offset] = &Build.size(
        TypeSize::getScalable((*Offset->Value)[0].Bits.getZExtValue()),
        Build.lanesOf(*Offset).Bits);
  }
  if (Applied->Op->Traps)
    check({Node::Traps}, Applied->Ty, Applied);
  if (accesses(*Applied))
    return declaredAccess(cast<CallInst>(I), *Applied);
  return {Applied};
}

Fields FunctionReader::compute(const Instruction &I) {
  auto Operand = [&](unsigned Position) -> const Term & {
    return value(*I.getOperand(Position));
  };
  Fields Parts;
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return withFastMath(I, fields(I));
  case Instruction::Select: {
    Fields Then = fields(*I.getOperand(1)), Else = fields(*I.getOperand(2));
    for (auto [One, Other] : zip(Then, Else))
      Parts.push_back(&Build.apply(Instruction::Select, 0,
                                   {&Operand(0), One, Other}, One->Ty));
    return withFastMath(I, Parts);
  }
  case Instruction::Freeze:
    for (const Term *Field : fields(*I.getOperand(0)))
      Parts.push_back(&Build.apply(Instruction::Freeze, 0, Field, Field->Ty));
    return Parts;
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
    return aggregate(I);
  case Instruction::ICmp:
    return {&Build.compare(cast<ICmpInst>(I).getPredicate(), Operand(0),
                           Operand(1), flagsOf(I))};
  case Instruction::PtrToInt:
  case Instruction::PtrToAddr:
    return {&Build.node({Node::Address}, Build.type(I), &Operand(0))};
  case Instruction::IntToPtr:
    Build.doubt("what " + inQuotes(I) + " points into");
    return {&Build.node({Node::FromAddress}, Build.type(I), &Operand(0))};
  case Instruction::GetElementPtr:
    return {&elementPointer(cast<GetElementPtrInst>(I))};
  case Instruction::Alloca:
    return {&allocate(cast<AllocaInst>(I))};
  case Instruction::Load:
  case Instruction::Store:
    return loadOrStore(I);
  case Instruction::Call:
    return call(cast<CallInst>(I));
  default:
    if (!I.getType()->isVoidTy())
      Parts = operation(
          I, [&](const Value &From) -> const Term & { return value(From); });
    if (Parts.empty())
      unsupported(inQuotes(I));
    return Parts;
  }
}

} // namespace lanefold
