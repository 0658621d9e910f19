// `lanefold-differential fuzz`: the whole engine against execution and against
// the pair prover.

#include "grammar/ir/Memory.h"
#include "runtime/Walk.h"
#include "tests/differential/Padding.h"
#include "tests/differential/RandomFunction.h"
#include "tests/differential/Setting.h"
#include "tests/differential/Shrink.h"
#include "verify/Prove.h"
#include "verify/exec/Compare.h"
#include "verify/exec/LoadedPass.h"
#include "verify/exec/Targets.h"
#include "verify/exec/Vary.h"
#include "verify/pair/ReadPair.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefold {
namespace {

Status fuzz();
Command Fuzz("fuzz", "Run a plugin on random functions", fuzz);
cl::opt<std::string> Plugin(cl::Positional, cl::Required, cl::desc("PLUGIN"),
                            cl::sub(Fuzz), cl::cat(optionCategory()));
Setting<std::string> Pipeline(Fuzz, "passes", "lanefold",
                              "The pipeline to run");
Setting<unsigned> Seed(Fuzz, "seed", 1, "Picks the functions"),
    First(Fuzz, "first", 0, "The number of the first function"),
    Count(Fuzz, "count", 1000, "How many functions"),
    ExecuteEvery(Fuzz, "execute-every", 1,
                 "Run one changed function in N on the CPU"),
    ProveEvery(Fuzz, "prove-every", 10,
               "Prove one changed function in N; 0 for none"),
    MemoryEvery(Fuzz, "memory-every", 3,
                "Give one function in N loads and stores; 0 for none"),
    MostFailures(Fuzz, "most-failures", 10, "Stop after so many failures");

struct Platform {
  StringRef Architecture, Cpu, Features;
};
/// The first has the data layout of a big-endian target.
constexpr Platform Platforms[] = {
    {"", "", ""},
    {"x86_64", "x86-64-v3", "+avx2,+avx,+sse4.1,+ssse3,+sse2,+sse"},
    {"aarch64", "generic", "+neon"},
    {"x86_64", "x86-64-v3", "+avx2,+avx,+sse4.1,+ssse3,+sse2,+sse"},
    {"none", "", ""},
    {"x86_64", "x86-64", "+sse2,+sse"},
    {"amdgcn", "gfx900", ""},
    {"x86_64", "x86-64-v4",
     "+avx512vl,+avx512bw,+avx512f,+avx2,+avx,+sse4.1,+ssse3"},
    {"riscv64", "generic-rv64", ""},
    {"x86_64", "x86-64-v3", "+avx2,+avx,+sse4.1,+ssse3,+sse2,+sse"}};

struct Finding {
  /// Empty if all is well.
  std::string Problem, Details;
};

struct Statistics {
  unsigned Functions = 0, Changed = 0, Interpreted = 0, Executed = 0,
           Proved = 0, Undecided = 0, Failures = 0;
  StringSet<> Rules;
};

struct Checks {
  unsigned Rounds;
  bool Execute, Prove;
};

class Fuzzer {
public:
  explicit Fuzzer(Program &Scope) : Scope(Scope), Judge(Scope) {
    for (const Operation *Op : Scope.allOperations())
      for (const Binding &Spelling : Op->Bindings)
        if (intrinsicPrefix(Spelling.Name) == "x86" && !usesMemory(*Op) &&
            Judge.Cpu.has(Spelling))
          X86Calls.push_back(Intrinsic::lookupIntrinsicID(Spelling.Name));
  }

  Status run() {
    // One pass sees a batch of functions, as it would those of a module.
    constexpr unsigned Batch = 20;
    for (unsigned Number = First;
         Number < First + Count && Counts.Failures < MostFailures;) {
      LLVMContext Context;
      Expected<LoadedPass> Pass = LoadedPass::load(Plugin, Pipeline);
      if (!Pass)
        return badInput(toString(Pass.takeError()));
      const Platform &Machine =
          Platforms[Number / Batch % std::size(Platforms)];
      unsigned End = std::min((Number / Batch + 1) * Batch, First + Count);
      for (bool Passed = true; Passed && Number < End; ++Number)
        Passed = passes(Number, Machine, Context, *Pass);
    }
    outs() << Counts.Functions << " functions, " << Counts.Changed
           << " changed by " << Counts.Rules.size()
           << " rules: " << Counts.Interpreted << " interpreted, "
           << Counts.Executed << " executed, " << Counts.Proved << " proved, "
           << Counts.Undecided << " undecided; " << Counts.Failures
           << " failed\n";
    return Counts.Failures ? Wrong : Success;
  }

private:
  bool passes(unsigned Number, const Platform &Machine, LLVMContext &Context,
              LoadedPass &Pass) {
    Random Rng(Seed, Twine(Number));
    Module Unit("fuzz", Context);
    if (Machine.Architecture.empty())
      Unit.setDataLayout("E");
    else
      setTarget(Unit, Machine.Architecture);
    Function &Before = randomFunction(
        Unit,
        Machine.Architecture == "x86_64" ? ArrayRef(X86Calls)
                                         : ArrayRef<Intrinsic::ID>(),
        MemoryEvery && Number % MemoryEvery == MemoryEvery - 1, Rng);
    if (!Machine.Cpu.empty()) {
      Before.addFnAttr("target-cpu", Machine.Cpu);
      Before.addFnAttr("target-features", Machine.Features);
    }
    if (verifyFunction(Before, &errs()))
      reportFatalInternalError("function " + Twine(Number) + " is not valid");
    if (Rng.percent(30))
      vary(Before, Rng);
    if (verifyFunction(Before))
      return true;

    ++Counts.Functions;
    PaddingRoots = Rng.percent(15) ? WindowRoots - 1 -
                                         Rng.below(Before.getInstructionCount())
                                   : 0;
    auto Due = [&](unsigned Every) { return Every && Number % Every == 0; };
    constexpr unsigned Rounds = 6, RoundsToShrink = 40;
    Finding Found = check(Before, Pass,
                          {Rounds, Due(ExecuteEvery), Due(ProveEvery)}, Counts);
    if (Found.Problem.empty())
      return true;
    ++Counts.Failures;
    Checks Thorough{RoundsToShrink, StringRef(Found.Problem).contains("CPU"),
                    StringRef(Found.Problem).contains("prover")};
    auto StillFails = [&](Function &Smaller) {
      Statistics Ignored;
      LoadedPass Fresh = cantFail(LoadedPass::load(Plugin, Pipeline));
      Finding Again = check(Smaller, Fresh, Thorough, Ignored);
      if (Again.Problem != Found.Problem)
        return false;
      Found = Again;
      return true;
    };
    // Once more, for the text of the final function.
    StillFails(shrink(Before, StillFails));
    outs() << "function " << Number << " of seed " << Seed << ": "
           << Found.Problem << "\n"
           << Found.Details << "\n";
    outs().flush();
    return false;
  }

