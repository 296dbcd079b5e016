#include "quadrel/generate/world_builder.hpp"

#include "quadrel/base/large_vector.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/base/text.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel::generation {
namespace {

struct Likeness {
  std::string_view name;
  glm::vec3 colour;
};

constexpr std::array<Likeness, Track + 1> kSoils{{{"sand", {196, 175, 137}},
                                                  {"dunes", {205, 179, 136}},
                                                  {"soil", {110, 91, 70}},
                                                  {"furrows", {95, 78, 59}},
                                                  {"gravel", {144, 135, 122}},
                                                  {"meadow", {129, 130, 74}},
                                                  {"grass", {91, 115, 58}},
                                                  {"forest", {62, 74, 42}},
                                                  {"rock", {126, 119, 109}},
                                                  {"snow", {229, 234, 240}},
                                                  {"paving", {135, 128, 115}},
                                                  {"road", {158, 140, 112}}}};

int standInFor(const Likeness& wanted, const Bank& bank) {
  const auto unlikeness = [&](const Material& material) {
    return lowerCase(material.name) == wanted.name
               ? -1
               : glm::distance(glm::vec3(material.mapColour), wanted.colour);
  };
  return static_cast<int>(std::ranges::min_element(bank.materials, {}, unlikeness) -
                          bank.materials.begin());
}

/// Gives every copy of a point on a link the value of the first.
template <typename T>
void joinCopies(const Surface& surface, std::vector<T>& values) {
  if (values.empty()) return;
  for (const Link& link : surface.links()) {
    for (const Link::End& end : link.ends) {
      for (int along = 0; along < link.length; ++along) {
        const CellRef cell = surface.cellAlong(end.patch, end.edge, end.start + along);
        const Fan fan = surface.fanAt(cell, startOf(end.edge));
        const T value = values[surface.identityOf(fan)];
        for (const Fan::Blade& blade : fan)
          values[surface.pointIndexOf(blade.cell, blade.vertex)] = value;
      }
    }
  }
}

}  // namespace

WorldBuilder::WorldBuilder(Surface shape, Geometry geometry, const Art& art,
                           const PresetOptions& settings, const Progress& listener)
    : options(settings), progress(listener) {
  // The cells wait for `finish`, when most of the scratch memory has been freed.
  world.surface = std::move(shape);
  world.art = art;
  world.seed = settings.seed;
  world.geometry = std::move(geometry);
  world.seaLevel = 0;
  const size_t points = surface().pointCount();
  if (world.geometry.takesHeights()) heights = largeVector<float>(points);
  progress.report("Making room", 0.04F);
  tints = largeVector<Tint>(points);
  progress.report("Making room", 0.07F);
  corners = RotationField(surface()).corners();
  uses = largeVector<Use>(points);
  kinds = largeVector<uint8_t>(surface().cellCount());
}

uint32_t WorldBuilder::seedFor(std::string_view purpose) const {
  uint32_t seed = options.seed;
  for (const char letter : purpose) seed = hashOf(seed, letter);
  return seed;
}

glm::vec3 WorldBuilder::positionOf(CellRef point) const {
  const glm::vec3 place = placeOf(point);
  return heights.empty() ? place : place + world.geometry.upAt(place) * altitudeOf(point);
}

float WorldBuilder::slopeAt(CellRef point) const {
  const auto [width, height] = surface().patch(point.patch);
  const CellRef left{point.patch, std::max(point.x - 1, 0), point.y};
  const CellRef right{point.patch, std::min(point.x + 1, width), point.y};
  const CellRef above{point.patch, point.x, std::max(point.y - 1, 0)};
  const CellRef below{point.patch, point.x, std::min(point.y + 1, height)};
  if (heights.empty()) {
    const glm::vec3 normal =
        glm::normalize(glm::cross(placeOf(right) - placeOf(left), placeOf(above) - placeOf(below)));
    return glm::length(glm::vec2(normal)) / std::max(normal.z, 0.1F) +
           std::max(-normal.z, 0.F) * 10;
  }
  const float* here = &heights[surface().pointIndexOf(point)];
  const auto at = [&, pitch = width + 1](CellRef other) {
    return here[(other.y - point.y) * pitch + other.x - point.x];
  };
  const glm::vec2 rise(at(right) - at(left), at(below) - at(above));
  return glm::length(rise / glm::vec2(right.x - left.x, below.y - above.y)) / kCellSize;
}

float WorldBuilder::hollowAt(CellRef point, int reach) const {
  const auto [width, height] = surface().patch(point.patch);
  const int across = std::min({reach, point.x, width - point.x});
  const int down = std::min({reach, point.y, height - point.y}) * (width + 1);
  const float* here = &heights[surface().pointIndexOf(point)];
  const float round = (here[-across] + here[across] + here[-down] + here[down]) / 4;
  return (round - *here) / (static_cast<float>(reach) * kCellSize);
}

void WorldBuilder::cut(size_t point, float metres) {
  if (std::abs(metres) >= kClearanceReach * kCellSize) return;
  float& clearance = clearances.try_emplace(point, 1e30F).first->second;
  clearance = std::min(clearance, std::abs(metres));
}

void WorldBuilder::forEachBatch(std::string_view stage, float from, float to,
                                const std::function<void(const Batch&)>& visit) const {
  constexpr size_t kBatch = 1024;
  constexpr size_t kBetweenReports = kBatch * 512;
  const ChunkLayout points(surface(), Domain::Points);
  const size_t total = points.getValueCount();
  for (size_t start = 0; start < total; start += kBetweenReports) {
    progress.report(stage, glm::mix(from, to, static_cast<float>(start) / total));
    const auto count = static_cast<int>(std::min(kBetweenReports, total - start));
    parallelRanges(count, kBatch, [&](int first, int end) {
      Batch batch{start + first, std::vector<CellRef>(end - first), PositionArray(end - first)};
      int done = 0;
      points.forEachRow(batch.first, end - first, [&](CellRef point, int length) {
        for (const int last = done + length; done < last; ++done, ++point.x) {
          batch.points[done] = point;
          batch.places.set(done, placeOf(point));
        }
      });
      visit(batch);
    });
  }
}

Generated WorldBuilder::finish() {
  progress.report("Solving", 0.9F);
  uses = std::vector<Use>();
  joinCopies(surface(), heights);
  joinCopies(surface(), tints);
  world.geometry.heights = {surface(), std::move(heights)};
  world.tints = {surface(), std::move(tints)};

  if (const size_t count = world.art.autotiles->size(); count > 0) {
    for (uint8_t& kind : kinds) kind = kind <= count ? kind : 0;
    world.addOverlay(kinds);
  }
  kinds = std::vector<uint8_t>();

  std::array<int, kSoils.size()> standIns{};
  for (size_t soil = 0; soil < kSoils.size(); ++soil)
    standIns[soil] = standInFor(kSoils[soil], *world.art.bank);
  parallelRanges(static_cast<int>(corners.size()), 1 << 16, [&](int first, int end) {
    for (Corner& corner : std::span(corners).subspan(first, end - first))
      corner = Corner(standIns[corner.material()], corner.rotation());
  });
  const size_t repaired = world.solve(corners, progress);
  std::vector<std::pair<size_t, float>> inOrder(clearances.begin(), clearances.end());
  std::ranges::sort(inOrder);
  for (const auto& [point, metres] : inOrder)
    setClearance(world, world.surface.pointAt(point), clearanceFor(metres / kCellSize));
  progress.report("Solving", 1);
  return {std::move(world), repaired};
}

}  // namespace quadrel::generation
