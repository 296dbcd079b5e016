// Edits to the whole of the world in hand.
#include "app/bench/cases.hpp"
#include "quadrel/generate/auto_paint.hpp"
#include "quadrel/world/editing/edit_steps.hpp"

namespace quadrel::app {
namespace {

using WholeEdit = void (*)(Editor&, const World&);

void floodAll(Editor& editor, const World& world) {
  editor.paint(floodFrom(world.surface, {}, [](CellRef /*cell*/) { return true; }),
               {Corner(0, kQuarterTurn)});
}

void paintByRules(Editor& editor, const World& world) {
  RulePainter(world, rulesSuiting(world, {}), true).paintEverywhere(editor);
}

void halveHeights(Editor& editor, const World& world) {
  std::vector<float> heights = world.geometry.heights.toVector();
  for (float& height : heights) height /= 2;
  if (!heights.empty()) editor.setHeights(heights);
}

void fillMiddleLake(Editor& editor, const World& world) {
  const glm::vec2 middle =
      glm::vec2(world.surface.patch(0).width, world.surface.patch(0).height) / 2.F;
  if (!editor.canSculpt()) return;
  editor.sculpt(middle, std::min(middle.x / 8, 64.F), Sculpt::Lower, 20);
  editor.fillLake(middle);
}

void removeLowest(Editor& editor, const World& world) {
  if (world.tiles().materialCount() > 1 && world.capabilities.materialEditing &&
      world.tiles().complete() && !findLockedCell(world, 0))
    editor.removeMaterial(0, 1);
}

/// Times `edit`, or with `timesUndo` its undoing.
Samples timeEdit(WholeEdit edit, bool timesUndo, const BenchmarkContext& context) {
  if (context.world.tiles().materialCount() == 0) return {};
  World world = context.world;
  Editor editor(world);
  const auto applyEdit = [&] {
    edit(editor, world);
    editor.endStroke();
  };
  const auto undoEdit = [&] { editor.undo(); };
  return timesUndo ? repeat(context, undoEdit, applyEdit) : repeat(context, applyEdit, undoEdit);
}

}  // namespace

std::vector<Case> editCases() {
  return {{"edit.fill", std::bind_front(timeEdit, floodAll, false)},
          {"edit.undo", std::bind_front(timeEdit, floodAll, true)},
          {"edit.rules", std::bind_front(timeEdit, paintByRules, false)},
          {"edit.heights", std::bind_front(timeEdit, halveHeights, false)},
          {"edit.lake", std::bind_front(timeEdit, fillMiddleLake, false)},
          {"edit.material", std::bind_front(timeEdit, removeLowest, false)}};
}

}  // namespace quadrel::app
