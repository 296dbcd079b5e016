#include "app/explorer/document/world_commands.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "app/explorer/widgets/widgets.hpp"
#include "quadrel/art/bank_edits.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/heights/height_import.hpp"
#include "quadrel/formats/mesh/mesh_source.hpp"
#include "quadrel/world/editing/retile.hpp"

namespace quadrel::app {
namespace {

void drawHeightRange(std::optional<float>& range) {
  if (bool isAutomatic = !range;
      drawCheckbox("Heights from the file, or natural slopes", isAutomatic))
    range = isAutomatic ? std::nullopt : std::optional(100.F);
  if (!range) return;
  labelNext("Range");
  ImGui::InputFloat("##range", &*range, 10, 100, "%g m");
  tooltip("From black to white, or from the lowest sample to the highest");
  range = *range >= 0 ? std::min(*range, 1e6F) : 0;
}

}  // namespace

std::string_view findMaterialObstacle(const World& world) {
  return world.capabilities.materialEditing
             ? ""
             : "A NeL landscape keeps the bank that its zones are written for.";
}

void WorldCommands::readFiles(const std::string& title, const std::function<void(Notices&)>& read) {
  tools_.endStroke();
  Notices warnings;
  ui_.dialogs.runWithProgress(title, WorkThread::Background, [&](const Progress& progress) {
    read(warnings);
    progress.report("Done", 1);  // Throws if the user has cancelled meanwhile.
  });
  ui_.messages.show(warnings);
}

void WorldCommands::replaceArt(const Art& art) {
  tools_.runEdit([&](Editor& editor) { editor.retile(art); });
}

void WorldCommands::editBank(const std::function<Bank(const Bank&)>& transform) {
  replaceArt({std::make_shared<Bank>(transform(*getWorld().art.bank)), getWorld().art.autotiles});
}

void WorldCommands::swapMaterials(int firstIndex, int secondIndex) {
  std::vector<int> order(getWorld().tiles().materialCount());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[firstIndex], order[secondIndex]);
  tools_.reorderMaterials(order);
}

void WorldCommands::importTexture(const Path& path, std::optional<int> replacedIndex) {
  const World& world = getWorld();
  if (const std::string_view obstacle = findMaterialObstacle(world); !obstacle.empty())
    throw Error(Cause::Unsupported, std::string(obstacle));
  Bank bank = *world.art.bank;
  const int firstIndex = replacedIndex.value_or(bank.tiles.materialCount());
  readFiles("Making tiles", [&](Notices& warnings) {
    const auto imported =
        loadScaledBank(world, {.bank = path, .tileSize = bank.tileSize}, builtIn_, warnings);
    if (!imported->tiles.complete())
      throw fileError(Cause::Unsupported, path, "it lacks transitions that a painting may need");
    if (replacedIndex) bank = withMaterialReplaced(std::move(bank), *replacedIndex, *imported, 0);
    for (int index = 0; !replacedIndex && index < imported->tiles.materialCount(); ++index)
      bank = withMaterialAdded(std::move(bank), *imported, index);
  });
  const std::vector<std::string> names = materialNames(bank);
  replaceArt({std::make_shared<Bank>(std::move(bank)), world.art.autotiles});
  tools_.getBrush().material = firstIndex;
  tools_.getBrush().autotileId = 0;
  ui_.layout.sidePanel = SidePanel::Materials;
  ui_.messages.show(
      replacedIndex
          ? fmt::format("{} is now drawn with {}.", names[firstIndex], path.filename().string())
          : fmt::format("Added {}.", fmt::join(std::span(names).subspan(firstIndex), ", ")));
}

void WorldCommands::askToImportTexture(std::optional<int> replacedIndex) {
  ui_.dialogs.requestFile(
      {.title = replacedIndex ? "Replace" : "Import",
       .hint = "An image of the ground. Normal and height maps beside it are imported too.",
       .suggestion = folderOf(tools_.getDocument().getFile()) / "",
       .action = [this, replacedIndex](const Path& path) { importTexture(path, replacedIndex); },
       .types = {getFileType("image")}});
}

void WorldCommands::askToRemoveMaterial(int materialIndex) {
  const World& world = getWorld();
  std::vector<std::string> otherNames = materialNames(*world.art.bank);
  const std::string name = otherNames[materialIndex];
  otherNames.erase(otherNames.begin() + materialIndex);
  // The default substitute is the commonest other material, which is the likeliest to surround it.
  std::vector<size_t> counts(world.tiles().materialCount());
  world.ground.forEach([&](CellRef /*position*/, const Cell& cell) {
    if (!cell.empty()) ++counts[world.tiles()[cell.layers[0]].material];
  });
  counts.erase(counts.begin() + materialIndex);
  const auto otherIndex =
      std::make_shared<int>(static_cast<int>(std::ranges::max_element(counts) - counts.begin()));
  const Action remove = [this, materialIndex, otherIndex] {
    tools_.removeMaterial(materialIndex, *otherIndex + (*otherIndex >= materialIndex ? 1 : 0));
  };
  ui_.dialogs.ask(
      {fmt::format("Remove {}? Another material replaces it on the ground.", name),
       {{"Remove", remove}, {"Cancel"}},
       [otherIndex, otherNames] { drawComboBox("Replace with", *otherIndex, otherNames); }});
}

