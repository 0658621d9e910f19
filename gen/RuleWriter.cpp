#include "gen/RuleWriter.h"

#include "gen/ExprWriter.h"
#include "gen/Membership.h"
#include "gen/Patterns.h"
#include "grammar/analysis/Scalable.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefold {
namespace {

/// What is sure of the matched nodes' types just because each fits its
/// operation. Each term has a class for its shape and one for its element.
struct ImpliedTypes {
  explicit ImpliedTypes(const Rule &Subject)
      : SameShape(Subject.Terms.size()), SameElement(Subject.Terms.size()),
        Shapes(Subject.Terms.size()), Elements(Subject.Terms.size()),
        Fixed(Subject.Terms.size()) {
    forEachSlot(
        Subject, [&](const Term &Applied, const Term &Slot, Type Formal) {
          forEachSlot(Applied, [&](const Term &Other, Type OtherFormal) {
            if (Formal.Shape == OtherFormal.Shape)
              SameShape.join(Slot.Id, Other.Id);
            if (Formal.Element == OtherFormal.Element)
              SameElement.join(Slot.Id, Other.Id);
          });
        });
    forEachSlot(Subject, [&](const Term &Applied, const Term &Slot,
                             Type Formal) {
      const ShapeVariable &Shape = Applied.Op->Shapes[Formal.Shape];
      const ElementVariable &Element = Applied.Op->Elements[Formal.Element];
      unsigned ShapeClass = SameShape.findLeader(Slot.Id);
      Shapes[ShapeClass].Kind = std::max(Shapes[ShapeClass].Kind, Shape.Kind);
      Shapes[ShapeClass].Known =
          std::max(Shapes[ShapeClass].Known, Shape.Known);
      if (Applied.Mask)
        Fixed.set(ShapeClass);
      ElementVariable &Sure = Elements[SameElement.findLeader(Slot.Id)];
      Sure.Kinds &= Element.Kinds;
      if (Element.Known)
        Sure.Known = Element.Known;
    });
  }

  static void forEachSlot(const Term &Applied,
                          function_ref<void(const Term &, Type)> Visit) {
    for (auto [Operand, Parameter] :
         zip(Applied.Operands, Applied.Op->Operands))
      Visit(*Operand, Parameter->Ty);
    Visit(Applied, Applied.Op->Result);
  }
  static void
  forEachSlot(const Rule &Subject,
              function_ref<void(const Term &, const Term &, Type)> Visit) {
    forEachTerm(*Subject.Pattern, [&](const Term &Applied) {
      if (Applied.Op)
        forEachSlot(Applied, [&](const Term &Slot, Type Formal) {
          Visit(Applied, Slot, Formal);
        });
    });
  }

  IntEqClasses SameShape, SameElement;
  std::vector<ShapeVariable> Shapes;
  std::vector<ElementVariable> Elements;
  SmallBitVector Fixed;
};

constexpr const char
    *OtherLength = "this does not have the number of lanes that the rule needs",
    *OtherElement = "this does not have the element type that the rule needs";

class RuleWriter {
public:
  RuleWriter(const Rule &Written, const ProofContract &Assumed,
             const OperationTable &Table, Watch *Watched)
      : Written(Written), Assumed(Assumed), Table(Table), Watched(Watched),
        Places(places(Written)), Writer(Written),
        Fixed(fixedShapes(Written, Assumed)) {
    Writer.Masks.resize(Written.Masks.size());
  }

