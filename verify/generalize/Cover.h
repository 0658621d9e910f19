// Chooses clauses that together reject every wrong sample, keep the most right
// ones, and are short.

#ifndef LANEFOLD_VERIFY_GENERALIZE_COVER_H
#define LANEFOLD_VERIFY_GENERALIZE_COVER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <optional>
#include <vector>

namespace lanefold {

/// A right sample is Slight if it says little, as when its lanes are poison.
enum class Label : uint8_t { Right, Slight, Wrong };

/// Some of the samples: for each label, a bit for each sample that has it.
struct SampleSet {
  std::array<llvm::SmallVector<uint64_t, 0>, 3> Bits;

  void set(Label Kind, size_t Position, bool Included);
  void operator&=(const SampleSet &Other);
  size_t count(Label Kind) const { return countAmong(*this, Kind); }
  size_t countAmong(const SampleSet &Other, Label Kind) const;

  bool operator==(const SampleSet &) const = default;
};

struct CoverOption {
  SampleSet Kept;
  unsigned Cost;
};

struct Preferences {
  /// The share of right samples that one unit of cost is worth.
  double Brevity;
  double SlightWeight;
};
/// Previous is improved on, if it can be.
std::optional<llvm::SmallVector<unsigned>>
chooseCover(llvm::ArrayRef<CoverOption> Options, const SampleSet &All,
            Preferences Taste, llvm::ArrayRef<unsigned> Previous);

} // namespace lanefold

#endif
