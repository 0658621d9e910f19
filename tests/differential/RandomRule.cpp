#include "tests/differential/RandomRule.h"

#include "tests/differential/Identities.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

struct ValueType {
  /// 0 for a scalar.
  unsigned Length;
  Scalar Element;

  bool isFloat() const { return Element.kind() == FloatKind; }
  std::string concrete() const {
    return Length ? formatv("<{0} x {1}>", Length, Element.name())
                  : Element.name();
  }
  /// In variables, which `RuleGenerator::withTypes` keeps or replaces.
  std::string symbolic() const {
    return Length ? formatv("<n_{0} x T_{1}>", Length, Element.name())
                  : "T_" + Element.name();
  }
};

/// Two terms that are meant to be equal.
struct Equation {
  std::string Pattern, Result;
};

/// Calls Replace for each match of Pattern, with its groups.
std::string replaceAll(StringRef Text, const Regex &Pattern,
                       function_ref<std::string(ArrayRef<StringRef>)> Replace) {
  std::string Out;
  for (SmallVector<StringRef> Groups; Pattern.match(Text, &Groups);) {
    Out.append(Text.begin(), Groups[0].begin());
    Out += Replace(Groups);
    Text = Text.drop_front(Groups[0].end() - Text.begin());
  }
  return Out + Text.str();
}

std::string withCallsRenamed(StringRef Text, StringRef Old, StringRef New) {
  return replaceAll(Text, Regex(("(^|[^_])" + Old + "\\(").str()),
                    [&](ArrayRef<StringRef> Groups) {
                      return (Groups[1] + New + "(").str();
                    });
}

/// Settles each `$(a|b)`, and each `$1(a|b)` by its number in Picks.
std::string pickAlternatives(StringRef Text, ArrayRef<unsigned> Picks,
                             Random &Rng) {
  static const Regex Start("\\$([0-9]?)\\(");
  SmallVector<StringRef> Groups;
  if (!Start.match(Text, &Groups))
    return Text.str();
  SmallVector<std::string> Options(1);
  const char *Next = Groups[0].end();
  for (int Depth = 0; (Depth += (*Next == '(') - (*Next == ')')) >= 0; ++Next)
    if (*Next == '|' && !Depth)
      Options.emplace_back();
    else
      Options.back() += *Next;
  unsigned Pick =
      Groups[1].empty() ? Rng.below(Options.size()) : Picks[Groups[1][0] - '1'];
  return pickAlternatives(std::string(Text.begin(), Groups[0].begin()) +
                              Options[Pick % Options.size()] +
                              std::string(Next + 1, Text.end()),
                          Picks, Rng);
}

const Regex &holePattern() {
  static const Regex Hole("\\$([A-Za-z])");
  return Hole;
}

class RuleGenerator {
public:
  RuleGenerator(StringRef Name, Random &Rng)
      : Name(Name), Rng(Rng), ThroughPhi(Rng.percent(20)),
        StepsLeft(Rng.among({1, 1, 1, 2, 2, 3})) {}

