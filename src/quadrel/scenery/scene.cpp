// The passes of a frame, in order.
#include "quadrel/scenery/scene.hpp"

#include "quadrel/render/gl/stats.hpp"
#include "quadrel/scenery/atmosphere/sky.hpp"
#include "quadrel/scenery/background_terrain.hpp"
#include "quadrel/scenery/lighting/shadows.hpp"
#include "quadrel/scenery/post/post_processing.hpp"
#include "quadrel/scenery/vegetation/vegetation.hpp"
#include "quadrel/scenery/water/water.hpp"

namespace quadrel {
namespace {

/// Sample positions in sixteenths of a pixel from its centre: the standard pattern of 8x MSAA, in
/// an order in which consecutive ones are far apart.
constexpr std::array<glm::vec2, 8> kSamplePositions{
    {{1, -3}, {-1, 3}, {5, 1}, {-3, -5}, {-5, 5}, {7, -7}, {-7, -1}, {3, 7}}};
/// The time in which the exposure covers 63% of a change, in seconds.
constexpr double kAdaptationSeconds = 0.5;

/// The inputs of the passes of one frame.
struct SceneFrame {
  const SceneSettings& settings;
  const Scene::PassListener& onPass;
  double seconds = 0;
  Lighting lighting{};

  /// Whether earlier frames may affect this one.
  bool isInteractive() const { return settings.tiles.pageBudget > 0; }
  void beginPass(std::string_view name) const {
    if (onPass) onPass(name);
  }
};

struct MarkerVertex {
  glm::vec3 position;
  Rgba colour;
};

void bindAndClear(unsigned framebuffer, glm::ivec2 size, const glm::vec4* colour) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, size.x, size.y);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  if (colour != nullptr) glClearBufferfv(GL_COLOR, 0, &colour->r);
}

}  // namespace

bool isSoftwareRenderer() {
  const std::string_view name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
      [&](const char* word) { return name.find(word) != std::string_view::npos; });
}

struct Scene::State {
  /// The parts of a scene that are made again when the world's art or surface changes.
  struct WorldScenery {
    explicit WorldScenery(const World& world)
        : vegetation(world), background(world), water(world) {}

    Vegetation vegetation;
    BackgroundTerrain background;
    Water water;
    Shadows shadows;
    bool hasGroundMoved = false;  ///< Since `shadows` was last invalidated.
  };

  explicit State(const World& source) : world(source) {}

  /// Sets `frame.lighting`, and draws the tables and maps that it refers to.
  void prepareLighting(SceneFrame& frame, const View& view) {
    const SceneSettings& settings = frame.settings;
    const Bounds bounds = tiles.bounds();
    const bool isDynamic = world.capabilities.dynamicLighting;
    skyState = computeSkyState(world, bounds, view.eye(), settings);
    Lighting& lighting = frame.lighting;
    lighting.sunDirection = skyState.lightDirection;
    lighting.sunColour = skyState.lightColour;
    lighting.atmosphere = &skyState.atmosphere;
    lighting.specular = settings.specular;
    lighting.softShadows = settings.softShadows;
    lighting.hdr = settings.needsFloatTargets() && hasFloatTargets;
    lighting.macroVariation = settings.macroVariation && isDynamic ? 1 : 0;
    lighting.ambientOcclusion = settings.ambientOcclusion && isDynamic;
    lighting.canopy = settings.vegetation;
    lighting.sea =
        settings.sea && world.hasWater() &&
        world.geometry.altitudeOf(view.eye()) > world.seaLevel.value_or(kNoWater) + 0.01F;
    selectPrograms(frame);

    frame.beginPass("sky_tables");
    FrameBlock block;
    block.setView(world, view, {});
    block.setLighting(world, view, lighting, frame.seconds);
    if (!sky) sky.emplace();
    sky->updateTables(programs, skyState, block);

    frame.beginPass("shadows");
    Vegetation& vegetation = scenery->vegetation;
    // An interactive frame spreads the work of an edit over the next few.
    if (vegetation.beginFrame(programs, settings) || scenery->hasGroundMoved)
      frame.isInteractive() ? scenery->shadows.markStale() : scenery->shadows.invalidate();
    scenery->hasGroundMoved = false;
    if (!isDynamic || !settings.shadows || (!vegetation.hasPlants() && world.geometry.isLevel()))
      return;
    lighting.shadows = &scenery->shadows.update(
        {view.eye(), lighting.sunDirection, bounds, world.geometry.cellSize,
         settings.shadowMapSize},
        [&](const Shadows::CasterPass& pass) {
          tiles.drawShadowCasters(pass.light, pass.minFeatureSize);
          vegetation.drawShadowCasters(programs, tiles, pass.light, pass.viewer, pass.depthBias);
        });
  }

