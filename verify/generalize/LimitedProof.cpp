#include "verify/generalize/LimitedProof.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

LimitedProof::LimitedProof(const Sketch &Outlined, const Rule &Typed,
                           const Match &Example, const Vocabulary &Words,
                           DraftScope Scope)
    : Outlined(Outlined), Scope(Scope), Reduces(hasFold(Typed)) {
  for (auto [Element, Variable] : enumerate(Typed.Elements)) {
    int Like = Words.like(Element);
    if (Like < 0 || Variable.Known)
      continue;
    const Term *Part = Outlined.termNamed(Typed.Terms[Like]->Name);
    if (Part && !Outlined.isIndex(*Part))
      Widths.emplace_back(Typed.Terms[Like]->Name,
                          Example.Terms[Like].Element.Bits);
  }
  for (const Formula *Length : Words.Domains)
    Lengths.emplace_back(print(*Length),
                         Words.evaluate(*Length, Example, 0).Number);
}

Wording LimitedProof::limited(Wording With, TypeLimits Within) const {
  std::vector<std::string> Guards;
  for (const auto &[Name, Seen] : Widths) {
    const Term *Part = Outlined.termNamed(Name);
    // A constant may have become a literal, which has no name.
    if (With.Operands.contains(Part) ||
        is_contained(With.FixedElements, Part) ||
        Within.Widths == TypeLimits::Any)
      continue;
    if (Within.Widths == TypeLimits::AsExample || Seen == 1) {
      With.FixedElements.push_back(Part);
      continue;
    }
    // Each width that is open on its own multiplies the proofs.
    const auto *Alike = find_if(Widths, [&, Seen = Seen](const auto &Other) {
      return Other.second == Seen &&
             !With.Operands.contains(Outlined.termNamed(Other.first));
    });
    if (Widths.size() > 2 && Alike->first != Name) {
      Guards.push_back("bits(" + Name + ") == bits(" + Alike->first + ")");
      continue;
    }
    std::set<int64_t> Allowed{8, 16, 32, Seen};
    // A wide lane is made of several narrow ones.
    if (Within.Widths == TypeLimits::Common ||
        any_of(Widths, [Seen = Seen](const auto &Other) {
          return Other.second > 1 && Other.second < Seen;
        }))
      Allowed.insert(64);
    SmallVector<std::string> Sides;
    for (int64_t Bits : Allowed)
      Sides.push_back("bits(" + Name + ") == " + itostr(Bits));
    Guards.push_back(join(Sides, " or "));
  }
  for (const auto &[Length, Seen] : Lengths)
    if (Within.Lengths == TypeLimits::AsExample)
      With.FixedLengths.push_back(
          Outlined.termNamed(StringRef(Length).drop_front(4).drop_back()));
    else if (Within.Lengths != TypeLimits::Any && Reduces)
      Guards.push_back(
          Length + " <= " +
          itostr(std::max<int64_t>(
              Seen, Within.Lengths == TypeLimits::Small ? 8 : 16)));
  With.Guards.insert(With.Guards.begin(), Guards.begin(), Guards.end());
  return With;
}

bool LimitedProof::attempt(const Wording &With, TypeLimits Within,
                           TimeBudget Until) {
  Wording Narrowed = limited(With, Within);
  auto Next = std::make_unique<Draft>(Outlined.write(Narrowed), Scope);
  bool WasProved = Last.Found.Kind == Verdict::Proved;
  if (Last.Found.Kind == Verdict::Wrong ||
      (Written && Written->Text == Next->Text))
    return WasProved;
  Draft::Judgement Judged = Next->prove(Until);
  if (WasProved && Judged.Found.Kind != Verdict::Proved)
    return false;
  Last = std::move(Judged);
  Written = std::move(Next);
  Limited = std::move(Narrowed);
  Limits = Within;
  return Last.Found.Kind == Verdict::Proved;
}

Draft::Judgement LimitedProof::prove(const Wording &With, TimeBudget Until) {
  using enum TypeLimits::Reach;
  Last = {};
  Written = nullptr;
  if (attempt(With, {Any, Any}, Until.share(20)))
    return Last;
  // Each step outwards takes a few times as long as the one before.
  auto HasTime = [&](double Factor) {
    return Last.Found.Milliseconds * Factor < Until.left().count();
  };
  if (attempt(With, {Small, Small}, Until.share(55))) {
    if (HasTime(3) && attempt(With, {Common, Common}, Until.share(60)) &&
        HasTime(6))
      attempt(With, {Any, Any}, Until.share(60));
    return Last;
  }
  if (!attempt(With, {AsExample, Small}, Until.share(45)) &&
      !attempt(With, {Small, AsExample}, Until.share(45)))
    attempt(With, {AsExample, AsExample}, Until.share(70));
  return Last;
}

} // namespace lanefold