  std::string run() {
    // The type follows the identity, so that a choosy one is no rarer.
    Identity First = anyIdentity();
    ValueType Root = anyType();
    while (!suits(First, Root, true))
      Root = anyType();
    ThroughPhi &= !First.Conditions.contains('r');
    Equation Whole = apply(instantiate(First, Root, true));
    // A pattern that can choose may give a constant that no identity foresees.
    if (Regex("freeze\\((undef|poison)").match(Whole.Pattern) &&
        !Root.isFloat() && Rng.percent(50))
      Whole.Result = utostr(Rng.below(4)) + ": " + Root.symbolic();
    if (ThroughPhi)
      Whole.Pattern = "phi(" + Whole.Pattern + ")";
    bool NamesRoot = Rng.percent(20);
    std::string Body = withFlags(Whole.Pattern, false) + "\n";
    Body += withFlags(Lines + "  => " + Whole.Result, NamesRoot);
    Body = (NamesRoot ? "_root @ " : "") + withTypes(Body, Whole.Pattern);
    std::string Clauses =
        StringRef(Body).contains("demanded[") ? " demanding demanded" : "";
    if (StringRef(Whole.Pattern).contains("add(") && Rng.percent(20)) {
      Clauses.insert(0, " for each in {add, xor}");
      Body = withCallsRenamed(Body, "add", "each");
    }
    bool MaySpread = !ThroughPhi && !First.Conditions.contains('M') &&
                     !StringRef(Body).contains("traced(") &&
                     !StringRef(Clauses).contains("demanding");
    StringRef Form = Rng.percent(4)                   ? "canonical "
                     : Rng.percent(10) && !ThroughPhi ? "try "
                     : Rng.percent(10) && MaySpread   ? "tree "
                                                      : "";
    return formatv("{0}{1}rule {2}{3} {{\n  {4}\n}\n", Declarations, Form, Name,
                   Clauses, Body);
  }

private:
  /// An identity, and what its holes stand for.
  struct Instantiation {
    std::string Left, Right, Guard, Declaration;
    ValueType Result, Source, Partner, Reinterpreted;
    std::map<char, Equation> Holes;
  };

  /// Narrow, so that proofs are quick and the oracle can list every value.
  Scalar integer() { return Scalar::integer(Rng.among({1, 2, 2, 3, 4, 4, 8})); }
  Identity anyIdentity() {
    for (;;)
      if (Identity Next = Rng.among(identities());
          Next.Conditions.contains('*') || Rng.percent(25))
        return Next;
  }
  ValueType anyType() {
    if (Rng.percent(1))
      return {4, Scalar{Scalar::Float, 32}};
    return {Rng.among<unsigned>({0, 0, 0, 1, 2, 2, 3, 4, 4, 4}),
            Rng.percent(12) ? Scalar{Scalar::Half, 16} : integer()};
  }
  std::string fresh(StringRef Prefix) {
    return (Prefix + Twine(Names++)).str();
  }

  static bool suits(const Identity &Candidate, ValueType Ty, bool IsRoot) {
    return all_of(Candidate.Conditions, [&](char Condition) {
      return StringSwitch<bool>(StringRef(&Condition, 1))
          .Case("i", !Ty.isFloat())
          .Case("f", Ty.isFloat())
          .Case("b", Ty.Element.Bits == 1)
          .Case("4", Ty.concrete() == "<4 x float>")
          .Case("M", Ty.Element.Bits % 8 == 0)
          .Case("v", Ty.Length)
          .Case("s", !Ty.Length)
          .Case("<", Ty.Element.Bits > 1)
          .Case("r", IsRoot)
          .Default(true);
    });
  }

  static bool bindsAll(StringRef Pattern, StringRef Text) {
    return all_of(StringRef("abdpqvwzxycsuABCkjml"), [&](char Hole) {
      std::string Token{'$', Hole};
      return Pattern.contains(Token) || !Text.contains(Token);
    });
  }

  ValueType reinterpreted(ValueType Ty) {
    unsigned Bits = std::max(Ty.Length, 1U) * Ty.Element.Bits, Length = 0;
    do
      Length = Rng.below(5);
    while (Length && Bits % Length);
    return {Length, Scalar::integer(Bits / std::max(Length, 1U))};
  }

  Instantiation instantiate(const Identity &Chosen, ValueType Ty, bool IsRoot) {
    constexpr unsigned AnyPosition = 1 << 20;
    unsigned Picks[] = {Rng.below(AnyPosition), Rng.below(AnyPosition)};
    auto Pick = [&](StringRef Text) {
      return pickAlternatives(Text, Picks, Rng);
    };
    auto Has = [&](char Letter) { return Chosen.Conditions.contains(Letter); };
    unsigned Bits = Ty.Element.Bits;
    Instantiation New{
        Pick(Chosen.Left),
        Pick(Chosen.Right),
        Pick(Chosen.Guard),
        Pick(Chosen.Declaration),
        Ty,
        {Has('L') ? Rng.among({2U, 3U, 9U, 12U}) : 1 + Rng.below(4),
         Ty.Element},
        {Ty.Length, Has('<')   ? Scalar::integer(1 + Rng.below(Bits - 1))
                    : Has('>') ? Scalar::integer(Bits + 1 + Rng.below(Bits))
                    : Has('F') ? Scalar{Scalar::Half, 16}
                               : integer()},
        reinterpreted(Ty)};
    bool Reversible = !Has('-') && bindsAll(New.Right, New.Left) &&
                      !StringRef(New.Right).contains(" for ") &&
                      (!IsRoot || StringRef(New.Right).contains('('));
    if (Reversible && Rng.percent(50))
      std::swap(New.Left, New.Right);
    return New;
  }