  /// An interactive frame also links the plants' and markers' programs, so no later frame waits.
  void selectPrograms(const SceneFrame& frame) {
    const Lighting& lighting = frame.lighting;
    const std::array key{lighting.specular, lighting.softShadows, lighting.hdr,
                         frame.isInteractive()};
    if (std::exchange(programKey, key) == key) return;
    programs.setDefines(getSceneDefines(world, lighting));
    if (!frame.isInteractive()) return;
    for (const SceneProgram program : {SceneProgram::PlantMeshes, SceneProgram::PlantImpostors,
                                       SceneProgram::PlantCasters, SceneProgram::Markers})
      programs.use(program);
  }

  /// Draws the lit passes into the bound framebuffer.
  FrameStats drawSurfaces(const SceneFrame& frame, const View& view, bool isMultisampled) {
    const Lighting& lighting = frame.lighting;
    frame.beginPass("terrain");
    const FrameStats stats = tiles.draw(view, &lighting, frame.seconds);
    frame.beginPass("vegetation");
    scenery->vegetation.draw(programs, tiles, view, isMultisampled);
    frame.beginPass("background");
    scenery->background.draw(programs, lighting, tiles.bounds());
    if (lighting.sea && world.seaLevel) scenery->water.drawOpenSea(programs);
    frame.beginPass("sky");
    Sky::draw(programs, frame.settings.cloudStepCount,
              lighting.hdr && frame.settings.temporalAntiAliasing);
    return stats;
  }

  /// Draws display colours, with no float target.
  FrameStats drawDirect(const SceneFrame& frame, const View& view, unsigned framebuffer) {
    post.reset();
    if (!frame.settings.multisampling) {
      bindAndClear(framebuffer, view.size, nullptr);
      return drawSurfaces(frame, view, false);
    }
    constexpr glm::vec4 kOpaque(0, 0, 0, 1);  // Multisampled plants write no alpha.
    if (multisampled.size() != view.size) {
      multisampled = gl::Framebuffer(view.size, 4);
      resolved = gl::Framebuffer(view.size);
    }
    bindAndClear(multisampled.name(), view.size, &kOpaque);
    return drawSurfaces(frame, view, true);
  }

  /// Draws one sample for each pixel in linear light, up to the water.
  FrameStats drawSample(const SceneFrame& frame, const View& view) {
    post->beginScene();
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const FrameStats stats = drawSurfaces(frame, view, false);
    post->endScene();
    const bool hasOcclusion = frame.settings.screenSpaceOcclusion;
    if (hasOcclusion) {
      frame.beginPass("ambient_occlusion");
      post->computeAmbientOcclusion(programs);
    }
    if (hasOcclusion || frame.lighting.sea) {
      frame.beginPass("composite");
      post->composite(programs, hasOcclusion);
    }
    if (frame.lighting.sea) {
      frame.beginPass("water");
      scenery->water.shadeSurface(programs, frame.settings, view);
    }
    return stats;
  }

  /// An interactive frame adds one jittered sample to the history. Any other averages them all.
  FrameStats drawAntiAliased(SceneFrame& frame, const View& view) {
    tiles.settings.footprintScale = 0.5F;  // The jitter filters textures too.
    FrameStats stats;
    const int sampleCount = frame.isInteractive() ? 1 : kSamplePositions.size();
    for (int index = 0; index < sampleCount; ++index) {
      const size_t phase = (frame.isInteractive() ? frameCount++ : index) % kSamplePositions.size();
      const glm::mat4 jitter = glm::translate(
          glm::mat4(1), glm::vec3(kSamplePositions[phase] / (8.F * glm::vec2(view.size)), 0));
      frame.lighting.ditherOffset = static_cast<float>(phase * 3 % 8) / 8;
      const FrameStats sample = drawSample(frame, {view.view, jitter * view.projection, view.size});
      if (index == 0) stats = sample;
      frame.beginPass("temporal_aa");
      frame.isInteractive() ? post->accumulateMoving(programs, view, jitter)
                            : post->accumulateStill(programs, index);
    }
    return stats;
  }