  RuleCode run(unsigned Number) {
    RuleCode Result;
    for (const Place &Spot : Places)
      Result.Nodes.push_back(bind(Spot, Result.Nodes));
    Result.Matched = std::exchange(Code, "");
    for (auto [Spot, Name] : zip(Places, Result.Nodes))
      checkNode(Spot, Name);
    // The last three are dear to check, and hardly ever fail.
    auto Late = Assumed.Assumptions.lower_bound({Assumption::AsDefined});
    for (const Assumption &Made : make_range(Assumed.Assumptions.begin(), Late))
      check(Made);
    for (auto [Shape, Variable] : enumerate(Written.Shapes))
      Writer.MayScale[Shape] = !Variable.Known && !Fixed[Shape];
    checkTypes();
    checkCoverage();
    checkMatchedOffsets();
    for (const Place &Spot : Places)
      if (Spot.Kind->Kind == Term::Lanes && !Spot.Kind->isAll(Expr::Poison) &&
          !Spot.Kind->isAll(Expr::Undef))
        failIf(
            "!" + Writer.Terms[Spot.Kind->Id] +
                (Spot.Kind->Value->isList() ? "->hasLanes(" : "->isSplatOf(") +
                value(*Spot.Kind->Value) + ")",
            Spot.Kind->Where, "this is another constant");
    for (const Step &Done : Written.Steps)
      step(Done);
    for (const Assumption &Made : make_range(Late, Assumed.Assumptions.end()))
      check(Made);
    forEachTerm(*Written.Result, [&](const Term &Part) {
      if (!Part.InPattern)
        build(Part);
    });
    checkScale(*Written.Result, std::nullopt);
    if (Writer.UsesScale) {
      Code.insert(0, "VScale Scale;\n");
      failIf("Scale.Matters", Written.Name,
             "what it does would depend on vscale");
    }

    std::string Offer =
        Watched ? "watchOffer(M, " +
                      Watched->number({Written.Name, Written.ResultWhere, "",
                                       Stop::Offer}) +
                      ", " + matched() + ", "
                : "M.offer(";
    Code += "return " + Offer + utostr(Number) + ", " +
            Writer.Terms[Written.Result->Id] +
            (MustDie.empty() ? "" : ", {" + join(MustDie, ", ") + "}") + ");\n";
    Result.Rest = Code;
    return Result;
  }

private:
  /// The nodes that are operations, root first.
  std::string matched() const {
    SmallVector<std::string> Names;
    for (const Place &Spot : Places)
      if (!Spot.Repeats && (Spot.Kind->Op || Spot.Parent < 0))
        Names.push_back(Writer.Terms[Spot.Kind->Id]);
    return "{" + join(Names, ", ") + "}";
  }
  void failIf(const std::string &Test, StringRef Where, const char *Why) {
    if (Test.empty())
      return;
    std::string Answer = "false";
    if (Watched)
      Answer =
          "stopped(M, " +
          Watched->number({Written.Name, Where, Why, Stop::Checks + ++Checks}) +
          ", " + matched() + (HasDemand ? ", &Demanded)" : ")");
    Code += "if (" + Test + ")\n  return " + Answer + ";\n";
  }
  void declare(StringRef Type, const std::string &Name,
               const std::string &Value) {
    Code += ("[[maybe_unused]] " + Type + Name + " = " + Value + ";\n").str();
  }

  std::string bind(const Place &Here, ArrayRef<std::string> Earlier) {
    const Term &Part = *Here.Kind;
    if (Here.Parent < 0)
      return Writer.Terms[Part.Id] = "Root";
    std::string Position = utostr(Here.Operand);
    if (int Swap = Places[Here.Parent].Swap; Swap >= 0 && Here.Operand < 2)
      Position += " ^ (Swaps >> " + itostr(Swap) + " & 1)";
    std::string Name = Writer.claimName(hint(Part));
    declare("Node *", Name,
            "M.operand(" + Earlier[Here.Parent] + ", " + Position + ")");
    if (!Here.Repeats)
      Writer.Terms[Part.Id] = Name;
    return Name;
  }

  static StringRef hint(const Term &Part) {
    if (!Part.Name.empty())
      return Part.Name;
    if (Part.Op)
      return Part.OpVariable.empty() ? Part.Op->Name : Part.OpVariable;
    return Part.Kind == Term::Input ? "any" : "constant";
  }

