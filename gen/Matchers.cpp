#include "gen/Matchers.h"

#include "gen/DecisionTree.h"
#include "gen/Membership.h"
#include "gen/Patterns.h"
#include "gen/RuleWriter.h"
#include "gen/Text.h"
#include "lanefold/Runtime.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {
namespace {

/// So that editing a comment changes no code.
std::string withoutComments(StringRef Declaration) {
  SmallVector<StringRef> Lines;
  for (StringRef Line : split(Declaration, '\n'))
    if (Line = Line.split('#').first.rtrim(); !Line.empty())
      Lines.push_back(Line);
  return join(Lines, "\n");
}

/// How many operands down from Root the nearest vector must be.
unsigned distanceToVector(const Rule &In, const Term &Root) {
  constexpr unsigned NoVector = 100;
  if (In.Shapes[Root.Ty.Shape].Kind == ShapeVariable::Vector)
    return 0;
  if (Root.Op && Root.Op->Kind == Operation::Traced)
    return 1;
  unsigned Nearest = NoVector;
  for (const Term *Operand : Root.Operands)
    Nearest = std::min(Nearest, distanceToVector(In, *Operand) + 1);
  return Nearest;
}

std::string signature(const std::string &Name) {
  return "bool " + Name + "(Matcher &M, Node *N)";
}

std::string definition(const std::string &Name, const std::string &Statements) {
  return signature(Name) + " {\n" + indented(Statements + "return false;") +
         "}\n\n";
}

std::string callOf(const std::string &Function) {
  return "if (" + Function + "(M, N))\n  return true;\n";
}

constexpr std::pair<const char *, Operation::Builtin> EntryPoints[] = {
    {"match", Operation::Ordinary},
    {"matchTraced", Operation::Traced},
    {"matchEdge", Operation::Phi}};

/// Writes the rules of one part, and the decision trees that lead to them.
class MatcherWriter {
public:
  MatcherWriter(StringRef Part, const OperationTable &Table, Watch *Watched)
      : Part(Part), Watched(Watched), Table(Table) {}

  /// By what the root is, and whether the rules are on trial.
  using Kind = std::pair<Operation::Builtin, bool>;

  /// Takes consecutive rules. Appends the name of each function that tries
  /// some.
  void addRun(ArrayRef<ProvedRule> Run, unsigned FirstNumber,
              std::map<Kind, std::vector<std::string>> &Entries) {
    for (auto [Position, Declared] : enumerate(Run))
      addRule(Declared, FirstNumber + Position);
    for (auto [Entry, Root] : EntryPoints)
      for (bool OnTrial : {false, true}) {
        std::string Name = Entry + std::string(OnTrial ? "OnTrial_" : "_") +
                           Part.str() + utostr(Runs);
        std::string Tree =
            statements(decide(Rows[{Root, OnTrial}]), Name + "_");
        if (Tree.empty())
          continue;
        Exported += definition(Name, Tree);
        Entries[{Root, OnTrial}].push_back(Name);
      }
    Rows.clear();
    ++Runs;
  }

  std::string text() const {
    return Runs ? "namespace {\n\n" + Code + "} // namespace\n\n" + Exported
                : "";
  }

  unsigned ScalarReach = 0;

private:
  /// Instances with the same code.
  struct Group {
    RuleCode Shared;
    std::vector<const Rule *> Instances;
  };

  std::vector<unsigned> codes(const Rule &Owner) const {
    std::vector<unsigned> All;
    for (const Place &Spot : places(Owner))
      All.push_back(Spot.Kind->Op && !Spot.Repeats ? Table.code(Spot.Kind->Op)
                                                   : 0);
    return All;
  }

  /// The tree tests each place alone. This tests that they go together.
  std::string checkOperations(const Group &Alike) const {
    std::vector<std::vector<unsigned>> Columns(Alike.Shared.Nodes.size());
    for (const Rule *Instance : Alike.Instances)
      for (auto [Column, Op] : zip(Columns, codes(*Instance)))
        Column.push_back(Op);
    SmallVector<std::string> Tests;
    SmallVector<Column> Free;
    std::vector<std::vector<unsigned>> Rows(Alike.Instances.size());
    size_t Product = 1;
    for (auto [Position, Ops] : enumerate(Columns)) {
      if (all_equal(Ops))
        continue;
      std::string Subject = Alike.Shared.Nodes[Position] + "->Op";
      if (size_t First = find(Columns, Ops) - Columns.begin();
          First < Position) {
        Tests.push_back(Subject + " != " + Alike.Shared.Nodes[First] + "->Op");
        continue;
      }
      Free.push_back({Subject, [this](unsigned Op) { return Table.name(Op); }});
      Product =
          SaturatingMultiply(Product, std::set(Ops.begin(), Ops.end()).size());
      for (auto [Row, Op] : zip(Rows, Ops))
        Row.push_back(Op);
    }
    if (Tuples Allowed(Rows.begin(), Rows.end()); Allowed.size() < Product)
      Tests.push_back("!(" + membership(Free, Allowed) + ")");
    const Rule &First = *Alike.Instances[0];
    return Tests.empty()
               ? ""
               : "if (" + join(Tests, " || ") + ")\n  return " +
                     (watch(First) ? stopped(First, First.Pattern->Where,
                                             "its 'for' does not have these "
                                             "operations together",
                                             Stop::Checks,
                                             join(Alike.Shared.Nodes, ", "))
                                   : "false") +
                     ";\n";
  }

