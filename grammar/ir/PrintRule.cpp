#include "grammar/ir/PrintRule.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefold {
namespace {

constexpr size_t LineWidth = 90;

std::string identifier(StringRef Wanted, StringRef Prefix) {
  std::string Name = Wanted.str();
  std::ranges::replace_if(Name, [](char C) { return !isAlnum(C); }, '_');
  bool Reserved =
      is_contained({"and", "const", "false", "for", "if", "in", "let",
                    "little_endian", "not", "or", "poison", "true", "undef"},
                   Name);
  return Name.empty() || !isAlpha(Name[0]) || Reserved ? Prefix.str() + Name
                                                       : Name;
}

std::string integerText(const APInt &Bits) {
  if (Bits.getBitWidth() == 1)
    return Bits.isOne() ? "true" : "false";
  return toString(Bits, 10, true);
}

std::string floatText(const APFloat &Value) {
  SmallString<32> Digits;
  Value.toString(Digits);
  return Digits.str().lower() + (Digits.str().contains('.') ? "" : ".0");
}

/// A splat, or a list.
std::string lanesText(const Term &Of,
                      function_ref<std::string(const APInt &)> Literal) {
  auto Texts = map_to_vector(Of.Value->Operands, [&](const Expr *Lane) {
    return Lane->Is == Expr::Poison  ? "poison"
           : Lane->Is == Expr::Undef ? "undef"
                                     : Literal(Lane->Bits);
  });
  return all_equal(Texts) ? Texts[0] : "[" + join(Texts, ", ") + "]";
}

bool anyLane(const Term &Of, function_ref<bool(const APInt &)> Test) {
  return any_of(Of.Value->Operands, [&](const Expr *Each) {
    return Each->Is == Expr::BitsLiteral && Test(Each->Bits);
  });
}

/// The lanes of Of as integers, shifted right. Those too large for a literal
/// are put together from parts.
std::string integersText(const Term &Of, unsigned Shift = 0) {
  if (!anyLane(Of, [&](const APInt &Bits) {
        return Bits.ashr(Shift).trySExtValue().value_or(INT64_MIN) == INT64_MIN;
      }))
    return lanesText(
        Of, [&](const APInt &Bits) { return integerText(Bits.ashr(Shift)); });
  return "or(shl(" + integersText(Of, Shift + 32) + ", 32), " +
         lanesText(Of,
                   [&](const APInt &Bits) {
                     return utostr(Bits.extractBitsAsZExtValue(32, Shift));
                   }) +
         ")";
}

class RulePrinter {
public:
  explicit RulePrinter(const Rule &Pair) : Pair(Pair) {}

  Expected<std::string> print() {
    if (Pair.Pattern->Is != Term::Apply)
      return createStringError("a pattern starts with an operation, and @src "
                               "returns none");
    if (const Term *Stray = strayTrap())
      return createStringError("the '" + Stray->Op->Name + "' may trap, and " +
                               "a rule cannot hold a value that is not used");
    countUses(*Pair.Pattern);
    for (const std::unique_ptr<Term> &Each : Pair.Terms)
      if (Each->Is == Term::Input && !Uses.contains(Each.get()) &&
          contains(*Pair.Result, *Each))
        return createStringError("only @tgt uses %" + Each->Name +
                                 ", so no pattern can bind it");
    countUses(*Pair.Result);

    std::string Text = "rule " + identifier(Pair.Name, "pair_") + " {\n  " +
                       term(*Pair.Pattern, 2) + "\n";
    if (std::string Conditions = guards(); !Conditions.empty())
      Text += "  if " + Conditions + "\n";
    std::string Result = Pair.Result->Is == Term::Lanes
                             ? constant(*Pair.Result, false)
                             : term(*Pair.Result, 2);
    return Text + Lets + "  => " + Result + "\n}\n";
  }

private:
  static bool contains(const Term &Root, const Term &Wanted) {
    bool Found = false;
    forEachTerm(Root, [&](const Term &Part) { Found |= &Part == &Wanted; });
    return Found;
  }

  const Term *strayTrap() const {
    for (const std::unique_ptr<Term> &Each : Pair.Terms)
      if (Each->Op && Each->Op->Traps &&
          !contains(Each->InPattern ? *Pair.Pattern : *Pair.Result, *Each))
        return Each.get();
    return nullptr;
  }

  void countUses(const Term &Of) {
    if (!Uses[&Of]++)
      for (const Term *Operand : Of.Operands)
        countUses(*Operand);
  }

  Scalar element(const Term &Of) const {
    return Pair.Elements[Of.Ty.Element].Known.value_or(Scalar{});
  }

  std::string typeText(const Term &Of, Scalar Lane) const {
    std::string Name = Lane.Is == Scalar::Pointer ? "ptr" : Lane.name();
    const ShapeVariable &Shape = Pair.Shapes[Of.Ty.Shape];
    return Shape.Is == ShapeVariable::Vector
               ? ": <" + utostr(Shape.Known) + " x " + Name + ">"
               : ": " + Name;
  }

