#include "verify/generalize/Outline.h"

#include "verify/generalize/SortBy.h"

#include "grammar/ir/Builder.h"
#include "verify/generalize/Match.h"

#include <functional>

using namespace llvm;

namespace lanefold {

static bool haveOneHead(const ConcretePair &Pair, const Term &One,
                        const Term &Other) {
  auto IsSameEntry = [](const Expr *Left, const Expr *Right) {
    return Left->Number == Right->Number;
  };
  return One.Kind == Other.Kind && One.Kind != Term::Input &&
         One.Ty == Other.Ty && One.Op == Other.Op && One.Flags == Other.Flags &&
         (!One.Mask ||
          equal(One.Mask->Operands, Other.Mask->Operands, IsSameEntry)) &&
         (One.Kind != Term::Lanes ||
          constantLanes(Pair, One) == constantLanes(Pair, Other));
}

static bool isSame(const ConcretePair &Pair, const Term *One,
                   const Term *Other) {
  return One == Other ||
         (One->Kind == Term::Lanes && haveOneHead(Pair, *One, *Other));
}

Outline::Outline(ConcretePair &Whole, ArrayRef<unsigned> Scales)
    : Pair(&Whole), Scales(Scales), Pattern(Whole.Pattern),
      Result(Whole.Result) {
  // With a single lane nearly any rule is right.
  unsigned VScale = is_contained(Scales, 1) ? 2 : 1;
  for (auto [Shape, Scale] : zip(Pair->Shapes, Scales))
    Shape.Known = Scale ? VScale * Scale : Shape.Known;
  Terms Old = patternTerms(), New = resultTerms();
  DenseMap<const Term *, const Term *> Computed;
  for (const Term *Part : concat<const Term *const>(Old, New)) {
    Term &Changed = *Pair->Terms[Part->Id];
    for (const Term *&Operand : Changed.Operands) {
      Operand = Computed.lookup_or(Operand, Operand);
      if (Operand->Kind != Term::Lanes)
        continue;
      Term &Copy = Pair->newTerm(Term::Lanes, Operand->Ty, {});
      Copy.Value = Operand->Value;
      Operand = &Copy;
    }
    for (const Term *Earlier : Old)
      if (Part->Op && New.contains(Part) && Earlier != Pattern &&
          haveOneHead(*Pair, *Earlier, *Part) &&
          llvm::equal(Earlier->Operands, Part->Operands,
                      std::bind_front(isSame, std::cref(*Pair))))
        Computed[Part] = Earlier;
  }
  Result = Computed.lookup_or(Result, Result);
}

static void collect(const Term &Part, Outline::Terms &Into,
                    function_ref<bool(const Term &)> StopsAt) {
  if (Into.contains(&Part))
    return;
  if (!StopsAt(Part))
    for (const Term *Operand : Part.Operands)
      collect(*Operand, Into, StopsAt);
  Into.insert(&Part);
}

Outline::Terms Outline::patternTerms() const {
  Terms All;
  collect(*Pattern, All, [&](const Term &Part) { return isInput(Part); });
  return All;
}

Outline::Terms Outline::resultTerms() const {
  Terms Old = patternTerms(), All;
  collect(*Result, All, [&](const Term &Part) { return Old.contains(&Part); });
  All.remove_if([&](const Term *Part) { return Old.contains(Part); });
  return All;
}

int Outline::growth() const {
  Terms Kept;
  if (!storesNothing())
    collect(*Result, Kept, [&](const Term &Part) { return isInput(Part); });
  auto Count = [&](const Terms &Parts) {
    return count_if(Parts, [&](const Term *Part) {
      return Part->Op && !isInput(*Part) &&
             Part->Op->Kind != Operation::Bitcast;
    });
  };
  return Count(Kept) - Count(patternTerms());
}

/// Whether the pattern binds all that the result takes from the source.
static bool bindsAll(const Outline &Tried, const Outline::Terms &Source) {
  return none_of(Tried.resultTerms(), [&](const Term *Part) {
    return Part->Kind == Term::Input || (Part->Op && Source.contains(Part));
  });
}

static std::optional<Outline> peeled(Outline From) {
  const Term &Old = *From.Pattern, &New = *From.Result;
  if (!New.Op || !haveOneHead(*From.Pair, Old, New) ||
      From.patternTerms().contains(&New))
    return std::nullopt;
  // Two casts to one type are one cast between their operands.
  if (const Term &Inner = *Old.Operands[0];
      Old.Op->Kind == Operation::Bitcast && Inner.Op &&
      Inner.Ty != New.Operands[0]->Ty) {
    Term &Cast = From.Pair->newTerm(Term::Apply, Inner.Ty, {});
    Cast.Op = New.Op;
    Cast.Operands = New.Operands;
    From.Pattern = &Inner;
    From.Result = &Cast;
    return From;
  }
  unsigned Differences = 0;
  for (auto [Left, Right] : zip(Old.Operands, New.Operands))
    if (!isSame(*From.Pair, Left, Right)) {
      ++Differences;
      From.Pattern = Left;
      From.Result = Right;
    }
  bool UsesPattern = false;
  forEachTerm(*From.Result,
              [&](const Term &Part) { UsesPattern |= &Part == From.Pattern; });
  if (Differences != 1 || !From.Pattern->Op || UsesPattern ||
      From.Pattern->Ty != From.Result->Ty)
    return std::nullopt;
  return From;
}

Outline trimmed(Outline Whole, function_ref<bool(const Outline &)> IsRight) {
  Outline::Terms Source = Whole.patternTerms();
  auto Accept = [&](const Outline &Tried) {
    if (bindsAll(Tried, Source) && IsRight(Tried))
      Whole = Tried;
  };
  for (std::optional<Outline> Inner = Whole; (Inner = peeled(*Inner));)
    Accept(*Inner);
  for (const Term *Part : reverse(Source))
    if (Part->Op && Part != Whole.Pattern &&
        Whole.patternTerms().contains(Part)) {
      Outline Tried = Whole;
      Tried.Cut.insert(Part);
      Accept(Tried);
    }
  return Whole;
}

static std::optional<uint64_t> constantIndex(const ConcretePair &Pair,
                                             const Term &Index) {
  if (Index.Kind != Term::Lanes || constantLanes(Pair, Index)[0].Kind)
    return std::nullopt;
  return constantLanes(Pair, Index)[0].Bits.getLimitedValue();
}

static bool isMove(const Outline &In, const Term &Part) {
  if (!Part.Op || In.isInput(Part) || In.isScalable(Part) ||
      In.isScalable(*Part.Operands[0]))
    return false;
  StringRef Name = Part.Op->Name;
  return Name == "shuffle" || ((Name == "insert" || Name == "extract") &&
                               constantIndex(*In.Pair, *Part.Operands.back()) <
                                   std::optional<uint64_t>(exampleLength(
                                       *In.Pair, *Part.Operands[0])) &&
                               constantIndex(*In.Pair, *Part.Operands.back()));
}

/// The value and the lane of it that a lane of Part is; null for poison.
static std::pair<const Term *, int64_t> origin(const Outline &In,
                                               const Term &Part, int64_t Lane) {
  if (Part.Kind == Term::Lanes &&
      constantLanes(*In.Pair, Part)[Lane].Kind == LaneValue::Poison)
    return {};
  if (!isMove(In, Part))
    return {&Part, Lane};
  const Term &First = *Part.Operands[0];
  if (Part.Mask) {
    int64_t Entry = (*Part.Mask)[Lane].Number,
            Length = exampleLength(*In.Pair, First);
    if (Entry < 0)
      return {};
    return origin(In, *Part.Operands[Entry / Length], Entry % Length);
  }
  int64_t Index = *constantIndex(*In.Pair, *Part.Operands.back());
  return Part.Operands.size() == 2 ? origin(In, First, Index)
         : Lane == Index           ? origin(In, *Part.Operands[1], 0)
                                   : origin(In, First, Lane);
}

std::optional<Outline> asTraced(Outline Moves, Program &Scope) {
  ConcretePair &Pair = *Moves.Pair;
  Outline::Terms Source = Moves.patternTerms();
  auto OnlyMoves = [&](const Outline::Terms &Parts) {
    return all_of(Parts, [&](const Term *Part) {
      return !Part->Op || Moves.isInput(*Part) || isMove(Moves, *Part);
    });
  };
  if (Moves.growth() >= 0 || !OnlyMoves(Source) ||
      !OnlyMoves(Moves.resultTerms()))
    return std::nullopt;
  SmallVector<std::pair<const Term *, int64_t>> Origins;
  SmallVector<const Term *> Leaves;
  for (unsigned Lane : seq(exampleLength(Pair, *Moves.Pattern)))
    if (const Term *Leaf =
            Origins.emplace_back(origin(Moves, *Moves.Pattern, Lane)).first;
        Leaf && !is_contained(Leaves, Leaf))
      Leaves.push_back(Leaf);
  if (Leaves.empty() || Leaves.size() > 2 ||
      any_of(Leaves, [&](const Term *Leaf) { return !Moves.isInput(*Leaf); }))
    return std::nullopt;
  sortBy(Leaves, [&](const Term *Leaf) {
    return std::tuple(-int(exampleLength(Pair, *Leaf)), !Leaf->Ty.Shape,
                      Leaf->Id);
  });
  BodyBuilder Make(Pair, {});
  if (Type Ty = Leaves[0]->Ty; Leaves.size() == 1) {
    SmallVector<const Expr *> Lanes(
        exampleLength(Pair, *Leaves[0]),
        &Make.literal(Expr::Poison, Ty.Element, APInt()));
    Leaves.push_back(&Make.vector(Ty, Lanes));
  }
  SmallVector<int> Mask;
  for (auto [Leaf, Lane] : Origins)
    Mask.push_back(!Leaf ? -1
                   : Leaf == Leaves[0]
                       ? Lane
                       : Lane + exampleLength(Pair, *Leaves[0]));
  Term &Traced = Pair.newTerm(Term::Apply, Moves.Pattern->Ty, {});
  Traced.Op = Scope.operationsNamed("traced")[0];
  Traced.Operands.assign(Leaves);
  Traced.Mask = &Make.mask(Mask);
  Moves.Pattern = &Traced;
  return bindsAll(Moves, Source) ? std::optional(Moves) : std::nullopt;
}

} // namespace lanefold
