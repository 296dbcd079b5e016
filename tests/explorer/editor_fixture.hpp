#pragma once

#include "app/explorer/document/file_opener.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "support/check.hpp"
#include "support/files.hpp"
#include "support/presets.hpp"
#include "support/worlds.hpp"

namespace quadrel::test {

/// The explorer without its window or OpenGL, on a blank map of 32 cells. Its functions supply the
/// input that the mouse and the dialogs would.
struct EditorFixture {
  EditorFixture() { documents.open({.preset = {Preset::Blank, 32}}); }

  app::Document& getDocument() const { return documents.getDocument(); }
  const World& getWorld() const { return getDocument().getWorld(); }
  /// Returns the bytes of the world's file.
  std::string serialiseWorld() const {
    const Scratch directory;
    writeWorldFile(getWorld(), directory / "world.quadrel");
    return readText(directory / "world.quadrel");
  }

  Hit getHit(int x, int y) const {
    const glm::vec2 at = glm::vec2(x, y) + 0.5F;
    return {{0, x, y}, at, getWorld().geometry.positionAt(getWorld().surface, 0, at)};
  }
  void drag(glm::ivec2 from, glm::ivec2 to) {
    tools.beginStroke(getHit(from.x, from.y), false);
    tools.updateStroke(getHit(to.x, to.y), 0.1F);
    tools.endStroke();
    CHECK(!tools.getRefusal());
  }
  void click(int x, int y) { drag({x, y}, {x, y}); }

  void chooseAnswer(const std::string& label) {
    const auto* question = ui.dialogs.getTop<app::Question>();
    REQUIRE(question != nullptr);
    const auto answer = std::ranges::find(question->answers, label, &app::Question::Answer::label);
    REQUIRE((answer != question->answers.end()));
    ui.dialogs.chooseAnswer(answer - question->answers.begin());
    ui.actions.runAll();
  }
  void chooseFile(const Path& path) {
    REQUIRE(ui.dialogs.getTop<app::FileRequest>() != nullptr);
    ui.dialogs.chooseFile(path);
    ui.actions.runAll();
  }

  Scratch scratch;
  app::Preferences preferences;
  app::UiState ui;
  app::ToolManager tools{ui};
  app::Brush& brush = tools.getBrush();
  app::WorldCommands commands{tools, ui, builtIn()};
  app::DocumentManager documents{tools, ui, builtIn(), preferences, scratch.folder()};
  app::FileOpener files{documents, commands, ui};
};

}  // namespace quadrel::test
