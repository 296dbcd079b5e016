#include <algorithm>
#include <cmath>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/native/world_file_parts.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel {
namespace {

using Tag = std::array<char, 4>;
constexpr Tag kJoinings{'J', 'O', 'I', 'N'};
constexpr Tag kPlants{'G', 'R', 'O', 'W'};
constexpr Tag kTies{'T', 'I', 'E', 'S'};
constexpr Tag kInlandWater{'W', 'A', 'T', 'R'};
constexpr Tag kCutEdges{'E', 'D', 'G', 'E'};
constexpr Tag kMesh{'M', 'E', 'S', 'H'};
constexpr Tag kScales{'S', 'C', 'A', 'L'};

/// Starts a section's first block. Its own fields follow, and then `blockCount` more blocks.
ByteWriter makeHeader(Tag tag, uint32_t blockCount = 0) {
  ByteWriter out;
  out.write<Tag>(tag);
  out.write<uint8_t>(0);  // No section of this version is essential.
  out.write<uint32_t>(blockCount);
  return out;
}

/// Replaces `shared` with a copy of its value, and returns the copy for writing.
template <typename T>
T& copyForWriting(std::shared_ptr<const T>& shared) {
  const auto copy = std::make_shared<T>(*shared);
  shared = copy;
  return *copy;
}

/// Writes which autotiles join others or are the outsides of others, if any are.
void writeTies(const Autotiles& autotiles, BlockWriter& blocks) {
  ByteWriter out = makeHeader(kTies);
  bool hasTies = false;
  for (const Autotile& autotile : autotiles) {
    hasTies = hasTies || autotile.outsideOf != 0 || autotile.joins.any();
    out.write<uint8_t>(autotile.outsideOf);
    for (size_t other = 1; other <= autotiles.size(); ++other)
      if (autotile.joins[other]) out.write<uint8_t>(other);
    out.write<uint8_t>(0);
  }
  if (hasTies) blocks.write(out.bytes);
}

void readTies(ByteReader& in, Autotiles& autotiles) {
  const auto readKind = [&] { return in.within<uint8_t>("a kind", 0, std::ssize(autotiles)); };
  for (Autotile& autotile : autotiles) {
    autotile.outsideOf = readKind();
    while (const uint8_t other = readKind()) autotile.joins[other] = true;
  }
}

void readJoinings(ByteReader& in, Autotiles& autotiles) {
  for (Autotile& autotile : autotiles)
    autotile.joining =
        static_cast<Joining>(in.within<uint8_t>("a joining", 0, static_cast<int>(Joining::Wall)));
}

void writeScales(const Bank& bank, BlockWriter& blocks) {
  if (std::ranges::count(bank.materials, 0.F, &Material::metres) == std::ssize(bank.materials))
    return;
  ByteWriter out = makeHeader(kScales);
  for (const Material& material : bank.materials) out.write<float>(material.metres);
  blocks.write(out.bytes);
}

void readScales(ByteReader& in, Bank& bank) {
  for (Material& material : bank.materials) {
    material.metres = in.read<float>();
    if (!std::isfinite(material.metres) || material.metres < 0)
      in.fail("a material's scale is out of range");
  }
}

constexpr int kWaterBlockSize = InlandWater::kBlockSide;

/// Only the squares that contain water are written, row by row.
void writeWater(const InlandWater& water, BlockWriter& blocks) {
  const std::vector<glm::ivec2> origins = water.listBlocks();
  if (origins.empty()) return;
  ByteWriter out =
      makeHeader(kInlandWater, countBlocks(origins.size() * kWaterBlockSize * kWaterBlockSize));
  out.count(origins.size());
  std::vector<float> levels;
  for (const glm::ivec2 origin : origins) {
    out.write<uint16_t>(origin.x / kWaterBlockSize);
    out.write<uint16_t>(origin.y / kWaterBlockSize);
    for (int i = 0; i < kWaterBlockSize * kWaterBlockSize; ++i)
      levels.push_back(water.at(origin + glm::ivec2(i % kWaterBlockSize, i / kWaterBlockSize)));
  }
  blocks.write(out.bytes);
  blocks.writeSmooth(levels);
}

void readWater(ByteReader& in, uint32_t more, BlockReader& blocks, World& world) {
  if (!world.geometry.isPlane() || !world.surface.isFlatMap())
    in.fail("only a flat map can have rivers and lakes");
  const PatchSize map = world.surface.patch(0);
  std::vector<glm::ivec2> origins(in.count(4));
  for (glm::ivec2& at : origins) {
    at.x =
        kWaterBlockSize * in.within<uint16_t>("a column of water", 0, map.width / kWaterBlockSize);
    at.y = kWaterBlockSize * in.within<uint16_t>("a row of water", 0, map.height / kWaterBlockSize);
  }
  const size_t count = origins.size() * kWaterBlockSize * kWaterBlockSize;
  if (more != countBlocks(count)) in.fail("the water has the wrong number of blocks");
  const std::vector<float> levels = blocks.readSmooth<float>(count);
  for (size_t i = 0; i < count; ++i) {
    if (levels[i] == kNoWater) continue;
    const glm::ivec2 point = origins[i / kWaterBlockSize / kWaterBlockSize] +
                             glm::ivec2(i % kWaterBlockSize, i / kWaterBlockSize % kWaterBlockSize);
    if (!std::isfinite(levels[i]) || point.x > map.width || point.y > map.height)
      in.fail("a water level is out of range");
    world.water.set(map, point, levels[i]);
  }
}

void writeCutEdges(const World& world, BlockWriter& blocks) {
  if (!world.ground.anyOf([](const Cell& cell) { return clearancesOf(cell) != 0; })) return;
  blocks.write(makeHeader(kCutEdges, countBlocks(world.ground.size())).bytes);
  blocks.writeChannel(world.ground, Filter::None,
                      [](const Cell& cell) { return static_cast<uint16_t>(clearancesOf(cell)); });
}

void readCutEdges(ByteReader& in, uint32_t more, BlockReader& blocks, std::span<Cell> cells) {
  if (more != countBlocks(cells.size())) in.fail("the cut edges have the wrong number of blocks");
  blocks.readArray<uint16_t>(cells.size(), Filter::None, [&](uint16_t code, size_t index) {
    if (code >= kClearanceCodes) in.fail("a clearance is out of range");
    if (code != 0) setClearances(cells[index], code);
    return std::byte{};
  });
}

}  // namespace

