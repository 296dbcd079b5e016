// Lines on the ground: the cursor, and what the solver knows about the surface.
#pragma once

#include "quadrel/scenery/scene.hpp"
#include "quadrel/tiling/audit.hpp"
#include "quadrel/world/editing/road_plan.hpp"
#include "quadrel/world/picker.hpp"

namespace quadrel::app {

inline constexpr Rgba kCursorColour{255, 70, 160, 255};
inline constexpr Rgba kFaultColour{255, 40, 40, 255};
inline constexpr Rgba kRotationSeamColour{255, 130, 0, 255};
/// Of a border between patches, by its quarter turns.
inline constexpr std::array<Rgba, 4> kTurnColours{
    {{255, 255, 255, 255}, {255, 150, 30, 255}, {255, 60, 220, 255}, {255, 150, 30, 255}}};
inline constexpr Rgba kOpenBorderColour{110, 110, 110, 255};
inline constexpr Rgba kFewerCellsColour{40, 255, 255, 255};
inline constexpr Rgba kMoreCellsColour{255, 255, 40, 255};

/// The edges of a region that no other cell of it shares.
void outlineRegion(const World& world, std::span<const Target> region,
                   std::vector<Marker>& markers);

void outlineRectangle(const World& world, const Target& from, CellRef to,
                      std::vector<Marker>& markers);

/// The points of a path that is not yet laid, and its line on to the cursor.
void markPath(const World& world, std::vector<Waypoint> path, const std::optional<Hit>& cursor,
              std::vector<Marker>& markers);

/// A box with its diagonals.
void markCell(const World& world, CellRef cell, Rgba colour, std::vector<Marker>& markers);

void markPatchBorders(const World& world, std::vector<Marker>& markers);

void markExtraordinaryPoints(const World& world, std::vector<Marker>& markers);

void markFaults(const World& world, const Audit& audit, std::vector<Marker>& markers);

}  // namespace quadrel::app
