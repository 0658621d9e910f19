#include "runtime/ir/Graph.h"

#include "runtime/Releases.h"
#include "runtime/cost/Interleaving.h"
#include "runtime/ir/Instructions.h"
#include "runtime/ir/Legality.h"
#include "runtime/ir/Memory.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace lanefold {

/// By type ID. No rule can see a pointer's bits, so any width will do.
constexpr auto Elements = [] {
  struct Element {
    uint8_t Kind = 0;
    Typed::Formats Format = Typed::Other;
    uint8_t Bits = 0;
  };
  std::array<Element, Type::TargetExtTyID + 1> All;
  All[Type::IntegerTyID] = {IntegerKind, Typed::Integer};
  All[Type::HalfTyID] = {FloatKind, Typed::Half, 16};
  All[Type::BFloatTyID] = {FloatKind, Typed::BFloat, 16};
  All[Type::FloatTyID] = {FloatKind, Typed::Float, 32};
  All[Type::DoubleTyID] = {FloatKind, Typed::Double, 64};
  All[Type::X86_FP80TyID] = {FloatKind, Typed::Other, 80};
  All[Type::FP128TyID] = {FloatKind, Typed::Other, 128};
  All[Type::PointerTyID] = {PointerKind, Typed::Other, 64};
  return All;
}();

Typed describe(Type *Ty) {
  Type *Element = Ty;
  int Shape = 0;
  if (auto *Vector = dyn_cast<VectorType>(Ty)) {
    ElementCount Count = Vector->getElementCount();
    if (Count.getKnownMinValue() <= MostLanes) {
      Element = Vector->getElementType();
      Shape = static_cast<int>(Count.getKnownMinValue()) *
              (Count.isScalable() ? -1 : 1);
    }
  }
  auto [Kind, Format, Bits] = Elements[Element->getTypeID()];
  return {Ty,    Element,
          Shape, Kind == IntegerKind ? Element->getIntegerBitWidth() : Bits,
          Kind,  Format};
}

Lane laneOf(const APInt &Bits) {
  const uint64_t *Words = Bits.getRawData();
  return {{Words[0], Bits.getNumWords() > 1 ? Words[1] : 0}};
}

SmallVector<Value *, 4> argumentsOf(const Node &Call,
                                    function_ref<Value *(unsigned)> Operand) {
  SmallVector<Value *, 4> Arguments;
  for (const BindingInfo::Argument &Passed : Call.Spelling->Arguments)
    Arguments.push_back(Passed.Operand >= 0
                            ? Operand(Passed.Operand)
                            : fixedArgument(Call.Ty->getContext(), Passed));
  return Arguments;
}

SmallVector<Value *, 4> knownArguments(const Node &Call) {
  return argumentsOf(Call, [&](unsigned Position) {
    const Node &Operand = *Call.Operands[Position];
    return Operand.IR ? Operand.IR : UndefValue::get(Operand.Ty);
  });
}

FunctionType *Graph::signature(const Node &N) const {
  if (N.Callee)
    return N.Callee->getFunctionType();
  SmallVector<Value *, 4> Arguments = knownArguments(N);
  Type *Returned = returnTypeOf(intrinsic(*N.Spelling), N.Spelling->Field,
                                resultType(N), Arguments);
  return Returned ? signatureOf(Returned, Arguments) : nullptr;
}

static_assert(unsigned{ir::FCmpTrue} == CmpInst::FCMP_TRUE &&
              unsigned{ir::ICmpSle} == CmpInst::ICMP_SLE);

Graph::Graph(const RuleSet &Rules)
    : Rules(Rules), ByOpcode(Instruction::OtherOpsEnd),
      ByPredicate(CmpInst::LAST_ICMP_PREDICATE + 1) {
  RootOpcodes[Instruction::PHI] = Rules.MatchEdge;
  for (auto [Op, Info] : enumerate(Rules.Operations))
    for (const BindingInfo &Spelling : Info.Bindings) {
      if (Spelling.Callee && !hasSpelling(Spelling.Callee))
        continue;
      Candidate Entry{static_cast<uint16_t>(Op), &Spelling};
      RootOpcodes[Spelling.Opcode      ? Spelling.Opcode
                  : Spelling.Field < 0 ? unsigned{Instruction::Call}
                                       : unsigned{Instruction::ExtractValue}] =
          true;
      if (Spelling.Opcode == Instruction::ICmp ||
          Spelling.Opcode == Instruction::FCmp) {
        ByPredicate[Spelling.Predicate].push_back(Entry);
      } else if (Spelling.Opcode) {
        ByOpcode[Spelling.Opcode].push_back(Entry);
      } else if (Intrinsic::ID Id =
                     release::lookupIntrinsicID(Spelling.Callee)) {
        // A file's own definition comes after the shipped one, and wins.
        ByIntrinsic[Id].insert(ByIntrinsic[Id].begin(), Entry);
        Intrinsics[&Spelling] = Id;
      } else {
        ByCallee[Spelling.Callee].push_back(Entry);
      }
    }
}

