#include <algorithm>

#include "app/explorer/panels/panels.hpp"
#include "quadrel/art/bank_edits.hpp"

namespace quadrel::app {

void MaterialsPanel::drawFields(const EditContext& context, int material) {
  const World& world = context.world;
  // A click on another swatch ends an edit, which still belongs to the material that it began on.
  material = std::min(editing_.value_or(material), world.tiles().materialCount() - 1);
  const Material& own = world.art.bank->materials[material];
  const float cell = world.geometry.cellSize;
  const float ownMetres = own.metres > 0 ? own.metres : cell;
  if (!editing_) {
    *fmt::format_to_n(name_.data(), name_.size() - 1, "{}", own.name).out = '\0';
    metres_ = ownMetres;
  }
  editing_.reset();
  const auto editBank = [&](const std::function<Bank(const Bank&)>& transform) {
    context.actions.push(
        [&commands = context.commands, transform] { commands.editBank(transform); });
  };

  labelNext("Name");
  ImGui::InputText("##name", name_.data(), name_.size(), ImGuiInputTextFlags_AutoSelectAll);
  reportWidget("Name");
  if (ImGui::IsItemActive()) editing_ = material;
  if (ImGui::IsItemDeactivatedAfterEdit() && own.name != name_.data()) {
    editBank([material, name = std::string(name_.data())](const Bank& bank) {
      return withMaterialRenamed(bank, material, name);
    });
  }

  const bool moved = slider(
      "Scale", metres_, std::clamp(cell / 8, 0.011F, 0.25F), std::clamp(8 * cell, 64.F, 1e4F), cell,
      "How wide one tile's texture is on the ground", "%.3g m", ImGuiSliderFlags_Logarithmic);
  if (ImGui::IsItemActive()) {
    editing_ = material;
  } else if ((moved || ImGui::IsItemDeactivatedAfterEdit()) && metres_ != ownMetres) {
    editBank([material, metres = metres_ == cell ? 0 : metres_](const Bank& bank) {
      return withMaterialRescaled(bank, material, metres);
    });
  }
}

void MaterialsPanel::draw(const EditContext& context) {
  const World& world = context.world;
  WorldCommands& commands = context.commands;
  const int count = world.tiles().materialCount();
  faintText("Where two meet, the later one lies on top.");
  swatches_.draw(world.art, context.brush, {}, false, 5);
  if (const std::string_view obstacle = findMaterialObstacle(world); !obstacle.empty())
    return faintText(obstacle);

  const int material = context.brush.material;
  const auto button = [&](const char* label, int columns, bool enabled, const char* help,
                          const Action& action) {
    ImGui::BeginDisabled(!enabled);
    if (drawButton(label, columnWidth(columns))) context.actions.push(action);
    tooltip(help);
    ImGui::EndDisabled();
    if (columns > 1) ImGui::SameLine();
  };
  if (count > 0) drawFields(context, material);
  button("Lower layer", 2, material > 0, "Puts it under the material before it",
         [&commands, material] { commands.swapMaterials(material, material - 1); });
  button("Raise layer", 1, material + 1 < count, "Puts it over the material after it",
         [&commands, material] { commands.swapMaterials(material, material + 1); });
  button("Replace...", 2, count > 0,
         "Draws it with another texture. Its name, plants and painting stay",
         [&commands, material] { commands.askToImportTexture(material); });
  button("Remove...", 1, count > 1, "Another material replaces it",
         [&commands, material] { commands.askToRemoveMaterial(material); });
  button("Import texture...", 1, count < limits::kMaterials, "It need not tile, or be square",
         [&commands] { commands.askToImportTexture(); });
}

}  // namespace quadrel::app