  void checkNode(const Place &Here, const std::string &Name) {
    const Term &Part = *Here.Kind;
    if (Here.Repeats) {
      failIf(Name + " != " + Writer.Terms[Part.Id], Part.Where,
             "this is not the same value in each place");
      return;
    }
    if (std::string Flags = "0x" + utohexstr(Part.Flags); Part.Flags)
      failIf("(" + Name + "->Flags & " + Flags + ") != " + Flags, Part.Where,
             "this lacks a flag");
    if (!Part.Mask)
      return;
    if (std::string &Mask = Writer.Masks[Part.Mask->Number]; Mask.empty()) {
      StringRef Given = Written.Masks[Part.Mask->Number];
      Mask = Writer.claimName(Given.empty() ? "mask" : Given);
      declare("llvm::ArrayRef<int> ", Mask, Name + "->mask()");
    } else {
      failIf(Name + "->mask() != " + Mask, Part.Where, "this has another mask");
    }
  }

  void check(const Assumption &Made) {
    const Term &Subject = *Written.Terms[Made.Subject];
    const std::string &Name = Writer.Terms[Made.Subject];
    switch (Made.Kind) {
    case Assumption::Recognized:
      // Or the node would not have the code that the decision tree tested.
      return;
    case Assumption::ConstantIndex:
      return failIf(Name + "->Index < 0", Subject.Where,
                    "this index is not the constant that it must be");
    case Assumption::Unshared:
      MustDie.push_back(Name);
      // A phi can use one value on several edges, so its rewriter counts.
      if (Written.Pattern->Op->Kind != Operation::Phi)
        failIf(Name + "->Uses > " +
                   utostr(count_if(Places,
                                   [&](const Place &Here) {
                                     return Here.Kind == &Subject;
                                   })),
               Subject.Where,
               "this may give any of several values, so it must have no other "
               "user");
      return;
    case Assumption::AsDefined:
      return failIf("!M.isAsDefined(" + Name + ")", Subject.Where,
                    "the result keeps this, and it has a flag or attribute "
                    "that its operation does not define");
    case Assumption::IEEE:
      return failIf("!M.keepsDenormals()", Written.Name,
                    "its proof needs denormals, and the function flushes them");
    case Assumption::Unclobbered:
      return failIf(
          "!M.isUnclobbered(" + Name + ")", Subject.Where,
          "this memory may change before the pattern's outermost instruction");
    }
  }

  void checkTypes() {
    ImpliedTypes Implied(Written);
    SmallBitVector ShapeDone(Written.Terms.size()), ElementDone(ShapeDone);
    for (const Place &Spot : Places) {
      const Term &Part = *Spot.Kind;
      const std::string &Name = Writer.Terms[Part.Id];
      if (unsigned Class = Implied.SameShape.findLeader(Part.Id);
          !ShapeDone[Class]) {
        ShapeDone.set(Class);
        const ShapeVariable &Wanted = Written.Shapes[Part.Ty.Shape];
        std::string &Bound = Writer.Shapes[Part.Ty.Shape];
        if (Wanted.Known || Bound.empty())
          failIf(shapeMismatch(Name, Wanted, Implied.Shapes[Class]), Part.Where,
                 OtherLength);
        else
          failIf((Twine(Name) + "->Shape != " + Bound).str(), Part.Where,
                 OtherLength);
        if (Bound.empty() && Fixed[Part.Ty.Shape] && !Implied.Fixed[Class])
          failIf(Name + "->Shape < 0", Part.Where,
                 "this is scalable, and the rule counts its lanes");
        if (Bound.empty())
          Bound = Name + "->Shape";
      }
      if (unsigned Class = Implied.SameElement.findLeader(Part.Id);
          !ElementDone[Class]) {
        ElementDone.set(Class);
        std::string &Bound = Writer.Elements[Part.Ty.Element];
        failIf(
            Bound.empty()
                ? elementMismatch(Name, Written.Elements[Part.Ty.Element],
                                  Implied.Elements[Class])
                : (Twine(Name) + "->Element != " + Bound + "->Element").str(),
            Part.Where, OtherElement);
        if (Bound.empty())
          Bound = Name;
      }
    }
  }