  Watch *watch(const Rule &Subject) const {
    return Watched && is_contained(Watched->RuleNames, Subject.Name) ? Watched
                                                                     : nullptr;
  }

  std::string stopped(const Rule &Subject, StringRef Where, const char *Why,
                      unsigned Progress, const std::string &Shown) const {
    return "stopped(M, " +
           Watched->number({Subject.Name, Where, Why, Progress}) + ", {" +
           Shown + "})";
  }

  /// Takes the tests below the root out of the shared tree, in which one that
  /// fails belongs to no rule.
  void testAlone(Row &Tested, const Rule &Subject, unsigned Swaps) const {
    std::vector<Place> All = places(Subject);
    std::string Tests;
    unsigned Progress = Stop::Pattern;
    for (auto [Position, Spot] : enumerate(All)) {
      Path Where = pathTo(All, Position, Swaps);
      // A rule on phi is tried on every phi, whatever comes along its edges.
      if ((Where.empty() && Subject.Pattern->Op->Kind != Operation::Phi) ||
          !Tested.Tests.contains(Where))
        continue;
      auto Test = Tested.Tests.extract(Where);
      Tests += "(";
      for (int Code : Test.mapped())
        Tests += nodeAt(Where) + "->code() == " + label(Code) + " || ";
      Tests += stopped(Subject, Spot.Kind->Where, "this does not match",
                       Progress++, nodeAt(Where)) +
               ") && ";
    }
    Tested.Attempt.insert(0, Tests);
  }

  void addRows(const Group &Alike, const std::string &Call, unsigned Number) {
    std::map<unsigned, Row> BySwaps;
    for (const Rule *Instance : Alike.Instances) {
      std::vector<Place> All = places(*Instance);
      for (unsigned Swaps : commutations(*Instance)) {
        Row &Tested = BySwaps[Swaps];
        Tested.Attempt = Call + "(M, N, " + utostr(Swaps) + ")";
        for (auto [Position, Spot] : enumerate(All))
          if (std::set<int> Passing = passing(Spot); !Passing.empty())
            Tested.Tests[pathTo(All, Position, Swaps)].merge(Passing);
      }
    }
    const Rule &First = *Alike.Instances[0];
    Operation::Builtin Root = First.Pattern->Op->Kind;
    if (Root == Operation::Bitcast)
      Root = Operation::Ordinary;
    for (auto &[Swaps, Tested] : BySwaps) {
      if (watch(First)) {
        testAlone(Tested, First, Swaps);
        // Ahead of all rules, to see the roots that never get to this one.
        Row Ahead{Tested.Tests,
                  stopped(First, First.Name, "an earlier rule took this first",
                          Stop::Untried, "")};
        Rows[{Root, false}].insert(Rows[{Root, false}].begin(), Ahead);
      }
      Tested.Attempt.insert(0, "M.tries(" + utostr(Number) + ") && ");
      Rows[{Root, First.OnTrial}].push_back(std::move(Tested));
    }
  }

  std::set<int> passing(const Place &Here) const {
    const Term &Part = *Here.Kind;
    if (Here.Repeats || Part.Kind == Term::Input ||
        (Part.Op && Part.Op->Kind == Operation::Traced))
      return {};
    if (Part.Op)
      return {static_cast<int>(Table.code(Part.Op))};
    if (Part.isAll(Expr::Poison) || Part.isAll(Expr::Undef))
      return {Part.isAll(Expr::Poison) ? -Node::Poison : -Node::Undef};
    // An index of more than 128 bits has a value, but no lanes.
    if (Part.Kind == Term::ConstantIndex)
      return {};
    return {-Node::Constant, -Node::Undef, -Node::Poison};
  }

