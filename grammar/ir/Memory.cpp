#include "grammar/ir/Memory.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanefold {

const MemoryBuiltin *findMemoryBuiltin(StringRef Name) {
  for (const MemoryBuiltin &Builtin : MemoryBuiltins)
    if (Builtin.Name == Name)
      return &Builtin;
  return nullptr;
}

const MemoryBuiltin &memoryBuiltin(MemoryForm Form) {
  return *find_if(MemoryBuiltins, [&](const MemoryBuiltin &Builtin) {
    return Builtin.Form == Form;
  });
}

bool usesMemory(const Body &Declared) {
  return any_of(Declared.Exprs, [](const std::unique_ptr<Expr> &Part) {
    return Part->Kind == Expr::Memory;
  });
}

bool accessesMemory(const Transform &In) {
  return In.Memory && any_of(In.Terms, [](const std::unique_ptr<Term> &Part) {
           return accesses(*Part);
         });
}

int pointerOperand(const Operation &Op) {
  int Found = -1;
  if (Op.Access.Address)
    anyExpr(*Op.Access.Address, [&](const Expr &Part) {
      if (Part.Subject &&
          Op.Elements[Part.Subject->Ty.Element].Kinds == PointerKind)
        Found = static_cast<int>(Part.Subject->Id);
      return Found >= 0;
    });
  return Found;
}

int storedOperand(const Operation &Op) {
  // A type that is written out twice has variables of its own each time.
  const ShapeVariable &Shape = Op.Shapes[Op.Result.Shape];
  std::optional<Scalar> Element = Op.Elements[Op.Result.Element].Known;
  auto IsStored = [&](Type Ty) {
    return (Ty.Shape == Op.Result.Shape ||
            (Shape.Known && Op.Shapes[Ty.Shape].Known == Shape.Known &&
             Op.Shapes[Ty.Shape].Kind == Shape.Kind)) &&
           (Ty.Element == Op.Result.Element ||
            (Element && Op.Elements[Ty.Element].Known == Element));
  };
  for (const Term *Operand : Op.Operands)
    if (IsStored(Operand->Ty))
      return static_cast<int>(Operand->Id);
  return -1;
}

} // namespace lanefold
