// The range of an integer's lanes, from the arithmetic that makes it.
// ValueTracking gives up six instructions deep, and a filter's sum is deeper.

#ifndef LANEFOLD_RUNTIME_IR_RANGES_H
#define LANEFOLD_RUNTIME_IR_RANGES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm {
class Instruction;
class Value;
} // namespace llvm

namespace lanefold {

/// It reads no context, so an answer holds wherever the value does.
class Ranges {
public:
  llvm::ConstantRange of(const llvm::Value &Integer, unsigned Depth = 0);
  /// To be called whenever the IR has changed.
  void forget() { Known.clear(); }

private:
  llvm::ConstantRange compute(const llvm::Instruction &I, unsigned Depth);

  llvm::DenseMap<const llvm::Value *, llvm::ConstantRange> Known;
};

} // namespace lanefold

#endif
