#include "grammar/ir/Printer.h"

#include "grammar/ir/Memory.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Names are made up, in order of appearance, so that none can clash.
class Printer {
public:
  explicit Printer(const Rule &Printed)
      : Printed(Printed), Shapes(Printed.Shapes.size()),
        Elements(Printed.Elements.size()), Masks(Printed.Masks.size()) {}

  std::string print() {
    std::string Text = Printed.Canonical  ? "canonical "
                       : Printed.Spreads  ? "tree "
                       : Printed.OnTrial  ? "try "
                       : Printed.WinsTies ? "preferred "
                                          : "";
    Text += "rule " + Printed.Name.str() +
            (Printed.Demanding ? " demanding d" : "") + " {\n";
    Text += "  " + pattern(*Printed.Pattern) + "\n";
    for (const Step &Next : Printed.Steps)
      step(Next);
    std::string Result =
        storesNothing(Printed) ? NoStore.str() : result(*Printed.Result);
    for (const std::string &Line : Lines)
      Text += "  " + Line + "\n";
    return Text + "  => " + Result + "\n}\n";
  }

private:
  std::string fresh(char Prefix) {
    return "_" + (Prefix + utostr(Counts[Prefix]++));
  }

  void guard(const std::string &Test) {
    // Lowering adds the guards that a pattern implies once more.
    if (!is_contained(Lines, "if " + Test))
      Lines.push_back("if " + Test);
  }

  std::string let(char Prefix, const std::string &Value) {
    std::string Name = fresh(Prefix);
    Lines.push_back("let " + Name + " = " + Value);
    return Name;
  }

  void step(const Step &Next) {
    if (Next.Kind == Step::Let) {
      std::string Name = let('e', expr((*Next.Value)[0]));
      Lets[Next.Value] = Name;
      return;
    }
    std::string Value = expr(*Next.Value);
    if (Next.Kind == Step::Guard)
      return guard(Value);
    bool IsShape = Next.Kind == Step::DefineShape;
    std::string Bound = IsShape ? length(Next.Variable) : width(Next.Variable);
    if (Bound.empty())
      (IsShape ? Shapes : Elements)[Next.Variable] =
          IsShape ? Value : "int(" + Value + ")";
    else if (Bound != Value)
      guard("(" + Bound + " == " + Value + ")");
  }

  std::string length(unsigned Shape) const {
    unsigned Known = Printed.Shapes[Shape].Known;
    return Known ? utostr(Known) : Shapes[Shape];
  }

  std::string width(unsigned Element) const {
    if (std::optional<Scalar> Known = Printed.Elements[Element].Known)
      return utostr(Known->Bits);
    StringRef Name = Elements[Element];
    return Name.empty()                 ? ""
           : Name.consume_front("int(") ? Name.drop_back().str()
                                        : "bits(" + Name.str() + ")";
  }

  std::string type(Type Ty) {
    const ElementVariable &Element = Printed.Elements[Ty.Element];
    const ShapeVariable &Shape = Printed.Shapes[Ty.Shape];
    std::string Lane =
        Element.Known ? Element.Known->name() : Elements[Ty.Element];
    if (Element.Kinds == PointerKind)
      Lane = "ptr";
    if (Lane.empty())
      Lane = (Element.Kinds == IntegerKind ? "integer "
              : Element.Kinds == FloatKind ? "floating "
                                           : "") +
             (Elements[Ty.Element] = fresh('T').substr(1));
    if (Shape.Kind == ShapeVariable::Single)
      return ": " + Lane;
    if (length(Ty.Shape).empty())
      Shapes[Ty.Shape] = fresh('n');
    return ": <" + length(Ty.Shape) + " x " + Lane +
           (Shape.Kind == ShapeVariable::Either ? ">?" : ">");
  }

  std::string call(const Term &Applied, ArrayRef<std::string> Operands) {
    auto Flags =
        map_to_vector(flagNames(Applied.Flags), std::mem_fn(&StringRef::str));
    unsigned Dropped = Applied.Op->Flags & ~Applied.Inherited;
    for (const Term *Source : Applied.FlagsFrom)
      Dropped &= Source->Op->Flags;
    if (Applied.Inherited) {
      Flags.push_back(
          "flags(" +
          join(map_to_vector(Applied.FlagsFrom,
                             [&](const Term *Source) { return Names[Source]; }),
               ", ") +
          ")");
      for (StringRef Name : flagNames(Dropped))
        Flags.push_back("not " + Name.str());
    }
    return Applied.Op->Name.str() +
           (Flags.empty() ? "" : "[" + join(Flags, ", ") + "]") + "(" +
           join(Operands, ", ") + ")";
  }

  std::string pattern(const Term &Part) {
    if (Names.contains(&Part))
      return Names[&Part];
    std::string Name = Names[&Part] = fresh('v');
    if (Part.Kind == Term::Input)
      return Name + type(Part.Ty);
    if (Part.Kind == Term::Constant || Part.Kind == Term::ConstantIndex)
      return "const " + Name + type(Part.Ty);
    std::string Text = Part.Value ? expr(*Part.Value) : "";
    if (Part.Op) {
      auto Operands = map_to_vector(Part.Operands, [&](const Term *Operand) {
        return pattern(*Operand);
      });
      if (Part.Mask && Masks[Part.Mask->Number].empty())
        Masks[Part.Mask->Number] = fresh('m');
      if (Part.Mask)
        Operands.push_back(expr(*Part.Mask));
      Text = call(Part, Operands);
    }
    return Name + " @ " + Text + type(Part.Ty);
  }

