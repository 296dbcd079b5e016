#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>

#include "quadrel/art/blend.hpp"

namespace quadrel {

enum class Filtering : uint8_t { Nearest, Bilinear, Trilinear, Anisotropic };

/// Bits for the solver's workings, drawn over near cells.
enum Inspect : uint8_t {
  InspectGrid = 1,
  InspectRotations = 2,
  InspectLayers = 4,
  InspectQuarters = 8,
  InspectLocks = 16,
};

/// A `pageBudget` that keeps up with flight.
inline constexpr int kInteractivePageBudget = 16;

struct RenderSettings {
  Filtering filtering = Filtering::Trilinear;  ///< Pixel art is magnified hard with any of them.
  float softness = kDefaultSoftness;           ///< Of transitions, up to 1.
  float heightBlend = 0.6F;                    ///< How far heights move a transition, when lit.
  bool normalMapping = false;                  ///< When lit.
  bool rotations = true;                       ///< Off draws every tile unturned.
  bool variants = true;                        ///< Off draws every material with its first tile.
  /// Roughly how far the mesh strays, in pixels. Its quads are up to four times as wide.
  float geometryError = 2;
  float farTexelPixels = 1.5F;  ///< The most pixels that a texel of a page covers.
  /// Keeps finished ground in pages. Off draws it all from its cells, and into no other target.
  bool composites = true;
  bool nearFromCells = true;  ///< Draws near ground straight from its cells even so.
  /// Multiplies the materials' relief, by which lit ground near the eye is displaced.
  float displacement = 0;
  bool detail = false;  ///< Adds generated grain where lit ground is magnified.
  /// Multiplies the area that a texture sample filters. Use less than 1 if frames are jittered.
  float footprintScale = 1;
  bool checkErrors = true;  ///< Off skips the calls of `glGetError`, which wait for the driver.
  /// The most pages that a frame makes sharper, or 0 for no limit. The rest show a coarser page.
  int pageBudget = 0;
  bool cullHidden = true;   ///< Leaves out what a planet's horizon hides from above ground.
  int inspect = 0;          ///< `Inspect` bits.
  glm::vec4 background{0};  ///< Under empty cells, when unlit.

  bool operator==(const RenderSettings&) const = default;
};

/// The parameters of `Scene`'s atmosphere. `shaders/frame.glsl` describes each.
struct Atmosphere {
  glm::vec3 solarDirection{0, 0, 1};
  float scaleHeight = 1;
  float groundRadius = 1;
  float eyeAltitude = 0;
  float aerosolDensity = 0;
  float hazeScale = 1;
  float horizonSine = 0;
  float limbSine = 1;
  float cloudCover = 0;
  float cloudAltitude = 0;
};

/// Cascaded shadow maps, in one depth texture that compares.
struct ShadowMaps {
  static constexpr int kCascades = 4;

  struct Cascade {
    glm::dmat4 toTexture{1};  ///< From the world to texture coordinates and depth.
    float reach = 0;          ///< It serves up to this far from the eye. The last serves all.
    float bias = 0;           ///< How far a receiver steps towards the sun, in metres.
  };

  unsigned texture = 0;
  std::array<Cascade, kCascades> cascades;  ///< Nearest first.
  float texelSize = 0;  ///< In texture coordinates, for `Lighting::softShadows`.
};

/// Colours are linear. The directions, colours and shadow maps can change on every frame at no
/// cost.
struct Lighting {
  glm::vec3 sunDirection{-0.48F, -0.64F, 0.6F};  ///< Towards the sun or moon, of unit length.
  /// The radiance of a white surface that faces the sun, and of one under the open sky.
  glm::vec3 sunColour{1.3F, 1.2F, 1.05F};
  glm::vec3 skyColour{0.28F, 0.34F, 0.44F};
  float macroVariation = 0;       ///< The strength of large-scale noise; 1 is natural.
  bool ambientOcclusion = false;  ///< Concave terrain sees less of the sky.
  /// From 0 to 1: how far distant ground takes the colour of the tall plants that grow on it.
  float canopy = 0;
  bool specular = false;  ///< Adds a GGX lobe.
  const ShadowMaps* shadows = nullptr;
  bool softShadows = false;
  /// Shows the ground below `World::seaLevel` through water, and leaves out what lies deeper than
  /// `kOpaqueDepth`. The eye must be above it, and the caller draws the open sea.
  bool sea = false;

  // The rest are for `Scene`, which owns the tables and the passes that they need.
  const Atmosphere* atmosphere = nullptr;  ///< Replaces `skyColour`, and adds aerial perspective.
  bool hdr = false;  ///< Writes linear light, and the depth of any water in alpha.
  float ditherOffset = 0;
};

}  // namespace quadrel
