#include "verify/generalize/Sketch.h"

#include "grammar/analysis/Scalable.h"
#include "grammar/ir/Memory.h"
#include "verify/generalize/Clause.h"
#include "verify/pair/PairAsRule.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace lanefold {

static bool isVector(const ConcretePair &Pair, const Term &Part) {
  return Pair.Shapes[Part.Ty.Shape].Kind == ShapeVariable::Vector;
}

static Scalar elementOf(const ConcretePair &Pair, const Term &Part) {
  return *Pair.Elements[Part.Ty.Element].Known;
}

/// `poison` or `undef` if all of Part is that.
static StringRef holeName(const ConcretePair &Pair, const Term &Part) {
  if (Part.Kind != Term::Lanes)
    return "";
  std::vector<LaneValue> Lanes = constantLanes(Pair, Part);
  return !all_equal(Lanes) || !Lanes[0].Kind  ? ""
         : Lanes[0].Kind == LaneValue::Poison ? "poison"
                                              : "undef";
}

static std::vector<Datum> entriesOf(const Term &Masked) {
  std::vector<Datum> Entries;
  for (const Expr *Entry : Masked.Mask->Operands)
    Entries.push_back({Entry->Number});
  return Entries;
}

Sketch::Sketch(const Outline &Shape, Pins Fixed, DraftScope Scope)
    : Shape(Shape), Pattern(Shape.patternTerms()), Result(Shape.resultTerms()),
      Pair(*Shape.Pair), Fixed(Fixed), Classes(2 * Pair.Terms.size()) {
  for (const Term *Part : concat<const Term *const>(Pattern, Result)) {
    if (!Part->Op || Shape.isInput(*Part))
      continue;
    auto Overloads = to_vector(Scope.Rules.operationsNamed(Part->Op->Name));
    for (auto [Position, Operand] : enumerate(Part->Operands)) {
      if (Part->Op->isIndex(Position))
        Indices.insert(Operand);
      auto Form = [Position = Position](const Operation *Op) {
        return Position < Op->Operands.size()
                   ? Op->Shapes[Op->Operands[Position]->Ty.Shape].Kind
                   : ShapeVariable::Either;
      };
      // The first operands that tell overloads apart say which it is.
      if (all_equal(map_range(Overloads, Form)))
        continue;
      Overloaded.insert(Operand);
      ShapeVariable::Form Own = Pair.Shapes[Operand->Ty.Shape].Kind;
      erase_if(Overloads, [&](const Operation *Op) {
        return Form(Op) != Own && Form(Op) != ShapeVariable::Either;
      });
    }
  }
  chooseNames(Scope);
  joinTypes();
  findHoles();
}

void Sketch::joinTypes() {
  SmallVector<unsigned> Fixed;
  for (const Term *Part : concat<const Term *const>(Pattern, Result)) {
    if (!Part->Op || Shape.isInput(*Part))
      continue;
    const Operation &Op = *Part->Op;
    SmallVector<std::pair<Type, unsigned>> Uses{{Op.Result, 2 * Part->Id}};
    for (auto [Formal, Actual] : zip(Op.Operands, Part->Operands))
      Uses.emplace_back(Formal->Ty, 2 * Actual->Id);
    for (auto [Formal, Actual] : Uses) {
      if (Op.Shapes[Formal.Shape].Known ||
          Op.Shapes[Formal.Shape].Kind == ShapeVariable::Single)
        Fixed.push_back(Actual);
      if (Op.Elements[Formal.Element].Known)
        Fixed.push_back(Actual + 1);
      for (auto [Other, Same] : Uses) {
        if (Other.Shape == Formal.Shape)
          Classes.join(Actual, Same);
        if (Other.Element == Formal.Element)
          Classes.join(Actual + 1, Same + 1);
      }
    }
  }
  // The same bytes can be stored as another type.
  if (!stores(*Shape.Pattern))
    for (unsigned Half : {0, 1})
      Classes.join(2 * Shape.Pattern->Id + Half, 2 * Shape.Result->Id + Half);
  Classes.compress();
  for (unsigned Member : Fixed)
    Known.insert(Classes[Member]);
}

