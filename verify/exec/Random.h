// Seeded choices that are the same with every standard library.

#ifndef LANEFOLD_VERIFY_EXEC_RANDOM_H
#define LANEFOLD_VERIFY_EXEC_RANDOM_H

#include "grammar/ir/IR.h"

#include "llvm/ADT/Twine.h"

#include <random>

namespace lanefold {

class Random {
public:
  /// Each Stream of one Seed is a sequence of its own.
  Random(uint64_t Seed, const llvm::Twine &Stream);

  unsigned below(size_t Bound) { return Engine() % Bound; }
  bool percent(unsigned Chance) { return below(100) < Chance; }
  template <typename Range> auto among(const Range &Options) {
    return *std::next(std::begin(Options), below(std::size(Options)));
  }
  template <typename T> T among(std::initializer_list<T> Options) {
    return Options.begin()[below(Options.size())];
  }
  /// Often a value at which operations change their behaviour.
  llvm::APInt lane(Scalar Ty);

private:
  llvm::APInt anyBits(unsigned Width);
  llvm::APInt floatLane(Scalar Ty);

  std::mt19937_64 Engine;
};

} // namespace lanefold

#endif
