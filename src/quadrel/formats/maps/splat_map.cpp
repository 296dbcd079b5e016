#include <set>

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/maps/map_file.hpp"

namespace quadrel {
namespace {

/// Filtering and rounding leave real sums from about 200 up to this.
constexpr int kHeaviest = 275;
constexpr int kFarTooHeavy = 400;
constexpr size_t kManyBlends = 32;

bool isOpaque(const Image& picture) {
  return std::ranges::all_of(picture.values, [](Rgba pixel) { return pixel.a == 255; });
}

/// Whether the name has the word "splat", or ends with "control" or "weights". In "control-room",
/// "control" only qualifies another word.
bool isNamedAsWeights(const Path& path) {
  std::vector<std::string> words = splitFileNameWords(path);
  std::erase(words, "map");
  return std::ranges::count(words, "splat") > 0 ||
         (!words.empty() &&
          (words.back() == "control" || words.back() == "weight" || words.back() == "weights"));
}

}  // namespace

bool isSplatMap(const Path& path, const Image& image, Notices* warnings) {
  const bool opaque = isOpaque(image);
  const size_t count = image.values.size();
  size_t misfits = 0;
  size_t overloaded = 0;
  size_t blends = 0;
  size_t hidden = 0;
  size_t darkGreys = 0;
  std::set<int> blendColours;
  for (const Rgba pixel : image.values) {
    const int colour = pixel.r + pixel.g + pixel.b;
    const int sum = opaque ? colour : colour + pixel.a;
    misfits += sum > kHeaviest || (opaque && sum < 195) ? 1 : 0;
    overloaded += sum > kFarTooHeavy ? 1 : 0;
    hidden += pixel.a < 128 && colour > 0 ? 1 : 0;
    darkGreys += pixel.r == pixel.g && pixel.g == pixel.b && pixel.r < 64 ? 1 : 0;
    if (std::max({pixel.r, pixel.g, pixel.b}) == colour) continue;
    ++blends;
    if (blendColours.size() < kManyBlends)
      blendColours.insert(pixel.r << 16 | pixel.g << 8 | pixel.b);
  }
  if (opaque && darkGreys == count) return false;  // They are indices.
  if (isNamedAsWeights(path)) {
    if (overloaded <= count / 10) return true;
    if (warnings != nullptr) {
      addFileNotice(
          *warnings, path,
          "its channels add up to far more than one, so it holds colours and not weights");
    }
  }
  const bool fits = misfits <= count / 50;
  if (!opaque) {
    // A picture that is all clear has no colours to show.
    return hidden > 0 &&
           (fits || std::ranges::all_of(image.values, [](Rgba pixel) { return pixel.a == 0; }));
  }
  // Weights fade widely into one another, and somewhere one is alone. Flat colours blend only at
  // their edges.
  return fits && blendColours.size() == kManyBlends && blends > count / 4 && blends < count;
}

bool formOneSplatSet(std::span<const Path> paths) {
  Grid<int> sums;
  for (const Path& path : paths) {
    const Image image = readDataImage(path);
    if (sums.empty()) sums = Grid<int>(image.width, image.height);
    if (image.width != sums.width || image.height != sums.height) return false;
    const bool hasAlphaWeights = !isOpaque(image);
    for (size_t index = 0; index < image.values.size(); ++index) {
      const Rgba pixel = image.values[index];
      sums.values[index] += pixel.r + pixel.g + pixel.b + (hasAlphaWeights ? pixel.a : 0);
    }
  }
  return std::ranges::count_if(sums.values, [](int sum) { return sum > kFarTooHeavy; }) <=
         std::ssize(sums.values) / 10;
}

GreyImage readSplatMaps(std::span<const Path> paths, int materials, Notices& notices) {
  struct Tally {
    uint16_t sum = 0;
    uint8_t weight = 0;
    uint8_t material = 0;
  };
  Grid<Tally> tallies;
  for (int first = 0; const Path& path : paths) {
    const Image picture = readDataImage(path);
    if (first == 0) tallies = Grid<Tally>(picture.width, picture.height);
    if (picture.width != tallies.width || picture.height != tallies.height) {
      throwFileError(Cause::Malformed, path, "{}x{} pixels, but {} has {}x{}", picture.width,
                     picture.height, paths[0].string(), tallies.width, tallies.height);
    }
    // Alpha that is full everywhere was not painted.
    const int channels = isOpaque(picture) ? 3 : 4;
    for (size_t i = 0; i < picture.values.size(); ++i) {
      Tally& tally = tallies.values[i];
      for (int channel = 0; channel < channels; ++channel) {
        const uint8_t weight = picture.values[i][channel];
        tally.sum += weight;
        if (weight > tally.weight)
          tally = {tally.sum, weight, static_cast<uint8_t>(first + channel)};
      }
    }
    addFileNotice(notices, path, "a splat map, with the weights of materials {} to {}", first,
                  first + channels - 1);
    first += 4;
  }

  const auto placeOf = [&](auto found) {
    const auto index = found - tallies.values.begin();
    return fmt::format("{},{}", index % tallies.width, index / tallies.width);
  };
  const auto isLight = [](const Tally& tally) { return tally.sum < 128; };
  if (std::ranges::count_if(tallies.values, isLight) > std::ssize(tallies.values) / 100) {
    throwFileError(Cause::Malformed, paths.back(),
                   "most of the weight is missing at pixel {} and others; give each "
                   "splat map, in order, with a --ground of its own, or rename a map of colours",
                   placeOf(std::ranges::find_if(tallies.values, isLight)));
  }
  const auto last = std::ranges::max_element(tallies.values, {}, &Tally::material);
  if (last->material >= materials) {
    throwFileError(Cause::Malformed, paths[last->material / 4],
                   "material {} is the strongest at pixel {}, and the bank has only 0 to {}",
                   last->material, placeOf(last), materials - 1);
  }
  return tallies.converted([](const Tally& tally) { return tally.material; });
}

}  // namespace quadrel