void Sketch::chooseNames(DraftScope Scope) {
  StringSet<> Taken{"i",   "op",   "len", "bits", "all",
                    "any", "find", "int", "type"};
  auto Take = [&](const std::string &Name) {
    return !Scope.Rules.isOperation(Name) &&
           !Scope.Rules.findFunction(Name, Scope.File).first &&
           Taken.insert(Name).second;
  };
  auto Pick = [&](StringRef Options) {
    auto Words = to_vector(split(Options, ' '));
    for (StringRef Name : Words)
      if (Take(Name.str()))
        return Name.str();
    for (unsigned Number = 2;; ++Number)
      if (std::string Name = Words[0].str() + utostr(Number); Take(Name))
        return Name;
  };
  auto TakeOwnName = [&](const Term &Part) {
    constexpr size_t Longest = 8;
    std::string Name = Part.Name.str();
    if (!Name.empty() && Name.size() <= Longest && isLower(Name[0]) &&
        identifier(Name, "_") == Name && !Part.Name.starts_with("arg") &&
        Take(Name))
      Names[&Part] = Name;
  };
  for (const Term *Part : Pattern)
    if (Part->Kind == Term::Input)
      TakeOwnName(*Part);
  for (const Term *Part : Pattern)
    if (!Names.contains(Part) && (Shape.isInput(*Part) || !Part->Op))
      Names[Part] = !holeName(Pair, *Part).empty() ? ""
                    : Indices.contains(Part)       ? Pick("k j l")
                    : !Shape.isInput(*Part)        ? Pick("c d f g")
                    : isVector(Pair, *Part)        ? Pick("a b v w")
                                                   : Pick("x y z");
  // Equal masks side by side are one mask, but one above another is chance.
  SmallVector<const Term *> Masked;
  auto Owner = [&](const Term &Part) {
    return *find_if(Masked, [&](const Term *Other) {
      bool IsBelow = false;
      forEachTerm(Part, [&](const Term &Inner) { IsBelow |= &Inner == Other; });
      return Other == &Part ||
             (!IsBelow && entriesOf(*Other) == entriesOf(Part) &&
              Other->Operands[0]->Ty.Shape == Part.Operands[0]->Ty.Shape);
    });
  };
  for (const Term *Part : Pattern)
    if (Part->Mask && !Shape.isInput(*Part))
      Masked.push_back(Part);
  bool IsNested = Masked.size() == 2 && Owner(*Masked[1]) != Masked[0] &&
                  Masked[1] == Shape.Pattern;
  size_t Distinct =
      count_if(Masked, [&](const Term *Part) { return Owner(*Part) == Part; });
  for (const Term *Part : Masked) {
    const Term *First = Owner(*Part);
    std::string Name = First != Part  ? MaskNames[First]
                       : IsNested     ? Pick("inner outer")
                       : Distinct > 1 ? Pick("m1 m2 m3 m4 m5 m6 m7 m8")
                                      : Pick("m mask");
    MaskNames[Part] = Name;
    Classes.join(2 * First->Id, 2 * Part->Id);
  }
  for (const Term *Part : concat<const Term *const>(Pattern, Result))
    if (!Names.contains(Part) && Part->Op) {
      TakeOwnName(*Part);
      if (!Names.contains(Part))
        Names[Part] = Pick("t u s");
    }
}

const Term *Sketch::termNamed(StringRef Name) const {
  for (const Term *Part : Pattern)
    if (Names.lookup(Part) == Name || MaskNames.lookup(Part) == Name)
      return Part;
  return nullptr;
}

const Term *Sketch::sameLength(const Term &Part) const {
  for (const Term *Other : Pattern)
    if (shapeClass(*Other) == shapeClass(Part) && !Names.at(Other).empty() &&
        (Other->Kind != Term::Lanes || !Fixed.Constants))
      return Other;
  return nullptr;
}

void Sketch::findHoles() {
  DenseSet<unsigned> Settled = Known;
  for (const Term *Part : Pattern)
    Settled.insert_range(std::array{shapeClass(*Part), elementClass(*Part)});
  for (const Term *Part : Result) {
    if (Part->Mask)
      Holes.push_back({Hole::Mask, Part, nullptr, entriesOf(*Part)});
    if (Part->Kind == Term::Lanes && holeName(Pair, *Part).empty()) {
      bool IsIndex = Indices.contains(Part);
      Hole &New =
          Holes.emplace_back(Hole{IsIndex ? Hole::Index : Hole::Lanes, Part});
      for (const LaneValue &Lane : constantLanes(Pair, *Part))
        New.Wanted.push_back(
            IsIndex ? Datum{int64_t(Lane.Bits.getLimitedValue(UINT32_MAX))}
                    : Datum::of(Lane));
      New.Bits = IsIndex ? 64 : std::min(elementOf(Pair, *Part).Bits, 64U);
    }
    // A constant has the type of the operation that uses it.
    if (!Part->Op)
      continue;
    if (Settled.insert(shapeClass(*Part)).second && isVector(Pair, *Part))
      Holes.push_back(
          {Hole::Length, Part, nullptr, {{exampleLength(Pair, *Part)}}});
    if (Settled.insert(elementClass(*Part)).second)
      Holes.push_back(
          {Hole::Width, Part, nullptr, {{elementOf(Pair, *Part).Bits}}});
  }
}

