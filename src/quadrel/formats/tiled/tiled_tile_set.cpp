#include "quadrel/formats/tiled/tiled_tile_set.hpp"

#include <pugixml.hpp>

#include <atomic>
#include <cmath>
#include <mutex>
#include <sstream>
#include <thread>

#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "quadrel/formats/maps/map_file.hpp"

namespace quadrel {
namespace {

/// Counts the work of several threads. Only the thread that made it talks to the listener.
class SharedProgress {
 public:
  SharedProgress(const Progress& progress, std::string_view stage, int total)
      : progress_(progress), stage_(stage), total_(std::max(total, 1)) {}

  /// Once the listener has cancelled, it throws on every thread.
  void advance(int steps) {
    const float fraction = static_cast<float>(done_ += steps) / static_cast<float>(total_);
    if (cancelled_) throw Error(Cause::Cancelled, "cancelled");
    if (std::this_thread::get_id() != owner_) return;
    try {
      progress_.report(stage_, fraction);
    } catch (...) {
      cancelled_ = true;
      throw;
    }
  }

 private:
  const Progress& progress_;
  std::string_view stage_;
  int total_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<int> done_ = 0;
  std::atomic<bool> cancelled_ = false;
};

/// XML 1.0 cannot hold control characters, even escaped.
std::string withoutControls(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return letter < ' '; });
  return text;
}

using Slots = std::span<const TilePage::Slot>;

/// The colours of a tile's sides and corners, clockwise from the top.
///
/// Godot takes a tile's terrain from the last of these that is not 0, so a blob's outside is 0.
/// Tiled drops a tile that is 0 all round, so the lone tile has the second colour to itself.
std::array<int, 8> wangIdOf(TileRun::Terrain terrain, int number) {
  if (terrain == TileRun::Terrain::Corners) {
    const auto corner = [&](int cell) { return 2 - (number >> cell & 1); };
    return {0, corner(1), 0, corner(3), 0, corner(2), 0, corner(0)};
  }
  std::array<int, 8> colours{};
  for (int i = 0; i < 8; ++i) colours[i] = number == 0 ? 2 : number >> (i + 1) % 8 & 1;
  return colours;
}

/// `slots` are of one run, and start at tile `first`. Tiled drops every tile of a Wang set whose
/// colours come last, and a colour without a probability is never chosen.
void addWangSet(pugi::xml_node sets, Slots slots, int first) {
  const TileRun& run = *slots.front().run;
  const bool byCorners = run.terrain == TileRun::Terrain::Corners;
  const auto numberOf = [&](TilePage::Slot slot) { return run.numbers[slot.index]; };
  const auto tileFor = [&](int number) {
    const auto found = std::ranges::find(slots, number, numberOf);
    return found == slots.end() ? -1 : first + static_cast<int>(found - slots.begin());
  };
  const int full = byCorners ? 15 : UINT8_MAX;
  const Image inner = run.draw(full, 0);
  pugi::xml_node set = sets.append_child("wangset");
  const std::string name = withoutControls(run.name);
  set.append_attribute("name") = name.c_str();
  set.append_attribute("type") = byCorners ? "corner" : "mixed";
  set.append_attribute("tile") = tileFor(full);
  const auto addColour = [&](const std::string& label, Rgba rgb, int tile) {
    pugi::xml_node colour = set.append_child("wangcolor");
    colour.append_attribute("name") = label.c_str();
    colour.append_attribute("color") =
        fmt::format("#{:02x}{:02x}{:02x}", rgb.r, rgb.g, rgb.b).c_str();
    colour.append_attribute("tile") = tile;
    colour.append_attribute("probability") = 1;
  };
  addColour(name, mapColourOf({.quarterSize = inner.width, .palette = {}, .frames = {inner}}),
            tileFor(full));
  addColour(byCorners ? "outside" : name + " alone", Rgba(64), tileFor(0));
  for (int id = first; const TilePage::Slot slot : slots) {
    if (numberOf(slot) >= 0) {
      pugi::xml_node tile = set.append_child("wangtile");
      tile.append_attribute("tileid") = id;
      tile.append_attribute("wangid") =
          fmt::format("{}", fmt::join(wangIdOf(run.terrain, numberOf(slot)), ",")).c_str();
    }
    ++id;
  }
}

void addWangSets(pugi::xml_node root, Slots slots) {
  pugi::xml_node sets;
  for (auto first = slots.begin(); first != slots.end();) {
    const auto end = std::find_if(first, slots.end(),
                                  [&](TilePage::Slot slot) { return slot.run != first->run; });
    if (first->run->terrain != TileRun::Terrain::None) {
      if (!sets) sets = root.append_child("wangsets");
      addWangSet(sets, {first, end}, static_cast<int>(first - slots.begin()));
    }
    first = end;
  }
}

/// For each tile of the picture, its number in its run and its frame.
struct Placed {
  const TileRun* run = nullptr;
  int number = 0;
  int frame = 0;
};

