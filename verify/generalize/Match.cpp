#include "verify/generalize/Match.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace lanefold {

std::vector<LaneValue> constantLanes(const ConcretePair &Pair,
                                     const Term &Constant) {
  APInt Zero = APInt::getZero(Pair.Elements[Constant.Ty.Element].Known->Bits);
  std::vector<LaneValue> Lanes;
  const Expr &Value = *Constant.Value;
  for (unsigned Position : seq(exampleLength(Pair, Constant))) {
    const Expr *Lane = Value.isList() ? &Value[Position] : &Value;
    Lanes.push_back(
        Lane->Kind == Expr::Poison  ? LaneValue{LaneValue::Poison, Zero}
        : Lane->Kind == Expr::Undef ? LaneValue{LaneValue::Undef, Zero}
                                    : LaneValue{.Bits = Lane->Bits});
  }
  return Lanes;
}

Match Match::blank(const Rule &Matched) {
  Match New;
  New.Terms.resize(count_if(Matched.Terms, [&](const auto &Part) {
    return isMatched(Matched, *Part);
  }));
  New.Masks.resize(Matched.Masks.size());
  return New;
}

Match Match::read(const Rule &Matched, const ConcretePair &Pair,
                  const Term &Root) {
  Match New = blank(Matched);
  DenseMap<const Term *, unsigned> Ids;
  DenseSet<const Term *> Seen;
  SmallVector<std::pair<const Term *, const Term *>> Unread{
      {Matched.Pattern, &Root}};
  while (!Unread.empty()) {
    auto [General, Concrete] = Unread.pop_back_val();
    if (!Seen.insert(General).second)
      continue;
    Ids[Concrete] = General->Id;
    MatchedTerm &Part = New.Terms[General->Id];
    Part.Length = exampleLength(Pair, *Concrete);
    Part.Element = *Pair.Elements[Concrete->Ty.Element].Known;
    // In a counterexample an integer may stand for a pointer.
    if (Matched.Elements[General->Ty.Element].Kinds == PointerKind)
      Part.Element.Kind = Scalar::Pointer;
    Part.Dereferenceable =
        Pair.Layout.Pointers.lookup(Concrete).Dereferenceable;
    if (General->Kind == Term::Constant || General->Kind == Term::ConstantIndex)
      Part.Lanes = constantLanes(Pair, *Concrete);
    if (General->Kind == Term::ConstantIndex)
      Part.Lanes[0].Bits = Part.Lanes[0].Bits.zextOrTrunc(64);
    if (General->Mask) {
      std::vector<int64_t> &Mask = New.Masks[General->Mask->Number];
      Mask.clear();
      for (const Expr *Entry : Concrete->Mask->Operands)
        Mask.push_back(Entry->Number);
    }
    for (auto [From, To] : zip(General->Operands, Concrete->Operands))
      Unread.emplace_back(From, To);
  }
  for (const Step &Promise : Pair.Steps) {
    const Expr &Knows = *Promise.Value;
    if (Knows.Kind != Expr::Knows || !Ids.contains(Knows.Subject) ||
        Facts[Knows.Number].Yields != Sort::Boolean)
      continue;
    MatchedTerm &Part = New.Terms[Ids[Knows.Subject]];
    Part.Facts |= 1U << Knows.Number;
    if (!Knows.Operands.empty())
      Part.Bound = Knows[0].Number;
  }
  New.Demanded.assign(Pair.Demanded.begin(), Pair.Demanded.end());
  New.LittleEndian = Pair.LittleEndian;
  return New;
}

unsigned Match::size(Parameter Part) const {
  return Part.Kind == Parameter::Mask     ? Masks[Part.Owner].size()
         : Part.Kind == Parameter::Demand ? Demanded.size()
                                          : Terms[Part.Owner].Lanes.size();
}

int64_t Match::get(Cell At) const {
  if (At.In.Kind == Parameter::Mask)
    return Masks[At.In.Owner][At.Position];
  if (At.In.Kind == Parameter::Demand)
    return Demanded[At.Position];
  return Datum::of(Terms[At.In.Owner].Lanes[At.Position]).Number;
}

void Match::set(Cell At, int64_t Number) {
  if (At.In.Kind == Parameter::Mask) {
    Masks[At.In.Owner][At.Position] = Number;
  } else if (At.In.Kind == Parameter::Demand) {
    Demanded[At.Position] = Number & 1;
  } else {
    MatchedTerm &Part = Terms[At.In.Owner];
    APInt Bits(64, Number, true);
    Part.Lanes[At.Position] = {.Bits =
                                   At.In.Kind == Parameter::Index
                                       ? Bits
                                       : Bits.sextOrTrunc(Part.Element.Bits)};
  }
}

unsigned Match::longest() const {
  unsigned Longest = 0;
  for (const MatchedTerm &Part : Terms)
    Longest = std::max(Longest, Part.Length);
  return Longest;
}

bool Match::hasUndefLane() const {
  return any_of(Terms, [](const MatchedTerm &Part) {
    return any_of(Part.Lanes, [](const LaneValue &Lane) {
      return Lane.Kind == LaneValue::Undef;
    });
  });
}

Typing Match::typing(const Rule &Matched) const {
  Typing Types = Typing::of(Matched);
  for (auto [Part, Found] : zip(Matched.Terms, Terms)) {
    Types.Lengths[Part->Ty.Shape] = Found.Length;
    if (Part->Kind != Term::ConstantIndex)
      Types.Elements[Part->Ty.Element] = Found.Element;
  }
  return Types;
}

hash_code Match::hash() const {
  hash_code Hash =
      hash_combine(Instance, LittleEndian, hash_combine_range(Demanded));
  for (const std::vector<int64_t> &Mask : Masks)
    Hash = hash_combine(Hash, hash_combine_range(Mask));
  for (const MatchedTerm &Part : Terms) {
    Hash = hash_combine(Hash, Part.Length, Part.Element.Bits, Part.Facts,
                        Part.Bound, Part.Dereferenceable);
    for (const LaneValue &Lane : Part.Lanes)
      Hash = hash_combine(Hash, Lane.Kind, Lane.Bits);
  }
  return Hash;
}

SmallVector<Parameter> parameters(const Rule &Matched) {
  SmallVector<Parameter> All;
  for (const std::unique_ptr<Term> &Part : Matched.Terms)
    if (Part->Kind == Term::ConstantIndex)
      All.push_back({Parameter::Index, Part->Id});
  for (unsigned Mask = 0; Mask < Matched.Masks.size(); ++Mask)
    All.push_back({Parameter::Mask, Mask});
  for (const std::unique_ptr<Term> &Part : Matched.Terms)
    if (Part->Kind == Term::Constant)
      All.push_back({Parameter::Constant, Part->Id});
  if (Matched.Demanding)
    All.push_back({Parameter::Demand});
  return All;
}

} // namespace lanefold
