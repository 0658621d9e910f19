// A stable sort by a key. libstdc++ 12's own calls a deprecated function.

#ifndef LANEFOLD_VERIFY_GENERALIZE_SORTBY_H
#define LANEFOLD_VERIFY_GENERALIZE_SORTBY_H

#include <algorithm>
#include <utility>
#include <vector>

namespace lanefold {

template <typename Range, typename Function>
void sortBy(Range &Items, Function Key) {
  std::vector<std::pair<decltype(Key(Items[0])), size_t>> Order;
  Order.reserve(Items.size());
  for (size_t Position = 0; Position < Items.size(); ++Position)
    Order.emplace_back(Key(Items[Position]), Position);
  std::sort(Order.begin(), Order.end());
  Range Sorted;
  Sorted.reserve(Order.size());
  for (const auto &Entry : Order)
    Sorted.push_back(std::move(Items[Entry.second]));
  Items = std::move(Sorted);
}

} // namespace lanefold

#endif
