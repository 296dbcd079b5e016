#pragma once

namespace quadrel {

/// What may be done with a world. Its importer sets these, and its file stores them.
struct Capabilities {
  /// Shadows and macro variation are computed, and tints follow the paint. Otherwise the world's
  /// own tints and shadows are its lighting.
  bool dynamicLighting = true;
  bool materialEditing = true;  ///< Materials can be added, replaced, reordered and removed.
  /// The surface is smooth terrain, so neighbouring cells can be merged and shade each other.
  bool simplification = true;
  bool metricUnits = true;       ///< Positions are in metres, so textures can take a natural scale.
  bool uprightPainting = false;  ///< Oriented materials are rotated to stand upright on walls.
  bool refitting = false;        ///< A changed mesh can replace the surface and keep the painting.

  bool operator==(const Capabilities&) const = default;
};

/// For a NeL landscape with baked lighting.
inline constexpr Capabilities kBakedCapabilities{.dynamicLighting = false,
                                                 .materialEditing = false};
/// For a surface that was fitted to a user's mesh.
inline constexpr Capabilities kMeshCapabilities{
    .simplification = false, .metricUnits = false, .uprightPainting = true, .refitting = true};

}  // namespace quadrel
