#include "quadrel/base/large_vector.hpp"

#include <memory>

#include "quadrel/base/parallel.hpp"
#include "quadrel/base/platform/system.hpp"

namespace quadrel {

void claimPages(void* first, size_t bytes) {
  constexpr size_t kHugePage = size_t{1} << 21;
  if (bytes < 2 * kHugePage) return;
  auto* const start = static_cast<char*>(std::align(kHugePage, kHugePage, first, bytes));
  const size_t pages = bytes / kHugePage;
  platform::preferHugePages({start, pages * kHugePage});
  parallelFor(static_cast<int>(pages), [&](int page) {
    platform::provideMemory({start + page * kHugePage, kHugePage});
  });
}

}  // namespace quadrel
