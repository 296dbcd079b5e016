// The float targets of a frame, and the passes that lead from them to the display.
#pragma once

#include "quadrel/scenery/scene_programs.hpp"
#include "quadrel/world/geometry/view.hpp"

namespace quadrel {

/// Each pass reads the output of the one before, so call them in the order of their declarations.
/// All but the first need the frame's uniform block.
class PostProcessing {
 public:
  /// `size` is the viewport's. The driver must have float targets.
  explicit PostProcessing(glm::ivec2 size);

  glm::ivec2 getSize() const { return depth_.size(); }

  /// Binds the target of the lit passes.
  void beginScene();
  /// Ends the lit passes, and binds their colour and depth as textures.
  void endScene();
  void computeAmbientOcclusion(ScenePrograms& programs);
  /// Copies the scene to a second target, multiplied by any ambient occlusion. That stays bound,
  /// with a depth test that a full-screen triangle passes only where there is water.
  void composite(ScenePrograms& programs, bool hasOcclusion);
  /// Blends the frame with the earlier ones. `view` has no jitter, and `jitter` is the transform of
  /// clip space that the frame was drawn with.
  void accumulateMoving(ScenePrograms& programs, const View& view, const glm::mat4& jitter);
  /// Averages the frame with the `earlierCount` before it, whose view was the same.
  void accumulateStill(ScenePrograms& programs, int earlierCount);
  /// Fills the pyramid that the next two passes read.
  void downsample(ScenePrograms& programs);
  /// Moves the exposure's gain towards the metered one. A `weight` of 1 reaches it.
  void adaptExposure(ScenePrograms& programs, float weight);
  void blurBloom(ScenePrograms& programs);
  /// Writes the display colours and the scene's depth to the bound framebuffer.
  void applyToneMapping(ScenePrograms& programs, bool hasBloom, bool hasAutoExposure);

 private:
  /// Binds `target` for drawing and `source` as `uSceneColour`, and uses `program`.
  static const gl::Program& beginPass(ScenePrograms& programs, SceneProgram program,
                                      const gl::Texture& source, const gl::RenderTarget& target);
  const gl::Program& beginAccumulation(ScenePrograms& programs, SceneProgram program);

  gl::Texture depth_;
  gl::Texture sceneColour_;
  gl::Framebuffer sceneFramebuffer_;
  gl::Texture waterMask_;
  gl::Texture compositeColour_;
  gl::Framebuffer compositeFramebuffer_;
  gl::RenderTarget occlusion_;
  std::array<gl::RenderTarget, 2> history_;  ///< The latest first. Empty until it is needed.
  std::array<gl::RenderTarget, 3> pyramid_;  ///< Each is a quarter as wide as the one before.
  std::array<gl::RenderTarget, 2> bloom_;    ///< The first two levels, blurred.
  gl::RenderTarget exposure_;
  gl::Texture white_;
  const gl::Texture* output_ = &sceneColour_;  ///< Of the latest pass.
  std::optional<View> previousView_;           ///< That of the history.
  bool hasExposure_ = false;
};

}  // namespace quadrel
