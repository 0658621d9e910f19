#include "grammar/syntax/TreeBuilder.h"

#include "grammar/syntax/Diagnostics.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {
namespace {

using Parser = RulesParser;
using Context = antlr4::ParserRuleContext;

class TreeBuilder {
public:
  explicit TreeBuilder(StringRef Source) : Source(Source) {}

  Syntax build(Parser::DeclarationContext *From) {
    if (auto *Import = dynamic_cast<Parser::ImportDeclarationContext *>(From))
      return node(Syntax::Import, From,
                  string(Import->STRING()->getSymbol()).Text,
                  Import->operations());
    if (auto *Fn = dynamic_cast<Parser::FunctionDeclarationContext *>(From)) {
      Syntax Result = node(Syntax::Function, From, span(Fn->name()));
      if (Fn->names())
        append(Result, Fn->names()->name());
      append(Result, Fn->expression());
      return Result;
    }
    if (auto *Class = dynamic_cast<Parser::ClassDeclarationContext *>(From))
      return node(Syntax::Class, From, span(Class->name()),
                  Class->operations());
    if (auto *Extend = dynamic_cast<Parser::ExtendDeclarationContext *>(From))
      return node(Syntax::Extension, From, span(Extend->name()),
                  Extend->binding());
    if (auto *Op = dynamic_cast<Parser::OperationDeclarationContext *>(From))
      return node(Syntax::Operation, From, span(Op->name()), Op->trait(),
                  Op->parameter(), Op->type(), Op->family(), Op->item());
    auto *Rule = static_cast<Parser::RuleDeclarationContext *>(From);
    return node(Syntax::Rule, From, span(Rule->name()), Rule->policy(),
                Rule->header(), Rule->typed(0), Rule->step(), Rule->typed(1));
  }

private:
  StringRef text(const antlr4::Token *Token) const {
    return textOf(Token, Source);
  }
  StringRef span(Context *From) const {
    return Source.slice(From->getStart()->getStartIndex(),
                        From->getStop()->getStopIndex() + 1);
  }
  StringRef noText(Context *From) const { return span(From).take_front(0); }
  Syntax string(const antlr4::Token *Token) const {
    return {
        Syntax::String, text(Token).drop_front().drop_back(), text(Token), {}};
  }

  template <typename Child> void append(Syntax &Parent, Child *From) {
    if (From)
      Parent.Children.push_back(build(From));
  }
  template <typename Child>
  void append(Syntax &Parent, const std::vector<Child *> &From) {
    for (Child *Part : From)
      append(Parent, Part);
  }
  void append(Syntax &Parent, Parser::ArgumentsContext *From) {
    if (From)
      append(Parent, From->argument());
  }

  template <typename... Child>
  Syntax node(Syntax::Form Kind, Context *From, StringRef Text,
              const Child &...Children) {
    // The parser reads `a + b + ...` with a loop, so only here is it deep.
    SaveAndRestore Nested(Depth, Depth + 1);
    if (Depth > limits::Nesting)
      fail(text(From->getStart()), "expression is nested more than " +
                                       Twine(limits::Nesting) + " levels deep");
    Syntax Result{Kind, Text, span(From), {}};
    (append(Result, Children), ...);
    return Result;
  }

  Syntax build(Parser::NameContext *From) {
    return node(Syntax::Name, From, span(From));
  }
  Syntax build(Parser::TraitContext *From) {
    return node(Syntax::Modifier, From, span(From));
  }
  Syntax build(Parser::PolicyContext *From) {
    return node(Syntax::Modifier, From, span(From));
  }
  Syntax build(Parser::HeaderContext *From) {
    Syntax Result = node(Syntax::Header, From, text(From->keyword));
    for (size_t Variable = 0; From->name(Variable); ++Variable) {
      append(Result, From->name(Variable));
      append(Result, From->operations(Variable));
    }
    return Result;
  }
  Syntax build(Parser::FamilyContext *From) {
    Syntax Result = node(Syntax::Header, From, text(From->keyword));
    for (auto [Variable, Entries] : zip(From->name(), From->entries())) {
      append(Result, Variable);
      Result.Children.push_back(
          node(Syntax::Set, Entries, noText(Entries), Entries->expression()));
    }
    return Result;
  }
  Syntax build(Parser::OperationsContext *From) {
    if (From->names())
      return node(Syntax::Set, From, noText(From), From->names()->name());
    return node(Syntax::Set, From, noText(From), From->name());
  }
  Syntax build(Parser::ParameterContext *From) {
    return node(Syntax::Parameter, From, span(From->name()), From->type());
  }
  Syntax build(Parser::ItemContext *From) {
    if (From->binding())
      return build(From->binding());
    return node(Syntax::Item, From, text(From->keyword), From->name(),
                From->typed(), From->expression());
  }
  Syntax build(Parser::StepContext *From) {
    return node(Syntax::Item, From, text(From->keyword), From->name(),
                From->typed(), From->expression());
  }

