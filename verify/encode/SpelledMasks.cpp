// The part of Encoder that reads a mask from a guard such as
// `all(m[i] == n - 1 - i for i in lanes(m))`. Lanes that the guard makes equal
// are then one term, and Z3 need not find that out for each.

#include "verify/encode/Encoder.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

static const Expr &unnamed(const Expr &Part) {
  const Expr *Inner = &Part;
  while (Inner->Kind == Expr::Named)
    Inner = &(*Inner)[0];
  return *Inner;
}

/// Calls Visit on each part that must hold for Condition to hold.
static void forEachConjunct(const Expr &Condition,
                            function_ref<void(const Expr &)> Visit) {
  const Expr &Part = unnamed(Condition);
  if (Part.Kind != Expr::And)
    return Visit(Part);
  for (const Expr *Side : Part.Operands)
    forEachConjunct(*Side, Visit);
}

/// The mask of which Part is an entry, or null.
static const Expr *maskRead(const Expr &Part) {
  const Expr &Read = unnamed(Part);
  return Read.Kind == Expr::At && unnamed(Read[0]).Kind == Expr::Mask
             ? &unnamed(Read[0])
             : nullptr;
}

Smt Encoder::appliesWithMasksSpelled() {
  Smt AsMatched = applies();
  SmallDenseMap<int64_t, SpelledMask> Found;
  auto Consider = [&](const Expr &Loop, const Expr &Entry, const Expr &Value) {
    const Expr *Mask = maskRead(Entry);
    auto IsPosition = [&](const Expr &Part) {
      return Part.Kind == Expr::Variable && Part.Number == Loop.Number;
    };
    // Grounding.h finds its instances by the entries of masks, and needs none
    // only for a splat.
    if (!Mask ||
        (How.Level == Elements::Symbolic && anyExpr(Value, IsPosition)))
      return;
    Frame Top = ruleFrame();
    if (IsPosition(unnamed(unnamed(Entry)[1])) &&
        evaluate(Loop[0], Top).Bits.is(count(*Mask, Top)))
      Found.try_emplace(Mask->Number, SpelledMask{&Loop, &Value});
  };
  for (const Step &Done : Encoded.Steps)
    if (Done.Kind == Step::Guard)
      forEachConjunct(*Done.Value, [&](const Expr &Loop) {
        if (Loop.Kind == Expr::All)
          forEachConjunct(Loop[1], [&](const Expr &Test) {
            if (Test.Kind == Expr::Equal) {
              Consider(Loop, Test[0], Test[1]);
              Consider(Loop, Test[1], Test[0]);
            }
          });
      });
  SpelledMasks = std::move(Found);
  return AsMatched;
}

/// Nothing depends on an entry past the end, so the formula serves there too.
Smt Encoder::spelledEntry(int64_t Mask, Smt Position) {
  auto [Loop, Value] = SpelledMasks.lookup(Mask);
  SaveAndRestore AsMatched(SpelledMasks, decltype(SpelledMasks)());
  Frame Top = ruleFrame();
  Top.Loops[Loop->Number] = Position;
  Smt Entry = evaluate(*Value, Top).Bits;
  // From this Z3 learns that the formula is within the mask's bound.
  if (Quantified.empty() && (!maskRead(*Value) || !Position.isNumeral()))
    Axioms.push_back(!within(Position, evaluate((*Loop)[0], Top).Bits) ||
                     equal(maskEntry(Mask, Position), Entry));
  return Entry;
}

} // namespace lanefold
