#include "verify/exec/TestCase.h"

#include "grammar/ir/Memory.h"
#include "verify/exec/Lanes.h"
#include "verify/exec/Targets.h"
#include "verify/pair/WritePair.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <climits>

using namespace llvm;

namespace lanefold {

static SmallVector<const Term *> inputsOf(const ConcretePair &Pair) {
  SmallVector<const Term *> Inputs;
  for (const std::unique_ptr<Term> &Part : Pair.Terms)
    if (Part->Kind == Term::Input && Part.get() != Pair.Memory)
      Inputs.push_back(Part.get());
  return Inputs;
}

TestCase::TestCase(const Rule &General, const ConcretePair &Pair,
                   LLVMContext &Context, Random &Rng, bool WantsScalable)
    : Unit(General.Name, Context), Pair(Pair), LaneByLane(Rng.percent(75)),
      AddsIdentityMove(Rng.percent(50)), Immediate(Rng.below(UINT8_MAX + 1)) {
  // Most immediates are counts, and must be small.
  Immediate >>= Immediate % CHAR_BIT;
  Scalable = WantsScalable ||
             any_of(Pair.Terms, [](const std::unique_ptr<Term> &Part) {
               return Part->Op && !Part->Mask &&
                      any_of(Part->Op->Bindings, [](const Binding &Spelling) {
                        return Spelling.Opcode == Instruction::ShuffleVector ||
                               Spelling.OnlyScalable;
                      });
             });
  // Some intrinsics exist only for scalable vectors.
  if (!declareCallees() && !std::exchange(Scalable, true) &&
      !declareCallees()) {
    Scalable = false;
    declareCallees();
  }
  chooseTarget(General, Rng);
}

static MemoryEffects effectsOf(StringRef Callee, const ConcretePair &Pair) {
  for (const std::unique_ptr<Term> &Part : Pair.Terms)
    if (accesses(*Part) &&
        any_of(Part->Op->Bindings, [&](const Binding &Spelling) {
          return Spelling.Name == Callee;
        }))
      return MemoryEffects::argMemOnly(stores(*Part) ? ModRefInfo::Mod
                                                     : ModRefInfo::Ref);
  return MemoryEffects::none();
}

/// The matcher calls a function only if the module declares it, and declares it
/// harmless. False if some operation has no spelling at these types.
bool TestCase::declareCallees() {
  Unit.getFunctionList().clear();
  for (const Term *Root : {Pair.Pattern, Pair.Result})
    writeFunction(Pair, *Root, "", Unit, {Scalable})->eraseFromParent();
  for (Function &Callee : Unit)
    if (!Callee.isIntrinsic()) {
      Callee.setMemoryEffects(effectsOf(Callee.getName(), Pair));
      Callee.setDoesNotThrow();
      Callee.setWillReturn();
    }
  return none_of(Unit, [](const Function &Callee) {
    return Callee.getName().starts_with("lanefold.");
  });
}

void TestCase::chooseTarget(const Rule &General, Random &Rng) {
  StringRef Prefix;
  for (const Function &Callee : Unit)
    if (Prefix.empty())
      Prefix = intrinsicPrefix(Callee.getName());
  SmallSetVector<StringRef, 8> Needed;
  for (const std::unique_ptr<Term> &Part : Pair.Terms)
    for (const Binding &Spelling :
         Part->Op ? ArrayRef(Part->Op->Bindings) : ArrayRef<Binding>())
      if (Prefix.empty() ? Unit.getFunction(Spelling.Name) != nullptr
                         : intrinsicPrefix(Spelling.Name) == Prefix)
        Needed.insert_range(split(Spelling.Feature, ','));
  for (const std::unique_ptr<Expr> &Part : General.Exprs)
    if (Part->Kind == Expr::HasFeature && Rng.percent(70))
      Needed.insert_range(split(Part->Name, ','));
  if (Scalable)
    Needed.insert(Prefix == "riscv" ? "v" : "sve");
  Needed.remove("");
  Unit.setDataLayout(Pair.LittleEndian ? "e" : "E");
  setTarget(Unit,
            findArchitecture(Prefix, Pair.LittleEndian, Needed.getArrayRef()));
  Features = Needed.empty() ? "" : "+" + join(Needed, ",+");
}

/// Source, changed so that ValueTracking can see the fact. Null if an attribute
/// says it.
static Value *withFact(const Expr &Knows, Value *Source,
                       IRBuilderBase &Builder) {
  llvm::Type *Ty = Source->getType();
  auto Measured = [&] { return ConstantInt::get(Ty, Knows[0].Bits); };
  auto Clamped = [&](Intrinsic::ID Id) {
    return Builder.CreateBinaryIntrinsic(Id, Source, Measured());
  };
  switch (static_cast<Fact>(Knows.Number)) {
  case Fact::IsConstant:
    return Constant::getNullValue(Ty);
  case Fact::SignSplat:
    return Builder.CreateAShr(Source, Ty->getScalarSizeInBits() - 1);
  case Fact::SignBits:
    return Builder.CreateAShr(Source, Knows[0].Number - 1);
  case Fact::PowerOfTwo:
    return Builder.CreateShl(
        ConstantInt::get(Ty, 1),
        Builder.CreateAnd(Source, bit_floor(Ty->getScalarSizeInBits()) - 1));
  case Fact::KnownZeros:
    return Builder.CreateAnd(Source, ~Knows[0].Bits);
  case Fact::KnownOnes:
    return Builder.CreateOr(Source, Measured());
  case Fact::UnsignedMin:
    return Clamped(Intrinsic::umax);
  case Fact::UnsignedMax:
    return Clamped(Intrinsic::umin);
  case Fact::SignedMin:
    return Clamped(Intrinsic::smax);
  case Fact::SignedMax:
    return Clamped(Intrinsic::smin);
  default:
    return nullptr;
  }
}

/// Shown is what the function uses in place of Input so far.
static void showFact(const Expr &Knows, Argument &Input, Value *&Shown) {
  auto Known = static_cast<Fact>(Knows.Number);
  if (Known == Fact::NeverPoison || Known == Fact::NeverUndef)
    Input.addAttr(Attribute::NoUndef);
  if (isa<Constant>(Shown))
    return;
  auto *Last = dyn_cast<Instruction>(Shown);
  IRBuilder<> Builder(Last ? Last->getNextNode()
                           : &Input.getParent()->front().front());
  SmallVector<Use *> Uses(make_pointer_range(Shown->uses()));
  if (Value *Changed = withFact(Knows, Shown, Builder))
    for (Use *Old : Uses)
      Old->set(Shown = Changed);
}

/// Makes the facts that no attribute states plain to ValueTracking.
void TestCase::showFacts(Function &In) const {
  SmallVector<const Term *> Inputs = inputsOf(Pair);
  SmallVector<Value *> Shown(make_pointer_range(In.args()));
  for (const Step &Promise : Pair.Steps) {
    const auto *Found = find(Inputs, Promise.Value->Subject);
    if (Found == Inputs.end())
      continue;
    showFact(*Promise.Value, *In.getArg(Found - Inputs.begin()),
             Shown[Found - Inputs.begin()]);
  }
}

/// A phi of two copies of Edge. They differ in the inputs that the result
/// merges, and share the others.
Function &TestCase::onTwoEdges(Function &Edge) const {
  SmallPtrSet<const Term *, 8> Merged;
  forEachTerm(*Pair.Result, [&](const Term &Part) {
    if (Part.Op && Part.Op->Kind == Operation::Phi)
      forEachTerm(Part, [&](const Term &Below) { Merged.insert(&Below); });
  });
  IRBuilder<> Builder(Edge.getContext());
  SmallVector<llvm::Type *> Types(Edge.getFunctionType()->params());
  append_range(Types, Edge.getFunctionType()->params());
  Types.push_back(Builder.getInt1Ty());
  Function &Both =
      *Function::Create(FunctionType::get(Edge.getReturnType(), Types, false),
                        Function::ExternalLinkage, "", Edge.getParent());
  BasicBlock *Entry = BasicBlock::Create(Edge.getContext(), "", &Both),
             *Join = BasicBlock::Create(Edge.getContext(), "join", &Both);
  Builder.SetInsertPoint(Join);
  PHINode *Phi = Builder.CreatePHI(Edge.getReturnType(), 2);
  Builder.CreateRet(Phi);
  for (size_t Offset : {size_t{0}, Edge.arg_size()}) {
    ValueToValueMapTy Copies;
    for (auto [Input, Old] : zip(inputsOf(Pair), Edge.args())) {
      Argument *New =
          Both.getArg(Old.getArgNo() + (Merged.contains(Input) ? Offset : 0));
      AttrBuilder Promised(Edge.getContext(), Old.getAttributes());
      New->addAttrs(Promised);
      Copies[&Old] = New;
    }
    BasicBlock *Side =
        CloneBasicBlock(&Edge.getEntryBlock(), Copies, "", &Both);
    remapInstructionsInBlocks(Side, Copies);
    Side->moveBefore(Join);
    Phi->addIncoming(Side->getTerminator()->getOperand(0), Side);
    Side->getTerminator()->eraseFromParent();
    BranchInst::Create(Join, Side);
  }
  BranchInst::Create(Phi->getIncomingBlock(0), Phi->getIncomingBlock(1),
                     Both.getArg(Types.size() - 1), Entry);
  Both.takeName(&Edge);
  Edge.eraseFromParent();
  return Both;
}

/// Has a loop of two trips carry an operand of the result, and leave it as it
/// is.
static void carryInLoop(Function &In, unsigned Operand) {
  BasicBlock *Entry = &In.back();
  auto *Root = cast<Instruction>(Entry->getTerminator()->getOperand(0));
  BasicBlock *Loop = Entry->splitBasicBlock(Root, "loop"),
             *Exit = Loop->splitBasicBlock(Loop->getTerminator(), "exit");
  IRBuilder<> Builder(Root);
  Value *Start = Root->getOperand(Operand);
  PHINode *Carried = Builder.CreatePHI(Start->getType(), 2),
          *Again = Builder.CreatePHI(Builder.getInt1Ty(), 2);
  Carried->addIncoming(Start, Entry);
  Carried->addIncoming(Carried, Loop);
  Again->addIncoming(Builder.getTrue(), Entry);
  Again->addIncoming(Builder.getFalse(), Loop);
  Root->setOperand(Operand, Carried);
  Loop->getTerminator()->eraseFromParent();
  BranchInst::Create(Loop, Exit, Again, Loop);
}

/// Passes the result through one more lane move, which leaves it as it is.
/// Without that a tree may already be what its rule would make of it.
static void addIdentityMove(Function &In) {
  Instruction *Return = In.back().getTerminator();
  IRBuilder<> Builder(Return);
  Value *Result = Return->getOperand(0);
  if (auto *Vector = dyn_cast<FixedVectorType>(Result->getType())) {
    Result = Builder.CreateShuffleVector(
        Result,
        to_vector(seq<int>(static_cast<int>(Vector->getNumElements()))));
  } else {
    Result = Builder.CreateInsertElement(
        FixedVectorType::get(Result->getType(), 2), Result, 1);
    Result = Builder.CreateExtractElement(Result, 1);
  }
  Return->setOperand(0, Result);
}

static bool mustBeConstant(const CallInst &Call, unsigned Position,
                           const ConcretePair &Pair) {
  auto SaysSo = [&](const Binding &Spelling) {
    return Spelling.Name == calleeName(Call) &&
           Position < Spelling.Arguments.size() &&
           Spelling.Arguments[Position].IsConstant;
  };
  return Call.paramHasAttr(Position, Attribute::ImmArg) ||
         any_of(Pair.Terms, [&](const std::unique_ptr<Term> &Part) {
           return Part->Op && any_of(Part->Op->Bindings, SaysSo);
         });
}

Function &TestCase::write(const Term &Root, StringRef Name) {
  Function *Written =
      writeFunction(Pair, Root, Name, Unit, {Scalable, LaneByLane});
  for (Instruction &I : instructions(Written))
    if (auto *Call = dyn_cast<CallInst>(&I))
      for (Use &Given : Call->args())
        if (mustBeConstant(*Call, Given.getOperandNo(), Pair) &&
            isa<Argument>(Given))
          Given = ConstantInt::get(Given->getType(), Immediate, false, true);
  showFacts(*Written);
  if (AddsIdentityMove && Root.Op && Root.Op->Kind == Operation::Traced)
    addIdentityMove(*Written);
  if (Pair.Pattern->Op->Kind == Operation::Phi)
    Written = &onTwoEdges(*Written);
  for (auto [Position, Operand] : enumerate(Root.Operands))
    if (Root.InPattern && Operand->Op && Operand->Op->Kind == Operation::Phi)
      carryInLoop(*Written, Position);
  if (!Features.empty())
    Written->addFnAttr("target-features", Features);
  return *Written;
}

Function *TestCase::pattern() {
  // The verifier has conditions on many immediates, and most allow small ones.
  for (;; Immediate /= 2) {
    Function &Written = write(*Pair.Pattern, "src");
    if (!verifyFunction(Written))
      return &Written;
    Written.eraseFromParent();
    if (!Immediate)
      return nullptr;
  }
}

Function &TestCase::result() { return write(*Pair.Result, "tgt"); }

} // namespace lanefold
