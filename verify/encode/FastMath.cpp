#include "verify/encode/FastMath.h"

#include "grammar/ir/Builder.h"
#include "grammar/ir/Clone.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

using namespace llvm;

namespace lanefold {
namespace {

/// Each side is in prefix notation, over the symbols below and the variables
/// a to c. Every operation of From must have the flags, but for `~`.
struct Allowance {
  unsigned Flags;
  StringRef From, To;
  bool BothWays = false;
};

constexpr unsigned Algebra = Reassociate | NoSignedZeros;

// Where LangRef's "algebraically equivalent" is vague, the flags are those that
// LLVM's own folds ask for. No rewrite copies an operand, which may be undef.
constexpr Allowance Allowances[] = {
    {Reciprocal, "/ab", "*a/1b", true},
    {Reciprocal, "/a/bc", "*a/cb", true},
    {Contract, "+*abc", "Fabc"},
    {Contract, "+*abc", "Mabc"},
    {Contract, "-*abc", "Fab!c"},
    {Contract, "-c*ab", "F!abc"},
    {Contract, "Mabc", "Fabc"},
    {Reassociate, "++abc", "+a+bc"},
    {Reassociate, "**abc", "*a*bc"},
    {Reassociate, "/*abc", "*a/bc", true},
    {Reassociate, "Fabc", "+*abc", true},
    {Reassociate, "Sa~b", "Sab"},
    {Reassociate, "Pa~b", "Pab"},
    {Reassociate | Reciprocal, "//abc", "/a*bc", true},
    {Reassociate | NoNaNs, "/*abb", "a"},
    {Algebra, "-+abc", "+a-bc", true},
    {Algebra, "--abc", "-a+bc", true},
    {Algebra, "-a-bc", "+a-cb", true},
    {Algebra, "-+abb", "a"},
    {Algebra, "+-abb", "a"},
    {Algebra, "+*ab*ac", "*a+bc"},
    {Algebra, "-*ab*ac", "*a-bc"},
    {Algebra, "+*aba", "*a+b1"},
    {Algebra, "+/ac/bc", "/+abc"},
    {Algebra, "-/ac/bc", "/-abc"}};

constexpr std::pair<char, StringRef> Symbols[] = {
    {'+', "fadd"},
    {'-', "fsub"},
    {'*', "fmul"},
    {'/', "fdiv"},
    {'!', "fneg"},
    {'F', "llvm.fma"},
    {'M', "llvm.fmuladd"},
    {'S', "llvm.vector.reduce.fadd"},
    {'P', "llvm.vector.reduce.fmul"},
    {'~', "llvm.vector.reverse"}};

/// The flags that a rewritten expression keeps if all its parts had them. It
/// may overflow where they did not, so `nnan` and `ninf` are not among them.
constexpr unsigned KeptFlags = LooseFlags | NoSignedZeros;

/// 0 for any other term.
char symbolOf(const Term &Part) {
  if (Part.Kind == Term::Lanes && Part.Value->Kind == Expr::FloatLiteral)
    return Part.Value->Name == "1.0" ? '1' : 0;
  if (!Part.Op || Part.Op->Bindings.empty() ||
      !all_of(enumerate(Part.Op->Bindings[0].Arguments), [](auto Passed) {
        return Passed.value().Operand == static_cast<int>(Passed.index());
      }))
    return 0;
  for (auto [Symbol, Spelling] : Symbols)
    if (Part.Op->Bindings[0].Name == Spelling)
      return Symbol;
  return 0;
}

/// The same for expressions that are equal but for commuting.
std::string textOf(const Term &Part) {
  if (!Part.Op)
    return symbolOf(Part) ? "1" : "t" + utostr(Part.Id);
  auto Operands = map_to_vector(
      Part.Operands, [](const Term *Operand) { return textOf(*Operand); });
  if (Part.Op->Commutative && Operands[1] < Operands[0])
    std::swap(Operands[0], Operands[1]);
  return Part.Op->Name.str() + "(" + join(Operands, ",") + ")";
}

/// Each operation, alone and with all that is below it.
std::multiset<std::string> partsOf(const Term &Root) {
  std::multiset<std::string> Parts;
  forEachTerm(Root, [&](const Term &Part) {
    if (Part.Op)
      Parts.insert({Part.Op->Name.str(), textOf(Part)});
  });
  return Parts;
}

class Rewriter {
public:
  explicit Rewriter(const Rule &Original) : Original(Original) {}

