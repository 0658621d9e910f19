#include "gen/OperationTable.h"

#include "gen/ExprWriter.h"
#include "gen/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Writes each distinct function or table once; many operations have the same.
class Functions {
public:
  std::string define(StringRef Returns, const std::string &Name,
                     StringRef Parameters, const std::string &Code) {
    auto [Entry, IsNew] = ByText.try_emplace((Parameters + Code).str(), Name);
    if (IsNew)
      Text += (Returns + " " + Name + "(" + Parameters + ") {\n" +
               indented(Code) + "}\n\n")
                  .str();
    return Entry->second;
  }

  std::string table(StringRef Of, const std::string &Name,
                    const std::string &Entries) {
    auto [Entry, IsNew] = ByText.try_emplace((Of + Entries).str(), Name);
    if (IsNew)
      Text += ("constexpr " + Of + " " + Name + "[] = {" + Entries + "};\n\n")
                  .str();
    return Entry->second;
  }

  std::string Text;

private:
  StringMap<std::string> ByText;
};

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
  for (const Expr *Required : Op.Requirements) {
    anyExpr(*Required, [&](const Expr &Part) {
      if (std::string Scalable = Writer.Shapes[Part.Shape] + " < 0";
          Part.Is == Expr::Length && !is_contained(Mismatches, Scalable))
        Mismatches.push_back(Scalable);
      return false;
    });
    Mismatches.push_back("!(" + Writer.write(*Required) + ")");
  }
  erase(Mismatches, "");
  return Mismatches.empty()
             ? "return true;"
             : "return !(" + join(Mismatches, " ||\n         ") + ");";
}

/// Names a claim's variables after the node N and the lane I.
ExprWriter onNode(const Rule &Claim) {
  ExprWriter Writer(Claim);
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
  switch (Lane.Is) {
  case Expr::If: {
    std::string Then = source(Lane[1], Writer);
    return "if (" + Writer.write(Lane[0]) +
           (Lane[1].Is == Expr::If ? ") {\n" + indented(Then) + "}\n"
                                   : ")\n" + indented(Then)) +
           source(Lane[2], Writer);
  }
  case Expr::LaneOf:
    return "return {" + utostr(Lane.Of->Id) + ", " + Writer.write(Lane[0]) +
           "};\n";
  default:
    return Lane.Is == Expr::Poison ? "return {LaneSource::Poison};\n"
                                   : "return {LaneSource::Zero};\n";
  }
}

constexpr StringRef OnLane =
    "[[maybe_unused]] const Node *N, [[maybe_unused]] int64_t I";

