#include "gen/ExprWriter.h"

#include "gen/Text.h"
#include "grammar/analysis/Scalable.h"
#include "grammar/ir/Memory.h"
#include "grammar/ir/Temporaries.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {

ExprWriter::ExprWriter(const Body &Owner)
    : Terms(Owner.Terms.size()), Shapes(Owner.Shapes.size()),
      Elements(Owner.Elements.size()), Loops(Owner.LoopVariables),
      MayScale(Owner.Shapes.size()), Written(Owner) {
  for (auto [Shape, Variable] : zip(Shapes, Owner.Shapes))
    if (Variable.Known)
      Shape =
          Variable.Kind == ShapeVariable::Single ? "0" : utostr(Variable.Known);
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

bool ExprWriter::varies(const Expr &Number) const {
  if (Number.Kind == Expr::Length)
    return MayScale[Number.Shape];
  if (auto Found = Offsets.find(Number.Subject); Number.Kind == Expr::Index)
    return Found != Offsets.end() && MayScale[Found->second];
  return Number.Yields == Sort::Integer &&
         is_contained({Expr::Add, Expr::Subtract, Expr::Multiply, Expr::Divide,
                       Expr::Modulo, Expr::If, Expr::Named},
                      Number.Kind) &&
         any_of(Number.Operands,
                [&](const Expr *Operand) { return varies(*Operand); });
}

std::string ExprWriter::onScale(StringRef Method,
                                const std::string &Arguments) {
  UsesScale = true;
  return ("Scale." + Method + "(" + Arguments + ")").str();
}

std::string ExprWriter::scaled(const Expr &Number) {
  if (Number.Yields == Sort::Integer && !varies(Number))
    return "Scaled{" + write(Number) + "}";
  auto Binary = [&](StringRef Method) {
    std::string Left = scaled(Number[0]);
    return onScale(Method, Left + ", " + scaled(Number[1]));
  };
  switch (Number.Kind) {
  case Expr::Length:
    return "VScale::length(" + Shapes[Number.Shape] + ")";
  case Expr::Index:
    return onScale("offset", Terms[Number.Subject->Id] + "->Index, " +
                                 Shapes[Offsets.at(Number.Subject)]);
  case Expr::Named:
    return Lets.lookup(&Number);
  case Expr::If: {
    std::string Text = "(" + write(Number[0], Disjunction) + " ? ";
    Text += scaled(Number[1]) + " : ";
    return Text + scaled(Number[2]) + ")";
  }
    // clang-format off
  case Expr::Add: return Binary("add");
  case Expr::Subtract: return Binary("subtract");
  case Expr::Multiply: return Binary("multiply");
  case Expr::Divide: return Binary("divide");
  case Expr::Modulo: return Binary("modulo");
  case Expr::Less: return Binary("less");
  case Expr::LessEqual: return Binary("lessEqual");
  default: return Binary("equal");
    // clang-format on
  }
}

std::string ExprWriter::width(unsigned Element) {
  if (Defined && isTemporary(*Defined, Element))
    for (const Step &Definition : Defined->Definitions)
      if (Definition.Kind == Step::DefineWidth &&
          Definition.Variable == Element)
        return write(*Definition.Value, Tightest);
  std::optional<Scalar> Known = Written.Elements[Element].Known;
  return Known ? utostr(Known->Bits) : Elements[Element] + "->Bits";
}

std::string ExprWriter::writeNegated(const Expr &Part) {
  return Part.Kind == Expr::Not ? write(Part[0]) : "!" + write(Part, Tightest);
}

std::string ExprWriter::loop(const Expr &Part) {
  std::string Outer = Loops[Part.Number];
  std::string Variable = Loops[Part.Number] =
      claimName(Part.Name.empty() ? "at" : Part.Name);
  // On splats, the steps for a vscale of 1 stand for all.
  std::string Count = varies(Part[0]) && isUniform(Part)
                          ? scaled(Part[0]) + ".Value"
                          : write(Part[0]);
  std::string Arguments = "(" + Count + ", [&]([[maybe_unused]] int64_t " +
                          Variable + ") { return " + write(Part[1]) + "; })";
  Loops[Part.Number] = Outer;
  Taken.erase(Variable);
  switch (Part.Kind) {
  case Expr::Map:
    return (Part.Yields == Sort::LaneList ? "listOf<Lane>"
                                          : "listOf<int64_t>") +
           Arguments;
  case Expr::Find:
    return "firstOf" + Arguments;
  default:
    return (Part.Kind == Expr::All ? "allOf" : "anyOf") + Arguments;
  }
}

std::string ExprWriter::call(const Expr &Part) {
  auto Lane = [&] { return write(Part[0], Tightest); };
  switch (Part.Function) {
  case Primitive::Sign:
    return Lane() + ".sign(" + width(Part[0].Element) + ")";
  case Primitive::Field:
    return Lane() + ".field(" + itostr(Part[1].Number) + ", " +
           itostr(Part[2].Number) + ")";
  case Primitive::IsPoison:
    return "(" + Lane() + ".State == Lane::Poison)";
  case Primitive::IsUndef:
    return "(" + Lane() + ".State == Lane::Undef)";
  case Primitive::Unsigned:
    return Lane() + ".number()";
  default:
    return compute(Part);
  }
}

std::string ExprWriter::laneType(unsigned Element) {
  std::optional<Scalar> Known = Written.Elements[Element].Known;
  return "{" +
         (Known ? formatName(Known->Kind) : Elements[Element] + "->Format") +
         ", " + width(Element) + "}";
}

std::string ExprWriter::compute(const Expr &Call) {
  constexpr const char *Names[] = {
#define PRIMITIVE(Id, ...) "Primitive::" #Id,
#include "lanefold/Primitives.def"
  };
  SmallVector<std::string> Lanes;
  std::string Width;
  for (const Expr *Operand : Call.Operands)
    if (Operand->Yields == Sort::Lane)
      Lanes.push_back(write(*Operand));
    else
      Width = ", " + write(*Operand);
  return std::string("compute(") + Names[static_cast<size_t>(Call.Function)] +
         ", {" + join(Lanes, ", ") + "}, " + laneType(Call[0].Element) + ", " +
         laneType(Call.Element) + Width +
         (Call.Yields == Sort::Boolean ? ").isTrue()" : ")");
}

std::string ExprWriter::fact(const Expr &Knows) {
  constexpr const char *Names[] = {
#define FACT(Id, ...) "Fact::" #Id ", ",
#include "lanefold/Facts.def"
  };
  std::string Arguments = Names[Knows.Number] + Terms[Knows.Subject->Id];
  if (Knows.Yields != Sort::Boolean)
    return "M.measure(" + Arguments +
           (Knows.Yields == Sort::Integer ? ").number()" : ")");
  return "M.knows(" + Arguments +
         (Knows.Operands.empty() ? "" : ", " + write(Knows[0])) + ")";
}

std::string ExprWriter::write(const Expr &Node, Precedence Context) {
  auto Grouped = [&](Precedence Own, const std::string &Text) {
    // Compilers warn of `a && b || c`, and of `a < b == c`.
    bool Needed =
        Own < Context || (Own == Conjunction && Context == Disjunction);
    return Needed ? "(" + Text + ")" : Text;
  };
  auto Infix = [&](Precedence Own, const char *Sign) {
    auto Tighter = static_cast<Precedence>(Own + 1);
    std::string Left = write(Node[0], Own == Comparison ? Tighter : Own);
    return Grouped(Own, Left + Sign +
                            write(Node[1], Own <= Conjunction ? Own : Tighter));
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
    if (!is_contained({Expr::Literal, Expr::At, Expr::If}, Node[0].Kind))
      return Infix(Own, Sign);
    std::string Left = "int64_t{" + write(Node[0]) + "}";
    return Grouped(Own, Left + Sign +
                            write(Node[1], static_cast<Precedence>(Own + 1)));
  };

  if (varies(Node))
    return onScale("fixed", scaled(Node));
  if (is_contained({Expr::Less, Expr::LessEqual, Expr::Equal}, Node.Kind) &&
      (varies(Node[0]) || varies(Node[1])))
    return scaled(Node);
  switch (Node.Kind) {
  case Expr::Literal:
    if (Node.Yields == Sort::Boolean)
      return Node.Number ? "true" : "false";
    return Grouped(Node.Number < 0 ? Product : Tightest, itostr(Node.Number));
  case Expr::Variable:
    return Loops[Node.Number];
  case Expr::Length:
    return length(Node.Shape);
  case Expr::Width:
    return "int64_t{" + width(Node.Element) + "}";
  case Expr::Index:
    return Terms[Node.Subject->Id] + "->Index";
  case Expr::Add:
    return Wide(Sum, " + ");
  case Expr::Subtract:
    return Wide(Sum, " - ");
  case Expr::Multiply:
    return Wide(Product, " * ");
  case Expr::Divide:
  case Expr::Modulo: {
    std::string Left = write(Node[0]);
    return (Node.Kind == Expr::Divide ? "floorDivide(" : "floorModulo(") +
           Left + ", " + write(Node[1]) + ")";
  }
  case Expr::Less:
    return Infix(Comparison, " < ");
  case Expr::LessEqual:
    return Infix(Comparison, " <= ");
  case Expr::Equal:
    return Equality(Node, " == ");
  case Expr::And:
    return Infix(Conjunction, " && ");
  case Expr::Or:
    return Infix(Disjunction, " || ");
  case Expr::Not:
    return Node[0].Kind == Expr::Equal && !varies(Node[0][0]) &&
                   !varies(Node[0][1])
               ? Equality(Node[0], " != ")
               : Grouped(Product, "!" + write(Node[0], Tightest));
  case Expr::If: {
    std::string Text = write(Node[0], Disjunction);
    for (size_t Arm : {1, 2}) {
      Text += Arm == 1 ? " ? " : " : ";
      // A matched mask and a computed one are of different C++ types.
      Text += Node.Yields == Sort::IntegerList
                  ? "numbers(" + write(Node[Arm]) + ")"
                  : write(Node[Arm]);
    }
    return Grouped(Loosest, Text);
  }
  case Expr::Named:
    return Lets.lookup(&Node);
  case Expr::Mask:
    return Masks[Node.Number];
  case Expr::Demand:
    return "Demanded";
  case Expr::Elements: {
    SmallVector<std::string> Parts;
    for (const Expr *Part : Node.Operands)
      Parts.push_back(write(*Part));
    return (Node.Yields == Sort::LaneList ? "List<Lane>{" : "List<int64_t>{") +
           join(Parts, ", ") + "}";
  }
  case Expr::Map:
  case Expr::All:
  case Expr::Any:
  case Expr::Find:
    return loop(Node);
  case Expr::At: {
    std::string List = write(Node[0], Tightest);
    std::string Entry = List + "[" + write(Node[1]) + "]";
    // A reference into a list made on the spot would outlive it.
    return Node[0].Kind == Expr::Mask || Node[0].Kind == Expr::Named ||
                   Node[0].Kind == Expr::Demand
               ? Entry
               : (Node.Yields == Sort::Lane ? "Lane{" : "int64_t{") + Entry +
                     "}";
  }
  case Expr::LaneOf:
    return Terms[Node.Subject->Id] + "->Lanes[" + write(Node[0]) + "]";
  case Expr::ToLane:
    if (Node[0].Kind == Expr::Literal && !Node[0].Number)
      return "Lane{}";
    return "Lane::of(" + write(Node[0]) + ", " + width(Node.Element) + ")";
  case Expr::FloatLiteral: {
    std::optional<Scalar> Known = Written.Elements[Node.Element].Known;
    return "Lane::of(" + quoted(Node.Name) + ", " +
           (Known ? formatName(Known->Kind)
                  : Elements[Node.Element] + "->Element") +
           ")";
  }
  case Expr::Poison:
    return "PoisonLane";
  case Expr::Undef:
    return "UndefLane";
  case Expr::Call:
    return call(Node);
  case Expr::Knows:
    return fact(Node);
  case Expr::Memory: {
    if (Node.Subject)
      return Terms[Node.Subject->Id];
    std::string Pointer = write(Node[0]);
    return "M." +
           convertToCamelFromSnakeCase(memoryBuiltin(memoryForm(Node)).Name) +
           "(" + Pointer + ", " + write(Node[1]) + ")";
  }
  case Expr::LittleEndian:
    return "M.littleEndian()";
  case Expr::HasFeature:
    return "M.hasFeature(" + quoted(Node.Name) + ")";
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
  if (Wanted.Kind == Given.Kind && Wanted.Known == Given.Known)
    return "";
  if (Wanted.Kind == ShapeVariable::Single)
    return Subject + "->Shape != 0";
  if (Wanted.Known)
    return Subject + "->Shape != " + utostr(Wanted.Known);
  return Wanted.Kind == ShapeVariable::Vector ? Subject + "->Shape == 0" : "";
}

std::string elementMismatch(const std::string &Subject,
                            const ElementVariable &Wanted,
                            const ElementVariable &Given) {
  if (Wanted.Known && Wanted.Known != Given.Known)
    return Subject + "->Format != " + formatName(Wanted.Known->Kind) +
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
