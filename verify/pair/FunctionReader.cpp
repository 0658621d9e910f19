// The part of FunctionReader that follows branches.

#include "verify/pair/FunctionReader.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

FunctionReader::FunctionReader(ExecutionBuilder &Build, const Function &Read,
                               const Function &Source, Side Which)
    : Build(Build), Read(Read), Source(Source), Layout(Read.getDataLayout()),
      Which(Which), Traced(Build.run().Functions[Which]),
      Now{&Build.True, Build.InitialMemory, {&Build.True}, {}} {
  Traced.Name = "@" + Read.getName().str();
}

void FunctionReader::setArgument(const Argument &Formal, const Fields &Given,
                                 const Promises &Left) {
  Current = &Formal;
  Now.Values[&Formal] = keeping(Left, Given);
}

void FunctionReader::check(Node Broken, Type Lanes,
                           ArrayRef<const Term *> Operands) {
  Traced.Checks.push_back(
      {Now.Reached,
       &Build.node(std::move(Broken),
                   Build.withLanes(Lanes, Scalar::integer(1)), Operands),
       inQuotes(*Current)});
}

void FunctionReader::checkNever(const Term &When) {
  Traced.Checks.push_back(
      {&Build.both(*Now.Reached, When), nullptr, inQuotes(*Current)});
}

const Term &FunctionReader::defined(const Term &Given) {
  check({Node::Varies}, Given.Ty, &Given);
  return Build.node({Node::Settled}, Given.Ty, &Given);
}

Fields FunctionReader::keeping(const Promises &Made, Fields Given) {
  for (const Term *&Field : Given) {
    for (const Node &Limit : Made.Limits)
      Field = &Build.node(Limit, Field->Ty, Field);
    if (Made.IsDefined)
      Field = &defined(*Field);
    auto Require = [&](uint64_t Bytes, bool Writes) {
      checkAccess(*Field, Build.number(Bytes, Build.offsetBits(*Field)), 1,
                  Writes, Field->Ty);
    };
    if (Made.Dereferenceable)
      Require(Made.Dereferenceable, Made.IsWritable);
    if (!Made.DereferenceableOrNull)
      continue;
    if (Field->Ty.Shape)
      unsupported(inQuotes(*Current));
    SaveAndRestore IfNotNull(
        Now.Reached, &Build.both(*Now.Reached,
                                 Build.compare(CmpInst::ICMP_NE, *Field,
                                               Build.pointerTo(0, Field->Ty))));
    Require(Made.DereferenceableOrNull, false);
  }
  return Given;
}

/// The ways into a block exclude each other, so blocks can be run in any order.
/// This one merges as many as it can: all that leads to a loop comes before it,
/// and the whole loop before all that follows.
void FunctionReader::run(unsigned Rounds) {
  ReversePostOrderTraversal<const Function *> InOrder(&Read);
  DenseMap<const BasicBlock *, size_t> Ranks;
  for (auto [Rank, Block] : enumerate(InOrder))
    Ranks[Block] = Rank;
  std::vector<std::vector<const BasicBlock *>> Regions;
  for (auto Next = scc_begin(&Read); !Next.isAtEnd(); ++Next)
    Regions.push_back(*Next);
  Waiting[&Read.getEntryBlock()].push_back(std::move(Now));
  for (std::vector<const BasicBlock *> &Region : reverse(Regions)) {
    sort(Region, [&](const BasicBlock *A, const BasicBlock *B) {
      return Ranks[A] < Ranks[B];
    });
    if (!Rounds &&
        (Region.size() > 1 || is_contained(successors(Region[0]), Region[0]))) {
      runOneRound(Region);
      continue;
    }
    for (unsigned Round = 0; Round < std::max(Rounds, 1U); ++Round)
      for (const BasicBlock *Block : Region)
        visit(*Block);
    for (const BasicBlock *Block : Region)
      for (const State &Cut : Waiting[Block])
        Traced.Unfinished =
            Traced.Unfinished ? &Build.either(*Cut.Reached, *Traced.Unfinished)
                              : Cut.Reached;
  }
  checkEffects(Read, Found, Source);
}

