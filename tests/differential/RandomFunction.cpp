#include "tests/differential/RandomFunction.h"

#include "runtime/ir/Instructions.h"
#include "verify/exec/Lanes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

using Ty = llvm::Type *;
using Mask = SmallVector<int, 16>;
constexpr unsigned MostLanes = 32;

/// Works from the result down: each step makes a value of a wanted type.
class Generator {
public:
  Generator(Module &Into, ArrayRef<Intrinsic::ID> TargetCalls, Random &Draw)
      : Into(Into), TargetCalls(TargetCalls), Draw(Draw), B(Into.getContext()),
        Left(Draw.among({3, 5, 8, 12, 20, 30})),
        Holes(Draw.among({0, 0, 8, 20})), Branches(Draw.percent(25)) {}

  Function &run() {
    Function *Draft = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                       Function::ExternalLinkage, "src", Into);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Draft));
    Ty Element = element();
    unsigned Count =
        Draw.percent(50) && Element->getScalarSizeInBits() >= 8
            ? Draw.among({128, 128, 256}) / Element->getScalarSizeInBits()
            : Draw.among({1, 2, 2, 3, 4, 4, 6, 8});
    Usual = FixedVectorType::get(Element, Count);
    SmallVector<Value *> Results{make(Draw.percent(20) ? Element : Usual)};
    while (Draw.percent(30))
      Results.push_back(Draw.among(Available));
    Value *Whole = Results[0];
    if (Results.size() > 1) {
      Whole = PoisonValue::get(StructType::get(
          B.getContext(),
          map_to_vector(Results, [](Value *V) { return V->getType(); })));
      for (auto [Position, Field] : enumerate(Results))
        Whole = B.CreateInsertValue(Whole, Field, Position);
    }
    B.CreateRet(Whole);
    return withSignature(
        *Draft, Whole->getType(),
        map_to_vector(Arguments, [](const auto &Each) { return Each.get(); }));
  }

