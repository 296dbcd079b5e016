// How a NeL bank's tiles become those of a `TileSet`, and its cells become `Cell`s and back.
#pragma once

#include <set>

#include "quadrel/art/bank.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/nel/nel_records.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel::nel {

/// Where each of a bank's pictures goes. Making one reads no picture.
struct BankPlan {
  /// An empty path is a picture that is missing, or that is not asked for.
  struct Picture {
    Path colour;
    Path glow;
    bool operator==(const Picture&) const = default;
  };

  /// Tiles of one size with the same pictures are one variant, and so are all that are missing.
  struct Set {
    std::string name;
    std::vector<Picture> small;
    std::vector<Picture> large;
    std::vector<Picture> extras;
  };

  /// If the file is missing, the mask is drawn from the shape.
  struct Mask {
    Path file;
    int shape = 0;
    bool operator==(const Mask&) const = default;
  };

  Path path;
  std::vector<Set> sets;
  std::vector<Mask> masks;
  std::set<std::string> missing;
  TileSet tiles;
  /// For each of NeL's tiles: ours, the first quarter of ours, or 0 if no set has it.
  std::vector<TileId> tileOf;
  /// For each of ours: the first of NeL's that it stands for.
  std::vector<uint16_t> numberOf;

  /// Every picture that was found.
  std::set<Path> files() const;

  /// The cell at `index` in a patch. Throws for a tile that the bank lacks.
  Cell cellOf(const ZoneRecord& zone, int patch, int index) const;

  /// `stored` with the tiles of `cell`. `storedCell` is what it was read as, so that a layer that
  /// has not changed keeps its own number.
  CellRecord recordOf(const Cell& cell, const CellRecord& stored, const Cell& storedCell) const;
};

BankPlan planBank(const Path& path);

/// The bank with just the tiles that it has. Missing pictures get placeholders and one notice.
Bank paintedBank(const BankPlan& plan, Notices& notices);

}  // namespace quadrel::nel