  std::string result(const Term &Part) {
    if (Names.contains(&Part))
      return Names[&Part];
    if (Part.Kind == Term::ComputedIndex)
      return expr(*Part.Value);
    if (Part.Kind == Term::Lanes)
      return expr(*Part.Value) + type(Part.Ty);
    auto Operands = map_to_vector(
        Part.Operands, [&](const Term *Operand) { return result(*Operand); });
    if (Part.Mask)
      Operands.push_back(expr(*Part.Mask));
    std::string Name = let('v', call(Part, Operands) + type(Part.Ty));
    return Names[&Part] = Name;
  }

  std::string loop(const Expr &Loop) {
    std::string Count = expr(Loop[0]), Name = "_i" + utostr(Loops.size());
    Loops.push_back(Loop.Number);
    std::string Text =
        expr(Loop[1]) + " for " + Name + " in range(" + Count + ")";
    Loops.pop_back();
    if (Loop.Kind == Expr::Map)
      return "[" + Text + "]";
    return (Loop.Kind == Expr::All   ? "all("
            : Loop.Kind == Expr::Any ? "any("
                                     : "find(") +
           Text + ")";
  }

  /// A lane whose type does not follow from its parts is given one.
  std::string typedLane(const Expr &Part) {
    std::optional<Scalar> Known = Printed.Elements[Part.Element].Known;
    std::string Name = Known ? Known->name() : Elements[Part.Element];
    bool IsOpen = Part.Kind == Expr::ToLane ||
                  Part.Kind == Expr::FloatLiteral ||
                  (Part.Kind == Expr::Call &&
                   isUpper(info(Part.Function).Signature.back()));
    return expr(Part) + (IsOpen && !Name.empty() ? ": " + Name : "");
  }

  std::string primitive(const Expr &Call) {
    auto Operands = map_to_vector(Call.Operands, [&](const Expr *Operand) {
      return typedLane(*Operand);
    });
    return info(Call.Function).Name.str() + "(" + join(Operands, ", ") + ")";
  }

  std::string expr(const Expr &Part) {
    auto All = [&](StringRef Separator) {
      return join(
          map_to_vector(Part.Operands,
                        [&](const Expr *Operand) { return expr(*Operand); }),
          Separator);
    };
    constexpr StringRef Infix[] = {" + ", " - ",  " * ",  " / ",   " % ",
                                   " < ", " <= ", " == ", " and ", " or "};
    if (Part.Kind == Expr::Equal && Part[0].Kind == Expr::At &&
        Part[0][0].Kind == Expr::Demand)
      return expr(Part[0]);
    if (Part.Kind >= Expr::Add && Part.Kind <= Expr::Or)
      return "(" + All(Infix[Part.Kind - Expr::Add]) + ")";
    switch (Part.Kind) {
    case Expr::Literal:
      return Part.Yields == Sort::Integer ? itostr(Part.Number)
             : Part.Number                ? "true"
                                          : "false";
    case Expr::Variable:
      return "_i" +
             utostr(Loops.rend() - find(reverse(Loops), Part.Number) - 1);
    case Expr::Length:
      return length(Part.Shape);
    case Expr::Width:
      return width(Part.Element);
    case Expr::Index:
      return Names[Part.Subject];
    case Expr::Not:
      return "(not " + expr(Part[0]) + ")";
    case Expr::If:
      return "(" + expr(Part[0]) + " ? " + expr(Part[1]) + " : " +
             expr(Part[2]) + ")";
    case Expr::Named:
      return Lets[&Part];
    case Expr::Mask:
      return Masks[Part.Number];
    case Expr::Demand:
      return "d";
    case Expr::Elements:
      return "[" + All(", ") + "]";
    case Expr::At:
      return expr(Part[0]) + "[" + expr(Part[1]) + "]";
    case Expr::LaneOf:
      return Names[Part.Subject] + "[" + expr(Part[0]) + "]";
    case Expr::ToLane:
      return expr(Part[0]);
    case Expr::FloatLiteral:
      return Part.Name.str();
    case Expr::Poison:
      return "poison";
    case Expr::Undef:
      return "undef";
    case Expr::Call:
      return primitive(Part);
    case Expr::Knows:
      return Facts[Part.Number].Name.str() + "(" + Names[Part.Subject] +
             (Part.Operands.empty() ? "" : ", ") + All("") + ")";
    case Expr::Memory:
      return Part.Subject ? Names[Part.Subject]
                          : memoryBuiltin(memoryForm(Part)).Name.str() + "(" +
                                All(", ") + ")";
    case Expr::LittleEndian:
      return "little_endian";
    case Expr::HasFeature:
      return "has_feature(\"" + Part.Name.str() + "\")";
    default:
      assert(Part.Kind >= Expr::Map && Part.Kind <= Expr::Find &&
             "only definitions and pairs have this form");
      return loop(Part);
    }
  }

  const Rule &Printed;
  std::vector<std::string> Shapes, Elements, Masks, Lines;
  DenseMap<const Term *, std::string> Names;
  DenseMap<const Expr *, std::string> Lets;
  /// The variables of the loops that are open, outermost first.
  SmallVector<int64_t> Loops;
  SmallDenseMap<char, unsigned> Counts;
};

} // namespace

std::string printRule(const Rule &Printed) { return Printer(Printed).print(); }

} // namespace lanefold
