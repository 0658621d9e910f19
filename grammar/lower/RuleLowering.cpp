// The part of RuleLowering that deals with steps, facts and other builtins.

#include "grammar/lower/RuleLowering.h"

#include "grammar/ir/Memory.h"
#include "grammar/lower/RuleChecks.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

void RuleLowering::run(const Syntax &Tree) {
  const Syntax *Demand = nullptr;
  for (const Syntax &Part : drop_end(Tree.Children)) {
    if (Part.Kind == Syntax::Modifier && Part.Text == "tree")
      Built.Spreads = Built.OnTrial = true;
    else if (Part.Kind == Syntax::Modifier)
      (Part.Text == "try"         ? Built.OnTrial
       : Part.Text == "preferred" ? Built.WinsTies
                                  : Built.Canonical) = true;
    else if (Part.Kind == Syntax::Header && Part.Text == "demanding")
      Demand = &Part[0];
    else if (Part.Kind == Syntax::Item)
      step(Part);
    else if (Part.Kind != Syntax::Header)
      root(Part, Demand);
  }
  const Syntax &Result = Tree.Children.back();
  Built.ResultWhere = StringRef(
      Tree.Span.begin() +
          Tree.Span.take_front(Result.Span.begin() - Tree.Span.begin())
              .rfind("=>"),
      2);
  Built.Result = &result(Result);
  addMemory(Built);
  for (const std::unique_ptr<Term> &Part : Built.Terms)
    if (Part->Op && !Part->Op->Definitions.empty())
      settleTemporaries(*Part);
  Inferred.finish(Built);
  checkRule(Built);
}

const Term &RuleLowering::result(const Syntax &Tree) {
  constexpr const char *What = "to replace the pattern, the result";
  Type Matched = Built.Pattern->Ty;
  if (!stores(*Built.Pattern))
    return operand(Tree, Matched, false, What);
  if (Tree.isName(NoStore) && !find(NoStore))
    return constant(laneExpr(Expr::Poison, Matched.Element, Tree.Span), Matched,
                    Tree.Span, What);
  // The same bytes can be stored as another type.
  return operand(Tree, Inferred.newType(), false, What);
}

void RuleLowering::warnOfUnusedNames(Diagnostics &Warnings) const {
  for (const Declared &Entry : Names)
    if (!Entry.Used && Entry.Pack <= 0 && !Entry.Name.starts_with("_"))
      Warnings.warning(Entry.Name, "'" + Entry.Name +
                                       "' is never used; call it '_' or "
                                       "leave it out");
}

void RuleLowering::root(const Syntax &Tree, const Syntax *Demand) {
  SaveAndRestore Matching(InPattern, true);
  Built.Pattern = &pattern(Tree, Inferred.newType(), false, "the pattern");
  if (Built.Pattern->Kind != Term::Apply)
    fail(Tree.Span, "a pattern starts with an operation");
  for (const std::unique_ptr<Term> &Node : Built.Terms)
    Node->InPattern = true;
  if (!Demand)
    return;
  Built.Demanding = true;
  Expr &Lanes = Built.newExpr(Expr::Demand, Sort::IntegerList, Demand->Text);
  Lanes.Shape = Built.Pattern->Ty.Shape;
  declare(Demand->Text, Lanes);
}

void RuleLowering::step(const Syntax &Tree) {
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

void RuleLowering::guard(const Expr &Condition) {
  Built.Steps.push_back({Step::Guard, &Condition});
}

Meaning RuleLowering::builtinName(const Syntax &Name) {
  if (Name.Text == "little_endian")
    return Built.newExpr(Expr::LittleEndian, Sort::Boolean, Name.Text);
  return {};
}

const Expr &RuleLowering::fact(const Syntax &Call, Fact Which) {
  const FactInfo &Row = Facts[static_cast<size_t>(Which)];
  ArrayRef<Syntax> Given = arguments(Call, 1 + Row.HasBound);
  const Term *Subject = lower(Given[0]).Value;
  if (!Subject ||
      (Subject->Kind != Term::Input && Subject->Kind != Term::Constant))
    fail(Given[0].Span,
         "'" + Call[0].Text + "' takes a plain name from the pattern");
  SmallVector<const Expr *, 1> Bound;
  if (Row.HasBound) {
    Bound.push_back(&integer(Given[1]));
    if (anyExpr(*Bound[0], [](const Expr &Part) {
          return Part.Kind == Expr::Variable || Part.Kind == Expr::Knows ||
                 Part.Kind == Expr::LaneOf;
        }))
      fail(Given[1].Span, "this bound cannot depend on a loop or on lanes");
  }
  if (Row.Kinds != AnyKind)
    requireElement(Subject->Ty.Element,
                   Inferred.newElement({"", Row.Kinds, {}}), Given[0].Span);
  Expr &Known = Built.newExpr(Expr::Knows, Row.Yields, Call.Span, Bound);
  if (Row.Yields != Sort::Boolean)
    Known.Element = Subject->Ty.Element;
  Known.Number = static_cast<int64_t>(Which);
  Known.Subject = Subject;
  return Known;
}

Meaning RuleLowering::builtinCall(const Syntax &Call) {
  StringRef Name = calleeName(Call);
  // A file's operation may have the name of what a shipped function calls.
  if (chosen(Name) ||
      (Scope.isOperation(Name) && (File->Own || !isBuiltinCallee(Name)))) {
    if (InPattern)
      fail(Call.Span, "a pattern cannot compute with an operation");
    return apply(Call);
  }
  for (auto [Number, Row] : enumerate(Facts))
    if (Row.Name == Name)
      return fact(Call, static_cast<Fact>(Number));
  if (Name == "has_feature") {
    const Syntax &Feature = arguments(Call, 1)[0];
    if (Feature.Kind != Syntax::String)
      fail(Feature.Span, "'has_feature' takes a string, such as \"avx2\"");
    Expr &Test = Built.newExpr(Expr::HasFeature, Sort::Boolean, Call.Span);
    Test.Name = Feature.Text;
    return Test;
  }
  if (Name != "identity")
    return memoryCall(Call, /*InDefinition=*/false);
  StringRef OpName = arguments(Call, 1)[0].Span;
  const Operation *Op = chosen(OpName);
  if (auto Named = Scope.operationsNamed(OpName); !Op && !Named.empty())
    Op = Named[0];
  if (!Op || !Op->Identity)
    fail(OpName, "'" + (Op ? Op->Name : OpName) + "' has no identity");
  return lower(*Op->Identity);
}

void RuleLowering::checkReadable(const Term &Value, StringRef At) {
  if (Value.Kind == Term::ConstantIndex)
    fail(At, "'" + Value.Name + "' is a number, and has no lanes");
  if (Value.Kind != Term::Constant)
    fail(At, "this value is not known until the program runs; to compute "
             "with it, match it as 'const " +
                 (Value.Name.empty() ? "c" : Value.Name) + "'");
}

void RuleLowering::checkCallable(const PrimitiveInfo &Function, StringRef At) {
  if (Function.has(PrimitiveInfo::Unknown))
    fail(At, "'" + Function.Name +
                 "' has no value that a rule could compute, and can only "
                 "define an operation");
}

void RuleLowering::define(Step Definition) {
  Built.Steps.push_back(Definition);
}

} // namespace lanefold
