#include "verify/exec/Targets.h"

#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefold {

void initializeTargets() {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeNativeTargetAsmPrinter();
}

StringRef targetOf(const Binding &Spelling) {
  Intrinsic::ID Id = Spelling.Is == Binding::Intrinsic
                         ? Intrinsic::lookupIntrinsicID(Spelling.Name)
                         : Intrinsic::not_intrinsic;
  return Id && Intrinsic::isTargetIntrinsic(Id)
             ? Spelling.Name.split('.').second.split('.').first
             : "";
}

const TargetMachine *machineFor(const Triple &Target) {
  static StringMap<std::unique_ptr<TargetMachine>> Machines;
  auto [Entry, IsNew] = Machines.try_emplace(Target.str());
  if (!IsNew)
    return Entry->second.get();
  initializeTargets();
  std::string Why;
  if (const llvm::Target *Found = TargetRegistry::lookupTarget(Target, Why))
    Entry->second.reset(
        Found->createTargetMachine(Target, "", "", {}, std::nullopt));
  return Entry->second.get();
}

void setTarget(Module &Of, StringRef Architecture) {
  Triple Target(Architecture + "--");
  if (const TargetMachine *Machine = machineFor(Target)) {
    Of.setTargetTriple(Target);
    Of.setDataLayout(Machine->createDataLayout());
  }
}

} // namespace lanefold
