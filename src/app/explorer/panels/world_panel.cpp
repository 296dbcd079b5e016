#include <algorithm>
#include <cmath>

#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {
namespace {

void drawGenerator(Source& source) {
  const PresetOptions before = source.preset;
  if (const int pressed =
          drawButtonGrid({"Island", "Overworld", "Planet", "Quarry"},
                         source.isPreset() ? static_cast<int>(before.preset) : -1, 4);
      pressed >= 0) {
    source = {.preset = before,
              .bank = source.bank,
              .tileSize = source.tileSize,
              .autotiles = source.autotiles,
              .layout = source.layout,
              .gaps = source.gaps,
              .joins = source.autotiles.empty() ? std::vector<std::string>() : source.joins};
    source.preset.preset = static_cast<Preset>(pressed);
    source.preset.size = 0;
  }
  if (!source.isPreset() || source.preset.preset == Preset::Blank) return;
  PresetOptions& preset = source.preset;
  const int size = preset.size > 0 ? preset.size : defaultSize(preset.preset);

  const int most = preset.preset == Preset::Island || preset.preset == Preset::Overworld ? 14 : 12;
  auto cells = static_cast<float>(size);
  if (slider("Size", cells, 32, static_cast<float>(1 << most),
             static_cast<float>(defaultSize(preset.preset)), "Cells a side", "%.0f cells",
             ImGuiSliderFlags_Logarithmic))
    preset.size = 1 << std::lround(std::log2(cells));
  const uint32_t one = 1;
  labelNext("Seed");
  ImGui::InputScalar("##seed", ImGuiDataType_U32, &preset.seed, &one);
  slider("Mountains", preset.mountains, 0, 2, 1, "How high the land rises");
  slider("Moisture", preset.moisture, 0, 2, 1, "Woods and rivers");
  slider("Settlement", preset.settlement, 0, 2, 1, "Roads, fields and walls");
}

}  // namespace

void drawSeaControls(const EditContext& context) {
  const World& world = context.world;
  const Bounds bounds = context.viewport.getScene().bounds();
  const auto change = [&](std::optional<float> level, bool isFinal) {
    context.actions.push([&tools = context.tools, level, isFinal] {
      tools.runEdit([&](Editor& editor) { editor.setSeaLevel(level); }, isFinal);
    });
  };
  // A NeL landscape's light is baked, and leaves no room for depths.
  if (!world.geometry.isPlane()) return;
  const float cell = world.geometry.cellSize;
  const float relief = bounds.high.z - bounds.low.z;
  const float defaultLevel = relief == 0 ? bounds.low.z - cell
                             : bounds.low.z < 0 && bounds.high.z > 0
                                 ? 0
                                 : bounds.low.z + 0.15F * relief;
  bool hasSea = world.seaLevel.has_value();
  if (drawCheckbox("Sea", hasSea, "Floods all the ground below a level"))
    return change(hasSea ? std::optional(defaultLevel) : std::nullopt, true);
  if (!hasSea) return;
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-1);
  float level = *world.seaLevel;
  const bool moved = slider("Level", level, bounds.low.z - 2 * cell, bounds.high.z + 2 * cell,
                            defaultLevel, "Of the sea", "%.1f m");
  if (moved || ImGui::IsItemDeactivatedAfterEdit()) change(level, !ImGui::IsItemActive());
}

void WorldPanel::draw(const EditContext& context, DocumentManager& documents) {
  const Source& current = context.document.getSource();
  Source edited = current;
  if (editedPreset_ && !ImGui::IsWindowAppearing()) edited.preset = *editedPreset_;
  editedPreset_.reset();
  faintText("Start again from");
  drawGenerator(edited);
  if (edited.preset != current.preset && ImGui::IsAnyItemActive()) {
    editedPreset_ = edited.preset;
  } else if (edited.preset != current.preset || edited.isPreset() != current.isPreset()) {
    context.actions.push([&documents, edited] { documents.confirmAndOpen(edited); });
  }
  if (drawButton("A blank map...", -FLT_MIN))
    context.actions.push([&documents] { documents.askForNewMap(); });

  if (context.document.getEditor().canSculpt()) {
    faintText("Keep the painting, and change");
    drawSeaControls(context);
    if (drawButton("Import heightmap...", -FLT_MIN)) context.commands.askToImportHeightmap();
  }

  faintText("Go to");
  std::vector<std::string> names(context.document.getViewpoints().size());
  std::ranges::transform(context.document.getViewpoints(), names.begin(), &Viewpoint::name);
  if (const int pressed = drawButtonGrid(names, -1, 3); pressed >= 0)
    documents.getDocument().visitViewpoint(pressed);
}

}  // namespace quadrel::app