void WorldCommands::mergeBank(const Source& source) {
  Art art;
  readFiles("Reading art", [&](Notices& warnings) {
    art = loadMergedArt(getWorld(), source, builtIn_, warnings);
  });
  replaceArt(art);
}

void WorldCommands::addSheet(const Path& path) {
  auto autotiles = std::make_shared<Autotiles>(*getWorld().art.autotiles);
  readFiles("Reading art", [&](Notices& warnings) {
    Autotiles added = readSheet(path, std::nullopt, &warnings);
    if (autotiles->size() + added.size() > limits::kAutotileKinds)
      throwFileError(Cause::TooLarge, path, "a world can have {} kinds of autotile",
                     limits::kAutotileKinds);
    appendKinds(*autotiles, std::move(added));
  });
  replaceArt({getWorld().art.bank, autotiles});
  ui_.messages.show(fmt::format("Added the autotiles of {}.", path.filename().string()));
}

void WorldCommands::reloadArt() {
  const Source& source = tools_.getDocument().getSource();
  Art art = getWorld().art;
  readFiles("Reading art", [&](Notices& warnings) {
    if (!source.bank.empty()) art.bank = loadBank(source, builtIn_, warnings);
    if (source.autotiles.empty()) return;
    // The autotiles of sheets that were added later follow those of the source.
    const Autotiles& current = *getWorld().art.autotiles;
    auto loaded = std::make_shared<Autotiles>(*loadAutotiles(source, builtIn_, warnings));
    loaded->insert(loaded->end(),
                   current.begin() + std::min(std::ssize(current), std::ssize(*loaded)),
                   current.end());
    art.autotiles = loaded;
  });
  replaceArt(artFor(getWorld(), art));
}

void WorldCommands::refitMesh(const Source& source) {
  tools_.endStroke();
  Loaded loaded;
  ui_.dialogs.runWithProgress("Opening", WorkThread::Background, [&](const Progress& progress) {
    loaded = loadSurface(source, builtIn_, progress, &getWorld());
  });
  tools_.replaceWorld(std::move(loaded.world));
  tools_.getDocument().setSource(source);
  ui_.messages.show(loaded.notices);
}

void WorldCommands::askToImportHeightmap() {
  ui_.dialogs.requestFile(
      {.title = "Import",
       .hint = "A heightmap, which is stretched over this world. The painting stays.",
       .suggestion = folderOf(tools_.getDocument().getFile()) / "",
       .action = [this](const Path& path) { offerHeightmap(path); },
       .types = {getFileType("height")}});
}

void WorldCommands::offerHeightmap(const Path& path, const Action& createWorld) {
  const auto source = std::make_shared<Source>(Source{.height = path});
  Question question{
      fmt::format("Give this world the heights of {}? The painting stays.",
                  path.filename().string()),
      {{"Import heightmap", [this, source] { importHeightmap(*source); }}, {"Cancel"}},
      [source] { drawHeightRange(source->heightScale); }};
  if (createWorld) question.answers.insert(question.answers.end() - 1, {"New world", createWorld});
  ui_.dialogs.ask(std::move(question));
}

void WorldCommands::importHeightmap(const Source& source) {
  const auto heights = std::make_shared<std::vector<float>>();
  WaterLoss loss;
  readFiles("Reading heights", [&](Notices& warnings) {
    *heights = readWorldHeights(getWorld(), source, warnings);
    loss = tools_.getDocument().getEditor().predictWaterLoss(*heights);
  });
  const Action apply = [this, heights] {
    const Camera& camera = tools_.getDocument().getCamera();
    const glm::dvec3 eye = camera.view().eye();
    tools_.runEdit([&](Editor& editor) { editor.setHeights(*heights); });
    // If the new ground has pushed the camera up, that ground would fill the view.
    if (camera.mode() == Camera::Mode::Orbit && camera.view().eye() != eye)
      tools_.getDocument().visitViewpoint(0);
  };
  if (loss.empty()) return apply();
  ui_.dialogs.ask(
      {fmt::format("The heights of {} move the ground under some water, and would {}. Undo "
                   "restores the heights and the water.",
                   source.height.filename().string(), describe(loss)),
       {{"Import anyway", apply}, {"Cancel"}}});
}

void WorldCommands::autoPaintAll() {
  tools_.runEdit([&](Editor& editor) {
    const Brush& brush = tools_.getBrush();
    const uint64_t revision = editor.revision();
    const RulePainter painter(getWorld(),
                              brush.resolveRules(tools_.getDocument().getDefaultRules()),
                              brush.rulesReplaceAll);
    ui_.dialogs.runWithProgress("Auto-painting", WorkThread::Main, [&](const Progress& progress) {
      tools_.setRefusal(painter.paintEverywhere(editor, progress));
    });
    if (tools_.getRefusal()) {
      ui_.messages.show("Auto-paint was refused, and nothing has changed.");
    } else if (editor.revision() == revision) {
      ui_.messages.show("Auto-paint changes nothing here.");
    }
  });
}

void WorldCommands::clearTint() {
  tools_.runEdit([](Editor& editor) { editor.clearTint(); });
}

void WorldCommands::repairTiling() {
  tools_.runEdit(
      [&](Editor& editor) { ui_.messages.show(fmt::format("Changed {} cells.", editor.mend())); });
}

}  // namespace quadrel::app
