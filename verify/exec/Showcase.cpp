#include "verify/exec/Showcase.h"

#include "verify/exec/Sample.h"
#include "verify/generalize/Draft.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

bool readsPoison(const ConcretePair &Pair, const Term &Masked,
                 const Expr &Entry) {
  const Term &Last = *Masked.Operands.back();
  return Entry.Number < 0 ||
         (Entry.Number >= Pair.Shapes[Masked.Operands[0]->Ty.Shape].Known &&
          Last.Value && Last.Value->isList() &&
          (*Last.Value)[0].Kind == Expr::Poison);
}

/// The lanes of masks and constants that are poison, but for `poison` itself.
unsigned poisonLanes(const ConcretePair &Pair) {
  unsigned Count = 0;
  forEachTerm(*Pair.Pattern, [&](const Term &Part) {
    const Expr *List = Part.Mask ? Part.Mask : Part.Value;
    if (!List)
      return;
    size_t Holes = count_if(List->Operands, [&](const Expr *Lane) {
      return Part.Mask ? readsPoison(Pair, Part, *Lane)
                       : Lane->Kind != Expr::BitsLiteral;
    });
    Count += Holes < List->Operands.size() ? Holes : 0;
  });
  return Count;
}

/// How far Pair is from what a person would write.
unsigned oddness(const ConcretePair &Pair, bool WantsPoison) {
  unsigned Sum = (poisonLanes(Pair) > 0) != WantsPoison ? 100 : 0;
  forEachTerm(*Pair.Pattern, [&](const Term &Part) {
    const ShapeVariable &Shape = Pair.Shapes[Part.Ty.Shape];
    unsigned Bits = Pair.Elements[Part.Ty.Element].Known->Bits;
    Sum += (Shape.Known == 1   ? 3
            : Shape.Known == 2 ? 1
                               : Shape.Known / 8) +
           (Bits < 8 || Bits > 64) + !isPowerOf2_32(Bits) +
           !isPowerOf2_32(Shape.Known);
    if (Part.Mask && all_of(Part.Mask->Operands, [&](const Expr *Entry) {
          return readsPoison(Pair, Part, *Entry);
        }))
      Sum += 200;
  });
  return Sum;
}

using TermMap = DenseMap<const Term *, Term *>;

/// The term of Pair that each term of General became.
TermMap counterparts(const Rule &General, ConcretePair &Pair) {
  TermMap Found;
  SmallVector<std::pair<const Term *, const Term *>> Unread{
      {General.Pattern, Pair.Pattern}, {General.Result, Pair.Result}};
  while (!Unread.empty())
    if (auto [From, To] = Unread.pop_back_val();
        Found.try_emplace(From, Pair.Terms[To->Id].get()).second)
      for (auto [Next, Same] : zip(From->Operands, To->Operands))
        Unread.emplace_back(Next, Same);
  return Found;
}

/// Gives the pattern the flags that it asks for and Extra, and the result what
/// follows from those. Returns whether Extra made a difference.
bool setFlags(const Rule &General, ConcretePair &Pair, unsigned Extra) {
  TermMap Terms = counterparts(General, Pair);
  bool Differs = false;
  for (auto [From, To] : Terms)
    if (From->Op && From->InPattern) {
      To->Flags = From->Flags | (From->Op->Flags & Extra);
      Differs |= To->Flags != From->Flags;
    }
  for (auto [From, To] : Terms)
    if (From->Op && !From->InPattern) {
      unsigned Inherited = From->Inherited;
      for (const Term *Source : From->FlagsFrom)
        Inherited &= Terms[Source]->Flags;
      To->Flags = From->Flags | Inherited;
    }
  return Differs;
}

void collectConjuncts(const Syntax &Test,
                      SmallVectorImpl<const Syntax *> &Into) {
  if (Test.Kind != Syntax::Binary || Test.Text != "and")
    return Into.push_back(&Test);
  for (const Syntax &Side : Test.Children)
    collectConjuncts(Side, Into);
}

class Showcase {
public:
  Showcase(const ProvedRule &Shown, Program &Scope, bool LittleEndian)
      : Shown(Shown), First(*Shown.Instances[0].first),
        Assumed(Shown.Instances[0].second), Scope(Scope),
        LittleEndian(LittleEndian) {}

  std::vector<ShownCase> run() {
    if (First.Pattern->Op->Kind == Operation::Phi) {
      skip("it matches a phi, which no pair can show");
      return Cases;
    }
    for (const auto &[Instance, Proved] : Shown.Instances) {
      std::string Suffix;
      for (const auto &[Variable, Op] : Instance->Choices)
        Suffix += "_" + Op->Name.str();
      add(Suffix, "", draw(*Instance, Proved.Cases));
    }
    if (Cases.empty()) {
      skip("no IR with this byte order was found that it applies to");
      return Cases;
    }
    addCommuted();
    addShared();
    if (auto Pair = draw(First, Assumed.Cases, /*WantsPoison=*/true);
        Pair && poisonLanes(*Pair))
      add("_poison", "With poison or undef lanes.", Pair);
    if (auto Pair = plain(); Pair && setFlags(First, *Pair, ~LooseFlags))
      add("_flags", "The result keeps only the flags that are proved.", Pair);
    addMissingFlags();
    addBrokenGuards();
    return Cases;
  }

private:
  /// The same for the same arguments, so that cases differ only in their point.
  std::shared_ptr<ConcretePair> draw(const Rule &General,
                                     ArrayRef<Typing> Types,
                                     bool WantsPoison = false) const {
    constexpr unsigned Draws = 10, MostDraws = 30, Acceptable = 50;
    Random Rng(1, First.Name);
    std::shared_ptr<ConcretePair> Best;
    unsigned Least = UINT_MAX;
    for (unsigned Draw = 0;
         Least && Draw < (Least < Acceptable ? Draws : MostDraws); ++Draw) {
      std::unique_ptr<ConcretePair> Pair = sample(General, Types, Rng);
      if (!Pair && Draw >= 2 && !Best)
        break;
      if (!Pair || Pair->LittleEndian != LittleEndian ||
          oddness(*Pair, WantsPoison) >= Least)
        continue;
      Least = oddness(*Pair, WantsPoison);
      Best = std::move(Pair);
      setFlags(General, *Best, 0);
    }
    return Best;
  }

