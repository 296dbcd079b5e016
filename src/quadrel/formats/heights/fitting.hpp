// From a height map's samples to a world's heights.
#pragma once

#include "quadrel/art/image.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

/// The largest distance of a height from 0, in metres.
inline constexpr float kMaxHeight = 1e6F;

/// Gives each NaN a value that runs on smoothly from those round it. One sample must be a number.
void fillVoids(Grid<float>& map);

/// Smooths the steps of a map of 256 levels from 0 to 1. No height moves by more than it was
/// rounded, and any other map stays as it is.
void smoothTerraces(Grid<float>& map);

/// Heights for the points round `columns` x `rows` cells. A map with a value for each point is
/// taken as it is. Any other is fitted to the cells' top left corners, by bicubic interpolation,
/// and its last row and column repeat.
Grid<float> heightsAtPoints(const Grid<float>& map, int columns, int rows);

/// Throws, naming the height map `path`, if a height is NaN or past the limit.
void requireHeightsWithinLimit(const Grid<float>& heights, const Path& path);

/// What to multiply `heights` by, in cell widths, for the slopes of hill country.
float naturalHeightScale(const Grid<float>& heights);

}  // namespace quadrel
