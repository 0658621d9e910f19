#include "verify/exec/TestRule.h"

#include "verify/exec/LoadedPass.h"
#include "verify/exec/Sample.h"
#include "verify/exec/TestCase.h"
#include "verify/exec/Vary.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefold {
namespace {

class RuleTest {
public:
  RuleTest(const ProvedRule &Tested, const TestPlan &Plan, Oracle &Judge)
      : Tested(Tested), Plan(Plan), Judge(Judge),
        Name(Tested.Instances[0].first->Name), Rng(Plan.Seed, Name) {}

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
    unsigned First = Rng.below(Tested.Instances.size());
    auto MostTries = [&] {
      return !Plan.Useful   ? Plan.Instances
             : Result.Fired ? TriesForEach * Plan.Instances
                            : MostWithoutFiring;
    };
    for (unsigned Try = 0; !Result.Failure && Try < MostTries() &&
                           Result.Interpreted < Plan.Instances;
         ++Try) {
      const auto &[General, Assumed] =
          Tested.Instances[(First + Try) % Tested.Instances.size()];
      if (auto Pair = drawInstance(*General, Assumed.Cases, Try))
        if (Error Failed =
                tryInstance(*General, TestCase(*General, *Pair, Context, Rng)))
          return Failed;
    }
    if (Plan.Useful && !Result.Fired && !Result.Failure)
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

  /// Most are for this CPU. Some have types that the proof may not cover.
  std::unique_ptr<ConcretePair>
  drawInstance(const Rule &General, ArrayRef<Typing> Proved, unsigned Try) {
    constexpr unsigned Cycle = 4;
    if (Try % Cycle == Cycle - 1)
      return sample(General, Typing::of(General), Rng);
    auto Pair = sample(General, Proved, Rng, [&](const Binding &Spelling) {
      return Judge.Cpu.has(Spelling);
    });
    return Pair ? std::move(Pair) : sample(General, Proved, Rng);
  }

  Error tryInstance(const Rule &General, TestCase &&Case) {
    Function *Before = Case.pattern();
    if (!Before)
      return Error::success();
    if (Unmatched.empty() && Plan.Useful)
      Unmatched = moduleText({Before});
    std::string Title = "rule " + General.title(), Pair;
    if (std::optional<Comparison> Compared =
            check(Alone, *Before, Title, Plan.Useful, &Pair)) {
      ++Result.Fired;
      Result.Interpreted += Compared->Interpreted;
      Result.Executed += Compared->Executed;
    }
    std::string AllRules = "the pass, on an instance of " + Title + ",";
    check(Together, *Before, AllRules, Plan.Useful);

    Before->setName("plain");
    for (unsigned Count = 0; Count < Plan.VariantsOfEach; ++Count) {
      Function &Variant = copyOf(*Before, "src");
      vary(Variant, Rng);
      constexpr unsigned TogetherEvery = 4;
      bool IsAlone = (Count + 1) % TogetherEvery;
      if (!verifyFunction(Variant))
        check(IsAlone ? Alone : Together, Variant, IsAlone ? Title : AllRules,
              false);
      Variant.eraseFromParent();
    }
    if (Pair.empty())
      return Error::success();
    return writeToOutput(
        (Plan.PairFolder + "/" + Name + "-" + Twine(Result.Fired) + ".ll")
            .str(),
        [&](raw_ostream &Out) {
          Out << Pair;
          return Error::success();
        });
  }

  /// Nothing if no rule fires.
  std::optional<Comparison> check(LoadedPass &Pass, Function &Before,
                                  const Twine &Culprit, bool OnCpu,
                                  std::string *Pair = nullptr) {
    constexpr unsigned Rounds = 12;
    if (Result.Failure)
      return std::nullopt;
    ++Result.Functions;
    Function &After = copyOf(Before, "tgt");
    scope_exit Erase([&] { After.eraseFromParent(); });
    PassRun Report = Pass.run(After);
    if (!Report.Crash.empty())
      fail(Culprit + " crashes: " + Report.Crash, moduleText({&Before}));
    if (!Report.OutOfFuel.empty() && Plan.Useful)
      fail(Report.OutOfFuel, moduleText({&Before}));
    if (Report.Fired.empty() || !Report.OutOfFuel.empty() || Result.Failure)
      return std::nullopt;
    Comparison Compared = Judge.compare(Before, After, Rng, Rounds, OnCpu);
    Result.FunctionsCompared += Compared.Interpreted;
    if (&Pass == &Together)
      Compared.Details += "  rules: " + Report.firedNames() + "\n";
    if (Compared.Outcome != Comparison::Agrees)
      fail(Culprit + " fails its test: " + Compared.Problem,
           Compared.Details + moduleText({&Before, &After}));
    if (Pair && !Plan.PairFolder.empty())
      *Pair = moduleText({&Before, &After});
    return Compared;
  }

  const ProvedRule &Tested;
  const TestPlan &Plan;
  Oracle &Judge;
  StringRef Name;
  Random Rng;
  LLVMContext Context;
  LoadedPass Alone, Together;
  RuleResult Result;
  std::string Unmatched;
};

} // namespace

Expected<RuleResult> testRule(const ProvedRule &Tested, const TestPlan &Plan,
                              Oracle &Judge) {
  return RuleTest(Tested, Plan, Judge).run();
}

} // namespace lanefold