void Graph::start(Function &Next) {
  Current = &Next;
  Dominators.reset();
  LastBlock = nullptr;
  forgetNodes();
}

const DominatorTree &Graph::dominators() {
  return Dominators ? *Dominators : Dominators.emplace(*Current);
}

void Graph::forgetNodes() {
  HasCoarseDemand = false;
  Nodes.clear();
  Arena.Reset();
  Calls.clear();
  LastPoison = nullptr;
  LowIndices = {};
}

Node *Graph::poison(Type *Ty) {
  if (!LastPoison || LastPoison->Ty != Ty)
    LastPoison = node(PoisonValue::get(Ty));
  return LastPoison;
}

Node *Graph::index(int64_t Number) {
  Node *&Recent = LowIndices[Number % LowIndices.size()];
  if (!Recent || Recent->Index != Number)
    Recent =
        node(ConstantInt::get(Type::getInt64Ty(Current->getContext()), Number));
  return Recent;
}

const Graph::Candidates *Graph::candidates(const Instruction &I) const {
  const Candidates *Found = &ByOpcode[I.getOpcode()];
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    Found = &ByPredicate[Compare->getPredicate()];
  const auto *Call = dyn_cast<CallInst>(&producerOf(I));
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr) {
    if (Intrinsic::ID Id = Callee->getIntrinsicID()) {
      if (auto Entry = ByIntrinsic.find(Id); Entry != ByIntrinsic.end())
        Found = &Entry->second;
    } else if (!ByCallee.empty()) {
      if (auto Entry = ByCallee.find(Callee->getName());
          Entry != ByCallee.end())
        Found = &Entry->second;
    }
  }
  return Found->empty() ? nullptr : Found;
}

static bool reachesVector(const Value &From, unsigned Steps) {
  if (From.getType()->isVectorTy())
    return true;
  const auto *I = dyn_cast<Instruction>(&From);
  return I && Steps && !isa<LoadInst, PHINode>(I) &&
         any_of(I->operand_values(), [&](const Value *Operand) {
           return reachesVector(*Operand, Steps - 1);
         });
}

bool Graph::isNearVector(const Instruction &I, unsigned Reach) const {
  // Past this, looking for a vector costs more than trying the rules.
  constexpr unsigned FarthestReach = 3;
  if (Rules.ScalarReach > FarthestReach)
    return true;
  // A store stands for its value.
  if (I.getType()->isVoidTy())
    return any_of(I.operand_values(), [&](const Value *Operand) {
      return reachesVector(*Operand, std::min(Reach, Rules.ScalarReach));
    });
  unsigned Steps = std::min(Reach, Rules.ScalarReach) + isa<PHINode>(I);
  return Steps && any_of(I.operand_values(), [&](const Value *Operand) {
           return reachesVector(*Operand, Steps - 1);
         });
}

void Graph::loadConstant(Node &Into, const Constant &From) {
  if (const auto *Integer = dyn_cast<ConstantInt>(&From);
      Integer && !Into.Shape && Integer->getValue().isIntN(IndexBits))
    Into.Index = static_cast<int64_t>(Integer->getZExtValue());
  bool IsUndef = isa<UndefValue>(From);
  if (Into.Bits > Lane::MostBits && !IsUndef)
    return;

  unsigned Count = Into.length();
  Lane *Lanes = allocate<Lane>(Count);
  if (IsUndef) {
    Into.Form = isa<PoisonValue>(From) ? Node::Poison : Node::Undef;
    std::fill_n(Lanes, Count,
                Into.Form == Node::Poison ? PoisonLane : UndefLane);
    Into.Lanes = Lanes;
    return;
  }
  const auto *Data = dyn_cast<ConstantDataVector>(&From);
  for (unsigned Position = 0; Position < Count; ++Position) {
    const Constant *Part = &From;
    if (Into.Shape && !Data)
      Part = Into.Shape < 0 ? From.getSplatValue()
                            : From.getAggregateElement(Position);
    if (!Part)
      return;
    if (isa<UndefValue>(Part)) {
      Lanes[Position] = isa<PoisonValue>(Part) ? PoisonLane : UndefLane;
      continue;
    }
    std::optional<APInt> Bits;
    if (!Data)
      Bits = bitsOf(*Part);
    else if (Into.Kind == IntegerKind)
      Bits = Data->getElementAsAPInt(Position);
    else
      Bits = Data->getElementAsAPFloat(Position).bitcastToAPInt();
    if (!Bits)
      return;
    Lanes[Position] = laneOf(*Bits);
  }
  Into.Lanes = Lanes;
  Into.Form = Node::Constant;
}

