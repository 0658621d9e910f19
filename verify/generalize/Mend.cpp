#include "verify/generalize/Mend.h"

#include "verify/generalize/GuardSearch.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// The author asked for no guard at all, so a weak one is worth some length.
constexpr Preferences Taste{0.012, 0.2};

void forEachPart(const Syntax &Tree, function_ref<void(const Syntax &)> Visit) {
  Visit(Tree);
  for (const Syntax &Part : Tree.Children)
    forEachPart(Part, Visit);
}

class Mender {
public:
  Mender(const RuleDeclaration &Declared, const Rule &Wrong, Match Failure,
         Program &Rules, TimeBudget Until)
      : Tree(*Declared.Tree), Wrong(Wrong), Failure(std::move(Failure)),
        Scope{Rules, *Declared.File}, Until(Until) {
    for (auto [Position, Instance] : enumerate(Declared.Instances))
      if (Instance.get() == &Wrong)
        Suspect = Position;
      else if (haveOneLayout(Wrong, *Instance))
        Alike.push_back(Instance.get());
  }

  std::vector<Offer> run() {
    offerFlags();
    // What an undef lane of a constant does is often too hard to prove.
    bool HasConstant = any_of(parameters(Wrong), [](Parameter Part) {
      return Part.Kind == Parameter::Constant;
    });
    if (!offerGuard(/*ShunsUndef=*/false, Until.share(HasConstant ? 50 : 90)) &&
        HasConstant)
      offerGuard(/*ShunsUndef=*/true, Until.share(90));
    offerFreezes();
    return std::move(Offers);
  }

private:
  std::unique_ptr<Draft> draftOf(const Offer &Change) const {
    return std::make_unique<Draft>(edited(Tree.Span, Change.Edits), Scope);
  }

  bool offer(const Offer &Change) {
    if (Until.hasPassed())
      return false;
    std::unique_ptr<Draft> Written = draftOf(Change);
    if (Suspect >= Written->Instances.size())
      return false;
    Random Rng(0, "mend");
    Match Given = Failure;
    if (const Rule &Instance = *Written->Instances[Suspect];
        (haveOneLayout(Instance, Wrong) &&
         Trial(Instance, Rng).run(Given).Kind == Outcome::Wrong) ||
        Written->prove(Until.share(60), Suspect).Found.Kind != Verdict::Proved)
      return false;
    Offers.push_back(Change);
    return true;
  }

  /// Visits the result, and the `let` lines that it may be made of.
  void forEachBuilt(function_ref<void(const Syntax &)> Visit) const {
    for (const Syntax &Part : Tree.Children)
      if (&Part == &Tree.Children.back() ||
          (Part.Kind == Syntax::Item && Part.Text == "let"))
        forEachPart(Part.Children.empty() || Part.Kind != Syntax::Item
                        ? Part
                        : Part.Children.back(),
                    Visit);
  }

  /// Brackets without the flag Name, or without any if Name is empty.
  static TextChange without(const Syntax &Brackets, StringRef Name) {
    SmallVector<std::string> Kept;
    bool Inherits = false;
    for (const Syntax &Flag : drop_begin(Brackets.Children)) {
      Inherits |= Flag.Kind == Syntax::Call;
      unsigned Named = Flag.Kind == Syntax::Name ? flagsNamed(Flag.Text) : 0;
      if (Named & flagsNamed(Name))
        append_range(Kept, map_range(flagNames(Named & ~flagsNamed(Name)),
                                     std::mem_fn(&StringRef::str)));
      else if (!Name.empty())
        Kept.push_back(Flag.Span.str());
    }
    if (Inherits && !Name.empty())
      Kept.push_back("not " + Name.str());
    return {Brackets.Span.drop_front(Brackets[0].Span.size()),
            Kept.empty() ? "" : "[" + join(Kept, ", ") + "]"};
  }