std::string reads(const ReadSet &Set, const std::string &Name,
                  Functions &Defined) {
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
           return Read.Lane && Read.Lane->Is == Expr::Variable &&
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

std::string bindings(const Operation &Op, const std::string &Name,
                     Functions &Defined) {
  std::string Entries;
  for (auto [Position, Spelling] : enumerate(Op.Bindings)) {
    if (Spelling.Is == Binding::Instruction) {
      Entries += "{.Opcode = " + utostr(Spelling.Opcode) +
                 ", .Predicate = " + utostr(Spelling.Predicate) + "}, " +
                 comment(Spelling.Name);
      continue;
    }
    std::string Suffix = utostr(Position) + Name;
    SmallVector<std::string> Arguments;
    for (const Binding::Argument &Passed : Spelling.Arguments)
      Arguments.push_back("{" + itostr(Passed.Operand) + ", " +
                          utostr(Passed.ImmediateBits) + ", " +
                          itostr(Passed.Immediate) + "}");
    Entries += "{.Callee = " + quoted(Spelling.Name) + ", .Arguments = " +
               Defined.table("BindingInfo::Argument", "Arguments" + Suffix,
                             join(Arguments, ", "));
    if (Spelling.OnlyElement)
      Entries +=
          ", .Only = " +
          Defined.define(
              "bool", "only" + Suffix, "const Typed *Result",
              "return !(Result->Shape != " + utostr(Spelling.OnlyLanes) +
                  " || " +
                  elementMismatch("Result", {"", Spelling.OnlyElement->kind(),
                                             Spelling.OnlyElement}) +
                  ");");
    if (!Spelling.Feature.empty())
      Entries += ", .Feature = " + quoted(Spelling.Feature) +
                 ", .Names = BindingInfo::" + typesNamed(Op, Spelling).str();
    Entries += "},\n";
  }
  return Defined.table("BindingInfo", "Bindings" + Name,
                       "\n" + indented(Entries));
}

std::string entry(const Derived &Known, const std::string &Name,
                  Functions &Defined) {
  const Operation &Op = *Known.Op;
  SmallVector<std::string> Fields{".Name = " + quoted(Op.Name),
                                  ".Arity = " + utostr(Op.Operands.size())};
  auto Add = [&](bool Wanted, StringRef Field,
                 function_ref<std::string()> Value) {
    if (Wanted)
      Fields.push_back(("." + Field + " = " + Value()).str());
  };
  auto True = [] { return "true"; };
  Add(Op.MaskBound, "HasMask", True);
  Add(Op.Commutative, "Commutative", True);
  Add(any_of(Op.Exprs,
             [](const std::unique_ptr<Expr> &Part) {
               return Part->Is == Expr::Call &&
                      (Part->Function == Primitive::Opaque ||
                       info(Part->Function).has(PrimitiveInfo::Arithmetic));
             }),
      "Rounds", True);
  Add(any_of(Op.Exprs,
             [](const std::unique_ptr<Expr> &Part) {
               return Part->Is == Expr::Call &&
                      Part->Function == Primitive::Opaque;
             }),
      "Opaque", True);
  Add(Op.Flags, "Flags", [&] { return "0x" + utohexstr(Op.Flags); });
  Add(Op.Indices, "Indices", [&] { return utostr(Op.Indices); });
  Add(Known.Controls, "Controls", [&] { return utostr(Known.Controls); });
  Add(!Op.Bindings.empty(), "Bindings",
      [&] { return bindings(Op, Name, Defined); });
  ExprWriter OnTypes(Op);
  constexpr StringRef Types = "[[maybe_unused]] const Typed *const *Types";
  Add(true, "Fits", [&] {
    return Defined.define("bool", "fits" + Name, Types, fits(Op, OnTypes));
  });
  Add(Op.MaskBound, "MaskBound", [&] {
    return Defined.define("int64_t", "maskBound" + Name, Types,
                          "return " + OnTypes.write(*Op.MaskBound) + ";");
  });
  Add(Known.LaneMap != nullptr, "Source", [&] {
    ExprWriter Writer = onNode(*Known.LaneMap);
    return Defined.define("LaneSource", "source" + Name, OnLane,
                          source((*Known.LaneMap->Result->Value)[1], Writer));
  });
  Add(Known.LaneMap && Known.Patches, "Patched", [&] {
    return Defined.define(
        "int64_t", "patched" + Name, "const Node *N",
        "return " + onNode(*Known.Patches).write(*Known.Patched) + ";");
  });
  Add(isLanewise(Known.Coarse) && !Known.Exact.Claim, "Lanewise", True);
  Add(Known.Coarse.Claim != nullptr, "Coarse",
      [&] { return reads(Known.Coarse, "reads" + Name, Defined); });
  Add(Known.Exact.Claim != nullptr, "Exact",
      [&] { return reads(Known.Exact, "readsExactly" + Name, Defined); });
  return "{" + join(Fields, ", ") + "},\n";
}

} // namespace

OperationTable::OperationTable(ArrayRef<Derived> Ops)
    : Ops(Ops), Names{"NoOp"} {
  for (const Derived &Each : Ops) {
    Codes[Each.Op] = Names.size();
    std::string Name = "Op_" + Each.Op->Name.str();
    Names.push_back(is_contained(Names, Name) ? "Op" + utostr(Names.size()) +
                                                    "_" + Each.Op->Name.str()
                                              : Name);
  }
}

std::string OperationTable::builtin(Operation::Builtin Is) const {
  for (const Derived &Each : Ops)
    if (Each.Op->Is == Is)
      return name(code(Each.Op));
  return "0";
}

std::string OperationTable::write() const {
  Functions Defined;
  std::string Entries = "{},\n";
  for (const Derived &Each : Ops)
    Entries += entry(Each, name(code(Each.Op)), Defined);
  return "enum : uint16_t {\n" + indented(join(Names, ",\n")) + "};\n\n" +
         Defined.Text + "constexpr OperationInfo Operations[] = {\n" +
         indented(Entries) + "};\n\n";
}

} // namespace lanefold
