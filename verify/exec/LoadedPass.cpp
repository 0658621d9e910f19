#include "verify/exec/LoadedPass.h"

#include "verify/exec/Survive.h"
#include "verify/exec/Targets.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefold {
namespace {

struct Listener : DiagnosticHandler {
  explicit Listener(PassRun &Heard) : Heard(Heard) {}

  bool isPassedOptRemarkEnabled(StringRef) const override { return true; }

  bool handleDiagnostics(const DiagnosticInfo &Said) override {
    if (const auto *Failure =
            dyn_cast<DiagnosticInfoOptimizationFailure>(&Said))
      Heard.OutOfFuel = Failure->getMsg();
    else if (const auto *Remark = dyn_cast<OptimizationRemark>(&Said))
      for (const auto &Part : Remark->getArgs())
        if (Part.Key == "Rule")
          Heard.Fired.push_back(Part.Val);
    return true;
  }

  PassRun &Heard;
};

} // namespace

std::string PassRun::firedNames() const {
  return join(SetVector<StringRef>(from_range, Fired), ", ");
}

Expected<LoadedPass> LoadedPass::load(const std::string &Plugin,
                                      StringRef Pipeline) {
  Expected<PassPlugin> Library = PassPlugin::Load(Plugin);
  if (!Library)
    return Library.takeError();
  PassBuilder Builder;
  Library->registerPassBuilderCallbacks(Builder);
  LoadedPass Loaded;
  if (Error Failed = Builder.parsePassPipeline(Loaded.Passes, Pipeline))
    return Failed;
  return Loaded;
}

PassRun LoadedPass::run(Function &F) {
  FunctionAnalysisManager Analyses;
  Analyses.registerPass([&] {
    const TargetMachine *Machine = machineFor(F.getParent()->getTargetTriple());
    return Machine ? Machine->getTargetIRAnalysis() : TargetIRAnalysis();
  });
  PassBuilder().registerFunctionAnalyses(Analyses);
  PassRun Heard;
  F.getContext().setDiagnosticHandler(std::make_unique<Listener>(Heard));
  Heard.Crash = crashOf(
      [&] { Heard.Changed = !Passes.run(F, Analyses).areAllPreserved(); });
  F.getContext().setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  return Heard;
}

Function &copyOf(Function &F, StringRef Name) {
  ValueToValueMapTy Copies;
  Function &Copy = *CloneFunction(&F, Copies);
  Copy.setName(Name);
  return Copy;
}

} // namespace lanefold
