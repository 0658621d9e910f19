// `lanefold-differential pairs`: the interpreter's verdict on each @src and
// @tgt, to hold against verdicts that are known.

#include "cli/Pipeline.h"
#include "verify/exec/Compare.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefold {
namespace {

Status comparePairs();
Command Pairs("pairs", "Interpret pairs on random arguments", comparePairs);
InputOptions Given(Pairs);

Status comparePairs() {
  constexpr unsigned Rounds = 200;
  Inputs Loaded(Given);
  Status Worst = Loaded.report();
  Oracle Judge(Loaded.Rules);
  for (const std::string &Path : Loaded.PairPaths) {
    LLVMContext Context;
    SMDiagnostic Problem;
    std::unique_ptr<Module> Unit = parseAssemblyFile(Path, Problem, Context);
    Function *Source = Unit ? Unit->getFunction("src") : nullptr,
             *Target = Unit ? Unit->getFunction("tgt") : nullptr;
    if (!Source || !Target || verifyModule(*Unit)) {
      Worst = badInput("'" + Path + "' is no valid pair");
      continue;
    }
    Random Rng(1, "");
    Comparison Found = Judge.compare(*Source, *Target, Rng, Rounds, false);
    bool Agrees = Found.Outcome == Comparison::Agrees;
    Worst = worse(Worst, Agrees ? Success : Wrong);
    outs() << Path << ": "
           << (!Agrees             ? Found.Problem
               : Found.Interpreted ? "no difference found"
                                   : "nothing to compare")
           << "\n"
           << Found.Details;
  }
  return Worst;
}

} // namespace
} // namespace lanefold
