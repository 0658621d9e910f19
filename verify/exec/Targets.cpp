#include "verify/exec/Targets.h"

#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace lanefold {

void initializeTargets() {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeNativeTargetAsmPrinter();
}

StringRef intrinsicPrefix(StringRef Callee) {
  Intrinsic::ID Id = Callee.starts_with("llvm.")
                         ? Intrinsic::lookupIntrinsicID(Callee)
                         : Intrinsic::not_intrinsic;
  return Id && Intrinsic::isTargetIntrinsic(Id)
             ? Callee.split('.').second.split('.').first
             : "";
}

StringRef findArchitecture(StringRef Prefix, bool LittleEndian,
                           ArrayRef<StringRef> Features) {
  SmallVector<Triple> Candidates{Triple(sys::getProcessTriple())};
  for (bool Wide : {true, false})
    for (unsigned Number : seq<unsigned>(1, Triple::LastArchType + 1))
      if (Triple Next(
              Triple::getArchTypeName(static_cast<Triple::ArchType>(Number)) +
              "--");
          Next.isArch64Bit() == Wide)
        Candidates.push_back(Next);
  for (const Triple &Candidate : Candidates) {
    if (Candidate.isLittleEndian() != LittleEndian ||
        !is_contained(
            {StringRef(), Triple::getArchTypePrefix(Candidate.getArch())},
            Prefix))
      continue;
    const TargetMachine *Machine = machineFor(Candidate);
    if (Machine && all_of(Features, [&](StringRef Feature) {
          return is_contained(
              map_range(
                  Machine->getMCSubtargetInfo()->getAllProcessorFeatures(),
                  [](const SubtargetFeatureKV &Known) { return Known.Key; }),
              Feature);
        }))
      return Triple::getArchTypeName(Candidate.getArch());
  }
  return "";
}

const TargetMachine *machineFor(const Triple &Target) {
  static StringMap<std::unique_ptr<TargetMachine>> Machines;
  auto [Entry, IsNew] = Machines.try_emplace(Target.str());
  if (!IsNew)
    return Entry->second.get();
  initializeTargets();
  std::string Problem;
  if (const llvm::Target *Backend =
          TargetRegistry::lookupTarget(Target, Problem))
    Entry->second.reset(
        Backend->createTargetMachine(Target, "", "", {}, std::nullopt));
  return Entry->second.get();
}

void setTarget(Module &Unit, StringRef Architecture) {
  Triple Target(Architecture + "--");
  if (const TargetMachine *Machine = machineFor(Target)) {
    Unit.setTargetTriple(Target);
    Unit.setDataLayout(Machine->createDataLayout());
  }
}

} // namespace lanefold
