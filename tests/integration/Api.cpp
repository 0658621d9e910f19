#include "ToyRules.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SourceMgr.h"

#include <doctest/doctest.h>
#include <future>
#include <set>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace lanefold;

namespace {

/// Functions of a shuffle, a sum and a shuffle, each with other masks.
std::string shuffledSums(int Count, StringRef Attributes = "") {
  std::string Text;
  for (int Number = 0; Number < Count; ++Number)
    Text += formatv(R"(
      define <4 x i32> @f{0}(<4 x i32> %a, <4 x i32> %b) {3} {{
        %sum = add <4 x i32> %a, %b
        %inner = shufflevector <4 x i32> %sum, <4 x i32> %b, <4 x i32> <i32 3, i32 {1}, i32 4, i32 1>
        %outer = shufflevector <4 x i32> %inner, <4 x i32> poison, <4 x i32> <i32 2, i32 0, i32 1, i32 {2}>
        ret <4 x i32> %outer
      })",
                    Number, Number % 8, Number / 8 % 4, Attributes);
  return Text;
}

struct Host {
  explicit Host(StringRef Text)
      : M(parseAssemblyString(Text, Problem, Context)),
        Costs(M->getDataLayout()) {}

  Instruction &named(StringRef Name) const {
    return *cast<Instruction>(M->begin()->getValueSymbolTable()->lookup(Name));
  }
  std::string text() const { return formatv("{0}", *M); }
  void run(Combiner &Rules) {
    for (Function &F : *M)
      Rules.run(F, [&]() -> const TargetTransformInfo & { return Costs; });
  }

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M;
  TargetTransformInfo Costs;
};

std::string combined(StringRef Text) {
  Host Compiler(Text);
  Combiner Rules(toyRules());
  Compiler.run(Rules);
  return Compiler.text();
}

} // namespace

TEST_CASE("combine inserts its result and leaves the rest to the host") {
  Host Compiler(shuffledSums(1));
  Combiner Rules(toyRules());
  Instruction &Inner = Compiler.named("inner"),
              &Outer = Compiler.named("outer");
  SmallVector<Instruction *> Inserted;
  Value *Result = Rules.combine(Outer, Compiler.Costs, [&](Instruction &New) {
    Inserted.push_back(&New);
  });

  REQUIRE(Inserted.size() == 1);
  CHECK(Result == Inserted[0]);
  CHECK(Inserted[0]->getNextNode() == &Outer);
  CHECK(Result->use_empty());
  CHECK(Outer.hasOneUse());
  CHECK(Outer.getOperand(0) == &Inner);
  CHECK_FALSE(Rules.counts().empty());
  Outer.replaceAllUsesWith(Result);
  CHECK_FALSE(verifyModule(*Compiler.M, &errs()));
}

TEST_CASE("combine changes nothing when it returns null") {
  auto Unchanged = [](const std::string &Text, StringRef Root) {
    Host Compiler(Text);
    Combiner Rules(toyRules());
    std::string Before = Compiler.text();
    CHECK(Rules.combine(Compiler.named(Root), Compiler.Costs) == nullptr);
    CHECK(Compiler.text() == Before);
    CHECK(Rules.counts().empty());
  };
  Unchanged(shuffledSums(1), "sum");
  Unchanged(shuffledSums(1, "noinline optnone"), "outer");
}

TEST_CASE("one Combiner outlives the contexts that it has worked in") {
  std::string Text = shuffledSums(32), Expected = combined(Text);
  Combiner Rules(toyRules());
  for (int Round = 0; Round < 3; ++Round) {
    Host Compiler(Text);
    Compiler.run(Rules);
    CHECK(Compiler.text() == Expected);
  }
}

TEST_CASE("threads with contexts of their own agree with one thread") {
  std::string Text = shuffledSums(256);
  // They come first, so that they would race to set up anything shared.
  std::vector<std::future<std::string>> Threads(8);
  for (std::future<std::string> &Thread : Threads)
    Thread = std::async(std::launch::async, combined, Text);
  std::string Expected = combined(Text);
  CHECK(Expected != Host(Text).text());
  for (std::future<std::string> &Thread : Threads)
    CHECK(Thread.get() == Expected);
}

TEST_CASE("a mistyped rule in Options is an error") {
  Options Chosen;
  Chosen.Disable = {"one_shuffle"};
  CHECK(toString(Chosen.check(toyRules())).empty());
  Chosen.Only = {"one_shufle"};
  CHECK(toString(Chosen.check(toyRules())) == "no rule is named 'one_shufle'");

  pid_t Child = fork();
  if (!Child) {
    install_fatal_error_handler([](void *, const char *Message, bool) {
      _exit(StringRef(Message) == "toy: no rule is named 'one_shufle'");
    });
    Combiner Refused(toyRules(), Chosen);
    _exit(0);
  }
  int Status = 0;
  waitpid(Child, &Status, 0);
  CHECK(WEXITSTATUS(Status) == 1);
}

TEST_CASE("a cost model decides, and sees what is created and erased") {
  auto Run = [](const CostModel &Model) {
    Host Compiler(shuffledSums(1));
    Options Chosen;
    Chosen.Costs = Model;
    Combiner Rules(toyRules(), Chosen);
    Compiler.run(Rules);
    return Compiler.text();
  };
  CHECK(Run([](const PriceQuery &Query) { return Query.Default; }) ==
        combined(shuffledSums(1)));

  std::set<std::string> Asked;
  std::string Kept = Run([&](const PriceQuery &Query) {
    CHECK(Query.Operands.size() == Query.OperandTypes.size());
    CHECK((Query.Opcode == Instruction::ShuffleVector) == !Query.Mask.empty());
    Asked.insert(
        (Query.Existing ? Query.Existing->getName() : Query.Operation).str());
    return Price(Query.Existing ? 1 : 100);
  });
  CHECK(Kept == Host(shuffledSums(1)).text());
  for (const char *Name : {"inner", "outer", "shuffle"})
    CHECK(Asked.count(Name));
}
