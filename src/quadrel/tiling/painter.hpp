// Edits to solved ground. Each one either happens whole or leaves every byte as it was.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "quadrel/tiling/audit.hpp"
#include "quadrel/tiling/overlay.hpp"
#include "quadrel/tiling/rewrite.hpp"
#include "quadrel/tiling/rotation_field.hpp"
#include "quadrel/tiling/runs.hpp"

namespace quadrel {

/// Carries the first cell's frame to the others, through the edges that they share.
std::vector<Target> carryTurns(const Surface& surface, std::span<const CellRef> cells);

/// Whether any cell of `rect` is locked.
bool containsLock(const CellChannel<Cell>& cells, const CellRect& rect);

struct Paint {
  Corner corner;
  Variation variation{};
  bool strict = false;  ///< Refuse an illegal result instead of repairing it.
  /// This adds to the previous call's stroke, whose cells keep their material and are skipped.
  bool continuesStroke = false;
};

struct Refusal {
  enum class Reason : uint8_t { FourKinds, HalfTurn, Diagonal, Locked, MissingTile };
  Reason reason = Reason::Locked;
  CellRef cell;
};

std::string_view describe(Refusal::Reason reason);

struct GroundEdit {
  std::optional<Refusal> refusal;
  size_t repairedCorners = 0;
  size_t repairedCells = 0;  ///< Only `mend` counts these.
};

/// Holds references to its arguments, and scratch memory that makes small edits cheap.
class Painter {
 public:
  Painter(const Surface& surface, const TileSet& tiles, uint32_t seed, CellChannel<Cell>& cells)
      : draft_(surface, tiles, cells), seed_(seed) {}

  /// Gives each target the paint on all four corners, and spreads its borders to the neighbours.
  GroundEdit place(std::span<const Target> targets, const Paint& paint);

  /// The same for a large region. Its interior needs no repair, so it is written row by row.
  /// Nothing if locks, variants in turn or a thin shape call for the other `place`.
  std::optional<GroundEdit> placeInBulk(std::span<const TargetRun> runs, const Paint& paint);

  GroundEdit erase(std::span<const Target> targets);

  /// Picks new variants. Corners and crossings stay, and locked cells are passed over.
  GroundEdit reroll(std::span<const Target> targets, const Variation& variation);

  /// A locked cell keeps its corners, crossings and variant. Empty cells cannot be locked.
  void setLocked(std::span<const Target> targets, bool locked);

  /// Mends the seams and illegal cells of imported ground, changing as few cells as it can. Where
  /// a lock or a missing tile leaves a fault, it mends the rest, and gives changes and a refusal.
  GroundEdit mend();

 private:
  /// What to do about illegal cells. Forcing always ends, but may reach far.
  enum class Repair : uint8_t { None, Nearby, Forced };

  void writeInterior(const TargetRun& run, const Paint& paint);
  void spread(CellRef cell, Vertex vertex, Corner value);
  void spreadRound(const Fan& fan, Corner value);
  void vote(CellRef cell, Vertex vertex);
  GroundEdit mendFaults(std::span<const Finding> findings, bool bothSides, Repair repair);
  std::optional<Refusal> lockInTheWay();
  Refusal refusalAt(CellRef cell);
  GroundEdit commit(const Variation& variation, Repair repair, const Target* lead);

  Draft draft_;
  uint32_t seed_;
  uint32_t cycle_ = 0;
  std::optional<RotationField> rotations_;
};

}  // namespace quadrel