  /// Holds the variables bound so far to the cases that were proved.
  void checkCoverage() {
    SmallVector<Column> Columns;
    SmallVector<std::function<unsigned(const Typing &)>> Getters;
    const Typing &First = Assumed.Cases[0];
    for (unsigned Id = 0; Id < Written.Elements.size(); ++Id) {
      if (!First.Elements[Id] || Written.Elements[Id].Known ||
          Writer.Elements[Id].empty())
        continue;
      bool ByFormat = Written.Elements[Id].Kinds == FloatKind;
      Columns.push_back(
          {Writer.Elements[Id] + (ByFormat ? "->Format" : "->Bits"), {}});
      if (ByFormat)
        Columns.back().Name = [](unsigned Kind) {
          return formatName(static_cast<Scalar::Format>(Kind));
        };
      Getters.emplace_back([=](const Typing &Case) {
        Scalar Known = Case.Elements[Id].value_or(Scalar{});
        return ByFormat ? unsigned{Known.Kind} : Known.Bits;
      });
    }
    for (unsigned Id = 0; Id < Written.Shapes.size(); ++Id)
      if (First.Lengths[Id] && !Written.Shapes[Id].Known) {
        Columns.push_back({Writer.length(Id), {}});
        Getters.emplace_back(
            [=](const Typing &Case) { return Case.Lengths[Id]; });
      }
    if (Columns.size() == std::exchange(ColumnsChecked, Columns.size()))
      return;
    Tuples Proved;
    for (const Typing &Case : Assumed.Cases) {
      std::vector<unsigned> Tuple;
      for (const auto &Get : Getters)
        Tuple.push_back(Get(Case));
      Proved.insert(Tuple);
    }
    Code += "// It is proved only for these.\n";
    failIf("!(" + membership(Columns, Proved) + ")", Written.Name,
           "it is not proved for these types");
  }

  /// A proof may cover lanes that are too wide for the matcher to compute on.
  void checkComputable(const Expr &Root) {
    auto Check = [&](const Expr &Typed) {
      if (!Written.Elements[Typed.Element].Known &&
          Computable.insert(Typed.Element).second)
        failIf("!isComputable(" + Writer.Elements[Typed.Element] + ")",
               Typed.Where, "the matcher cannot compute on lanes of this type");
    };
    anyExpr(Root, [&](const Expr &Part) {
      if (Part.Kind == Expr::Knows && Part.Yields == Sort::Lane)
        Check(Part);
      if (Part.Kind != Expr::Call ||
          is_contained({Primitive::IsPoison, Primitive::IsUndef},
                       Part.Function) ||
          (is_contained({Primitive::Sign, Primitive::Field}, Part.Function) &&
           Part[0].Kind == Expr::LaneOf))
        return false;
      Check(Part[0]);
      Check(Part);
      return false;
    });
  }

  /// Demand is dear, so it is not asked for until something uses it.
  void prepare(const Expr &Given) {
    checkComputable(Given);
    if (anyExpr(Given,
                [](const Expr &Part) { return Part.Kind == Expr::Demand; }) &&
        !std::exchange(HasDemand, true))
      Code += "[[maybe_unused]] LaneSet Demanded = M.demanded();\n";
  }

  std::string value(const Expr &Given, bool Negated = false) {
    prepare(Given);
    return Negated ? Writer.writeNegated(Given) : Writer.write(Given);
  }

  std::string scaled(const Expr &Number) {
    prepare(Number);
    return Writer.scaled(Number);
  }

  /// A computed index has one user.
  std::string index(const Term &Index) {
    for (const std::unique_ptr<Term> &User : Written.Terms)
      for (auto [Position, Operand] : enumerate(User->Operands))
        if (std::optional<unsigned> Shape = scaleOf(*User, Position);
            Shape && Operand == &Index) {
          Writer.Offsets[&Index] = *Shape;
          return Writer.onScale("index", scaled(*Index.Value) + ", " +
                                             Writer.Shapes[*Shape]);
        }
    return value(*Index.Value);
  }