  Equation anyEquation(ValueType Ty) {
    for (;;)
      if (Identity Next = anyIdentity(); suits(Next, Ty, false))
        return apply(instantiate(Next, Ty, false));
  }

  Equation apply(Instantiation Current) {
    StepsLeft -= Current.Left != Current.Right;
    std::map<char, std::string> Later;
    Equation Whole;
    Whole.Pattern = replaceAll(Current.Left, holePattern(), [&](auto Groups) {
      auto Again = Later.find(Groups[1][0]);
      if (Again != Later.end())
        return Again->second;
      return firstUse(Current, Groups[1][0], Later[Groups[1][0]]);
    });
    auto Fill = [&](StringRef Text, auto Meaning) {
      return replaceAll(Text, holePattern(), [&](ArrayRef<StringRef> Groups) {
        char Letter = Groups[1][0];
        if (!Later.contains(Letter))
          firstUse(Current, Letter, Later[Letter]);
        return Meaning(Letter);
      });
    };
    if (!Current.Guard.empty() && Current.Guard != "true")
      Lines += "  if " +
               Fill(Current.Guard, [&](char Letter) { return Later[Letter]; }) +
               "\n";
    Whole.Result = Fill(Current.Right, [&](char Letter) {
      return Current.Holes[Letter].Result;
    });
    Declarations += concreteTypes(Fill(Current.Declaration,
                                       [&](char Letter) {
                                         return Current.Holes[Letter].Result;
                                       })) +
                    (Current.Declaration.empty() ? "" : "\n");
    return Whole;
  }

  /// Fills a hole, and gives its text for the pattern. Later is its text for a
  /// guard or a second place in the pattern.
  std::string firstUse(Instantiation &Current, char Letter,
                       std::string &Later) {
    Equation &Hole = Current.Holes[Letter];
    std::optional<ValueType> Ty = typeOfHole(Current, Letter);
    if (!Ty) {
      Hole = notAValue(Current, Letter);
      Later = Hole.Result;
      return Hole.Pattern;
    }
    std::string Token{'$', Letter};
    bool IsGuarded = StringRef(Current.Guard).contains(Token) ||
                     StringRef(Current.Right).contains("(" + Token + ") for");
    if (Letter == 'u' || (!IsGuarded && Rng.percent(4)))
      Hole = arbitrary(*Ty);
    else if (StepsLeft > 0 && !IsGuarded && Rng.percent(60))
      Hole = anyEquation(*Ty);
    else
      Hole = leaf(*Ty, IsGuarded, Later);
    if (Later.empty() && StringRef(Hole.Pattern).ends_with(")") &&
        !StringRef(Hole.Pattern).split('(').first.contains('@') &&
        Rng.percent(50)) {
      Later = fresh("_matched");
      Hole.Pattern = Later + " @ " + Hole.Pattern;
      if (Rng.percent(30))
        Hole.Result = ThroughPhi ? "phi(" + Later + ")" : Later;
    }
    if (Later.empty())
      Later = Hole.Pattern;
    if (StringRef(Current.Right).count(Token) > 1)
      Hole.Result = madeSafeToCopy(Hole.Result, IsGuarded ? "" : Later);
    return Hole.Pattern;
  }