Refusal Graph::recognize(Node &Into, Instruction &I, Candidate As) {
  constexpr Refusal Untouchable = "no rule may touch one of its types",
                    OtherForm = "it has another form than its spelling";
  const OperationInfo &Info = Rules.Operations[As.Op];
  const BindingInfo &Spelling = *As.Spelling;
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  const auto *Call = dyn_cast<CallInst>(&producerOf(I));
  if (Call && !isSpelled(I, Spelling))
    return OtherForm;
  if (Info.stores() && !I.getType()->isVoidTy())
    return OtherForm;
  if (Info.stores())
    static_cast<Typed &>(Into) =
        describe(operandOf(I, Spelling, Info.Access.Stored)->getType());
  if (!Into.Kind)
    return Untouchable;
  if (Shuffle && Info.HasMask && Into.Shape < 0)
    return "it is scalable, and so has no mask";
  if (Shuffle && !Info.HasMask && (Into.Shape > 0 || Shuffle->getMaskValue(0)))
    return "it is not the splat of a scalable vector";
  if (Shuffle && !Info.HasMask && isa<Instruction>(Shuffle->getOperand(1)))
    return "it uses a second vector, which a splat has no place for";
  // A load stays structured only while all its shuffles keep their form.
  if (Shuffle && Info.HasMask && isPartOfLoad(*Shuffle))
    return "it is left alone, as part of an interleaved load";
  if (Spelling.Only && !Spelling.Only(&Into))
    return OtherForm;
  if (Refusal Why =
          Call ? checkEffects(*Call->getCalledFunction(), Call, Info) : nullptr)
    return Why;
  if (Spelling.Field >= 0 && (flagsOf(*Call) || isAnnotated(*Call)))
    return "its call has a flag or an attribute, and several results";

  // A call may have any types, until they are found to fit.
  bool Addresses = Info.Access.Kind || isa<GetElementPtrInst>(I);
  if (Addresses && !operandOf(I, Spelling, Info.Access.Pointer)
                        ->getType()
                        ->isPtrOrPtrVectorTy())
    return OtherForm;
  if (Refusal Why = Addresses ? checkAddressing(I, Info, Spelling) : nullptr)
    return Why;

  Typed Described[Node::MostOperands];
  const Typed *Types[Node::MostOperands + 1];
  bool IsScalable = Into.Shape < 0;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    Type *Ty = operandOf(I, Spelling, Position)->getType();
    Types[Position] =
        Ty == Into.Ty ? &Into : &(Described[Position] = describe(Ty));
    if (!Types[Position]->Kind ||
        (As.Op == Rules.Bitcast && Types[Position]->Kind == PointerKind))
      return Untouchable;
    IsScalable |= Types[Position]->Shape < 0;
  }
  Types[Info.Arity] = &Into;
  if (!Info.Fits(Types))
    return IsScalable ? "its types do not fit the definition for every vscale"
                      : "its types do not fit the definition";
  if (Info.HasMask) {
    int64_t Bound = Info.MaskBound(Types);
    if (Bound < 2 * Types[0]->length() &&
        !isMaskBelow(Shuffle->getShuffleMask(), Bound))
      return "an entry of its mask is past the definition's bound";
    Into.Mask = Shuffle->getShuffleMask().data();
  }

  Into.Form = Node::Applied;
  Into.Op = As.Op;
  Into.Spelling = &Spelling;
  Into.Flags = flagsOf(I);
  if (Info.Access.Kind)
    Into.AlignmentLog = Log2(alignmentOf(I));
  if (!Info.Arity)
    Into.Operands[0] = &NoOperand;
  if (Call)
    Into.Callee = Call->getCalledFunction();
  return nullptr;
}

