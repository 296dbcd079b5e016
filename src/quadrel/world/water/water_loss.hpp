#pragma once

#include <string>

namespace quadrel {

/// The inland water that a replacement of the heights takes away.
struct WaterLoss {
  int removedRiverCount = 0;  ///< A river and its tributaries count as one.
  int removedLakeCount = 0;
  int shrunkLakeCount = 0;

  bool empty() const { return *this == WaterLoss(); }
  bool operator==(const WaterLoss&) const = default;
};

/// Returns a predicate for "the new heights", such as "remove 2 rivers and shrink 1 lake".
std::string describe(const WaterLoss& loss);

}  // namespace quadrel