  std::shared_ptr<ConcretePair> plain() const {
    return draw(First, Assumed.Cases);
  }

  ShownCase *add(const Twine &Suffix, const Twine &Comment,
                 std::shared_ptr<ConcretePair> Pair, bool Folds = true) {
    if (!Pair)
      return nullptr;
    std::string Base = (First.Name + Suffix).str(), Name = Base;
    for (unsigned Number = 2;
         any_of(Cases, [&](const ShownCase &Old) { return Old.Name == Name; });
         ++Number)
      Name = Base + "_" + utostr(Number);
    return &Cases.emplace_back(
        ShownCase{Name, Comment.str(), std::move(Pair), Folds});
  }

  void skip(const Twine &Why) {
    Cases.push_back(
        {"", ("No test for '" + First.Name + "': " + Why + ".").str()});
  }

  void addCommuted() {
    forEachTerm(*First.Pattern, [&](const Term &Part) {
      // LLVM moves a constant to the right before any fold sees it.
      if (!Part.Op || !Part.Op->Commutative ||
          Part.Operands[0] == Part.Operands[1] ||
          any_of(ArrayRef(Part.Operands).take_front(2),
                 [](const Term *Operand) {
                   return Operand->Kind == Term::Constant ||
                          Operand->Kind == Term::Lanes;
                 }))
        return;
      if (auto Pair = plain()) {
        Term &Swapped = *counterparts(First, *Pair)[&Part];
        std::swap(Swapped.Operands[0], Swapped.Operands[1]);
        add("_commuted",
            "With the operands of the '" + Part.Op->Name + "' swapped.", Pair);
      }
    });
  }

  void addShared() {
    unsigned Old = 0, New = 0;
    forEachTerm(*First.Pattern,
                [&](const Term &Part) { Old += Part.Op != nullptr; });
    forEachTerm(*First.Result,
                [&](const Term &Part) { New += Part.Op && !Part.InPattern; });
    bool IsProved = none_of(Assumed.Assumptions, [](const Assumption &Made) {
      return Made.Kind == Assumption::Unshared;
    });
    if (Old > 1)
      if (ShownCase *Case =
              add("_multi_use",
                  !IsProved ? "The fold is proved only if nothing else "
                              "uses these values."
                  : New > 1 ? "With other uses, the fold would add "
                              "instructions."
                            : "Other uses do not stop the fold.",
                  plain(), IsProved && New <= 1))
        Case->IsShared = true;
  }

  void addMissingFlags() {
    forEachTerm(*First.Pattern, [&](const Term &Part) {
      for (StringRef Flag : flagNames(Part.Flags))
        if (auto Pair = plain()) {
          counterparts(First, *Pair)[&Part]->Flags &= ~flagsNamed(Flag);
          add("_negative_no_" + Flag,
              "Negative test: the '" + Part.Op->Name + "' lacks " + Flag + ".",
              Pair, false);
        }
    });
  }

  void addBrokenGuards() {
    const RuleDeclaration &Declared = declarationOf(First, Scope);
    SmallVector<const Syntax *> Guards;
    for (const Syntax &Part : Declared.Tree->Children)
      if (Part.Kind == Syntax::Item && Part.Text == "if")
        collectConjuncts(Part[0], Guards);
    for (const Syntax *Guard : Guards) {
      SmallVector<StringRef> Words;
      SplitString(Guard->Span, Words);
      std::string Text = join(Words, " ");
      if (!addBroken(Declared, *Guard, Guards, Text))
        Cases.push_back(
            {"", "No negative test for '" + Text +
                     "': no function of this module fails just that."});
    }
  }

  /// The guards after the one that fails should hold, but may depend on it.
  bool addBroken(const RuleDeclaration &Declared, const Syntax &Broken,
                 ArrayRef<const Syntax *> Guards, StringRef Text) {
    if (Text.contains("has_feature"))
      return false;
    std::vector<TextChange> Edits{
        {Broken.Span, ("not (" + Broken.Span + ")").str()}};
    for (bool KeepsRest : {true, false}) {
      for (const Syntax *Later : Guards)
        if (!KeepsRest && Later->Span.begin() > Broken.Span.begin())
          Edits.push_back({Later->Span, "true"});
      auto Negated = std::make_shared<Draft>(edited(Declared.Tree->Span, Edits),
                                             DraftScope{Scope, *Declared.File});
      if (!*Negated)
        continue;
      const Rule &General = *Negated->Instances[0];
      // The pair's names point into the draft.
      if (std::shared_ptr<ConcretePair> Pair =
              draw(General, Typing::of(General)))
        return add("_negative", "Negative test: '" + Text + "' does not hold.",
                   {Pair.get(), [Pair, Negated](ConcretePair *) {}}, false);
    }
    return false;
  }

  const ProvedRule &Shown;
  const Rule &First;
  const ProofContract &Assumed;
  Program &Scope;
  bool LittleEndian;
  std::vector<ShownCase> Cases;
};

} // namespace

std::vector<ShownCase> showcase(const ProvedRule &Shown, Program &Scope,
                                bool LittleEndian) {
  return Showcase(Shown, Scope, LittleEndian).run();
}

} // namespace lanefold
