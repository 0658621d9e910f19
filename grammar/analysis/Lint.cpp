#include "grammar/analysis/Lint.h"

#include "grammar/analysis/Correspondence.h"
#include "grammar/lower/Features.h"
#include "grammar/lower/Lower.h"
#include "grammar/syntax/Format.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/Support/Path.h"

#include <bitset>

using namespace llvm;

namespace lanefold {
namespace {

/// Whether General covers Special in some order in which Then holds too.
bool covers(const Rule &General, const Rule &Special,
            function_ref<bool(Correspondence &)> Then) {
  // Enough for the patterns that are allowed; results may commute in more ways.
  constexpr unsigned MostOrders = 4096;
  Combinations Swaps;
  for (unsigned Order = 0; Order < MostOrders; ++Order) {
    if (Correspondence Laid(General, Special, Swaps);
        Laid.covers() && Then(Laid))
      return true;
    if (!Swaps.advance())
      break;
  }
  return false;
}

bool changesNothing(const std::unique_ptr<Rule> &Subject) {
  return Subject->Result->Op == Subject->Pattern->Op &&
         covers(*Subject, *Subject, [&](Correspondence &Laid) {
           return Laid.isIdentity() &&
                  Laid.builds(*Subject->Result, *Subject->Pattern);
         });
}

/// Whether the engine takes the result of every match, whatever it costs.
bool isAlwaysTaken(const Rule &Subject) {
  bool Builds = false, NeedsFeature = false;
  forEachTerm(*Subject.Result, [&](const Term &Part) {
    if (Part.InPattern || !Part.Op)
      return;
    Builds = true;
    NeedsFeature |= any_of(Part.Op->Bindings, [](const Binding &Spelling) {
      return !Spelling.Feature.empty();
    });
  });
  return (!Builds || (Subject.Canonical && !NeedsFeature)) &&
         Subject.Pattern->Op->Kind != Operation::Phi &&
         none_of(Subject.Terms, [&](const std::unique_ptr<Term> &Part) {
           // Its proof may assume that this has no other user.
           return Part->InPattern && Part.get() != Subject.Pattern &&
                  Part->Op && (Part->Op->Chooses || Part->Op->Freezes);
         });
}

/// An instance, with what makes most comparisons needless.
struct Candidate {
  explicit Candidate(const Rule &Subject)
      : Kind(&Subject), AlwaysTaken(isAlwaysTaken(Subject)) {
    forEachTerm(*Subject.Pattern, [&](const Term &Part) {
      if (Part.Op)
        Demands.set(Part.Op->Id % Demands.size());
    });
    forEachGuard(Subject, [&](const Expr &Guard) {
      hash_code Outline = hash_value(Guard.Kind);
      anyExpr(Guard, [&](const Expr &Part) {
        if (Part.Kind == Expr::Literal)
          Demands.set(hash_combine(Outline, Part.Number) % Demands.size());
        return false;
      });
    });
  }

  bool hides(const Candidate &Later) const {
    const Rule &Other = *Later.Kind;
    // Trials come after all other rules, wherever they are written.
    if ((Demands & ~Later.Demands).any() || (Kind->OnTrial && !Other.OnTrial) ||
        Kind->Spreads != Other.Spreads)
      return false;
    bool GatedAlike =
        (Kind->Canonical ||
         (!Other.Canonical && (Kind->WinsTies || !Other.WinsTies))) &&
        (Kind->OnTrial || !Other.OnTrial);
    return (AlwaysTaken || GatedAlike) &&
           covers(*Kind, Other, [&](Correspondence &Laid) {
             return AlwaysTaken || Laid.builds(*Kind->Result, *Other.Result);
           });
  }

