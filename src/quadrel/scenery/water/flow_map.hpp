// The level and the current of rivers and lakes, on a coarse grid that `flow_map.glsl` reads.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// The distance between adjacent texels, in cells.
int getFlowMapStep(const World& world);

gl::Texture makeFlowMap(const World& world);

}  // namespace quadrel
