#include "verify/pair/ReadPair.h"

#include "grammar/ir/Builder.h"
#include "grammar/lower/Bindings.h"
#include "grammar/syntax/Limits.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/Attributes.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {
namespace {

template <typename Printable> std::string textOf(const Printable &Thing) {
  std::string Text;
  raw_string_ostream(Text) << Thing;
  return "'" + StringRef(Text).trim().str() + "'";
}

[[noreturn]] void unsupported(const Twine &What) {
  fail({}, "cannot model " + What);
}

class PairReader {
public:
  explicit PairReader(Program &Scope) : Scope(Scope) {
    Pair->Shapes.push_back({"", ShapeVariable::Single, 1});
    Pair->Elements.push_back({"", IntegerKind, Scalar::integer(1)});
  }

  std::unique_ptr<ConcretePair> read(const Function &Source,
                                     const Function &Target) {
    Pair->LittleEndian = Source.getDataLayout().isLittleEndian();
    for (auto [From, To] : zip(Source.args(), Target.args())) {
      Term &Input = newTerm(Term::Input, From);
      Terms[&To] = &Input;
      promises(From, To, Input);
    }
    Pair->Pattern = &body(Source);
    for (const std::unique_ptr<Term> &Part : Pair->Terms)
      Part->InPattern = true;
    Pair->Result = &body(Target);
    return std::move(Pair);
  }

private:
  Type type(const Value &Current) {
    llvm::Type *Ty = Current.getType();
    auto *Vector = dyn_cast<FixedVectorType>(Ty);
    std::optional<Scalar> Lane = scalarOf(*Ty);
    constexpr unsigned WidestInteger = 4096;
    if (!Lane || Lane->Bits > WidestInteger || isa<ScalableVectorType>(Ty) ||
        (Vector && Vector->getNumElements() > limits::PairLanes))
      unsupported("the type " + textOf(*Ty) + " of " + textOf(Current));
    auto Intern = [](auto &All, auto New, auto Same) {
      auto Found = find_if(All, Same);
      if (Found == All.end())
        Found = All.insert(Found, New);
      return static_cast<unsigned>(Found - All.begin());
    };
    ShapeVariable Shape{"",
                        Vector ? ShapeVariable::Vector : ShapeVariable::Single,
                        Vector ? Vector->getNumElements() : 1};
    return {Intern(Pair->Shapes, Shape,
                   [&](const ShapeVariable &Other) {
                     return Other.Kind == Shape.Kind &&
                            Other.Known == Shape.Known;
                   }),
            Intern(Pair->Elements, ElementVariable{"", Lane->kind(), Lane},
                   [&](const ElementVariable &Other) {
                     return Other.Known == Lane;
                   })};
  }

  Term &newTerm(Term::Form Kind, const Value &From) {
    Term &New = Pair->newTerm(Kind, type(From), {});
    if (From.hasName())
      New.Name = Pair->intern(From.getName().str());
    else if (const auto *Input = dyn_cast<Argument>(&From))
      New.Name = Pair->intern("arg" + std::to_string(Input->getArgNo()));
    Terms[&From] = &New;
    return New;
  }

  void promises(const Argument &From, const Argument &To, const Term &Input) {
    AttributeSet Given = From.getAttributes();
    for (Attribute Attached : Given) {
      SmallVector<StatedFact> Stated = factsOf(Attached, From);
      if (Stated.empty() && !isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() + "'");
      for (auto [Known, Bound] : Stated)
        Pair->Steps.push_back({Step::Guard, &Make.knows(Known, Input, Bound)});
    }
    for (Attribute Attached : To.getAttributes())
      if (!is_contained(Given, Attached) && !isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() +
                    "', which only @tgt has");
  }

