// The first touch of fresh memory takes the system longer than most of what is then done with it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace quadrel {

/// Has the system provide fresh memory now, on all threads, if there is enough for that to pay.
void claimPages(void* first, size_t bytes);

/// `values.reserve`, for `count` elements that are all going to be written.
template <typename T>
void reserveLarge(std::vector<T>& values, size_t count) {
  if (count <= values.capacity()) return;
  values.reserve(count);
  claimPages(values.data() + values.size(), (count - values.size()) * sizeof(T));
}

template <typename T>
std::vector<T> largeVector(size_t count, T fill = {}) {
  constexpr size_t kBlock = 1 << 16;
  std::vector<T> values(std::min(count, kBlock), fill);
  reserveLarge(values, count);
  // Copying is many times quicker than `resize`, which fills structures a member at a time.
  const std::vector<T> block = count > kBlock ? values : std::vector<T>();
  while (values.size() < count)
    values.insert(values.end(), block.data(),
                  block.data() + std::min(kBlock, count - values.size()));
  return values;
}

}  // namespace quadrel
