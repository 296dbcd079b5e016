// Builds a world from what a user names: a preset, a saved world, a NeL folder, or maps and art.
#pragma once

#include <optional>
#include <vector>

#include "quadrel/formats/built_in.hpp"
#include "quadrel/formats/heights/height_map.hpp"
#include "quadrel/formats/sheet/sheet.hpp"
#include "quadrel/generate/auto_paint.hpp"
#include "quadrel/world/loaded.hpp"
#include "quadrel/world/presets.hpp"

namespace quadrel {

/// The axis of a mesh file that points up.
enum class UpAxis : uint8_t { Y, Z };

/// Empty paths are absent.
struct Source {
  Path document;         ///< A `.quadrel` file, an exported terrain, or a NeL landscape's folder.
  PresetOptions preset;  ///< Used when there is no document and no map. Its seed serves maps too.
  Path bank;
  std::optional<int> tileSize;         ///< Pixels a cell, for `bank`.
  std::optional<float> textureMetres;  ///< For every material; see `Material::metres`.
  std::vector<Path> ground;            ///< One map, or any number of splat maps.
  Path height;
  /// For `height`. Without the constructor call, GCC 12 warns about it in designated initializers.
  HeightFileOptions raw = HeightFileOptions();
  GroundRules rules;  ///< For a `height` without a `ground`, and for `applyRules`.
  /// Metres from black to white, or for a file in metres from its lowest sample to its highest.
  /// Where neither this, the cell size nor the file says, slopes are made natural.
  std::optional<float> heightScale;
  std::optional<float> cellSize;    ///< Metres.
  Path surface;                     ///< A mesh. With a `document`, it takes that world's painting.
  std::optional<float> sharpAngle;  ///< For a `surface`; see `MeshOptions`.
  std::vector<Path> autotiles;
  std::optional<SheetLayout> layout;
  SheetGaps gaps;
  /// Each is "A,B,...", for kinds that all join, or "A:B,...", where only A loses its edge. A kind
  /// is given by its number or its name.
  std::vector<std::string> joins;
  std::vector<Path> overlays;
  bool repair = false;
  std::string baseMaterial;  ///< Names the blank preset's material, as `materialNamed` takes it.
  std::optional<RuleScope>
      applyRules;  ///< For a `document`, which also takes a `bank` and a `height`.

  std::optional<UpAxis> upAxis;  ///< For a `surface`.

  bool hasMaps() const { return !ground.empty() || !height.empty() || !overlays.empty(); }
  bool isPreset() const { return document.empty() && surface.empty() && !hasMaps(); }
  bool revisesDocument() const {
    return !document.empty() && !isFolder(document) &&
           (!bank.empty() || !height.empty() || applyRules);
  }
  bool usesRules() const { return document.empty() && !height.empty() && ground.empty(); }
};

/// Parts of the source that do not apply, such as a preset beside a document, are ignored.
Loaded loadSource(const Source& source, BuiltInArt& builtIn, const Progress& progress = {});

/// The source's bank, or else the built-in one for its preset.
std::shared_ptr<const Bank> loadBank(const Source& source, BuiltInArt& builtIn, Notices& notices);

/// The source's bank, at a natural scale if the world's cells are wide.
std::shared_ptr<const Bank> loadScaledBank(const World& world, const Source& source,
                                           BuiltInArt& builtIn, Notices& notices);

/// The world's art merged with the source's bank. A notice lists the replaced and added materials.
Art loadMergedArt(const World& world, const Source& source, BuiltInArt& builtIn, Notices& notices);

/// The kinds of the source's sheets in order, or else the built-in ones.
std::shared_ptr<const Autotiles> loadAutotiles(const Source& source, BuiltInArt& builtIn,
                                               Notices& notices);

}  // namespace quadrel