  PassRun runPadded(LoadedPass &Pass, Function &F) const {
    Padding Padded(F, PaddingRoots);
    return Pass.run(F);
  }

  Finding check(Function &Before, LoadedPass &Pass, Checks Wanted,
                Statistics &Tallied) {
    Function &After = copyOf(Before, "tgt");
    PassRun Report = runPadded(Pass, After);
    Finding Found = judge(Before, After, Pass, Report, Wanted, Tallied);
    if (!Found.Problem.empty())
      Found.Details += "  rules: " + Report.firedNames() + "\n" +
                       moduleText({&Before, &After});
    After.eraseFromParent();
    return Found;
  }

  Finding judge(Function &Before, Function &After, LoadedPass &Pass,
                const PassRun &Report, Checks Wanted, Statistics &Tallied) {
    if (!Report.Crash.empty())
      return {"the pass crashes: " + Report.Crash, ""};
    if (!Report.OutOfFuel.empty())
      return {"the pass runs out of fuel", "  " + Report.OutOfFuel + "\n"};
    if (!Report.Changed)
      return {};
    ++Tallied.Changed;
    Tallied.Rules.insert_range(Report.Fired);
    Random Rng(Seed, "arguments " + Twine(Counts.Functions + First));
    Comparison Compared =
        Judge.compare(Before, After, Rng, Wanted.Rounds, Wanted.Execute);
    Tallied.Interpreted += Compared.Interpreted;
    Tallied.Executed += Compared.Executed;
    if (Compared.Outcome != Comparison::Agrees)
      return {Compared.Problem, Compared.Details};
    if (Wanted.Prove && Before.size() == 1)
      if (Finding Found = proveFields(Before, After, Tallied);
          !Found.Problem.empty())
        return Found;

    Function &Again = copyOf(After, "again");
    scope_exit Erase([&] { Again.eraseFromParent(); });
    PassRun Second = runPadded(Pass, Again);
    if (Second.Changed)
      return {"a second run changes it",
              "  second run: " + Second.firedNames() + "\n"};
    return {};
  }

  Verdict proveOne(const Function &Before, const Function &After) {
    std::unique_ptr<ConcretePair> Pair = readPair(Before, After, Scope).Pair;
    return Pair ? prove(*Pair, {std::chrono::seconds(2)}) : Verdict();
  }

  Finding proveFields(Function &Before, Function &After, Statistics &Tallied) {
    SmallVector<Verdict, 2> Verdicts;
    auto *Fields = dyn_cast<StructType>(Before.getReturnType());
    if (!Fields)
      Verdicts.push_back(proveOne(Before, After));
    for (unsigned Field = 0; Fields && Field < Fields->getNumElements();
         ++Field) {
      Function &Source = onlyField(copyOf(Before, ""), Field),
               &Target = onlyField(copyOf(After, ""), Field);
      Verdicts.push_back(proveOne(Source, Target));
      Source.eraseFromParent();
      Target.eraseFromParent();
    }
    bool Proved = true;
    for (const Verdict &Field : Verdicts) {
      if (Field.Kind == Verdict::Wrong)
        return {"the prover refutes it",
                "  " + Field.Reason + "\n" + Field.Counterexample};
      Proved &= Field.Kind == Verdict::Proved;
    }
    ++(Proved ? Tallied.Proved : Tallied.Undecided);
    return {};
  }

  Program &Scope;
  Oracle Judge;
  std::vector<Intrinsic::ID> X86Calls;
  Statistics Counts;
  unsigned PaddingRoots = 0;
};

Status fuzz() {
  Diagnostics Errors;
  Program Shipped(Sources({}, Errors), Errors);

  return Fuzzer(Shipped).run();
}

} // namespace
} // namespace lanefold
