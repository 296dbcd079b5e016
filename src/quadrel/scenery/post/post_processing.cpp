#include "quadrel/scenery/post/post_processing.hpp"

namespace quadrel {
namespace {

constexpr float kHistoryWeight = 0.9F;
/// The fraction of the light that bloom spreads.
constexpr float kBloomWeight = 0.05F;

gl::RenderTarget makeFloatTarget(glm::ivec2 size) {
  return {gl::Slot::SceneColour, gl::kRgba16Float, size};
}

}  // namespace

PostProcessing::PostProcessing(glm::ivec2 size)
    : depth_({.slot = gl::Slot::SceneDepth, .format = gl::kDepth, .size = size}),
      sceneColour_({.slot = gl::Slot::SceneColour, .format = gl::kRgba16Float, .size = size}),
      sceneFramebuffer_({&sceneColour_, 1}, &depth_),
      waterMask_({.slot = gl::Slot::SceneDepth, .format = gl::kDepth, .size = size}),
      compositeColour_({.slot = gl::Slot::SceneColour, .format = gl::kRgba16Float, .size = size}),
      compositeFramebuffer_({&compositeColour_, 1}, &waterMask_),
      occlusion_(gl::Slot::Occlusion, gl::kR8, (size + 1) / 2),
      exposure_(gl::Slot::Exposure, gl::kRgba16Float, {1, 1}),
      white_(gl::makeTexture(gl::Slot::Exposure, gl::kRgba8, Image(1, 1, Rgba(255)))) {
  sceneColour_.filter(GL_LINEAR, GL_LINEAR);
  compositeColour_.filter(GL_LINEAR, GL_LINEAR);
  for (size_t level = 0; level < pyramid_.size(); ++level) {
    size = (size + 3) / 4;
    pyramid_[level] = makeFloatTarget(size);
    if (level < bloom_.size()) bloom_[level] = makeFloatTarget(size);
  }
}

const gl::Program& PostProcessing::beginPass(ScenePrograms& programs, SceneProgram program,
                                             const gl::Texture& source,
                                             const gl::RenderTarget& target) {
  target.framebuffer.bind();
  source.bind(gl::Slot::SceneColour);
  return programs.use(program);
}

void PostProcessing::beginScene() { sceneFramebuffer_.bind(); }

void PostProcessing::endScene() {
  depth_.bind();
  sceneColour_.bind();
  output_ = &sceneColour_;
}

void PostProcessing::computeAmbientOcclusion(ScenePrograms& programs) {
  beginPass(programs, SceneProgram::AmbientOcclusion, sceneColour_, occlusion_);
  programs.drawFullscreen();
}

void PostProcessing::composite(ScenePrograms& programs, bool hasOcclusion) {
  compositeFramebuffer_.bind();
  (hasOcclusion ? occlusion_.texture : white_).bind(gl::Slot::Occlusion);
  programs.use(SceneProgram::Composite);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_ALWAYS);
  programs.drawFullscreen();
  glDepthFunc(GL_LEQUAL);
  output_ = &compositeColour_;
}

const gl::Program& PostProcessing::beginAccumulation(ScenePrograms& programs,
                                                     SceneProgram program) {
  for (gl::RenderTarget& target : history_)
    if (!target.texture) target = makeFloatTarget(getSize());
  std::swap(history_[0], history_[1]);
  history_[1].texture.bind(gl::Slot::History);
  return beginPass(programs, program, *std::exchange(output_, &history_[0].texture), history_[0]);
}

void PostProcessing::accumulateMoving(ScenePrograms& programs, const View& view,
                                      const glm::mat4& jitter) {
  const View previous = previousView_.value_or(view);
  const glm::vec3 eyeMotion = view.eye() - previous.eye();
  beginAccumulation(programs, SceneProgram::TemporalMoving)
      .set("uHistoryWeight", previousView_ ? kHistoryWeight : 0.F)
      .set("uEyeToPreviousClip", glm::translate(jitter * previous.eyeToClip(), eyeMotion));
  programs.drawFullscreen();
  previousView_ = view;
}

void PostProcessing::accumulateStill(ScenePrograms& programs, int earlierCount) {
  beginAccumulation(programs, SceneProgram::TemporalStill)
      .set("uHistoryWeight", 1 - 1 / static_cast<float>(earlierCount + 1));
  programs.drawFullscreen();
  previousView_.reset();
}

void PostProcessing::downsample(ScenePrograms& programs) {
  for (const gl::Texture* source = output_; const gl::RenderTarget& level : pyramid_) {
    beginPass(programs, SceneProgram::Downsample, *std::exchange(source, &level.texture), level);
    programs.drawFullscreen();
  }
}

void PostProcessing::adaptExposure(ScenePrograms& programs, float weight) {
  beginPass(programs, SceneProgram::Exposure, pyramid_.back().texture, exposure_);
  if (std::exchange(hasExposure_, true)) glEnable(GL_BLEND);
  glBlendColor(0, 0, 0, weight);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
  programs.drawFullscreen();
  glDisable(GL_BLEND);
}

void PostProcessing::blurBloom(ScenePrograms& programs) {
  const gl::Texture* smaller = &pyramid_.back().texture;
  for (size_t level = bloom_.size(); level-- > 0;) {
    std::exchange(smaller, &bloom_[level].texture)->bind(gl::Slot::Bloom);
    beginPass(programs, SceneProgram::Upsample, pyramid_[level].texture, bloom_[level]);
    programs.drawFullscreen();
  }
}

void PostProcessing::applyToneMapping(ScenePrograms& programs, bool hasBloom,
                                      bool hasAutoExposure) {
  output_->bind(gl::Slot::SceneColour);
  (hasBloom ? bloom_[0].texture : white_).bind(gl::Slot::Bloom);
  (hasAutoExposure ? exposure_.texture : white_).bind(gl::Slot::Exposure);
  programs.use(SceneProgram::ToneMapping).set("uBloomWeight", hasBloom ? kBloomWeight : 0.F);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_ALWAYS);
  programs.drawFullscreen();
  glDepthFunc(GL_LEQUAL);
}

}  // namespace quadrel
