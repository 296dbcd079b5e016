#include "quadrel/scenery/scene_programs.hpp"

#include <fmt/format.h>

#include "quadrel/render/drawing/programs.hpp"
#include "quadrel/scenery/vegetation/plant_art.hpp"
#include "quadrel/scenery/vegetation/pooled_plant.hpp"

namespace quadrel {

std::span<const gl::ProgramSource> getSceneSources() {
  constexpr const char* kFullscreen = "scenery/fullscreen.vert";
  constexpr const char* kPlant = "scenery/vegetation/plant.frag";
  static constexpr std::array<gl::ProgramSource, static_cast<int>(SceneProgram::ToneMapping) + 1>
      kSources{{
          {kFullscreen, "scenery/atmosphere/multiple_scattering.frag"},
          {kFullscreen, "scenery/atmosphere/sky_table.frag"},
          {kFullscreen, "scenery/atmosphere/sky_table.frag", {"LIGHT_ROWS"}},
          {"scenery/vegetation/plant.vert", kPlant, {"LIT"}},
          {"scenery/vegetation/impostor.vert", kPlant, {"IMPOSTOR", "LIT"}},
          {"scenery/vegetation/impostor.vert", kPlant, {"IMPOSTOR"}},
          {"scenery/vegetation/plant_bake.vert", kPlant, {"BAKING"}},
          {"scenery/background_terrain.vert", "scenery/background_terrain.frag"},
          {"scenery/background_terrain.vert", "scenery/background_terrain.frag", {"WATER"}},
          {"scenery/water/sea.vert", "scenery/water/sea.frag"},
          {kFullscreen, "scenery/atmosphere/sky.frag", {"SKY_LIGHT"}},
          {"scenery/lines.vert", "scenery/lines.frag"},
          {kFullscreen, "scenery/post/ambient_occlusion.frag"},
          {kFullscreen, "scenery/post/composite.frag"},
          {kFullscreen, "scenery/water/water.frag", {"SKY_LIGHT"}},
          {kFullscreen, "scenery/post/temporal.frag"},
          {kFullscreen, "scenery/post/temporal.frag", {"STILL"}},
          {kFullscreen, "scenery/post/downsample.frag"},
          {kFullscreen, "scenery/post/upsample.frag"},
          {kFullscreen, "scenery/post/exposure.frag"},
          {kFullscreen, "scenery/post/tone_mapping.frag"},
      }};
  return kSources;
}

gl::Defines getSceneDefines(const World& world, const Lighting& lighting) {
  gl::Defines defines = getWorldDefines(world);
  appendLightingDefines(lighting, defines);
  defines.push_back(fmt::format("MODELS {}", limits::kPlantModels));
  defines.push_back(fmt::format("RUN_LENGTH {}", kRunLength));
  defines.push_back(fmt::format("FRAMES {}.0", kImpostorFrames));
  return defines;
}

}  // namespace quadrel
