#include "verify/exec/Interpreter.h"

#include "runtime/ir/Instructions.h"
#include "verify/pair/ReadPair.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {
namespace {

class Walk {
public:
  /// Without Draw, lanes that can have several values stay undef.
  Walk(Interpreter &Owner, Random *Draw) : Owner(Owner), Draw(Draw) {}

  Outcome run(Function &F, ArrayRef<Lanes> Arguments) {
    for (auto [Each, Given] : zip(F.args(), Arguments))
      Values[&Each] = Given;
    constexpr unsigned MostBlocks = 1000;
    BasicBlock *Block = &F.getEntryBlock();
    for (unsigned Count = 0; Count < MostBlocks; ++Count) {
      for (Instruction &I : make_range(Block->getFirstNonPHIIt(),
                                       Block->getTerminator()->getIterator()))
        if (Outcome::Kind Is = step(I); Is != Outcome::Returns)
          return {Is, {}};
      Instruction *Last = Block->getTerminator();
      if (isa<ReturnInst>(Last) && Last->getNumOperands())
        return {Outcome::Returns, use(Last->getOperand(0))};
      auto *Branch = dyn_cast<BranchInst>(Last);
      if (!Branch)
        break;
      bool Second = false;
      if (Branch->isConditional()) {
        Constant *Test = stored(Branch->getCondition())[0];
        if (!isDefined(Test))
          return {Outcome::Traps, {}};
        Second = Test->isNullValue();
      }
      Block = enter(Branch->getSuccessor(Second), Block);
    }
    return {Outcome::Unknown, {}};
  }

private:
  BasicBlock *enter(BasicBlock *Next, BasicBlock *From) {
    SmallVector<Lanes> Incoming;
    for (PHINode &Phi : Next->phis())
      Incoming.push_back(stored(Phi.getIncomingValueForBlock(From)));
    for (auto [Phi, Taken] : zip(Next->phis(), Incoming))
      Values[&Phi] = Taken;
    return Next;
  }

  Lanes stored(Value *Of) const {
    auto *Whole = dyn_cast<Constant>(Of);
    return Whole ? lanesOf(*Whole) : Values.lookup(Of);
  }

  Lanes settled(Lanes Value) {
    for (Constant *&Lane : Value)
      if (Draw && !isDefined(Lane) && !isPoison(Lane))
        Lane = randomLane(Lane->getType(), *Draw);
    return Value;
  }

  /// Each use of undef sees a value of its own.
  Lanes use(Value *Of) { return settled(stored(Of)); }

  Outcome::Kind step(Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    SmallVector<Lanes, 3> Operands;
    for (Value *Each : Call ? Call->args() : I.operands())
      Operands.push_back(use(Each));
    Outcome Got = byLanguageReference(I, Operands, Draw);
    if (Got.Is == Outcome::Unknown)
      Got = Owner.byDefinition(I, Operands);
    Values[&I] = settled(std::move(Got.Value));
    return Got.Is;
  }

  Interpreter &Owner;
  Random *Draw;
  DenseMap<Value *, Lanes> Values;
};

} // namespace

Outcome Interpreter::bound(Function &F, ArrayRef<Lanes> Arguments) {
  return Walk(*this, nullptr).run(F, Arguments);
}

Outcome Interpreter::run(Function &F, ArrayRef<Lanes> Arguments, Random &Draw) {
  return Walk(*this, &Draw).run(F, Arguments);
}

Outcome Interpreter::byDefinition(Instruction &I, ArrayRef<Lanes> Operands) {
  if (I.getType()->isVoidTy() || any_of(I.operand_values(), [](Value *Each) {
        return Each->getType()->isScalableTy();
      }))
    return {Outcome::Unknown, {}};
  Function *Alone =
      Function::Create(FunctionType::get(I.getType(), false),
                       Function::PrivateLinkage, "", I.getModule());
  BasicBlock *Block = BasicBlock::Create(I.getContext(), "", Alone);
  Instruction *Copy = I.clone();
  for (auto [Operand, Given] : zip(Copy->operands(), Operands))
    Operand = asConstant(Given, Operand->getType());
  Copy->insertInto(Block, Block->end());
  ReturnInst::Create(I.getContext(), Copy, Block);
  std::unique_ptr<Rule> Pair = readPair(*Alone, *Alone, Scope).Pair;
  Alone->eraseFromParent();

  std::optional<Evaluated> Found =
      Pair ? Definitions.evaluate(*Pair) : std::nullopt;
  if (!Found || Found->MayTrap)
    return {Found ? Outcome::Traps : Outcome::Unknown, {}};
  llvm::Type *Element = I.getType()->getScalarType();
  Outcome Got{Outcome::Returns, {}, any_of(Found->Lanes, [](const auto &Lane) {
                return Lane.MayBePoison && Lane.MayBeDefined;
              })};
  for (const Evaluated::Lane &Lane : Found->Lanes)
    Got.Value.push_back(Lane.MayBePoison ? PoisonValue::get(Element)
                        : Lane.Bits      ? constantFromBits(Element, *Lane.Bits)
                                         : UndefValue::get(Element));
  return Got;
}

} // namespace lanefold
