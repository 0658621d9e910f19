// A short C++ test that some values form one of a given set of tuples.

#ifndef LANEFOLD_GEN_MEMBERSHIP_H
#define LANEFOLD_GEN_MEMBERSHIP_H

#include "llvm/ADT/ArrayRef.h"

#include <functional>
#include <set>
#include <string>
#include <vector>

namespace lanefold {

using Tuples = std::set<std::vector<unsigned>>;

struct Column {
  std::string Subject;
  /// If unset, values are written as numbers, and runs of them as ranges.
  std::function<std::string(unsigned)> Name;
};

std::string membership(llvm::ArrayRef<Column> Columns, const Tuples &Allowed);

} // namespace lanefold

#endif
