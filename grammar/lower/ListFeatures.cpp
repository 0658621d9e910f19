// Runs during the build. It lists the features of LLVM's targets, so that
// `lanefold` can check a feature's name without linking the targets.

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/TargetSelect.h"

#include <set>

using namespace llvm;

int main(int, char **Arguments) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  std::set<std::pair<StringRef, StringRef>> Features;
  for (const Target &Backend : TargetRegistry::targets()) {
    Triple Machine;
    Machine.setArch(Triple::getArchTypeForLLVMName(Backend.getName()));
    if (std::unique_ptr<MCSubtargetInfo> Subtarget{
            Backend.createMCSubtargetInfo(Machine, "", "")})
      for (const SubtargetFeatureKV &Feature :
           Subtarget->getAllProcessorFeatures())
        Features.emplace(Triple::getArchTypePrefix(Machine.getArch()),
                         Feature.Key);
  }
  ExitOnError{}(writeToOutput(Arguments[1], [&](raw_ostream &Out) {
    for (auto [Architecture, Name] : Features)
      Out << "{\"" << Architecture << "\", \"" << Name << "\"},\n";
    return Error::success();
  }));
}
