// The part of ExprLowering that deals with lists, subscripts and loops.

#include "grammar/lower/ExprLowering.h"

using namespace llvm;

namespace lanefold {

const Expr &ExprLowering::list(const Syntax &Tree) {
  if (Tree.Children.size() == 1 && Tree[0].Kind == Syntax::Generator) {
    Expr &Map = loop(Expr::Map, Tree[0]);
    Map.Where = Tree.Span;
    return Map;
  }
  SmallVector<const Expr *> Elements;
  for (const Syntax &Child : Tree.Children)
    Elements.push_back(&asExpr(lower(Child), Child.Span));
  const Expr &Numbers =
      Into.newExpr(Expr::Elements, Sort::IntegerList, Tree.Span, Elements);
  if (all_of(Elements, [](const Expr *Element) {
        return Element->Yields == Sort::Integer;
      }))
    return Numbers;
  return asLanes(Numbers, Inferred.newElement());
}

const Expr &ExprLowering::count(Meaning Sequence, StringRef At) {
  if (Sequence.Value)
    return Into.length(Sequence.Value->Ty.Shape, At);
  if (!Sequence.Computed->isList())
    fail(At, Twine("expected a vector or a list, but this is ") +
                 describe(Sequence));
  return Into.count(*Sequence.Computed);
}

const Expr &ExprLowering::at(Meaning Sequence, const Expr &Position,
                             StringRef At) {
  if (Sequence.Value)
    return laneOf(*Sequence.Value, Position, At);
  const Expr &List = *Sequence.Computed;
  if (!List.isList())
    fail(At, Twine(describe(List)) + " cannot be subscripted");
  Expr &Entry = laneExpr(Expr::At, List.Element, At, {&List, &Position});
  if (List.Yields == Sort::LaneList)
    return Entry;
  Entry.Yields = Sort::Integer;
  return List.Kind == Expr::Demand ? equal(Entry, Into.integer(1, At), At)
                                   : Entry;
}

const Expr &ExprLowering::loopVariable(StringRef At) {
  Expr &New = Into.newExpr(Expr::Variable, Sort::Integer, At);
  New.Number = Into.LoopVariables++;
  return New;
}

Expr &ExprLowering::loop(Expr::Form Form, const Expr &Variable,
                         const Expr &Count, const Expr &PerItem, StringRef At) {
  Sort Yields = Form == Expr::Find ? Sort::Integer : PerItem.Yields;
  if (Form == Expr::Map)
    Yields = PerItem.Yields == Sort::Lane ? Sort::LaneList : Sort::IntegerList;
  Expr &New = Into.newExpr(Form, Yields, At, {&Count, &PerItem});
  New.Number = Variable.Number;
  New.Name = Variable.Name;
  New.Element = PerItem.Element;
  return New;
}

Expr &ExprLowering::loop(Expr::Form Form, const Syntax &Generator) {
  if (Generator.Kind != Syntax::Generator)
    fail(Generator.Span, "expected a loop, as in 'k >= 0 for k in m'");
  const Syntax &Over = Generator[1], &Tree = Generator[0];
  bool IsCall = Over.Kind == Syntax::Call;
  const Expr &Position = loopVariable(Generator.Text);
  const Expr *Count = nullptr, *Item = &Position;
  if (IsCall && Over[0].isName("range")) {
    Count = &integer(arguments(Over, 1)[0]);
  } else if (IsCall && Over[0].isName("lanes")) {
    Count = &count(lower(arguments(Over, 1)[0]), Over.Span);
  } else {
    Meaning Sequence = lower(Over);
    Count = &count(Sequence, Over.Span);
    Item = &at(Sequence, Position, Generator.Text);
  }

  // A loop variable may hide a name, as it does in other languages.
  size_t Outer = Names.size();
  Names.push_back({Generator.Text, *Item});
  const Expr *PerItem = Form == Expr::Map || Form == Expr::Fold
                            ? &asExpr(lower(Tree), Tree.Span)
                            : &boolean(Tree);
  if (Form == Expr::Fold ||
      (Form == Expr::Map && PerItem->Yields != Sort::Integer))
    PerItem = &asLane(*PerItem, Inferred.newElement(), Tree.Span);
  Names.resize(Outer);
  Expr &New = loop(Form, Position, *Count, *PerItem, Generator.Span);
  if (Item == &Position)
    New.Name = Generator.Text;
  return New;
}

} // namespace lanefold
