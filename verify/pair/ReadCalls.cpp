// The part of FunctionReader that deals with calls.
//
// Nothing is known of a function that the language does not define. Both sides
// must make the same such calls in the same order, and then get the same back.

#include "verify/pair/FunctionReader.h"

#include "runtime/ir/Instructions.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace lanefold {

static Promises argumentPromises(const CallInst &Call, unsigned Position) {
  Promises Made;
  for (AttributeList Given :
       {Call.getAttributes(), Call.getCalledFunction()->getAttributes()})
    for (Attribute Attached : Given.getParamAttrs(Position))
      // An access checks its alignment only if it touches memory.
      if (!Attached.hasAttribute(Attribute::Alignment) ||
          !Call.getIntrinsicID() || Call.doesNotAccessMemory())
        Made.add(Attached);
  return Made;
}

Fields FunctionReader::call(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (isa<AssumeInst>(Call)) {
    assume(Call);
    return {};
  }
  if (!Callee || Call.hasOperandBundles() || Call.isStrictFP() ||
      Call.canReturnTwice() || Call.isConvergent() ||
      Call.getCallingConv() != Callee->getCallingConv())
    unsupported(inQuotes(Call));
  std::optional<Fields> Known = knownCall(Call);
  if (Known && Call.doesNotReturn())
    checkNever(Build.True);
  Promises Made;
  Made.add(Call.getAttributes().getRetAttrs());
  Made.add(Callee->getAttributes().getRetAttrs());
  if (!Made.Behaviour.empty())
    unsupported("the attribute '" + Made.Behaviour[0].getAsString() + "' of " +
                inQuotes(Call));
  return keeping(Made, Known ? *Known : unknownCall(Call));
}

std::optional<Fields> FunctionReader::knownCall(const CallInst &Call) {
  auto ReadArgument = [&](const Value &From) -> const Term & {
    const Term *Given = &value(From);
    std::optional<AttributeSet> Seen;
    for (const Use &Passed : Call.args()) {
      if (Passed != &From)
        continue;
      unsigned Position = Passed.getOperandNo();
      AttributeSet Attached = Call.getParamAttributes(Position);
      if (!Seen)
        Given = keeping(argumentPromises(Call, Position), {Given})[0];
      else if (Attached != *Seen)
        unsupported(inQuotes(Call));
      Seen = Attached;
    }
    return *Given;
  };
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (Id && Call.getAttributes().hasFnAttr(Attribute::Memory) &&
      Call.getMemoryEffects() != Call.getCalledFunction()->getMemoryEffects())
    unsupported(inQuotes(Call));
  switch (Id) {
  case Intrinsic::donothing:
    return Fields();
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
    return Fields{&ReadArgument(*Call.getArgOperand(0))};
  case Intrinsic::vscale:
    return Fields{&Build.size(TypeSize::getScalable(1),
                              Call.getType()->getIntegerBitWidth())};
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    if (const auto *Local = dyn_cast<AllocaInst>(Call.getArgOperand(0)))
      setLifetime(*Local, value(*Local), Id == Intrinsic::lifetime_start);
    return Fields();
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline:
  case Intrinsic::memmove:
  case Intrinsic::memset:
  case Intrinsic::memset_inline:
    blockWrite(cast<MemIntrinsic>(Call), ReadArgument);
    return Fields();
  case Intrinsic::trap:
  case Intrinsic::ubsantrap:
    return std::nullopt;
  default:
    break;
  }

  // Each field of a struct is an operation of its own.
  Fields Results;
  const auto *Struct = dyn_cast<StructType>(Call.getType());
  if (!Struct && !Call.getType()->isArrayTy())
    Results = operation(Call, ReadArgument);
  for (unsigned Field = 0; Struct && Field < Struct->getNumElements();
       ++Field) {
    unique_value Extract(
        ExtractValueInst::Create(const_cast<CallInst *>(&Call), Field));
    append_range(Results, operation(cast<Instruction>(*Extract), ReadArgument));
  }
  if (!Results.empty() &&
      (!Struct || Results.size() == Struct->getNumElements()))
    return Call.getType()->isVoidTy() ? Fields() : Results;
  if (Call.getCalledFunction()->isIntrinsic())
    unsupported(inQuotes(Call));
  return std::nullopt;
}

void FunctionReader::assume(const CallInst &Call) {
  checkNever(Build.negate(defined(value(*Call.getArgOperand(0)))));
  for (unsigned Position = 0; Position < Call.getNumOperandBundles();
       ++Position) {
    OperandBundleUse Bundle = Call.getOperandBundleAt(Position);
    if (is_contained({"ignore", "cold"}, Bundle.getTagName()))
      continue;
    Attribute::AttrKind Kind =
        Attribute::getAttrKindFromName(Bundle.getTagName());
    bool HasNumber = Attribute::isIntAttrKind(Kind);
    const auto *Number = Bundle.Inputs.size() == 2
                             ? dyn_cast<ConstantInt>(Bundle.Inputs[1])
                             : nullptr;
    if (!is_contained({Attribute::Alignment, Attribute::Dereferenceable,
                       Attribute::NonNull, Attribute::NoUndef},
                      Kind) ||
        (HasNumber ? !Number || Number->isZero() : Bundle.Inputs.size() != 1) ||
        (Kind == Attribute::Alignment && !Number->getValue().isPowerOf2()) ||
        (Kind != Attribute::NoUndef &&
         !Bundle.Inputs[0]->getType()->isPointerTy()))
      unsupported(inQuotes(Call));
    Promises Made{.IsDefined = true};
    Made.add(Attribute::get(Call.getContext(), Kind,
                            HasNumber ? Number->getLimitedValue() : 0));
    keeping(Made, fields(*Bundle.Inputs[0]));
  }
}

