#include "app/explorer/panels/tour.hpp"

#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {
namespace {

struct Stop {
  const char* title;
  const char* words;
  int inspect;
  /// Whether a cell shows the point. The stop without one goes to an extraordinary point.
  bool (*shows)(const World&, CellRef);
};

bool hasOverlay(const World& world, CellRef cell, bool edged) {
  return std::ranges::any_of(world.overlays, [&](const CellChannel<OverlayCell>& overlay) {
    const OverlayCell top = overlay.get(cell);
    return top.kind != 0 && (!edged || top.neighbours != 255);
  });
}

const std::array<Stop, 5> kStops{{
    {"Corners",
     "Each corner of a cell holds a material. Where they differ, the higher material is drawn over "
     "the lower through one of 48 masks, so no pair of materials needs tiles of its own.",
     InspectGrid,
     [](const World& world, CellRef cell) {
       return world.cellAt(cell).layerCount() == 2 && !hasOverlay(world, cell, false);
     }},
    {"Layers",
     "A cell holds up to three layers. Here two are yellow and three red. Where four would meet, "
     "the solver changes as few corners as it can.",
     InspectGrid | InspectLayers,
     [](const World& world, CellRef cell) {
       return world.cellAt(cell).layerCount() == 3 && !hasOverlay(world, cell, false);
     }},
    {"Rotations",
     "A corner has a rotation too. One material in two rotations gets a transition, like two "
     "materials.",
     InspectGrid | InspectRotations,
     [](const World& world, CellRef cell) {
       return world.cellAt(cell).layers[1].rotation() != Rotation() &&
              !hasOverlay(world, cell, false);
     }},
    {"Quarter-tiles",
     "Fields and walls are overlays. Each quarter of a cell looks at three neighbours and "
     "takes one of five pieces, which makes 47 tiles from a small sheet.",
     InspectQuarters,
     [](const World& world, CellRef cell) { return hasOverlay(world, cell, true); }},
    {"Extraordinary points",
     "Other than four cells meet here, so no rotation fits them all. A line of quarter turns "
     "leaves the point, and any mismatch stays within a quarter of an edge.",
     InspectGrid | InspectRotations, nullptr},
}};

/// The cell that shows the stop best: on gentle, dry ground near the first viewpoint.
std::optional<CellRef> findExampleCell(const Document& document, const Stop& stop) {
  const World& world = document.getWorld();
  std::optional<CellRef> best;
  float least = 1e30F;
  const auto consider = [&](CellRef cell) {
    const glm::vec3 position = world.geometry.positionAt(world.surface, cell);
    const float level =
        glm::dot(world.geometry.normalOf(world.surface, cell), world.geometry.upAt(position));
    const bool drowned = world.geometry.altitudeOf(position) < world.waterLevelAt(cell) + 0.5F;
    const float cost = glm::distance(position, document.getViewpoints().front().target) +
                       2e3F * (1 - level) + (drowned ? 1e6F : 0);
    if (cost < least) best = cell;
    least = std::min(least, cost);
  };
  if (stop.shows == nullptr) {
    for (const Fan& fan : world.surface.extraordinaryPoints()) consider(fan.blades[0].cell);
    return best;
  }
  const size_t step = world.surface.cellCount() / 1'000'000 | 1;
  for (size_t index = 0; index < world.surface.cellCount(); index += step) {
    if (const CellRef cell = world.surface.cellAt(index); stop.shows(world, cell)) consider(cell);
  }
  return best;
}

}  // namespace

void Tour::goToStop(int index) {
  if (index < 0 || index >= std::ssize(kStops)) {
    if (std::exchange(stopIndex_, -1) < 0) return;
    viewport_.inspection = {};
    return viewport_.selectedCell.reset();
  }
  if (!isRunning()) {
    tools_.selectTool("Explore");
    ui_.layout.sidePanel = SidePanel::None;
  }
  stopIndex_ = index;
  const Stop& stop = kStops[index];
  viewport_.inspection = {.cellFlags = stop.inspect,
                          .showsPatchBorders = stop.shows == nullptr,
                          .showsExtraordinaryPoints = stop.shows == nullptr};
  Document& document = documents_.getDocument();
  viewport_.selectedCell = findExampleCell(document, stop);
  if (viewport_.selectedCell) document.getCamera().focusOn(*viewport_.selectedCell, 6);
}

void Tour::draw() {
  if (!isRunning()) return;
  beginFloating("Tour", {0.5F, 1}, em(28), true);
  text(fmt::format("{} ({} of {})", kStops[stopIndex_].title, stopIndex_ + 1, kStops.size()));
  faintText(kStops[stopIndex_].words);
  if (!viewport_.selectedCell && drawButton("This world has none. Open the quarry instead")) {
    ui_.actions.push([this] {
      documents_.confirmAndOpen({.preset = {Preset::Quarry}}, [this] { goToStop(stopIndex_); });
    });
  }
  if (const int pressed = drawButtonGrid({"Back", "Next (T)", "End (Esc)"}, -1, 3); pressed >= 0) {
    const int index = std::array{stopIndex_ - 1, stopIndex_ + 1, -1}[pressed];
    ui_.actions.push([this, index] { goToStop(index); });
  }
  ImGui::End();
}

}  // namespace quadrel::app