  void addRule(const ProvedRule &Declared, unsigned Number) {
    std::vector<Group> Groups;
    for (const auto &[Instance, Assumed] : Declared.Instances) {
      RuleCode Own =
          writeRule(*Instance, Assumed, Number, Table, watch(*Instance));
      auto Same = find_if(Groups, [&](const Group &Other) {
        return Other.Shared.Matched == Own.Matched &&
               Other.Shared.Rest == Own.Rest;
      });
      if (Same == Groups.end())
        Same = Groups.insert(Same, {std::move(Own), {}});
      Same->Instances.push_back(Instance);
      ScalarReach = std::max(
          ScalarReach, distanceToVector(*Instance, *places(*Instance)[0].Kind));
    }

    const Rule &First = *Declared.Instances[0].first;
    Code += comment(sys::path::filename(Declared.At.File)) +
            comment(withoutComments(First.Where));
    for (auto [Position, Alike] : enumerate(Groups)) {
      std::string Name = "rule" + utostr(Number) +
                         (Position ? "v" + utostr(Position) : "") + "_" +
                         First.Name.str();
      Code += "bool " + Name +
              "(Matcher &M, Node *Root, [[maybe_unused]] unsigned Swaps) {\n" +
              indented(Alike.Shared.Matched + checkOperations(Alike) +
                       Alike.Shared.Rest) +
              "}\n\n";
      addRows(Alike, Name, Number);
    }
  }

  static std::string nodeAt(ArrayRef<unsigned> Where) {
    return Where.empty() ? "N"
                         : "M.operand(" + nodeAt(Where.drop_back()) + ", " +
                               utostr(Where.back()) + ")";
  }

  std::string label(int Op) const {
    constexpr const char *Forms[] = {"", "", "-Node::Constant", "-Node::Undef",
                                     "-Node::Poison"};
    return Op < 0 ? Forms[-Op] : Table.name(Op);
  }

  std::string function(const std::string &Name, const std::string &Statements) {
    auto [Entry, IsNew] = Functions.try_emplace(Statements, Name);
    if (IsNew)
      Code += definition(Name, Statements);
    return Entry->second;
  }

  std::string statements(const std::vector<Decision> &Steps,
                         const std::string &Prefix) {
    std::string Text;
    for (const Decision &Step : Steps) {
      if (!Step.Attempt.empty()) {
        Text += "if (" + Step.Attempt + ")\n  return true;\n";
        continue;
      }
      Text += "switch (" + nodeAt(Step.Subject) + "->code()) {\n";
      auto Branch = [&](const std::vector<Decision> &Taken) {
        std::string Then = statements(Taken, Prefix);
        constexpr size_t LongestInline = 12;
        if (StringRef(Then).count('\n') > LongestInline) {
          std::string Name = Prefix + utostr(Functions.size());
          Then = callOf(function(Name, Then));
        }
        return indented(Then + "break;");
      };
      for (const Decision::Case &Given : Step.Cases) {
        for (int Op : Given.Codes)
          Text += "case " + label(Op) + ":\n";
        Text += Branch(Given.Then);
      }
      Text += "default:\n" + Branch(Step.Otherwise) + "}\n";
    }
    return Text;
  }

  StringRef Part;
  Watch *Watched;
  const OperationTable &Table;
  std::string Code, Exported;
  StringMap<std::string> Functions;
  std::map<Kind, std::vector<Row>> Rows;
  unsigned Runs = 0;
};

} // namespace

MatcherCode writeMatchers(ArrayRef<ProvedRule> Rules,
                          const OperationTable &Table, Watch *Watched,
                          function_ref<bool(StringRef)> IsShipped) {
  MatcherWriter Shipped("shipped", Table, Watched), Own("own", Table, Watched);
  std::map<MatcherWriter::Kind, std::vector<std::string>> Entries;
  for (ArrayRef<ProvedRule> Rest = Rules; !Rest.empty();) {
    bool AreShipped = IsShipped(Rest[0].At.File);
    ArrayRef<ProvedRule> Run = Rest.take_while([&](const ProvedRule &Next) {
      return IsShipped(Next.At.File) == AreShipped;
    });
    (AreShipped ? Shipped : Own)
        .addRun(Run, Rules.size() - Rest.size(), Entries);
    Rest = Rest.drop_front(Run.size());
  }

  MatcherCode Code{Shipped.text(), Own.text(),
                   utostr(std::max(Shipped.ScalarReach, Own.ScalarReach))};
  for (auto [Name, Root] : EntryPoints) {
    std::string Calls;
    // Trials are dear, so they come last.
    for (bool OnTrial : {false, true})
      for (const std::string &Entry : Entries[{Root, OnTrial}]) {
        Code.Own += signature(Entry) + ";\n";
        Calls += callOf(Entry);
      }
    if (!Calls.empty())
      Code.Own += "\nstatic " + definition(Name, Calls);
    Code.Fields += ", " + std::string(Calls.empty() ? "nullptr" : Name);
  }
  return Code;
}

} // namespace lanefold
