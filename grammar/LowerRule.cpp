// `rule` declarations to IR: one Rule for each choice of operations.

#include "grammar/ExprLowering.h"
#include "grammar/Limits.h"
#include "grammar/Lower.h"
#include "grammar/Odometer.h"
#include "grammar/RuleChecks.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

class RuleLowering : public ExprLowering {
public:
  RuleLowering(Rule &Built, const SourceFile &File, Program &Scope,
               Odometer &Overloads)
      : ExprLowering(Built, File, Scope), Built(Built), Overloads(Overloads) {}

  void run(const Syntax &Tree) {
    const Syntax *Demand = nullptr;
    for (const Syntax &Part : drop_end(Tree.Children)) {
      if (Part.Is == Syntax::Modifier)
        (Part.Text == "try" ? Built.OnTrial : Built.Canonical) = true;
      else if (Part.Is == Syntax::Header && Part.Text == "demanding")
        Demand = &Part[0];
      else if (Part.Is == Syntax::Item)
        step(Part);
      else if (Part.Is != Syntax::Header)
        root(Part, Demand);
    }
    const Syntax &Result = Tree.Children.back();
    Built.ResultWhere = StringRef(
        Tree.Span.begin() +
            Tree.Span.take_front(Result.Span.begin() - Tree.Span.begin())
                .rfind("=>"),
        2);
    Built.Result = &operand(Result, Built.Pattern->Ty, false,
                            "to replace the pattern, the result");
    Inferred.finish(Built);
    checkRule(Built);
  }

  void warnOfUnusedNames(Diagnostics &Warnings) const {
    for (const Declared &Each : Names)
      if (!Each.Used && Each.Pack <= 0 && !Each.Name.starts_with("_"))
        Warnings.warning(Each.Name, "'" + Each.Name +
                                        "' is never used; call it '_' or "
                                        "leave it out");
  }

private:
  void root(const Syntax &Tree, const Syntax *Demand) {
    SaveAndRestore Matching(InPattern, true);
    Built.Pattern = &pattern(Tree, Inferred.newType(), false, "the pattern");
    if (Built.Pattern->Is != Term::Apply)
      fail(Tree.Span, "a pattern starts with an operation");
    for (const std::unique_ptr<Term> &Each : Built.Terms)
      Each->InPattern = true;
    if (!Demand)
      return;
    Built.Demanding = true;
    Expr &Lanes = Built.newExpr(Expr::Demand, Sort::IntegerList, Demand->Text);
    Lanes.Shape = Built.Pattern->Ty.Shape;
    declare(Demand->Text, Lanes);
  }

  void step(const Syntax &Tree) {
    if (Tree.Text == "if") {
      Built.Steps.push_back({Step::Guard, &boolean(Tree[0]), 0, true});
      return;
    }
    Meaning Value = lower(Tree[1]);
    // A length keeps its form, so that it can still be unified as a shape.
    if (const Expr *Computed = Value.Computed;
        Computed && !Computed->Operands.empty()) {
      Expr &Named =
          Built.newExpr(Expr::Named, Computed->Yields, Tree[1].Span, Computed);
      Named.Name = Tree[0].Text;
      Named.Element = Computed->Element;
      Built.Steps.push_back({Step::Let, &Named});
      Value = Named;
    }
    declare(Tree[0].Text, Value);
  }

  void guard(const Expr &Condition) {
    Built.Steps.push_back({Step::Guard, &Condition});
  }

  Term &bound(Term::Form Is, StringRef Name, Type Ty) {
    Term &New = Built.newTerm(Is, Ty, Name);
    New.Name = Name == "_" ? "" : Name;
    declare(Name, New, Is == Term::ConstantIndex ? -1 : Pack);
    return New;
  }