  Syntax build(Parser::BindingContext *From) {
    Syntax Result = node(Syntax::Binding, From, text(From->keyword));
    Result.Children.push_back(string(From->STRING(0)->getSymbol()));
    if (Parser::ArgumentsContext *Arguments = From->arguments())
      Result.Children.push_back(
          node(Syntax::List, Arguments, noText(Arguments), Arguments));
    else if (From->open)
      Result.Children.push_back({Syntax::List,
                                 text(From->open).drop_front(),
                                 text(From->open).drop_front(),
                                 {}});
    if (From->field)
      Result.Children.push_back(
          node(Syntax::Field, From->field, noText(From->field), From->field));
    append(Result, From->type());
    if (From->feature)
      Result.Children.push_back(string(From->feature));
    return Result;
  }

  Syntax build(Parser::TypeContext *From) {
    if (!From->expression())
      return build(From->element());
    for (Parser::NameContext *Times : From->name())
      if (span(Times) != "x")
        fail(span(Times), "expected 'x' between length and element type");
    if (From->INTEGER()) {
      if (span(From->expression()) != "vscale" || From->maybe)
        fail(span(From), "expected a type such as '<vscale x 4 x i32>'");
      StringRef Least = text(From->INTEGER()->getSymbol());
      return {Syntax::ScalableType,
              noText(From),
              span(From),
              {{Syntax::Integer, Least, Least, {}}, build(From->element())}};
    }
    return node(Syntax::VectorType, From,
                From->maybe ? text(From->maybe) : noText(From),
                From->expression(), From->element());
  }
  Syntax build(Parser::ElementContext *From) {
    if (From->kind)
      return node(Syntax::KindedType, From, text(From->kind), From->name());
    return node(Syntax::ElementType, From, span(From->name()),
                From->expression());
  }
  Syntax build(Parser::TypedContext *From) {
    if (!From->type())
      return build(From->expression());
    return node(Syntax::Annotated, From, noText(From), From->expression(),
                From->type());
  }
  Syntax build(Parser::ArgumentContext *From) {
    if (Parser::GeneratorContext *Loop = From->generator())
      return node(Syntax::Generator, From, span(Loop->name()), From->typed(),
                  Loop->expression());
    if (From->ellipsis)
      return node(Syntax::Pack, From, text(From->ellipsis), From->typed());
    return build(From->typed());
  }

  Syntax build(Parser::ExpressionContext *From) {
    if (auto *Primary = dynamic_cast<Parser::PrimaryExpressionContext *>(From))
      return build(Primary->primary());
    if (auto *Call = dynamic_cast<Parser::CallContext *>(From))
      return node(Syntax::Call, From, noText(From), Call->expression(),
                  Call->arguments());
    if (auto *Binary = dynamic_cast<Parser::BinaryContext *>(From))
      return node(Syntax::Binary, From, text(Binary->sign),
                  Binary->expression());
    if (auto *Subscript = dynamic_cast<Parser::SubscriptContext *>(From))
      return node(Syntax::Subscript, From, noText(From),
                  Subscript->expression(), Subscript->arguments());
    if (auto *Unary = dynamic_cast<Parser::UnaryContext *>(From))
      return node(Syntax::Unary, From, text(Unary->sign), Unary->expression());
    if (auto *Bind = dynamic_cast<Parser::BindContext *>(From))
      return node(Syntax::Bind, From, span(Bind->name()), Bind->expression());
    return node(Syntax::Conditional, From, noText(From),
                static_cast<Parser::ConditionalContext *>(From)->expression());
  }

  Syntax build(Parser::PrimaryContext *From) {
    if (From->constant)
      return node(Syntax::Constant, From, span(From->name()));
    if (From->name())
      return build(From->name());
    if (From->typed())
      return node(Syntax::Parenthesized, From, noText(From), From->typed());
    if (From->arguments())
      return node(Syntax::List, From, noText(From), From->arguments());
    if (From->STRING())
      return string(From->getStart());
    return node(From->FLOAT() ? Syntax::Float : Syntax::Integer, From,
                span(From));
  }

  StringRef Source;
  unsigned Depth = 0;
};

} // namespace

StringRef textOf(const antlr4::Token *Token, StringRef Source) {
  if (Token->getType() == antlr4::Token::EOF)
    return Source.rtrim().take_back(0);
  return Source.slice(Token->getStartIndex(), Token->getStopIndex() + 1);
}

Syntax buildTree(RulesParser::DeclarationContext *Parsed, StringRef Source) {
  return TreeBuilder(Source).build(Parsed);
}

} // namespace lanefold
