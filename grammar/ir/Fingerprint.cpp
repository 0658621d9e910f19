#include "grammar/ir/Fingerprint.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

class Flattener {
public:
  explicit Flattener(const Transform &Claimed) {
    body(Claimed);
    numbers(Claimed.IsPair, Claimed.Demanding, Claimed.Pattern->Id,
            Claimed.Result->Id);
    if (const auto *Pair = dyn_cast<ConcretePair>(&Claimed)) {
      numbers(Pair->LittleEndian);
      list(Pair->Demanded);
      text(Pair->Text);
    } else {
      numbers(cast<Rule>(Claimed).Kind);
    }
    for (const Step &Done : Claimed.Steps)
      numbers(Done.Kind, Done.Variable, id(Done.Value));
    for (const Operation *Used : Ops) {
      const Operation &Op = *Used;
      body(Op);
      text(Op.Name);
      numbers(Op.Kind, Op.Commutative, Op.Indices, Op.Result.Shape,
              Op.Result.Element, Op.Flags, Op.Chooses, Op.Freezes,
              id(Op.MaskBound), id(Op.Lane), id(Op.Traps));
      numbers(Op.Access.Kind, id(Op.Access.Address), id(Op.Access.When));
      list(map_range(Op.Requirements, [&](const Expr *E) { return id(E); }));
    }
  }

  std::string Text;

private:
  template <typename... Number> void numbers(Number... Each) {
    ((Text += itostr(static_cast<int64_t>(Each)) + ","), ...);
  }
  template <typename Range> void list(const Range &All) {
    for (auto Entry : All)
      numbers(Entry);
    Text += ";";
  }
  void text(StringRef Words) {
    numbers(Words.size());
    Text += Words;
  }
  size_t id(const Expr *Part) const { return Ids.lookup(Part); }

  void body(const Body &Owner) {
    numbers(Owner.Shapes.size(), Owner.Elements.size(), Owner.Exprs.size(),
            Owner.Terms.size());
    for (const ShapeVariable &Shape : Owner.Shapes)
      numbers(Shape.Kind, Shape.Known);
    for (const ElementVariable &Element : Owner.Elements) {
      Scalar Known = Element.Known.value_or(Scalar{});
      numbers(Element.Kinds, Known.Kind, Known.Bits);
    }
    for (const std::unique_ptr<Expr> &Part : Owner.Exprs)
      Ids.try_emplace(Part.get(), Ids.size() + 1);
    for (const std::unique_ptr<Expr> &Part : Owner.Exprs) {
      numbers(Part->Kind, Part->Yields, Part->Number, Part->Shape,
              Part->Element, Part->Function,
              Part->Subject ? Part->Subject->Id + 1 : 0);
      list(map_range(Part->Operands, [&](const Expr *E) { return id(E); }));
      if (Part->Kind == Expr::FloatLiteral || Part->Kind == Expr::HasFeature)
        text(Part->Name);
      if (Part->Kind == Expr::BitsLiteral)
        text(toString(Part->Bits, 16, false));
    }
    for (const std::unique_ptr<Term> &Part : Owner.Terms) {
      if (Part->Op && !is_contained(Ops, Part->Op))
        Ops.push_back(Part->Op);
      numbers(Part->Kind, Part->Ty.Shape, Part->Ty.Element, Part->InPattern,
              id(Part->Value), id(Part->Mask), Part->Flags, Part->Inherited,
              Part->Op ? find(Ops, Part->Op) - Ops.begin() : -1);
      auto Id = [](const Term *Other) { return Other->Id; };
      list(map_range(Part->Operands, Id));
      list(map_range(Part->FlagsFrom, Id));
      list(Part->Shapes);
      list(Part->Elements);
    }
  }

  DenseMap<const Expr *, size_t> Ids;
  SmallVector<const Operation *> Ops;
};

} // namespace

std::string fingerprint(const Transform &Described) {
  return Flattener(Described).Text;
}

} // namespace lanefold
