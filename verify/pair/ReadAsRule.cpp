#include "verify/pair/ReadAsRule.h"

#include "grammar/ir/Fingerprint.h"
#include "grammar/ir/Memory.h"
#include "grammar/syntax/Limits.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/Assumptions.h"
#include "verify/pair/Attributes.h"
#include "verify/pair/PairBuilder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SaveAndRestore.h"

#include <set>

using namespace llvm;

namespace lanefold {
namespace {

[[noreturn]] void noRule(const Twine &Why) {
  fail({}, "this pair is no rule: " + Why);
}

size_t positionOf(const BasicBlock &Block) {
  return std::distance(Block.getParent()->begin(), Block.getIterator());
}

/// Whether two values, one of each function, are computed alike.
bool areAlike(const Value &A, const Value &B,
              DenseSet<std::pair<const Value *, const Value *>> &Seen) {
  if (&A == &B || !Seen.insert({&A, &B}).second)
    return true;
  if (isa<Argument>(A) && isa<Argument>(B))
    return cast<Argument>(A).getArgNo() == cast<Argument>(B).getArgNo();
  if (isa<BasicBlock>(A) && isa<BasicBlock>(B))
    return positionOf(cast<BasicBlock>(A)) == positionOf(cast<BasicBlock>(B));
  const auto *One = dyn_cast<Instruction>(&A),
             *Other = dyn_cast<Instruction>(&B);
  return One && Other && Seen.size() < limits::ExpressionNodes / 10 &&
         One->isSameOperationAs(Other) && flagsOf(*One) == flagsOf(*Other) &&
         all_of_zip(
             One->operand_values(), Other->operand_values(),
             [&](const Value *X, const Value *Y) {
               return areAlike(*X, *Y, Seen);
             });
}

/// A function, as its root and all that stays around it.
struct Outline {
  explicit Outline(const Function &Read) {
    for (const Instruction &I : instructions(Read))
      if (const auto *Exit = dyn_cast<ReturnInst>(&I)) {
        if (std::exchange(Return, Exit))
          noRule("@" + Read.getName() + " returns in more than one place");
      } else if (const auto *Assume = dyn_cast<AssumeInst>(&I)) {
        Assumes.push_back(Assume);
      } else if (I.isTerminator() || I.mayHaveSideEffects()) {
        Context.push_back(&I);
      }
    if (!Return)
      noRule("@" + Read.getName() + " never returns");
    Root = Return->getReturnValue();
    if (!Root && !Context.empty() && Context.back()->mayWriteToMemory())
      Root = Context.pop_back_val();
  }

  const ReturnInst *Return = nullptr;
  /// What is returned, or else the last store; null if there is neither.
  const Value *Root = nullptr;
  SmallVector<const Instruction *> Context;
  SmallVector<const AssumeInst *> Assumes;
};

class RuleReader {
public:
  /// Each phi is read along the edge from the block at position Edge.
  RuleReader(Program &Scope, const Function &Source, size_t Edge)
      : Build(Scope, Source.getDataLayout()), Source(Source), Edge(Edge) {}

  PairOrReason read(const Outline &From, const Outline &To) {
    ConcretePair &Pair = Build.pair();
    if (!From.Root)
      noRule("@" + Source.getName() + " neither returns nor stores a value");
    Pair.Pattern = &root(From);
    for (const std::unique_ptr<Term> &Part : Pair.Terms)
      Part->InPattern = true;
    for (const Argument &Input : Source.args())
      if (Terms.contains(&Input))
        addAttributes(Input);
    for (const AssumeInst *Assume : From.Assumes)
      assume(*Assume);
    Pair.Result = To.Root ? &root(To) : Pair.Pattern;
    if (hasAccess())
      for (const Instruction *I : From.Context)
        if (I->mayWriteToMemory())
          noRule("a rule sees one state of memory, and " + inQuotes(*I) +
                 " may change it");
    Extras.StoresNothing = !To.Root;
    Extras.Scales = Build.scales();
    return {.Pair = Build.take(), .Extras = std::move(Extras)};
  }

private:
  bool hasAccess() {
    return any_of(Build.pair().Terms, [](const std::unique_ptr<Term> &Part) {
      return accesses(*Part);
    });
  }

