#include "tests/differential/RandomFunction.h"

#include "runtime/ir/Instructions.h"
#include "tests/differential/RandomAccesses.h"
#include "tests/differential/RandomFields.h"
#include "verify/exec/Lanes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

using Ty = llvm::Type *;
using Mask = SmallVector<int, 16>;
constexpr unsigned LongestVector = 32;

/// Works from the result down: each step makes a value of a wanted type.
class Generator {
public:
  Generator(Module &Unit, ArrayRef<Intrinsic::ID> TargetCalls, bool WithMemory,
            Random &Rng)
      : Unit(Unit), TargetCalls(TargetCalls), Rng(Rng), B(Unit.getContext()),
        ValuesLeft(Rng.among({3, 5, 8, 12, 20, 30})),
        HoleChance(Rng.among({0, 0, 8, 20})), Branches(Rng.percent(25)) {
    if (WithMemory)
      Memory.emplace(
          B, Rng, !TargetCalls.empty(), [this](Ty To) { return value(To); },
          [this](Ty To) { return argument(To); });
  }

  Function &run() {
    Function *Body = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                      Function::ExternalLinkage, "src", Unit);
    B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", Body));
    Ty Element = element();
    unsigned Count =
        Rng.percent(50) && Element->getScalarSizeInBits() >= 8
            ? Rng.among({128, 128, 256}) / Element->getScalarSizeInBits()
            : Rng.among({1, 2, 2, 3, 4, 4, 6, 8});
    MainType = FixedVectorType::get(Element, Count);
    SmallVector<Value *> Results{make(Rng.percent(20) ? Element : MainType)};
    while (Rng.percent(30))
      Results.push_back(Rng.among(Available));
    Value *Whole = Results[0];
    if (Results.size() > 1) {
      Whole = PoisonValue::get(StructType::get(
          B.getContext(),
          map_to_vector(Results, [](Value *V) { return V->getType(); })));
      for (auto [Position, Field] : enumerate(Results))
        Whole = B.CreateInsertValue(Whole, Field, Position);
    }
    B.CreateRet(Whole);
    return withSignature(*Body, Whole->getType(),
                         map_to_vector(Arguments, [](const auto &Parameter) {
                           return Parameter.get();
                         }));
  }

