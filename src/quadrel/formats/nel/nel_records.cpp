#include "quadrel/formats/nel/nel_records.hpp"

#include <cmath>
#include <utility>

#include "quadrel/formats/diagnostics.hpp"

namespace quadrel::nel {
namespace {

int readVersion(ByteReader& in, std::string_view record, uint32_t oldest, uint32_t newest) {
  uint32_t version = in.read<uint8_t>();
  if (version == 0xFF) version = in.read<uint32_t>();
  if (version < oldest || version > newest) {
    in.fail(
        fmt::format("version {} of a {}; Quadrel reads {} to {}", version, record, oldest, newest),
        Cause::Unsupported);
  }
  return static_cast<int>(version);
}

/// For records that have only ever had one layout.
void skipVersion(ByteReader& in) {
  if (in.read<uint8_t>() == 0xFF) in.take(4);
}

void expectMark(ByteReader& in, std::string_view mark, std::string_view problem) {
  if (!std::ranges::equal(in.take(mark.size()), mark)) in.fail(problem);
}

/// NeL's tools wrote names in a Windows code page, which is taken to be Latin-1.
std::string readName(ByteReader& in) {
  std::string name;
  for (const uint8_t letter : in.take(in.count(1))) {
    if (letter >= 0x80) name += static_cast<char>(0xC0 | letter >> 6);
    name += static_cast<char>(letter >= 0x80 ? letter & 0xBF : std::max<uint8_t>(letter, ' '));
  }
  return name;
}

void skipNames(ByteReader& in, size_t count) {
  for (size_t i = 0; i < count; ++i) in.skipList(1);
}

BankRecord::Set readSet(ByteReader& in) {
  constexpr int kDisplacements = 16;
  constexpr int kBorders = 148;
  BankRecord::Set set;
  const int version = readVersion(in, "set", 1, 5);
  if (version >= 5) in.take(4);  // Surface data.
  if (version >= 4) set.oriented = in.read<uint8_t>() != 0;
  if (version >= 3) skipNames(in, 1);  // Vegetation.
  if (version >= 2) in.take(kDisplacements * sizeof(uint32_t));
  if (version == 1) skipNames(in, kDisplacements);
  set.name = readName(in);
  set.small = in.list<int32_t>();
  set.large = in.list<int32_t>();
  for (int32_t& tile : set.transitions) {
    readVersion(in, "transition", 1, 1);
    tile = in.read<int32_t>();
  }
  skipNames(in, in.count(4));  // Children.
  for (int border = 0; border < kBorders; ++border) {
    skipVersion(in);
    in.take(9);
    for (int image = 0; image < 4; ++image) in.skipList(4);
  }
  return set;
}

BankRecord::Tile readTile(ByteReader& in) {
  constexpr uint32_t kUnused = 1U << 31;
  readVersion(in, "tile", 4, 4);
  const auto flags = in.read<uint32_t>();
  BankRecord::Tile tile{readName(in), readName(in), readName(in),
                        Rotation(static_cast<int>(flags & 0xF))};
  return (flags & kUnused) != 0 ? BankRecord::Tile() : tile;
}

void checkIndices(const BankRecord& bank, const Path& path) {
  using Indices = std::span<const int32_t>;
  for (const BankRecord::Set& set : bank.sets) {
    for (const Indices indices : std::array<Indices, 3>{set.small, set.large, set.transitions}) {
      for (const int32_t tile : indices) {
        if (tile >= BankRecord::kNoTile && tile < std::ssize(bank.tiles)) continue;
        throwFileError(Cause::Malformed, path,
                       "set \"{}\" names tile {}, but the bank has {} tiles", set.name, tile,
                       bank.tiles.size());
      }
    }
  }
}

glm::u8vec3 fromRgb565(int colour) {
  const glm::ivec3 most(31, 63, 31);
  return ((glm::ivec3(colour >> 11, colour >> 5, colour) & most) * 255 + most / 2) / most;
}

PatchRecord readPatch(ByteReader& in, glm::vec3 bias, float scale) {
  // Where each stored control point goes: the corners, then the tangents, then the inner four.
  constexpr std::array kPlaces{0, 12, 15, 3, 4, 8, 13, 14, 11, 7, 2, 1, 5, 9, 10, 6};
  PatchRecord patch;
  const int version = readVersion(in, "patch", 2, 7);
  for (const int place : kPlaces) {
    const auto [x, y, z] = in.read<std::array<int16_t, 3>>();
    patch.curve.points[place] = glm::vec3(x, y, z) * scale + bias;
  }
  patch.cellsOffset = in.offset() + sizeof(uint32_t);
  patch.cells = in.list<CellRecord>();
  patch.tints.resize(in.count(2));
  for (glm::u8vec3& tint : patch.tints) {
    tint = fromRgb565(in.read<uint16_t>());
    if (version <= 6) in.take(3);
  }
  patch.size = {in.within<uint8_t>("the width", 1, 255), in.within<uint8_t>("the height", 1, 255)};
  const auto expect = [&](std::string_view what, size_t found, int wanted, bool optional) {
    if (std::cmp_equal(found, wanted) || (optional && found == 0)) return;
    in.fail(fmt::format("{} {} in a patch of {}x{} cells", found, what, patch.size.width,
                        patch.size.height));
  };
  const int cells = patch.size.width * patch.size.height;
  expect("cells", patch.cells.size(), cells, false);
  expect("tints", patch.tints.size(), (patch.size.width + 1) * (patch.size.height + 1), true);
  const size_t shadowBytes = in.count(1);
  expect("bytes of shadow", shadowBytes, 8 * cells, true);
  patch.shadows.resize(shadowBytes / 8);
  for (auto& block : patch.shadows) block = in.read<std::array<uint8_t, 8>>();
  if (version >= 3) in.take(2);      // Noise.
  if (version >= 4) in.take(1);      // Smoothing.
  if (version >= 5) in.skipList(3);  // The influence of point lights.
  return patch;
}

LinkRecord readLink(ByteReader& in) {
  LinkRecord link{.offset = in.offset()};
  skipVersion(in);
  link.count = in.read<uint8_t>();
  if (link.count == 3 || link.count > LinkRecord::kSmallSide)
    in.fail(fmt::format("a link's count is {}; it must be 0, 1, 2, 4 or 5", link.count));
  link.zone = in.read<uint16_t>();
  link.patches = in.read<std::array<uint16_t, 4>>();
  const int used = link.count == LinkRecord::kSmallSide ? 1 : link.count;
  for (int i = 0; i < 4; ++i)
    link.edges[i] = in.within<uint8_t>("a link's edge", 0, i < used ? 3 : 255);
  return link;
}

}  // namespace

BankRecord parseBank(std::span<const uint8_t> bytes, const Path& path) {
  ByteReader in(bytes, path);
  expectMark(in, {"\4\0\0\0BANK", 8}, "this is not a NeL bank");
  if (readVersion(in, "bank", 3, 4) >= 4) {
    for (size_t displacements = in.count(5); displacements > 0; --displacements) {
      skipVersion(in);
      skipNames(in, 1);
    }
  }
  skipNames(in, 1);  // The folder that its images were in.
  for (size_t lands = in.count(9); lands > 0; --lands) {
    skipVersion(in);
    skipNames(in, 1);
    skipNames(in, in.count(4));
  }
  BankRecord bank;
  for (size_t sets = in.count(1); sets > 0; --sets) {
    in.enter(fmt::format("set {}", bank.sets.size()));
    bank.sets.push_back(readSet(in));
  }
  in.enter("the tiles");
  bank.tiles.resize(in.count(17));
  for (BankRecord::Tile& tile : bank.tiles) tile = readTile(in);
  in.expectEnd();
  checkIndices(bank, path);
  return bank;
}

ZoneRecord parseZone(std::span<const uint8_t> bytes, const Path& path) {
  constexpr float kFarthest = 1e7F;
  ByteReader in(bytes, path);
  // The mark comes after the version, but says more about a file of another kind.
  ByteReader ahead = in;
  skipVersion(ahead);
  expectMark(ahead, "ZONE", "this is not a NeL zone");
  const int version = readVersion(in, "zone", 3, 5);
  in.take(4);
  ZoneRecord zone{path, bytes.size(), in.read<uint16_t>()};
  skipVersion(in);
  in.take(6 * sizeof(float));  // The bounding box.
  const auto [x, y, z, scale] = in.read<std::array<float, 4>>();
  if (!(std::abs(x) + std::abs(y) + std::abs(z) + std::abs(scale) * INT16_MAX < kFarthest))
    in.fail("the zone's position or scale is out of range");
  in.take(4);  // The number of vertices.
  for (size_t borderVertices = in.count(7); borderVertices > 0; --borderVertices) {
    skipVersion(in);
    in.take(6);
  }
  for (size_t patches = in.count(1); patches > 0; --patches) {
    in.enter(fmt::format("patch {}", zone.patches.size()));
    zone.patches.push_back(readPatch(in, {x, y, z}, scale));
  }
  in.enter("the links");
  if (const size_t count = in.read<uint32_t>(); count != zone.patches.size())
    in.fail(fmt::format("there are links for {} patches of {}", count, zone.patches.size()));
  for (PatchRecord& patch : zone.patches) {
    if (readVersion(in, "patch's links", 0, 1) == 0) in.take(2);
    in.take(12);  // The error size and the four vertices.
    for (LinkRecord& link : patch.links) link = readLink(in);
  }
  if (version < 4) in.expectEnd();  // Later zones end with their point lights.
  return zone;
}

}  // namespace quadrel::nel
