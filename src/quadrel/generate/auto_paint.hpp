// Ground from height and slope: for a height map or a mesh that comes without any, or after
// sculpting.
#pragma once

#include <functional>
#include <optional>

#include "quadrel/base/notices.hpp"
#include "quadrel/world/editor.hpp"

namespace quadrel {

/// Lines run from 0 at the map's lowest point to 1 at its highest.
struct GroundRules {
  float shoreLine = 0.07F;  ///< Sand lies below.
  float treeLine = 0.45F;   ///< Woods grow below.
  float snowLine = 0.8F;    ///< Snow lies above.
  float rockSlope = 27;     ///< Steeper ground is bare. In degrees, from 0 to 90.
  float raggedness = 0.5F;  ///< How far the lines wander, from 0 to 1.

  // The same three lines as altitudes, which are used instead where they are given.
  std::optional<float> shoreMetres{};
  std::optional<float> treeMetres{};
  std::optional<float> snowMetres{};

  bool operator==(const GroundRules&) const = default;
};

/// Kinds of ground, in the order in which they choose materials.
enum class Zone : uint8_t { Plain, Steep, Peak, Shore, Woods, Upland, Sheltered, Count };

/// Each kind of ground takes the material whose name suits it, or else the nearest in colour, or
/// else that of the plains.
class ZoneMaterials {
 public:
  /// The materials must outlive it.
  explicit ZoneMaterials(const std::vector<Material>& materials);

  int operator[](Zone zone) const {
    return chosen_[static_cast<size_t>(zone)].value_or(*chosen_[0]);
  }
  /// Tells the user of the choices for the zones that `isUsed`.
  std::string summary(const std::function<bool(Zone)>& isUsed) const;

 private:
  const std::vector<Material>& materials_;
  std::array<std::optional<int>, static_cast<size_t>(Zone::Count)> chosen_;
};

/// The corners of a flat world that has heights.
CornerField groundByRules(const World& world, const GroundRules& rules, Notices& notices);

/// `rules` with an altitude for each line, to suit a world that may be a level and not a mountain
/// range: sand lies only by water, and low hills have neither a tree line nor snow.
GroundRules rulesSuiting(const World& world, GroundRules rules);

/// Paints by the rules, on any world. It skips empty cells, locks and roads: cells that have a
/// clearance, or the bank's Road or Paving. A call that is refused or cancelled changes nothing.
class RulePainter {
 public:
  /// It lays only rock, snow and sand, or with `everything` grass and woods between them too.
  RulePainter(const World& world, const GroundRules& rules, bool everything);

  /// Adds to the editor's stroke.
  std::optional<Refusal> paint(Editor& editor, std::span<const Target> targets,
                               const Progress& progress = {}) const;
  /// A stroke of its own.
  std::optional<Refusal> paintEverywhere(Editor& editor, const Progress& progress = {}) const;

 private:
  using Groups = std::vector<std::vector<Target>>;  ///< For each material.
  void sort(CellRef cell, Groups& groups) const;
  std::optional<Refusal> paint(Editor& editor, Groups groups, const Progress& progress) const;

  const World& world_;
  GroundRules rules_;
  bool everything_;
  glm::vec2 range_;
  ZoneMaterials chosen_;
  std::array<std::optional<int>, 2> roadMaterials_;
};

/// What the rules lay on a saved world: rock, snow and sand, or grass and woods too.
enum class RuleScope : uint8_t { Bare, All };

/// Paints all of `world` as one stroke of `editor`, and adds the values used to `notices`. Throws
/// if the edit is refused.
void applyGroundRules(const World& world, Editor& editor, const GroundRules& requestedRules,
                      RuleScope scope, Notices& notices, const Progress& progress);

}  // namespace quadrel
