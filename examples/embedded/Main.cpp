// A compiler that links LLVM and its own rules.
//
//   toyc FILE           tries the rules from a worklist of its own
//   toyc FILE PIPELINE  runs passes, among which the rules are `toy`

#include "ToyRules.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Local.h"

#define DEBUG_TYPE "toyc"
#include "llvm/Transforms/Utils/InstructionWorklist.h"

using namespace llvm;

static void combine(Function &F, lanefold::Combiner &Rules,
                    const TargetTransformInfo &Costs) {
  df_iterator_default_set<BasicBlock *> Reachable;
  InstructionWorklist Pending;
  for (BasicBlock *Block : depth_first_ext(&F, Reachable))
    for (Instruction &I : *Block)
      Pending.push(&I);

  while (!Pending.isEmpty()) {
    Instruction *I = Pending.removeOne();
    if (!I || !Reachable.contains(I->getParent()))
      continue;
    if (isInstructionTriviallyDead(I)) {
      for (Value *Operand : I->operands())
        Pending.pushValue(Operand);
      I->eraseFromParent();
    } else if (Value *Better = Rules.combine(
                   *I, Costs, [&](Instruction &New) { Pending.push(&New); })) {
      Pending.pushUsersToWorkList(*I);
      I->replaceAllUsesWith(Better);
      Pending.push(I);
    }
  }
}

static void runWorklist(Module &M) {
  // A real target would ask its TargetMachine for these.
  TargetTransformInfo Costs(M.getDataLayout());
  lanefold::Combiner Rules(lanefold::toyRules());
  for (Function &F : M)
    if (!F.isDeclaration())
      combine(F, Rules, Costs);
}

static Error runPipeline(Module &M, StringRef Pipeline) {
  PassBuilder Builder;
  lanefold::registerPass(Builder, lanefold::toyRules());

  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraph;
  ModuleAnalysisManager Modules;
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(CallGraph);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, CallGraph, Modules);

  ModulePassManager Passes;
  if (Error Failed = Builder.parsePassPipeline(Passes, Pipeline))
    return Failed;
  Passes.run(M, Modules);
  return Error::success();
}

int main(int Count, char **Arguments) {
  if (Count != 2 && Count != 3) {
    errs() << "usage: toyc FILE [PIPELINE]\n";
    return 2;
  }
  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Arguments[1], Problem, Context);
  if (!M) {
    Problem.print("toyc", errs());
    return 1;
  }
  if (Count == 2)
    runWorklist(*M);
  else
    ExitOnError("toyc: ")(runPipeline(*M, Arguments[2]));
  outs() << *M;
}
