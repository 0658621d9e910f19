#include "verify/smt/Grounding.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

void Grounding::add(Smt Term, Polarity Wanted) {
  uint8_t Before = Seen.lookup(Term.id());
  SaveAndRestore Deeper(Depth, Depth + 1);
  if ((Before & Wanted) == Wanted || Depth > DeepestTerm)
    return;
  Seen[Term.id()] = Before | Wanted;
  if (Term.isBinder()) {
    if (!Before)
      addQuantifier(Term);
    return;
  }
  bool IsUnknown = Term.applies(Z3_OP_UNINTERPRETED);
  for (auto [Position, Part] : enumerate(Term.arguments())) {
    bool Keeps = Term.applies(Z3_OP_AND) || Term.applies(Z3_OP_OR) ||
                 (Position && Term.applies(Z3_OP_ITE));
    add(Part, Keeps ? Wanted
              : Term.applies(Z3_OP_NOT) && Wanted != Either
                  ? static_cast<Polarity>(Either ^ Wanted)
                  : Either);
    if (IsUnknown && !Before && Part.sort() == Z.integerSort()) {
      Arguments[{Term.function(), Position}].push_back(Part);
      if (!Part.isNumeral())
        Positions.push_back(Part);
    }
  }
}

void Grounding::addQuantifier(Smt Whole) {
  Z3_context C = Whole.context();
  if (!Z3_is_quantifier_forall(C, Whole) ||
      Z3_get_quantifier_num_bound(C, Whole) != 1 ||
      Z3_get_quantifier_bound_sort(C, Whole, 0) != Z.integerSort())
    return;
  Quantifier &New = Quantifiers.emplace_back();
  New.Whole = Whole;
  New.Variable = Z.fresh(Z.integerSort());
  New.Body = Whole.at(New.Variable);

  enum : uint8_t { HasVariable = 1, HasInnerVariable = 2 };
  DenseMap<unsigned, uint8_t> Contents;
  auto Scan = [&](auto &Self, Smt Term) -> uint8_t {
    if (Term.is(New.Variable))
      return HasVariable;
    if (auto Known = Contents.find(Term.id()); Known != Contents.end())
      return Known->second;
    uint8_t Found = 0;
    if (Term.isBinder())
      Found = Self(Self, Term.with(Z3_get_quantifier_body(C, Term)));
    else if (!Z3_is_app(C, Term))
      Found = HasInnerVariable;
    else
      for (auto [Position, Part] : enumerate(Term.arguments())) {
        uint8_t InPart = Self(Self, Part);
        if (InPart == HasVariable && Part.sort() == Z.integerSort() &&
            Term.applies(Z3_OP_UNINTERPRETED))
          New.Triggers.push_back({{Term.function(), Position}, Part});
        Found |= InPart;
      }
    return Contents[Term.id()] = Found;
  };
  Scan(Scan, New.Body);
  auto IsIndirect = [&](const auto &Trigger) {
    return !Trigger.second.is(New.Variable);
  };
  if (!all_of(New.Triggers, IsIndirect))
    erase_if(New.Triggers, IsIndirect);
}

/// The values of Variable at which Argument may be Wanted.
static void solveFor(Smt Variable, Smt Argument, Smt Wanted,
                     SmallVectorImpl<Smt> &Values) {
  if (Argument.is(Variable))
    return Values.push_back(Wanted);
  SmallVector<Smt, 3> Parts = Argument.arguments();
  if (Parts.size() != 2)
    return;
  for (unsigned Side : {0, 1}) {
    Smt Part = Parts[Side], Other = Parts[1 - Side];
    if (!substitute(Other, Variable, Wanted).is(Other))
      continue;
    if (Argument.applies(Z3_OP_ADD))
      solveFor(Variable, Part, Wanted - Other, Values);
    else if (Argument.applies(Z3_OP_SUB))
      solveFor(Variable, Part, Side ? Other - Wanted : Wanted + Other, Values);
    else if (Argument.applies(Z3_OP_MUL))
      solveFor(Variable, Part, Wanted / Other, Values);
  }
}

SmallVector<Smt> Grounding::candidates(const Quantifier &Open) const {
  SmallVector<Smt> Values;
  if (Open.Triggers.empty()) {
    Values.push_back(Z.integer(0));
    append_range(Values, Positions);
  }
  for (const auto &[Where, Argument] : Open.Triggers)
    for (Smt Given : Arguments.lookup(Where))
      solveFor(Open.Variable, Argument, Given, Values);
  return Values;
}

SmallVector<Smt> Grounding::instantiate() {
  constexpr unsigned MostInstances = 160, MostForOne = 24;
  SmallVector<Smt> Facts;
  // A witness that is only made here is there for the instances below.
  for (size_t Next = 0; Next < Quantifiers.size(); ++Next) {
    Quantifier &Open = Quantifiers[Next];
    if (!helps(Open.Whole, False) || std::exchange(Open.HasWitness, true))
      continue;
    Positions.push_back(Open.Variable);
    Facts.push_back(Open.Whole || !Open.Body);
    add(Open.Body, False);
  }
  SmallVector<Smt> Bodies;
  for (Quantifier &Open : Quantifiers)
    if (helps(Open.Whole, True))
      for (Smt Value : candidates(Open))
        if (Instances < MostInstances && Open.Tried.size() < MostForOne &&
            Open.Tried.insert(Value.id()).second) {
          ++Instances;
          Facts.push_back(!Open.Whole ||
                          Bodies.emplace_back(Open.Whole.at(Value)));
        }
  for (Smt Body : Bodies)
    add(Body, True);
  return Facts;
}

} // namespace lanefold
