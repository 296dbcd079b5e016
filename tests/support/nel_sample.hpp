// A small NeL landscape on disk.
#pragma once

#include "support/nel_files.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {

/// `sampleBank` with its pictures, and two zones side by side. The east one has two patches along
/// the west one's edge, the second of them turned by a quarter.
struct NelFolder {
  NelFolder() {
    for (const auto& [name, colour] : {std::pair("LOW/A", 0xF800),
                                       {"LOW/B", 0x07E0},
                                       {"LOW/Edge", 0x001F},
                                       {"High/a", 0xFFE0},
                                       {"High/b", 0x07FF},
                                       {"High/edge", 0xF81F},
                                       {"glow", 0xFFFF}}) {
      put(std::string("tiles/") + name + ".DDS", plainDds(16, colour));
    }
    put("tiles/big.dds", plainDds(32, 0));
    for (int i = 0; i < kBaseShapeCount; ++i)
      put("tiles/masks/mask" + std::to_string(i) + ".dds", plainDds(16, 0xFFFF, 10 * i));

    west.patches[0].links[2] = {2, 7, {1, 0}, {3, 0}};
    east.patches[0].links[0] = east.patches[1].links[3] = {5, 3, {0}, {2}};
    east.patches[0].links[1] = {1, 7, {1}, {2}};
    east.patches[1].links[2] = {1, 7, {0}, {1}};
    const BezierPatch upright = east.patches[1].curve;
    for (int i = 0; i < 16; ++i) {
      east.patches[1].curve.points[i] = upright.points[(3 - i % 4) * 4 + i / 4];
      east.patches[1].cells[i].flags |= 3;
    }
  }

  Path put(const Path& name, const Bytes& bytes) const {
    return writeBytes(scratch, "地图 in" / name, bytes);
  }

  /// Writes the bank and the zones as they are now, and gives the folder.
  Path write() const {
    put("tiles/My.BANK", bankBytes(bank));
    put("zones/2_AA.zonel", zoneBytes(west));
    put("zones/10_AA.zone", zoneBytes(east, {5, 7, 0}));
    return scratch / "地图 in";
  }

  Scratch scratch;
  nel::BankRecord bank = sampleBank();
  nel::ZoneRecord west{.id = 3, .patches = {levelPatch(0, 0, {8, 8})}};
  nel::ZoneRecord east{.id = 7, .patches = {levelPatch(8, 0, {4, 4}), levelPatch(8, 4, {4, 4})}};
};

}  // namespace quadrel::test