std::optional<size_t> Sketch::holeAt(Hole::Form Kind, const Term &Part) const {
  for (auto [Position, Blank] : enumerate(Holes))
    if (Blank.Kind == Kind &&
        (Kind == Hole::Length ? shapeClass(*Blank.Concrete) == shapeClass(Part)
                              : Blank.Concrete == &Part))
      return Position;
  return std::nullopt;
}

std::string Sketch::exampleText(const Term &Part, bool OfMask) const {
  if (OfMask)
    return "[" +
           join(map_to_vector(entriesOf(Part),
                              [](Datum Entry) { return itostr(Entry.Number); }),
                ", ") +
           "]";
  return Indices.contains(&Part) && holeName(Pair, Part).empty()
             ? utostr(constantLanes(Pair, Part)[0].Bits.getLimitedValue(
                   UINT32_MAX))
             : literalText(Pair, Part);
}

class Sketch::Writer {
public:
  Writer(const Sketch &Outlined, const Wording &With)
      : Outlined(Outlined), Pair(Outlined.Pair), With(With) {
    for (const Term *Part :
         concat<const Term *const>(Outlined.Pattern, Outlined.Result))
      if (!Outlined.Shape.isInput(*Part))
        for (const Term *Operand : Part->Operands)
          ++Uses[Operand];
  }

  std::string write() {
    for (const std::string &Guard : With.Guards)
      Body += "  if " + Guard + "\n";
    std::string Value = Outlined.Shape.storesNothing()
                            ? NoStore.str()
                            : result(*Outlined.Shape.Result);
    bool IsBare = Body.empty() && !StringRef(Value).contains(") / bits(");
    Body += "  => " + Value + "\n";
    std::string Matched = pattern(*Outlined.Shape.Pattern);
    nameRatio(Matched);
    constexpr size_t LineWidth = 100;
    IsBare &= Matched.size() + Body.size() < LineWidth &&
              !StringRef(Matched).contains('\n');
    int Growth = Outlined.Shape.growth();
    bool IsTraced = Outlined.Shape.Pattern->Op->Kind == Operation::Traced;
    std::string Head =
        (Growth >= 0 && !IsTraced ? "preferred rule " : "rule ") +
        identifier(Pair.Name, "pair_") +
        (With.Set.empty() ? "" : " for op in " + With.Set);
    return Head + " {\n  " + Matched + (IsBare ? "" : "\n") +
           withLoopNames(StringRef(Body).drop_front(IsBare), Matched) + "}\n";
  }

private:
  /// A `let` for how many narrow lanes make a wide one, if that is said twice.
  void nameRatio(StringRef Matched) {
    SmallVector<StringRef, 1> Found;
    if (!Regex(R"(\(bits\([a-z0-9_]+\) / bits\([a-z0-9_]+\)\))")
             .match(Body, &Found) ||
        StringRef(Body).count(Found[0]) < 2 || mentions(Matched, "parts"))
      return;
    std::string Ratio = Found[0].str();
    for (size_t At; (At = Body.find(Ratio)) != std::string::npos;)
      Body.replace(At, Ratio.size(), "parts");
    Body.insert(0, "  let parts = " + Ratio.substr(1, Ratio.size() - 2) + "\n");
  }

  std::string call(const Term &Part, ArrayRef<std::string> Operands,
                   size_t Indent) {
    constexpr size_t LineWidth = 84;
    std::string Flags =
        With.Flags.lookup_or(&Part, join(flagNames(Part.Flags), ", "));
    std::string Text = join(Operands, ", ");
    if (Indent + Text.size() > LineWidth && Operands.size() > 1) {
      std::string Break = "\n" + std::string(Indent + 2, ' ');
      Text = Break + join(Operands, "," + Break);
    }
    return (Part.Op == With.Replaced ? "op" : Part.Op->Name.str()) +
           (Flags.empty() ? "" : "[" + Flags + "]") + "(" + Text + ")";
  }

