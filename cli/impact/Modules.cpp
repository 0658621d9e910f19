#include "cli/impact/Modules.h"

#include "verify/exec/Targets.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefold {
namespace {

Error checkNames(const TargetChoice &Chosen, const TargetMachine &Machine) {
  const MCSubtargetInfo &Known = *Machine.getMCSubtargetInfo();
  StringRef Architecture = Machine.getTargetTriple().getArchName();
  if (!Chosen.CPU.empty() && !Known.isCPUStringValid(Chosen.CPU))
    return createStringError(Architecture + " has no CPU '" + Chosen.CPU + "'");
  SubtargetFeatures Features(Chosen.Features);
  for (StringRef Feature : Features.getFeatures())
    if (!SubtargetFeatures::hasFlag(Feature) ||
        none_of(Known.getAllProcessorFeatures(),
                [&](const SubtargetFeatureKV &Entry) {
                  return Feature.drop_front() == Entry.Key;
                }))
      return createStringError("'" + Feature + "' is not + or - and a " +
                               "feature of " + Architecture);
  return Error::success();
}

void retarget(Function &F, const TargetChoice &Chosen, bool IsForeign) {
  if (IsForeign || !Chosen.CPU.empty())
    for (StringRef Name : {"target-cpu", "tune-cpu", "target-features"})
      F.removeFnAttr(Name);
  if (!Chosen.CPU.empty())
    F.addFnAttr("target-cpu", Chosen.CPU);
  if (StringRef Own = F.getFnAttribute("target-features").getValueAsString();
      !Chosen.Features.empty())
    F.addFnAttr("target-features",
                (Own + (Own.empty() ? "" : ",") + Chosen.Features).str());
}

/// Declares each global as the copy of a function first names it.
struct Declarer final : ValueMaterializer {
  explicit Declarer(Module &Into) : Into(Into) {}

  Value *materialize(Value *Named) override {
    auto *Global = dyn_cast<GlobalValue>(Named);
    if (!Global)
      return nullptr;
    GlobalValue *Declared;
    if (auto *Signature = dyn_cast<FunctionType>(Global->getValueType())) {
      Function *Callee =
          Function::Create(Signature, GlobalValue::ExternalLinkage,
                           Global->getAddressSpace(), Global->getName(), &Into);
      if (auto *Original = dyn_cast<Function>(Global)) {
        Callee->setAttributes(Original->getAttributes());
        Callee->setCallingConv(Original->getCallingConv());
      }
      Declared = Callee;
    } else {
      auto *Variable = new GlobalVariable(
          Into, Global->getValueType(), false, GlobalValue::ExternalLinkage,
          nullptr, Global->getName(), nullptr, Global->getThreadLocalMode(),
          Global->getAddressSpace());
      Variable->setAlignment(Global->getPointerAlignment(Into.getDataLayout()));
      if (auto *Original = dyn_cast<GlobalVariable>(Global))
        Variable->setConstant(Original->isConstant());
      Declared = Variable;
    }
    Declared->setDSOLocal(Global->isDSOLocal());
    return Declared;
  }

  Module &Into;
};

} // namespace

Expected<std::vector<std::string>> findModules(ArrayRef<std::string> Paths) {
  std::vector<std::string> Found;
  for (const std::string &Path : Paths) {
    if (!sys::fs::is_directory(Path)) {
      if (std::error_code Failed =
              sys::fs::access(Path, sys::fs::AccessMode::Exist))
        return createFileError(Path, Failed);
      Found.push_back(Path);
      continue;
    }
    size_t Earlier = Found.size();
    std::error_code Failed;
    for (sys::fs::recursive_directory_iterator Entry(Path, Failed, false), End;
         !Failed && Entry != End; Entry.increment(Failed))
      if (Entry->path().ends_with(".ll") || Entry->path().ends_with(".bc"))
        Found.push_back(Entry->path());
    if (Failed)
      return createFileError(Path, Failed);
    if (Found.size() == Earlier)
      return createStringError("'" + Path + "' holds no .ll or .bc file");
    sort(drop_begin(Found, Earlier));
  }
  return Found;
}

Expected<std::unique_ptr<Module>>
readModule(StringRef Path, const TargetChoice &Chosen, LLVMContext &Context) {
  Triple Target;
  const TargetMachine *Machine = nullptr;
  // Alignments that the text leaves out come from the layout, as it is parsed.
  auto ChooseLayout = [&](StringRef Own, StringRef Layout) {
    Target = Triple(Triple::normalize(!Chosen.Triple.empty() ? Chosen.Triple
                                      : Own.empty() ? sys::getProcessTriple()
                                                    : Own.str()));
    Machine = machineFor(Target);
    return std::optional(
        Machine ? Machine->createDataLayout().getStringRepresentation()
                : Layout.str());
  };
  SMDiagnostic Problem;
  std::unique_ptr<Module> Read =
      parseIRFile(Path, Problem, Context, ParserCallbacks(ChooseLayout));
  if (!Read)
    return createStringError(
        (Problem.getLineNo() > 0
             ? "line " + to_string(Problem.getLineNo()) + ": "
             : "") +
        Problem.getMessage());
  if (!Machine)
    return createStringError("LLVM has no backend for '" + Target.str() + "'");
  if (Error Unknown = checkNames(Chosen, *Machine))
    return Unknown;
  StripDebugInfo(*Read);
  std::string Fault;
  if (raw_string_ostream Stream(Fault); verifyModule(*Read, &Stream))
    return createStringError("not valid LLVM IR: " +
                             StringRef(Fault).split('\n').first);
  const Triple &Own = Read->getTargetTriple();
  bool IsForeign = !Own.empty() && Own.getArch() != Target.getArch();
  for (Function &F : *Read)
    if (!F.isIntrinsic())
      retarget(F, Chosen, IsForeign);
  Read->setTargetTriple(Target);
  return Read;
}

std::string targetName(const Function &F) {
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  return (F.getParent()->getTargetTriple().getArchName() + " " +
          (CPU.empty() ? "generic" : CPU))
      .str();
}

std::string extractFunction(const Function &F) {
  const Module &From = *F.getParent();
  Module Alone("", F.getContext());
  Alone.setTargetTriple(From.getTargetTriple());
  Alone.setDataLayout(From.getDataLayout());
  SmallVector<Module::ModuleFlagEntry> Flags;
  From.getModuleFlagsMetadata(Flags);
  for (const Module::ModuleFlagEntry &Flag : Flags)
    if (!isa<MDNode>(Flag.Val))
      Alone.addModuleFlag(Flag.Behavior, Flag.Key->getString(), Flag.Val);

  Function *Copy =
      Function::Create(F.getFunctionType(), GlobalValue::ExternalLinkage,
                       F.getAddressSpace(), F.getName(), &Alone);
  ValueToValueMapTy Copies;
  Copies[&F] = Copy;
  for (auto [Old, New] : zip(F.args(), Copy->args())) {
    New.setName(Old.getName());
    Copies[&Old] = &New;
  }
  Declarer Globals(Alone);
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &F, Copies, CloneFunctionChangeType::ClonedModule,
                    Returns, "", nullptr, nullptr, &Globals);
  return StringRef(to_string(Alone)).ltrim().str();
}

Extract::Extract(StringRef Text) {
  SMDiagnostic Problem;
  Parsed = parseAssemblyString(Text, Problem, Context);
  if (!Parsed)
    reportFatalInternalError(Problem.getMessage());
}

Function &Extract::function() const {
  return *find_if_not(*Parsed, std::mem_fn(&Function::isDeclaration));
}

} // namespace lanefold
