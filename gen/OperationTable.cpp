#include "gen/OperationTable.h"

#include "gen/ExprWriter.h"
#include "gen/Text.h"
#include "grammar/ir/Memory.h"
#include "grammar/ir/Temporaries.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

/// Writes each distinct function or table once; many operations have the same.
class Functions {
public:
  std::string define(StringRef Returns, const std::string &Name,
                     StringRef Parameters, const std::string &Code) {
    return add(Returns, Name,
               ("(" + Parameters + ") {\n" + indented(Code) + "}").str());
  }
  std::string table(StringRef Type, const std::string &Name,
                    const std::string &Entries) {
    return add(("constexpr " + Type).str(), Name, "[] = {" + Entries + "};");
  }
  std::string text() const {
    std::string Text;
    for (const auto &[Key, Shared] : ByText)
      Text += comment("For " + join(Shared.Users, ", ") + ".") + Key.first +
              " " + Shared.Name + Key.second + "\n\n";
    return Text;
  }

  /// The operation that is being written.
  StringRef User;

private:
  std::string add(StringRef Type, const std::string &Name,
                  const std::string &Rest) {
    Definition &Shared =
        ByText.insert({{Type.str(), Rest}, {Name, {}}}).first->second;
    if (!is_contained(Shared.Users, User))
      Shared.Users.push_back(User);
    return Shared.Name;
  }

  struct Definition {
    std::string Name;
    SmallVector<StringRef> Users;
  };
  using TypeAndRest = std::pair<std::string, std::string>;
  MapVector<TypeAndRest, Definition, std::map<TypeAndRest, unsigned>> ByText;
};

/// An aggregate's fields in order, without the defaults at its end.
std::string initializer(ArrayRef<std::pair<StringRef, std::string>> Fields) {
  while (is_contained({"0", "false", "nullptr", "{}"}, Fields.back().second))
    Fields = Fields.drop_back();
  SmallVector<std::string> Parts;
  for (const auto &[Name, Value] : Fields)
    Parts.push_back(("/*" + Name + "=*/" + Value).str());
  return "{" + join(Parts, ", ") + "},\n";
}

/// Names the type variables in Writer as it goes.
std::string fits(const Operation &Op, ExprWriter &Writer) {
  SmallVector<std::string> Mismatches;
  std::vector<bool> SeenShape(Op.Shapes.size());
  for (size_t Position = 0; Position <= Op.Operands.size(); ++Position) {
    Type Ty =
        Position < Op.Operands.size() ? Op.Operands[Position]->Ty : Op.Result;
    std::string Subject = "Types[" + utostr(Position) + "]";
    if (SeenShape[Ty.Shape] && !Op.Shapes[Ty.Shape].Known) {
      Mismatches.push_back(Subject + "->Shape != " + Writer.Shapes[Ty.Shape]);
    } else {
      Mismatches.push_back(shapeMismatch(Subject, Op.Shapes[Ty.Shape]));
      Writer.Shapes[Ty.Shape] = Subject + "->Shape";
      SeenShape[Ty.Shape] = true;
    }
    if (std::string &First = Writer.Elements[Ty.Element]; First.empty()) {
      Mismatches.push_back(elementMismatch(Subject, Op.Elements[Ty.Element]));
      First = Subject;
    } else {
      Mismatches.push_back(
          (Twine(Subject) + "->Element != " + First + "->Element").str());
    }
  }
  for (auto [Shape, Variable] : enumerate(Op.Shapes))
    Writer.MayScale[Shape] = !Variable.Known;
  for (const Step &Definition : Op.Definitions)
    if (Definition.Kind == Step::DefineWidth &&
        isTemporary(Op, Definition.Variable))
      Mismatches.push_back(Writer.width(Definition.Variable) + " < 1");
  for (const Expr *Required : Op.Requirements)
    Mismatches.push_back("!(" + Writer.write(*Required) + ")");
  // The bound of a mask is asked only of fixed vectors.
  Writer.MayScale.reset();
  if (Writer.UsesScale)
    Mismatches.emplace_back("Scale.Matters");
  erase(Mismatches, "");
  if (Mismatches.empty())
    return "return true;";
  return (Writer.UsesScale ? "VScale Scale;\nreturn !(" : "return !(") +
         join(Mismatches, " ||\n         ") + ");";
}

/// Names a claim's variables after the node N and the lane I.
ExprWriter onNode(const Rule &Claim) {
  ExprWriter Writer(Claim);
  Writer.Defined = Claim.Pattern->Op;
  auto Bind = [&](Type Ty, const std::string &Subject) {
    Writer.Shapes[Ty.Shape] = Subject + "->Shape";
    Writer.Elements[Ty.Element] = Subject;
  };
  for (const Term *Operand : Claim.Pattern->Operands)
    Bind(Operand->Ty, Writer.Terms[Operand->Id] =
                          "N->Operands[" + utostr(Operand->Id) + "]");
  Bind(Claim.Pattern->Ty, "N");
  Writer.Masks = {"N->Mask"};
  Writer.Loops[0] = "I";
  return Writer;
}

