// What grows on the ground: models, and how a material scatters them. A boulder is a plant too.
#pragma once

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "quadrel/art/image.hpp"

namespace quadrel {

/// It stands on the origin, and is one unit tall along z.
struct PlantModel {
  struct Point {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};
    glm::vec2 uv{0};
    Rgba colour{255, 255, 255, 0};  ///< Multiplies the picture that alpha is the index of.
  };

  std::string name;
  std::vector<Point> points;
  std::vector<uint16_t> indices;  ///< Of triangles, which are seen from both sides.
  std::vector<Image> pictures;    ///< They repeat, and are cut out where alpha is under a half.
  bool builtIn = false;           ///< Saved worlds store only its name.

  // `measure` sets these.
  float radius = 0;     ///< Round the z axis.
  float extent = 0;     ///< The width of the ball round it, about the middle of its height.
  float roundness = 0;  ///< From 0 if its normals all point up, to 1 if they point every way.
  glm::vec3 colour{0};  ///< The mean, from 0 to 1.

  void measure();
};

/// One kind of plant on one material.
struct Growth {
  std::shared_ptr<const PlantModel> model;
  float density = 1;       ///< Plants on 100 square metres, where they are thickest.
  glm::vec2 height{1};     ///< The least and the most, in metres.
  glm::vec2 slope{0, 35};  ///< The least and the most, in degrees.
  float clumping = 0;      ///< From 0 for an even spread, to 1 for patches with none between.
  float sway = 1;          ///< How far the wind bends it, up to 2.

  /// The width of the ball round the largest, in metres.
  float extent() const { return height.y * model->extent; }
};

/// Why these cannot grow on one material, if they cannot: a value is out of range, or they are so
/// crowded that no view of them could be drawn.
std::optional<std::string> problemWith(std::span<const Growth> growths);

/// The colour that the plants above knee height have from afar, and in alpha the share of the
/// ground that they hide. `amount` multiplies their densities.
glm::vec4 canopyOf(std::span<const Growth> growths, float amount);

}  // namespace quadrel
