// What a function is compiled for. Each part is looked up when it is first
// needed, since most functions need none.

#ifndef LANEFOLD_RUNTIME_IR_TARGET_H
#define LANEFOLD_RUNTIME_IR_TARGET_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/TargetParser/Triple.h"

#include <memory>
#include <optional>

namespace llvm {
class FixedVectorType;
class Function;
class MCSubtargetInfo;
class TargetTransformInfo;
} // namespace llvm

namespace lanefold {

using TargetInfoSource =
    llvm::function_ref<const llvm::TargetTransformInfo &()>;

class Target {
public:
  Target();
  ~Target();

  void start(const llvm::Function &F, TargetInfoSource From);
  const llvm::Triple &triple() const { return *Arch; }
  const llvm::TargetTransformInfo &info() {
    return *(Info ? Info : Info = &Source());
  }
  /// Names are separated by commas.
  bool hasFeatures(llvm::StringRef Names);
  llvm::FixedVectorType *vectorType(unsigned Lanes, unsigned LaneBits) const;
  /// Whether a vector of 32-bit integers of this width is legal.
  bool hasRegister(unsigned Bits);
  /// Two functions with one hash have the same subtarget.
  uint64_t hash() { return Hash ? *Hash : computeHash(); }

private:
  uint64_t computeHash();
  void updateSubtarget();

  const llvm::Function *Current = nullptr;
  const llvm::Triple *Arch = nullptr;
  TargetInfoSource Source;
  const llvm::TargetTransformInfo *Info = nullptr;
  std::optional<uint64_t> Hash, SubtargetHash;
  std::string SubtargetName;
  std::unique_ptr<llvm::MCSubtargetInfo> Subtarget;
  llvm::StringMap<bool> Answers;
};

} // namespace lanefold

#endif