void writeSections(const World& world, BlockWriter& blocks) {
  const Autotiles& kinds = *world.art.autotiles;
  writeTies(kinds, blocks);
  if (std::ranges::count(kinds, Joining::Plain, &Autotile::joining) < std::ssize(kinds)) {
    ByteWriter out = makeHeader(kJoinings);
    for (const Autotile& kind : kinds) out.write<Joining>(kind.joining);
    blocks.write(out.bytes);
  }
  if (const Bank& bank = *world.art.bank; !bank.builtIn && plantBlockCount(bank) > 0)
    writePlants(bank, makeHeader(kPlants, plantBlockCount(bank)), blocks);
  writeScales(*world.art.bank, blocks);
  writeWater(world.water, blocks);
  writeCutEdges(world, blocks);
  if (world.geometry.sharpAngle) {
    ByteWriter out = makeHeader(kMesh);
    out.write<float>(*world.geometry.sharpAngle);
    blocks.write(out.bytes);
  }
  for (const CompressedBlock& block : world.unknownSections) blocks.writeCompressed(block);
}

void readSections(BlockReader& blocks, World& world, std::span<Cell> cells, BuiltInArt& builtIn,
                  Notices& notices) {
  while (!blocks.atEnd()) {
    const Bytes first = blocks.read();
    ByteReader in(first, blocks.path());
    in.enter("a section");
    Tag tag = in.read<Tag>();
    const bool essential = in.readFlag();
    const auto blockCount = in.read<uint32_t>();
    if (tag == kJoinings && blockCount == 0) {
      readJoinings(in, copyForWriting(world.art.autotiles));
    } else if (tag == kTies && blockCount == 0) {
      readTies(in, copyForWriting(world.art.autotiles));
    } else if (tag == kMesh && blockCount == 0) {
      world.geometry.sharpAngle = in.read<float>();
    } else if (tag == kPlants) {
      readPlants(in, blocks, copyForWriting(world.art.bank), builtIn, notices);
    } else if (tag == kScales && blockCount == 0) {
      readScales(in, copyForWriting(world.art.bank));
    } else if (tag == kInlandWater) {
      readWater(in, blockCount, blocks, world);
    } else if (tag == kCutEdges) {
      readCutEdges(in, blockCount, blocks, cells);
    } else {
      std::ranges::replace_if(
          tag, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
      const std::string message = fmt::format("its section {} is from a later Quadrel",
                                              std::string_view(tag.data(), tag.size()));
      if (essential) throw fileError(Cause::Unsupported, blocks.path(), message);
      addFileNotice(notices, blocks.path(), "{}; it is not shown, and saving keeps it as it is",
                    message);
      blocks.copyCompressed(blockCount, world.unknownSections.edit());
      continue;
    }
    in.expectEnd();
  }
}

}  // namespace quadrel
