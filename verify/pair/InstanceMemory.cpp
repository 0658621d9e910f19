#include "verify/pair/InstanceMemory.h"

#include "grammar/ir/Memory.h"
#include "verify/encode/MemoryEncoder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefold {

/// Gives two pointers one base, or makes one the other's.
static void relate(MemoryLayout &Layout, const Term *First,
                   const Term *Second) {
  auto BaseOf = [&](const Term *Pointer) {
    const Term *Base = Layout.Pointers[Pointer].Base;
    return Base ? Base : Pointer;
  };
  const Term *Kept = BaseOf(First), *Dropped = BaseOf(Second);
  for (auto &[Pointer, Known] : Layout.Pointers)
    if (Kept != Dropped && (Pointer == Dropped || Known.Base == Dropped))
      Known.Base = Kept;
}

void layOutMemory(Encoder &Encoded, ConcretePair &Pair,
                  function_ref<Smt(Smt)> Fix,
                  function_ref<const Term &(const Term &)> Copy) {
  const Transform &General = Encoded.rule();
  if (!General.Memory)
    return;
  MemoryEncoder Memory(Encoded);
  auto Number = [&](Smt Open) { return Fix(Open).number().value_or(0); };
  MemoryLayout &Layout = Pair.Layout;
  Pair.Memory = &Copy(*General.Memory);
  Layout.Origin = Number(Memory.origin());
  Layout.ReadOnly = Number(Memory.readOnly());
  forEachTerm(*General.Pattern, [&](const Term &Input) {
    if (Input.Kind != Term::Input ||
        Pair.Elements[Input.Ty.Element].Kinds != PointerKind)
      return;
    for (unsigned Lane = 0; Lane < Pair.Shapes[Input.Ty.Shape].Known; ++Lane)
      Layout.Pointers[&Copy(Input)].Addresses.push_back(Number(Memory.address(
          Encoded.stored(Input, Encoded.solver().integer(Lane)).Bits)));
  });

  for (const std::unique_ptr<Expr> &Part : General.Exprs) {
    const Expr &Fact = *Part;
    Encoder::Frame Top = Encoded.ruleFrame();
    if (Fact.Kind != Expr::Memory || Fact.Yields != Sort::Boolean ||
        anyExpr(
            Fact,
            [](const Expr &Below) { return Below.Kind == Expr::Variable; }) ||
        !Fix(Encoded.evaluate(Fact, Top).Bits).isTrue())
      continue;
    const Term *Pointer = &Copy(*Fact[0].Subject);
    if (memoryForm(Fact) == MemoryForm::Related) {
      relate(Layout, Pointer, &Copy(*Fact[1].Subject));
      continue;
    }
    MemoryLayout::Pointer &Known = Layout.Pointers[Pointer];
    int64_t &Bytes = memoryForm(Fact) == MemoryForm::Aligned
                         ? Known.Alignment
                         : Known.Dereferenceable;
    Bytes = std::max(Bytes, Number(Encoded.evaluate(Fact[1], Top).Bits));
  }
}

void statePointerFacts(const ConcretePair &Pair, ArrayRef<const Term *> Inputs,
                       Function &Written) {
  const auto &Pointers = Pair.Layout.Pointers;
  for (auto [Input, Given] : zip(Inputs, Written.args())) {
    auto Found = Pointers.find(Input);
    if (Found == Pointers.end())
      continue;
    const MemoryLayout::Pointer &Known = Found->second;
    AttrBuilder Facts(Written.getContext());
    Facts.addDereferenceableAttr(Known.Dereferenceable);
    if (isPowerOf2_32(Known.Alignment))
      Facts.addAlignmentAttr(Known.Alignment);
    Given.addAttrs(Facts);
    if (!Known.Base)
      continue;
    IRBuilder<> Builder(&Written.getEntryBlock().front());
    std::string Name = Given.getName().str();
    Given.setName("");
    Given.replaceAllUsesWith(Builder.CreatePtrAdd(
        Written.getArg(find(Inputs, Known.Base) - Inputs.begin()),
        Builder.getInt64(Known.Addresses[0] -
                         Pointers.at(Known.Base).Addresses[0]),
        Name));
  }
}

std::string describeMemory(const ConcretePair &Pair, StringRef Bytes) {
  if (!accessesMemory(Pair))
    return "";
  int64_t ReadOnly = Pair.Layout.ReadOnly - Pair.Layout.Origin;
  bool Matters = stores(*Pair.Pattern) && ReadOnly >= 0 &&
                 ReadOnly < Pair.Shapes[Pair.Memory->Ty.Shape].Known;
  return "  and the only memory " + Bytes.str() + ", at address " +
         itostr(Pair.Layout.Origin) +
         (Matters ? ", whose byte " + itostr(ReadOnly) + " is read-only" : "") +
         "\n";
}

} // namespace lanefold