  const Term &operand(const Value &From) {
    if (const Term *Known = Terms.lookup(&From))
      return *Known;
    Type Ty = type(From);
    SmallVector<const Expr *> Lanes;
    for (unsigned Lane = 0; Lane < Pair->Shapes[Ty.Shape].Known; ++Lane) {
      const auto *Part = dyn_cast<Constant>(&From);
      if (Part && From.getType()->isVectorTy())
        Part = Part->getAggregateElement(Lane);
      std::optional<APInt> Bits = Part ? bitsOf(*Part) : std::nullopt;
      if (!Bits && !isa_and_nonnull<UndefValue>(Part))
        unsupported("the operand " + textOf(From));
      Expr::Form Form = Bits                     ? Expr::BitsLiteral
                        : isa<PoisonValue>(Part) ? Expr::Poison
                                                 : Expr::Undef;
      Lanes.push_back(&Make.literal(Form, Ty.Element, Bits.value_or(APInt())));
    }
    return Make.vector(Ty, Lanes);
  }

  /// The operands of I in the order of the operation, if I is so spelled.
  static std::optional<SmallVector<const Value *>>
  operandsOf(const Instruction &I, const Operation &Op,
             const Binding &Spelling) {
    if (!isSpelled(I, Spelling) ||
        (Spelling.Opcode ? I.getNumOperands() != Op.Operands.size()
                         : Spelling.Name != spellingOf(I)) ||
        (Spelling.OnlyElement && !hasType(Spelling, *I.getType())))
      return std::nullopt;
    SmallVector<const Value *> Found;
    for (unsigned Position = 0; Position < Op.Operands.size(); ++Position)
      Found.push_back(operandOf(I, Spelling, Position));
    return Found;
  }

  /// Binds the operation's type variables in Applied; false if they clash.
  bool fits(Term &Applied, const Operation &Op, ArrayRef<Type> Given) {
    constexpr unsigned Unbound = ~0U;
    Applied.Shapes.assign(Op.Shapes.size(), Unbound);
    Applied.Elements.assign(Op.Elements.size(), Unbound);
    for (auto [Position, Actual] : enumerate(Given)) {
      Type Formal =
          Position < Op.Operands.size() ? Op.Operands[Position]->Ty : Op.Result;
      const ShapeVariable &Shape = Op.Shapes[Formal.Shape];
      const ElementVariable &Element = Op.Elements[Formal.Element];
      unsigned &BoundShape = Applied.Shapes[Formal.Shape],
               &BoundElement = Applied.Elements[Formal.Element];
      if ((Shape.Kind && Shape.Kind != Pair->Shapes[Actual.Shape].Kind) ||
          (Shape.Known && Shape.Known != Pair->Shapes[Actual.Shape].Known) ||
          !(Element.Kinds & Pair->Elements[Actual.Element].Kinds) ||
          (Element.Known &&
           Element.Known != Pair->Elements[Actual.Element].Known) ||
          (BoundShape != Unbound && BoundShape != Actual.Shape) ||
          (BoundElement != Unbound && BoundElement != Actual.Element))
        return false;
      BoundShape = Actual.Shape;
      BoundElement = Actual.Element;
    }
    replace(Applied.Shapes, Unbound, 0U);
    for (auto [Bound, Element] : zip(Applied.Elements, Op.Elements))
      if (Bound == Unbound) {
        Bound = Pair->Elements.size();
        Pair->Elements.push_back(Element);
      }
    return true;
  }

  void instruction(const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (I.getType()->isVoidTy() || isAnnotated(I) ||
        (Call && (!isPlainCall(*Call) || Call->doesNotReturn())))
      unsupported(textOf(I));
    for (const Operation *Op : Scope.operationsFor(spellingOf(I)))
      for (const Binding &Spelling : Op->Bindings)
        if (auto Operands = operandsOf(I, *Op, Spelling);
            Operands && apply(I, *Op, *Operands))
          return;
    unsupported(textOf(I));
  }

  static StringRef spellingOf(const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->getCalledFunction())
      return I.getOpcodeName();
    return Call->getIntrinsicID()
               ? Intrinsic::getBaseName(Call->getIntrinsicID())
               : Call->getCalledFunction()->getName();
  }

