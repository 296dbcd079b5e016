// Reads a height map for a world that exists already.
#pragma once

#include "quadrel/formats/source.hpp"

namespace quadrel {

/// The source's height map, stretched over the points of a flat map or, by longitude and latitude,
/// of a planet. Throws for any other world.
std::vector<float> readWorldHeights(const World& world, const Source& source, Notices& notices);

}  // namespace quadrel
