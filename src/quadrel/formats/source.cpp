#include "quadrel/formats/source.hpp"

#include "quadrel/art/bank_edits.hpp"
#include "quadrel/art/texture_scale.hpp"
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/bank/bank_directory.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/height_import.hpp"
#include "quadrel/formats/maps/map_file.hpp"
#include "quadrel/formats/mesh/mesh_source.hpp"
#include "quadrel/formats/nel/nel_directory.hpp"
#include "quadrel/formats/nel/nel_landscape.hpp"
#include "quadrel/formats/registry/importer.hpp"
#include "quadrel/formats/sheet/joins.hpp"
#include "quadrel/tiling/painter.hpp"
#include "quadrel/world/editing/retile.hpp"

namespace quadrel {
namespace {

bool isOverworld(const Source& source) {
  return source.isPreset() && source.preset.preset == Preset::Overworld;
}

std::shared_ptr<const Autotiles> withJoins(std::shared_ptr<const Autotiles> kinds,
                                           const Source& source) {
  if (source.joins.empty()) return kinds;
  auto joined = std::make_shared<Autotiles>(*kinds);
  for (const std::string& join : source.joins) joinKinds(*joined, join);
  return joined;
}

void solveOverlaysWith(World& world, std::shared_ptr<const Autotiles> art) {
  world.art.autotiles = std::move(art);
  for (const CellChannel<OverlayCell>& overlay : std::exchange(world.overlays, {})) {
    std::vector<uint8_t> kinds(overlay.size());
    std::ranges::transform(overlay.toVector(), kinds.begin(), &OverlayCell::kind);
    world.addOverlay(kinds);
  }
}

/// The kinds that a map or a generator may ask for. Outsides come last, and are the solver's to
/// place.
std::shared_ptr<const Autotiles> withoutOutsides(const std::shared_ptr<const Autotiles>& kinds) {
  const auto end = std::ranges::find_if(*kinds, &Autotile::outsideOf);
  return end == kinds->end() ? kinds : std::make_shared<Autotiles>(kinds->begin(), end);
}

/// Applies the source's bank, height map and rules to its document.
void applySourceEdits(World& world, const Source& source, BuiltInArt& builtIn, Notices& notices,
                      const Progress& progress) {
  // The bank of a world from NeL zones only says where those are to be written from.
  if (!source.bank.empty() && (!world.art.bank->asStored || !nel::isBankFile(source.bank)))
    retile(world, loadMergedArt(world, source, builtIn, notices));
  if (source.height.empty() && !source.applyRules) return;
  Editor editor(world);
  if (!source.height.empty()) {
    const WaterLoss loss = editor.setHeights(readWorldHeights(world, source, notices));
    if (!loss.empty()) addFileNotice(notices, source.height, "these heights {}", describe(loss));
  }
  if (source.applyRules)
    applyGroundRules(world, editor, source.rules, *source.applyRules, notices, progress);
}

Loaded loadDocument(const Source& source, BuiltInArt& builtIn, const Progress& progress) {
  Loaded loaded = selectDocumentImporter(source.document).readDocument(source, builtIn, progress);
  World& world = loaded.world;
  if (!source.joins.empty()) solveOverlaysWith(world, withJoins(world.art.autotiles, source));
  if (source.repair) {
    progress.report("Repairing", 0.9F);
    const GroundEdit edit = Painter(world.surface, world.tiles(), world.seed, world.ground).mend();
    loaded.repairedCorners = edit.repairedCorners;
    addFileNotice(loaded.notices, source.document,
                  "repair changed {} corners, and {} of {} cells{}{}", edit.repairedCorners,
                  edit.repairedCells, world.ground.size(),
                  edit.refusal ? ", and left faults where " : "",
                  edit.refusal ? describe(edit.refusal->reason) : "");
  }
  applySourceEdits(world, source, builtIn, loaded.notices, progress);
  return loaded;
}

Loaded loadUnscaled(const Source& source, BuiltInArt& builtIn, const Progress& progress) {
  if (!source.surface.empty()) return loadSurface(source, builtIn, progress);
  if (!source.document.empty()) return loadDocument(source, builtIn, progress);

  Loaded loaded;
  progress.report("Reading art", 0);
  Art art{loadBank(source, builtIn, loaded.notices)};
  const std::shared_ptr<const Autotiles> kinds = loadAutotiles(source, builtIn, loaded.notices);
  art.autotiles = withoutOutsides(kinds);
  if (source.hasMaps()) {
    loadMaps(source, art, progress, loaded);
  } else {
    PresetOptions preset = source.preset;
    preset.cellSize = source.cellSize.value_or(preset.cellSize);
    if (!source.baseMaterial.empty())
      preset.material = materialNamed(*art.bank, source.baseMaterial);
    Generated generated = generate(preset, art, progress);
    loaded.world = std::move(generated.world);
    loaded.repairedCorners = generated.repairedCorners;
    if (const int asked = source.preset.size; asked != 0 && asked != generated.size) {
      loaded.notices.push_back(
          fmt::format("the size is rounded from {} to {}, which the {} can have", asked,
                      generated.size, kPresetNames[static_cast<int>(source.preset.preset)]));
    }
  }
  if (kinds == art.autotiles) return loaded;
  solveOverlaysWith(loaded.world, kinds);
  for (size_t level = 0; source.hasMaps() && level < loaded.world.overlays.size(); ++level)
    fillWithBackdrop(loaded.world.overlays[level], joiningsOf(*kinds));
  return loaded;
}

}  // namespace

std::shared_ptr<const Bank> loadBank(const Source& source, BuiltInArt& builtIn, Notices& notices) {
  if (source.bank.empty()) return isOverworld(source) ? builtIn.overworld().bank : builtIn.bank();
  if (nel::isBankFile(source.bank))
    return std::make_shared<Bank>(lendNelBank(source.bank, notices));
  return std::make_shared<Bank>(
      readBankFolder(source.bank, builtIn.maskFolder(), source.tileSize, &notices));
}

std::shared_ptr<const Bank> loadScaledBank(const World& world, const Source& source,
                                           BuiltInArt& builtIn, Notices& notices) {
  std::shared_ptr<const Bank> bank = loadBank(source, builtIn, notices);
  if (!world.capabilities.metricUnits) return bank;
  return withNaturalScale(std::move(bank), world.geometry.cellSize);
}

Art loadMergedArt(const World& world, const Source& source, BuiltInArt& builtIn, Notices& notices) {
  const Art offered{loadScaledBank(world, source, builtIn, notices), world.art.autotiles};
  Art art = artFor(world, offered);
  std::vector<std::string> changes;
  for (const Material& material : offered.bank->materials) {
    const std::optional<int> old = findMaterial(*world.art.bank, material.name);
    changes.push_back(old ? "replaced " + world.art.bank->materials[*old].name
                          : "added " + material.name);
  }
  addFileNotice(notices, source.bank, "{}", fmt::join(changes, ", "));
  return art;
}

std::shared_ptr<const Autotiles> loadAutotiles(const Source& source, BuiltInArt& builtIn,
                                               Notices& notices) {
  if (source.autotiles.empty())
    return withJoins(isOverworld(source) ? builtIn.overworld().autotiles : builtIn.autotiles(),
                     source);
  auto all = std::make_shared<Autotiles>();
  for (const Path& sheet : source.autotiles) {
    Autotiles kinds = readSheet(sheet, source.layout, &notices, source.gaps);
    if (all->size() + kinds.size() > limits::kAutotileKinds) {
      throwFileError(Cause::TooLarge, sheet, "the limit is {} kinds in all",
                     limits::kAutotileKinds);
    }
    appendKinds(*all, std::move(kinds));
  }
  sortKinds(*all);
  return withJoins(all, source);
}

Loaded loadSource(const Source& source, BuiltInArt& builtIn, const Progress& progress) {
  Source resolved = source;
  resolved.raw.requiresSpacing = source.document.empty() && !source.cellSize;
  resolved.raw.hasHeightScale = source.heightScale.has_value();
  Loaded loaded = loadUnscaled(resolved, builtIn, progress);
  std::shared_ptr<const Bank>& bank = loaded.world.art.bank;
  // A document has its own scales, and a mesh's units may not be metres.
  if (source.textureMetres) {
    bank = withTextureMetres(*bank, *source.textureMetres);
  } else if (source.document.empty() && source.surface.empty()) {
    bank = withNaturalScale(bank, loaded.world.geometry.cellSize);
  }
  return loaded;
}

}  // namespace quadrel
