#include "verify/exec/LoadedPass.h"

#include "verify/exec/CrashRecovery.h"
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

struct RemarkCollector : DiagnosticHandler {
  explicit RemarkCollector(PassRun &Report) : Report(Report) {}

  bool isPassedOptRemarkEnabled(StringRef) const override { return true; }

  bool handleDiagnostics(const DiagnosticInfo &Message) override {
    if (const auto *Failure =
            dyn_cast<DiagnosticInfoOptimizationFailure>(&Message))
      Report.OutOfFuel = Failure->getMsg();
    else if (const auto *Remark = dyn_cast<OptimizationRemark>(&Message))
      for (const auto &Part : Remark->getArgs())
        if (Part.Key == "Rule")
          Report.Fired.push_back(Part.Val);
    return true;
  }

  PassRun &Report;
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
  PassRun Report;
  F.getContext().setDiagnosticHandler(
      std::make_unique<RemarkCollector>(Report));
  Report.Crash = crashOf(
      [&] { Report.Changed = !Passes.run(F, Analyses).areAllPreserved(); });
  F.getContext().setDiagnosticHandler(std::make_unique<DiagnosticHandler>());
  return Report;
}

Function &copyOf(Function &F, StringRef Name) {
  ValueToValueMapTy Copies;
  Function &Copy = *CloneFunction(&F, Copies);
  Copy.setName(Name);
  return Copy;
}

} // namespace lanefold
