#include "verify/pair/PairAsRule.h"

#include "grammar/ir/Memory.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanefold {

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

namespace {

constexpr size_t LineWidth = 90;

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

/// A scalable constant has one for all.
ArrayRef<const Expr *> lanesOf(const Term &Part) {
  return Part.Value->isList() ? ArrayRef(Part.Value->Operands)
                              : ArrayRef(Part.Value);
}

/// A splat, or a list.
std::string lanesText(const Term &Part,
                      function_ref<std::string(const APInt &)> Literal) {
  auto Texts = map_to_vector(lanesOf(Part), [&](const Expr *Lane) {
    return Lane->Kind == Expr::Poison  ? "poison"
           : Lane->Kind == Expr::Undef ? "undef"
                                       : Literal(Lane->Bits);
  });
  return all_equal(Texts) ? Texts[0] : "[" + join(Texts, ", ") + "]";
}

bool anyLane(const Term &Part, function_ref<bool(const APInt &)> Test) {
  return any_of(lanesOf(Part), [&](const Expr *Operand) {
    return Operand->Kind == Expr::BitsLiteral && Test(Operand->Bits);
  });
}

/// The lanes of Part as integers, shifted right. Those too large for a literal
/// are put together from parts.
std::string integersText(const Term &Part, unsigned Shift = 0) {
  if (!anyLane(Part, [&](const APInt &Bits) {
        return Bits.ashr(Shift).trySExtValue().value_or(INT64_MIN) == INT64_MIN;
      }))
    return lanesText(
        Part, [&](const APInt &Bits) { return integerText(Bits.ashr(Shift)); });
  return "or(shl(" + integersText(Part, Shift + 32) + ", 32), " +
         lanesText(Part,
                   [&](const APInt &Bits) {
                     return utostr(Bits.extractBitsAsZExtValue(32, Shift));
                   }) +
         ")";
}

class PairPrinter {
public:
  explicit PairPrinter(const ConcretePair &Pair, RuleExtras Extras = {})
      : Pair(Pair), Extras(std::move(Extras)) {}

  Expected<std::string> print() {
    if (Pair.Pattern->Kind != Term::Apply)
      return createStringError("a pattern starts with an operation, and @src "
                               "returns none");
    if (const Term *Stray = strayTrap())
      return createStringError("the '" + Stray->Op->Name + "' may trap, and " +
                               "a rule cannot hold a value that is not used");
    countUses(*Pair.Pattern);
    for (const std::unique_ptr<Term> &Part : Pair.Terms)
      if (Part->Kind == Term::Input && !Uses.contains(Part.get()) &&
          contains(*Pair.Result, *Part))
        return createStringError("only @tgt uses %" + Part->Name +
                                 ", so no pattern can bind it");
    if (!Extras.StoresNothing)
      countUses(*Pair.Result);
    for (const RuleExtras::Guard &Next : Extras.Guards)
      for (const Term *Subject : Next.Subjects)
        countUses(*Subject);

    std::string Text = "rule " + identifier(Pair.Name, "pair_") + " {\n  " +
                       term(*Pair.Pattern, 2) + "\n";
    if (std::string Conditions = guards(); !Conditions.empty())
      Text += "  if " + Conditions + "\n";
    std::string Result = Extras.StoresNothing ? NoStore.str()
                         : Pair.Result->Kind == Term::Lanes
                             ? constant(*Pair.Result, false)
                             : term(*Pair.Result, 2);
    return Text + Lets + "  => " + Result + "\n}\n";
  }

  std::string literal(const Term &Part) const { return constant(Part, false); }

private:
  static bool contains(const Term &Root, const Term &Wanted) {
    bool Found = false;
    forEachTerm(Root, [&](const Term &Part) { Found |= &Part == &Wanted; });
    return Found;
  }

  const Term *strayTrap() const {
    for (const std::unique_ptr<Term> &Part : Pair.Terms)
      if (Part->Op && Part->Op->Traps &&
          !contains(Part->InPattern ? *Pair.Pattern : *Pair.Result, *Part))
        return Part.get();
    return nullptr;
  }