  void offerFlags() {
    SmallVector<const Syntax *> Flagged;
    forEachBuilt([&](const Syntax &Part) {
      if (Part.Kind == Syntax::Call && Part[0].Kind == Syntax::Subscript)
        Flagged.push_back(&Part[0]);
    });
    unsigned Flags = 0;
    forEachTerm(*Wrong.Result, [&](const Term &Part) {
      Flags |= Part.InPattern ? 0 : Part.Flags | Part.Inherited;
    });
    Offer Bare{"drop the flags of the result"};
    for (const Syntax *Brackets : Flagged)
      Bare.Edits.push_back(without(*Brackets, ""));
    if (!Flags || Flagged.empty() || !offer(Bare))
      return;
    auto DropsOne = [&](StringRef Name, ArrayRef<const Syntax *> From) {
      Offer One{("drop '" + Name + "' from " +
                 (From.size() > 1 ? "the result"
                                  : "'" + (*From[0])[0].Span.str() + "'"))
                    .str()};
      for (const Syntax *Brackets : From)
        One.Edits.push_back(without(*Brackets, Name));
      if (!offer(One))
        return false;
      Offers.erase(Offers.end() - 2);
      return true;
    };
    for (StringRef Name : flagNames(Flags))
      if (any_of(Flagged,
                 [&](const Syntax *Brackets) {
                   return DropsOne(Name, Brackets);
                 }) ||
          (Flagged.size() > 1 && DropsOne(Name, Flagged)))
        return;
  }

  /// Several uses must see one frozen value, so that gets a name.
  Offer frozen(ArrayRef<StringRef> Names) const {
    Offer Change{"freeze '" + join(Names, "' and '") + "'"};
    std::string Lets;
    for (StringRef Name : Names) {
      SmallVector<StringRef> Uses;
      forEachBuilt([&](const Syntax &Part) {
        if (Part.Kind == Syntax::Call &&
            (Part[0].Kind == Syntax::Subscript ||
             !is_contained({"len", "lanes", "bits", "flags"}, Part[0].Text)))
          for (const Syntax &Argument : drop_begin(Part.Children))
            if (Argument.isName(Name))
              Uses.push_back(Argument.Span);
      });
      if (Tree.Children.back().isName(Name))
        Uses.push_back(Tree.Children.back().Span);
      std::string Value = ("freeze(" + Name + ")").str(),
                  Own = "frozen_" + Name.str();
      for (StringRef Use : Uses)
        Change.Edits.push_back({Use, Uses.size() > 1 ? Own : Value});
      if (Uses.size() > 1)
        Lets +=
            ((Lets.empty() ? "let " : "\n  let ") + Twine(Own) + " = " + Value)
                .str();
    }
    if (!Lets.empty()) {
      const Syntax *First =
          find_if(ArrayRef(Tree.Children), [&](const Syntax &Part) {
            return Part.Kind == Syntax::Item &&
                   any_of(Change.Edits, [&](const TextChange &Use) {
                     return Use.Old.begin() < Part.Span.end();
                   });
          });
      Change.Edits.push_back(lineBefore(First == ArrayRef(Tree.Children).end()
                                            ? Wrong.ResultWhere
                                            : First->Span,
                                        Lets));
    }
    sort(Change.Edits, [](const TextChange &One, const TextChange &Other) {
      return One.Old.begin() < Other.Old.begin();
    });
    return Change;
  }

  void offerFreezes() {
    SmallSetVector<StringRef, 4> Names;
    auto Note = [&](const Term &Used) {
      if (Used.InPattern && !Used.Name.empty() &&
          Used.Kind != Term::ConstantIndex)
        Names.insert(Used.Name);
    };
    Note(*Wrong.Result);
    forEachTerm(*Wrong.Result, [&](const Term &Part) {
      if (!Part.InPattern)
        for_each(make_pointee_range(Part.Operands), Note);
    });
    if (Names.empty() || !offer(frozen(Names.getArrayRef())) ||
        Names.size() == 1)
      return;
    auto Needed = to_vector(Names);
    for (StringRef Name : Names) {
      auto Fewer = Needed;
      erase(Fewer, Name);
      if (!Fewer.empty() && offer(frozen(Fewer))) {
        Offers.erase(Offers.end() - 2);
        Needed = Fewer;
      }
    }
  }

  TextChange lineBefore(StringRef Next, const std::string &Line) const {
    StringRef Before(Tree.Span.begin(), Next.begin() - Tree.Span.begin());
    return {Before.drop_front(Before.rtrim().size()), "\n  " + Line + "\n  "};
  }

  /// The line that computes the step at Position, or else the result.
  StringRef lineOf(size_t Position) const {
    const Step &Unsafe = Wrong.Steps[Position];
    size_t Guards = count_if(ArrayRef(Wrong.Steps).take_front(Position),
                             [](const Step &Done) { return Done.Written; });
    for (const Syntax &Part : Tree.Children)
      if (Part.Kind == Syntax::Item &&
          (Part.Text == "if" ? Unsafe.Written && !Guards--
                             : Unsafe.Kind == Step::Let &&
                                   Part[0].Text == Unsafe.Value->Name))
        return Part.Span;
    return Wrong.ResultWhere;
  }

