#include "runtime/ir/Builder.h"

#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

void Builder::start(Node *Next) {
  Root = Next;
  HasOneRoot = true;
  HasReused = false;
  Accesses.start(isa<PHINode>(Root->IR) ? nullptr : Root);
  if (Scratch.getBytesAllocated())
    Scratch.Reset();
  Proposed.clear();
  Replaced.clear();
}

static Constant *constantOf(const Typed &Ty, Lane From) {
  if (From.State != Lane::Defined)
    return From.State == Lane::Poison ? PoisonValue::get(Ty.Element)
                                      : UndefValue::get(Ty.Element);
  // Only zero is sure to be whole in a wider type, and a pointer has no other.
  if ((Ty.Bits > Lane::MostBits || Ty.Kind == PointerKind) && !From.isZero())
    return nullptr;
  APInt Bits(Ty.Bits, From.Bits);
  Constant *Made = constantFromBits(Ty.Element, Bits);
  // APFloat has no room for some of x86_fp80's bit patterns.
  return Ty.Element->isX86_FP80Ty() && bitsOf(*Made) != Bits ? nullptr : Made;
}

Node *Builder::constant(const Typed &Ty, ArrayRef<Lane> Lanes) {
  if (!Ty.Kind)
    return nullptr;
  // The matcher makes only uniform lists for a scalable type.
  if (Ty.Shape < 0)
    return splat(Ty, Lanes[0]);
  SmallVector<Constant *, 16> Parts;
  for (Lane Held : Lanes)
    if (!Parts.emplace_back(constantOf(Ty, Held)))
      return nullptr;
  return Nodes.node(Ty.Shape ? ConstantVector::get(Parts) : Parts[0]);
}

Node *Builder::splat(const Typed &Ty, Lane Held) {
  if (!Ty.Kind)
    return nullptr;
  if (Held.State == Lane::Poison)
    return Nodes.poison(Ty.Ty);
  Constant *Part = constantOf(Ty, Held);
  if (Part && Ty.Shape)
    Part = ConstantVector::getSplat(cast<VectorType>(Ty.Ty)->getElementCount(),
                                    Part);
  return Part ? Nodes.node(Part) : nullptr;
}

Refusal Builder::spell(Node &New) {
  const OperationInfo &Info = Nodes.info(New);
  const Typed *Types[Node::MostOperands + 1];
  copy(New.Operands, Types);
  Types[Info.Arity] = &New;
  if (!Info.Fits(Types))
    return "the operation is not defined at these types";
  // A spelling for other types has the least to say.
  Refusal Best = nullptr;
  for (const BindingInfo &Spelling : Info.Bindings) {
    New.Spelling = &Spelling;
    New.Callee = nullptr;
    Refusal Why = Legal.check(New, *Root);
    if (!Why)
      return Info.Access.Kind ? Accesses.admit(New) : nullptr;
    if (!Best || Best == OtherTypes)
      Best = Why;
  }
  return Best;
}

