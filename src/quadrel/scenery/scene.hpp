// A world under a sky: the tile renderer, with an atmosphere, water, plants and post-processing.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include "quadrel/render/tile_renderer.hpp"

namespace quadrel {

enum class Quality : uint8_t { Low, Medium, High };

inline constexpr std::array<std::string_view, 3> kQualityNames{"low", "medium", "high"};

struct SceneSettings {
  RenderSettings tiles;
  float hour = 15.7F;   ///< From 0 to 24. The sun is up from 6 to 18, and otherwise the moon.
  float heightFog = 1;  ///< Multiplies the density of the aerosol that suits the world's size.
  bool clouds = false;
  float cloudCover = 0.4F;  ///< From 0 to 1.
  int cloudStepCount = 1;   ///< Samples along each ray through the clouds.
  bool shadows = true;
  bool softShadows = false;
  int shadowMapSize = 1024;  ///< Of each cascade, in texels.
  bool specular = false;
  bool ambientOcclusion = false;  ///< From the terrain's shape.
  bool macroVariation = true;
  bool sea = true;
  float vegetation = 1;  ///< Multiplies the density of every plant. 0 leaves them out.
  float wind = 1;
  float plantRange = 90;  ///< The draw distance of a tree, in multiples of its size.
  float meshRange = 3;    ///< The distance at which a plant becomes an impostor, likewise.

  // These need float targets, and have no effect on a driver without them.
  bool waves = false;
  bool reflections = false;  ///< Of the land in the water.
  bool screenSpaceOcclusion = false;
  /// With a `RenderSettings::pageBudget`, each frame adds one sample to those before it. Without
  /// one, a frame is drawn eight times and averaged.
  bool temporalAntiAliasing = false;
  bool bloom = false;
  bool autoExposure = false;  ///< Corrects the hour's exposure by metering the frame.

  bool multisampling = false;  ///< Four samples a pixel, in frames that use no float target.

  /// Sets the effects and the level of detail. The hour, the weather, the density of plants,
  /// multisampling and the blending of tiles stay as they are.
  void setQuality(Quality quality);
  bool needsFloatTargets() const;
  bool operator==(const SceneSettings&) const = default;
};

inline constexpr float kHoursInDay = 24;

/// Whether GL_RENDERER names a known CPU rasteriser, whose timer queries are meaningless. The name
/// does not predict speed: choose a quality from measured frame times.
bool isSoftwareRenderer();

/// A line that lies on the ground, such as a cursor's.
struct Marker {
  glm::vec3 from{0};
  glm::vec3 to{0};
  Rgba colour{255};
};

/// Takes over the context's state while it draws. The world must outlive it.
class Scene {
 public:
  explicit Scene(const World& world);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  /// Each fills `framebuffer` and leaves it bound. For a `View` it needs 24 bits of depth or more.
  /// An orthographic view is drawn unlit.
  FrameStats draw(const View& view, double seconds, unsigned framebuffer,
                  std::span<const Marker> markers = {});
  FrameStats draw(const FlatView& view, double seconds, unsigned framebuffer);

  /// Round all the ground.
  Bounds bounds() const;

  void update(const ChangeSet& changes);

  SceneSettings settings;
  /// For profilers: called with each pass's name as it begins, and with an empty one at the end of
  /// a `View`'s frame.
  using PassListener = std::function<void(std::string_view name)>;
  PassListener onPass;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace quadrel