  void step(const Step &Done) {
    const Expr &Value = *Done.Value;
    if (Done.Kind == Step::Guard) {
      guard(Value);
    } else if (Done.Kind == Step::Let) {
      bool Varies = Writer.varies(Value);
      std::string Computed = Varies ? scaled(Value[0]) : value(Value[0]),
                  Name = Writer.claimName(Value.Name);
      declare(Value.Yields == Sort::Integer && !Varies ? "int64_t "
                                                       : "const auto ",
              Name, Computed);
      Writer.Lets[&Value] = Name;
    } else if (Done.Kind == Step::DefineShape) {
      defineShape(Done.Variable, Value);
    } else if (Written.Elements[Done.Variable].Known ||
               !Writer.Elements[Done.Variable].empty()) {
      failIf("int64_t{" + Writer.width(Done.Variable) + "} != (" +
                 value(Value) + ")",
             Value.Where, OtherElement);
    } else {
      newElement(Done.Variable, "M.integerType(" + value(Value) + ")");
      failIf("!" + Writer.Elements[Done.Variable] + "->Kind", Value.Where,
             "no integer has this width");
      checkCoverage();
    }
  }

  void defineShape(unsigned Shape, const Expr &Value) {
    std::string &Bound = Writer.Shapes[Shape];
    bool Scales = Writer.varies(Value) && Writer.MayScale[Shape];
    std::string Count =
        Scales ? Writer.onScale("shape", scaled(Value)) : value(Value);
    if (!Bound.empty()) {
      std::string Other =
          Scales ? "(" + Bound + " ? " + Bound + " : 1)" : Writer.length(Shape);
      if (!Scales && Writer.MayScale[Shape])
        failIf(Bound + " < 0", Value.Where, OtherLength);
      failIf(Other + " != (" + Count + ")", Value.Where, OtherLength);
      return;
    }
    Writer.MayScale[Shape] = Scales;
    declare("int64_t ", Bound = Writer.claimName("length"), Count);
    failIf(Scales ? "!" + Bound + " || " + Bound + " < -MostLanes || " + Bound +
                        " > MostLanes"
                  : Bound + " < 1 || " + Bound + " > MostLanes",
           Value.Where, "no vector has this length");
  }

  /// An index that LLVM scales in one place and not in another is not the same
  /// number in both.
  void checkScale(const Term &Index, std::optional<unsigned> Here) {
    auto Home = Writer.Offsets.find(&Index);
    bool HasHome = Home != Writer.Offsets.end();
    if (HasHome ? Here == Home->second : !Here)
      return;
    auto Scales = [&](unsigned Shape) {
      return "(" + Writer.Shapes[Shape] + " < 0)";
    };
    const std::string &Name = Writer.Terms[Index.Id];
    failIf((Index.InPattern ? "" : Name + " && ") + Name + "->Index != 0 && " +
               (HasHome ? Scales(Home->second) : "false") +
               " != " + (Here ? Scales(*Here) : "false"),
           Index.Where, "vscale multiplies this index in only one place");
  }

  void checkMatchedOffsets() {
    auto ForEachUse = [&](auto Visit) {
      forEachTerm(*Written.Pattern, [&](const Term &User) {
        for (auto [Position, Operand] : enumerate(User.Operands))
          Visit(*Operand, scaleOf(User, Position));
      });
    };
    ForEachUse([&](const Term &Index, std::optional<unsigned> Here) {
      if (Here)
        Writer.Offsets.try_emplace(&Index, *Here);
    });
    ForEachUse([&](const Term &Index, std::optional<unsigned> Here) {
      checkScale(Index, Here);
    });
    // Facts and literals see the number that the IR has.
    for (const std::unique_ptr<Term> &Part : Written.Terms)
      if (Part->Kind != Term::ConstantIndex &&
          (Part->Kind != Term::Input ||
           any_of(Written.Exprs, [&](const std::unique_ptr<Expr> &Reader) {
             return Reader->Subject == Part.get();
           })))
        checkScale(*Part, std::nullopt);
  }

  void guard(const Expr &Test) {
    if (Test.Kind != Expr::And) {
      failIf(value(Test, true), Test.Where, "this condition is false");
      return;
    }
    guard(Test[0]);
    guard(Test[1]);
  }

