#include <fmt/format.h>

#include <set>

#include "quadrel/art/noise.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/base/text.hpp"
#include "quadrel/generate/auto_paint.hpp"
#include "quadrel/mesh/mesh_stages.hpp"

namespace quadrel {
namespace {

/// In lower case, with a space before and after each word. A capital may start one.
std::string spacedWords(std::string_view name, bool withNumbers) {
  std::string words = " ";
  const auto kindOf = [&](char letter) {
    const auto code = static_cast<unsigned char>(letter);
    return std::isdigit(code) != 0 ? (withNumbers ? 2 : 0) : std::isalpha(code) != 0 || code > 127;
  };
  for (size_t i = 0; i < name.size(); ++i) {
    const bool capital = i > 0 && name[i] >= 'A' && name[i] <= 'Z' && name[i - 1] >= 'a';
    if (words.back() != ' ' && (capital || kindOf(name[i]) != kindOf(name[i - 1]))) words += ' ';
    if (kindOf(name[i]) != 0) words += name[i];
  }
  return lowerCase(words.back() == ' ' ? words : words + ' ');
}

/// Decides what kind of ground each point is.
class Zones {
 public:
  Zones(const World& world, const SurfacePoints& points)
      : points_(points),
        cellSize_(world.geometry.cellSize),
        headroom_(points.headroom(cellSize_)),
        edgeNoise_(
            Noise{hashOf(world.seed, 1), 7 * cellSize_}({points.positions, std::identity()})) {
    // A wide, level floor is a plain, however low it lies.
    const float shore = points.bounds.low.z + GroundRules().shoreLine * height();
    size_t level = 0;
    size_t low = 0;
    for (size_t i = 0; i < points.positions.size(); ++i) {
      if (points.axes[i].normal().z < kSteep) continue;
      ++level;
      low += points.positions[i].z <= shore ? 1 : 0;
    }
    hasShore_ = 8 * low < level;
  }

  Zone at(size_t point) const {
    constexpr float kLowestPeak = 300;  // Metres over the foot.
    const glm::vec3 position = points_.positions[point] - points_.bounds.low;
    const float wander = edgeNoise_[point];
    if (points_.axes[point].normal().z + 0.07F * wander < kSteep) return Zone::Steep;
    if (headroom_[point] > 4 * cellSize_) return Zone::Sheltered;
    const GroundRules rules;
    if (position.z * (1 + 0.05F * wander) > std::max(rules.snowLine * height(), kLowestPeak))
      return Zone::Peak;
    return hasShore_ && position.z * (1 + 0.2F * wander) < rules.shoreLine * height() ? Zone::Shore
                                                                                      : Zone::Plain;
  }

 private:
  static constexpr float kSteep = 0.72F;  ///< The cosine of a slope that is bare.

  float height() const { return points_.bounds.high.z - points_.bounds.low.z; }

  const SurfacePoints& points_;
  float cellSize_;
  std::vector<float> headroom_;
  std::vector<float> edgeNoise_;
  bool hasShore_ = false;
};

}  // namespace

std::optional<int> findMaterialByName(std::string_view name, const Bank& bank) {
  for (const bool withNumbers : {true, false}) {
    // The earliest match leads, and then the longest.
    const std::string words = spacedWords(name, withNumbers);
    std::optional<int> best;
    std::pair<size_t, ptrdiff_t> bestRank(std::string::npos, 0);
    for (int index = 0; index < std::ssize(bank.materials); ++index) {
      const std::string own = spacedWords(bank.materials[index].name, withNumbers);
      const std::pair rank(words.find(own), -std::ssize(own));
      if (own == " " || rank.first == std::string::npos || rank >= bestRank) continue;
      bestRank = rank;
      best = index;
    }
    if (best) return best;
  }
  return std::nullopt;
}

void assignMaterials(const World& world, const SurfacePoints& points,
                     std::span<const std::string> names, std::span<const int> materials,
                     std::span<Corner> corners, Notices& notices) {
  const Bank& bank = *world.art.bank;
  std::vector<std::optional<int>> named(names.size());
  std::vector<std::string> matches;
  const std::set<int> used(materials.begin(), materials.end());
  for (const int material : used) {
    named[material] = findMaterialByName(names[material], bank);
    if (named[material]) {
      matches.push_back(
          fmt::format("{} for \"{}\"", bank.materials[*named[material]].name, names[material]));
    }
  }
  if (!matches.empty())
    notices.push_back(
        fmt::format("ground from the mesh's materials: {}", fmt::join(matches, ", ")));

  const ZoneMaterials chosen(bank.materials);
  const Zones zones(world, points);
  std::vector<Zone> laid(corners.size(), Zone::Count);
  parallelRanges(static_cast<int>(corners.size()), 4096, [&](int first, int end) {
    for (int point = first; point < end; ++point) {
      const std::optional<int> own = named[materials[world.surface.pointAt(point).patch]];
      if (!own) laid[point] = zones.at(point);
      corners[point] = Corner(own ? *own : chosen[laid[point]], corners[point].rotation());
    }
  });
  if (matches.size() < used.size())
    notices.push_back(
        chosen.summary([&](Zone zone) { return std::ranges::count(laid, zone) > 0; }));
}

}  // namespace quadrel