  std::string type(const Term &Part, const std::string &Length,
                   const std::string &Element) const {
    return isVector(Pair, Part) ? ": <" + Length + " x " + Element + ">"
                                : ": " + Element;
  }

  std::string elementText(const Term &Part) const {
    Scalar Lane = elementOf(Pair, Part);
    return Lane.Kind == Scalar::Pointer ? "ptr" : Lane.name();
  }

  std::string patternType(const Term &Part) {
    auto Fixes = [&](unsigned Class, bool All, ArrayRef<const Term *> Some,
                     auto ClassOf) {
      return (All || any_of(Some,
                            [&](const Term *Other) {
                              return (Outlined.*ClassOf)(*Other) == Class;
                            })) &&
             !Outlined.Known.contains(Class) && Annotated.insert(Class).second;
    };
    bool Length = Pair.Shapes[Part.Ty.Shape].Known &&
                  Fixes(Outlined.shapeClass(Part), Outlined.Fixed.Lengths,
                        With.FixedLengths, &Sketch::shapeClass);
    bool Element = !Outlined.Indices.contains(&Part) &&
                   Fixes(Outlined.elementClass(Part), Outlined.Fixed.Widths,
                         With.FixedElements, &Sketch::elementClass);
    if (!Length && !Element && !Outlined.Overloaded.contains(&Part))
      return "";
    return type(Part, Length ? utostr(exampleLength(Pair, Part)) : "_",
                Element ||
                        Outlined.Known.contains(Outlined.elementClass(Part)) ||
                        elementOf(Pair, Part).kind() == PointerKind
                    ? elementText(Part)
                    : "_");
  }

  bool isWanted(StringRef Name) const {
    return !With.Fillings || mentions(Body, Name);
  }

  std::string pattern(const Term &Part, size_t Indent = 2) {
    std::string Name = Outlined.Names.at(&Part);
    if (!Written.insert(&Part).second)
      return Name;
    bool IsNamed = Uses[&Part] > 1 || isWanted(Name);
    if (Outlined.Shape.isInput(Part))
      return (IsNamed ? Name : "_") + patternType(Part);
    if (auto Other = With.Operands.find(&Part); Other != With.Operands.end())
      return Other->second;
    if (!Part.Op) {
      const Term &Root = *Outlined.Shape.Pattern;
      if (Name.empty() && Root.Op->Kind == Operation::Traced)
        return "poison" +
               (isVector(Pair, Part)
                    ? ": type(" + Outlined.Names.at(Root.Operands[0]) + ")"
                    : "");
      if (Name.empty() ||
          (Outlined.Indices.contains(&Part) ? Outlined.Fixed.Masks
                                            : Outlined.Fixed.Constants))
        return Outlined.exampleText(Part, false);
      return "const " + (IsNamed ? Name : "_") +
             (Outlined.Indices.contains(&Part) ? "" : patternType(Part));
    }
    auto Operands = map_to_vector(Part.Operands, [&](const Term *Operand) {
      return pattern(*Operand, Indent + 2);
    });
    if (Part.Mask) {
      std::string Mask = Outlined.MaskNames.at(&Part);
      bool IsShared = count(make_second_range(Outlined.MaskNames), Mask) > 1;
      Operands.push_back(Outlined.Fixed.Masks ? Outlined.exampleText(Part, true)
                         : IsShared || isWanted(Mask) ? Mask
                                                      : "_");
    }
    std::string Text = call(Part, Operands, Indent);
    return (IsNamed ? Name + " @ " : "") + Text + patternType(Part);
  }

  std::string filling(Hole::Form Kind, const Term &Part) const {
    if (With.Fillings)
      return (*With.Fillings)[*Outlined.holeAt(Kind, Part)];
    // A sum is not taken for the length of a value, and so becomes a step.
    std::string Unknown =
        "len(" + Outlined.Names.at(Outlined.Shape.Pattern) + ") + 1";
    const Term *Alike = Outlined.sameLength(Part);
    if (Kind == Hole::Mask)
      return "[0 for $i in " +
             (Alike ? "lanes(" + Outlined.Names.at(Alike)
                    : "range(" + Unknown) +
             ")]";
    return Kind == Hole::Length  ? Unknown
           : Kind != Hole::Width ? "0"
           : elementOf(Pair, Part).kind() == IntegerKind
               ? "int(" + Unknown + ")"
               : elementText(Part);
  }

