#include "quadrel/formats/nel/nel_tiles.hpp"

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"

namespace quadrel::nel {
namespace {

/// Adds `item` unless it is there.
template <typename T>
int placeIn(std::vector<T>& items, const T& item) {
  const auto index = std::ranges::find(items, item) - items.begin();
  if (index == std::ssize(items)) items.push_back(item);
  return static_cast<int>(index);
}

class Planner {
 public:
  explicit Planner(const Path& path)
      : record_(parseBank(readFile(path), path)), images_(path), taken_(record_.tiles.size()) {
    plan_.path = path;
  }

  BankPlan run() && {
    for (const BankRecord::Set& set : record_.sets) addSet(set);
    try {
      plan_.tiles = TileSet(materials_);
    } catch (const Error& error) {
      throw fileError(error.cause(), plan_.path, error.what());
    }
    const TileSet& tiles = plan_.tiles;
    plan_.tileOf.resize(record_.tiles.size());
    plan_.numberOf.resize(tiles.tiles().size(), CellRecord::kNoTile);
    const auto name = [&](TileId id, int number) {
      if (plan_.numberOf[id] == CellRecord::kNoTile) plan_.numberOf[id] = number;
    };
    for (const auto [number, material, image] : opaque_) {
      const TileId id = plan_.tileOf[number] = tiles.firstImage(material) + image;
      for (int i = 0; i < (tiles.tiles()[id].quarter == Tile::kNone ? 1 : 4); ++i)
        name(id + i, number);
    }
    // A `TileSet` numbers the transitions in the order that it is given them.
    TileId id = tiles.imageCount();
    for (const int number : transitions_) name(plan_.tileOf[number] = id++, number);
    return std::move(plan_);
  }

 private:
  struct Opaque {
    int number;
    int material;
    int image;
  };

  /// A slot with no image is a tile that was never drawn. One in two lists belongs to the first.
  bool take(int number) {
    if (number == BankRecord::kNoTile || number >= CellRecord::kNoTile || taken_[number] ||
        record_.tiles[number].diffuse.empty()) {
      return false;
    }
    taken_[number] = true;
    return true;
  }

  Path find(const std::string& name) {
    Path file = name.empty() ? Path() : images_.find(name);
    if (file.empty() && !name.empty()) plan_.missing.insert(fromWindows(name).filename().string());
    return file;
  }

  BankPlan::Picture pictureOf(int number) {
    return {find(record_.tiles[number].diffuse), find(record_.tiles[number].additive)};
  }

  void addSet(const BankRecord::Set& source) {
    const int material = static_cast<int>(materials_.size());
    MaterialTiles& tiles = materials_.emplace_back(MaterialTiles{.oriented = source.oriented});
    BankPlan::Set& set = plan_.sets.emplace_back(BankPlan::Set{source.name});
    for (const int number : source.small) {
      if (take(number))
        opaque_.push_back({number, material, placeIn(set.small, pictureOf(number))});
    }
    tiles.small = static_cast<int>(set.small.size());
    for (const int number : source.large) {
      if (!take(number)) continue;
      const int variant = placeIn(set.large, pictureOf(number));
      opaque_.push_back({number, material, tiles.firstLargeImage() + 4 * variant});
    }
    tiles.large = static_cast<int>(set.large.size());
    for (int shape = 0; shape < kShapeCount; ++shape) {
      const int number = source.transitions[shape];
      if (!take(number)) continue;
      const BankPlan::Picture picture = pictureOf(number);
      auto image = static_cast<int>(std::ranges::find(set.small, picture) - set.small.begin());
      if (image == tiles.small) image = tiles.firstExtraImage() + placeIn(set.extras, picture);
      const Path mask = find(record_.tiles[number].mask);
      const int drawn = kBaseShapes[kShapes[shape].base].number;
      tiles.transitions.push_back(
          {shape, image, placeIn(plan_.masks, {mask, mask.empty() ? drawn : 0}),
           mask.empty() ? kShapes[shape].turn : record_.tiles[number].maskTurn});
      transitions_.push_back(number);
    }
    tiles.extraImages = static_cast<int>(set.extras.size());
  }

  BankRecord record_;
  ImageIndex images_;
  BankPlan plan_;
  std::vector<bool> taken_;
  std::vector<MaterialTiles> materials_;
  std::vector<Opaque> opaque_;
  std::vector<int> transitions_;
};

}  // namespace

BankPlan planBank(const Path& path) { return Planner(path).run(); }

std::set<Path> BankPlan::files() const {
  std::set<Path> all;
  for (const Set& set : sets) {
    for (const auto* pictures : {&set.small, &set.large, &set.extras}) {
      for (const Picture& picture : *pictures) all.insert({picture.colour, picture.glow});
    }
  }
  for (const Mask& mask : masks) all.insert(mask.file);
  all.erase(Path());
  return all;
}

Cell BankPlan::cellOf(const ZoneRecord& zone, int patch, int index) const {
  const PatchRecord& source = zone.patches[patch];
  const CellRecord& record = source.cells[index];
  Cell cell;
  for (int layer = 0; layer < kMaxLayers && record.tiles[layer] != CellRecord::kNoTile; ++layer) {
    const size_t number = record.tiles[layer];
    TileId id = number < tileOf.size() ? tileOf[number] : 0;
    if (id == 0) {
      throwFileError(Cause::Malformed, zone.path,
                     "patch {}, cell ({}, {}), byte {}: no set of {} has a tile {}", patch,
                     index % source.size.width, index / source.size.width,
                     source.cellsOffset + index * sizeof(CellRecord), path.string(), number);
    }
    const Tile& tile = tiles.tiles()[id];
    // The bottom layer is opaque whatever its tile.
    if (layer == 0) id = tile.image;
    if (tile.quarter != Tile::kNone) id += record.quarter().index();
    cell.layers[layer] = Layer(id, record.rotation(layer));
  }
  return cell;
}

CellRecord BankPlan::recordOf(const Cell& cell, const CellRecord& stored,
                              const Cell& storedCell) const {
  if (cell.layers == storedCell.layers) return stored;
  CellRecord record{static_cast<uint16_t>(stored.flags & ~CellRecord::kTileBits)};
  for (int i = 0; i < cell.layerCount(); ++i) {
    const Layer layer = cell.layers[i];
    const bool kept = layer.tile() == storedCell.layers[i].tile();
    record.tiles[i] = kept ? stored.tiles[i] : numberOf[layer.tile()];
    record.flags |= layer.rotation().index() << 2 * i;
    if (const int quarter = tiles[layer].quarter; i == 0 && quarter != Tile::kNone)
      record.flags |= CellRecord::kLargeBit | quarter << CellRecord::kQuarterShift;
  }
  return record;
}

}  // namespace quadrel::nel
