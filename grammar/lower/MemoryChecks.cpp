#include "grammar/lower/MemoryChecks.h"

#include "grammar/ir/Memory.h"
#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"
#include "runtime/ir/Instructions.h"

#include "llvm/IR/Attributes.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

namespace lanefold {

static bool isLoaded(const Expr &Part) {
  return Part.Kind == Expr::Memory && memoryForm(Part) == MemoryForm::Loaded;
}

static bool isOffset(const Operation &Op) {
  return any_of(Op.Bindings, [](const Binding &Spelling) {
    return Spelling.Opcode == Instruction::GetElementPtr;
  });
}

static void checkInstruction(const Operation &Op, const Binding &Spelling) {
  const MemoryAccess &Access = Op.Access;
  MemoryAccess::Form Needed =
      Spelling.Opcode == Instruction::Load    ? MemoryAccess::Reads
      : Spelling.Opcode == Instruction::Store ? MemoryAccess::Writes
                                              : MemoryAccess::None;
  if (Access.Kind != Needed || Access.When ||
      (Needed && (!Access.Consecutive || Access.Address->Kind != Expr::LaneOf ||
                  Access.Address->Subject != Op.Operands.back())))
    fail(Spelling.Name, "'" + Spelling.Name +
                            "' does not touch the memory that '" + Op.Name +
                            "' says it does");
  if (Spelling.Opcode == Instruction::GetElementPtr &&
      (!usesMemory(Op) || !Op.isIndex(Op.Operands.size() - 1)))
    fail(Spelling.Name, "'getelementptr' is defined with 'advance', and its "
                        "last operand is an 'index' that counts bytes");
}

void checkAccess(const Operation &Op) {
  const MemoryAccess &Access = Op.Access;
  for (const Binding &Spelling : Op.Bindings)
    if (Spelling.Kind == Binding::Instruction)
      checkInstruction(Op, Spelling);
  for (const std::unique_ptr<Expr> &Part : Op.Exprs)
    if (isLoaded(*Part) && Access.Kind != MemoryAccess::Reads)
      fail(Part->Where, "'loaded' needs a line such as 'reads p' that says "
                        "where the lane comes from");
  if (Access.Kind == MemoryAccess::None)
    return;
  StringRef At = Access.Address->Where;
  if (anyExpr(*Op.Traps, isLoaded))
    fail(At, "what is loaded cannot decide what is accessed, or what traps");
  if (pointerOperand(Op) < 0)
    fail(At, "an address must come from an operand");
  if (Op.Commutative || Op.Chooses || Op.Freezes || Op.MaskBound)
    fail(At, "an operation that touches memory cannot commute, choose, test "
             "for poison or take a 'mask'");
  if (Op.Operands.size() == limits::Operands)
    fail(At, "an operation that touches memory has at most " +
                 Twine(limits::Operands - 1) + " operands");
  if (Access.Kind == MemoryAccess::Writes && storedOperand(Op) < 0)
    fail(At, "the type after '->' is that of what is stored, and one of the "
             "operands must have it");
}

void checkEffects(const Operation &Op, StringRef Intrinsic,
                  AttributeSet Attributes) {
  bool Writes = Op.Access.Kind == MemoryAccess::Writes;
  if (Attributes.hasAttribute(Attribute::NoReturn) ||
      !hasOnlyAccess(Attributes.getMemoryEffects(), Writes))
    fail(Intrinsic, "LLVM says that '" + Intrinsic +
                        "' has other effects than to " +
                        (Writes ? "write" : "read") + " memory");
}

/// A proof does not know which object a pointer belongs to, so equal addresses
/// must not make pointers equal.
static bool inspectsPointers(const Term &Applied, const Rule &In) {
  return any_of(Applied.Op->Exprs, [&](const std::unique_ptr<Expr> &Part) {
    bool Inspects =
        (Part->Kind == Expr::Equal && Part->Operands[0] != Part->Operands[1]) ||
        (Part->Kind == Expr::Call && Part->Function != Primitive::IsPoison);
    return Inspects && any_of(Part->Operands, [&](const Expr *Operand) {
             return Operand->Yields == Sort::Lane &&
                    In.Elements[Applied.Elements[Operand->Element]].Kinds ==
                        PointerKind;
           });
  });
}

static void checkTerm(const Term &Part, const Rule &In) {
  const Operation &Op = *Part.Op;
  for (const Term *Operand : Part.Operands)
    if (stores(*Operand))
      fail(Operand->Where, "'" + Operand->Op->Name +
                               "' gives no value, so it can only be the whole "
                               "pattern or the whole result");
  if (accesses(Part) && In.Pattern->Op->Kind == Operation::Phi)
    fail(Part.Where, "a rule on 'phi' cannot load or store, since memory "
                     "differs from edge to edge");
  if (accesses(Part) && In.Spreads)
    fail(Part.Where, "a 'tree' rule cannot load or store, since memory differs "
                     "from one of its roots to the next");
  if (inspectsPointers(Part, In))
    fail(Part.Where, "a rule that computes or follows addresses cannot also "
                     "look at a pointer's bits, as '" +
                         Op.Name + "' does");
  if (!isOffset(Op))
    return;
  if (Part.InPattern && Op.Operands.size() == 2)
    fail(Part.Where, "'" + Op.Name +
                         "' can be built, but not matched; name both pointers, "
                         "and ask for their 'distance'");
  if (const Term &Bytes = *Part.Operands.back();
      Bytes.Kind != Term::ConstantIndex && Bytes.Kind != Term::ComputedIndex)
    fail(Bytes.Where, "this counts bytes, so it must be a number or a name "
                      "that is matched with 'const'");
}

void checkAccesses(const Rule &Checked) {
  if (!Checked.Memory)
    return;
  const Term &Pattern = *Checked.Pattern, &Result = *Checked.Result;
  if (storesNothing(Checked) && Result.Where != NoStore)
    fail(Result.Where, "only a store, or 'nothing', can replace a store");
  if (!stores(Pattern) && stores(Result))
    fail(Result.Where, "a store can only replace a store");
  if (stores(Pattern) && Checked.Demanding)
    fail(Pattern.Where, "a rule on a store cannot be 'demanding'");
  for (const std::unique_ptr<Term> &Part : Checked.Terms)
    if (Part->Op)
      checkTerm(*Part, Checked);
}

} // namespace lanefold
