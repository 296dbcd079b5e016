// A supersampled tile of colour and height, on which the higher thing hides the lower.
#pragma once

#include "image.hpp"
#include "tile.hpp"

namespace quadrel::art {

/// An oriented box. Its own coordinates run from -1 to 1, with x along `axis`.
struct Box {
  vec2 centre;
  vec2 halfSize;
  vec2 axis;
};

class Canvas : public Tile {
 public:
  explicit Canvas(const Tile& tile) : Tile(tile), colour(side(), side()), height(side(), side()) {}

  Image<vec3> colour;
  Field height;  ///< In cells.

  int count() const { return height.count(); }
  vec2 positionOf(int index) const {
    return (vec2(ivec2(index % side(), index / side())) + 0.5F) /
           static_cast<float>(samplesPerCell());
  }

  /// Calls `visit(index, boxCoordinates)` for each sample inside `box`.
  template <typename Visit>
  void cover(const Box& box, Visit visit) const {
    const auto scale = static_cast<float>(samplesPerCell());
    const vec2 across(-box.axis.y, box.axis.x);
    const vec2 reach = glm::abs(box.axis) * box.halfSize.x + glm::abs(across) * box.halfSize.y;
    const ivec2 first = glm::max(ivec2((box.centre - reach) * scale), 0);
    const ivec2 last = glm::min(ivec2((box.centre + reach) * scale), side() - 1);
    const vec2 toU = box.axis / (box.halfSize.x * scale);
    const vec2 toV = across / (box.halfSize.y * scale);
    const vec2 origin = box.centre * scale - 0.5F;
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        const vec2 offset = vec2(x, y) - origin;
        const vec2 at(glm::dot(offset, toU), glm::dot(offset, toV));
        if (std::abs(at.y) < 1 && std::abs(at.x) < 1) visit(y * side() + x, at);
      }
    }
  }

  /// Paints one sample, unless something higher is there.
  void plot(int index, float level, vec3 paint) {
    if (level <= height[index]) return;
    height[index] = level;
    colour[index] = paint;
  }

  void fill(vec3 paint) { colour.pixels.assign(count(), paint); }
  /// Adds `amount` times `field` to the height.
  void raise(const Field& field, float amount);
  /// Multiplies the colour by 1 + `amount` times `field`, channel by channel.
  void mottle(const Field& field, vec3 amount);
  /// Lays `paint` where `field` passes from `from` to `to`.
  void stain(const Field& field, float from, float to, vec3 paint, float opacity);
  /// Tints by `shade` what lies `depth` below its surroundings within `radius`.
  void occlude(float radius, float depth, vec3 shade);
};

}  // namespace quadrel::art