  /// What an author might do about a value that the result uses twice.
  std::string madeSafeToCopy(std::string Value, StringRef Matched) {
    if (Matched.starts_with("v") && Rng.percent(20))
      Lines += ("  if never_undef(" + Matched + ")\n").str();
    else if (Rng.percent(50))
      Value = "freeze(" + Value + ")";
    if (Rng.percent(25) || StringRef(Value).split('(').first.contains(':'))
      return Value;
    std::string Shared = fresh("_shared");
    Lines += "  let " + Shared + " = " + Value + "\n";
    return Shared;
  }

  static std::optional<ValueType> typeOfHole(const Instantiation &Current,
                                             char Letter) {
    ValueType Result = Current.Result;
    return StringSwitch<std::optional<ValueType>>(StringRef(&Letter, 1))
        .Cases({"a", "b", "d", "u"}, Result)
        .Cases({"p", "q"}, Current.Partner)
        .Cases({"v", "w"}, Current.Source)
        .Cases({"x", "y"}, ValueType{0, Result.Element})
        .Case("z", Current.Reinterpreted)
        .Case("c", ValueType{Result.Length, Scalar::integer(1)})
        .Case("s", ValueType{0, Scalar::integer(1)})
        .Default(std::nullopt);
  }

  Equation notAValue(const Instantiation &Current, char Letter) {
    auto Same = [](const std::string &Text) { return Equation{Text, Text}; };
    std::string Variable = fresh(Letter == 'C' ? "c" : StringRef(&Letter, 1));
    switch (Letter) {
    case 'k':
      if (Rng.percent(30))
        return Same(utostr(Rng.below(3)));
      if (Rng.percent(50))
        return {Variable + Rng.among({"", ": i1", ": i2", ": i8"}), Variable};
      [[fallthrough]];
    case 'j':
      return {"const " + Variable, Variable};
    case 'C':
      return {"const " + Variable + ": " + Current.Result.symbolic(), Variable};
    case 'l':
    case 'm':
      return Same(
          Rng.percent(65)
              ? Variable
              : mask(Current.Source.Length,
                     (Letter == 'm' ? Current.Result : Current.Source).Length));
    case 'A':
    case 'B':
      return Same(fresh("address"));
    case 'S':
      return Same(utostr(Current.Result.Element.Bits / 8));
    case 'N':
      return Same(utostr(Rng.below(4)));
    case 'W':
      return Same(utostr(Current.Source.Length));
    case 'F':
      return Same((Name + "_" + Variable).str());
    case 'R':
      return Same(Current.Result.symbolic());
    case 'V':
      return Same(Current.Source.symbolic());
    case 'P':
      return Same(Current.Partner.symbolic());
    case 'Z':
      return Same(Current.Reinterpreted.symbolic());
    default:
      return Same(ValueType{0, Current.Result.Element}.symbolic());
    }
  }

  std::string mask(unsigned From, unsigned To) {
    SmallVector<std::string> Entries;
    while (Entries.size() < To)
      Entries.push_back(Rng.percent(10)
                            ? "-1"
                            : utostr(Rng.below(From * Rng.among({1, 1, 2}))));
    return "[" + join(Entries, ", ") + "]";
  }

  /// Variable is set if it has a name.
  Equation leaf(ValueType Ty, bool MustBeNamed, std::string &Variable) {
    std::string Annotation = ": " + Ty.symbolic();
    if (!MustBeNamed && Rng.percent(10)) {
      std::string Literal =
          Rng.among({"0", "undef", "poison", Ty.isFloat() ? "1.0" : "1",
                     Ty.isFloat() ? "-0.0" : "-1"}) +
          Annotation;
      return {Literal, Literal};
    }
    std::vector<std::string> &Earlier = Variables[Annotation];
    bool IsNew = Earlier.empty() || Rng.percent(85);
    Variable = IsNew ? Earlier.emplace_back(fresh("v")) : Rng.among(Earlier);
    // Now and then the result is mistaken in a name.
    std::string Used = Rng.percent(4) ? Rng.among(Earlier) : Variable;
    if (ThroughPhi && Rng.percent(75))
      Used = "phi(" + Used + ")";
    return {(IsNew && !MustBeNamed && Rng.percent(6) ? "const " : "") +
                Variable + Annotation,
            Used};
  }