  const Rule *Kind;
  bool AlwaysTaken;
  /// A rule that hides it has no bit that it lacks.
  std::bitset<256> Demands;
};

void collectSides(Syntax &Test, SmallVectorImpl<Syntax *> &Sides) {
  if (Test.Kind == Syntax::Parenthesized ||
      (Test.Kind == Syntax::Binary && Test.Text == "and")) {
    for (Syntax &Side : Test.Children)
      collectSides(Side, Sides);
    return;
  }
  Sides.push_back(&Test);
}

bool hasComment(const Syntax &Guard, const RuleDeclaration &In) {
  StringRef Text = In.File->Text;
  size_t LineEnd = Text.find('\n', Guard.Span.end() - Text.begin());
  return !commentAbove(In.Tree->Span, Guard.Span).empty() ||
         Text.slice(Guard.Span.begin() - Text.begin(), LineEnd).contains('#');
}

/// Whether Guard spells out that two lengths are one, as the result needs
/// anyway.
bool restatesTypes(const Syntax &Guard, const Rule &In) {
  return any_of(In.Exprs, [&](const std::unique_ptr<Expr> &Part) {
    const Expr &Test = *Part;
    return Test.Kind == Expr::Equal && Test.Where.data() == Guard.Span.data() &&
           Test[0].Kind == Expr::Length && Test[1].Kind == Expr::Length &&
           Test[0].Shape == Test[1].Shape;
  });
}

/// Whether the guard that Without lacks only picks the targets or the element
/// types that the rule is meant for.
bool picksTargets(const Rule &With, const Rule &Without) {
  auto Tests = [&](std::initializer_list<Expr::Form> Forms) {
    auto Count = [&](const Rule &Subject) {
      return count_if(Subject.Exprs, [&](const std::unique_ptr<Expr> &Part) {
        return is_contained(Forms, Part->Kind);
      });
    };
    return Count(With) != Count(Without);
  };
  return Tests({Expr::HasFeature}) ||
         ((Tests({Expr::Width}) || hasFold(With)) &&
          !Tests({Expr::At, Expr::LaneOf, Expr::Index, Expr::Knows,
                  Expr::Memory}));
}

/// Only a warning, since a fork of LLVM may have the feature.
void lintFeatures(const Rule &Linted, Diagnostics &Warnings) {
  for (const std::unique_ptr<Expr> &Part : Linted.Exprs)
    try {
      if (Part->Kind == Expr::HasFeature)
        checkFeatures(Part->Name);
    } catch (const InputError &Unknown) {
      Warnings.warning(Part->Name, Unknown.Message);
    }
}

} // namespace

void lint(const Program &Rules, Diagnostics &Warnings) {
  DenseMap<const Operation *, std::vector<Candidate>> ByRoot;
  for (const RuleDeclaration &Declared : Rules.rules()) {
    const Rule &First = *Declared.Instances[0];
    lintFeatures(First, Warnings);
    if (all_of(Declared.Instances, changesNothing)) {
      Warnings.warning(First.ResultWhere,
                       "the result of rule '" + First.Name +
                           "' is its pattern, so it changes nothing");
      continue;
    }

    std::vector<Candidate> Instances;
    Instances.reserve(Declared.Instances.size());
    for (const std::unique_ptr<Rule> &Instance : Declared.Instances)
      Instances.emplace_back(*Instance);
    const Rule *Hider = nullptr;
    if (all_of(Instances, [&](const Candidate &Later) {
          return any_of(ByRoot[Later.Kind->Pattern->Op],
                        [&](const Candidate &Earlier) {
                          Hider = Earlier.Kind;
                          return Earlier.hides(Later);
                        });
        })) {
      Position At = Warnings.locate(Hider->Name);
      Warnings.warning(First.Name,
                       "rule '" + First.Name + "' never fires: rule '" +
                           Hider->Name + "' (" + sys::path::filename(At.File) +
                           ":" + Twine(At.Line) +
                           ") takes all that it matches; move it above that "
                           "rule, or remove it");
      continue;
    }
    for (const Candidate &Entry : Instances)
      ByRoot[Entry.Kind->Pattern->Op].push_back(Entry);
  }
}

void lintGuards(const RuleDeclaration &Declared, Program &Scope,
                function_ref<bool(ArrayRef<std::unique_ptr<Rule>>)> Hold,
                Diagnostics &Warnings) {
  // These are not held to the cost gate at once, so their guards choose where
  // they pay and keep them from looping.
  const Rule &First = *Declared.Instances[0];
  if (First.Canonical || First.OnTrial)
    return;
  Syntax Tree = *Declared.Tree;
  SmallVector<Syntax *> Guards;
  for (Syntax &Part : Tree.Children)
    if (Part.Kind == Syntax::Item && Part.Text == "if" &&
        !hasComment(Part, Declared))
      collectSides(Part.Children[0], Guards);

  erase_if(Guards,
           [&](const Syntax *Child) { return restatesTypes(*Child, First); });

  std::unique_ptr<Rule> Last;
  auto StillHolds = [&] {
    try {
      Diagnostics Unused;
      auto Instances = lowerRule(Tree, *Declared.File, Scope, Unused);
      if (picksTargets(Last ? *Last : First, *Instances[0]) || !Hold(Instances))
        return false;
      Last = std::move(Instances[0]);
      return true;
    } catch (const InputError &) {
      return false;
    }
  };
  // One that is needless stays out, or two that imply each other would both be.
  for (Syntax *Guard : reverse(Guards)) {
    Syntax Written =
        std::exchange(*Guard, {Syntax::Name, "true", Guard->Span, {}});
    if (StillHolds())
      Warnings.warning(Written.Span,
                       "rule '" + First.Name +
                           "' is right without this guard; remove it, or say "
                           "in a comment beside it why it is there");
    else
      *Guard = std::move(Written);
  }
}

} // namespace lanefold