  Term &pattern(const Syntax &Tree, Type Wanted, bool IsIndex,
                const Twine &What) {
    bool IsName =
        Tree.Is == Syntax::Name &&
        !is_contained({"poison", "undef", "true", "false"}, Tree.Text);
    if (IsName || Tree.Is == Syntax::Constant) {
      Term::Form Is = IsName    ? Term::Input
                      : IsIndex ? Term::ConstantIndex
                                : Term::Constant;
      Declared *Earlier = find(Tree.Text);
      if (!Earlier)
        return bound(Is, Tree.Text, Wanted);
      const Term *Same = Earlier->Is.Value;
      if (!Same || (!IsName && Same->Is != Is))
        fail(Tree.Span, "'" + Tree.Text + "' is already " +
                            describe(Earlier->Is) + " in this pattern");
      Earlier->Used = true;
      // Indices of different types can be the same number.
      if (Same->Is == Term::ConstantIndex && IsIndex)
        return indexEqualTo(*Same, Wanted, Tree.Span);
      requireType(Same->Ty, Wanted, Tree.Span, What);
      return *Built.Terms[Same->Id];
    }
    if (Tree.Is == Syntax::Parenthesized)
      return pattern(Tree[0], Wanted, IsIndex, What);
    if (Tree.Is == Syntax::Annotated) {
      Term &Subject = pattern(Tree[0], Wanted, IsIndex, What);
      annotate(Subject, Tree);
      return Subject;
    }
    if (Tree.Is == Syntax::Bind) {
      Term &Subject = pattern(Tree[0], Wanted, IsIndex, What);
      if (Subject.Name.empty())
        Subject.Name = Tree.Text;
      declare(Tree.Text, Subject, Pack);
      return Subject;
    }
    if (Tree.Is == Syntax::Call && !Tree[0].isName("identity")) {
      Term &Applied = apply(Tree);
      requireType(Applied.Ty, Wanted, Tree.Span, What);
      return Applied;
    }
    return literal(Tree, Wanted, IsIndex, What);
  }

  Term &indexEqualTo(Meaning Number, Type Ty, StringRef At) {
    Term &Index = Built.newTerm(Term::ConstantIndex, Ty, At);
    guard(equal(Index, Number, At));
    return Index;
  }

  Term &literal(const Syntax &Tree, Type Wanted, bool IsIndex,
                const Twine &What) {
    const Expr &Value = asExpr(lower(Tree), Tree.Span);
    if (IsIndex && Value.Yields == Sort::Integer)
      return indexEqualTo(Value, Wanted, Tree.Span);
    Term &Lanes = constant(Value, Wanted, Tree.Span, What);
    // Were 2 to wrap, `mul(a, 2)` would match a multiplication of i1 by 0.
    unsigned Needed = 1;
    anyExpr(*Lanes.Value, [&](const Expr &Part) {
      if (Part.Is == Expr::ToLane && Part[0].Is == Expr::Literal) {
        APInt Number(64, Part[0].Number, true);
        Needed =
            std::max(Needed, Number.isNegative() ? Number.getSignificantBits()
                                                 : Number.getActiveBits());
      }
      return false;
    });
    if (Needed > 1)
      guard(Built.newExpr(Expr::LessEqual, Sort::Boolean, Tree.Span,
                          {&Built.integer(Needed, Tree.Span),
                           &width(Wanted.Element, Tree.Span)}));
    // It is compared once the pattern has matched, before any `let`.
    if (anyExpr(*Lanes.Value, [](const Expr &Part) {
          return Part.Of || Part.Is == Expr::Map || Part.Is == Expr::Mask ||
                 Part.Is == Expr::Divide || Part.Is == Expr::Modulo ||
                 Part.Is == Expr::At || Part.Is == Expr::Multiply;
        }))
      fail(Tree.Span, "a pattern takes only literals; match 'const c' and "
                      "test its lanes with 'if'");
    return Lanes;
  }

