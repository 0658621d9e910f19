#include "gen/ExprWriter.h"

#include "gen/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

ExprWriter::ExprWriter(const Body &Of)
    : Terms(Of.Terms.size()), Shapes(Of.Shapes.size()),
      Elements(Of.Elements.size()), Loops(Of.LoopVariables), Written(Of) {
  for (auto [Shape, Variable] : zip(Shapes, Of.Shapes))
    if (Variable.Known)
      Shape =
          Variable.Is == ShapeVariable::Single ? "0" : utostr(Variable.Known);
}

std::string ExprWriter::claimName(StringRef Wanted) {
  std::string Name = "v_" + Wanted.str();
  for (unsigned Suffix = 2; !Taken.insert(Name).second; ++Suffix)
    Name = "v_" + Wanted.str() + utostr(Suffix);
  return Name;
}

std::string ExprWriter::length(unsigned Shape) const {
  if (unsigned Known = Written.Shapes[Shape].Known)
    return "int64_t{" + utostr(Known) + "}";
  StringRef Encoded = Shapes[Shape];
  return Encoded.consume_back("Shape") ? Encoded.str() + "length()"
                                       : Encoded.str();
}

std::string ExprWriter::width(unsigned Element) const {
  std::optional<Scalar> Known = Written.Elements[Element].Known;
  return Known ? utostr(Known->Bits) : Elements[Element] + "->Bits";
}

std::string ExprWriter::writeNegated(const Expr &Of) {
  return Of.Is == Expr::Not ? write(Of[0]) : "!" + write(Of, Tightest);
}

std::string ExprWriter::loop(const Expr &Of) {
  std::string Outer = Loops[Of.Number];
  std::string Variable = Loops[Of.Number] =
      claimName(Of.Name.empty() ? "at" : Of.Name);
  std::string Arguments = "(" + write(Of[0]) +
                          ", [&]([[maybe_unused]] int64_t " + Variable +
                          ") { return " + write(Of[1]) + "; })";
  Loops[Of.Number] = Outer;
  Taken.erase(Variable);
  switch (Of.Is) {
  case Expr::Map:
    return (Of.Yields == Sort::LaneList ? "listOf<Lane>" : "listOf<int64_t>") +
           Arguments;
  case Expr::Find:
    return "firstOf" + Arguments;
  default:
    return (Of.Is == Expr::All ? "allOf" : "anyOf") + Arguments;
  }
}

std::string ExprWriter::call(const Expr &Of) {
  std::string Lane = write(Of[0], Tightest);
  switch (Of.Function) {
  case Primitive::Sign:
    return Lane + ".sign(" + width(Of[0].Element) + ")";
  case Primitive::Field:
    return Lane + ".field(" + itostr(Of[1].Number) + ", " +
           itostr(Of[2].Number) + ")";
  case Primitive::IsPoison:
    return "(" + Lane + ".State == Lane::Poison)";
  case Primitive::IsUndef:
    return "(" + Lane + ".State == Lane::Undef)";
  default:
    llvm_unreachable("the matcher cannot compute this primitive");
  }
}