std::string source(const Expr &Lane, ExprWriter &Writer) {
  switch (Lane.Kind) {
  case Expr::If: {
    std::string Then = source(Lane[1], Writer);
    return "if (" + Writer.write(Lane[0]) +
           (Lane[1].Kind == Expr::If ? ") {\n" + indented(Then) + "}\n"
                                     : ")\n" + indented(Then)) +
           source(Lane[2], Writer);
  }
  case Expr::LaneOf:
    return "return {" + utostr(Lane.Subject->Id) + ", " +
           Writer.write(Lane[0]) + "};\n";
  default:
    return Lane.Kind == Expr::Poison ? "return {LaneSource::Poison};\n"
                                     : "return {LaneSource::Zero};\n";
  }
}

constexpr StringRef OnLane =
    "[[maybe_unused]] const Node *N, [[maybe_unused]] int64_t I";

std::string reads(const ReadSet &Set, const std::string &Name,
                  Functions &Defined) {
  if (!Set.Claim)
    return "{}";
  ExprWriter Writer = onNode(*Set.Claim);
  std::string Code;
  unsigned Whole = 0;
  for (const ReadSet::Read &Read : Set.Reads) {
    if (!Read.Lane) {
      Whole |= 1U << Read.Operand;
      continue;
    }
    if (Read.When)
      Code += "if (" + Writer.write(*Read.When) + ")\n  ";
    Code += "Reader.read(" + utostr(Read.Operand) + ", " +
            Writer.write(*Read.Lane) + ");\n";
  }
  return "{" +
         Defined.define(
             "void", Name,
             (OnLane + ", [[maybe_unused]] const LaneReader &Reader").str(),
             Code) +
         ", " + utostr(Whole) + "}";
}

bool isLanewise(const ReadSet &Set) {
  return Set.Claim && all_of(Set.Reads, [&](const ReadSet::Read &Read) {
           return Read.Lane && Read.Lane->Kind == Expr::Variable &&
                  Set.Claim->Terms[Read.Operand]->Ty.Shape ==
                      Set.Claim->Pattern->Ty.Shape;
         });
}

/// A `for` names the result's type, and so those that follow from it.
StringRef typesNamed(const Operation &Op, const Binding &Spelling) {
  bool Elements = true, Lengths = true;
  auto Visit = [&](Type Ty) {
    bool Related = !Op.Requirements.empty();
    Elements &=
        Op.Elements[Ty.Element].Known ||
        (Spelling.OnlyElement && (Ty.Element == Op.Result.Element || Related));
    Lengths &=
        Op.Shapes[Ty.Shape].Known ||
        (Spelling.OnlyElement && (Ty.Shape == Op.Result.Shape || Related));
  };
  Visit(Op.Result);
  for (const Term *Operand : Op.Operands)
    Visit(Operand->Ty);
  return !Elements ? "NoTypes" : Lengths ? "WholeTypes" : "ElementTypes";
}

std::string instruction(const Binding &Spelling) {
  constexpr const char *Opcodes[] = {
      "",
#define HANDLE_INST(Number, Name, Class) "ir::" #Name,
#include "llvm/IR/Instruction.def"
  };
  std::string Opcode = Opcodes[Spelling.Opcode];
  StringRef Predicate = Spelling.Name.split(' ').second;
  if (!Predicate.empty())
    Opcode += ", " + Opcode + convertToCamelFromSnakeCase(Predicate, true);
  return "{" + Opcode + "},\n";
}

std::string call(const Operation &Op, const Binding &Spelling,
                 const std::string &Name, Functions &Defined) {
  SmallVector<std::string> Arguments;
  for (const Binding::Argument &Passed : Spelling.Arguments)
    Arguments.push_back(formatv("{{{0}, {1}, {2}{3}}", Passed.Operand,
                                Passed.ImmediateBits, Passed.Immediate,
                                Passed.IsConstant ? ", true"
                                : Passed.Text.empty()
                                    ? ""
                                    : ", false, " + quoted(Passed.Text)));
  std::string Only = "nullptr";
  if (std::optional<Scalar> Element = Spelling.OnlyElement)
    Only = Defined.define(
        "bool", "only" + Name, "const Typed *Result",
        "return !(Result->Shape != " +
            std::string(Spelling.OnlyScalable ? "-" : "") +
            utostr(Spelling.OnlyLanes) + " || " +
            elementMismatch("Result", {"", Element->kind(), Element}) + ");");
  bool Needs = !Spelling.Feature.empty();
  return initializer(
      {{"Opcode", "0"},
       {"Predicate", "0"},
       {"Callee", quoted(Spelling.Name)},
       {"Arguments", Arguments.empty() ? "{}"
                                       : Defined.table("BindingInfo::Argument",
                                                       "Arguments" + Name,
                                                       join(Arguments, ", "))},
       {"Only", Only},
       {"Feature", Needs ? quoted(Spelling.Feature) : "nullptr"},
       {"Names",
        Needs ? "BindingInfo::" + typesNamed(Op, Spelling).str() : "{}"},
       {"Field",
        Spelling.Field < 0 ? "{}" : "int8_t{" + itostr(Spelling.Field) + "}"}});
}