  std::string guards() {
    SmallVector<std::string> All;
    if (any_of(make_first_range(Uses), [&](const Term *Each) {
          return Each->Op && Each->Op->Is == Operation::Bitcast &&
                 element(*Each).Bits != element(*Each->Operands[0]).Bits;
        }))
      All.emplace_back(Pair.LittleEndian ? "little_endian"
                                         : "not little_endian");
    for (const Step &Each : Pair.Steps) {
      const Expr &Knows = *Each.Value;
      if (Uses.contains(Knows.Of))
        All.push_back(
            FactNames[Knows.Number].str() + "(" + Names[Knows.Of] +
            (Knows.Operands.empty() ? "" : ", " + itostr(Knows[0].Number)) +
            ")");
    }
    return join(All, " and ");
  }

  std::string newName(const Term &Of) {
    std::string Base = identifier(Of.Name, "v"), Name = Base;
    for (unsigned Number = 2; !Taken.insert(Name).second; ++Number)
      Name = Base + utostr(Number);
    return Names[&Of] = Name;
  }

  std::string constant(const Term &Of, bool Typed) const {
    Scalar Lane = element(Of);
    std::string Type = typeText(Of, Lane), Suffix = Typed ? Type : "";
    if (Lane.kind() != FloatKind)
      return integersText(Of) + Suffix;
    auto Float = [&](const APInt &Bits) {
      return APFloat(Lane.semantics(), Bits);
    };
    // NaN and infinity have no literal.
    if (anyLane(Of, [&](const APInt &Bits) { return !Float(Bits).isFinite(); }))
      return "bitcast(" + integersText(Of) +
             typeText(Of, Scalar::integer(Lane.Bits)) + ")" + Type;
    return lanesText(
               Of, [&](const APInt &Bits) { return floatText(Float(Bits)); }) +
           Suffix;
  }

  /// Whether the type Formal follows from those of the operands that are not
  /// constants, and with AndResult from the result's.
  static bool follows(const Term &Applied, Type Formal, bool AndResult) {
    const Operation &Op = *Applied.Op;
    bool Shape = Op.Shapes[Formal.Shape].Known ||
                 Op.Shapes[Formal.Shape].Is == ShapeVariable::Single ||
                 (Applied.Mask && Formal.Shape == Op.Result.Shape),
         Element = Op.Elements[Formal.Element].Known.has_value();
    auto Learn = [&](Type From) {
      Shape |= From.Shape == Formal.Shape;
      Element |= From.Element == Formal.Element;
    };
    for (auto [Parameter, Given] : zip(Op.Operands, Applied.Operands))
      if (Given->Is != Term::Lanes)
        Learn(Parameter->Ty);
    if (AndResult)
      Learn(Op.Result);
    return Shape && Element;
  }

  std::string operand(const Term &Applied, size_t Position, size_t Indent) {
    const Term &Of = *Applied.Operands[Position];
    if (Of.Is != Term::Lanes)
      return term(Of, Indent);
    if (!Applied.Op->isIndex(Position))
      return constant(
          Of, !follows(Applied, Applied.Op->Operands[Position]->Ty, true));
    // Any index that is this large is out of range.
    return lanesText(Of, [](const APInt &Bits) {
      return utostr(Bits.getLimitedValue(UINT32_MAX));
    });
  }

  std::string applied(const Term &Of, size_t Indent) {
    SmallVector<std::string> Parts;
    for (size_t Position = 0; Position < Of.Operands.size(); ++Position)
      Parts.push_back(operand(Of, Position, Indent + 2));
    if (Of.Mask)
      Parts.push_back("[" +
                      join(map_range(Of.Mask->Operands,
                                     [](const Expr *Entry) {
                                       return itostr(Entry->Number);
                                     }),
                           ", ") +
                      "]");
    std::string Head = Of.Op->Name.str(), Operands = join(Parts, ", ");
    if (Of.Flags)
      Head += "[" + join(flagNames(Of.Flags), ", ") + "]";
    if (Indent + Head.size() + Operands.size() > LineWidth) {
      std::string Break = "\n" + std::string(Indent + 2, ' ');
      Operands = Break + join(Parts, "," + Break);
    }
    bool Follows = &Of == Pair.Result || follows(Of, Of.Op->Result, false);
    return Head + "(" + Operands + ")" +
           (Follows ? "" : typeText(Of, element(Of)));
  }

  std::string term(const Term &Of, size_t Indent) {
    if (auto Named = Names.find(&Of); Named != Names.end())
      return Named->second;
    bool Shared = Uses[&Of] > 1 || any_of(Pair.Steps, [&](const Step &Each) {
                    return Each.Value->Of == &Of;
                  });
    if (Of.Is == Term::Input)
      return (Shared ? newName(Of) : "_") + typeText(Of, element(Of));
    if (!Shared)
      return applied(Of, Indent);
    std::string Name = newName(Of);
    if (Of.InPattern)
      return Name + " @ " + applied(Of, Indent);
    std::string Value = applied(Of, 2);
    Lets += "  let " + Name + " = " + Value + "\n";
    return Name;
  }

  const Rule &Pair;
  DenseMap<const Term *, unsigned> Uses;
  DenseMap<const Term *, std::string> Names;
  StringSet<> Taken;
  std::string Lets;
};

} // namespace

Expected<std::string> printRule(const Rule &Pair) {
  return RulePrinter(Pair).print();
}

} // namespace lanefold