Node *Builder::fold(Node *N) {
  const OperationInfo &Info = Nodes.info(*N);
  if (Info.Access.Kind || N->Spelling->Opcode == Instruction::GetElementPtr)
    return nullptr;
  Constant *Given[Node::MostOperands] = {};
  for (unsigned Position = 0; Position < Info.Arity; ++Position) {
    const Node *Operand = Nodes.operand(N, Position);
    // LLVM takes an undef index to be out of range, even if none of its type
    // is.
    if (!Operand->isConstant() ||
        (Info.Indices >> Position & 1 && Operand->Form == Node::Undef))
      return nullptr;
    Given[Position] = cast<Constant>(Operand->IR);
  }
  // Trees ask this often, and LLVM would make the splat anew lane by lane.
  if (N->Spelling->Opcode == Instruction::ShuffleVector && N->Shape > 0 &&
      N->Ty == Given[0]->getType() && Given[0]->getSplatValue() &&
      all_of(N->mask(),
             [&](int Entry) { return Entry >= 0 && Entry < N->Shape; }))
    return N->Operands[0];
  Function &F = Nodes.function();
  if (Info.Rounds &&
      (F.hasFnAttribute(Attribute::StrictFP) || !keepsDenormals(F)))
    return nullptr;

  // LLVM's folder loses some of x86_fp80's bit patterns, and regroups lanes
  // wrongly unless one width divides the other.
  if (const Node &From = *N->Operands[0];
      N->Spelling->Opcode == Instruction::BitCast &&
      (N->Element->isX86_FP80Ty() ||
       (N->Bits % From.Bits && From.Bits % N->Bits)))
    return nullptr;

  Constant *Folded = nullptr;
  if (N->Spelling->Opcode) {
    Instruction *Unplaced = Nodes.instruction(*N);
    SmallVector<Constant *> Constants;
    for (Value *Operand : Unplaced->operand_values())
      Constants.push_back(cast<Constant>(Operand));
    Folded = ConstantFoldInstOperands(Unplaced, Constants, F.getDataLayout());
    Unplaced->deleteValue();
  } else if (isOneOfSeveralResults(*N)) {
    if (auto *Part = cast_or_null<Instruction>(N->IR))
      if (Constant *Whole = ConstantFoldInstruction(
              cast<CallInst>(Part->getOperand(0)), F.getDataLayout()))
        Folded = Whole->getAggregateElement(N->Spelling->Field);
  } else if (auto *Call = dyn_cast_or_null<CallInst>(N->IR)) {
    Folded = ConstantFoldInstruction(Call, F.getDataLayout());
  } else if (Intrinsic::ID Id = Nodes.intrinsic(*N->Spelling);
             isTriviallyVectorizable(Id) &&
             N->Spelling->Arguments.size() == 2 && Info.Arity == 2 &&
             N->Operands[0]->Ty == N->Ty && N->Operands[1]->Ty == N->Ty &&
             !Info.Rounds) {
    // LLVM folds an intrinsic without a call only one lane at a time.
    SmallVector<Value *, 4> Arguments =
        argumentsOf(*N, [&](unsigned Position) { return Given[Position]; });
    SmallVector<Constant *> Lanes;
    for (int Lane = 0; Lane < N->Shape; ++Lane)
      Lanes.push_back(ConstantFoldBinaryIntrinsic(
          Id, cast<Constant>(Arguments[0])->getAggregateElement(Lane),
          cast<Constant>(Arguments[1])->getAggregateElement(Lane), N->Element,
          nullptr));
    if (!Lanes.empty() && !is_contained(Lanes, nullptr))
      Folded = ConstantVector::get(Lanes);
  }
  Node *Result = Folded ? Nodes.node(Folded) : nullptr;
  return Result && Result->isConstant() && Result->Ty == N->Ty ? Result
                                                               : nullptr;
}

bool Builder::isSame(Node *A, Node *B) {
  const OperationInfo &Info = Nodes.info(*A);
  if (A->Op != B->Op || A->Ty != B->Ty || !A->Op)
    return false;
  auto Same = [&](unsigned InA, unsigned InB) {
    const Node *Left = Nodes.operand(A, InA), *Right = Nodes.operand(B, InB);
    return Left == Right || (Info.Indices >> InA & 1 && Left->Index >= 0 &&
                             Left->Index == Right->Index);
  };
  bool Swapped = Info.Commutative && !Same(0, 0);
  for (unsigned Position = 0; Position < Info.Arity; ++Position)
    if (!Same(Position, Swapped && Position < 2 ? 1 - Position : Position))
      return false;
  return !Info.HasMask || A->mask() == B->mask();
}