  const Term &root(const Outline &Read) {
    Last = Read.Return->getParent();
    const Term &Root = operand(*Read.Root);
    for (const Instruction &I : *Last)
      if ((I.isIntDivRem() ||
           (I.mayReadFromMemory() && !I.mayHaveSideEffects())) &&
          !Terms.contains(&I) && I.use_empty())
        noRule(inQuotes(I) + " may trap, and a rule cannot hold a value that " +
               "is not used");
    return Root;
  }

  void addFacts(ArrayRef<StatedFact> Stated, const Argument &Input) {
    for (auto [Known, Bound] : Stated)
      if (Promised.insert({Terms[&Input], Known, Bound}).second)
        Build.promise(*Terms[&Input], Known, Bound);
  }

  /// To leave an attribute out only makes the rule claim more.
  void addAttributes(const Argument &Input) {
    for (Attribute Attached : Input.getAttributes()) {
      addFacts(factsOf(Attached, Input), Input);
      if (!Attached.hasAttribute(Attribute::Dereferenceable))
        continue;
      Extras.Guards.push_back(
          {"dereferenceable($, " + utostr(Attached.getValueAsInt()) + ")",
           {Terms[&Input]}});
      Build.pair().Layout.Pointers[Terms[&Input]].Dereferenceable =
          static_cast<int64_t>(Attached.getValueAsInt());
    }
  }

  /// A range of one argument is a fact. Anything else is asked of constants.
  void assume(const AssumeInst &Assume) {
    const Value &Condition = *Assume.getArgOperand(0);
    if (!Assume.getParent()->isEntryBlock() || Assume.hasOperandBundles())
      noRule("a guard cannot say " + inQuotes(Assume));
    SmallVector<const Argument *> Used;
    RuleExtras::Guard New{guardText(Condition, Used), {}};
    for (const Argument *Input : Used) {
      if (!Terms.contains(Input))
        noRule(inQuotes(*Input) +
               " is in an assumption and not in the pattern");
      New.Subjects.push_back(Terms[Input]);
    }
    if (const auto *Compare = dyn_cast<ICmpInst>(&Condition);
        Compare && isa<Argument>(Compare->getOperand(0)))
      if (const auto *Limit = dyn_cast<ConstantInt>(Compare->getOperand(1))) {
        ConstantRange Range = ConstantRange::makeExactICmpRegion(
            Compare->getPredicate(), Limit->getValue());
        SmallVector<StatedFact> Stated;
        if (!Range.isFullSet() && !Range.isEmptySet())
          Stated = factsOf(
              Attribute::get(Assume.getContext(), Attribute::Range, Range),
              *Used[0]);
        if (!Stated.empty()) {
          Stated.append({{Fact::NeverPoison}, {Fact::NeverUndef}});
          return addFacts(Stated, *Used[0]);
        }
      }
    for (const Term *Input : New.Subjects)
      if (Extras.Constants.insert(Input).second)
        Extras.Guards.push_back({"defined($)", {Input}});
    Extras.Guards.push_back(std::move(New));
  }

  const Term &operand(const Value &From) {
    const Value *Key = &From;
    if (const auto *Input = dyn_cast<Argument>(&From))
      Key = Source.getArg(Input->getArgNo());
    if (const Term *Known = Terms.lookup(Key))
      return *Known;
    SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > limits::Nesting)
      noRule("its values are nested too deeply, or depend on themselves");
    const auto *I = dyn_cast<Instruction>(Key);
    const Term *New = I                    ? instruction(*I)
                      : isa<Argument>(Key) ? &Build.newTerm(Term::Input, *Key)
                                           : Build.literal(*Key);
    if (!New)
      noRule("no rule can say " + inQuotes(From));
    if (!isa<Constant>(Key))
      Terms[Key] = New;
    return *New;
  }