private:
  Ty element() {
    return Rng.among<Ty>({B.getInt1Ty(), B.getInt8Ty(), B.getInt8Ty(),
                          B.getInt16Ty(), B.getInt32Ty(), B.getInt32Ty(),
                          B.getInt32Ty(), B.getInt64Ty(), B.getFloatTy(),
                          B.getFloatTy(), B.getDoubleTy()});
  }

  /// A vector of Like's elements, with a length that suits it.
  Ty related(Ty Like) {
    unsigned Count = Like->isVectorTy() ? laneCount(Like) : laneCount(MainType);
    Count =
        Rng.among({Count, Count, Count, Count, laneCount(MainType),
                   laneCount(MainType), 2 * Count, Count / 2, Rng.below(9)});
    return FixedVectorType::get(Like->getScalarType(),
                                std::clamp(Count, 1U, LongestVector));
  }

  Constant *constant(Ty To) {
    Ty Element = To->getScalarType();
    SmallVector<Constant *> Palette{Constant::getNullValue(Element)};
    if (Rng.percent(70))
      Palette[0] = randomLane(Element, Rng);
    if (Rng.percent(25))
      Palette = {Constant::getNullValue(Element),
                 Constant::getAllOnesValue(Element)};
    bool Varied = Rng.percent(45);
    Lanes All(laneCount(To));
    for (Constant *&Lane : All)
      Lane = Rng.percent(HoleChance) ? hole(Element)
             : Varied                ? randomLane(Element, Rng)
                                     : Rng.among(Palette);
    return asConstant(All, To);
  }

  Constant *hole(Ty To) {
    return Rng.percent(70) ? PoisonValue::get(To) : UndefValue::get(To);
  }

  Value *argument(Ty To) {
    Arguments.push_back(std::make_unique<Argument>(To));
    return Available.emplace_back(Arguments.back().get());
  }

  Value *value(Ty To, unsigned ConstantChance = 10) {
    if (Rng.percent(ConstantChance))
      return constant(To);
    SmallVector<Value *> Same(make_filter_range(
        Available, [&](Value *Earlier) { return Earlier->getType() == To; }));
    bool IsLeaf = ValuesLeft <= 0 || Rng.percent(8 * Depth);
    if (!Same.empty() && Rng.percent(IsLeaf ? 60 : 15))
      return Rng.among(Same);
    return IsLeaf ? argument(To) : make(To);
  }

  Value *make(Ty To) {
    SaveAndRestore Deeper(Depth, Depth + 1);
    --ValuesLeft;
    if (Memory && Rng.percent(12))
      Memory->store(Rng.percent(70) ? MainType : To);
    Value *New = Memory && Rng.percent(35) ? Memory->load(To) : nullptr;
    while (!New)
      New = tryToMake(To);
    if (auto *I = dyn_cast<Instruction>(New);
        I && !isa<PHINode>(I) && Rng.percent(20))
      setFlags(*I, Rng.below(1U << FlagCount) &
                       (Rng.percent(90) ? ~LooseFlags : ~0U));
    return Available.emplace_back(New);
  }

  /// Null, with nothing made, if the kind that is drawn cannot have this type.
  Value *tryToMake(Ty To) {
    using Maker = Value *(Generator::*)(Ty);
    constexpr std::pair<unsigned, Maker> Makers[] = {
        {30, &Generator::move},       {10, &Generator::inserts},
        {17, &Generator::binary},     {7, &Generator::select},
        {9, &Generator::bitcast},     {5, &Generator::convert},
        {6, &Generator::compare},     {4, &Generator::intrinsic},
        {12, &Generator::targetCall}, {2, &Generator::freeze},
        {4, &Generator::reduction},   {5, &Generator::diamond},
        {3, &Generator::loop},        {8, &Generator::recurrence},
        {6, &Generator::fields}};
    for (;;)
      if (auto [Chance, Make] = Rng.among(Makers); Rng.below(30) < Chance)
        return (this->*Make)(To);
  }

  Mask mask(unsigned From, unsigned To) {
    Mask &Last = Masks[{From, To}];
    if (!Last.empty() && Rng.percent(45))
      return Last;
    unsigned Kind = Rng.below(10), Start = Rng.below(2 * From);
    Last.clear();
    for (unsigned I = 0; I < To; ++I) {
      unsigned Entries[] = {I,
                            I % From + From * Rng.below(2),
                            I % From + From * Rng.below(2),
                            Start % From,
                            From - 1 - I % From,
                            Start / To * To + I,
                            I / 2 + I % 2 * From,
                            (I ^ (Start % 4)) % From,
                            Rng.below(From),
                            Rng.below(size_t{2} * From)};
      Last.push_back(Rng.percent(HoleChance)
                         ? -1
                         : static_cast<int>(Entries[Kind] % (2 * From)));
    }
    return Last;
  }

  Value *index(Ty Vector) {
    Ty To = B.getIntNTy(Rng.among({8, 32, 32, 64, 64}));
    if (Rng.percent(6))
      return value(To);
    return ConstantInt::get(
        To, Rng.below(laneCount(Vector) + unsigned{Rng.percent(HoleChance)}));
  }

  Value *shuffle(Ty From, ArrayRef<int> Entries) {
    bool ReadsBoth = any_of(Entries, [&](int Entry) {
      return Entry >= static_cast<int>(laneCount(From));
    });
    Value *First = value(From, 5);
    return B.CreateShuffleVector(
        First, Rng.percent(ReadsBoth ? 90 : 15) ? value(From) : hole(From),
        Entries);
  }

  Value *move(Ty To) {
    Ty From = related(To);
    if (To->isVectorTy())
      return shuffle(From, mask(laneCount(From), laneCount(To)));
    Value *Vector = value(From, 3);
    return B.CreateExtractElement(Vector, index(From));
  }

  Value *inserts(Ty To) {
    if (!To->isVectorTy())
      return nullptr;
    Value *Whole = Rng.percent(40) ? hole(To) : value(To);
    bool InOrder = Rng.percent(40) && laneCount(To) <= 8;
    for (unsigned Lane = 0, Count = InOrder ? laneCount(To) : 1 + Rng.below(2);
         Lane < Count; ++Lane) {
      Ty Element = To->getScalarType();
      Value *Scalar = Rng.percent(50) ? move(Element) : value(Element);
      if (Lane)
        Available.push_back(Whole);
      Whole = B.CreateInsertElement(Whole, Scalar,
                                    InOrder ? B.getInt64(Lane) : index(To));
    }
    return Whole;
  }

  Value *binary(Ty To) {
    using enum Instruction::BinaryOps;
    bool IsFloat = To->isFPOrFPVectorTy();
    Instruction::BinaryOps &Last = IsFloat ? LastFloat : LastInteger;
    if (Rng.percent(55))
      Last = IsFloat           ? Rng.among({FAdd, FAdd, FSub, FMul, FDiv})
             : Rng.percent(15) ? Rng.among({UDiv, SDiv, URem, SRem})
                               : Rng.among({Add, Add, Sub, Mul, And, And, Or,
                                            Or, Xor, Xor, Shl, LShr, AShr});
    Instruction::BinaryOps Opcode = Last;
    Value *First = value(To);
    unsigned Width = To->getScalarSizeInBits();
    if (Instruction::isShift(Opcode) && Rng.percent(70))
      return B.CreateBinOp(Opcode, First,
                           ConstantInt::get(To, Rng.among({Width - 1, Width / 2,
                                                           Rng.below(Width)})));
    Value *Second = value(To, 30);
    if (Instruction::isIntDivRem(Opcode) && Rng.percent(40))
      Second = B.CreateOr(Second, 1);
    return B.CreateBinOp(Opcode, First, Second);
  }

  Value *select(Ty To) {
    Value *Test = value(Rng.percent(80) ? To->getWithNewType(B.getInt1Ty())
                                        : B.getInt1Ty(),
                        30);
    Value *Then = value(To);
    return B.CreateSelect(Test, Then, value(To));
  }

  Value *bitcast(Ty To) {
    unsigned Bits = To->getPrimitiveSizeInBits().getFixedValue();
    Ty From = Rng.percent(10) && Bits <= 128 ? B.getIntNTy(Bits) : element();
    unsigned Count = Bits / From->getScalarSizeInBits();
    if (Bits % From->getScalarSizeInBits() || Count > LongestVector)
      return nullptr;
    if (Count > 1 || Rng.percent(20))
      From = FixedVectorType::get(From, Count);
    return From == To ? nullptr : B.CreateBitCast(value(From, 3), To);
  }

  Value *convert(Ty To) {
    Ty From = To->getWithNewType(Rng.percent(30) ? B.getInt1Ty() : element());
    if (From == To)
      return nullptr;
    bool Signed = Rng.percent(60);
    Value *Source = value(From, 3);
    return B.CreateCast(CastInst::getCastOpcode(Source, Signed, To, Signed),
                        Source, To);
  }

  Value *compare(Ty To) {
    if (!To->isIntOrIntVectorTy(1))
      return nullptr;
    Ty From = To->getWithNewType(Rng.percent(50) ? MainType->getScalarType()
                                                 : element());
    Value *First = value(From);
    unsigned Predicate = From->isFPOrFPVectorTy()
                             ? CmpInst::FCMP_OEQ + Rng.below(14)
                             : CmpInst::ICMP_EQ + Rng.below(Rng.among({2, 10}));
    return B.CreateCmp(static_cast<CmpInst::Predicate>(Predicate), First,
                       value(From, 40));
  }

  Value *call(Function *Callee, unsigned ControlChance) {
    SmallVector<Value *> Operands;
    for (Argument &Parameter : Callee->args()) {
      Ty To = Parameter.getType();
      Operands.push_back(
          Parameter.hasAttribute(Attribute::ImmArg)
              ? ConstantInt::get(To, Rng.below(UINT8_MAX + 1), false, true)
          : Parameter.getArgNo() + 1 == Callee->arg_size()
              ? value(To, ControlChance)
              : value(To));
    }
    return B.CreateCall(Callee, Operands);
  }

  Value *intrinsic(Ty To) {
    using namespace Intrinsic;
    if (To->isFPOrFPVectorTy() && Rng.percent(30))
      return B.CreateFNeg(value(To));
    ID Id = To->isFPOrFPVectorTy()
                ? Rng.among<ID>({Intrinsic::fabs, Intrinsic::copysign,
                                 Intrinsic::minimum, Intrinsic::maxnum,
                                 Intrinsic::fma, Intrinsic::floor})
                : Rng.among<ID>({umin, smax, Intrinsic::abs, ctpop, fshl,
                                 uadd_sat, ssub_sat, bitreverse});
    if (To->isVectorTy() && Rng.percent(20))
      Id = vector_reverse;
    return call(getOrInsertDeclaration(&Unit, Id, To), 15);
  }

  Value *targetCall(Ty To) {
    SmallVector<Intrinsic::ID> Fitting(
        make_filter_range(TargetCalls, [&](Intrinsic::ID Id) {
          return Intrinsic::getType(B.getContext(), Id)->getReturnType() == To;
        }));
    return Fitting.empty() ? nullptr
                           : call(Intrinsic::getOrInsertDeclaration(
                                      &Unit, Rng.among(Fitting)),
                                  50);
  }

  Value *fields(Ty To) {
    return randomFields(
        B, To, Rng, [&](Ty Whole) { return value(Whole, 0); },
        [&](Value *Part) { Available.push_back(Part); });
  }

  Value *freeze(Ty To) { return B.CreateFreeze(value(To)); }

  Value *reduction(Ty To) {
    using namespace Intrinsic;
    if (!To->isIntegerTy())
      return nullptr;
    ID Id =
        Rng.among<ID>({vector_reduce_add, vector_reduce_and, vector_reduce_or,
                       vector_reduce_xor, vector_reduce_mul, vector_reduce_umax,
                       vector_reduce_smin});
    return call(getOrInsertDeclaration(&Unit, Id, related(To)), 3);
  }

  BasicBlock *block() {
    return BasicBlock::Create(B.getContext(), "",
                              B.GetInsertBlock()->getParent());
  }

  /// Makes a value for each edge of a phi, often all in one way.
  std::function<Value *()> edges(Ty To) {
    if (!To->isVectorTy() || Rng.percent(40))
      return [this, To] { return value(To); };
    Ty From = related(To);
    return [this, From, Entries = mask(laneCount(From), laneCount(To))] {
      return shuffle(From, Entries);
    };
  }

  Value *diamond(Ty To) {
    if (!Branches)
      return nullptr;
    BasicBlock *Sides[] = {block(), block()}, *Join = block();
    Value *Test = argument(B.getInt1Ty());
    B.CreateCondBr(Test, Sides[0], Sides[1]);
    PHINode *Phi = PHINode::Create(To, 2, "", Join);
    std::function<Value *()> Incoming = edges(To);
    for (BasicBlock *Side : Sides) {
      SaveAndRestore Dominating(Available);
      B.SetInsertPoint(Side);
      Value *New = Incoming();
      Phi->addIncoming(New, B.GetInsertBlock());
      B.CreateBr(Join);
    }
    B.SetInsertPoint(Join);
    return Phi;
  }

  Value *loop(Ty To) {
    if (!Branches || InLoop)
      return nullptr;
    SaveAndRestore Inside(InLoop, true);
    std::function<Value *()> Incoming = edges(To);
    Value *Start = Rng.percent(20) ? hole(To) : Incoming();
    BasicBlock *Before = B.GetInsertBlock(), *Header = block(),
               *After = block();
    B.CreateBr(Header);
    B.SetInsertPoint(Header);
    PHINode *Trips = B.CreatePHI(B.getInt8Ty(), 2), *Phi = B.CreatePHI(To, 2);
    Available.insert(Available.end(), 3, Phi);
    Value *Next = Incoming(), *Counted = B.CreateAdd(Trips, B.getInt8(1));
    Trips->addIncoming(B.getInt8(0), Before);
    Trips->addIncoming(Counted, B.GetInsertBlock());
    Phi->addIncoming(Start, Before);
    Phi->addIncoming(Next, B.GetInsertBlock());
    B.CreateCondBr(B.CreateICmpULT(Counted, B.getInt8(1 + Rng.below(3))),
                   Header, After);
    B.SetInsertPoint(After);
    return Rng.percent(50) ? Phi : Next;
  }

  /// Parts of a vector that a loop carries, and steps whole or in those parts.
  Value *recurrence(Ty To) {
    unsigned Count = laneCount(To);
    if (!Branches || InLoop || 2 * Count > LongestVector)
      return nullptr;
    SaveAndRestore Inside(InLoop, true);
    Ty Wide = FixedVectorType::get(To->getScalarType(), 2 * Count);
    Value *Start = value(Wide, 40);
    BasicBlock *Before = B.GetInsertBlock(), *Header = block(),
               *After = block();
    B.CreateBr(Header);
    B.SetInsertPoint(Header);
    PHINode *Again = B.CreatePHI(B.getInt1Ty(), 2), *Phi = B.CreatePHI(Wide, 2);
    auto Part = [&](unsigned First) {
      return To->isVectorTy()
                 ? B.CreateShuffleVector(Phi, createStrideMask(First, 2, Count))
                 : B.CreateExtractElement(Phi, First);
    };
    auto Stepped = [&](Value *Old) {
      Value *By = value(Old->getType(), 70);
      if (Rng.percent(30))
        std::swap(Old, By);
      Value *New = B.CreateBinOp(
          To->isFPOrFPVectorTy() ? LastFloat
                                 : Rng.among({LastInteger, Instruction::Sub}),
          Old, By);
      return Rng.percent(15) ? B.CreateFreeze(New) : New;
    };
    Value *Even = Available.emplace_back(Part(0)), *Next = nullptr;
    if (To->isVectorTy() && Rng.percent(60)) {
      Value *Low = Stepped(Even), *High = Stepped(Part(1));
      Next =
          B.CreateShuffleVector(Low, High,
                                Rng.percent(70) ? createInterleaveMask(Count, 2)
                                                : mask(Count, 2 * Count));
    } else {
      Next = Stepped(Phi);
    }
    Again->addIncoming(B.getTrue(), Before);
    Again->addIncoming(B.getFalse(), B.GetInsertBlock());
    Phi->addIncoming(Start, Before);
    Phi->addIncoming(Next, B.GetInsertBlock());
    B.CreateCondBr(Again, Header, After);
    B.SetInsertPoint(After);
    return Rng.percent(60) ? Even : Part(Rng.below(2));
  }

  Module &Unit;
  ArrayRef<Intrinsic::ID> TargetCalls;
  Random &Rng;
  IRBuilder<NoFolder> B;
  /// How many more values to make, and the percentage of poison or undef lanes.
  int ValuesLeft;
  unsigned HoleChance, Depth = 0;
  bool Branches, InLoop = false;
  Ty MainType = nullptr;
  std::optional<RandomAccesses> Memory;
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
  Function &New = *Function::Create(
      FunctionType::get(
          Result,
          map_to_vector(Arguments, [](Argument *A) { return A->getType(); }),
          false),
      Function::ExternalLinkage, "", From.getParent());
  for (auto [Old, New] : zip(Arguments, New.args()))
    Old->replaceAllUsesWith(&New);
  New.splice(New.end(), &From);
  New.setAttributes(From.getAttributes());
  New.takeName(&From);
  From.eraseFromParent();
  return New;
}

Function &randomFunction(Module &Unit, ArrayRef<Intrinsic::ID> TargetCalls,
                         bool WithMemory, Random &Rng) {
  return Generator(Unit, TargetCalls, WithMemory, Rng).run();
}

} // namespace lanefold
