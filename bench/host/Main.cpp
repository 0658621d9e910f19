// `host run|combine FILE` prints the nanoseconds that the call takes for each
// instruction of the module.

#include "HostRules.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

#include <chrono>

using namespace llvm;

int main(int Count, char **Arguments) {
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> Input =
      Count == 3 ? parseIRFile(Arguments[2], Problem, Context) : nullptr;
  if (!Input) {
    errs() << "usage: host run|combine FILE\n";
    return 2;
  }
  TargetTransformInfo Costs(Input->getDataLayout());
  lanefold::Combiner Combining(lanefold::hostRules());
  unsigned Instructions = Input->getInstructionCount();
  bool Whole = StringRef(Arguments[1]) == "run";

  auto Start = std::chrono::steady_clock::now();
  for (Function &F : *Input) {
    if (Whole) {
      Combining.run(F, [&]() -> const TargetTransformInfo & { return Costs; });
      continue;
    }
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Value *Better = Combining.combine(I, Costs)) {
        I.replaceAllUsesWith(Better);
        I.eraseFromParent();
      }
  }
  std::chrono::nanoseconds Taken = std::chrono::steady_clock::now() - Start;
  outs() << Taken.count() / Instructions << "\n";
  return 0;
}
