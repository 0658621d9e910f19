#include "grammar/lower/RuleChecks.h"

#include "grammar/ir/Memory.h"
#include "grammar/lower/MemoryChecks.h"
#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace llvm;

namespace lanefold {

static void checkPatternSize(const Rule &Checked) {
  unsigned Operations = 0;
  uint64_t Orders = 1;
  forEachTerm(*Checked.Pattern, [&](const Term &Part) {
    if (Part.Kind != Term::Apply)
      return;
    if (++Operations > limits::PatternOperations)
      fail(Checked.Pattern->Where, "pattern has more than " +
                                       Twine(limits::PatternOperations) +
                                       " operations");
    Orders <<= Part.Op->Commutative;
  });
  if (Orders > limits::CommutedPatterns)
    fail(Checked.Pattern->Where, "pattern can be commuted in more than " +
                                     Twine(limits::CommutedPatterns) + " ways");
}

static bool isPhi(const Term *Part) {
  return Part->Op && Part->Op->Kind == Operation::Phi;
}

/// The result under its `phi` is built on each edge, where no phi is.
static void checkRecurrence(const Rule &Checked) {
  const Term &Result = *Checked.Result;
  if (!isPhi(&Result) || Result.InPattern)
    fail(Result.Where, "a rule with 'phi' as an operand moves that operation "
                       "into the phi, so its result must be a new 'phi(...)'");
  forEachTerm(*Result.Operands[0], [](const Term &Part) {
    if (isPhi(&Part))
      fail(Part.Where, "this 'phi' cannot be used under the new one");
  });
  if (Checked.Demanding || Checked.OnTrial || accessesMemory(Checked))
    fail(Checked.Pattern->Where, "a rule on 'phi' cannot be 'try', 'tree' or "
                                 "'demanding', and cannot load or store");
}

static void checkBuiltins(const Rule &Checked) {
  const Term &Root = *Checked.Pattern;
  bool IsRecurrence =
      Root.Op->Kind == Operation::Ordinary && any_of(Root.Operands, isPhi);
  if (IsRecurrence)
    checkRecurrence(Checked);
  forEachTerm(Root, [&](const Term &Part) {
    if (Part.Kind != Term::Apply)
      return;
    Operation::Builtin Builtin = Part.Op->Kind;
    if ((Builtin == Operation::Traced || Builtin == Operation::Phi) &&
        &Part != &Root &&
        !(IsRecurrence && isPhi(&Part) && is_contained(Root.Operands, &Part)))
      fail(Part.Where,
           "'" + Part.Op->Name + "' must be the outermost part of a pattern");
  });
  bool ThroughPhi = Root.Op->Kind == Operation::Phi;
  if (Checked.Spreads && (ThroughPhi || Root.Op->Kind == Operation::Traced ||
                          Checked.Demanding || Checked.Canonical))
    fail(Root.Where, "a 'tree' rule cannot be 'canonical' or 'demanding', or "
                     "match 'phi' or 'traced'");
  if (ThroughPhi && (Checked.Demanding || Checked.OnTrial))
    fail(Root.Where, "a rule on 'phi' cannot be 'try' or 'demanding'");
  forEachTerm(*Checked.Result, [&](const Term &Part) {
    if (&Part == &Root)
      fail(Checked.ResultWhere,
           "the result cannot use the value that it replaces");
    if (Part.Kind != Term::Apply || Part.InPattern)
      return;
    if (Part.Op->Kind == Operation::Traced)
      fail(Part.Where, "'traced' can be matched, but not built");
    if (Part.Op->Kind != Operation::Phi || IsRecurrence)
      return;
    if (!ThroughPhi)
      fail(Part.Where, "only a rule that matches 'phi' can build one");
    if (!Part.Operands[0]->InPattern)
      fail(Part.Where, "a new 'phi' can only merge values from the pattern");
  });
}

namespace {

/// Every type must be known to the matcher by the time that it is needed.
class TypeOrder {
public:
  explicit TypeOrder(const Rule &Checked)
      : Shapes(Checked.Shapes.size()), Elements(Checked.Elements.size()) {
    for (auto [Id, Shape] : enumerate(Checked.Shapes))
      Shapes[Id] = Shape.Known;
    for (auto [Id, Element] : enumerate(Checked.Elements))
      Elements[Id] = Element.Known.has_value();
    forEachTerm(*Checked.Pattern, [&](const Term &Part) {
      Shapes.set(Part.Ty.Shape);
      Elements.set(Part.Ty.Element);
    });
    forEachTerm(*Checked.Pattern, [&](const Term &Part) {
      if (Part.Value)
        check(*Part.Value);
    });
    for (const Step &Next : Checked.Steps) {
      check(*Next.Value);
      if (Next.Kind == Step::DefineShape)
        Shapes.set(Next.Variable);
      else if (Next.Kind == Step::DefineWidth)
        Elements.set(Next.Variable);
    }
    forEachTerm(*Checked.Result, [&](const Term &Part) {
      if (!Shapes[Part.Ty.Shape] || !Elements[Part.Ty.Element])
        unknown(Part.Where);
      for (const Expr *Computed : {Part.Value, Part.Mask})
        if (Computed)
          check(*Computed);
    });
  }

private:
  void check(const Expr &Root) const {
    anyExpr(Root, [&](const Expr &Part) {
      if (!Shapes[Part.Shape] || !Elements[Part.Element])
        unknown(Part.Where);
      return false;
    });
  }
  [[noreturn]] static void unknown(StringRef At) {
    fail(At, "the pattern does not settle the type of this; add one, as in "
             "'value: <n x T>' or 'lane: i32'");
  }

  SmallBitVector Shapes, Elements;
};

} // namespace

void checkRule(const Rule &Checked) {
  checkPatternSize(Checked);
  checkBuiltins(Checked);
  checkAccesses(Checked);
  TypeOrder Order(Checked);
}

} // namespace lanefold
