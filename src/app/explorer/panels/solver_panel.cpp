#include "app/explorer/markers.hpp"
#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {

void drawSolverPanel(const EditContext& context, MessageLog& messages) {
  Inspection& inspection = context.viewport.inspection;
  drawCheckbox("Cell under the cursor (I)", inspection.showsHoveredCell);
  const auto view = [&](const char* label, Inspect bit, const char* help) {
    ImGui::CheckboxFlags(label, &inspection.cellFlags, bit);
    tooltip(help);
  };
  view("Grid", InspectGrid, "The borders of cells");
  view("Rotation arrows", InspectRotations, "Towards the top of each cell's top tile");
  view("Layer count", InspectLayers, "Two layers are yellow, and three red");
  view("Quarter pieces", InspectQuarters, "A colour for each piece of the autotile sheets");
  view("Locks", InspectLocks, "Locked cells are hatched");
  drawCheckbox("Patch borders and turns", inspection.showsPatchBorders,
               "Where patches meet, and how far one is turned from the other");
  drawCheckbox("Extraordinary points", inspection.showsExtraordinaryPoints,
               "Where other than four cells meet");
  drawCheckbox("Tiling errors", inspection.showsTilingErrors, "Cells that break the tiling rules");
  if (!inspection.showsTilingErrors || context.tools.isStrokeActive()) return;

  const Audit& audit = context.document.getAudit();
  faintText(fmt::format("{} illegal cells, {} material seams, {} rotation seams",
                        audit.illegalCells, audit.materialSeams, audit.rotationSeams));
  if (audit.faults() == 0) return;
  const int pressed = drawButtonGrid({"Previous", "Next (N)", "Repair all"}, -1, 3);
  if (pressed == 0) context.viewport.selectTilingError(-1, messages);
  if (pressed == 1) context.viewport.selectTilingError(1, messages);
  if (pressed == 2)
    context.actions.push([&commands = context.commands] { commands.repairTiling(); });
}

void drawLegend(const Inspection& inspection) {
  if (!inspection.showsPatchBorders && !inspection.showsExtraordinaryPoints &&
      !inspection.showsTilingErrors)
    return;
  const auto entry = [](Rgba colour, const char* meaning) {
    ImGui::Dummy({em(1.2F), em(1)});
    const ImVec2 low = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled({low.x, low.y + em(0.4F)},
                                              {low.x + em(1.2F), low.y + em(0.65F)},
                                              IM_COL32(colour.r, colour.g, colour.b, 255));
    ImGui::SameLine();
    text(meaning);
  };
  beginFloating("Legend", {0, 1}, em(11), false);
  if (inspection.showsPatchBorders) {
    faintText("Patch borders");
    entry(kTurnColours[0], "No turn");
    entry(kTurnColours[1], "A quarter turn");
    entry(kTurnColours[2], "A half turn");
    entry(kOpenBorderColour, "An open edge");
  }
  if (inspection.showsExtraordinaryPoints) {
    faintText("Cells at a point");
    entry(kFewerCellsColour, "Fewer than four");
    entry(kMoreCellsColour, "More than four");
  }
  if (inspection.showsTilingErrors) {
    faintText("Tiling errors");
    entry(kFaultColour, "Of materials");
    entry(kRotationSeamColour, "Of rotations");
  }
  ImGui::End();
}

}  // namespace quadrel::app