  std::string resultType(const Term &Part) const {
    std::optional<size_t> Length = Outlined.holeAt(Hole::Length, Part);
    bool Counts =
        Length && Outlined.Holes[*Length].Concrete == &Part && !Part.Mask;
    bool Sized = Outlined.holeAt(Hole::Width, Part).has_value();
    bool IsNewScalar = !isVector(Pair, Part) && !Outlined.sameLength(Part) &&
                       !Outlined.Known.contains(Outlined.shapeClass(Part));
    if (!Counts && !Sized && !IsNewScalar)
      return "";
    std::string Text = type(Part, Counts ? filling(Hole::Length, Part) : "_",
                            Sized ? filling(Hole::Width, Part) : "_");
    for (const Term *Other : Outlined.Pattern)
      if (std::string Name = Outlined.Names.at(Other);
          Text == (": <len(" + Twine(Name) + ") x int(bits(" + Name + "))>")
                      .str() &&
          Other->Ty == Part.Ty)
        return ": type(" + Name + ")";
    return Text;
  }

  std::string result(const Term &Part, size_t Indent = 2) {
    if (Outlined.Pattern.contains(&Part))
      return Outlined.Names.at(&Part);
    if (!Part.Op)
      return !holeName(Pair, Part).empty()      ? holeName(Pair, Part).str()
             : Outlined.Indices.contains(&Part) ? filling(Hole::Index, Part)
                                                : filling(Hole::Lanes, Part);
    if (!Written.insert(&Part).second)
      return Outlined.Names.at(&Part);
    auto Operands = map_to_vector(Part.Operands, [&](const Term *Operand) {
      return result(*Operand, Indent + 2);
    });
    if (Part.Mask)
      Operands.push_back(filling(Hole::Mask, Part));
    std::string Text = call(Part, Operands, Indent) + resultType(Part);
    if (Uses[&Part] < 2)
      return Text;
    Body += "  let " + Outlined.Names.at(&Part) + " = " + Text + "\n";
    return Outlined.Names.at(&Part);
  }

  const Sketch &Outlined;
  const ConcretePair &Pair;
  const Wording &With;
  DenseMap<const Term *, unsigned> Uses;
  DenseSet<const Term *> Written;
  DenseSet<unsigned> Annotated;
  /// All that follows the pattern.
  std::string Body;
};

std::string Sketch::write(const Wording &With) const {
  return Writer(*this, With).write();
}

/// Calls Visit on each term of the outline and the term of the rule that it is.
static void walk(const Outline &Shape, const Term &Concrete,
                 const Term &General, DenseSet<const Term *> &Seen,
                 function_ref<void(const Term &, const Term &)> Visit) {
  if (!Seen.insert(&Concrete).second || Shape.isInput(Concrete))
    return;
  Visit(Concrete, General);
  for (auto [From, To] : zip(Concrete.Operands, General.Operands))
    walk(Shape, *From, *To, Seen, Visit);
}

const Rule *Sketch::instanceIn(const Draft &Written) const {
  for (const std::unique_ptr<Rule> &Instance : Written.Instances) {
    bool Same = true;
    DenseSet<const Term *> Seen;
    auto Compare = [&](const Term &Concrete, const Term &General) {
      Same &= !Concrete.Op || Concrete.Op == General.Op;
    };
    walk(Shape, *Shape.Pattern, *Instance->Pattern, Seen, Compare);
    walk(Shape, *Shape.Result, *Instance->Result, Seen, Compare);
    if (Same)
      return Instance.get();
  }
  return nullptr;
}

bool Sketch::keepsScalable(const Rule &Instance,
                           const ProofContract &Assumed) const {
  SmallBitVector Unscalable = fixedShapes(Instance, Assumed);
  for (const std::unique_ptr<Expr> &Loop : Instance.Exprs)
    if (Loop->Kind >= Expr::Map && Loop->Kind <= Expr::Fold &&
        (*Loop)[0].Kind == Expr::Length && !isUniform(*Loop))
      Unscalable.set((*Loop)[0].Shape);
  bool Keeps = true;
  DenseSet<const Term *> Seen;
  auto Check = [&](const Term &Concrete, const Term &General) {
    Keeps &= !Shape.isScalable(Concrete) ||
             (!Unscalable[General.Ty.Shape] &&
              !Instance.Shapes[General.Ty.Shape].Known);
  };
  walk(Shape, *Shape.Pattern, *Instance.Pattern, Seen, Check);
  walk(Shape, *Shape.Result, *Instance.Result, Seen, Check);
  return Keeps;
}

Match Sketch::example(const Rule &Instance) const {
  return Match::read(Instance, Pair, *Shape.Pattern);
}