void FunctionReader::merge(const State &Other) {
  const Term &Taken = *Other.Reached;
  Now.Reached = &Build.either(Taken, *Now.Reached);
  Now.Memory = &Build.choose(Taken, *Other.Memory, *Now.Memory);
  Now.CallCounts.resize(
      std::max(Now.CallCounts.size(), Other.CallCounts.size()), &Build.False);
  for (auto [Count, Has] : enumerate(Now.CallCounts))
    Has =
        &Build.choose(Taken,
                      Count < Other.CallCounts.size() ? *Other.CallCounts[Count]
                                                      : Build.False,
                      *Has);
  // What only one way defines cannot be used before it is defined again.
  Now.Values.remove_if(
      [&](const auto &Entry) { return !Other.Values.contains(Entry.first); });
  for (auto &[Defined, Held] : Now.Values)
    Held = Build.choose(Taken, Other.Values.lookup(Defined), Held);
}

bool FunctionReader::gather(const BasicBlock &Block) {
  SmallVector<State, 0> Ways = std::exchange(Waiting[&Block], {});
  if (Ways.empty())
    return false;
  Now = Ways.pop_back_val();
  for (const State &Other : reverse(Ways))
    merge(Other);
  return true;
}

void FunctionReader::visit(const BasicBlock &Block) {
  if (!gather(Block))
    return;
  if (Read.size() > 1) {
    Traced.Visits.push_back({"", Now.Reached});
    raw_string_ostream Name(Traced.Visits.back().Block);
    Block.printAsOperand(Name, /*PrintType=*/false);
  }
  for (const Instruction &I : Block) {
    Current = &I;
    Promises Noted;
    Noted.addMetadata(I);
    if (I.isTerminator())
      return terminate(I);
    Fields Computed = keeping(Noted, compute(I));
    Now.Values[&I] = std::move(Computed);
  }
}

void FunctionReader::leave(const BasicBlock &From, const BasicBlock &To,
                           const Term &When) {
  State Next = Now;
  Next.Reached = &Build.both(*Now.Reached, When);
  for (const PHINode &Phi : To.phis())
    Next.Values[&Phi] = fields(*Phi.getIncomingValueForBlock(&From));
  Waiting[&To].push_back(std::move(Next));
}

void FunctionReader::terminate(const Instruction &Last) {
  const BasicBlock &From = *Last.getParent();
  if (const auto *Return = dyn_cast<ReturnInst>(&Last))
    return giveBack(*Return);
  if (isa<UnreachableInst>(Last))
    return checkNever(Build.True);
  if (!isa<BranchInst, SwitchInst>(Last))
    unsupported(inQuotes(Last));
  if (isa<BranchInst>(Last) && Last.getNumSuccessors() == 1)
    return leave(From, *Last.getSuccessor(0), Build.True);

  const Term &Test = defined(value(*Last.getOperand(0)));
  const auto *Switch = dyn_cast<SwitchInst>(&Last);
  if (!Switch) {
    leave(From, *Last.getSuccessor(0), Test);
    return leave(From, *Last.getSuccessor(1), Build.negate(Test));
  }
  const Term *Some = &Build.False;
  for (const auto &Case : Switch->cases()) {
    const Term &Hit =
        Build.compare(CmpInst::ICMP_EQ, Test, value(*Case.getCaseValue()));
    leave(From, *Case.getCaseSuccessor(), Hit);
    Some = &Build.either(Hit, *Some);
  }
  leave(From, *Switch->getDefaultDest(), Build.negate(*Some));
}

void FunctionReader::giveBack(const ReturnInst &Return) {
  if (Read.doesNotReturn())
    checkNever(Build.True);
  Fields Given;
  if (const llvm::Value *Returned = Return.getReturnValue())
    Given = fields(*Returned);
  for (const Argument &Formal : Read.args()) {
    if (!Formal.hasReturnedAttr() || Return.getReturnValue() == &Formal)
      continue;
    if (!Formal.getType()->isIntOrIntVectorTy() ||
        Formal.getType() != Read.getReturnType())
      unsupported("'returned' on " + inQuotes(Formal) + ", with " +
                  inQuotes(Return));
    Type Ty = Given[0]->Ty;
    Given[0] = &Build.apply(
        Instruction::Select, 0,
        {&Build.compare(CmpInst::ICMP_EQ, *Given[0], value(Formal)), Given[0],
         &Build.splat(Ty, Expr::Poison)},
        Ty);
  }
  Promises Made;
  Made.add(Read.getAttributes().getRetAttrs());
  if (!Made.Behaviour.empty())
    unsupported("the attribute '" + Made.Behaviour[0].getAsString() +
                "' on the result of " + Traced.Name);
  Build.Return.Sites[Which].push_back(
      {Now.Reached, keeping(Made, Given), Now.Memory});
}

} // namespace lanefold