  Term &constant(const Expr &Value, Type Wanted, StringRef At,
                 const Twine &What) {
    Term &Lanes = Built.newTerm(Term::Lanes, Wanted, At);
    if (!Value.isList()) {
      Lanes.Value = &asLane(Value, Wanted.Element, At);
      return Lanes;
    }
    if (Value.Is == Expr::Mask)
      fail(At, What + " must be a value, but '" + At + "' is a mask");
    Lanes.Value = &asLanes(Value, Wanted.Element);
    requireType({vectorShape(Built.count(Value)), Wanted.Element}, Wanted, At,
                What);
    return Lanes;
  }

  const Term &operand(const Syntax &Tree, Type Wanted, bool IsIndex,
                      const Twine &What) {
    if (Tree.Is == Syntax::Annotated) {
      const Term &Subject = operand(Tree[0], Wanted, IsIndex, What);
      annotate(Subject, Tree);
      return Subject;
    }
    Meaning Given = lower(Tree);
    if (Given.Value) {
      requireType(Given.Value->Ty, Wanted, Tree.Span, What);
      return *Given.Value;
    }
    if (!IsIndex)
      return constant(asExpr(Given, Tree.Span), Wanted, Tree.Span, What);
    requireElement(knownElement(Scalar::integer(64)), Wanted.Element,
                   Tree.Span);
    if (Given.Computed->Yields != Sort::Integer)
      return constant(asExpr(Given, Tree.Span), Wanted, Tree.Span, What);
    Term &Index = Built.newTerm(Term::ComputedIndex, Wanted, Tree.Span);
    Index.Value = Given.Computed;
    return Index;
  }

  void mask(Term &Applied, const Syntax &Tree) {
    bool Binds = InPattern && Tree.Is == Syntax::Name && !find(Tree.Text);
    const Expr *Given = nullptr;
    if (!Binds) {
      Meaning Value = lower(Tree);
      Given = Value.Computed;
      if (!Given || Given->Yields != Sort::IntegerList ||
          Given->Is == Expr::Demand)
        fail(Tree.Span, "'" + Applied.Op->Name +
                            "' takes a mask here, but this is " +
                            describe(Value));
      requireType({vectorShape(Built.count(*Given)), Applied.Ty.Element},
                  Applied.Ty, Tree.Span, "a vector with this mask");
      Applied.Mask = Given;
      if (!InPattern || Given->Is == Expr::Mask)
        return;
    }
    Expr &Mask = Built.newExpr(Expr::Mask, Sort::IntegerList, Tree.Span);
    Mask.Number = static_cast<int64_t>(Built.Masks.size());
    Mask.Shape = Applied.Ty.Shape;
    Built.Masks.push_back(Binds && Tree.Text != "_" ? Tree.Text : "");
    Applied.Mask = &Mask;
    if (Binds)
      declare(Tree.Text, Mask);
    else
      guard(equal(Mask, *Given, Tree.Span));
  }

  void flags(Term &Applied, const Syntax &List) {
    unsigned Dropped = 0;
    for (const Syntax &Entry : drop_begin(List.Children)) {
      if (Entry.Is == Syntax::Call && Entry[0].isName("flags") && !InPattern) {
        Applied.Inherited = Applied.Op->Flags;
        for (const Syntax &From : drop_begin(Entry.Children))
          repeat(From, [&](const Syntax &Each) {
            const Term *Source = lower(Each).Value;
            if (!Source || Source->Is != Term::Apply || !Source->InPattern)
              fail(Each.Span, "'flags' takes matched operations, as in "
                              "'x @ add(a, b)'");
            Applied.FlagsFrom.push_back(Source);
          });
        if (Applied.FlagsFrom.empty())
          fail(Entry.Span, "'flags' takes at least one matched operation");
        continue;
      }
      bool Drops = Entry.Is == Syntax::Unary && Entry.Text == "not";
      StringRef Name = Drops ? Entry[0].Span : Entry.Span;
      unsigned Named = flagsNamed(Name);
      if (!Named || (Drops && InPattern))
        fail(Entry.Span, "expected a flag such as 'nsw', or in a result "
                         "'flags(x)' or 'not nsw'" +
                             suggestion(Name, flagNames(~0U)));
      if (!Drops && (Named & ~Applied.Op->Flags))
        fail(Name, "'" + Applied.Op->Name + "' has no flag '" + Name + "'");
      (Drops ? Dropped : Applied.Flags) |= Named;
    }
    for (const Term *Source : Applied.FlagsFrom)
      Applied.Inherited &= Source->Op->Flags;
    Applied.Inherited &= ~Dropped;
  }

