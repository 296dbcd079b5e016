#pragma once

#include "quadrel/base/notices.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// A world that was built from some input, and what building it reported.
struct Loaded {
  World world;
  size_t repairedCorners = 0;
  Notices notices;
};

}  // namespace quadrel
