// The programs of the scenery's passes.
#pragma once

#include "quadrel/render/gl/program_set.hpp"
#include "quadrel/render/settings.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

enum class SceneProgram : uint8_t {
  MultipleScattering,
  SkyView,
  SkyLight,
  PlantMeshes,
  PlantImpostors,
  PlantCasters,
  ImpostorBaking,
  DryBackground,
  WetBackground,
  Sea,
  Sky,
  Markers,
  // The rest draw into float targets, or read them.
  AmbientOcclusion,
  Composite,
  Water,
  TemporalMoving,
  TemporalStill,
  Downsample,
  Upsample,
  Exposure,
  ToneMapping,
};

/// Returns the source of each `SceneProgram`.
std::span<const gl::ProgramSource> getSceneSources();
/// Returns the defines that they all take.
gl::Defines getSceneDefines(const World& world, const Lighting& lighting);

/// What a pass draws with.
struct ScenePrograms : gl::ProgramSet {
  ScenePrograms() : ProgramSet(getSceneSources()) {}

  /// Covers the viewport, with a program in use whose vertex shader is `fullscreen.vert`.
  void drawFullscreen() const {
    glDisable(GL_CULL_FACE);
    emptyMesh_.draw(GL_TRIANGLES, 3);
  }

 private:
  gl::Mesh emptyMesh_;
};

}  // namespace quadrel