  /// Visits Tree, or for `Tree...` each of its copies.
  void repeat(const Syntax &Tree, function_ref<void(const Syntax &)> Visit) {
    if (Tree.Is != Syntax::Pack) {
      Visit(Tree);
      return;
    }
    if (!PackSize)
      fail(Tree.Text, "the pattern has no '...' for this one to follow");
    SaveAndRestore Outer(Pack);
    for (Pack = 0; Pack < *PackSize; ++Pack)
      Visit(Tree[0]);
  }

  const Operation *chosen(StringRef Name) const {
    for (auto [Variable, Op] : Built.Choices)
      if (Variable == Name)
        return Op;
    return nullptr;
  }

  static const Syntax &calleeName(const Syntax &Call) {
    return Call[0].Is == Syntax::Subscript ? Call[0][0] : Call[0];
  }

  /// The overloads that take as many arguments as Call gives.
  SmallVector<const Operation *, 2> candidates(const Syntax &Call) {
    StringRef Name = calleeName(Call).Span;
    const Operation *Choice = chosen(Name);
    if (!Choice && !Scope.isOperation(Name))
      unknownCallee(Name);
    SmallVector<const Operation *, 2> All =
        Scope.operationsNamed(Choice ? Choice->Name : Name);
    if (All.empty())
      fail(Name, "");
    ArrayRef<Syntax> Given = ArrayRef(Call.Children).drop_front();
    auto Packs = static_cast<int>(count_if(
        Given, [](const Syntax &Each) { return Each.Is == Syntax::Pack; }));
    int Plain = static_cast<int>(Given.size()) - Packs;
    if (Packs == 1 && InPattern && !PackSize)
      PackSize = std::max(static_cast<int>(All[0]->arity()) - Plain, 0);
    size_t Count = Plain + Packs * PackSize.value_or(1);
    size_t Usual = All[0]->arity();
    erase_if(All, [&](const Operation *Op) { return Op->arity() != Count; });
    if (All.empty())
      fail(Call.Span, "'" + Name + "' takes " + Twine(Usual) +
                          " operands, not " + Twine(Count));
    return All;
  }

  Term &apply(const Syntax &Call) {
    SmallVector<const Operation *, 2> Ops = candidates(Call);
    return apply(Call, *Ops[Overloads.choose(Ops.size())]);
  }