void Graph::explainMismatches(
    const Node &Known,
    function_ref<void(const OperationInfo &, Refusal)> Tell) {
  auto &I = *cast<Instruction>(Known.IR);
  const Candidates *All = candidates(I);
  for (Candidate As : All ? ArrayRef<Candidate>(*All) : ArrayRef<Candidate>()) {
    Node Scratch = Known;
    const OperationInfo &Info = Rules.Operations[As.Op];
    Refusal Why = recognize(Scratch, I, As);
    if (!Why && !Known.Op)
      Why = "it has a fast-math flag that the definition leaves out, and so "
            "can only be a pattern's outermost part";
    bool IsOnlyBuilt = isa<GetElementPtrInst>(I) && Info.Arity == 2;
    bool IsPlainShuffle = info(Known).HasMask && isa<ShuffleVectorInst>(I);
    if (StringRef(Info.Name) != info(Known).Name && !IsOnlyBuilt &&
        !IsPlainShuffle)
      Tell(Info,
           Why ? Why
               : "it is taken for another operation that is spelled alike");
  }
}

/// To count a long list of uses in each window would take quadratic time. Such
/// a value is given so many that it never dies.
constexpr unsigned MostCounted = 256, ManyUses = 1 << 29;

Node *Graph::root(Instruction &I) {
  Node *Found = node(&I);
  if (Found->Uses > ManyUses)
    Found->Uses = I.getNumUses();
  return Found;
}

void Graph::identify(Node &N) {
  auto &I = *cast<Instruction>(N.IR);
  if (const Candidates *All = candidates(I))
    for (Candidate As : *All)
      if (!recognize(N, I, As))
        break;
  if (N.Callee)
    Calls.push_back(&N);
}

void Graph::conceal(Node &N) {
  if (!N.Op || !hasUnprovedChoice(N))
    return;
  N.Form = Node::Opaque;
  N.Op = 0;
  N.Traceable = false;
}

Node *Graph::load(Value *From) {
  Node &New = *new (Arena) Node{};
  static_cast<Typed &>(New) = describe(From->getType());
  New.IR = From;
  New.Index = -1;
  if (auto *I = dyn_cast<Instruction>(From)) {
    New.Block = I->getParent();
    for (auto Use = I->use_begin(); Use != I->use_end() && New.Uses < ManyUses;
         ++Use)
      if (++New.Uses > MostCounted)
        New.Uses = 2 * ManyUses;
    identify(New);
    conceal(New);
    New.Uses += info(New).stores();
  } else if (auto *Known = dyn_cast<Constant>(From); Known && New.Kind) {
    loadConstant(New, *Known);
  }
  return &New;
}

Node *Graph::loadOperand(Node *N, unsigned Position) {
  Node *&Slot = N->Operands[Position];
  if (!Slot)
    Slot = node(operandOf(*cast<Instruction>(N->IR), *N->Spelling, Position));
  if (Slot->Forward) {
    Shortened.push_back({&Slot, Slot});
    Slot = latest(Slot);
  }
  return Slot;
}

bool Graph::hasConstantControls(Node *N) {
  const OperationInfo &Info = info(*N);
  if (N->Shape < 0)
    return false;
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    const Node *Operand = operand(N, Position);
    if (Operand->Shape < 0 ||
        (Info.Controls >> Position & 1 &&
         (Info.Indices >> Position & 1 ? Operand->Index < 0
                                       : !Operand->isConstant())))
      return false;
  }
  return true;
}

Node *Graph::adopt(const Node &Proposed, Instruction *Made) {
  Node &New = *new (Arena) Node(Proposed);
  New.IR = Made;
  New.Block = Made->getParent();
  if (info(New).HasMask)
    New.Mask = cast<ShuffleVectorInst>(Made)->getShuffleMask().data();
  if (New.Callee)
    Calls.push_back(&New);
  return Nodes[Made] = &New;
}

Instruction *Graph::instruction(const Node &N) const {
  Value *Operands[Node::MostOperands] = {};
  for (unsigned Position = 0; Position < info(N).Arity; ++Position)
    Operands[Position] = N.Operands[Position]->IR;
  return createInstruction(N.Spelling->Opcode, N.Spelling->Predicate,
                           ArrayRef(Operands, info(N).Arity),
                           info(N).HasMask ? N.mask() : ArrayRef<int>(), N.Ty);
}

bool Graph::agreesWithIR() const {
  return all_of(make_second_range(Nodes), [&](const Node *N) {
    for (unsigned Position = 0; Position < info(*N).Arity; ++Position)
      if (Node *Operand = N->Operands[Position];
          Operand && latest(Operand)->IR != operandOf(*cast<Instruction>(N->IR),
                                                      *N->Spelling, Position))
        return false;
    return !N->Block ||
           (!N->Forward && (N->Uses > ManyUses ||
                            N->IR->hasNUses(N->Uses - info(*N).stores())));
  });
}

void Graph::forget(Node *Gone) {
  Gone->IR = nullptr;
  Gone->Block = nullptr;
  Gone->Form = Node::Opaque;
  Gone->Op = 0;
  Gone->Traceable = false;
}

} // namespace lanefold
