#include "cli/impact/MachineCode.h"

#include "cli/impact/Modules.h"
#include "verify/exec/Targets.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/LazyMachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSchedule.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefold {
namespace {

/// The cycles that the busiest resource needs, or the front end, whichever is
/// more. Latency plays no part.
double throughputBound(const MachineBasicBlock &Block,
                       const TargetSchedModel &Model) {
  // The model scales all counts to one unit. Resource 0 is free for the issue.
  SmallVector<uint64_t> Usage(std::max(Model.getNumProcResourceKinds(), 1U));
  for (const MachineInstr &Instruction : Block.instrs()) {
    if (Instruction.isMetaInstruction() || Instruction.isBundle())
      continue;
    Usage[0] +=
        uint64_t{Model.getNumMicroOps(&Instruction)} * Model.getMicroOpFactor();
    if (!Model.hasInstrSchedModel())
      continue;
    if (const MCSchedClassDesc *Class = Model.resolveSchedClass(&Instruction);
        Class->isValid())
      for (const MCWriteProcResEntry &Use :
           make_range(Model.getWriteProcResBegin(Class),
                      Model.getWriteProcResEnd(Class)))
        Usage[Use.ProcResourceIdx] +=
            uint64_t{Model.getResourceFactor(Use.ProcResourceIdx)} *
            (Use.ReleaseAtCycle - Use.AcquireAtCycle);
  }
  return static_cast<double>(*max_element(Usage)) / Model.getLatencyFactor();
}

class CycleEstimator : public MachineFunctionPass {
public:
  explicit CycleEstimator(double &Cycles)
      : MachineFunctionPass(ID), Cycles(Cycles) {}

protected:
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<LazyMachineBlockFrequencyInfoPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &Code) override {
    const MachineBlockFrequencyInfo &Frequencies =
        getAnalysis<LazyMachineBlockFrequencyInfoPass>().getBFI();
    TargetSchedModel Model;
    Model.init(&Code.getSubtarget());
    for (const MachineBasicBlock &Block : Code)
      Cycles += throughputBound(Block, Model) *
                Frequencies.getBlockFreqRelativeToEntryBlock(&Block);
    return false;
  }

private:
  static inline char ID;
  double &Cycles;
};

/// Kept, since a machine keeps its subtargets, which are slow to build.
TargetMachine &backendFor(const Triple &Target) {
  static StringMap<std::unique_ptr<TargetMachine>> Backends;
  std::unique_ptr<TargetMachine> &Backend = Backends[Target.str()];
  if (!Backend) {
    const llvm::Target &Found = machineFor(Target)->getTarget();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    Backend.reset(Found.createTargetMachine(Target, "", "", {}, std::nullopt,
                                            std::nullopt,
                                            CodeGenOptLevel::Aggressive));
  }
  return *Backend;
}

void stopAtError(const DiagnosticInfo *Said, void *) {
  if (Said->getSeverity() != DS_Error)
    return;
  std::string Message;
  raw_string_ostream Stream(Message);
  DiagnosticPrinterRawOStream Printer(Stream);
  Said->print(Printer);
  reportFatalUsageError(Twine(Message));
}

bool isInstruction(StringRef Line) {
  // WebAssembly's locals and block ends cost nothing once it is compiled.
  return Line.consume_front("\t") && !Line.empty() && isAlpha(Line[0]) &&
         !Line.starts_with("local.") && !Line.starts_with("end_");
}

} // namespace

json::Value toJSON(const CodeSize &Size) {
  return json::Object{{"instructions", Size.Instructions},
                      {"cycles", Size.Cycles}};
}

bool fromJSON(const json::Value &From, CodeSize &Size, json::Path At) {
  json::ObjectMapper Fields(From, At);
  return Fields && Fields.map("instructions", Size.Instructions) &&
         Fields.map("cycles", Size.Cycles);
}

CodeSize measure(StringRef Extracted) {
  Extract Read(Extracted);
  Module &Code = *Read.function().getParent();
  Code.getContext().setDiagnosticHandlerCallBack(stopAtError);
  TargetMachine &Backend = backendFor(Code.getTargetTriple());

  CodeSize Size;
  SmallString<0> Assembly;
  raw_svector_ostream Out(Assembly);
  {
    // As addPassesToEmitFile, which has no place for a pass of ours.
    legacy::PassManager Passes;
    Passes.add(new TargetLibraryInfoWrapperPass(Code.getTargetTriple()));
    TargetPassConfig *Config = Backend.createPassConfig(Passes);
    auto *Functions = new MachineModuleInfoWrapperPass(&Backend);
    Config->setDisableVerify(true);
    Passes.add(Config);
    Passes.add(Functions);
    if (Config->addISelPasses())
      reportFatalUsageError("the target cannot select instructions");
    Config->addMachinePasses();
    Config->setInitialized();
    Passes.add(new CycleEstimator(Size.Cycles));
    if (Backend.addAsmPrinter(Passes, Out, nullptr,
                              CodeGenFileType::AssemblyFile,
                              Functions->getMMI().getContext()))
      reportFatalUsageError("the target cannot print assembly");
    Passes.run(Code);
  }
  Size.Instructions = count_if(split(Assembly, '\n'), isInstruction);
  return Size;
}

} // namespace lanefold
