#include <cmath>
#include <memory>

#include "app/explorer/document/document_manager.hpp"
#include "app/explorer/widgets/widgets.hpp"
#include "quadrel/art/bank_edits.hpp"

namespace quadrel::app {
namespace {

struct NewMapForm {
  float metres = 512;
  float cellSize = 2;
  std::vector<std::string> materials;
  int material = 0;
  int water = 0;

  double cells() const { return std::round(double{metres} / cellSize); }

  /// Returns an empty string if the form is valid.
  std::string findErrorMessage() const {
    if (const bool fits = cellSize >= 0.001F && cellSize <= limits::kCellSizes[1]; !fits)
      return fmt::format("A cell must be from {} to {} m wide.", limits::kCellSizes[0],
                         limits::kCellSizes[1]);
    if (const bool fits = cells() >= 1 && cells() <= limits::kCellsPerSide; !fits)
      return fmt::format("That is {:.0f} cells a side. It must be from 1 to {}.", cells(),
                         limits::kCellsPerSide);
    return {};
  }

  void draw() {
    labelNext("Size");
    ImGui::InputFloat("##size", &metres, 128, 512, "%g m");
    labelNext("Cell size");
    ImGui::InputFloat("##cell", &cellSize, 0.5F, 2, "%g m");
    tooltip("The finest detail of paint and of height");
    drawComboBox("Material", material, materials);
    drawComboBox("Water", water, {"None", "A sea round the land", "A shallow sea over it all"});
    faintText(findErrorMessage().empty()
                  ? fmt::format("{0:.0f} x {0:.0f} cells, level at 0 m.", cells())
                  : findErrorMessage());
  }

  Source source() const {
    Source blank{.preset = {.preset = Preset::Blank,
                            .size = static_cast<int>(cells()),
                            .cellSize = cellSize}};
    blank.baseMaterial = materials[material];
    if (water > 0) blank.preset.seaLevel = (water == 1 ? -1.F : 1.5F) * cellSize;
    return blank;
  }
};

/// Asks again until `form` is valid, and then calls `create`.
void askForValidMap(DialogStack& dialogs, const std::shared_ptr<NewMapForm>& form,
                    const Action& create) {
  const Action validate = [&dialogs, form, create] {
    form->findErrorMessage().empty() ? create() : askForValidMap(dialogs, form, create);
  };
  dialogs.ask({"New map", {{"Create", validate}, {"Cancel"}}, [form] { form->draw(); }});
}

}  // namespace

void DocumentManager::askForNewMap() {
  const Bank& bank = *builtIn_.bank();
  const auto form = std::make_shared<NewMapForm>(NewMapForm{
      .materials = materialNames(bank), .material = findMaterial(bank, "Grass").value_or(0)});
  const Action startSculpting = [this, form] {
    document_->visitViewpoint(0);
    tools_.getBrush().height = 6 * form->cellSize;
    tools_.selectTool("Raise");
    ui_.layout.sidePanel = SidePanel::None;
  };
  askForValidMap(ui_.dialogs, form,
                 [this, form, startSculpting] { confirmAndOpen(form->source(), startSculpting); });
}

}  // namespace quadrel::app