  Term &apply(const Syntax &Call, const Operation &Op) {
    Term &Applied = Built.newTerm(Term::Apply, {}, Call.Span);
    Applied.Op = &Op;
    if (StringRef Name = calleeName(Call).Span; chosen(Name))
      Applied.OpVariable = Name;
    for (ShapeVariable Shape : Op.Shapes)
      Applied.Shapes.push_back(Inferred.newShape({"", Shape.Is, Shape.Known}));
    for (const ElementVariable &Element : Op.Elements)
      Applied.Elements.push_back(
          Inferred.newElement({"", Element.Kinds, Element.Known}));
    auto Here = [&](Type Ty) {
      return Type{Applied.Shapes[Ty.Shape], Applied.Elements[Ty.Element]};
    };
    Applied.Ty = Here(Op.Result);

    for (const Syntax &Argument : drop_begin(Call.Children))
      repeat(Argument, [&](const Syntax &Each) {
        size_t Position = Applied.Operands.size();
        if (Position == Op.Operands.size()) {
          mask(Applied, Each);
          return;
        }
        const Term &Parameter = *Op.Operands[Position];
        std::string What =
            ("operand '" + Parameter.Name + "' of '" + Op.Name + "'").str();
        Type Wanted = Here(Parameter.Ty);
        bool IsIndex = Op.isIndex(Position);
        Applied.Operands.push_back(InPattern
                                       ? &pattern(Each, Wanted, IsIndex, What)
                                       : &operand(Each, Wanted, IsIndex, What));
        Applied.Size += Applied.Operands.back()->Size;
      });
    constexpr unsigned MostParts = 16 * limits::PatternOperations;
    if (Applied.Size > MostParts)
      fail(Call.Span, "written out, this value has more than " +
                          Twine(MostParts) + " parts");
    if (Call[0].Is == Syntax::Subscript)
      flags(Applied, Call[0]);
    return Applied;
  }

  Meaning builtinName(const Syntax &Name) override {
    if (Name.Text == "little_endian")
      return Built.newExpr(Expr::LittleEndian, Sort::Boolean, Name.Text);
    return {};
  }

  const Expr &fact(const Syntax &Call, Fact Which) {
    ArrayRef<Syntax> Given = arguments(Call, Which == Fact::KnownBelow ? 2 : 1);
    const Term *Subject = lower(Given[0]).Value;
    if (!Subject ||
        (Subject->Is != Term::Input && Subject->Is != Term::Constant))
      fail(Given[0].Span,
           "'" + Call[0].Text + "' takes a plain name from the pattern");
    SmallVector<const Expr *, 1> Bound;
    if (Which == Fact::KnownBelow) {
      Bound.push_back(&integer(Given[1]));
      if (anyExpr(*Bound[0], [](const Expr &Part) {
            return Part.Is == Expr::Variable || Part.Is == Expr::Knows ||
                   Part.Is == Expr::LaneOf;
          }))
        fail(Given[1].Span, "this bound cannot depend on a loop or on lanes");
    }
    if (Which != Fact::NeverPoison && Which != Fact::NeverUndef) {
      unsigned Kinds = Which == Fact::NeverNaN || Which == Fact::NeverInfinite
                           ? FloatKind
                           : IntegerKind;
      requireElement(Subject->Ty.Element, Inferred.newElement({"", Kinds, {}}),
                     Given[0].Span);
    }
    Expr &Known = Built.newExpr(Expr::Knows, Sort::Boolean, Call.Span, Bound);
    Known.Number = static_cast<int64_t>(Which);
    Known.Of = Subject;
    return Known;
  }

  Meaning builtinCall(const Syntax &Call) override {
    StringRef Name = calleeName(Call).Span;
    if (chosen(Name) || Scope.isOperation(Name)) {
      if (InPattern)
        fail(Call.Span, "a pattern cannot compute with an operation");
      return apply(Call);
    }
    if (const StringRef *Found = llvm::find(FactNames, Name);
        Found != std::end(FactNames))
      return fact(Call, static_cast<Fact>(Found - FactNames));
    if (Name == "has_feature") {
      const Syntax &Feature = arguments(Call, 1)[0];
      if (Feature.Is != Syntax::String)
        fail(Feature.Span, "'has_feature' takes a string, such as \"avx2\"");
      Expr &Test = Built.newExpr(Expr::HasFeature, Sort::Boolean, Call.Span);
      Test.Name = Feature.Text;
      return Test;
    }
    if (Name != "identity")
      return {};
    StringRef Of = arguments(Call, 1)[0].Span;
    const Operation *Op = chosen(Of);
    if (auto Named = Scope.operationsNamed(Of); !Op && !Named.empty())
      Op = Named[0];
    if (!Op || !Op->Identity)
      fail(Of, "'" + (Op ? Op->Name : Of) + "' has no identity");
    return lower(*Op->Identity);
  }

