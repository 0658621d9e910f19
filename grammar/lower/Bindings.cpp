#include "grammar/lower/Bindings.h"

#include "grammar/lower/Features.h"
#include "grammar/lower/MemoryChecks.h"
#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/ModRef.h"

using namespace llvm;

namespace lanefold {

/// How many operands a rule sees, or 0 if rules cannot use the instruction.
static size_t operandCount(unsigned Opcode) {
  if (Opcode == Instruction::Load || Opcode == Instruction::Store)
    return Opcode == Instruction::Load ? 1 : 2;
  // The size of its element type is the last.
  if (Opcode == Instruction::GetElementPtr)
    return 3;
  if (Instruction::isUnaryOp(Opcode) || Instruction::isCast(Opcode) ||
      Opcode == Instruction::Freeze)
    return 1;
  if (Instruction::isBinaryOp(Opcode) ||
      is_contained({Instruction::ICmp, Instruction::FCmp,
                    Instruction::ExtractElement, Instruction::ShuffleVector},
                   Opcode))
    return 2;
  return Opcode == Instruction::Select || Opcode == Instruction::InsertElement
             ? 3
             : 0;
}

static void readInstruction(Binding &Into, const Operation &Op) {
  auto [Name, Predicate] = Into.Name.split(' ');
  for (unsigned Opcode = 1; Opcode < Instruction::OtherOpsEnd; ++Opcode)
    if (operandCount(Opcode) && Name == Instruction::getOpcodeName(Opcode))
      Into.Opcode = Opcode;
  bool IsFloat = Into.Opcode == Instruction::FCmp,
       Compares = IsFloat || Into.Opcode == Instruction::ICmp,
       Exists = Into.Opcode && !Compares && Predicate.empty();
  for (CmpInst::Predicate Candidate :
       IsFloat ? CmpInst::FCmpPredicates() : CmpInst::ICmpPredicates())
    if (Compares && Predicate == CmpInst::getPredicateName(Candidate)) {
      Into.Predicate = Candidate;
      Exists = true;
    }
  if (!Exists)
    fail(Into.Name, "'" + Into.Name + "' is not an instruction on lanes");
  // A shufflevector without a mask is the splat that scalable vectors allow.
  size_t Count = Into.Opcode == Instruction::ShuffleVector && !Op.MaskBound
                     ? 1
                     : operandCount(Into.Opcode);
  // Without a size it counts bytes.
  if (Into.Opcode == Instruction::GetElementPtr && Op.Operands.size() == 2)
    Count = 2;
  if (Count != Op.Operands.size() ||
      (Op.MaskBound && Into.Opcode != Instruction::ShuffleVector))
    fail(Into.Name,
         "'" + Into.Name + "' does not have the operands of '" + Op.Name + "'");
}

static Binding::Argument readArgument(const Syntax &Tree, const Operation &Op) {
  for (auto [Position, Operand] : enumerate(Op.Operands))
    if (Tree.isName(Operand->Name) ||
        (Tree.Kind == Syntax::Constant && Tree.Text == Operand->Name))
      return {.Operand = static_cast<int>(Position),
              .IsConstant = Tree.Kind == Syntax::Constant};
  if (Tree.isName("true") || Tree.isName("false"))
    return {-1, Tree.isName("true"), 1};
  if (Tree.Kind == Syntax::String && !Tree.Text.empty())
    return {.Operand = -1, .Text = Tree.Text};
  int64_t Value = 0;
  if (Tree.Kind == Syntax::Annotated && !Tree[0].Span.getAsInteger(10, Value))
    if (std::optional<Scalar> Ty = Scalar::named(Tree[1].Span);
        Ty && Ty->Kind == Scalar::Integer && Ty->Bits &&
        Ty->Bits <= limits::IntegerBits)
      return {-1, Value, Ty->Bits};
  fail(Tree.Span,
       "expected an operand of '" + Op.Name +
           "', 'true', 'false', a number such as '0: i32' or a string");
}

static void readOnlyType(Binding &Into, const Syntax &Tree) {
  Into.OnlyScalable = Tree.Kind == Syntax::ScalableType;
  bool IsVector = Into.OnlyScalable || Tree.Kind == Syntax::VectorType;
  Into.OnlyElement = Scalar::named(IsVector ? Tree[1].Span : Tree.Span);
  if (!Into.OnlyElement ||
      (IsVector && (Tree[0].Span.getAsInteger(10, Into.OnlyLanes) ||
                    !Into.OnlyLanes || Into.OnlyLanes > INT16_MAX)))
    fail(Tree.Span, "expected the result's type in full, as in '<4 x float>'");
}

static void checkIntrinsic(const Binding &Spelled, const Operation &Op) {
  StringRef Name = Spelled.Name;
  Intrinsic::ID Id = Intrinsic::lookupIntrinsicID(Name);
  if (!Id || Intrinsic::getBaseName(Id) != Name) {
    SmallVector<StringRef> Known;
    for (Intrinsic::ID Other = 1; Other < Intrinsic::num_intrinsics; ++Other)
      Known.push_back(Intrinsic::getBaseName(Other));
    fail(Name, "LLVM has no intrinsic named '" + Name + "'" +
                   (Id ? "; leave out the types at its end"
                       : suggestion(Name, Known)));
  }
  LLVMContext Context;
  AttributeSet Attributes = Intrinsic::getFnAttributes(Context, Id);
  if (Op.Access.Kind != MemoryAccess::None)
    checkEffects(Op, Name, Attributes);
  else if (!Attributes.getMemoryEffects().doesNotAccessMemory() ||
           Attributes.hasAttribute(Attribute::NoReturn))
    fail(Name, "'" + Name +
                   "' touches memory or has other effects, and an operation "
                   "without a 'reads' or 'writes' line can only compute its "
                   "result from its operands");
  SmallVector<Intrinsic::IITDescriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(Id, Table);
  bool HasSeveral = Table[0].Kind == Intrinsic::IITDescriptor::Struct;
  if (!HasSeveral && Spelled.Field >= 0)
    fail(Name, "'" + Name + "' has only one result");
  if (HasSeveral &&
      static_cast<unsigned>(Spelled.Field) >= Table[0].Struct_NumElements)
    fail(Name, "'" + Name + "' has " + Twine(Table[0].Struct_NumElements) +
                   " results; say which one, as in '(a, b)[0]'");
  if (Intrinsic::isOverloaded(Id))
    return;
  unsigned Count = Intrinsic::getType(Context, Id)->getNumParams();
  if (Count != Spelled.Arguments.size())
    fail(Name, "'" + Name + "' takes " + Twine(Count) + " arguments, not " +
                   Twine(Spelled.Arguments.size()));
}

std::optional<Scalar> scalarOf(const llvm::Type &Ty) {
  const llvm::Type &Lane = *Ty.getScalarType();
  if (Lane.isIntegerTy())
    return Scalar::integer(Lane.getIntegerBitWidth());
  constexpr unsigned PointerBits = 64;
  if (Lane.isPointerTy())
    return Scalar{Scalar::Pointer, PointerBits, Lane.getPointerAddressSpace()};
  std::string Name;
  raw_string_ostream(Name) << Lane;
  return Scalar::named(Name);
}

bool hasType(const Binding &Spelling, const llvm::Type &Ty) {
  const auto *Vector = dyn_cast<VectorType>(&Ty);
  return scalarOf(Ty) == Spelling.OnlyElement &&
         Ty.isScalableTy() == Spelling.OnlyScalable &&
         (Vector ? Vector->getElementCount().getKnownMinValue() : 0) ==
             Spelling.OnlyLanes;
}

static Binding lowerBinding(const Syntax &Tree, const Operation &Op,
                            bool AskLLVM) {
  Binding Result{};
  Result.Name = Tree[0].Text;
  Result.Where = Tree.Span;
  if (Tree.Text == "builtin" || Op.Kind == Operation::Traced ||
      Op.Kind == Operation::Phi)
    fail(Tree.Span, "a builtin cannot be added to or extended");
  if (Tree.Text == "instruction") {
    Result.Kind = Binding::Instruction;
    readInstruction(Result, Op);
    return Result;
  }

  Result.Kind = Binding::Intrinsic;
  if (Result.Name.empty())
    fail(Tree[0].Span, "expected the name of a function");
  if (Op.MaskBound)
    fail(Tree.Span, "a call cannot take the mask of '" + Op.Name + "'");
  for (const Syntax &Argument : Tree[1].Children)
    if (!Result.Arguments.emplace_back(readArgument(Argument, Op))
             .Text.empty() &&
        !Result.Name.starts_with("llvm."))
      fail(Argument.Span, "only an intrinsic can take a string");
  for (auto [Position, Operand] : enumerate(Op.Operands))
    if (count_if(Result.Arguments,
                 [Position = Position](const Binding::Argument &Argument) {
                   return Argument.Operand == static_cast<int>(Position);
                 }) != 1)
      fail(Tree[1].Span, "'" + Operand->Name + "' must be passed exactly once");
  for (const Syntax &Clause : drop_begin(Tree.Children, 2))
    if (Clause.Kind == Syntax::String)
      Result.Feature = Clause.Text;
    else if (Clause.Kind == Syntax::Field &&
             (Clause[0].Span.getAsInteger(10, Result.Field) ||
              Result.Field < 0 || Result.Field > INT8_MAX))
      fail(Clause.Span, "expected the number of a result, counted from 0");
  if (AskLLVM && Result.Name.starts_with("llvm."))
    checkIntrinsic(Result, Op);
  if (AskLLVM && Result.Feature.data())
    checkFeatures(Result.Feature, Result.Name);
  return Result;
}

void addBindings(const Syntax &Tree, Operation &Op, bool AskLLVM) try {
  Binding Spelling = lowerBinding(Tree, Op, AskLLVM);
  for (const Syntax &Clause : Tree.Children)
    if (!is_contained({Syntax::String, Syntax::List, Syntax::Field},
                      Clause.Kind)) {
      readOnlyType(Spelling, Clause);
      Op.Bindings.push_back(Spelling);
    }
  if (!Spelling.OnlyElement)
    Op.Bindings.push_back(Spelling);
} catch (InputError &Error) {
  // The name of a family's member stands in no source.
  if (Error.Where.data() == Tree[0].Text.data())
    Error.Where = Tree[0].Span.drop_front().drop_back();
  throw;
}

} // namespace lanefold
