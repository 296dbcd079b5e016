// The tile shader's input on the GPU: the cells of nodes, their overlays and their points.
// A point holds the ground's shape between samples, and does not depend on the sun.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/selection/node.hpp"
#include "quadrel/render/settings.hpp"

namespace quadrel {

struct PointOptions {
  float macroVariation = 0;
  bool occlusion = false;
  std::optional<float> seaLevel;

  bool operator==(const PointOptions&) const = default;
};

/// How many samples beyond a node its points depend on.
inline constexpr int kPointReach = 3;

/// As `surface.glsl` reads them: the normal and the open sky; the tint and the height above the
/// water; the direction of the cells' x and the weight of the macro copy; and the altitude in 64ths
/// of a sample's width as 16 bits, high byte first, then its gradient g as g / (1 + |g|).
using PointLayers = std::array<Image, 4>;

struct Points {
  glm::ivec2 first{0};  ///< Among the node's.
  PointLayers layers;
};

/// All of a node's, or only those that its `edited` cells can have changed.
Points computePoints(const World& world, const Node& node, const PointOptions& options);

class CellAtlas {
 public:
  explicit CellAtlas(const World& world) : world_(world) {}

  /// Forgets what these make wrong. Without `lighting`, points stay as they are.
  void beginFrame(const RenderSettings& settings, const Lighting* lighting);

  /// Whether `require` would have nothing to do.
  bool holds(Node& node, bool withPoints);
  /// The data arrives with the next `upload`.
  AtlasWindow require(Node& node, bool withPoints);
  /// Sends what is new, and binds the textures.
  void upload();
  /// Forgets it instead.
  void abandon();

  /// Follows an edit near a node. Changed cells go to the GPU at once.
  void update(Node& node, const CellRect& changed, bool pointsChanged);

  Atlas places{1040};

 private:
  void uploadCells(std::span<Node* const> nodes, std::optional<CellRect> only = std::nullopt);
  void uploadPoints(std::span<Node* const> nodes);
  void uploadBakedLight(const Node& node);

  const World& world_;
  std::tuple<bool, bool, size_t> shown_;  ///< Rotations, variants and the number of overlays.
  PointOptions pointOptions_;
  std::vector<Node*> cellJobs_;
  std::vector<Node*> pointJobs_;
  gl::Texture cells_;
  gl::Texture overlays_;
  gl::Texture points_;
  gl::Texture baked_;
};

}  // namespace quadrel