  void checkReadable(const Term &Value, StringRef At) override {
    if (Value.Is == Term::ConstantIndex)
      fail(At, "'" + Value.Name + "' is a number, and has no lanes");
    if (Value.Is != Term::Constant)
      fail(At, "this value is not known until the program runs; to compute "
               "with it, match it as 'const " +
                   (Value.Name.empty() ? "c" : Value.Name) + "'");
  }

  void checkCallable(const PrimitiveInfo &Function, StringRef At) override {
    if (!Function.has(PrimitiveInfo::InRules))
      fail(At, "'" + Function.Name +
                   "' can only define an operation; in a rule, apply an "
                   "operation to the constants, or read them with 'field'");
  }

  void define(Step Definition) override { Built.Steps.push_back(Definition); }

  Rule &Built;
  Odometer &Overloads;
  bool InPattern = false;
  std::optional<int> PackSize;
};

/// The operations that a pattern applies, which tell its overloads apart.
SmallVector<const Operation *> patternOperations(const Rule &Of) {
  SmallVector<const Operation *> Ops;
  for (const std::unique_ptr<Term> &Each : Of.Terms)
    if (Each->InPattern)
      Ops.push_back(Each->Op);
  return Ops;
}

} // namespace

std::vector<std::unique_ptr<Rule>> lowerRule(const Syntax &Tree,
                                             const SourceFile &File,
                                             Program &Scope,
                                             Diagnostics &Warnings) {
  SmallVector<std::pair<StringRef, std::vector<StringRef>>> Variables;
  size_t Attempts = 1;
  auto CheckAttempts = [&] {
    if (Attempts > limits::RuleInstances)
      fail(Tree.Text, "rule '" + Tree.Text + "' expands to more than " +
                          Twine(limits::RuleInstances) + " rules");
  };
  for (const Syntax &Part : Tree.Children) {
    if (Part.Is != Syntax::Header || Part.Text != "for")
      continue;
    if (is_contained(make_first_range(Variables), Part[0].Text))
      fail(Part[0].Text, "'" + Part[0].Text + "' already has a 'for'");
    Variables.emplace_back(Part[0].Text, Scope.members(Part[1]));
    Attempts *= Variables.back().second.size();
    CheckAttempts();
  }

  std::vector<std::unique_ptr<Rule>> Instances;
  Odometer Classes;
  Attempts = 0;
  do {
    decltype(Rule::Choices) Choices;
    for (const auto &[Variable, Members] : Variables) {
      auto Ops = Scope.operationsNamed(Members[Classes.choose(Members.size())]);
      if (Ops.empty())
        fail(Variable, "");
      Choices.emplace_back(Variable, Ops[0]);
    }
    // Each pattern that has a type is a rule, with the first result that fits.
    size_t First = Instances.size();
    std::optional<InputError> Failure;
    Odometer Overloads;
    do {
      ++Attempts;
      CheckAttempts();
      auto Built = std::make_unique<Rule>();
      Built->Name = Tree.Text;
      Built->Where = Tree.Span;
      Built->Choices = Choices;
      try {
        RuleLowering Lowering(*Built, File, Scope, Overloads);
        Lowering.run(Tree);
        if (Instances.empty())
          Lowering.warnOfUnusedNames(Warnings);
        if (Instances.size() == First ||
            patternOperations(*Built) != patternOperations(*Instances.back()))
          Instances.push_back(std::move(Built));
      } catch (InputError &Error) {
        if (Failure)
          continue;
        if (!Choices.empty() && !Error.Message.empty())
          Error.Message += " (in rule " + Built->title() + ")";
        Failure = Error;
      }
    } while (Overloads.advance());
    if (Failure && Instances.size() == First)
      fail(Failure->Where, Failure->Message);
  } while (Classes.advance());
  return Instances;
}

} // namespace lanefold
