// Memory for the interpreter: a few objects of random bytes. Loads, stores and
// getelementptr are written here a second time, from the LangRef.
//
// The original function runs first, in objects with room to spare. They then
// shrink to the bytes that it touched, as if a page ended on either side, and
// only the bytes that it stored stay writable.

#ifndef LANEFOLD_VERIFY_EXEC_HEAP_H
#define LANEFOLD_VERIFY_EXEC_HEAP_H

#include "verify/exec/Definition.h"
#include "verify/exec/Lanes.h"

#include <map>
#include <set>

namespace lanefold {

/// Object k starts at address (k + 1) * ObjectSpacing.
constexpr uint64_t ObjectSpacing = 1 << 13, ObjectBytes = 1 << 12;

struct Footprint {
  /// By object, the first address and the one past the last.
  std::map<uint64_t, std::pair<uint64_t, uint64_t>> Readable;
  std::set<uint64_t> Written;

  void addReadable(uint64_t Address, uint64_t Bytes);
  bool canRead(uint64_t Address, uint64_t Bytes) const;
};

struct MemoryInput {
  uint64_t Seed;
  /// The percentage of bytes that are poison or undef.
  unsigned HoleChance;
  Footprint Allowed;
  /// Whether Allowed is complete, so that any other access traps.
  bool IsTight = false;

  llvm::Constant *byte(uint64_t Address, llvm::LLVMContext &Context) const;
  /// Lines that show the readable bytes.
  std::string text(llvm::LLVMContext &Context) const;
};

/// Whether I computes or follows an address, other than a global's.
bool usesHeap(const llvm::Instruction &I);
llvm::Constant *pointerAt(llvm::Type *Pointer, uint64_t Address);
/// Points F's pointer arguments into objects. Nothing if F follows no address.
std::optional<MemoryInput>
randomMemory(const llvm::Function &F,
             llvm::MutableArrayRef<ValueSets> Arguments, Random &Rng);

/// Memory during one run. With Rng it is bounded from below, as the run is.
class Heap {
public:
  Heap(const MemoryInput &Input, Footprint &Touched, Random *Rng)
      : Input(Input), Touched(Touched), Rng(Rng) {}

  /// Defined says what I does if it is a call.
  Ending execute(llvm::Instruction &I, llvm::ArrayRef<ValueSets> Operands,
                 const DefinedCall *Defined, ValueSets &Result);
  /// The bytes that may have been stored.
  ValueSets observe(llvm::LLVMContext &Context) const;
  /// What an unknown call does.
  void scramble();

private:
  ValueSet byte(uint64_t Address, llvm::LLVMContext &Context) const;
  bool touch(const llvm::Instruction &I, uint64_t Address, uint64_t Bytes);
  ValueSet load(const llvm::Instruction &I, uint64_t Address,
                llvm::Type *Element) const;
  void store(const llvm::Instruction &I, uint64_t Address,
             const ValueSet &Lane);
  Ending plain(llvm::Instruction &I, llvm::ArrayRef<ValueSets> Operands,
               ValueSets &Result);
  Ending call(const DefinedCall &Defined, llvm::ArrayRef<ValueSets> Operands,
              ValueSets &Result);

  MemoryInput Input;
  Footprint &Touched;
  Random *Rng;
  std::map<uint64_t, ValueSet> Stored;
};

} // namespace lanefold

#endif
