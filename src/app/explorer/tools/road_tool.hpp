#pragma once

#include <algorithm>

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

/// Collects control points. A second click on the last one applies the road.
class RoadTool : public AbstractTool {
 public:
  RoadTool()
      : AbstractTool({"Road", "Road", Shortcut{'5'},
                      "Click points along the road, then the last one again to apply it."}) {}

  // The control points are kept if the road is refused.
  void applyControlPoints(Stroke& stroke) override {
    if (stroke.controlPoints.size() < 2 || stroke.world.tiles().materialCount() == 0) return;
    stroke.refusal = stroke.editor.layPath(stroke.controlPoints, widthCells_,
                                           Corner(stroke.brush.material, stroke.brush.rotation));
    if (!stroke.refusal) stroke.controlPoints.clear();
  }

  // Preselects a material that looks like a road, if the bank has one. Later names take priority.
  void activate(Brush& brush, const World& world) override {
    brush.materialBeforePath = brush.material;
    brush.autotileId = 0;
    const std::vector<Material>& materials = world.art.bank->materials;
    for (const char* name : {"Gravel", "Paving", "Road"}) {
      if (const auto found = std::ranges::find(materials, name, &Material::name);
          found != materials.end())
        brush.material = static_cast<int>(found - materials.begin());
    }
  }

  void deactivate(Brush& brush) override { brush.material = brush.materialBeforePath; }

  void beginStroke(Stroke& stroke) override {
    appliesOnRelease_ = isOnLastPoint(stroke);
    if (!appliesOnRelease_) stroke.controlPoints.push_back(stroke.getLatestWaypoint());
  }

  void endStroke(Stroke& stroke, const Progress& /*progress*/) override {
    if (appliesOnRelease_) applyControlPoints(stroke);
  }

  void drawSettings(const EditContext& context) override {
    ToolManager& tools = context.tools;
    context.toolSwatches.draw(context.world.art, context.brush, context.brush.rotation, false, 3);
    slider("Width", widthCells_, kNarrowestPath, 16, kNarrowestPath, "Of the road",
           getCellLengthFormat(widthCells_, context.world).c_str());
    ImGui::BeginDisabled(tools.getControlPointCount() < 2);
    if (keyButton("Apply", "Enter", false, columnWidth(1)))
      context.actions.push([&tools] { tools.applyControlPoints(); });
    ImGui::EndDisabled();
    ImGui::BeginDisabled(tools.getControlPointCount() == 0);
    if (keyButton("Remove last point", "Backspace", false, columnWidth(1)))
      tools.removeLastControlPoint();
    ImGui::EndDisabled();
  }

 private:
  static bool isOnLastPoint(const Stroke& stroke) {
    if (stroke.controlPoints.empty()) return false;
    const World& world = stroke.world;
    const Waypoint& last = stroke.controlPoints.back();
    // From afar, a pixel or two spans many cells.
    const float tolerance =
        world.geometry.cellSize +
        (stroke.document.getCamera().showsGrid() ? 0 : 0.005F * stroke.start.distance);
    return glm::distance(world.geometry.positionAt(world.surface, last.patch, last.at),
                         stroke.start.position) <= tolerance;
  }

  float widthCells_ = kNarrowestPath;
  bool appliesOnRelease_ = false;
};

}  // namespace quadrel::app