std::string ExprWriter::write(const Expr &Of, Precedence Context) {
  auto Grouped = [&](Precedence Own, const std::string &Text) {
    // Compilers warn of `a && b || c`, and of `a < b == c`.
    bool Needed =
        Own < Context || (Own == Conjunction && Context == Disjunction);
    return Needed ? "(" + Text + ")" : Text;
  };
  auto Infix = [&](Precedence Own, const char *Sign) {
    auto Tighter = static_cast<Precedence>(Own + 1);
    std::string Left = write(Of[0], Own == Comparison ? Tighter : Own);
    return Grouped(Own, Left + Sign +
                            write(Of[1], Own <= Conjunction ? Own : Tighter));
  };
  auto Equality = [&](const Expr &Test, const char *Sign) {
    const char *Field = Test[0].Yields == Sort::Lane ? ".Bits" : "";
    Precedence Sides = Test[0].Yields == Sort::Integer ? Sum : Tightest;
    std::string Left = write(Test[0], Sides);
    return Grouped(Comparison,
                   Left + Field + Sign + write(Test[1], Sides) + Field);
  };
  // Arithmetic is on 64 bits, so the left side of any is made that wide.
  auto Wide = [&](Precedence Own, const char *Sign) {
    if (!is_contained({Expr::Literal, Expr::At, Expr::If}, Of[0].Is))
      return Infix(Own, Sign);
    std::string Left = "int64_t{" + write(Of[0]) + "}";
    return Grouped(Own, Left + Sign +
                            write(Of[1], static_cast<Precedence>(Own + 1)));
  };

  switch (Of.Is) {
  case Expr::Literal:
    if (Of.Yields == Sort::Boolean)
      return Of.Number ? "true" : "false";
    return Grouped(Of.Number < 0 ? Product : Tightest, itostr(Of.Number));
  case Expr::Variable:
    return Loops[Of.Number];
  case Expr::Length:
    return length(Of.Shape);
  case Expr::Width:
    return "int64_t{" + width(Of.Element) + "}";
  case Expr::Index:
    return Terms[Of.Of->Id] + "->Index";
  case Expr::Add:
    return Wide(Sum, " + ");
  case Expr::Subtract:
    return Wide(Sum, " - ");
  case Expr::Multiply:
    return Wide(Product, " * ");
  case Expr::Divide:
  case Expr::Modulo: {
    std::string Left = write(Of[0]);
    return (Of.Is == Expr::Divide ? "floorDivide(" : "floorModulo(") + Left +
           ", " + write(Of[1]) + ")";
  }
  case Expr::Less:
    return Infix(Comparison, " < ");
  case Expr::LessEqual:
    return Infix(Comparison, " <= ");
  case Expr::Equal:
    return Equality(Of, " == ");
  case Expr::And:
    return Infix(Conjunction, " && ");
  case Expr::Or:
    return Infix(Disjunction, " || ");
  case Expr::Not:
    return Of[0].Is == Expr::Equal
               ? Equality(Of[0], " != ")
               : Grouped(Product, "!" + write(Of[0], Tightest));
  case Expr::If: {
    std::string Text = write(Of[0], Disjunction);
    for (size_t Arm : {1, 2}) {
      Text += Arm == 1 ? " ? " : " : ";
      // A matched mask and a computed one are of different C++ types.
      Text += Of.Yields == Sort::IntegerList ? "numbers(" + write(Of[Arm]) + ")"
                                             : write(Of[Arm]);
    }
    return Grouped(Loosest, Text);
  }
  case Expr::Named:
    return Lets.lookup(&Of);
  case Expr::Mask:
    return Masks[Of.Number];
  case Expr::Demand:
    return "Demanded";
  case Expr::Elements: {
    SmallVector<std::string> Parts;
    for (const Expr *Part : Of.Operands)
      Parts.push_back(write(*Part));
    return (Of.Yields == Sort::LaneList ? "List<Lane>{" : "List<int64_t>{") +
           join(Parts, ", ") + "}";
  }
  case Expr::Map:
  case Expr::All:
  case Expr::Any:
  case Expr::Find:
    return loop(Of);
  case Expr::At: {
    std::string List = write(Of[0], Tightest);
    std::string Entry = List + "[" + write(Of[1]) + "]";
    // A reference into a list made on the spot would outlive it.
    return Of[0].Is == Expr::Mask || Of[0].Is == Expr::Named ||
                   Of[0].Is == Expr::Demand
               ? Entry
               : (Of.Yields == Sort::Lane ? "Lane{" : "int64_t{") + Entry + "}";
  }
  case Expr::LaneOf:
    return Terms[Of.Of->Id] + "->Lanes[" + write(Of[0]) + "]";
  case Expr::ToLane:
    if (Of[0].Is == Expr::Literal && !Of[0].Number)
      return "Lane{}";
    return "Lane::of(" + write(Of[0]) + ", " + width(Of.Element) + ")";
  case Expr::FloatLiteral: {
    std::optional<Scalar> Known = Written.Elements[Of.Element].Known;
    return "Lane::of(" + quoted(Of.Name) + ", " +
           (Known ? formatName(Known->Is)
                  : Elements[Of.Element] + "->Element") +
           ")";
  }
  case Expr::Poison:
    return "PoisonLane";
  case Expr::Undef:
    return "UndefLane";
  case Expr::Call:
    return call(Of);
  case Expr::Knows: {
    constexpr const char *Facts[] = {
#define FACT(Id, Name, Kinds, Query) "M.knows(Fact::" #Id ", ",
#include "lanefold/Facts.def"
    };
    return Facts[Of.Number] + Terms[Of.Of->Id] +
           (Of.Operands.empty() ? "" : ", " + write(Of[0])) + ")";
  }
  case Expr::LittleEndian:
    return "M.littleEndian()";
  case Expr::HasFeature:
    return "M.hasFeature(" + quoted(Of.Name) + ")";
  case Expr::Fold:
  case Expr::BitsLiteral:
  case Expr::Choice:
  case Expr::HasFlag:
    break;
  }
  llvm_unreachable("only definitions and pairs have this form");
}

std::string formatName(Scalar::Format Format) {
  constexpr const char *Names[] = {"Integer", "Half",   "BFloat",
                                   "Float",   "Double", "Other"};
  return std::string("Typed::") + Names[Format];
}

std::string shapeMismatch(const std::string &Subject,
                          const ShapeVariable &Wanted,
                          const ShapeVariable &Given) {
  if (Wanted.Is == Given.Is && Wanted.Known == Given.Known)
    return "";
  if (Wanted.Is == ShapeVariable::Single)
    return Subject + "->Shape != 0";
  if (Wanted.Known)
    return Subject + "->Shape != " + utostr(Wanted.Known);
  return Wanted.Is == ShapeVariable::Vector ? Subject + "->Shape == 0" : "";
}

std::string elementMismatch(const std::string &Subject,
                            const ElementVariable &Wanted,
                            const ElementVariable &Given) {
  if (Wanted.Known && Wanted.Known != Given.Known)
    return Subject + "->Format != " + formatName(Wanted.Known->Is) +
           (Wanted.Kinds == IntegerKind
                ? " || " + Subject + "->Bits != " + utostr(Wanted.Known->Bits)
                : "");
  if (!(Given.Kinds & ~Wanted.Kinds))
    return "";
  if (Wanted.Kinds == (IntegerKind | FloatKind))
    return Subject + "->Kind == PointerKind";
  return Subject + "->Kind != " +
         (Wanted.Kinds == IntegerKind ? "IntegerKind"
          : Wanted.Kinds == FloatKind ? "FloatKind"
                                      : "PointerKind");
}

} // namespace lanefold
