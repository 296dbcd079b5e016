#pragma once

#include "quadrel/formats/registry/exporter.hpp"

namespace quadrel {

/// Writes the world as seen from above, unlit. A map of overlays alone needs no renderer.
Notices exportPng(const World& world, const ExportRequest& request, const Progress& progress);

}  // namespace quadrel