  bool apply(const Instruction &I, const Operation &Op,
             ArrayRef<const Value *> Operands) {
    SmallVector<Type> Types;
    for (const Value *Operand : Operands)
      Types.push_back(type(*Operand));
    Types.push_back(type(I));
    Term Bound;
    if (!fits(Bound, Op, Types) || flagsOf(I) & ~Op.Flags)
      return false;
    for (const Value *Operand : Operands)
      Bound.Operands.push_back(&operand(*Operand));
    Term &New = newTerm(Term::Apply, I);
    New.Op = &Op;
    New.Operands = Bound.Operands;
    New.Shapes = Bound.Shapes;
    New.Elements = Bound.Elements;
    New.Flags = flagsOf(I);
    if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
      New.Mask = &Make.mask(Shuffle->getShuffleMask());
    if (I.use_empty())
      Pair->Unused.push_back(&New);
    return true;
  }

  const Term &body(const Function &From) {
    for (Attribute Attached : From.getAttributes().getRetAttrs())
      if (!isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() +
                    "' on the result of @" + From.getName());
    if (From.hasFnAttribute(Attribute::StrictFP) || From.doesNotReturn() ||
        !keepsDenormals(From))
      unsupported("the attributes of @" + From.getName());
    DenseMap<const Value *, unsigned> Depths;
    for (const Instruction &I : From.getEntryBlock()) {
      if (const auto *Return = dyn_cast<ReturnInst>(&I);
          Return && Return->getReturnValue())
        return operand(*Return->getReturnValue());
      unsigned Depth = 0;
      for (const Value *Operand : I.operand_values())
        Depth = std::max(Depth, Depths.lookup(Operand) + 1);
      Depths[&I] = Depth;
      if (Depth > limits::Nesting)
        unsupported("a chain of more than " + Twine(limits::Nesting) +
                    " instructions");
      instruction(I);
    }
    llvm_unreachable("a terminator returns a value or is unsupported");
  }

  Program &Scope;
  std::unique_ptr<ConcretePair> Pair = std::make_unique<ConcretePair>();
  BodyBuilder Make{*Pair, {}};
  DenseMap<const Value *, const Term *> Terms;
};

} // namespace

PairOrReason readPair(const Function &Source, const Function &Target,
                      Program &Scope) {
  try {
    return {PairReader(Scope).read(Source, Target), ""};
  } catch (const InputError &Error) {
    return {nullptr, Error.Message};
  }
}

PairOrReason readPair(StringRef Path, Program &Scope, Diagnostics &Errors) {
  std::optional<StringRef> Text = readSource(Path, Errors);
  if (!Text)
    return {};
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Parsed =
      parseAssembly(MemoryBufferRef(*Text, Path), Problem, Context);
  StringRef Start = Text->take_front(0);
  if (!Parsed) {
    const char *At = Problem.getLoc().getPointer();
    Errors.error(At ? StringRef(At, 0) : Start, Problem.getMessage());
    return {};
  }
  std::string Invalid;
  raw_string_ostream InvalidOut(Invalid);
  Function *Source = Parsed->getFunction("src"),
           *Target = Parsed->getFunction("tgt");
  if (verifyModule(*Parsed, &InvalidOut))
    Invalid = "the IR is not valid: " + StringRef(Invalid).trim().str();
  else if (!Source || !Target || Source->empty() || Target->empty())
    Invalid = "a pair defines the functions @src and @tgt";
  else if (Source->getFunctionType() != Target->getFunctionType())
    Invalid = "@src and @tgt must have the same type";
  else {
    PairOrReason Read = readPair(*Source, *Target, Scope);
    if (Read.Pair) {
      Read.Pair->Name = Read.Pair->intern(sys::path::stem(Path).str());
      Read.Pair->Where = Read.Pair->ResultWhere =
          Text->substr(Text->find("@tgt("), 4);
    }
    return Read;
  }
  Errors.error(Start, Invalid);
  return {};
}

} // namespace lanefold