  /// All that one allowed rewrite makes of Root.
  std::vector<const Term *> neighbours(const Term &Root) {
    std::vector<const Term *> Found;
    for (const Allowance &Allowed : Allowances) {
      rewrite(Root, Allowed.Flags, Allowed.From, Allowed.To, Found);
      if (Allowed.BothWays)
        rewrite(Root, Allowed.Flags, Allowed.To, Allowed.From, Found);
    }
    for (auto [Position, Operand] : enumerate(Root.Operands))
      for (const Term *Other : neighbours(*Operand)) {
        Term &Copy = like(Root);
        Copy.Operands[Position] = Other;
        Copy.Inherited = Root.InPattern ? Root.Op->Flags : Root.Inherited;
        if (Root.InPattern)
          Copy.FlagsFrom = {&Root};
        Found.push_back(&Copy);
      }
    return Found;
  }

  /// Root, with the result's own terms where those differ only by having fewer
  /// flags. The proof then need not match up their choices.
  const Term &sharedWithResult(const Term &Root) {
    if (Root.InPattern)
      return *Original.Terms[Root.Id];
    Term &Copy = like(Root);
    for (const Term *&Operand : Copy.Operands)
      Operand = &sharedWithResult(*Operand);
    const Term *Shared = &Copy;
    forEachTerm(*Original.Result, [&](const Term &Part) {
      if (!Part.InPattern && symbolOf(Part) && standsFor(Part, Copy))
        Shared = &Part;
    });
    return *Shared;
  }

private:
  static bool standsFor(const Term &Made, const Term &Allowed) {
    auto Same = [](const Term *A, const Term *B) {
      return A == B || (symbolOf(*A) == '1' && symbolOf(*B) == '1');
    };
    bool InheritsLess = all_of(Allowed.FlagsFrom, [&](const Term *Source) {
      return is_contained(Made.FlagsFrom, Source);
    });
    unsigned Possible = Allowed.Flags | (InheritsLess ? Allowed.Inherited : 0);
    return Made.Op && Made.Op == Allowed.Op && Made.Ty == Allowed.Ty &&
           !(Made.Flags & ~Allowed.Flags) && !(Made.Inherited & ~Possible) &&
           (equal(Made.Operands, Allowed.Operands, Same) ||
            (Made.Op->Commutative &&
             equal(reverse(Made.Operands), Allowed.Operands, Same)));
  }

  struct Match {
    std::array<const Term *, 3> Variables{};
    SmallVector<const Term *, 3> Operations;
  };

  /// Goes on with each way for Pending, last first, to match Pattern.
  static void match(StringRef Pattern, SmallVector<const Term *> Pending,
                    Match SoFar, unsigned Flags,
                    function_ref<void(const Match &)> Take) {
    if (Pattern.empty())
      return Take(SoFar);
    const Term &Next = *Pending.pop_back_val();
    char Symbol = Pattern[0];
    if (isLower(Symbol)) {
      if (const Term *Old = std::exchange(SoFar.Variables[Symbol - 'a'], &Next);
          !Old || Old == &Next)
        match(Pattern.drop_front(), Pending, SoFar, Flags, Take);
      return;
    }
    bool NeedsFlags = Next.Op && Symbol != '~';
    if (symbolOf(Next) != Symbol || (NeedsFlags && Flags & ~Next.Flags))
      return;
    if (NeedsFlags)
      SoFar.Operations.push_back(&Next);
    append_range(Pending, reverse(Next.Operands));
    match(Pattern.drop_front(), Pending, SoFar, Flags, Take);
    if (Next.Op && Next.Op->Commutative) {
      std::swap(Pending.back(), Pending[Pending.size() - 2]);
      match(Pattern.drop_front(), Pending, SoFar, Flags, Take);
    }
  }

  void rewrite(const Term &Root, unsigned Flags, StringRef From, StringRef To,
               std::vector<const Term *> &Found) {
    match(From, {&Root}, {}, Flags, [&](const Match &Matched) {
      StringRef Rest = To;
      if (const Term *Made = build(Rest, Matched, Root))
        Found.push_back(Made);
    });
  }

  Term &like(const Term &Model) {
    Term &New = Scratch.newTerm(Model.Kind, Model.Ty, Model.Where) = Model;
    New.InPattern = false;
    return New;
  }

