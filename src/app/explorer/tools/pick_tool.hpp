#pragma once

#include "app/explorer/tools/controls.hpp"

namespace quadrel::app {

/// Copies the material, rotation and topmost autotile under the cursor to the brush.
class PickTool : public AbstractTool {
 public:
  PickTool() : AbstractTool({"Pick", "Paint", Shortcut{'p'}, "Click to choose what lies there."}) {}

  void beginStroke(Stroke& stroke) override {
    const World& world = stroke.world;
    const Hit& hit = stroke.start;
    Brush& brush = stroke.brush;
    brush.autotileId = 0;
    for (int overlay = 0; overlay < std::ssize(world.overlays); ++overlay) {
      const uint8_t autotileId = getAutotileAt(world, hit.cell, overlay);
      if (autotileId == 0) continue;
      brush.autotileId = brush.overlayAutotileId = autotileId;
      brush.overlay = brush.defaultOverlay = overlay;
    }
    if (const std::optional<Corner> corner = world.cornerAt(hit.cell.patch, hit.at)) {
      brush.material = corner->material();
      brush.rotation = corner->rotation();
    }
  }

  void drawSettings(const EditContext& context) override {
    if (drawPaintPalette(context))
      context.actions.push([&tools = context.tools] { tools.selectTool("Brush"); });
  }
};

}  // namespace quadrel::app
