// `lanefold-differential expressions`: each rule gives a constant, and the
// matcher must compute the very one that the prover does.

#include "cli/Pipeline.h"
#include "verify/Prove.h"
#include "verify/exec/Compare.h"
#include "verify/exec/LoadedPass.h"
#include "verify/exec/Sample.h"
#include "verify/exec/TestCase.h"

using namespace llvm;

namespace lanefold {
namespace {

Status compareExpressions();
Command Expressions("expressions", "Hold generated C++ against Z3",
                    compareExpressions);
InputOptions Given(Expressions);
cl::opt<std::string> Plugin("plugin", cl::Required,
                            cl::desc("The plugin of the rules"),
                            cl::sub(Expressions), cl::cat(optionCategory()));

Value *returned(const Function &F) {
  return F.back().getTerminator()->getOperand(0);
}

/// What went wrong, if anything did.
std::string firstDifference(const Rule &Tested) {
  constexpr unsigned Instances = 40;
  Verdict Proof = prove(Tested, {});
  if (Proof.Kind != Verdict::Proved)
    return Proof.Reason + "\n";
  LLVMContext Context;
  Expected<LoadedPass> Pass = LoadedPass::load(
      Plugin, ("lanefold<only=" + Tested.Name + ";once>").str());
  if (!Pass)
    return toString(Pass.takeError()) + "\n";
  Random Rng(1, Tested.Name);
  for (unsigned Count = 0; Count < Instances; ++Count) {
    std::unique_ptr<ConcretePair> Pair =
        sample(Tested, Proof.Assumed.Cases, Rng);
    if (!Pair)
      return "no instance was found\n";
    TestCase Case(Tested, *Pair, Context, Rng);
    Function *Before = Case.pattern();
    if (!Before)
      return "an instance is not valid IR\n";
    Function &After = copyOf(*Before, "matcher");
    Pass->run(After);
    if (Function &Proved = Case.result(); returned(After) != returned(Proved))
      return moduleText({Before, &After, &Proved});
  }
  return "";
}

Status compareExpressions() {
  Inputs Loaded(Given);
  if (Loaded.reportRulesOnly() != Success)
    return BadInput;
  unsigned Equal = 0, All = 0;
  for (const RuleDeclaration &Declared : Loaded.Rules.rules())
    for (const std::unique_ptr<Rule> &Instance : Declared.Instances) {
      std::string Details = firstDifference(*Instance);
      ++All;
      Equal += Details.empty();
      if (!Details.empty())
        Loaded.Errors.print(
            errs(), {Diagnostic::Error, Instance->Name,
                     "C++ and Z3 differ on " + Instance->title(), Details});
    }
  outs() << Equal << " of " << All << " rules compute the same\n";
  return Equal == All ? Success : Wrong;
}

} // namespace
} // namespace lanefold
