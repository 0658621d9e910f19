#include "runtime/ir/Target.h"

#include "runtime/Releases.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"

using namespace llvm;

namespace lanefold {

Target::Target() = default;
Target::~Target() = default;

void Target::start(const Function &F, TargetInfoSource From) {
  Current = &F;
  Arch = &release::tripleOf(*F.getParent());
  Source = From;
  Info = nullptr;
  Hash.reset();
}

uint64_t Target::computeHash() {
  Hash = hash_value(Arch->str());
  for (Attribute Given : Current->getAttributes().getFnAttrs())
    if (Given.isStringAttribute())
      Hash = hash_combine(*Hash, Given.getKindAsString(),
                          Given.getValueAsString());
    else if (Given.hasAttribute(Attribute::VScaleRange))
      Hash = hash_combine(*Hash, Given.getValueAsInt());
  return *Hash;
}

FixedVectorType *Target::vectorType(unsigned Lanes, unsigned LaneBits) const {
  return FixedVectorType::get(Type::getIntNTy(Current->getContext(), LaneBits),
                              Lanes);
}

bool Target::hasRegister(unsigned Bits) {
  return info().isTypeLegal(vectorType(Bits / 32, 32));
}

/// Neighbours often differ only in other attributes, and a subtarget is slow to
/// make.
void Target::updateSubtarget() {
  StringRef Cpu = Current->getFnAttribute("target-cpu").getValueAsString(),
            Features =
                Current->getFnAttribute("target-features").getValueAsString();
  std::string Name = (Arch->str() + " " + Cpu + " " + Features).str();
  if (Name == SubtargetName)
    return;
  SubtargetName = std::move(Name);
  Answers.clear();
  Subtarget.reset(release::createSubtarget(*Arch, Cpu, Features));
}

bool Target::hasFeatures(StringRef Names) {
  if (std::exchange(SubtargetHash, hash()) != hash())
    updateSubtarget();
  if (!Subtarget)
    return false;
  auto [Answer, IsNew] = Answers.try_emplace(Names);
  if (!IsNew)
    return Answer->second;
  ArrayRef<SubtargetFeatureKV> Known = Subtarget->getAllProcessorFeatures();
  return Answer->second = all_of(split(Names, ','), [&](StringRef Name) {
           const SubtargetFeatureKV *Found = lower_bound(Known, Name);
           return Found != Known.end() && Name == Found->Key &&
                  Subtarget->hasFeature(Found->Value);
         });
}

} // namespace lanefold
