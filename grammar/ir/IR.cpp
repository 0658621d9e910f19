#include "grammar/ir/IR.h"

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace lanefold {

constexpr std::pair<StringRef, Scalar> NamedScalars[] = {
    {"half", {Scalar::Half, 16}},
    {"bfloat", {Scalar::BFloat, 16}},
    {"float", {Scalar::Float, 32}},
    {"double", {Scalar::Double, 64}}};

std::optional<Scalar> Scalar::named(StringRef Name) {
  for (auto [Spelling, Meaning] : NamedScalars)
    if (Name == Spelling)
      return Meaning;
  unsigned Bits = 0;
  if (Name.consume_front("i") && !Name.getAsInteger(10, Bits))
    return integer(Bits);
  return std::nullopt;
}

std::string Scalar::name() const {
  for (auto [Spelling, Meaning] : NamedScalars)
    if (*this == Meaning)
      return Spelling.str();
  if (Kind == Integer)
    return "i" + std::to_string(Bits);
  return AddressSpace ? "ptr addrspace(" + std::to_string(AddressSpace) + ")"
                      : "ptr";
}

ElementKinds Scalar::kind() const {
  if (Kind == Integer)
    return IntegerKind;
  return Kind == Pointer ? PointerKind : FloatKind;
}

const fltSemantics &Scalar::semantics() const {
  switch (Kind) {
  case Half:
    return APFloat::IEEEhalf();
  case BFloat:
    return APFloat::BFloat();
  case Float:
    return APFloat::IEEEsingle();
  default:
    return APFloat::IEEEdouble();
  }
}

Term &Body::newTerm(Term::Form Kind, Type Ty, StringRef At) {
  Term &New = *Terms.emplace_back(std::make_unique<Term>());
  New.Kind = Kind;
  New.Ty = Ty;
  New.Where = At;
  New.Id = Terms.size() - 1;
  return New;
}

Expr &Body::newExpr(Expr::Form Kind, Sort Yields, StringRef At,
                    ArrayRef<const Expr *> Operands) {
  Expr &New = *Exprs.emplace_back(std::make_unique<Expr>());
  New.Kind = Kind;
  New.Yields = Yields;
  New.Where = At;
  New.Operands.assign(Operands);
  for (const Expr *Operand : Operands) {
    New.Size += Operand->Size;
    New.Depth = std::max(New.Depth, Operand->Depth + 1);
  }
  if (New.Size > limits::ExpressionNodes ||
      Exprs.size() > size_t{10} * limits::ExpressionNodes)
    fail(At, "expression expands to more than " +
                 Twine(limits::ExpressionNodes) + " parts");
  if (New.Depth > limits::Nesting)
    fail(At, "expression is nested more than " + Twine(limits::Nesting) +
                 " levels deep");
  return New;
}

const Expr &Body::integer(int64_t Value, StringRef At) {
  Expr &New = newExpr(Expr::Literal, Sort::Integer, At);
  New.Number = Value;
  return New;
}

const Expr &Body::length(unsigned Shape, StringRef At) {
  Expr &New = newExpr(Expr::Length, Sort::Integer, At);
  New.Shape = Shape;
  return New;
}

const Expr &Body::count(const Expr &List) {
  switch (List.Kind) {
  case Expr::Named:
    return count(List[0]);
  case Expr::Map:
    return List[0];
  case Expr::Elements:
    return integer(static_cast<int64_t>(List.Operands.size()), List.Where);
  case Expr::If:
    return newExpr(Expr::If, Sort::Integer, List.Where,
                   {&List[0], &count(List[1]), &count(List[2])});
  default:
    return length(List.Shape, List.Where);
  }
}

StringRef Body::intern(std::string Text) {
  return *Strings.emplace_back(std::make_unique<std::string>(std::move(Text)));
}

std::string Transform::title() const {
  std::string Title = ("'" + Name + "'").str();
  StringRef Separator = " with ";
  for (auto [Variable, Op] : Choices) {
    Title += (Separator + Variable + " = " + Op->Name).str();
    Separator = ", ";
  }
  return Title;
}

static void visitOnce(const Term &Root, SmallPtrSetImpl<const Term *> &Seen,
                      function_ref<void(const Term &)> Visit) {
  if (!Seen.insert(&Root).second)
    return;
  for (const Term *Operand : Root.Operands)
    visitOnce(*Operand, Seen, Visit);
  Visit(Root);
}

void forEachTerm(const Term &Root, function_ref<void(const Term &)> Visit) {
  SmallPtrSet<const Term *, 16> Seen;
  visitOnce(Root, Seen, Visit);
}

bool anyExpr(const Expr &Root, function_ref<bool(const Expr &)> Test) {
  return Test(Root) || any_of(Root.Operands, [&](const Expr *Operand) {
           return anyExpr(*Operand, Test);
         });
}

bool hasFold(const Transform &In) {
  return any_of(In.Terms, [](const std::unique_ptr<Term> &Member) {
    return Member->Op && any_of(Member->Op->Exprs, [](const auto &Part) {
             return Part->Kind == Expr::Fold;
           });
  });
}

constexpr StringRef FlagNames[FlagCount] = {
    "nuw",  "nsw", "exact", "disjoint", "nneg", "samesign", "reassoc", "nnan",
    "ninf", "nsz", "arcp",  "contract", "afn",  "inbounds", "nusw"};

SmallVector<StringRef> flagNames(unsigned Set) {
  SmallVector<StringRef> Names;
  for (auto [Bit, Name] : enumerate(FlagNames))
    if (Set >> Bit & 1)
      Names.push_back(Name);
  return Names;
}

unsigned flagsNamed(StringRef Name) {
  for (auto [Bit, Spelling] : enumerate(FlagNames))
    if (Name == Spelling)
      return 1U << Bit;
  return Name == "fast" ? FastMath : 0;
}

} // namespace lanefold
