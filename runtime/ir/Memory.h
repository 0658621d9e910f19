// The state of memory just before the root, which is the only one that a rule
// sees. New loads and stores are put there.

#ifndef LANEFOLD_RUNTIME_IR_MEMORY_H
#define LANEFOLD_RUNTIME_IR_MEMORY_H

#include "runtime/ir/Addresses.h"
#include "runtime/ir/Graph.h"

#include "llvm/Support/Alignment.h"

namespace llvm {
class LoadInst;
} // namespace llvm

namespace lanefold {

/// Why I, which is spelled like the operation Info, is more than that; or null.
/// For an access or a getelementptr.
Refusal checkAddressing(const llvm::Instruction &I, const OperationInfo &Info,
                        const BindingInfo &Spelling);
/// Whether proofs cover offsets from Pointer by an index of so many bits.
bool hasProvedOffsets(llvm::Type *Pointer, unsigned IndexWidth,
                      const llvm::DataLayout &Layout);

class Memory {
public:
  explicit Memory(Graph &Nodes) : Nodes(Nodes) {}

  /// With no one root there is no one state, and nothing can be accessed.
  void start(const Node *OnlyRoot);

  /// Whether Access would load or store the same at the root.
  bool isUnclobbered(const Node &Access);
  std::optional<int64_t> distance(const Node &From, const Node &To) const;
  /// Besides what LLVM knows, the root and the unclobbered loads count.
  llvm::Align alignment(const Node &Pointer) const;
  bool isDereferenceable(const Node &Pointer, int64_t Bytes) const;
  /// Why there can be no such load or store, or null. It sets the alignment.
  Refusal admit(Node &New) const;

private:
  bool mayOverwrite(const llvm::Instruction &Writer,
                    const llvm::LoadInst &Load) const;
  const llvm::DataLayout &layout() const;

  Graph &Nodes;
  const Node *Root = nullptr;
  /// The block is scanned upwards from the root, as far as is needed.
  const llvm::Instruction *Scanned = nullptr;
  unsigned ScannedCount = 0;
  llvm::SmallVector<const llvm::Instruction *> Writers;
  /// For each instruction that reads, how many of Writers come after it.
  llvm::SmallDenseMap<const llvm::Instruction *, unsigned, 16> WritersAfter;
  /// Accesses that have run by the time that a new one does.
  llvm::SmallVector<const Node *, 16> Executed;
};

} // namespace lanefold

#endif
