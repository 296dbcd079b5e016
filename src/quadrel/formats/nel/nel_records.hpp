// What NeL's bank, zone and DDS files hold, as far as Quadrel uses it.
#pragma once

#include <glm/ext/vector_uint3_sized.hpp>

#include "quadrel/art/image.hpp"
#include "quadrel/formats/bytes.hpp"
#include "quadrel/tiling/shapes.hpp"
#include "quadrel/world/geometry/geometry.hpp"

namespace quadrel::nel {

struct BankRecord {
  static constexpr int kNoTile = -1;

  /// A material. Its numbers are indices into `tiles`, or `kNoTile`.
  struct Set {
    std::string name;
    bool oriented = false;
    std::vector<int32_t> small;
    std::vector<int32_t> large;
    std::array<int32_t, kShapeCount> transitions{};
  };

  /// Image names are Windows paths, here in UTF-8. An unused slot has no diffuse image.
  struct Tile {
    std::string diffuse;
    std::string additive;
    std::string mask;
    Rotation maskTurn;
  };

  std::vector<Set> sets;
  std::vector<Tile> tiles;
};

/// A cell, byte for byte.
struct CellRecord {
  static constexpr uint16_t kNoTile = 0xFFFF;
  static constexpr int kQuarterShift = 6;
  static constexpr uint16_t kLargeBit = 0x100;
  /// The three rotations, the quarter and the large bit. The others are not about tiles.
  static constexpr uint16_t kTileBits = 0x1FF;

  uint16_t flags = 0;
  std::array<uint16_t, 3> tiles{kNoTile, kNoTile, kNoTile};

  Rotation rotation(int layer) const { return Rotation(flags >> 2 * layer); }
  Vertex quarter() const { return Vertex(flags >> kQuarterShift); }
  bool operator==(const CellRecord&) const = default;
};

/// What lies beyond a patch's edge.
struct LinkRecord {
  /// The count of the small side of a link to two or four patches.
  static constexpr int kSmallSide = 5;

  int count = 0;  ///< 0 for an open edge, or else 1, 2 or 4 patches in order along it.
  int zone = 0;
  std::array<uint16_t, 4> patches{};
  std::array<uint8_t, 4> edges{};
  size_t offset = 0;  ///< In the file.
};

struct PatchRecord {
  PatchSize size;
  BezierPatch curve;
  std::vector<CellRecord> cells;
  size_t cellsOffset = 0;                       ///< In the file.
  std::vector<glm::u8vec3> tints;               ///< One for each point, or none.
  std::vector<std::array<uint8_t, 8>> shadows;  ///< A packed block for each cell, or none.
  std::array<LinkRecord, 4> links;
};

struct ZoneRecord {
  Path path;
  size_t fileSize = 0;
  int id = 0;
  std::vector<PatchRecord> patches;
  int firstPatch = 0;  ///< The index of `patches[0]` in the surface. `readZones` sets it.
};

/// Banks of versions 3 and 4. `path` is for messages.
BankRecord parseBank(std::span<const uint8_t> bytes, const Path& path);

/// Zones of versions 3 to 5.
ZoneRecord parseZone(std::span<const uint8_t> bytes, const Path& path);

/// The largest mipmap of a DXT1, DXT3 or DXT5 file.
Image parseDds(std::span<const uint8_t> bytes, const Path& path);

/// A cell's 4x4 samples of baked sunlight, row by row.
std::array<uint8_t, 16> unpackShadows(const std::array<uint8_t, 8>& block);

}  // namespace quadrel::nel