void Sketch::locateHoles(const Rule &Open) {
  DenseSet<const Term *> Seen(Pattern.begin(), Pattern.end());
  walk(Shape, *Shape.Result, *Open.Result, Seen,
       [&](const Term &Concrete, const Term &General) {
         for (Hole &Blank : Holes)
           if (Blank.Concrete == &Concrete)
             Blank.General = &General;
       });
}

using Points = std::vector<std::pair<const Match *, int64_t>>;

/// Value, or Otherwise where it cannot be evaluated.
static std::string printTotal(Formulas &Words, const Formula &Value,
                              const Formula *Count, const Points &At,
                              StringRef Otherwise) {
  bool Branches = Value.Head == &Words.named("?:");
  const Formula &First = Branches ? *Value.Operands[0] : Value;
  SmallVector<std::string> Breaks;
  for (const Formula *Need : unmetNeeds(Words, First, Count, At)) {
    std::string Text = print(*Words.negate(*Need));
    if (StringRef Entry = Text;
        Entry.consume_back("] < 0") && Need->Operands[0]->Head->Count)
      Text = (Entry + "] == -1").str();
    Breaks.push_back(Text);
  }
  std::string Text = print(First);
  for (unsigned Arm = 1; Branches && Arm <= 2; ++Arm) {
    Points Taken = At;
    erase_if(Taken, [&](auto Point) {
      return Words.evaluate(First, *Point.first, Point.second) !=
             Datum{Arm == 1};
    });
    std::string Inner =
        printTotal(Words, *Value.Operands[Arm], Count, Taken, Otherwise);
    Text += Arm == 2                         ? " : " + Inner
            : StringRef(Inner).contains('?') ? " ? (" + Inner + ")"
                                             : " ? " + Inner;
  }
  return Breaks.empty()
             ? Text
             : (join(Breaks, " or ") + " ? " + Otherwise + " : " + Text).str();
}

std::vector<std::string>
Sketch::printHoles(Vocabulary &Words, ArrayRef<const Match *> Samples) const {
  std::vector<std::string> Texts = exampleHoles();
  for (auto [Blank, Text] : zip(Holes, Texts)) {
    const Term &Part = *Blank.Concrete;
    const Formula *Value = Blank.Filling;
    bool IsMask = Blank.Kind == Hole::Mask;
    if (!Value && IsMask && all_equal(Blank.Wanted))
      Value = Words.literal(Blank.Wanted[0].Number);
    if (!Value)
      continue;
    if (Blank.Kind == Hole::Width) {
      if (elementOf(Pair, Part).kind() == IntegerKind &&
          !Words.literalValue(*Value))
        Text = "int(" + print(*Value) + ")";
      continue;
    }
    if (!Value->Varies && !IsMask) {
      bool Spreads = Value->Yields == Unit::Lane && Value->Head->Source &&
                     Value->Operands.empty() && isVector(Pair, Part);
      Text = print(*Value) + (Spreads ? "[0]" : "");
      continue;
    }
    const Formula *Count = Words.length(Blank.General->Ty.Shape);
    if (std::optional<size_t> Length = holeAt(Hole::Length, Part))
      Count = Holes[*Length].Filling;
    if (!Count)
      Count = Words.literal(Blank.Wanted.size());
    Points At;
    for (const Match *Given : Samples)
      for (int64_t Lane : seq(std::clamp<int64_t>(
               Words.evaluate(*Count, *Given, 0).Number, 0, 256)))
        At.emplace_back(Given, Lane);
    bool IsWhole =
        Value->Head->Count == Count && Value->Operands[0] == Words.lane();
    Text = (IsWhole ? StringRef(Value->Head->Format).split('[').first.str()
                    : "[" +
                          printTotal(Words, *Value, Count, At,
                                     IsMask ? "-1" : "poison") +
                          printLoop(*Count, *Value) + "]");
  }
  return Texts;
}

std::vector<std::string> Sketch::exampleHoles() const {
  std::vector<std::string> Texts;
  for (const Hole &Blank : Holes) {
    Scalar Lane = elementOf(Pair, *Blank.Concrete);
    Texts.push_back(Blank.Kind == Hole::Length ? itostr(Blank.Wanted[0].Number)
                    : Blank.Kind != Hole::Width
                        ? exampleText(*Blank.Concrete, Blank.Kind == Hole::Mask)
                    : Lane.Kind == Scalar::Pointer ? "ptr"
                                                   : Lane.name());
  }
  return Texts;
}

} // namespace lanefold