  void newElement(unsigned Element, const std::string &Value) {
    std::string Name = Writer.claimName("element");
    declare("const Typed ", Name, Value);
    Writer.Elements[Element] = "(&" + Name + ")";
  }

  std::string type(Type Ty) {
    for (const Place &Spot : Places)
      if (Spot.Kind->Ty == Ty)
        return "*" + Writer.Terms[Spot.Kind->Id];
    if (Writer.Elements[Ty.Element].empty()) {
      Scalar Known = Written.Elements[Ty.Element].Known.value_or(Scalar{});
      newElement(Ty.Element,
                 Known.Kind == Scalar::Integer
                     ? "M.integerType(" + utostr(Known.Bits) + ")"
                     : "M.floatType(" + formatName(Known.Kind) + ")");
    }
    return "M.type(*" + Writer.Elements[Ty.Element] + ", " +
           Writer.Shapes[Ty.Shape] + ")";
  }

  std::string operation(const Term &Applied) const {
    for (const Place &Spot : Places)
      if (!Applied.OpVariable.empty() &&
          Spot.Kind->OpVariable == Applied.OpVariable &&
          Spot.Kind->Op == Applied.Op)
        return Writer.Terms[Spot.Kind->Id] + "->Op";
    return Table.name(Table.code(Applied.Op));
  }

  std::string flags(const Term &Applied) const {
    SmallVector<std::string> Common, Parts;
    unsigned Possible = Applied.Op->Flags;
    for (const Term *Source : Applied.FlagsFrom) {
      Common.push_back("definedFlags(" + Writer.Terms[Source->Id] + ")");
      Possible &= Source->Op->Flags;
    }
    if (unsigned Dropped = Possible & ~Applied.Inherited;
        Dropped && !Common.empty())
      Common.push_back("~0x" + utohexstr(Dropped) + "U");
    if (!Common.empty())
      Parts.push_back("(" + join(Common, " & ") + ")");
    if (Applied.Flags)
      Parts.push_back("0x" + utohexstr(Applied.Flags));
    return join(Parts, " | ");
  }

  void build(const Term &Part) {
    std::string Made;
    if (Part.Kind == Term::ComputedIndex) {
      Made = "M.index(" + index(Part) + ")";
    } else if (Part.Kind == Term::Lanes) {
      Made =
          (Part.Value->isList() ? "M.constant(" : "M.splat(") + type(Part.Ty);
      Made += ", " + value(*Part.Value) + ")";
    } else {
      SmallVector<std::string> Operands;
      for (auto [Position, Operand] : enumerate(Part.Operands)) {
        checkScale(*Operand, scaleOf(Part, Position));
        Operands.push_back(Writer.Terms[Operand->Id]);
      }
      Made = "M.apply(" + operation(Part) + ", " + type(Part.Ty) + ", {" +
             join(Operands, ", ") + "}";
      std::string Flags = flags(Part);
      if (Part.Mask)
        Made += Part.Mask->Kind == Expr::Mask
                    ? ", " + value(*Part.Mask)
                    : ", maskOf(" + value(*Part.Mask) + ")";
      if (!Flags.empty())
        Made += (Part.Mask ? ", " : ", {}, ") + Flags;
      Made += ")";
    }
    std::string &Name = Writer.Terms[Part.Id];
    Name = Writer.claimName(("new_" + hint(Part)).str());
    Code += "Node *" + Name + " = " + Made + ";\n";
  }

  const Rule &Written;
  const ProofContract &Assumed;
  const OperationTable &Table;
  Watch *Watched;
  std::vector<Place> Places;
  ExprWriter Writer;
  SmallBitVector Fixed;
  SmallDenseSet<unsigned> Computable;
  size_t ColumnsChecked = 0;
  unsigned Checks = 0;
  bool HasDemand = false;
  SmallVector<std::string> MustDie;
  std::string Code;
};

} // namespace

RuleCode writeRule(const Rule &Written, const ProofContract &Assumed,
                   unsigned Number, const OperationTable &Table,
                   Watch *Watched) {
  return RuleWriter(Written, Assumed, Table, Watched).run(Number);
}

} // namespace lanefold