  void countUses(const Term &Part) {
    if (!Uses[&Part]++)
      for (const Term *Operand : Part.Operands)
        countUses(*Operand);
  }

  Scalar element(const Term &Part) const {
    return Pair.Elements[Part.Ty.Element].Known.value_or(Scalar{});
  }

  std::string typeText(const Term &Part, Scalar Lane) const {
    std::string Name = Lane.Kind == Scalar::Pointer ? "ptr" : Lane.name();
    const ShapeVariable &Shape = Pair.Shapes[Part.Ty.Shape];
    if (!Extras.Scales.empty() && Extras.Scales[Part.Ty.Shape])
      return ": <n" + utostr(Extras.Scales[Part.Ty.Shape]) + " x " + Name + ">";
    return Shape.Kind == ShapeVariable::Vector
               ? ": <" + utostr(Shape.Known) + " x " + Name + ">"
               : ": " + Name;
  }

  std::string guards() {
    SmallVector<std::string> All;
    SmallDenseSet<unsigned> Accessed;
    for (const Term *Part : make_first_range(Uses))
      if (accesses(*Part))
        Accessed.insert(element(*Part).Bits);
    if (Accessed.size() > 1 ||
        any_of(make_first_range(Uses), [&](const Term *Part) {
          return Part->Op && Part->Op->Kind == Operation::Bitcast &&
                 element(*Part).Bits != element(*Part->Operands[0]).Bits;
        }))
      All.emplace_back(Pair.LittleEndian ? "little_endian"
                                         : "not little_endian");
    for (const Step &Done : Pair.Steps) {
      const Expr &Knows = *Done.Value;
      if (Uses.contains(Knows.Subject))
        All.push_back(
            Facts[Knows.Number].Name.str() + "(" + Names[Knows.Subject] +
            (Knows.Operands.empty() ? "" : ", " + itostr(Knows[0].Number)) +
            ")");
    }
    for (const auto &[Text, Subjects] : Extras.Guards) {
      if (Text == "defined($)" && isIndex(*Subjects[0]))
        continue;
      const Term *const *Next = Subjects.begin();
      std::string &Guard = All.emplace_back();
      for (char Letter : Text)
        Guard += Letter == '$' ? asLane(**Next++) : std::string(1, Letter);
    }
    return join(All, " and ");
  }

  /// A constant index is a number, and an assumption speaks of its bits.
  std::string asLane(const Term &Input) {
    return Extras.Constants.contains(&Input) && isIndex(Input)
               ? "(" + Names[&Input] + typeText(Input, element(Input)) + ")"
               : Names[&Input];
  }

  bool isIndex(const Term &Input) const {
    return any_of(Pair.Terms, [&](const std::unique_ptr<Term> &User) {
      return any_of(enumerate(User->Operands), [&](auto Operand) {
        return Operand.value() == &Input && User->Op->isIndex(Operand.index());
      });
    });
  }

  std::string newName(const Term &Part) {
    std::string Base = identifier(Part.Name, "v"), Name = Base;
    for (unsigned Number = 2; !Taken.insert(Name).second; ++Number)
      Name = Base + utostr(Number);
    return Names[&Part] = Name;
  }

  std::string constant(const Term &Part, bool Typed) const {
    Scalar Lane = element(Part);
    std::string Type = typeText(Part, Lane), Suffix = Typed ? Type : "";
    if (Lane.kind() != FloatKind)
      return integersText(Part) + Suffix;
    auto Float = [&](const APInt &Bits) {
      return APFloat(Lane.semantics(), Bits);
    };
    // NaN and infinity have no literal.
    if (anyLane(Part,
                [&](const APInt &Bits) { return !Float(Bits).isFinite(); }))
      return "bitcast(" + integersText(Part) +
             typeText(Part, Scalar::integer(Lane.Bits)) + ")" + Type;
    return lanesText(
               Part,
               [&](const APInt &Bits) { return floatText(Float(Bits)); }) +
           Suffix;
  }

