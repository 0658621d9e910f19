// `rule` declarations to IR: one Rule for each choice of operations.

#include "grammar/lower/Lower.h"
#include "grammar/lower/RuleLowering.h"
#include "grammar/syntax/Limits.h"

using namespace llvm;

namespace lanefold {
namespace {

using Choices = decltype(Rule::Choices);

class Instantiator {
public:
  Instantiator(const Syntax &Tree, const SourceFile &File, Program &Scope,
               Diagnostics &Warnings)
      : Tree(Tree), File(File), Scope(Scope), Warnings(Warnings) {}

  std::vector<std::unique_ptr<Rule>> run() {
    std::vector<Choices> All(1);
    for (const Syntax &Part : Tree.Children) {
      if (Part.Kind != Syntax::Header || Part.Text != "for")
        continue;
      std::vector<Choices> Steps = steps(Part), Product;
      checkCount(All.size() * Steps.size());
      for (const Choices &Outer : All)
        for (const Choices &Inner : Steps)
          append_range(Product.emplace_back(Outer), Inner);
      All = std::move(Product);
    }
    for (const Choices &Chosen : All)
      instantiate(Chosen);
    return std::move(Instances);
  }

private:
  void checkCount(size_t Count) const {
    if (Count > limits::RuleInstances)
      fail(Tree.Text, "rule '" + Tree.Text + "' expands to more than " +
                          Twine(limits::RuleInstances) + " rules");
  }

  /// Sets that go in step may name an operation twice.
  std::vector<StringRef> members(const Syntax &Set, bool InStep) const {
    if (!InStep)
      return Scope.members(Set);
    std::vector<StringRef> All;
    for (const Syntax &Member : Set.Children) {
      append_range(All, Scope.members({Syntax::Set, {}, {}, {Member}}));
      checkCount(All.size());
    }
    return All;
  }

  /// What the variables of one `for` stand for, step by step.
  std::vector<Choices> steps(const Syntax &Header) {
    std::vector<Choices> Steps;
    for (size_t Position = 0; Position < Header.Children.size();
         Position += 2) {
      StringRef Variable = Header[Position].Text;
      const Syntax &Set = Header[Position + 1];
      if (is_contained(Variables, Variable))
        fail(Variable, "'" + Variable + "' already has a 'for'");
      Variables.push_back(Variable);
      if (Variables.size() > limits::PatternOperations)
        fail(Variable, "a rule has at most " +
                           Twine(limits::PatternOperations) +
                           " 'for' variables");
      std::vector<StringRef> Members = members(Set, Header.Children.size() > 2);
      if (Position && Members.size() != Steps.size())
        fail(Set.Span, "'" + Header[0].Text + "' and '" + Variable +
                           "' go in step, but have " + Twine(Steps.size()) +
                           " and " + Twine(Members.size()) + " operations");
      Steps.resize(Members.size());
      for (auto [Step, Member] : zip(Steps, Members)) {
        auto Ops = Scope.operationsNamed(Member);
        if (Ops.empty())
          fail(Variable, "");
        Step.emplace_back(Variable, Ops[0]);
      }
    }
    return Steps;
  }

  /// The operations that a pattern applies, which tell its overloads apart.
  static SmallVector<const Operation *>
  patternOperations(const Rule &Instance) {
    SmallVector<const Operation *> Ops;
    for (const std::unique_ptr<Term> &Node : Instance.Terms)
      if (Node->InPattern)
        Ops.push_back(Node->Op);
    return Ops;
  }

  /// Each pattern that has a type is a rule, with the first result that fits.
  void instantiate(const Choices &Chosen) {
    size_t First = Instances.size();
    std::optional<InputError> Failure;
    Combinations Overloads;
    do {
      checkCount(++Attempts);
      auto Built = std::make_unique<Rule>();
      Built->Name = Tree.Text;
      Built->Where = Tree.Span;
      Built->Choices = Chosen;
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
        if (!Chosen.empty() && !Error.Message.empty())
          Error.Message += " (in rule " + Built->title() + ")";
        Failure = Error;
      }
    } while (Overloads.advance());
    if (Failure && Instances.size() == First)
      throw InputError(*Failure);
  }

  const Syntax &Tree;
  const SourceFile &File;
  Program &Scope;
  Diagnostics &Warnings;
  SmallVector<StringRef> Variables;
  size_t Attempts = 0;
  std::vector<std::unique_ptr<Rule>> Instances;
};

} // namespace

std::vector<std::unique_ptr<Rule>> lowerRule(const Syntax &Tree,
                                             const SourceFile &File,
                                             Program &Scope,
                                             Diagnostics &Warnings) {
  return Instantiator(Tree, File, Scope, Warnings).run();
}

} // namespace lanefold