Fields FunctionReader::unknownCall(const CallInst &Call) {
  const Function &Callee = *Call.getCalledFunction();
  std::string Name = "@" + Callee.getName().str(), Signature = Name, Behaviour;
  raw_string_ostream Said(Behaviour);
  Said << Call.getMemoryEffects();
  for (Attribute::AttrKind Kind :
       {Attribute::NoFree, Attribute::NoReturn, Attribute::NoSync,
        Attribute::NoUnwind, Attribute::Speculatable, Attribute::WillReturn})
    Said << Call.hasFnAttr(Kind);
  Fields Arguments;
  for (auto [Position, Given] : enumerate(Call.args())) {
    Promises Made = argumentPromises(Call, Position);
    append_range(Arguments, keeping(Made, fields(*Given)));
    Signature += inQuotes(*Given->getType());
    for (Attribute Attached : Made.Behaviour) {
      Said << Position << Attached.getAsString();
      Build.doubt("what '" + Attached.getAsString() + "' keeps " + Name +
                  " from doing");
    }
  }
  if (Build.Behaviours.try_emplace(Signature, Behaviour).first->second !=
      Behaviour)
    unsupported("calls of " + Name + " that differ in their attributes");
  if (flagsOf(Call))
    unsupported("the flags of " + inQuotes(Call));

  LibFunc Known{};
  if (!Callee.isDeclaration() ||
      TargetLibraryInfoImpl(Callee.getParent()->getTargetTriple())
          .getLibFunc(Callee, Known))
    Build.doubt("what " + Name + " does");
  Found.Calls.push_back(&Call);
  return Call.doesNotAccessMemory() && !Call.mayHaveSideEffects()
             ? pureCall(Call, Signature, Arguments)
             : visibleCall(Call, Signature, Arguments);
}

Fields FunctionReader::pureCall(const CallInst &Call, const std::string &Callee,
                                const Fields &Arguments) {
  auto Apply = [&](const Twine &Part, Type Ty) -> const Term & {
    return Build.node({.Kind = Node::Pure, .Name = (Callee + Part).str()}, Ty,
                      Arguments);
  };
  if (!Call.hasFnAttr(Attribute::Speculatable))
    checkNever(Apply(" traps", Build.True.Ty));
  Fields Results;
  for (FieldLayout Field : fieldsOf(*Call.getType(), Layout))
    Results.push_back(&Build.fromCaller(
        Apply(Twine(Results.size()), Build.type(*Field.Ty, Call))));
  return Results;
}

Fields FunctionReader::visibleCall(const CallInst &Call,
                                   const std::string &Callee,
                                   const Fields &Arguments) {
  std::string Name = "@" + Call.getCalledFunction()->getName().str();
  MemoryEffects Effect = Call.getMemoryEffects();
  ModRefInfo Anywhere = Effect.getModRef(IRMemLocation::Other),
             Touches = Anywhere;
  if (any_of(Call.args(), [](const Value *Given) {
        return !Given->getType()->isIntOrIntVectorTy() &&
               !Given->getType()->isFPOrFPVectorTy();
      }))
    Touches |= Effect.getModRef(IRMemLocation::ArgMem);
  Touches |= Effect.getModRef(IRMemLocation::ErrnoMem);
  if (Touches != Anywhere || !Call.mayHaveSideEffects())
    Build.doubt("what memory " + Name + " uses");
  bool Writes = isModSet(Touches),
       Frees = Writes && !Call.hasFnAttr(Attribute::NoFree);
  Build.run().EndsLifetimes |= Frees;
  bool MustReturn = (Call.willReturn() || Source.willReturn()) &&
                    (Call.doesNotThrow() || Source.doesNotThrow());

  Fields Results;
  const Term *Returns = nullptr, *Memory = Now.Memory;
  for (auto [Before, Has] : enumerate(Now.CallCounts)) {
    if (Has == &Build.False)
      continue;
    Event &Made = Build.Calls[{Before, Callee}];
    if (!Made.Returns) {
      Made.What = "call " + std::to_string(Before + 1) + " (" + Name + ")";
      for (FieldLayout Field : fieldsOf(*Call.getType(), Layout))
        Made.Results.push_back(&Build.fromCaller(
            Build.input(Build.type(*Field.Ty, Call), Made.What)));
      Made.Returns = Call.doesNotReturn() ? &Build.False
                     : MustReturn         ? &Build.True
                                          : &Build.input(Build.True.Ty, "");
    }
    Made.Sites[Which].push_back(
        {&Build.both(*Now.Reached, *Has), Arguments,
         isModOrRefSet(Touches) || Call.mayThrow() ? Now.Memory : nullptr});
    Results =
        Returns ? Build.choose(*Has, Made.Results, Results) : Made.Results;
    if (Writes) {
      const Term &After = Build.nextMemory({.Kind = Node::Clobber,
                                            .Number = Before,
                                            .Writes = true,
                                            .Frees = Frees},
                                           Now.Memory);
      Memory = Returns ? &Build.choose(*Has, After, *Memory) : &After;
    }
    Returns =
        Returns ? &Build.choose(*Has, *Made.Returns, *Returns) : Made.Returns;
  }
  Now.CallCounts.insert(Now.CallCounts.begin(), &Build.False);
  Now.Memory = Memory;
  Now.Reached = &Build.both(*Now.Reached, *Returns);
  return Results;
}

} // namespace lanefold