Node *Builder::findSame(Node &New) {
  auto Serves = [&](Node *Other) {
    return !Other->Forward && Other != Subject &&
           !(Other->Flags & ~New.Flags) && isSame(&New, Other);
  };
  // What was proposed before an operand can use it only as a replacement.
  const Node *Oldest = New.Operands[0]->Uses ? nullptr : New.Operands[0];
  for (Node *Other : reverse(Proposed)) {
    if (Other == Oldest)
      break;
    if (is_contained(ArrayRef(Other->Operands, 2), New.Operands[0]) &&
        Other->Op == New.Op && Other->Ty == New.Ty && Serves(Other))
      return Other;
  }

  Node **End = New.Operands + Nodes.info(New).Arity;
  // Another load of the same address may see other memory.
  if (!HasOneRoot || Nodes.info(New).Access.Kind ||
      std::any_of(New.Operands, End, [](const Node *N) { return !N->IR; }))
    return nullptr;
  Node **Shared = std::find_if(
      New.Operands, End, [](const Node *N) { return !isa<Constant>(N->IR); });
  if (Shared == End)
    return nullptr;
  // All of the users or none, so that the order of the list does not matter.
  constexpr unsigned MostUsers = 24;
  unsigned Opcode =
      New.Spelling->Opcode ? New.Spelling->Opcode : unsigned{Instruction::Call};
  unsigned Seen = 0;
  Node *Earliest = nullptr;
  for (User *Reader : (*Shared)->IR->users()) {
    if (++Seen > MostUsers)
      return nullptr;
    auto *I = cast<Instruction>(Reader);
    // In a trial a user of the root would see, and keep, what is only proposed.
    if (I->getOpcode() != Opcode || I->getType() != New.Ty ||
        I->getParent() != Root->Block || I->use_empty() ||
        is_contained(I->operand_values(), Root->IR))
      continue;
    Node *Other = Nodes.existing(I);
    // At the root's own place, it could be on either side.
    if (Other && Other->Order && Root->Order && Other->Order != Root->Order &&
        (!Earliest || Other->Order < Earliest->Order) && Serves(Other) &&
        !isAnnotated(*I))
      Earliest = Other;
  }
  HasReused |= Earliest != nullptr;
  return Earliest;
}

Node *Builder::blank(unsigned Op, const Typed &Ty) {
  Node &New = *new (Scratch) Node{};
  static_cast<Typed &>(New) = Ty;
  New.Form = Node::Applied;
  New.Op = Op;
  New.Index = -1;
  // What replaces a phi does not stand where the phi stood.
  New.Order = isa<PHINode>(Root->IR) ? 0 : Root->Order;
  return &New;
}

Node *Builder::phi(ArrayRef<Node *> Incoming) {
  Node *New = blank(0, *Incoming[0]);
  New->Form = Node::Opaque;
  New->Incoming = Incoming.copy(Scratch).data();
  return New;
}

Node *Builder::apply(unsigned Op, const Typed &Ty, ArrayRef<Node *> Operands,
                     ArrayRef<int> Mask, unsigned Flags) {
  if (is_contained(Operands, nullptr))
    return nullptr;
  if (!Ty.Kind || is_contained(Operands, Subject)) {
    Refused =
        Ty.Kind ? "it would use the instruction that it replaces" : OtherTypes;
    return nullptr;
  }
  if (Op == Nodes.Rules.Bitcast && Operands[0]->Ty == Ty.Ty)
    return Operands[0];
  Node &New = *blank(Op, Ty);
  for (unsigned Position = 0; Position < Node::MostOperands; ++Position)
    New.Operands[Position] =
        Position < Operands.size() ? Operands[Position] : nullptr;
  if (Operands.empty())
    New.Operands[0] = &Nodes.NoOperand;
  New.Flags = Flags & Nodes.info(New).Flags;
  New.Mask = Mask.data();
  if (Op == Nodes.Rules.Phi)
    return &New;
  for (auto [Old, Successor] : Replaced)
    if (!(Old->Flags & ~New.Flags) && isSame(&New, Old))
      return Successor;
  if (Subject && Subject->Op == Op && !(New.Flags & ~Subject->Flags) &&
      isSame(&New, Subject))
    return Subject;
  if (Refusal Why = spell(New)) {
    Refused = Why;
    return nullptr;
  }
  if (Node *Folded = New.Operands[0]->isConstant() ? fold(&New) : nullptr)
    return Folded;
  if (Node *Same = isa<PHINode>(Root->IR) ? nullptr : findSame(New))
    return Same;
  New.Mask = Mask.copy(Scratch).data();
  Proposed.push_back(&New);
  return &New;
}

} // namespace lanefold
