#include "quadrel/render/drawing/programs.hpp"

#include <fmt/format.h>

#include "quadrel/render/selection/lod_bias_map.hpp"
#include "quadrel/render/selection/node.hpp"
#include "quadrel/world/vegetation.hpp"

namespace quadrel {

std::span<const gl::ProgramSource> getPassSources() {
  constexpr auto kGrid = [](auto... defines) {
    return gl::ProgramSource{"render/ground.vert", "render/ground.frag", {defines...}};
  };
  constexpr auto kQuad = [](auto... defines) {
    return gl::ProgramSource{"render/quad.vert", "render/quad.frag", {defines...}};
  };
  static constexpr std::array<gl::ProgramSource, kPassCount> kSources{
      kGrid("LIT"),
      kGrid("LIT", "BLENDS", "OVERLAYS"),
      kGrid("LIT", "BLENDS", "OVERLAYS", "HOLES", "WATER"),
      kGrid("LIT", "BLENDS", "OVERLAYS", "HOLES", "WATER", "DISTANT"),
      kGrid("LIT", "BLENDS", "OVERLAYS", "HOLES", "WATER", "INSPECTING"),
      kGrid("LIT", "PAGED"),
      kGrid("LIT", "PAGED", "HOLES", "WATER"),
      kGrid("BLENDS", "OVERLAYS", "HOLES"),
      kGrid("BLENDS", "OVERLAYS", "HOLES", "INSPECTING"),
      kGrid("DEPTH_ONLY", "PAGED"),
      kQuad("LIT"),
      kQuad("LIT", "BLENDS"),
      kQuad("LIT", "BLENDS", "OVERLAYS", "HOLES"),
      kQuad(),
      kQuad("BLENDS"),
      kQuad("OVERLAYS", "HOLES", "NO_GROUND"),
      kQuad("BLENDS", "OVERLAYS", "HOLES"),
      kQuad("BLENDS", "OVERLAYS", "HOLES", "INSPECTING"),
      kQuad("PAGED")};
  return kSources;
}

Pass selectPagePass(int needs) {
  return (needs & (NeedOverlays | NeedHoles)) != 0 ? Pass::Page
         : (needs & NeedBlends) != 0               ? Pass::PageBlended
                                                   : Pass::PagePlain;
}

Pass selectFlatPass(int needs, bool isInspected) {
  if (isInspected) return Pass::FlatInspected;
  if ((needs & NeedGround) == 0) return Pass::FlatGroundless;
  return (needs & (NeedOverlays | NeedHoles)) != 0 ? Pass::Flat
         : (needs & NeedBlends) != 0               ? Pass::FlatBlended
                                                   : Pass::FlatPlain;
}

Pass selectLitPass(int needs, bool fromCells, bool isWet) {
  if (isWet || (needs & NeedHoles) != 0) return fromCells ? Pass::CellsGeneral : Pass::PagedGeneral;
  return !fromCells ? Pass::Paged : needs == NeedGround ? Pass::CellsPlain : Pass::Cells;
}

gl::Defines getWorldDefines(const World& world) {
  const Geometry& geometry = world.geometry;
  gl::Defines defines{
      fmt::format("TILE_SHIFT {}u", Layer::kTileShift),
      fmt::format("LOCKED_FLAG {}u", Cell::kLocked),
      fmt::format("CLEARANCE_BASE {}u", kClearanceBase),
      fmt::format("CUT_EDGE_SLOPE {:f}", kCutEdgeSlope),
      fmt::format("MAX_CANOPY_WEIGHT {:f}", kMaxCanopyWeight),
      fmt::format("OPAQUE_DEPTH {:f}", kOpaqueDepth),
      fmt::format("WET_SHORE_HEIGHT {:f}", kWetShoreHeight),
      fmt::format("CELL_LEVEL {:.0f}.0", std::log2(geometry.cellSize / plantScaleOf(geometry)))};
  if (LodBiasMap::appliesTo(world))
    defines.push_back(fmt::format("LOD_BIAS_SPACING {}.0", LodBiasMap::kSpacing));
  if (geometry.isPlanet()) defines.emplace_back("PLANET");
  if (!world.surface.links().empty()) defines.emplace_back("SKIRTS");
  if (!world.shadows.empty()) defines.emplace_back("BAKED");
  return defines;
}

void appendLightingDefines(const Lighting& lighting, gl::Defines& defines) {
  if (lighting.atmosphere != nullptr) defines.emplace_back("ATMOSPHERE");
  if (lighting.specular) defines.emplace_back("SPECULAR");
  if (lighting.softShadows) defines.emplace_back("SOFT_SHADOWS");
  if (lighting.hdr) defines.emplace_back("HDR");
}

}  // namespace quadrel
