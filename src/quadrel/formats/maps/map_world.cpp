#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/fitting.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/tiling/painter.hpp"

namespace quadrel {
namespace {

/// A cell for each sample. Where samples are not square, as those in degrees are not, there are as
/// many columns as keep the land's shape.
PatchSize cellsFor(const HeightMap& map, const Source& source) {
  double columns = map.samples.width;
  if (const double aspect = map.spacing ? map.spacing->x / map.spacing->y : 1;
      !source.cellSize && std::abs(aspect - 1) > 0.01)
    columns = std::round(columns * aspect);
  return {static_cast<int>(std::clamp<double>(columns, 1, limits::kCellsPerSide)),
          std::min(map.samples.height, limits::kCellsPerSide)};
}

void setHeights(World& world, const HeightMap& map, const Source& source, Notices& notices) {
  const PatchSize size = world.surface.patch(0);
  Grid<float> heights = heightsAtPoints(map.samples, size.width, size.height);
  const auto [low, high] = std::ranges::minmax(map.samples.values);
  std::optional<float> scale = scaleOf(map, source.heightScale);

  const float natural = naturalHeightScale(heights);
  float& cellSize = world.geometry.cellSize;
  if (!source.cellSize && map.spacing) {
    const int rows = map.samples.height == size.height + 1 ? size.height : map.samples.height;
    cellSize = static_cast<float>(map.spacing->y * rows / size.height);
  } else if (!source.cellSize && (!map.inMetres || high > low)) {
    cellSize = std::max(cellSize, scale.value_or(0) / natural);
  }
  if (cellSize < static_cast<float>(limits::kCellSizes[0]) || cellSize > limits::kCellSizes[1]) {
    throwFileError(Cause::TooLarge, source.height,
                   "it gives a cell size of {:.4g} m, and the limits are {} to {} m; "
                   "give one with --cell-size",
                   cellSize, limits::kCellSizes[0], limits::kCellSizes[1]);
  }
  if (!scale) scale = natural * cellSize;
  scaleHeights(heights, map, *scale);
  requireHeightsWithinLimit(heights, source.height);
  world.geometry.heights = {world.surface, std::move(heights.values)};

  if (map.inMetres) {
    addFileNotice(notices, source.height,
                  "heights from {:.1f} to {:.1f} m; using --cell-size {:.4g}{}", low,
                  low + (high - low) * *scale, cellSize,
                  map.spacing && !source.cellSize
                      ? fmt::format(" from the file, for {}x{} cells", size.width, size.height)
                      : "");
  } else if (!source.cellSize || !source.heightScale) {
    addFileNotice(notices, source.height, "using --height-scale {:.4g} --cell-size {:.4g}", *scale,
                  cellSize);
  }
}

/// Lists the cells with no ground, and gives each a neighbour's material, so that a hole has no
/// transitions round it.
std::vector<Target> takeHoles(GreyImage& map) {
  std::vector<Target> holes;
  if (std::ranges::find(map.values, kNoGround) == map.values.end()) return holes;
  const GreyImage given = map;
  forEachCell({0, 0, 0, map.width, map.height}, [&](CellRef at) {
    uint8_t& value = map.at(at.x, at.y);
    if (value != kNoGround) return;
    holes.push_back({at});
    // This is a corner of the cells before it, and the first of those that has ground names it.
    for (const auto& [x, y] : {Offset{-1, 0}, {0, -1}, {-1, -1}})
      if (value == kNoGround) value = given.clamped(at.x + x, at.y + y);
  });
  std::ranges::replace(map.values, kNoGround, uint8_t{0});
  return holes;
}

CornerField cornersOfMap(const GreyImage& map) {
  CornerField corners(static_cast<size_t>(map.width + 1) * (map.height + 1));
  auto corner = corners.begin();
  for (int y = 0; y <= map.height; ++y) {
    const uint8_t* row = &map.clamped(0, y);
    corner = std::transform(row, row + map.width, corner, [](int value) { return Corner(value); });
    *corner++ = Corner(row[map.width - 1]);
  }
  return corners;
}

}  // namespace

void loadMaps(const Source& source, const Art& art, const Progress& progress, Loaded& loaded) {
  const auto within = [](std::optional<float> value, float least, float most) {
    return !value || (*value >= least && *value <= most);
  };
  if (!within(source.cellSize, limits::kCellSizes[0], limits::kCellSizes[1]) ||
      !within(source.heightScale, 0, 1e6F))
    throw Error(Cause::Malformed, "the cell size or the height scale is out of range");
  World& world = loaded.world;
  const auto begin = [&](PatchSize size) {
    if (world.surface.patchCount() > 0) return;
    world = World(Surface(size.width, size.height), art, source.preset.seed);
    world.geometry.cellSize = source.cellSize.value_or(world.geometry.cellSize);
  };

  CornerField corners;
  std::vector<Target> holes;
  progress.report("Reading maps", 0.3F);
  if (!source.ground.empty()) {
    GreyImage map = readGroundMap(source.ground, *art.bank, loaded.notices);
    begin({map.width, map.height});
    holes = takeHoles(map);
    corners = cornersOfMap(map);
  }
  for (const Path& path : source.overlays) {
    const GreyImage map = readOverlayMap(path, *art.autotiles, loaded.notices);
    begin({map.width, map.height});
    if (const PatchSize size = world.surface.patch(0); size != PatchSize{map.width, map.height}) {
      throwFileError(Cause::Malformed, path, "{}x{} cells, but {} has {}x{}", map.width, map.height,
                     (source.ground.empty() ? source.overlays : source.ground)[0].string(),
                     size.width, size.height);
    }
    world.addOverlay(map.values);
  }
  progress.report("Reading maps", 0.6F);
  if (!source.height.empty()) {
    const HeightMap map = readHeightMap(source.height, source.raw, loaded.notices);
    begin(cellsFor(map, source));
    setHeights(world, map, source, loaded.notices);
  }

  progress.report("Solving", 0.8F);
  if (source.usesRules()) corners = groundByRules(world, source.rules, loaded.notices);
  if (!corners.empty()) loaded.repairedCorners = world.solve(corners, progress);
  if (!holes.empty()) Painter(world.surface, world.tiles(), world.seed, world.ground).erase(holes);
  if (loaded.repairedCorners > 0 && !source.ground.empty()) {
    addFileNotice(
        loaded.notices, source.ground[0],
        "repair changed {} of {} corners, where materials met in a way that cannot be drawn",
        loaded.repairedCorners, corners.size());
  }
}

}  // namespace quadrel
