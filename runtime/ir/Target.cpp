#include "runtime/ir/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace lanefold {

Target::Target() = default;
Target::~Target() = default;

void Target::start(const Function &F, TargetInfoSource From) {
  Current = &F;
  Arch = &F.getParent()->getTargetTriple();
  Source = From;
  Info = nullptr;
  Hash.reset();
}

uint64_t Target::hash() {
  if (Hash)
    return *Hash;
  Hash = hash_value(Arch->str());
  for (Attribute Given : Current->getAttributes().getFnAttrs())
    if (Given.isStringAttribute())
      Hash = hash_combine(*Hash, Given.getKindAsString(),
                          Given.getValueAsString());
    else if (Given.hasAttribute(Attribute::VScaleRange))
      Hash = hash_combine(*Hash, Given.getValueAsInt());
  return *Hash;
}

bool Target::hasFeatures(StringRef Names) {
  if (SubtargetHash != hash()) {
    SubtargetHash = hash();
    std::string Error;
    const llvm::Target *Found = TargetRegistry::lookupTarget(*Arch, Error);
    Subtarget.reset(
        Found
            ? Found->createMCSubtargetInfo(
                  *Arch,
                  Current->getFnAttribute("target-cpu").getValueAsString(),
                  Current->getFnAttribute("target-features").getValueAsString())
            : nullptr);
  }
  if (!Subtarget)
    return false;
  ArrayRef<SubtargetFeatureKV> Known = Subtarget->getAllProcessorFeatures();
  return all_of(split(Names, ','), [&](StringRef Name) {
    const SubtargetFeatureKV *Found = lower_bound(Known, Name);
    return Found != Known.end() && Name == Found->Key &&
           Subtarget->hasFeature(Found->Value);
  });
}

} // namespace lanefold