  FrameStats drawHighDynamicRange(SceneFrame& frame, const View& view, unsigned framebuffer) {
    const SceneSettings& settings = frame.settings;
    if (!post || post->getSize() != view.size) post.emplace(view.size);
    const FrameStats stats =
        settings.temporalAntiAliasing ? drawAntiAliased(frame, view) : drawSample(frame, view);
    if (settings.bloom || settings.autoExposure) {
      frame.beginPass("bloom_and_exposure");
      post->downsample(programs);
    }
    // While time stands still, or if it jumps, the exposure still converges.
    const double elapsed = std::abs(frame.seconds - std::exchange(previousSeconds, frame.seconds));
    const double weight = 1 - std::exp(-(elapsed > 0 ? elapsed : 1) / kAdaptationSeconds);
    if (settings.autoExposure)
      post->adaptExposure(programs, frame.isInteractive() ? static_cast<float>(weight) : 1);
    if (settings.bloom) post->blurBloom(programs);
    frame.beginPass("tone_mapping");
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, view.size.x, view.size.y);
    post->applyToneMapping(programs, settings.bloom, settings.autoExposure);
    return stats;
  }

  void drawMarkers(const View& view, std::span<const Marker> markers) {
    if (markers.empty()) return;
    std::vector<MarkerVertex> vertices;
    for (const Marker& marker : markers) {
      for (const glm::vec3 end : {marker.from, marker.to})
        vertices.push_back({glm::dvec3(end) - view.eye(), marker.colour});
    }
    programs.use(SceneProgram::Markers).set("uMarkerToClip", view.eyeToClip());
    markerMesh.vertices.set<MarkerVertex>(vertices);
    markerMesh.draw(GL_LINES, static_cast<int>(vertices.size()));
  }

  const World& world;
  TileRenderer tiles{world};
  ScenePrograms programs;
  std::optional<std::array<bool, 4>> programKey;  ///< What `programs` was last selected for.
  std::optional<WorldScenery> scenery{std::in_place, world};
  SkyState skyState;
  std::optional<Sky> sky;
  bool hasFloatTargets = gl::hasFloatTargets();
  std::optional<PostProcessing> post;
  gl::Framebuffer multisampled;
  gl::Framebuffer resolved;
  gl::Mesh markerMesh{
      {sizeof(MarkerVertex), {{3}, {4, GL_UNSIGNED_BYTE, offsetof(MarkerVertex, colour)}}}};
  size_t frameCount = 0;
  double previousSeconds = 0;
};

Scene::Scene(const World& world) : state_(std::make_unique<State>(world)) {}
Scene::~Scene() = default;

FrameStats Scene::draw(const View& view, double seconds, unsigned framebuffer,
                       std::span<const Marker> markers) {
  State& state = *state_;
  const gl::Traffic start = gl::traffic();
  SceneFrame frame{settings, onPass, seconds};
  // Each query waits for the driver. Textures and framebuffers still check their allocations.
  const bool checksErrors = !frame.isInteractive();
  if (checksErrors) gl::forgetErrors();
  state.tiles.settings = settings.tiles;
  state.tiles.settings.checkErrors = false;

  FrameStats stats;
  if (view.isOrthographic()) {
    frame.beginPass("terrain");
    bindAndClear(framebuffer, view.size, &settings.tiles.background);
    stats = state.tiles.draw(view, nullptr, seconds);
    state.drawMarkers(view, markers);
  } else {
    state.prepareLighting(frame, view);
    stats = frame.lighting.hdr ? state.drawHighDynamicRange(frame, view, framebuffer)
                               : state.drawDirect(frame, view, framebuffer);
    state.drawMarkers(view, markers);
    if (!frame.lighting.hdr && settings.multisampling) {
      // Samples are resolved only into their own format, which the caller's may not be.
      frame.beginPass("msaa_resolve");
      state.multisampled.copyTo(state.resolved.name());
      state.resolved.copyTo(framebuffer);
    }
  }
  frame.beginPass({});
  if (checksErrors) gl::requireNoError("drawing the scene");
  return withTrafficSince(start, stats);
}

FrameStats Scene::draw(const FlatView& view, double seconds, unsigned framebuffer) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, view.size.x, view.size.y);
  glClearBufferfv(GL_COLOR, 0, &settings.tiles.background.r);
  state_->tiles.settings = settings.tiles;
  return state_->tiles.draw(view, seconds);
}

Bounds Scene::bounds() const { return state_->tiles.bounds(); }

void Scene::update(const ChangeSet& changes) {
  State& state = *state_;
  state.tiles.update(changes);
  if (changes.needsRebuild()) {
    state.scenery.emplace(state.world);
    state.programKey.reset();
    return;
  }
  state.scenery->vegetation.update(changes);
  state.scenery->background.update(changes);
  state.scenery->water.update(changes);
  state.scenery->hasGroundMoved |= !changes.heights.empty();
}

}  // namespace quadrel
