#include "quadrel/formats/bank/mask_set.hpp"

#include <charconv>
#include <map>

#include "quadrel/base/limits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/tiling/tile_set.hpp"

namespace quadrel {
namespace {

constexpr const char* kDigits = "0123456789";

std::map<int, std::vector<Path>> filesByNumber(const Path& folder) {
  std::vector<Path> files = listFolder(folder);
  std::erase_if(files, [](const Path& file) { return !isImageFile(file); });
  std::string shared = files.empty() ? "" : files[0].stem().string();
  for (const Path& file : files)
    shared.erase(std::ranges::mismatch(shared, file.stem().string()).in1, shared.end());
  const size_t prefix = shared.find_last_not_of(kDigits) + 1;

  std::map<int, std::vector<Path>> groups;
  for (const Path& file : files) {
    const std::string name = file.stem().string();
    const size_t start = std::min(name.find_first_of(kDigits, prefix), name.size());
    int number = 0;
    if (std::from_chars(name.data() + start, name.data() + name.size(), number).ec != std::errc())
      throwFileError(Cause::Malformed, file, "a mask's name needs the number of its shape");
    groups[number].push_back(file);
  }
  return groups;
}

/// A mask is its alpha if that varies, and otherwise its brightness.
GreyImage readMask(const Path& file) {
  const Image image = readImage(file);
  if (image.width != image.height || image.width < 4 || image.width > limits::kTilePixels) {
    throwFileError(Cause::Malformed, file, "a mask is square, from 4 to {} pixels; this is {}x{}",
                   limits::kTilePixels, image.width, image.height);
  }
  const bool byAlpha = std::ranges::any_of(
      image.values, [&](Rgba pixel) { return pixel.a != image.values.front().a; });
  return image.converted([&](Rgba pixel) -> uint8_t { return byAlpha ? pixel.a : pixel.g; });
}

/// One edge of one mask, read from its covered end.
struct Border {
  static constexpr int kSamples = 32;
  int quarters = 0;  ///< How many are covered. Borders with the same number meet.
  std::array<int, kSamples> levels{};
};

Border borderOf(const GreyImage& mask, Cover cover, Edge edge) {
  const bool forward = cover.covers(startOf(edge));
  const Offset from = offsetOf(forward ? startOf(edge) : endOf(edge));
  const Offset to = offsetOf(forward ? endOf(edge) : startOf(edge));
  Border border{std::popcount(cover.bits >> (4 * edge.index()) & 15U)};
  const auto along = [&](int start, int end, int step) {
    return static_cast<float>(mask.width - 1) *
           (start + (end - start) * (step + 0.5F) / Border::kSamples);
  };
  for (int step = 0; step < Border::kSamples; ++step) {
    border.levels[step] =
        static_cast<int>(mask.interpolated(along(from.x, to.x, step), along(from.y, to.y, step)));
  }
  return border;
}

/// What borders with this cover should be: clear, solid, or as most of them are.
Border usualBorder(const std::vector<Border>& borders, int quarters) {
  Border usual{quarters};
  usual.levels.fill(quarters == 4 ? 255 : 0);
  for (int step = 0; quarters % 2 == 1 && step < Border::kSamples; ++step) {
    std::vector<int> levels;
    for (const Border& border : borders) {
      if (border.quarters == quarters) levels.push_back(border.levels[step]);
    }
    std::ranges::sort(levels);
    usual.levels[step] = levels[levels.size() / 2];
  }
  return usual;
}

void checkBorders(const MaskSet& set, const std::vector<Path>& files, Notices& notices) {
  constexpr int kTolerance = 12 * Border::kSamples;
  std::vector<Border> borders;
  for (size_t index = 0; index < set.masks.size(); ++index) {
    const size_t shape =
        set.perShape ? index % kShapeCount : kBaseShapes[index % kBaseShapeCount].number;
    for (const Edge edge : Edge::all())
      borders.push_back(borderOf(set.masks[index], kShapes[shape].cover, edge));
  }
  std::map<int, Border> usual;
  for (const int quarters : {0, 1, 3, 4}) usual[quarters] = usualBorder(borders, quarters);

  for (size_t index = 0; index < files.size(); ++index) {
    std::vector<const char*> wrong;
    for (int edge = 0; edge < 4; ++edge) {
      const Border& border = borders[4 * index + edge];
      int error = 0;
      for (int step = 0; step < Border::kSamples; ++step)
        error += std::abs(border.levels[step] - usual[border.quarters].levels[step]);
      if (error > kTolerance) wrong.push_back(kEdgeNames[edge]);
    }
    if (wrong.empty() || std::ranges::find(files, files[index]) != files.begin() + index) continue;
    addFileNotice(notices, files[index], "does not match the masks that it meets, at the {}",
                  fmt::join(wrong, " and "));
  }
}

}  // namespace

MaskSet readMaskSet(const Path& folder, Notices& notices) {
  const std::map<int, std::vector<Path>> groups = filesByNumber(folder);
  if (groups.size() != kBaseShapeCount && groups.size() != kShapeCount) {
    throwFileError(Cause::Malformed, folder, "masks for {} shapes; a set has {} or {}",
                   groups.size(), kBaseShapeCount, kShapeCount);
  }
  MaskSet set{.perShape = groups.size() == kShapeCount};
  for (const auto& [number, variants] : groups) {
    set.variants =
        std::clamp(static_cast<int>(variants.size()), set.variants, TileSet::kTransitionVariants);
  }
  std::vector<Path> files;
  for (int variant = 0; variant < set.variants; ++variant) {
    for (const auto& [number, variants] : groups)
      set.masks.push_back(readMask(files.emplace_back(variants[variant % variants.size()])));
  }
  checkBorders(set, files, notices);
  return set;
}

}  // namespace quadrel