/// Also writes the animations.
std::vector<Placed> placeFrames(pugi::xml_node root, const TilePage& page) {
  std::vector<Placed> placed(static_cast<size_t>(page.columns) * page.rows);
  for (int id = 0; id < std::ssize(page.slots); ++id) {
    const TileRun& run = *page.slots[id].run;
    const int number = run.numbers[page.slots[id].index];
    if (number == WholeTileLayout::kUnused) continue;
    pugi::xml_node animation;
    if (run.frames > 1) {
      pugi::xml_node tile = root.append_child("tile");
      tile.append_attribute("id") = id;
      animation = tile.append_child("animation");
    }
    for (int step = 0; step < run.frames; ++step) {
      const int place = id + step * page.stride * page.columns;
      placed[place] = {&run, number, step};
      if (!animation) continue;
      pugi::xml_node frame = animation.append_child("frame");
      frame.append_attribute("tileid") = place;
      frame.append_attribute("duration") = std::lround(1000 / std::max(run.framesPerSecond, 0.01F));
    }
  }
  return placed;
}

void writePicture(AtomicFile& file, const TilePage& page, std::span<const Placed> placed,
                  SharedProgress& progress) {
  constexpr int kStripPixels = 1 << 20;
  const int pitch = page.pitch();
  const int width = page.columns * pitch;
  const auto stripAt = [&](int top) {
    const int row = top / pitch;
    const int rows = std::clamp(kStripPixels / (width * pitch), 1, page.rows - row);
    progress.advance(rows);
    Image strip(width, rows * pitch, Rgba(0));
    parallelFor(rows * page.columns, [&](int index) {
      const auto [run, number, frame] = placed[row * page.columns + index];
      if (run == nullptr) return;
      strip.pasteExtruded(run->draw(number, frame), index % page.columns * pitch,
                          index / page.columns * pitch, page.border);
    });
    return strip;
  };
  writePng(file, width, page.rows * pitch, stripAt, false);
}

void writeTileSet(const TilePage& page, AtomicFile& file, AtomicFile& picture,
                  SharedProgress& progress) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("tileset");
  root.append_attribute("version") = "1.8";
  root.append_attribute("name") = withoutControls(file.path().stem().string()).c_str();
  for (const auto& [name, value] : {std::pair{"tilewidth", page.tileSize},
                                    {"tileheight", page.tileSize},
                                    {"spacing", 2 * page.border},
                                    {"margin", page.border},
                                    {"tilecount", page.columns * page.rows},
                                    {"columns", page.columns}})
    root.append_attribute(name) = value;
  pugi::xml_node image = root.append_child("image");
  image.append_attribute("source") = picture.path().filename().string().c_str();
  image.append_attribute("width") = page.columns * page.pitch();
  image.append_attribute("height") = page.rows * page.pitch();
  writePicture(picture, page, placeFrames(root, page), progress);
  addWangSets(root, page.slots);
  saveXml(document, file);
  picture.close();
  file.close();
}

}  // namespace

void saveXml(const pugi::xml_document& document, AtomicFile& file) {
  std::ostringstream text;
  document.save(text, " ");
  file.write(text.view());
}

int tsxTileOf(OverlayCell cell) {
  return (cell.kind - 1) * kTilesPerKind + kBlobTiles.numberOf[cell.neighbours];
}

Path pathOfPage(const Path& path, size_t page) {
  if (page == 0) return path;
  return path.parent_path() / fmt::format("{}-part-{}.tsx", path.stem().string(), page + 1);
}

Notices writeTsx(const Autotiles& kinds, const Path& path, int tileSize, const Progress& progress) {
  if (kinds.empty()) throw fileError(Cause::Unsupported, path, "there are no autotiles to write");
  std::vector<int> sizes;
  for (const Autotile& kind : kinds) sizes.push_back(2 * kind.quarterSize);
  if (tileSize == 0) tileSize = commonTileSize(sizes, std::ranges::max(sizes));
  std::vector<TileRun> runs;
  for (int number = 1; number <= std::ssize(kinds); ++number) {
    if (kinds[number - 1].outsideOf == 0)
      runs.push_back(runOfKind(kinds, number, outsideOfKind(kinds, number) != nullptr, tileSize));
  }
  return writeTilePages(packTiles(runs, tileSize, path), path, progress);
}

Notices writeTilePages(std::span<const TilePage> pages, const Path& path, const Progress& progress,
                       Notices notices) {
  ExportTransaction transaction(folderOf(path));
  std::vector<TileSetFile> sets;
  for (size_t page = 0; page < pages.size(); ++page) {
    const Path part = pathOfPage(path, page);
    sets.push_back({pages[page], part});
    if (page == 0) continue;
    addFileNotice(notices, part, "holds the tiles from {} on, to keep pictures within {} pixels",
                  pages[page].slots.front().run->name, kLargestTileSetSide);
  }
  addTileSets(transaction, sets, progress);
  return transaction.commit(notices);
}

void addTileSets(ExportTransaction& transaction, std::span<const TileSetFile> sets,
                 const Progress& progress) {
  int rows = 0;
  for (const TileSetFile& set : sets) rows += set.page.rows;
  SharedProgress shared(progress, "Writing tile sets", rows);
  std::mutex mutex;
  size_t next = 0;
  parallelFor(static_cast<int>(sets.size()), [&](int /*item*/) {
    // In order, since the first file is the last to be committed.
    std::unique_lock lock(mutex);
    const TileSetFile& set = sets[next++];
    AtomicFile& file = transaction.addFile(set.path);
    AtomicFile& picture =
        transaction.addFile(set.path.parent_path() / (set.path.stem().string() + "-tiles.png"));
    lock.unlock();
    writeTileSet(set.page, file, picture, shared);
  });
  shared.advance(0);
}

}  // namespace quadrel