  /// Whether the type Formal follows from those of the operands that are not
  /// constants, and with AndResult from the result's.
  static bool follows(const Term &Applied, Type Formal, bool AndResult) {
    const Operation &Op = *Applied.Op;
    bool Shape = Op.Shapes[Formal.Shape].Known ||
                 Op.Shapes[Formal.Shape].Kind == ShapeVariable::Single ||
                 (Applied.Mask && Formal.Shape == Op.Result.Shape),
         Element = Op.Elements[Formal.Element].Known.has_value();
    auto Learn = [&](Type From) {
      Shape |= From.Shape == Formal.Shape;
      Element |= From.Element == Formal.Element;
    };
    for (auto [Parameter, Given] : zip(Op.Operands, Applied.Operands))
      if (Given->Kind != Term::Lanes)
        Learn(Parameter->Ty);
    if (AndResult)
      Learn(Op.Result);
    return Shape && Element;
  }

  std::string operand(const Term &Applied, size_t Position, size_t Indent) {
    const Term &Part = *Applied.Operands[Position];
    if (Part.Kind != Term::Lanes)
      return term(Part, Indent);
    if (!Applied.Op->isIndex(Position))
      return constant(Part,
                      !follows(Applied, Applied.Op->Operands[Position]->Ty,
                               !stores(Applied)));
    // Any index that is this large is out of range.
    return lanesText(Part, [](const APInt &Bits) {
      return utostr(Bits.getLimitedValue(UINT32_MAX));
    });
  }

  std::string applied(const Term &Part, size_t Indent) {
    SmallVector<std::string> Parts;
    for (size_t Position = 0; Position < Part.Operands.size(); ++Position)
      Parts.push_back(operand(Part, Position, Indent + 2));
    if (Part.Mask)
      Parts.push_back("[" +
                      join(map_range(Part.Mask->Operands,
                                     [](const Expr *Entry) {
                                       return itostr(Entry->Number);
                                     }),
                           ", ") +
                      "]");
    std::string Head = Part.Op->Name.str(), Operands = join(Parts, ", ");
    if (Part.Flags)
      Head += "[" + join(flagNames(Part.Flags), ", ") + "]";
    if (Indent + Head.size() + Operands.size() > LineWidth) {
      std::string Break = "\n" + std::string(Indent + 2, ' ');
      Operands = Break + join(Parts, "," + Break);
    }
    bool Follows = &Part == Pair.Result || stores(Part) ||
                   follows(Part, Part.Op->Result, false);
    return Head + "(" + Operands + ")" +
           (Follows ? "" : typeText(Part, element(Part)));
  }

  std::string term(const Term &Part, size_t Indent) {
    if (auto Named = Names.find(&Part); Named != Names.end())
      return Named->second;
    bool Shared = Uses[&Part] > 1 || any_of(Pair.Steps, [&](const Step &Done) {
                    return Done.Value->Subject == &Part;
                  });
    if (Part.Kind == Term::Input)
      return (Extras.Constants.contains(&Part) ? "const " : "") +
             (Shared ? newName(Part) : "_") + typeText(Part, element(Part));
    if (!Shared)
      return applied(Part, Indent);
    std::string Name = newName(Part);
    if (Part.InPattern)
      return Name + " @ " + applied(Part, Indent);
    std::string Value = applied(Part, 2);
    Lets += "  let " + Name + " = " + Value + "\n";
    return Name;
  }

  const ConcretePair &Pair;
  RuleExtras Extras;
  DenseMap<const Term *, unsigned> Uses;
  DenseMap<const Term *, std::string> Names;
  StringSet<> Taken;
  std::string Lets;
};

} // namespace

Expected<std::string> pairAsRule(const ConcretePair &Pair,
                                 const RuleExtras &Extras) {
  return PairPrinter(Pair, Extras).print();
}

std::string literalText(const ConcretePair &Pair, const Term &Constant) {
  return PairPrinter(Pair).literal(Constant);
}

} // namespace lanefold