  /// Consumes one expression of Rest. Null if it has an operation that the rule
  /// never names, and so cannot need.
  const Term *build(StringRef &Rest, const Match &Matched, const Term &Root) {
    char Symbol = Rest[0];
    Rest = Rest.drop_front();
    if (isLower(Symbol))
      return Matched.Variables[Symbol - 'a'];
    if (Symbol == '1') {
      BodyBuilder Make(Scratch, Root.Where);
      Expr &One = Make.lane(Expr::FloatLiteral, Root.Ty.Element);
      One.Name = "1.0";
      return &Make.vector(Root.Ty, One);
    }
    auto Model =
        find_if(Original.Terms, [&](const std::unique_ptr<Term> &Part) {
          return symbolOf(*Part) == Symbol;
        });
    if (Model == Original.Terms.end())
      return nullptr;
    Term &New = like(symbolOf(Root) == Symbol ? Root : **Model);
    New.Ty = Root.Ty;
    New.Shapes[New.Op->Result.Shape] = Root.Ty.Shape;
    New.Elements[New.Op->Result.Element] = Root.Ty.Element;
    New.Flags = New.Inherited = KeptFlags & New.Op->Flags;
    New.FlagsFrom.clear();
    for (const Term *Part : Matched.Operations) {
      New.Flags &= Part->Flags;
      New.Inherited &= Part->Op->Flags;
      append_range(New.FlagsFrom, Part->InPattern ? ArrayRef(Part)
                                                  : ArrayRef(Part->FlagsFrom));
    }
    for (const Term *&Operand : New.Operands)
      if (Operand = build(Rest, Matched, Root); !Operand)
        return nullptr;
    return &New;
  }

  const Rule &Original;
  Body Scratch;
};

} // namespace

std::vector<std::unique_ptr<Rule>> withPatternRewritten(const Rule &Original) {
  constexpr size_t MostSearched = 2000, MostTried = 6;
  std::vector<std::unique_ptr<Rule>> Rules;
  if (Original.Memory ||
      none_of(Original.Terms, [](const std::unique_ptr<Term> &Part) {
        return Part->InPattern && Part->Flags & LooseFlags;
      }))
    return Rules;
  Rewriter Allowed(Original);
  std::vector<const Term *> Patterns{Original.Pattern};
  std::set<std::string> Seen{textOf(*Original.Pattern)};
  for (size_t Next = 0; Next < Patterns.size() && Seen.size() < MostSearched;
       ++Next)
    for (const Term *Other : Allowed.neighbours(*Patterns[Next]))
      // A reciprocal can be taken again and again.
      if (size_t Most = 2 * Original.Terms.size();
          partsOf(*Other).size() <= Most && Seen.insert(textOf(*Other)).second)
        Patterns.push_back(Other);

  std::multiset<std::string> Wanted = partsOf(*Original.Result);
  std::multimap<size_t, const Term *> Ranked;
  for (const Term *Pattern : Patterns) {
    std::vector<std::string> Differences;
    std::ranges::set_symmetric_difference(partsOf(*Pattern), Wanted,
                                          std::back_inserter(Differences));
    Ranked.emplace(Differences.size(), Pattern);
  }
  for (auto [Distance, Pattern] : Ranked)
    if (Pattern != Original.Pattern && Rules.size() < MostTried)
      Rules.push_back(
          cloneWithPattern(Original, Allowed.sharedWithResult(*Pattern)));
  return Rules;
}

ProofContract contractOfOriginal(const Rule &Original, const Rule &Rewritten,
                                 ProofContract Assumed) {
  std::erase_if(Assumed.Assumptions, [&](const Assumption &Made) {
    return Made.Subject >= Original.Terms.size() ||
           (Made.Kind == Assumption::Unshared &&
            Made.Subject == Original.Pattern->Id);
  });
  // Another user of a rewritten operation would see another value.
  std::set<unsigned> Kept{Original.Pattern->Id};
  forEachTerm(*Rewritten.Pattern,
              [&](const Term &Part) { Kept.insert(Part.Id); });
  forEachTerm(*Original.Pattern, [&](const Term &Part) {
    if (Part.Op && !Kept.contains(Part.Id))
      Assumed.Assumptions.insert({Assumption::Unshared, Part.Id});
  });
  return Assumed;
}

} // namespace lanefold
