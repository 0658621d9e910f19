#include "grammar/lower/FunctionChecks.h"

#include "grammar/lower/Names.h"
#include "grammar/syntax/Limits.h"

#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace lanefold {
namespace {

/// Resolves the names in one function's body.
class Resolver {
public:
  Resolver(const Syntax &Function, const SourceFile &Home, const Program &Scope)
      : Function(Function), Home(Home), Scope(Scope) {
    for (const Syntax &Parameter : drop_end(Function.Children)) {
      if (Parameter.Text != "_" && is_contained(Bound, Parameter.Text))
        fail(Parameter.Text, "'" + Function.Text +
                                 "' already has a parameter named '" +
                                 Parameter.Text + "'");
      Bound.push_back(Parameter.Text);
    }
    resolve(Function.Children.back());
  }

  /// The calls of other functions.
  SmallVector<const Syntax *> Calls;

private:
  void resolve(const Syntax &Tree) {
    switch (Tree.Kind) {
    case Syntax::Name:
      name(Tree.Text);
      return;
    case Syntax::Call:
      call(Tree);
      return;
    case Syntax::Generator: {
      resolve(Tree[1]);
      size_t Outer = Bound.size();
      Bound.push_back(Tree.Text);
      resolve(Tree[0]);
      Bound.resize(Outer);
      return;
    }
    case Syntax::VectorType:
      // A new name for a length is how a type binds it.
      if (Tree[0].Kind == Syntax::Name)
        Bound.push_back(Tree[0].Text);
      [[fallthrough]];
    default:
      for (const Syntax &Part : Tree.Children)
        resolve(Part);
    }
  }

  void name(StringRef Name) const {
    if (!is_contained(Bound, Name) && !isLiteralName(Name) &&
        !flagsNamed(Name) && Name != "choice" && Name != "little_endian")
      fail(Name, "'" + Name + "' is not a parameter of '" + Function.Text +
                     "'" + suggestion(Name, Bound));
  }

  void call(const Syntax &Tree) {
    StringRef Name = calleeName(Tree);
    ArrayRef<Syntax> Given = ArrayRef(Tree.Children).drop_front();
    if (const Syntax *Callee = Scope.findFunction(Name, Home).first) {
      Given = arguments(Tree, Callee->Children.size() - 1);
      Calls.push_back(&Tree);
    } else if (!Scope.isOperation(Name) && !isBuiltinCallee(Name)) {
      unknownCallee(Name, Home, Scope);
    } else if (is_contained({"bits", "fold", "identity"}, Name) &&
               !Given.empty() && Given[0].Kind == Syntax::Name) {
      // It may name a type, a primitive or an operation.
      Given = Given.drop_front();
    }
    for (const Syntax &Argument : Given)
      resolve(Argument);
  }

  const Syntax &Function;
  const SourceFile &Home;
  const Program &Scope;
  SmallVector<StringRef> Bound;
};

} // namespace

void FunctionChecks::check(const Syntax &Function, const SourceFile &Home) {
  if (!Home.Own || !Seen.insert(&Function).second)
    return;
  Open.push_back(&Function);
  scope_exit Close([&] { Open.pop_back(); });
  Resolver Resolved(Function, Home, Scope);
  for (const Syntax *Call : Resolved.Calls) {
    auto [Callee, CalleeHome] = Scope.findFunction(calleeName(*Call), Home);
    if (is_contained(Open, Callee))
      recursiveCall(*Call);
    if (Open.size() > limits::Nesting)
      fail(Call->Span, "calls are nested more than " + Twine(limits::Nesting) +
                           " levels deep");
    check(*Callee, *CalleeHome);
  }
}

} // namespace lanefold
