#pragma once

#include "app/explorer/tools/sculpt_tool.hpp"

namespace quadrel::app {

/// Levels the ground at the altitude where the stroke starts.
class FlattenTool : public SculptTool {
 public:
  FlattenTool()
      : FlattenTool({"Flatten", "Sculpt", Shortcut{'7'},
                     "Drag to spread the height at which you press."}) {}

 protected:
  explicit FlattenTool(ToolInfo info) : SculptTool(std::move(info), Sculpt::Flatten, 8) {}

  float& getSoftness(Brush& brush) const override { return brush.levelSoftness; }

  float getTargetAltitude(const Stroke& stroke) const override {
    return stroke.world.geometry.altitudeOf(stroke.start.position);
  }

  // Intersects the horizontal plane through the start, which the stroke does not move.
  std::optional<Hit> castNewRay(const Stroke& stroke, const Ray& ray) const override {
    const World& world = stroke.world;
    const float planeHeight = stroke.start.position.z;
    // At a glancing angle, the intersection would be near the horizon.
    if (!world.geometry.isPlane() || ray.direction.z > -0.15F || ray.origin.z <= planeHeight)
      return stroke.document.getPicker().cast(ray);
    const float distance = (planeHeight - ray.origin.z) / ray.direction.z;
    const glm::vec2 size(world.surface.patch(0).width, world.surface.patch(0).height);
    const glm::vec2 at = glm::clamp(glm::vec2(ray.origin + ray.direction * distance) *
                                        glm::vec2(1, -1) / world.geometry.cellSize,
                                    glm::vec2(0), size - 0.5F);
    return Hit{.cell = {0, static_cast<int>(at.x), static_cast<int>(at.y)},
               .at = at,
               .position = world.geometry.positionAt(world.surface, 0, at),
               .distance = distance};
  }
};

}  // namespace quadrel::app