private:
  Ty element() {
    return Draw.among<Ty>({B.getInt1Ty(), B.getInt8Ty(), B.getInt8Ty(),
                           B.getInt16Ty(), B.getInt32Ty(), B.getInt32Ty(),
                           B.getInt32Ty(), B.getInt64Ty(), B.getFloatTy(),
                           B.getFloatTy(), B.getDoubleTy()});
  }

  /// A vector of Like's elements, with a length that suits it.
  Ty related(Ty Like) {
    unsigned Count = Like->isVectorTy() ? laneCount(Like) : laneCount(Usual);
    Count = Draw.among({Count, Count, Count, Count, laneCount(Usual),
                        laneCount(Usual), 2 * Count, Count / 2, Draw.below(9)});
    return FixedVectorType::get(Like->getScalarType(),
                                std::clamp(Count, 1U, MostLanes));
  }

  Constant *constant(Ty Of) {
    Ty Element = Of->getScalarType();
    SmallVector<Constant *> Palette{Constant::getNullValue(Element)};
    if (Draw.percent(70))
      Palette[0] = randomLane(Element, Draw);
    if (Draw.percent(25))
      Palette = {Constant::getNullValue(Element),
                 Constant::getAllOnesValue(Element)};
    bool Free = Draw.percent(45);
    Lanes All(laneCount(Of));
    for (Constant *&Lane : All)
      Lane = Draw.percent(Holes) ? hole(Element)
             : Free              ? randomLane(Element, Draw)
                                 : Draw.among(Palette);
    return asConstant(All, Of);
  }

  Constant *hole(Ty Of) {
    return Draw.percent(70) ? PoisonValue::get(Of) : UndefValue::get(Of);
  }

  Value *argument(Ty Of) {
    Arguments.push_back(std::make_unique<Argument>(Of));
    return Available.emplace_back(Arguments.back().get());
  }

  Value *value(Ty Of, unsigned ConstantChance = 10) {
    if (Draw.percent(ConstantChance))
      return constant(Of);
    SmallVector<Value *> Same(make_filter_range(
        Available, [&](Value *Each) { return Each->getType() == Of; }));
    bool IsLeaf = Left <= 0 || Draw.percent(8 * Depth);
    if (!Same.empty() && Draw.percent(IsLeaf ? 60 : 15))
      return Draw.among(Same);
    return IsLeaf ? argument(Of) : make(Of);
  }

  Value *make(Ty Of) {
    SaveAndRestore Deeper(Depth, Depth + 1);
    --Left;
    Value *Made = nullptr;
    while (!Made)
      Made = tryToMake(Of);
    if (auto *I = dyn_cast<Instruction>(Made);
        I && !isa<PHINode>(I) && Draw.percent(20))
      setFlags(*I, Draw.below(1U << FlagCount) &
                       (Draw.percent(90) ? ~LooseFlags : ~0U));
    return Available.emplace_back(Made);
  }

  /// Null, with nothing made, if the kind that is drawn cannot have this type.
  Value *tryToMake(Ty Of) {
    using Maker = Value *(Generator::*)(Ty);
    constexpr std::pair<unsigned, Maker> Makers[] = {
        {30, &Generator::move},       {10, &Generator::inserts},
        {17, &Generator::binary},     {7, &Generator::select},
        {9, &Generator::bitcast},     {5, &Generator::convert},
        {6, &Generator::compare},     {4, &Generator::intrinsic},
        {12, &Generator::targetCall}, {2, &Generator::freeze},
        {4, &Generator::reduction},   {5, &Generator::diamond},
        {3, &Generator::loop}};
    for (;;)
      if (auto [Chance, Make] = Draw.among(Makers); Draw.below(30) < Chance)
        return (this->*Make)(Of);
  }

  Mask mask(unsigned From, unsigned To) {
    Mask &Last = Masks[{From, To}];
    if (!Last.empty() && Draw.percent(45))
      return Last;
    unsigned Kind = Draw.below(10), Start = Draw.below(2 * From);
    Last.clear();
    for (unsigned I = 0; I < To; ++I) {
      unsigned Entries[] = {I,
                            I % From + From * Draw.below(2),
                            I % From + From * Draw.below(2),
                            Start % From,
                            From - 1 - I % From,
                            Start / To * To + I,
                            I / 2 + I % 2 * From,
                            (I ^ (Start % 4)) % From,
                            Draw.below(From),
                            Draw.below(size_t{2} * From)};
      Last.push_back(Draw.percent(Holes)
                         ? -1
                         : static_cast<int>(Entries[Kind] % (2 * From)));
    }
    return Last;
  }

  Value *index(Ty Vector) {
    Ty Of = B.getIntNTy(Draw.among({8, 32, 32, 64, 64}));
    if (Draw.percent(6))
      return value(Of);
    return ConstantInt::get(
        Of, Draw.below(laneCount(Vector) + unsigned{Draw.percent(Holes)}));
  }

  Value *shuffle(Ty From, ArrayRef<int> Entries) {
    bool ReadsBoth = any_of(Entries, [&](int Entry) {
      return Entry >= static_cast<int>(laneCount(From));
    });
    Value *First = value(From, 5);
    return B.CreateShuffleVector(
        First, Draw.percent(ReadsBoth ? 90 : 15) ? value(From) : hole(From),
        Entries);
  }

  Value *move(Ty Of) {
    Ty From = related(Of);
    if (Of->isVectorTy())
      return shuffle(From, mask(laneCount(From), laneCount(Of)));
    Value *Vector = value(From, 3);
    return B.CreateExtractElement(Vector, index(From));
  }

  Value *inserts(Ty Of) {
    if (!Of->isVectorTy())
      return nullptr;
    Value *Whole = Draw.percent(40) ? hole(Of) : value(Of);
    bool InOrder = Draw.percent(40) && laneCount(Of) <= 8;
    for (unsigned Lane = 0, Count = InOrder ? laneCount(Of) : 1 + Draw.below(2);
         Lane < Count; ++Lane) {
      Ty Element = Of->getScalarType();
      Value *Scalar = Draw.percent(50) ? move(Element) : value(Element);
      if (Lane)
        Available.push_back(Whole);
      Whole = B.CreateInsertElement(Whole, Scalar,
                                    InOrder ? B.getInt64(Lane) : index(Of));
    }
    return Whole;
  }

  Value *binary(Ty Of) {
    using enum Instruction::BinaryOps;
    bool IsFloat = Of->isFPOrFPVectorTy();
    Instruction::BinaryOps &Last = IsFloat ? LastFloat : LastInteger;
    if (Draw.percent(55))
      Last = IsFloat            ? Draw.among({FAdd, FAdd, FSub, FMul, FDiv})
             : Draw.percent(15) ? Draw.among({UDiv, SDiv, URem, SRem})
                                : Draw.among({Add, Add, Sub, Mul, And, And, Or,
                                              Or, Xor, Xor, Shl, LShr, AShr});
    Instruction::BinaryOps Opcode = Last;
    Value *First = value(Of);
    unsigned Width = Of->getScalarSizeInBits();
    if (Instruction::isShift(Opcode) && Draw.percent(70))
      return B.CreateBinOp(
          Opcode, First,
          ConstantInt::get(
              Of, Draw.among({Width - 1, Width / 2, Draw.below(Width)})));
    Value *Second = value(Of, 30);
    if (Instruction::isIntDivRem(Opcode) && Draw.percent(40))
      Second = B.CreateOr(Second, 1);
    return B.CreateBinOp(Opcode, First, Second);
  }

  Value *select(Ty Of) {
    Value *Test = value(Draw.percent(80) ? Of->getWithNewType(B.getInt1Ty())
                                         : B.getInt1Ty(),
                        30);
    Value *Then = value(Of);
    return B.CreateSelect(Test, Then, value(Of));
  }

  Value *bitcast(Ty Of) {
    unsigned Bits = Of->getPrimitiveSizeInBits().getFixedValue();
    Ty From = Draw.percent(10) && Bits <= 128 ? B.getIntNTy(Bits) : element();
    unsigned Count = Bits / From->getScalarSizeInBits();
    if (Bits % From->getScalarSizeInBits() || Count > MostLanes)
      return nullptr;
    if (Count > 1 || Draw.percent(20))
      From = FixedVectorType::get(From, Count);
    return From == Of ? nullptr : B.CreateBitCast(value(From, 3), Of);
  }

  Value *convert(Ty Of) {
    Ty From = Of->getWithNewType(Draw.percent(30) ? B.getInt1Ty() : element());
    if (From == Of)
      return nullptr;
    bool Signed = Draw.percent(60);
    Value *Source = value(From, 3);
    return B.CreateCast(CastInst::getCastOpcode(Source, Signed, Of, Signed),
                        Source, Of);
  }

  Value *compare(Ty Of) {
    if (!Of->isIntOrIntVectorTy(1))
      return nullptr;
    Ty From = Of->getWithNewType(Draw.percent(50) ? Usual->getScalarType()
                                                  : element());
    Value *First = value(From);
    unsigned Predicate =
        From->isFPOrFPVectorTy()
            ? CmpInst::FCMP_OEQ + Draw.below(14)
            : CmpInst::ICMP_EQ + Draw.below(Draw.among({2, 10}));
    return B.CreateCmp(static_cast<CmpInst::Predicate>(Predicate), First,
                       value(From, 40));
  }

  Value *call(Function *Callee, unsigned ControlChance) {
    SmallVector<Value *> Given;
    for (Argument &Each : Callee->args()) {
      Ty Of = Each.getType();
      Given.push_back(Each.hasAttribute(Attribute::ImmArg)
                          ? ConstantInt::get(Of, Draw.below(256), false, true)
                      : Each.getArgNo() + 1 == Callee->arg_size()
                          ? value(Of, ControlChance)
                          : value(Of));
    }
    return B.CreateCall(Callee, Given);
  }

  Value *intrinsic(Ty Of) {
    using namespace Intrinsic;
    if (Of->isFPOrFPVectorTy() && Draw.percent(30))
      return B.CreateFNeg(value(Of));
    ID Id = Of->isFPOrFPVectorTy()
                ? Draw.among<ID>({Intrinsic::fabs, Intrinsic::copysign,
                                  Intrinsic::minimum, Intrinsic::maxnum,
                                  Intrinsic::fma, Intrinsic::floor})
                : Draw.among<ID>({umin, smax, Intrinsic::abs, ctpop, fshl,
                                  uadd_sat, ssub_sat, bitreverse});
    if (Of->isVectorTy() && Draw.percent(20))
      Id = vector_reverse;
    return call(getOrInsertDeclaration(&Into, Id, Of), 15);
  }

  Value *targetCall(Ty Of) {
    SmallVector<Intrinsic::ID> Fitting(
        make_filter_range(TargetCalls, [&](Intrinsic::ID Id) {
          return Intrinsic::getType(B.getContext(), Id)->getReturnType() == Of;
        }));
    return Fitting.empty() ? nullptr
                           : call(Intrinsic::getOrInsertDeclaration(
                                      &Into, Draw.among(Fitting)),
                                  50);
  }

  Value *freeze(Ty Of) { return B.CreateFreeze(value(Of)); }

  Value *reduction(Ty Of) {
    using namespace Intrinsic;
    if (!Of->isIntegerTy())
      return nullptr;
    ID Id =
        Draw.among<ID>({vector_reduce_add, vector_reduce_and, vector_reduce_or,
                        vector_reduce_xor, vector_reduce_mul,
                        vector_reduce_umax, vector_reduce_smin});
    return call(getOrInsertDeclaration(&Into, Id, related(Of)), 3);
  }

  BasicBlock *block() {
    return BasicBlock::Create(B.getContext(), "",
                              B.GetInsertBlock()->getParent());
  }

  /// Makes a value for each edge of a phi, often all in one way.
  std::function<Value *()> edges(Ty Of) {
    if (!Of->isVectorTy() || Draw.percent(40))
      return [this, Of] { return value(Of); };
    Ty From = related(Of);
    return [this, From, Entries = mask(laneCount(From), laneCount(Of))] {
      return shuffle(From, Entries);
    };
  }

  Value *diamond(Ty Of) {
    if (!Branches)
      return nullptr;
    BasicBlock *Sides[] = {block(), block()}, *Join = block();
    Value *Test = argument(B.getInt1Ty());
    B.CreateCondBr(Test, Sides[0], Sides[1]);
    PHINode *Phi = PHINode::Create(Of, 2, "", Join);
    std::function<Value *()> Incoming = edges(Of);
    for (BasicBlock *Side : Sides) {
      SaveAndRestore Dominating(Available);
      B.SetInsertPoint(Side);
      Value *Made = Incoming();
      Phi->addIncoming(Made, B.GetInsertBlock());
      B.CreateBr(Join);
    }
    B.SetInsertPoint(Join);
    return Phi;
  }

  Value *loop(Ty Of) {
    if (!Branches || InLoop)
      return nullptr;
    SaveAndRestore Inside(InLoop, true);
    std::function<Value *()> Incoming = edges(Of);
    Value *Start = Draw.percent(20) ? hole(Of) : Incoming();
    BasicBlock *Before = B.GetInsertBlock(), *Header = block(),
               *After = block();
    B.CreateBr(Header);
    B.SetInsertPoint(Header);
    PHINode *Trips = B.CreatePHI(B.getInt8Ty(), 2), *Phi = B.CreatePHI(Of, 2);
    Available.insert(Available.end(), 3, Phi);
    Value *Next = Incoming(), *Counted = B.CreateAdd(Trips, B.getInt8(1));
    Trips->addIncoming(B.getInt8(0), Before);
    Trips->addIncoming(Counted, B.GetInsertBlock());
    Phi->addIncoming(Start, Before);
    Phi->addIncoming(Next, B.GetInsertBlock());
    B.CreateCondBr(B.CreateICmpULT(Counted, B.getInt8(1 + Draw.below(3))),
                   Header, After);
    B.SetInsertPoint(After);
    return Draw.percent(50) ? Phi : Next;
  }

  Module &Into;
  ArrayRef<Intrinsic::ID> TargetCalls;
  Random &Draw;
  IRBuilder<NoFolder> B;
  /// How many more values to make, and the percentage of poison or undef lanes.
  int Left;
  unsigned Holes, Depth = 0;
  bool Branches, InLoop = false;
  Ty Usual = nullptr;
  /// The values that dominate the insertion point.
  std::vector<Value *> Available;
  std::vector<std::unique_ptr<Argument>> Arguments;
  /// Rules want the same mask or operation twice.
  DenseMap<std::pair<unsigned, unsigned>, Mask> Masks;
  Instruction::BinaryOps LastInteger = Instruction::Add,
                         LastFloat = Instruction::FAdd;
};

} // namespace

Function &withSignature(Function &From, Ty Result,
                        ArrayRef<Argument *> Arguments) {
  Function &Made = *Function::Create(
      FunctionType::get(
          Result,
          map_to_vector(Arguments, [](Argument *A) { return A->getType(); }),
          false),
      Function::ExternalLinkage, "", From.getParent());
  for (auto [Old, New] : zip(Arguments, Made.args()))
    Old->replaceAllUsesWith(&New);
  Made.splice(Made.end(), &From);
  Made.setAttributes(From.getAttributes());
  Made.takeName(&From);
  From.eraseFromParent();
  return Made;
}

Function &randomFunction(Module &Into, ArrayRef<Intrinsic::ID> TargetCalls,
                         Random &Draw) {
  return Generator(Into, TargetCalls, Draw).run();
}

} // namespace lanefold
