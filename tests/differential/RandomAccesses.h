// The loads and stores of a random function. They go through a few pointers, so
// that they are often near each other, and often overlap.

#ifndef LANEFOLD_TESTS_DIFFERENTIAL_RANDOMACCESSES_H
#define LANEFOLD_TESTS_DIFFERENTIAL_RANDOMACCESSES_H

#include "verify/exec/Random.h"

#include "llvm/IR/IRBuilder.h"

#include <functional>

namespace lanefold {

class RandomAccesses {
public:
  using Maker = std::function<llvm::Value *(llvm::Type *)>;

  /// AnyValue and NewArgument give the rest of the function.
  RandomAccesses(llvm::IRBuilderBase &B, Random &Rng, bool IsX86,
                 Maker AnyValue, Maker NewArgument)
      : B(B), Rng(Rng), IsX86(IsX86), AnyValue(std::move(AnyValue)),
        NewArgument(std::move(NewArgument)) {}

  /// Null, with nothing made, if memory has no such lanes.
  llvm::Value *load(llvm::Type *To);
  void store(llvm::Type *Stored);

private:
  llvm::Value *base();
  llvm::Value *near(llvm::Value *Base, llvm::Type *Element, int64_t Lanes);
  llvm::Value *address(llvm::Type *Accessed);
  llvm::Value *addresses(llvm::Type *Accessed);
  llvm::Value *condition(llvm::Type *Accessed);
  llvm::Value *chain(llvm::Type *To);
  llvm::Align alignment();

  llvm::IRBuilderBase &B;
  Random &Rng;
  bool IsX86;
  Maker AnyValue, NewArgument;
  llvm::SmallVector<llvm::Value *> Bases;
  llvm::Value *Index = nullptr;
};

} // namespace lanefold

#endif