  Equation arbitrary(ValueType Ty) {
    std::string Term =
        formatv(Rng.among({"undef: {0}", "poison: {0}", "freeze(undef: {0})",
                           "freeze(poison: {0})", "freeze(poison: {0})"}),
                Ty.symbolic());
    if (Rng.percent(70))
      Term =
          formatv(Ty.isFloat()
                      ? "fneg({0})"
                      : Rng.among({"xor({0}, 1)", "add({0}, 1)", "or({0}, 1)"}),
                  Term);
    return {Term, Term};
  }

  std::string withFlags(StringRef Text, bool MayInherit) {
    static const Regex Call("([a-z_]+)\\(");
    return replaceAll(Text, Call, [&](ArrayRef<StringRef> Groups) {
      StringRef Flag =
          StringSwitch<StringRef>(Groups[1])
              .Cases({"add", "sub", "mul", "shl", "trunc"},
                     Rng.among({"nsw", "nuw"}))
              .Cases({"lshr", "ashr", "udiv", "sdiv"}, "exact")
              .Case("or", "disjoint")
              .Case("zext", "nneg")
              .Cases({"icmp_ult", "icmp_sgt", "icmp_eq"}, "samesign")
              .Cases(
                  {"fadd", "fsub", "fmul", "fdiv", "fneg", "fabs", "minimum"},
                  Rng.among({"nnan", "nsz", "ninf", "fast"}))
              .Default("");
      if (!Flag.empty() && MayInherit && Rng.percent(60))
        return (Groups[1] + "[flags(_root)](").str();
      if (Flag.empty() || !Rng.percent(10))
        return Groups[0].str();
      return formatv("{0}[{1}](", Groups[1], Flag).str();
    });
  }

  static const Regex &typeVariable() {
    static const Regex Variable("[nT]_(i?[0-9]+|half|float)");
    return Variable;
  }

  static std::string concreteTypes(StringRef Text) {
    return replaceAll(Text, typeVariable(), [](ArrayRef<StringRef> Groups) {
      return Groups[1].str();
    });
  }

  /// Leaves lengths, or lengths and widths, open if the pattern binds them.
  std::string withTypes(StringRef Text, StringRef Pattern) {
    bool OpenLengths = Rng.percent(60),
         OpenWidths = OpenLengths && Rng.percent(40);
    SmallVector<std::string> Bounds;
    std::string Typed =
        replaceAll(Text, typeVariable(), [&](ArrayRef<StringRef> Groups) {
          bool IsLength = Groups[0].starts_with("n");
          bool IsOpen =
              IsLength ? OpenLengths : OpenWidths && Groups[1] != "i1";
          if (!IsOpen || !Regex(Groups[0].str() + "([^0-9]|$)").match(Pattern))
            return Groups[1].str();
          std::string Bound = formatv("  if bits({0}) <= 4\n", Groups[0]);
          if (Groups[1].starts_with("i") && !is_contained(Bounds, Bound))
            Bounds.push_back(Bound);
          return Groups[0].str();
        });
    // Sixty-five widths take long to prove.
    if (Rng.percent(80))
      Typed.insert(Typed.find('\n') + 1, join(Bounds, ""));
    return Typed;
  }

  StringRef Name;
  Random &Rng;
  bool ThroughPhi;
  int StepsLeft;
  unsigned Names = 0;
  std::string Declarations, Lines;
  /// The pattern's names, by type.
  std::map<std::string, std::vector<std::string>> Variables;
};

} // namespace

RandomRule randomRule(StringRef Name, Random &Rng) {
  std::string Text = RuleGenerator(Name, Rng).run();
  Dialect Spoken = Rng.among(dialects());
  std::string Translated = withCallsRenamed(Text, Spoken.Shipped, Spoken.Own);
  // These would bring the shipped operation into the plugin.
  if (Translated == Text || Regex("traced|demanding|for each").match(Text) ||
      !Rng.percent(40))
    return {Text, ""};
  return {Translated, Spoken.Declaration};
}

} // namespace lanefold