  /// Returns whether a guard was proved.
  bool offerGuard(bool ShunsUndef, TimeBudget Until) {
    Sampler Source(Alike, Failure);
    Source.ShunsUndef = ShunsUndef;
    // All other matches grow out of this one.
    if (!Source.trial(0).fits(Failure))
      return false;
    Source.run(Failure);
    std::vector<Sample> Known = gatherSamples(Source, Failure, Until.share(25));
    Known.push_back({Failure, Label::Wrong});
    // A guard protects only what follows it.
    size_t Steps = Wrong.Steps.size();
    for (Sample &Old : Known)
      if (Old.Kind == Label::Wrong)
        Steps = std::min(Steps,
                         Source.run(Old.Given, 0).UnsafeStep.value_or(Steps));
    StringRef Next =
        Steps < Wrong.Steps.size() ? lineOf(Steps) : Wrong.ResultWhere;

    constexpr size_t MostSeeds = 12, MostProbes = 24;
    std::vector<Match> Seeds, Probes;
    for (auto [Kind, Shortest] :
         {std::pair(Label::Right, 3U), {Label::Right, 1U}, {Label::Slight, 1U}})
      for (const Sample &Old : Known)
        if (Old.Kind == Kind && Old.Given.longest() >= Shortest &&
            Seeds.size() < MostSeeds &&
            (Shortest > 1 || Kind == Label::Slight || Old.Given.longest() < 3))
          Seeds.push_back(Old.Given);
    if (Seeds.empty())
      return false;
    for (size_t Count = 0; Count < MostProbes; ++Count)
      Probes.push_back(Source.Rng.among(Known).Given);
    Vocabulary Words(Alike, Steps, Seeds, Probes);
    GuardSearch Search(Source, Words, Seeds, Known, Taste);
    Offer Change;
    std::unique_ptr<Draft> Written;
    auto Prove = [&] {
      std::vector<std::string> Lines = Search.printGuard();
      for (auto [Held, Line] : zip(Search.guard(), Lines))
        if (Lines.size() > 1 && Held.Tests.size() > 1 && !Held.Domain)
          Line = ("(" + Twine(Line) + ")").str();
      std::string Guard = withLoopNames(
          join(Lines, " and "), Wrong.Pattern->Where.str() + declaredNames());
      bool IsLast = Next.data() == Wrong.ResultWhere.data();
      Change = {
          "add 'if " + Guard + "'" +
              (IsLast ? "" : " before '" + Next.split('\n').first.str() + "'"),
          {lineBefore(Next, "if " + Guard)},
          IsLast ? Guard : ""};
      Written = draftOf(Change);
      return Written->prove(Until, Suspect);
    };
    if (Search.run(Prove, Wrong, Until.share(60)) != Verdict::Proved)
      return false;
    // Where a flag is to blame, a long guard only steers around it.
    if (Offers.empty() || Search.guard().size() < 3)
      Offers.push_back(Change);
    return true;
  }

  std::string declaredNames() const {
    std::string Names;
    for (const Syntax &Part : Tree.Children)
      if (Part.Kind == Syntax::Header ||
          (Part.Kind == Syntax::Item && Part.Text == "let"))
        Names +=
            " " + (Part.Kind == Syntax::Header ? Part : Part[0]).Span.str();
    return Names;
  }

  const Syntax &Tree;
  const Rule &Wrong;
  Match Failure;
  DraftScope Scope;
  TimeBudget Until;
  /// The place of Wrong among the instances.
  size_t Suspect = 0;
  std::vector<const Rule *> Alike{&Wrong};
  std::vector<Offer> Offers;
};

} // namespace

std::vector<Offer> mend(const Rule &Wrong, const Verdict &Found, Program &Rules,
                        TimeBudget Until) {
  std::shared_ptr<const ConcretePair> Instance =
      Found.Instance ? Found.Instance : prove(Wrong, {Until.left()}).Instance;
  if (!Instance || Rules.isSpent())
    return {};
  return Mender(declarationOf(Wrong, Rules), Wrong,
                Match::read(Wrong, *Instance, *Instance->Pattern), Rules, Until)
      .run();
}

} // namespace lanefold
