#include "verify/exec/TestRule.h"

#include "verify/exec/Example.h"
#include "verify/exec/LoadedPass.h"
#include "verify/exec/Sample.h"

using namespace llvm;

namespace lanefold {
namespace {

class RuleTest {
public:
  RuleTest(const ProvedRule &Tested, const TestPlan &Plan, Executor &Run)
      : Tested(Tested), Plan(Plan), Run(Run),
        Name(Tested.Instances[0].first->Name), Draw(Plan.Seed, Name) {}

  Expected<RuleResult> run() {
    // The cost gate is left out of the first, so that a result is checked even
    // where it does not pay.
    if (Error Failed =
            LoadedPass::load(Plan.Plugin,
                             (Plan.PassName + "<only=" + Name + ";once>").str())
                .moveInto(Alone))
      return Failed;
    if (Error Failed =
            LoadedPass::load(Plan.Plugin, Plan.PassName).moveInto(Together))
      return Failed;

    constexpr unsigned MostWithoutFiring = 300, TriesForEach = 4;
    unsigned First = Draw.below(Tested.Instances.size());
    for (unsigned Try = 0; !Result.Failure && Result.Fired < Plan.Instances &&
                           Try < (Result.Fired ? TriesForEach * Plan.Instances
                                               : MostWithoutFiring);
         ++Try) {
      const auto &[General, Covers] =
          Tested.Instances[(First + Try) % Tested.Instances.size()];
      tryInstance(*General, Covers, Try);
    }
    if (!Result.Fired && !Result.Failure)
      fail("rule '" + Name + "' never fires" +
               (Unmatched.empty() ? ": no LLVM IR was found that it applies to"
                                  : ", not even on this"),
           Unmatched);
    return Result;
  }

private:
  void fail(const Twine &Message, const Twine &Details) {
    Result.Failure = {Diagnostic::Error, Name, Message.str(), Details.str()};
  }

  void tryInstance(const Rule &General, const Coverage &Covers, unsigned Try) {
    std::unique_ptr<Rule> Pair;
    if (Try % 4 != 3)
      Pair = sample(General, Covers.Cases, Draw,
                    [&](const Binding &Each) { return Run.Cpu.has(Each); });
    if (!Pair)
      Pair = sample(General, Covers.Cases, Draw);
    if (!Pair)
      return;
    Example Made(General, *Pair, Context, Draw);
    Function *Before = Made.pattern();
    if (!Before)
      return;
    if (Unmatched.empty())
      Unmatched = moduleText(Made.Unit);
    if (Comparison Found = check(Alone, *Before, "rule " + General.title());
        Found.Interpreted) {
      ++Result.Fired;
      Result.Executed += Found.Executed;
    }
    if (!Result.Failure)
      check(Together, *Before,
            "the pass, on an instance of rule " + General.title() + ",");
  }

  Comparison check(LoadedPass &Pass, Function &Before, const Twine &Who) {
    constexpr unsigned Rounds = 12;
    Function &After = copyOf(Before, "tgt");
    PassRun Did = Pass.run(After);
    Comparison Found;
    if (!Did.OutOfFuel.empty()) {
      After.eraseFromParent();
      fail(Did.OutOfFuel, moduleText(*Before.getParent()));
      return Found;
    }
    if (!Did.Fired.empty())
      Found = Run.compare(Before, After, Draw, Rounds);
    if (Found.Is != Comparison::Agrees)
      fail(Who + " fails its test: " + Found.Problem,
           Found.Details + moduleText(*Before.getParent()));
    After.eraseFromParent();
    return Found;
  }

  const ProvedRule &Tested;
  const TestPlan &Plan;
  Executor &Run;
  StringRef Name;
  Random Draw;
  LLVMContext Context;
  LoadedPass Alone, Together;
  RuleResult Result;
  std::string Unmatched;
};

} // namespace

Expected<RuleResult> testRule(const ProvedRule &Tested, const TestPlan &Plan,
                              Executor &Run) {
  return RuleTest(Tested, Plan, Run).run();
}

} // namespace lanefold
