#include "quadrel/generate/auto_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/art/noise.hpp"
#include "quadrel/base/large_vector.hpp"
#include "quadrel/base/parallel.hpp"
#include "quadrel/base/text.hpp"
#include "quadrel/tiling/bands.hpp"
#include "quadrel/world/clearance.hpp"

namespace quadrel {
namespace {

constexpr int kZoneCount = static_cast<int>(Zone::Count);

struct Wish {
  std::string_view place;
  std::array<std::string_view, 3> names;
  std::optional<Rgba> colour;  ///< Without one, only a name will do.
};

const std::array<Wish, kZoneCount> kWishes{{
    {"plains", {"grass", "meadow", "lawn"}, Rgba(90, 120, 50, 255)},
    {"steep slopes", {"rock", "cliff", "stone"}, Rgba(120, 115, 110, 255)},
    {"peaks", {"snow", "glacier", "ice"}, Rgba(240, 240, 245, 255)},
    {"lowlands", {"sand", "beach", "mud"}, Rgba(200, 180, 130, 255)},
    {"woods", {"forest", "wood", "leaves"}},
    {"uplands", {"meadow", "heath", "moss"}},
    {"sheltered floors", {"gravel", "soil", "dirt"}},
}};

/// The lowest altitude and the highest.
glm::vec2 altitudesOf(const World& world) {
  if (world.geometry.heights.empty()) {
    const Bounds bounds = roughBounds(world.surface, world.geometry);
    return world.geometry.isPlanet() ? glm::vec2(0) : glm::vec2(bounds.low.z, bounds.high.z);
  }
  const auto [low, high] = world.geometry.findHeightRange();
  return {low, high};
}

/// `at` is in cells and not negative, and `slope` is a gradient.
Zone zoneByRules(const GroundRules& rules, glm::vec2 range, uint32_t seed, glm::ivec2 at,
                 float altitude, float slope) {
  using enum Zone;
  const auto levelOf = [&](float metres) {
    return (metres - range.x) / std::max(range.y - range.x, 1e-6F);
  };
  const auto lineOf = [&](float part, std::optional<float> metres) {
    return metres ? levelOf(*metres) : part;
  };
  const float steep = std::tan(glm::radians(std::clamp(rules.rockSlope, 0.F, 89.9F)));
  const float broad = sampleValueNoise(hashOf(seed, 23), at, 23);
  const float fine = sampleValueNoise(hashOf(seed, 5), at, 5);
  const float wander = rules.raggedness * (broad + fine / 2);
  const float level = levelOf(altitude);
  // A line that is given in metres wanders as far however deep the lowest ground lies.
  const float shore = rules.shoreMetres ? levelOf(altitude + wander) : level * (1 + 0.3F * wander);
  if (slope * (1 + 0.2F * wander) > steep) return Steep;
  if (level * (1 + 0.1F * wander) > lineOf(rules.snowLine, rules.snowMetres)) return Peak;
  if (shore < lineOf(rules.shoreLine, rules.shoreMetres)) return Shore;
  if (level * (1 - 0.3F * wander) > lineOf(rules.treeLine, rules.treeMetres)) return Upland;
  return slope / steep + 0.35F * broad + 0.1F * fine > 0.6F ? Woods : Plain;
}

}  // namespace

ZoneMaterials::ZoneMaterials(const std::vector<Material>& materials) : materials_(materials) {
  const auto take = [&](int zone, const auto& cost) {
    int least = INT32_MAX;
    for (int index = 0; index < std::ssize(materials); ++index) {
      const int price = cost(materials[index]);
      if (price >= least || std::ranges::count(chosen_, index) > 0) continue;
      least = price;
      chosen_[zone] = index;
    }
  };
  for (int zone = 0; zone < kZoneCount; ++zone) {
    take(zone, [&](const Material& material) {
      for (int rank = 0; rank < std::ssize(kWishes[zone].names); ++rank) {
        if (lowerCase(material.name).find(kWishes[zone].names[rank]) != std::string::npos)
          return rank;
      }
      return INT32_MAX;
    });
  }
  for (int zone = 0; zone < kZoneCount; ++zone) {
    if (chosen_[zone] || !kWishes[zone].colour) continue;
    take(zone, [&](const Material& material) {
      return colourDistance(material.mapColour, *kWishes[zone].colour);
    });
  }
  if (!chosen_[0]) chosen_[0] = 0;
}

std::string ZoneMaterials::summary(const std::function<bool(Zone)>& isUsed) const {
  std::vector<std::string> parts;
  for (int zone = 0; zone < kZoneCount; ++zone) {
    if (chosen_[zone] && isUsed(static_cast<Zone>(zone)))
      parts.push_back(
          fmt::format("{} on {}", materials_[*chosen_[zone]].name, kWishes[zone].place));
  }
  return fmt::format("ground from height and slope: {}", fmt::join(parts, ", "));
}

CornerField groundByRules(const World& world, const GroundRules& rules, Notices& notices) {
  using enum Zone;
  const ZoneMaterials chosen(world.art.bank->materials);
  notices.push_back(chosen.summary([](Zone zone) { return zone != Sheltered; }));

  const PointChannel<float>& heights = world.geometry.heights;
  const glm::vec2 range = altitudesOf(world);
  const PatchSize size = world.surface.patch(0);
  const auto heightAt = [&](int x, int y) {
    return heights.get({0, std::clamp(x, 0, size.width), std::clamp(y, 0, size.height)});
  };
  const auto zoneAt = [&](int x, int y) {
    if (range.x == range.y) return Plain;
    // Measured over four cells, so that single steps in the map do not become rock.
    const float slope = glm::length(glm::vec2(heightAt(x + 2, y) - heightAt(x - 2, y),
                                              heightAt(x, y + 2) - heightAt(x, y - 2))) /
                        (4 * world.geometry.cellSize);
    return zoneByRules(rules, range, world.seed, {x, y}, heightAt(x, y), slope);
  };
  CornerField corners(heights.size());
  parallelFor(size.height + 1, [&](int y) {
    Corner* row = &corners[world.surface.pointIndexOf({0, 0, y})];
    for (int x = 0; x <= size.width; ++x) row[x] = Corner(chosen[zoneAt(x, y)]);
  });
  return corners;
}

GroundRules rulesSuiting(const World& world, GroundRules rules) {
  constexpr float kLowestSnow = 150;  // Metres over the foot of the land.
  const glm::vec2 range = altitudesOf(world);
  const float foot = world.seaLevel.value_or(range.x);
  const float rise = std::max(range.y - foot, kLowestSnow / rules.snowLine);
  rules.shoreMetres = rules.shoreMetres.value_or(world.seaLevel ? foot + 1 : std::floor(foot) - 50);
  rules.treeMetres = rules.treeMetres.value_or(std::round(foot + rules.treeLine * rise));
  rules.snowMetres = rules.snowMetres.value_or(std::round(foot + rules.snowLine * rise));
  return rules;
}

RulePainter::RulePainter(const World& world, const GroundRules& rules, bool everything)
    : world_(world),
      rules_(rules),
      everything_(everything),
      range_(altitudesOf(world)),
      chosen_(world.art.bank->materials),
      roadMaterials_{findMaterial(*world.art.bank, "Road"),
                     findMaterial(*world.art.bank, "Paving")} {}

void RulePainter::sort(CellRef cell, Groups& groups) const {
  const Cell& ground = world_.cellAt(cell);
  const auto isRoad = [&](Layer layer) {
    return layer && std::ranges::count(roadMaterials_,
                                       std::optional<int>(world_.tiles()[layer].material)) > 0;
  };
  if (ground.empty() || clearancesOf(ground) != 0 || std::ranges::any_of(ground.layers, isRoad))
    return;

  const Geometry& geometry = world_.geometry;
  const glm::vec2 middle = glm::vec2(cell.x, cell.y) + 0.5F;
  const glm::vec3 position = world_.centreOf(cell);
  const glm::vec2 place =
      geometry.isPlane() ? middle : glm::abs(glm::vec2(position) + position.z) / geometry.cellSize;
  const float altitude = geometry.altitudeOf(position);
  const float slope = std::tan(glm::radians(std::min(slopeOf(world_, cell), 89.95F)));
  Zone zone = zoneByRules(rules_, range_, world_.seed, place, altitude, slope);
  if (zone != Zone::Steep && world_.water.at({cell.x, cell.y}) != kNoWater) zone = Zone::Shore;
  // A bank with nothing for a zone gives it the material of the plains, which is no rule.
  if (!everything_ && (zone > Zone::Shore || chosen_[zone] == chosen_[Zone::Plain])) return;
  // Each cell keeps its rotation, so the turns of a curved world stay where they are.
  if (!touchesLock(world_, cell))
    groups[chosen_[zone]].push_back({cell, ground.layers[0].rotation()});
}

// Higher materials come later, so they win the corners that cells share.
std::optional<Refusal> RulePainter::paint(Editor& editor, Groups groups,
                                          const Progress& progress) const {
  return editor.runTransaction([&]() -> std::optional<Refusal> {
    for (int material = 0; material < std::ssize(groups); ++material) {
      std::erase_if(groups[material], [&](const Target& target) {
        const Cell& cell = world_.cellAt(target.cell);
        return cell.layerCount() == 1 && world_.tiles()[cell.layers[0]].material == material;
      });
      if (groups[material].empty()) continue;
      if (const auto refusal = editor.paint(groups[material], {Corner(material)}, progress))
        return refusal;
    }
    return std::nullopt;
  });
}

std::optional<Refusal> RulePainter::paint(Editor& editor, std::span<const Target> targets,
                                          const Progress& progress) const {
  Groups groups(world_.tiles().materialCount());
  for (const Target& target : targets) sort(target.cell, groups);
  return paint(editor, std::move(groups), progress);
}

std::optional<Refusal> RulePainter::paintEverywhere(Editor& editor,
                                                    const Progress& progress) const {
  editor.endStroke();
  const std::vector<CellRect> bands = world_.surface.bands();
  Groups groups(world_.tiles().materialCount());
  std::vector<Groups> parts(bands.size(), groups);
  const auto read = [&](int band) {
    forEachCell(bands[band], [&](CellRef cell) { sort(cell, parts[band]); });
  };
  forEachBand(bands, progress, "Reading the slopes", read, size_t{1} << 22);
  for (size_t material = 0; material < groups.size(); ++material) {
    size_t count = 0;
    for (const Groups& part : parts) count += part[material].size();
    reserveLarge(groups[material], count);
    for (Groups& part : parts)
      std::ranges::copy(std::exchange(part[material], {}), std::back_inserter(groups[material]));
  }
  const std::optional<Refusal> refusal = paint(editor, std::move(groups), progress);
  editor.endStroke();
  return refusal;
}

void applyGroundRules(const World& world, Editor& editor, const GroundRules& requestedRules,
                      RuleScope scope, Notices& notices, const Progress& progress) {
  const GroundRules rules = rulesSuiting(world, requestedRules);
  notices.push_back(fmt::format("using --rock-slope {:.4g} --snow-line {:.4g} --shore-line {:.4g}",
                                rules.rockSlope, *rules.snowMetres, *rules.shoreMetres));
  if (const auto refusal =
          RulePainter(world, rules, scope == RuleScope::All).paintEverywhere(editor, progress)) {
    throw Error(Cause::Unsupported,
                fmt::format("--apply-rules was refused at cell ({}, {}), because {}",
                            refusal->cell.x, refusal->cell.y, describe(refusal->reason)));
  }
}

}  // namespace quadrel
