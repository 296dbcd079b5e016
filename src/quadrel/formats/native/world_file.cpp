#include "quadrel/formats/native/world_file.hpp"

#include <cmath>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/native/world_file_parts.hpp"

namespace quadrel {
namespace {

constexpr std::array kShapeCodes{Geometry::Shape::Plane, Geometry::Shape::Sphere,
                                 Geometry::Shape::Bezier};

/// The parts that a world may lack, as bits.
enum Part : uint8_t { Heights = 1, Tints = 2, Shadows = 4, Sea = 8 };

/// The capabilities, as bits from the lowest.
constexpr std::array kCapabilityBits{&Capabilities::dynamicLighting, &Capabilities::materialEditing,
                                     &Capabilities::simplification,  &Capabilities::metricUnits,
                                     &Capabilities::uprightPainting, &Capabilities::refitting};

/// Each layer's entry in the tile table, low byte first, then the rotations and the lock.
using CellRecord = std::array<uint8_t, 7>;
constexpr int kLockBit = 0x40;
/// The kind, then the like neighbours.
using OverlayRecord = std::array<uint8_t, 2>;

CellRecord recordOf(const Cell& cell) {
  CellRecord record{};
  record[6] = cell.locked() ? kLockBit : 0;
  for (int i = 0; i < kMaxLayers; ++i) {
    record[2 * i] = cell.layers[i].tile() & 0xFF;
    record[2 * i + 1] = cell.layers[i].tile() >> 8;
    record[6] |= cell.layers[i].rotation().index() << 2 * i;
  }
  return record;
}

bool isFinite(glm::vec3 point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

/// Runs before writing as well as after reading, so that no good file is replaced by one that
/// will not open.
void checkWorld(const World& world, const Path& path) {
  const auto require = [&](bool holds, std::string_view problem) {
    if (!holds) throw fileError(Cause::Malformed, path, problem);
  };
  const Geometry& geometry = world.geometry;
  const size_t patches = world.surface.patchCount();
  require(patches > 0, "the world has no cells");
  require(isFinite({geometry.cellSize, geometry.radius, world.seaLevel.value_or(0)}) &&
              geometry.cellSize > 0,
          "the cell size, the radius or the sea level is out of range");
  require(geometry.shape != Geometry::Shape::Sphere || (patches == 6 && geometry.radius > 0),
          "a sphere needs six patches and a radius");
  require(geometry.patches.size() == (geometry.shape == Geometry::Shape::Bezier ? patches : 0),
          "the curved patches do not match the surface");
  for (const BezierPatch& patch : geometry.patches)
    require(std::ranges::all_of(patch.points, isFinite), "a control point is not finite");
  const auto isNotFinite = [](float value) { return !std::isfinite(value); };
  require(!geometry.heights.anyOf(isNotFinite), "a height is not finite");
  require(world.water.empty() || geometry.isPlane(), "only a flat map can have rivers and lakes");
  for (const glm::ivec2 point : world.water.listPoints())
    require(std::isfinite(world.water.at(point)), "a water level is not finite");
  for (const Viewpoint& view : world.viewpoints)
    require(isFinite(view.eye) && isFinite(view.target), "a viewpoint is not finite");
}

void describeSurface(const Surface& surface, ByteWriter& out) {
  out.count(surface.patches().size());
  for (const auto [width, height] : surface.patches()) {
    out.write<int32_t>(width);
    out.write<int32_t>(height);
  }
  out.count(surface.links().size());
  for (const Link& link : surface.links()) {
    for (const Link::End& end : link.ends) {
      out.write<int32_t>(end.patch);
      out.write<uint8_t>(end.edge.index());
      out.write<int32_t>(end.start);
    }
    out.write<int32_t>(link.length);
  }
}

Surface readSurface(ByteReader& in) {
  std::vector<PatchSize> patches(in.count(8));
  for (PatchSize& patch : patches) patch = {in.read<int32_t>(), in.read<int32_t>()};
  std::vector<Link> links(in.count(22));
  for (Link& link : links) {
    for (Link::End& end : link.ends)
      end = {in.read<int32_t>(), Edge(in.within<uint8_t>("an edge", 0, 3)), in.read<int32_t>()};
    link.length = in.read<int32_t>();
  }
  try {
    return {std::move(patches), std::move(links)};
  } catch (const Error& error) {
    in.fail(error.what(), error.cause());
  }
}

Bytes describe(const World& world) {
  const Geometry& geometry = world.geometry;
  ByteWriter out;
  out.write<uint32_t>(world.seed);
  describeSurface(world.surface, out);
  out.write<uint8_t>(std::ranges::find(kShapeCodes, geometry.shape) - kShapeCodes.begin());
  out.write<float>(geometry.cellSize);
  out.write<float>(geometry.radius);
  out.write<uint8_t>((geometry.heights.empty() ? 0 : Heights) | (world.tints.empty() ? 0 : Tints) |
                     (world.shadows.empty() ? 0 : Shadows) | (world.seaLevel ? Sea : 0));
  if (world.seaLevel) out.write<float>(*world.seaLevel);
  out.write<uint8_t>(world.overlays.size());
  out.count(world.viewpoints.size());
  for (const Viewpoint& view : world.viewpoints) {
    out.text(view.name);
    out.write<glm::vec3>(view.eye);
    out.write<glm::vec3>(view.target);
  }
  describeArt(world.art, out);
  describeTiles(world.tiles(), out);
  uint32_t capabilityBits = 0;
  for (size_t bit = 0; bit < kCapabilityBits.size(); ++bit)
    capabilityBits |= (world.capabilities.*kCapabilityBits[bit] ? 1U : 0U) << bit;
  out.write<uint32_t>(capabilityBits);
  return std::move(out.bytes);
}

[[noreturn]] void refuseCell(const World& world, const Path& path, size_t index,
                             std::string_view problem) {
  const CellRef cell = world.surface.cellAt(index);
  throwFileError(Cause::Malformed, path, "patch {}, cell ({}, {}): {}", cell.patch, cell.x, cell.y,
                 problem);
}

std::vector<Cell> readGround(BlockReader& blocks, const World& world, std::span<const TileId> ids) {
  const int firstTransition = world.tiles().imageCount();
  const auto cellOf = [&](const CellRecord& record, size_t index) {
    Cell cell{.flags = (record[6] & kLockBit) != 0 ? Cell::kLocked : uint16_t{0}};
    for (int i = 0; i < kMaxLayers; ++i) {
      const size_t entry = record[2 * i] | record[2 * i + 1] << 8;
      if (entry == 0) break;
      const TileId id = entry < ids.size() ? ids[entry] : 0;
      if (id == 0 || (i == 0 && id >= firstTransition))
        refuseCell(world, blocks.path(), index, "the bank has no such tile for this layer");
      cell.layers[i] = Layer(id, Rotation(record[6] >> 2 * i));
    }
    return cell;
  };
  return blocks.readArray<CellRecord>(world.surface.cellCount(), Filter::None, cellOf);
}

std::vector<OverlayCell> readOverlay(BlockReader& blocks, const World& world) {
  const size_t kinds = world.art.autotiles->size();
  const auto cellOf = [&](const OverlayRecord& record, size_t index) {
    if (record[0] > kinds) refuseCell(world, blocks.path(), index, "there is no such autotile");
    return OverlayCell{record[0], record[1]};
  };
  return blocks.readArray<OverlayRecord>(world.surface.cellCount(), Filter::None, cellOf);
}

}  // namespace

void writeWorldFile(const World& world, const Path& path, const Progress& progress) {
  AtomicFile file(path);
  writeWorld(world, file, progress);
  file.commit();
}

void writeWorld(const World& world, AtomicFile& file, const Progress& progress) {
  checkWorld(world, file.path());
  BlockWriter blocks([&](std::span<const uint8_t> bytes) { file.write(bytes); }, kWorldFileVersion,
                     progress);
  blocks.stage("Saving art");
  blocks.write(describe(world));
  writePictures(world.art, blocks);
  blocks.stage("Saving ground");
  blocks.writeChannel(world.ground, Filter::None, [](const Cell& cell) { return recordOf(cell); });
  blocks.stage("Saving overlays");
  for (const CellChannel<OverlayCell>& overlay : world.overlays)
    blocks.writeChannel(overlay, Filter::None);
  blocks.stage("Saving geometry");
  blocks.writeSmooth(*world.geometry.patches);
  blocks.writeChannel(world.geometry.heights, Filter::Difference);
  blocks.stage("Saving light");
  blocks.writeChannel(world.tints, Filter::Difference);
  blocks.writeChannel(world.shadows, Filter::Difference);
  writeSections(world, blocks);
  blocks.finish();
}

Loaded readWorldFile(const Path& path, BuiltInArt& builtIn, const Progress& progress) {
  BlockReader blocks(path, kWorldFileVersion, progress);
  blocks.stage("Reading art");
  const Bytes description = blocks.read();
  ByteReader in(description, path);
  in.enter("the description");

  Loaded loaded;
  World& world = loaded.world;
  Geometry& geometry = world.geometry;
  world.seed = in.read<uint32_t>();
  world.surface = readSurface(in);
  geometry.shape = kShapeCodes[in.within<uint8_t>("the geometry", 0, kShapeCodes.size() - 1)];
  geometry.cellSize = in.read<float>();
  geometry.radius = in.read<float>();
  const int parts = in.within<uint8_t>("the set of parts", 0, Heights | Tints | Shadows | Sea);
  if ((parts & Sea) != 0) world.seaLevel = in.read<float>();
  world.overlays.resize(in.within<uint8_t>("the number of overlays", 0, limits::kOverlays));
  world.viewpoints.resize(in.count(28));
  for (Viewpoint& view : world.viewpoints)
    view = {in.text(), in.read<glm::vec3>(), in.read<glm::vec3>()};
  world.art = readArt(in, blocks, builtIn, loaded.notices);
  const std::vector<TileId> ids = readTiles(in, world.tiles());
  const bool storesCapabilities = blocks.getVersion() >= 3;
  if (storesCapabilities) {
    const auto capabilityBits = in.read<uint32_t>();
    for (size_t bit = 0; bit < kCapabilityBits.size(); ++bit)
      world.capabilities.*kCapabilityBits[bit] = (capabilityBits >> bit & 1) != 0;
  }
  in.expectEnd();

  const Surface& surface = world.surface;
  blocks.stage("Reading ground");
  std::vector<Cell> cells = readGround(blocks, world, ids);
  blocks.stage("Reading overlays");
  for (CellChannel<OverlayCell>& overlay : world.overlays)
    overlay = {surface, readOverlay(blocks, world)};
  blocks.stage("Reading geometry");
  if (geometry.shape == Geometry::Shape::Bezier)
    geometry.patches = blocks.readSmooth<BezierPatch>(surface.patchCount());
  if ((parts & Heights) != 0)
    geometry.heights = {surface, blocks.readSmooth<float>(surface.pointCount())};
  blocks.stage("Reading light");
  if ((parts & Tints) != 0) world.tints = {surface, blocks.readSmooth<Tint>(surface.pointCount())};
  if ((parts & Shadows) != 0)
    world.shadows = {surface, blocks.readSmooth<World::ShadowSamples>(surface.cellCount())};
  readSections(blocks, world, cells, builtIn, loaded.notices);
  world.ground = {surface, std::move(cells)};
  if (!storesCapabilities && geometry.sharpAngle) world.capabilities = kMeshCapabilities;
  if (!storesCapabilities && !world.shadows.empty()) world.capabilities = kBakedCapabilities;
  checkWorld(world, path);
  return loaded;
}

}  // namespace quadrel
