#pragma once

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/glm.hpp>

#include <array>
#include <bit>
#include <optional>

namespace quadrel {

struct Ray {
  glm::vec3 origin{0};
  glm::vec3 direction{0, 0, -1};  ///< Of unit length.
};

/// A camera, in OpenGL's conventions. Pixels count from the top left.
struct View {
  glm::dmat4 view{1};  ///< A rigid transform. Doubles keep the far corner of a large world still.
  glm::mat4 projection{1};  ///< Perspective or orthographic.
  glm::ivec2 size{1};       ///< Of the viewport, in pixels.

  /// A perspective camera that sees 50 degrees from top to bottom.
  static View lookingAt(glm::dvec3 eye, glm::dvec3 target, glm::dvec3 up, glm::ivec2 size,
                        float nearest, float farthest) {
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    return {glm::lookAt(eye, target, up),
            glm::perspective(glm::radians(50.F), aspect, nearest, farthest), size};
  }

  bool isOrthographic() const { return projection[3][3] != 0; }
  glm::dvec3 eye() const { return -glm::transpose(glm::dmat3(view)) * glm::dvec3(view[3]); }
  /// From positions relative to the eye, to clip space.
  glm::mat4 eyeToClip() const { return projection * glm::mat4(glm::mat3(view)); }
  /// The pixels that a metre covers: a metre away, or anywhere if orthographic.
  float focalLength() const { return std::abs(projection[1][1]) * static_cast<float>(size.y) / 2; }

  Ray rayThrough(glm::vec2 pixel) const {
    const glm::dmat4 toEye = glm::inverse(glm::dmat4(eyeToClip()));
    const auto at = [&](double depth) {
      const glm::dvec4 point =
          toEye * glm::dvec4(2. * pixel.x / size.x - 1, 1 - 2. * pixel.y / size.y, depth, 1);
      return glm::dvec3(point) / point.w;
    };
    return {eye() + at(-1), glm::normalize(at(0.5) - at(-1))};
  }

  /// Nothing for a point behind the eye.
  std::optional<glm::vec2> pixelOf(glm::vec3 position) const {
    const glm::vec4 clip = eyeToClip() * glm::vec4(glm::dvec3(position) - eye(), 1);
    if (clip.w <= 0) return std::nullopt;
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.F) / 2.F * glm::vec2(size);
  }
};

/// A patch seen square on, with its cells as a regular grid.
struct FlatView {
  int patch = 0;
  double cellPixels = 32;
  glm::ivec2 origin{0};  ///< The viewport's top left, in pixels from the patch's.
  glm::ivec2 size{1};

  bool operator==(const FlatView&) const = default;
};

/// The sides and the far plane of a view. Positions are relative to its eye.
class Frustum {
 public:
  static constexpr unsigned kAllPlanes = 0b11111;

  explicit Frustum(const View& view) {
    const glm::mat4 rows = glm::transpose(view.eyeToClip());
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1],
               rows[3] - rows[2]};
  }

  /// Tests a box against the planes in `crossed`, and clears those that it is wholly within.
  bool sees(glm::vec3 centre, glm::vec3 half, unsigned& crossed) const {
    for (unsigned left = crossed; left != 0; left &= left - 1) {
      const glm::vec4 plane = planes_[std::countr_zero(left)];
      const float middle = glm::dot(glm::vec3(plane), centre) + plane.w;
      const float reach = glm::dot(glm::abs(glm::vec3(plane)), half);
      if (middle < -reach) return false;
      if (middle > reach) crossed &= ~(left & -left);
    }
    return true;
  }

 private:
  std::array<glm::vec4, 5> planes_{};
};

}  // namespace quadrel