std::string access(const Operation &Op) {
  if (Op.Access.Kind == MemoryAccess::None)
    return "{}";
  bool Writes = Op.Access.Kind == MemoryAccess::Writes;
  return formatv("{{AccessInfo::{0}, {1}, {2}, {3}}",
                 Writes ? "Writes" : "Reads", pointerOperand(Op),
                 Writes ? storedOperand(Op) : 0, Op.Access.Consecutive);
}

std::string entry(const Derived &Known, const std::string &Name,
                  Functions &Defined) {
  const Operation &Op = *Known.Op;
  Defined.User = Op.Name;
  std::string Bindings, Source = "nullptr", Patched = Source, Bound = Source;
  for (auto [Position, Spelling] : enumerate(Op.Bindings))
    Bindings += Spelling.Opcode
                    ? instruction(Spelling)
                    : call(Op, Spelling, utostr(Position) + Name, Defined);
  ExprWriter OnTypes(Op);
  OnTypes.Defined = &Op;
  constexpr StringRef Types = "[[maybe_unused]] const Typed *const *Types";
  std::string Fits =
      Defined.define("bool", "fits" + Name, Types, fits(Op, OnTypes));
  if (Op.MaskBound)
    Bound = Defined.define("int64_t", "maskBound" + Name, Types,
                           "return " + OnTypes.write(*Op.MaskBound) + ";");
  if (Known.LaneMap) {
    ExprWriter Writer = onNode(*Known.LaneMap);
    Source = Defined.define("LaneSource", "source" + Name, OnLane,
                            source((*Known.LaneMap->Result->Value)[1], Writer));
  }
  if (Known.LaneMap && Known.Patches)
    Patched = Defined.define(
        "int64_t", "patched" + Name, "const Node *N",
        "return " + onNode(*Known.Patches).write(*Known.Patched) + ";");
  bool Opaque = any_of(Op.Exprs, [](const std::unique_ptr<Expr> &Part) {
    return Part->Kind == Expr::Call && Part->Function == Primitive::Opaque;
  });
  auto Truth = [](bool Holds) { return toStringRef(Holds).str(); };
  return initializer(
      {{"Name", quoted(Op.Name)},
       {"Arity", utostr(Op.Operands.size())},
       {"HasMask", Truth(Op.MaskBound)},
       {"Commutative", Truth(Op.Commutative)},
       {"Rounds", Truth(Op.Rounds)},
       {"Opaque", Truth(Opaque)},
       {"Flags", "0x" + utohexstr(Op.Flags)},
       {"Indices", utostr(Op.Indices)},
       {"Controls", utostr(Known.Controls)},
       {"Bindings", Bindings.empty()
                        ? "{}"
                        : Defined.table("BindingInfo", "Bindings" + Name,
                                        "\n" + indented(Bindings))},
       {"Fits", Fits},
       {"MaskBound", Bound},
       {"Source", Source},
       {"Patched", Patched},
       {"Lanewise", Truth(isLanewise(Known.Coarse) && !Known.Exact.Claim)},
       {"Coarse", reads(Known.Coarse, "reads" + Name, Defined)},
       {"Exact", reads(Known.Exact, "readsExactly" + Name, Defined)},
       {"Access", access(Op)}});
}

} // namespace

OperationTable::OperationTable(ArrayRef<Derived> Ops)
    : Ops(Ops), Names{"NoOp"} {
  for (const Derived &Known : Ops) {
    Codes[Known.Op] = Names.size();
    std::string Name = "Op_" + Known.Op->Name.str();
    Names.push_back(is_contained(Names, Name) ? "Op" + utostr(Names.size()) +
                                                    "_" + Known.Op->Name.str()
                                              : Name);
  }
}

std::string OperationTable::builtin(Operation::Builtin Which) const {
  for (const Derived &Known : Ops)
    if (Known.Op->Kind == Which)
      return name(code(Known.Op));
  return "0";
}

std::string OperationTable::spelled(unsigned Opcode, size_t Operands) const {
  for (const Derived &Known : Ops)
    if (const Operation &Op = *Known.Op; Op.Operands.size() == Operands &&
                                         !Op.Bindings.empty() &&
                                         Op.Bindings[0].Opcode == Opcode)
      return name(code(&Op));
  return "0";
}

std::string OperationTable::declare() const {
  return "enum : uint16_t {\n" + indented(join(Names, ",\n")) +
         "};\n\nextern const OperationInfo Operations[" + utostr(Names.size()) +
         "];\n";
}

std::string OperationTable::write() const {
  Functions Defined;
  std::string Entries = "{},\n";
  for (const Derived &Known : Ops)
    Entries += entry(Known, name(code(Known.Op)), Defined);
  return "namespace {\n\n" + Defined.text() +
         "} // namespace\n\nconstexpr OperationInfo Operations[] = {\n" +
         indented(Entries) + "};\n\n";
}

} // namespace lanefold