  const Term *elementPointer(const GetElementPtrInst &Step) {
    SmallVector<const Term *> Operands{&operand(*Step.getPointerOperand())};
    // A rule cannot tell from an access where its object ends.
    bool IsNewAddress = Step.getFunction() != &Source && hasAccess();
    const DataLayout &Layout = Source.getDataLayout();
    if (APInt Bytes(Layout.getIndexTypeSizeInBits(Step.getType()), 0);
        IsNewAddress && Step.getType()->isPointerTy() &&
        Step.accumulateConstantOffset(Layout, Bytes) && Bytes.isIntN(31))
      return &Build.apply("ptradd",
                          {Operands[0], Build.literal(*ConstantInt::get(
                                            Step.getContext(), Bytes))},
                          Build.type(Step));
    for (auto Index = gep_type_begin(Step); Index != gep_type_end(Step);
         ++Index) {
      const auto *Fixed = dyn_cast<Constant>(Index.getOperand());
      if (Fixed && Fixed->isNullValue() && Step.getNumIndices() > 1)
        continue;
      if (Index.isStruct() || Operands.size() > 1)
        return nullptr;
      TypeSize Stride = Index.getSequentialElementStride(Layout);
      if (Stride.isScalable())
        return nullptr;
      Operands.append({&operand(*Index.getOperand()),
                       Build.literal(*ConstantInt::get(
                           llvm::Type::getInt64Ty(Step.getContext()),
                           Stride.getFixedValue()))});
    }
    if (Operands.size() == 1)
      return nullptr;
    return &Build.apply("getelementptr", Operands, Build.type(Step),
                        IsNewAddress ? 0 : flagsOf(Step));
  }

  const Term *instruction(const Instruction &I) {
    if (I.isVolatile() || I.isAtomic())
      return nullptr;
    if (const auto *Step = dyn_cast<GetElementPtrInst>(&I))
      return elementPointer(*Step);
    if (isa<LoadInst>(I))
      return &Build.apply("load", &operand(*I.getOperand(0)), Build.type(I));
    if (isa<StoreInst>(I)) {
      const Term &Stored = operand(*I.getOperand(0));
      return &Build.apply("store", {&Stored, &operand(*I.getOperand(1))},
                          Stored.Ty);
    }
    if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      if (Phi->getParent() != Last)
        return nullptr;
      const Value &Incoming = *Phi->getIncomingValueForBlock(
          &*std::next(Last->getParent()->begin(), Edge));
      return &Build.apply("phi", &operand(Incoming), Build.type(I));
    }
    const Term *New = Build.apply(
        I, flagsOf(I),
        [&](const Value &From) -> const Term & { return operand(From); },
        /*WithMemory=*/true);
    return New && Build.scaledOffset(*New) ? nullptr : New;
  }

  PairBuilder Build;
  const Function &Source;
  size_t Edge;
  const BasicBlock *Last = nullptr;
  unsigned Depth = 0;
  DenseMap<const Value *, const Term *> Terms;
  std::set<std::tuple<const Term *, Fact, std::optional<int64_t>>> Promised;
  RuleExtras Extras;
};

} // namespace

PairOrReason readAsRule(const Function &Source, const Function &Target,
                        Program &Scope) try {
  if (PairOrReason Plain = readPair(Source, Target, Scope); Plain.Pair)
    return Plain;
  Outline From(Source), To(Target);
  DenseSet<std::pair<const Value *, const Value *>> Seen;
  for (auto [One, Other] : zip_longest(From.Context, To.Context))
    if (!One || !Other || !areAlike(**One, **Other, Seen))
      noRule("only one of the functions has " +
             inQuotes(One ? **One : **Other));

  std::optional<PairOrReason> Found;
  for (const BasicBlock *Edge : predecessors(From.Return->getParent())) {
    PairOrReason Next =
        RuleReader(Scope, Source, positionOf(*Edge)).read(From, To);
    if (Found && fingerprint(*Found->Pair) != fingerprint(*Next.Pair))
      noRule("the edges into its phi do not all match one pattern");
    Found = std::move(Next);
  }
  return Found ? std::move(*Found)
               : RuleReader(Scope, Source, 0).read(From, To);
} catch (const InputError &Error) {
  return {nullptr, Error.Message};
}

} // namespace lanefold
