// Pictures of maps that have overlays alone. These are copies of pieces, and need no renderer.
#pragma once

#include "quadrel/base/notices.hpp"
#include "quadrel/base/progress.hpp"
#include "quadrel/formats/file.hpp"
#include "quadrel/world/world.hpp"

namespace quadrel {

/// Blends pixels that have straight alpha.
Rgba laidOver(Rgba top, Rgba under);

/// Whether the world is flat and without ground, and `cellPixels` is a multiple of the tile size of
/// every kind in use.
bool canWriteOverlayPng(const World& world, int cellPixels);

/// Writes the first frame of a world for which `canWriteOverlayPng` holds. The result starts with
/// `warnings`.
Notices writeOverlayPng(const World& world, const Path& path, int cellPixels,
                        const Progress& progress = {}, const Notices& warnings = {});

}  // namespace quadrel
